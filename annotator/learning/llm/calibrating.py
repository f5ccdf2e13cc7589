"""How often "sure" and "not sure" are right in this project, which gives the confidences."""

from collections.abc import Iterator
from dataclasses import asdict

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from annotator.annotation.models import Answer, ModelCheck
from annotator.corpus import changes
from annotator.corpus.models import Project, Scene
from annotator.corpus.reading import read_scenes
from annotator.jobs.queue import job_kind
from annotator.jobs.run import Run
from annotator.learning import mistakes
from annotator.learning.llm import wanted
from annotator.learning.llm.models import LanguageModel, Reply, language_model_of
from annotator.learning.models import LLM, ModelVersion, source_named
from annotator.learning.sources.editing import put_to_use, save_contents
from annotator.learning.sources.model import NOBODY, SourceModel
from annotator.lib.batches import batches
from models_ml.llm.calibration import Calibration

#: The newest so many settled scenes count.
_SCENES = 200
#: A stored confidence may be this far off: new ones cost a scene's suggestions being made again.
_TOLERANCE = 0.02


def current(project: Project) -> Calibration:
    return Calibration(**language_model_of(project).calibration)


def refresh(project: Project) -> None:
    if Reply.objects.filter(source__project=project).exists():
        calibrate_job.enqueue(project.pk)


@job_kind("llm_calibrate", listed=False)
def calibrate_job(run: Run) -> None:
    project = Project.objects.get(pk=run.job.project_id)
    if project.archived or not (source := source_named(project, LLM)):
        return
    before, counts = current(project), Calibration.of(_results(source))
    LanguageModel.objects.update_or_create(
        project=project, defaults={"calibration": asdict(counts)}
    )
    if _steps(before) == _steps(counts):
        return
    served = Scene.objects.filter(wanted.YET_TO_BE_SHOWN | Q(is_check=True), project=project)
    ids = source.predictions.filter(scene__in=served).values_list("scene_id", flat=True)
    if sum(_rewrite(source, some, counts) for some in batches(sorted(ids), changes.BATCH)):
        put_to_use(source)


def _steps(counts: Calibration) -> list[int]:
    """Most scenes change neither confidence by a step, and then no prediction needs reading."""
    return [round(counts.confidence(sure) / _TOLERANCE) for sure in (True, False)]


def _independent(project: Project) -> QuerySet[Scene]:
    """Settled scenes whose labels owe nothing to it. The test split is kept for testing.

    A scene that it checked is left out whole: its other labels are just those that it got wrong.
    """
    here = {"scene": OuterRef("pk")}
    helped = Exists(Answer.objects.filter(assisted_by_source=LLM, is_check=False, **here))
    checked = Q(Exists(ModelCheck.objects.filter(source=LLM, **here)), split=Scene.Split.TRAIN)
    scenes = Scene.objects.filter(~helped, ~checked, project=project, state=Scene.State.COMPLETE)
    return scenes.exclude(split=Scene.Split.TEST).filter(
        llm_reply__text_version=F("text__version"), llm_reply__failure=""
    )


def _results(source: ModelVersion) -> Iterator[tuple[bool, bool]]:
    """(sure, right) for each of its mentions."""
    newest = _independent(source.project).order_by(F("completed_at").desc(nulls_last=True), "id")
    sure = dict(newest.values_list("id", "llm_reply__sure")[:_SCENES])
    gold = list(read_scenes(source.project, Scene.objects.filter(pk__in=sure)))
    for stored, prediction in SourceModel(source).read(gold):
        right = {each.span: not each.wrong for each in mistakes.compare([stored], [prediction])}
        for mention, was_sure in zip(prediction.mentions, sure[stored.row.pk], strict=False):
            # Where plurals were left unmarked, a span without a label may be a mention.
            can_tell = mention.span in right or not stored.scene.singular_only
            if can_tell and NOBODY not in mention.entities:
                yield was_sure, right.get(mention.span, False)


@transaction.atomic
def _rewrite(source: ModelVersion, scene_ids: list[int], counts: Calibration) -> int:
    """Returns how many predictions got new confidences."""
    held = changes.lock_all(Scene.objects.filter(pk__in=scene_ids))
    rows = source.predictions.filter(scene__in=held, scene__llm_reply__isnull=False)
    new = {}
    for pk, content, sure in rows.values_list("scene_id", "content", "scene__llm_reply__sure"):
        pairs = list(zip(content["mentions"], map(counts.confidence, sure), strict=False))
        if any(abs(mention["confidence"] - due) > _TOLERANCE for mention, due in pairs):
            for mention, due in pairs:
                mention["confidence"] = round(due, 3)
            new[pk] = content
    save_contents(source, new)
    return len(new)
