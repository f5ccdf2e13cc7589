"""Sources: named sets of outside predictions, which are listed among the model versions."""

from collections.abc import Mapping, Sequence

from django.db import transaction

from annotator.annotation.content import Content, stamped
from annotator.annotation.models import ModelCheck, Suggestions
from annotator.corpus import changes, history
from annotator.corpus.models import Entity, Project, Scene
from annotator.learning import suggesting, versions
from annotator.learning.models import LLM, Choice, ModelVersion, SourcePrediction
from annotator.learning.predicting import Predicted, content_of

#: In place of the digest of what was made from a prediction that has been replaced.
_REPLACED = "replaced"


def find(project: Project, name: str) -> ModelVersion | None:
    return project.versions.exclude(source="").filter(source=name).first()


@transaction.atomic
def find_or_add(project: Project, name: str) -> ModelVersion:
    versions.lock(project)
    if source := find(project, name):
        return source
    source = project.versions.create(
        number=versions.next_number(project), source=name, model=LLM if name == LLM else "source"
    )
    history.record(project, "models", f"Added {Choice(source).name}, as version {source.number}.")
    return source


def save(source: ModelVersion, found: Sequence[Predicted]) -> None:
    """Adds or replaces the predictions for these scenes. `publish` then puts them to use."""
    cast = Entity.objects.filter(project=source.project_id, scene=None)
    cast_ids = set(cast.values_list("id", flat=True))
    contents = {
        each.stored.row.pk: stamped(content_of(each, cast_ids), each.stored.row.text.version)
        for each in found
    }
    save_contents(source, contents)


@transaction.atomic
def save_contents(source: ModelVersion, by_scene: Mapping[int, Content]) -> None:
    """Scenes that have been removed are left out."""
    held = changes.lock_all(Scene.objects.filter(project=source.project_id, pk__in=by_scene))
    source.predictions.filter(scene__in=held).delete()
    SourcePrediction.objects.bulk_create(
        SourcePrediction(source=source, scene_id=pk, content=by_scene[pk]) for pk in held
    )
    made_from = {"scene__in": held, "source": source.source}
    Suggestions.objects.filter(**made_from).update(content_digest=_REPLACED)
    ModelCheck.objects.filter(**made_from).update(digest=_REPLACED)


def publish(source: ModelVersion) -> None:
    """Queues the jobs that bring suggestions and scores up to date. Calls that pile up make one."""
    suggesting.refresh(source.project)
