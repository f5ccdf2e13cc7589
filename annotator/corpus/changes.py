"""Keeping what is derived from a scene in step with what it is derived from."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet

from annotator.corpus.models import Project, Scene
from annotator.corpus.signals import scenes_changed
from annotator.jobs.queue import job_kind
from annotator.jobs.run import Run
from annotator.lib.errors import NotFound
from models_ml.model import Progress, no_progress

#: Few enough scenes that annotators never wait long for SQLite's one lock.
BATCH = 100
#: The project's settings that slots and labels are derived from.
RULES = (
    *("overlap", "plural_policy", "checking", "double_share"),
    *("union_audit", "agreed_audit", "model_audit"),
)
#: Those that tell which words are pronouns, for agreement counts and rechecks.
LEXICON = ("language", "word_lists")


def lock(scene_id: int) -> Scene:
    """Whoever changes a scene's answers, slots or decisions holds its row first."""
    try:
        return Scene.objects.select_for_update().get(pk=scene_id)
    except Scene.DoesNotExist:
        raise NotFound("This scene has been removed.") from None


def lock_all(scenes: QuerySet[Scene]) -> list[int]:
    """Returns their ids. Always in this order, so that two writers cannot wait for each other."""
    return list(scenes.select_for_update().order_by("id").values_list("id", flat=True))


def changed(project: Project, scene_ids: Sequence[int]) -> None:
    """Derive these scenes again. Call it in the write's transaction, with their rows locked."""
    # The caller read the project before it waited for the lock, and a change may have got in first.
    project.refresh_from_db(fields=[*RULES, *LEXICON])
    scenes_changed.send(Scene, project=project, scene_ids=scene_ids)


def changed_many(project: Project, scenes: QuerySet[Scene]) -> None:
    """For more scenes than a transaction should hold: some are derived now, the rest by a job."""
    lock_all(scenes)
    scenes.update(stale=True)
    settle_stale(project)


def settle_stale(project: Project) -> None:
    """The second half of `changed_many`, for a write that had to mark its scenes beforehand."""
    _refresh_batch(project.pk)
    if Scene.objects.filter(project=project, stale=True).exists():
        refresh_job.enqueue(project.pk)


def refresh(project_id: int, progress: Progress = no_progress) -> None:
    """Derive every stale scene. Whatever must not see a change half applied calls this first."""
    total = Scene.objects.filter(project_id=project_id, stale=True).count()
    done = 0
    while total and (count := _refresh_batch(project_id)):
        done += count
        progress(min(done / total, 1), "Settling scenes")


@transaction.atomic
def _refresh_batch(project_id: int) -> int:
    stale = Scene.objects.select_for_update().filter(project_id=project_id, stale=True)
    ids = list(stale.order_by("id").values_list("id", flat=True)[:BATCH])
    if ids:
        Scene.objects.filter(pk__in=ids).update(stale=False)
        # Read anew: its settings may have changed again since the last batch.
        changed(Project.objects.get(pk=project_id), ids)
    return len(ids)


@job_kind(
    "settle", cancel_refusal="Settling cannot be cancelled: it would leave labels out of date."
)
def refresh_job(run: Run) -> None:
    refresh(run.job.project_id, run.progress)
