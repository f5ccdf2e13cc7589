from django.urls import path

from annotator.cast import api

urlpatterns = [
    path("entities/", api.EntitiesView.as_view()),
    path("entities/<int:entity_id>/", api.EntityView.as_view()),
    path("entities/<int:entity_id>/delete/", api.DeleteEntityView.as_view()),
    path("entities/<int:entity_id>/episodes/", api.EntityEpisodesView.as_view()),
    path("entities/<int:entity_id>/group/", api.GroupView.as_view()),
    path("entities/<int:entity_id>/split/", api.SplitView.as_view()),
    path("entities/<int:entity_id>/split/undo/", api.UndoSplitView.as_view()),
    path("entities/splits/", api.SplitsView.as_view()),
    path("entities/generic/", api.GenericNamesView.as_view()),
    path("entities/generic/people/", api.GenericPeopleView.as_view()),
    path("entities/promote/", api.PromoteView.as_view()),
    path("entities/rename/", api.RenameView.as_view()),
    path("groups/", api.GroupsView.as_view()),
    path("groups/changes/", api.GroupChangesView.as_view()),
    path("groups/changes/undo/", api.UndoGroupChangeView.as_view()),
    path("merges/", api.MergesView.as_view()),
    path("merges/undo/", api.UndoMergeView.as_view()),
    path("works/", api.WorksView.as_view()),
]
