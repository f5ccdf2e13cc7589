from django.urls import path

from annotator.search import api

urlpatterns = [
    path("labels/", api.LabelsView.as_view()),
    path("tags/<int:tag_id>/use/", api.TagUseView.as_view()),
    path("disagreements/", api.DisagreementsView.as_view()),
    path("concordance/", api.ConcordanceView.as_view()),
    path("reading/", api.ReadingView.as_view()),
]
