"""Doubtful labels: those that a model which never saw them confidently contradicts."""

from collections.abc import Iterator, Sequence
from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from annotator.adjudication.models import PendingAudit
from annotator.corpus import changes, history
from annotator.corpus.cast import characters
from annotator.corpus.labels import pack
from annotator.corpus.models import Label, Member, Project, Scene
from annotator.corpus.text_versions import TextVersion
from annotator.jobs.models import Job, Queue
from annotator.jobs.queue import job_kind
from annotator.jobs.run import Run
from annotator.learning import evaluation, mistakes, store
from annotator.learning.models import Doubt
from annotator.learning.seen import are_new_to_starter
from models_ml.checking import out_of_fold
from models_ml.scenes import Span

CONFIDENT = 0.9


@transaction.atomic
def request_check(by: Member) -> Job:
    history.record(by, "models", "Asked the model to check the labels.")
    return check_job.enqueue(by.project_id)


@job_kind("check_labels", Queue.TRAINING)
def check_job(run: Run) -> None:
    changes.refresh(run.job.project_id)
    project = Project.objects.get(pk=run.job.project_id)
    train = evaluation.settled(project, Scene.Split.TRAIN)
    from_starter = are_new_to_starter([each.row.text for each in train])
    create = partial(store.create, project, project.model, from_starter=from_starter)
    scenes = [each.scene for each in train]
    predictions = out_of_fold(create, scenes, characters(project), progress=run.progress)
    doubts = [
        Doubt(
            project=project,
            scene=each.stored.row,
            **each.span._asdict(),
            entities=pack(each.stored.ids[name] for name in each.label),
            confidence=each.confidence,
            example=each.example(),
        )
        for each in mistakes.compare(train, predictions)
        if each.wrong and each.confidence >= CONFIDENT
    ]
    with transaction.atomic():
        # Scenes may have been removed or corrected meanwhile.
        left = changes.lock_all(Scene.objects.filter(pk__in={d.scene_id for d in doubts}))
        Doubt.objects.filter(project=project).delete()
        Doubt.objects.bulk_create(_followed(doubts, left))
        checked = sum(len(scene.mentions) for scene in scenes)
        run.finish(
            f"Checked {checked:,} labels; {open_doubts(project).count():,} are worth a look."
        )


def on_corrected(scene_ids: Sequence[int]) -> None:
    stored = Doubt.objects.filter(scene_id__in=scene_ids)
    if doubts := list(stored):
        stored.delete()
        Doubt.objects.bulk_create(_followed(doubts, scene_ids))


def _followed(doubts: Sequence[Doubt], scene_ids: Sequence[int]) -> Iterator[Doubt]:
    """In these scenes' present text. The model's check is void where a correction raises doubt."""
    texts = TextVersion.newest(scene_ids)
    for doubt in doubts:
        text, example = texts.get(doubt.scene_id), doubt.example
        now = text and text.follow(Span(*example["span"]), example.get("text_version", 0))
        if now and not now.recheck:
            doubt.utterance, doubt.sentence, doubt.begin, doubt.end = now.span
            yield doubt


def open_doubts(project: Project) -> QuerySet[Doubt]:
    """A doubt ends when its label changes, or when an expert has decided on it."""
    same = {name: OuterRef(name) for name in ("scene", "entities", *Span._fields)}
    unchanged = Label.objects.filter(**same).exclude(how=Label.How.EXPERT)
    doubts = Doubt.objects.filter(Exists(unchanged), ~PendingAudit.at_same_span(), project=project)
    return doubts.order_by("-confidence", "id")
