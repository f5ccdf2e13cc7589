from django.urls import path

from annotator.annotation import api

urlpatterns = [
    path("answers/", api.AnswersView.as_view()),
    path("answers/next/", api.NextView.as_view()),
    path("answers/<int:answer_id>/", api.AnswerView.as_view()),
    path("answers/<int:answer_id>/draft/", api.DraftView.as_view()),
    path("answers/<int:answer_id>/time/", api.TimeView.as_view()),
    path("answers/<int:answer_id>/submit/", api.SubmitView.as_view()),
    path("answers/<int:answer_id>/skip/", api.SkipView.as_view()),
    path("answers/<int:answer_id>/faults/", api.ReportFaultView.as_view()),
    path("faults/", api.FaultsView.as_view()),
    path("faults/<int:fault_id>/", api.FaultView.as_view()),
    path("answers/<int:answer_id>/episode/", api.AnswerEpisodeView.as_view()),
    path("scenes/<int:scene_id>/answer/", api.ChosenView.as_view()),
    path("scenes/<int:scene_id>/episode/", api.SceneEpisodeView.as_view()),
]
