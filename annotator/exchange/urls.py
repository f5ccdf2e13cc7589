from django.urls import path

from annotator.exchange import api

urlpatterns = [
    path("imports/", api.ImportsView.as_view()),
    path("imports/preview/", api.PreviewView.as_view()),
    path("imports/preview/lines/", api.SourceLinesView.as_view()),
    path("export/", api.ExportView.as_view()),
]
