from django.urls import path

from annotator.exchange import api, ending_api

urlpatterns = [
    path("imports/", api.ImportsView.as_view()),
    path("imports/preview/", api.PreviewView.as_view()),
    path("export/", api.ExportView.as_view()),
    path("archive/", ending_api.ArchiveView.as_view()),
    path("delete/", ending_api.DeleteView.as_view()),
]
