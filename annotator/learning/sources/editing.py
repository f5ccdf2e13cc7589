"""Adding a source, storing its predictions, and removing it."""

from collections.abc import Mapping, Sequence

from django.db import transaction
from django.db.models import QuerySet

from annotator.annotation.content import Content, stamped
from annotator.annotation.models import Answer, ModelCheck, Suggestions
from annotator.corpus import changes, history
from annotator.corpus.cast import fold, single_spaced
from annotator.corpus.models import Member, Project, Scene
from annotator.learning import suggesting, versions
from annotator.learning.models import LLM, Choice, ModelVersion, SourcePrediction, source_named
from annotator.learning.predicting import Predicted, cast_ids_now, content_of
from annotator.lib.batches import batches
from annotator.lib.errors import Conflict, Refused

#: In place of the digest of what was made from a prediction that has been replaced.
_REPLACED = "replaced"
_NAME_LENGTH = 100


def checked_source_name(name: str) -> str:
    """For imported predictions."""
    name = single_spaced(name)
    if not name:
        raise Refused("Name the source of these predictions, such as the model that made them.")
    if len(name) > _NAME_LENGTH or not name.isprintable():
        raise Refused(f"A source's name is one line of at most {_NAME_LENGTH} characters.")
    if fold(name) == LLM:
        raise Refused(f"The name “{LLM}” is kept for this site's language model. Choose another.")
    return name


@transaction.atomic
def find_or_add_source(project: Project, name: str) -> ModelVersion:
    versions.lock(project)
    if source := source_named(project, name):
        return source
    source = project.versions.create(
        number=versions.next_number(project), source=name, model=LLM if name == LLM else "source"
    )
    history.record(project, "models", f"Added {Choice(source).name}, as version {source.number}.")
    return source


def save_predictions(source: ModelVersion, found: Sequence[Predicted]) -> None:
    """Adds or replaces the predictions for these scenes. Call `put_to_use` afterwards."""
    cast_ids = cast_ids_now(source.project)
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


def put_to_use(source: ModelVersion) -> None:
    """Queues the jobs that bring suggestions and scores up to date. Calls that pile up make one."""
    suggesting.refresh(source.project)


@transaction.atomic
def remove_source(by: Member, source: ModelVersion) -> None:
    if not source.source:
        raise Refused("Only a source can be removed. Old versions lose their files by themselves.")
    project = Project.objects.select_for_update(no_key=True).get(pk=by.project_id)
    active = versions.lock(project).choice
    # With the scenes held, nobody can open one in between.
    changes.lock_all(Scene.objects.filter(project=project))
    checks = ModelCheck.objects.filter(scene__project=project, source=source.source)
    if need := _need(project, source, active, checks):
        raise Conflict(f"“{source.source}” cannot be removed, because {need}.", "in_use")
    unchecked = list(checks.values_list("scene_id", flat=True))
    checks.delete()
    for ids in batches(unchecked, changes.BATCH):
        changes.changed(project, ids)
    Suggestions.objects.filter(scene__project=project, source=source.source).delete()
    history.record(by, "models", f"Removed {Choice(source).name}.")
    source.delete()
    suggesting.refresh(project)


def _need(
    project: Project, source: ModelVersion, active: Choice, checks: QuerySet[ModelCheck]
) -> str:
    answers = Answer.objects.filter(project=project)
    if active.version == source:
        return "it makes the suggestions. Activate another model first"
    if project.checking_model == source.number:
        return "it is the checking model. Choose another in the settings first"
    if answers.filter(assisted_by_source=source.source).exists():
        return "annotators were shown its suggestions, and their answers record that"
    if answers.filter(scene__in=checks.values("scene")).exists():
        return "it has checked scenes that annotators have opened"
    return ""
