from django.urls import path

from annotator.administration import api
from annotator.administration.correcting import api as correcting

urlpatterns = [
    path("scenes/<int:scene_id>/text/", correcting.TextView.as_view()),
    path("scenes/<int:scene_id>/corrections/", correcting.CorrectionsView.as_view()),
    path("corrections/<int:correction_id>/undo/", correcting.UndoView.as_view()),
    path("bulk/reopen/", api.ReopenScenesView.as_view()),
    path("bulk/remove/", api.RemoveScenesView.as_view()),
    path("settings/preview/", api.SettingsPreviewView.as_view()),
    path("archive/", api.ArchiveView.as_view()),
    path("delete/", api.DeleteView.as_view()),
]
