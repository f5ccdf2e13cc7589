from django.urls import include, path

from annotator.crowd.api import joining, quality, scenes, studies

in_project = [
    path("invitations/", joining.InvitationsView.as_view()),
    path("invitations/<int:invitation_id>/", joining.InvitationView.as_view()),
    path("members/<int:member_id>/password-link/", joining.PasswordLinkView.as_view()),
    path("members/<int:member_id>/pause/", quality.PauseView.as_view()),
    path("members/<int:member_id>/exclusion/", quality.ExclusionView.as_view()),
    path("annotators/", quality.AnnotatorsView.as_view()),
    path("annotators/payment/", quality.PaymentView.as_view()),
    path("studies/", studies.StudiesView.as_view()),
    path("studies/<int:study_id>/", studies.StudyView.as_view()),
    path("me/", studies.MeView.as_view()),
    path("me/tutorial/", studies.TutorialView.as_view()),
    path("me/finish/", studies.FinishView.as_view()),
    path("checks/", scenes.ChecksView.as_view()),
    path("checks/candidates/", scenes.CheckCandidatesView.as_view()),
    path("checks/pick/", scenes.PickChecksView.as_view()),
    path("checks/<int:scene_id>/", scenes.CheckView.as_view()),
    path("pilot/", scenes.PilotView.as_view()),
    path("pilot/candidates/", scenes.PilotCandidatesView.as_view()),
]

urlpatterns = [
    path("invitations/check/", joining.InvitationCheckView.as_view()),
    path("invitations/accept/", joining.InvitationAcceptView.as_view()),
    path("studies/check/", studies.StudyCheckView.as_view()),
    path("studies/enter/", studies.StudyEnterView.as_view()),
    path("projects/<slug:slug>/", include(in_project)),
]
