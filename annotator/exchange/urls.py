from django.urls import path

from annotator.exchange import api
from annotator.exchange.project import api as project

urlpatterns = [
    path("imports/", api.ImportsView.as_view()),
    path("imports/preview/", api.PreviewView.as_view()),
    path("export/", api.ExportView.as_view()),
    path("archive/", project.ArchiveView.as_view()),
    path("delete/", project.DeleteView.as_view()),
]
