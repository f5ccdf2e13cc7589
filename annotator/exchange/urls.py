from django.urls import path

from annotator.exchange import api
from annotator.exchange.labelling import api as labelling

urlpatterns = [
    path("imports/", api.ImportsView.as_view()),
    path("imports/preview/", api.PreviewView.as_view()),
    path("imports/preview/lines/", api.SourceLinesView.as_view()),
    path("export/", api.ExportView.as_view()),
    path("labelling/", labelling.LabellingView.as_view()),
    path("labelling/scenes/", labelling.LabelledScenesView.as_view()),
    path("labelling/file/", labelling.LabelledFileView.as_view()),
]
