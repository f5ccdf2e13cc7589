"""Pre-annotation. The rules go first, at once; the active version then improves on them."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from annotator.annotation import leases
from annotator.annotation.models import Answer, Suggestions
from annotator.corpus import changes
from annotator.corpus.history import count
from annotator.corpus.models import Entity, Project, Scene
from annotator.jobs.models import Queue
from annotator.jobs.queue import job_kind
from annotator.jobs.run import Run
from annotator.learning import store
from annotator.learning.models import champion_of
from annotator.learning.predicting import Predicted, episode_batches, predict
from annotator.lib.batches import batches
from models_ml.model import with_step

#: Scenes stored at a time, so that the first to be served are ready soon.
_STORE_BATCH_SIZE = 60


@transaction.atomic
def on_checks_added(project: Project, scene_ids: Sequence[int]) -> None:
    """Suggestions that a model made for a scene that it had trained on must go."""
    for number, trained in project.versions.values_list("number", "scenes"):
        known = set(scene_ids).intersection(trained)
        Suggestions.objects.filter(scene_id__in=known, version=number).delete()
    suggest_job.enqueue(project.pk)


def _in_serving_order(project: Project) -> QuerySet[Scene]:
    served = Q(state=Scene.State.OPEN, final=False) | Q(is_check=True)
    scenes = Scene.objects.filter(served, project=project)
    return scenes.order_by(*leases.serving_order(project.least_sure_first))


def _opened() -> Exists:
    return Exists(Answer.objects.filter(scene=OuterRef("pk"), skipped=False))


def _unmarked(project: Project) -> QuerySet[Scene]:
    """A corrected scene starts over, unless it would lose a model's suggestions for good."""
    corrected = Q(suggestions__text_version__lt=F("text__version"))
    replaceable = Q(suggestions__version=0) | Q(is_check=True) | ~_opened()
    return _in_serving_order(project).filter(Q(suggestions=None) | (corrected & replaceable))


def outdated(project: Project, number: int) -> QuerySet[Scene]:
    """Unopened scenes, and check scenes that it never trained on, without its suggestions."""
    trained = project.versions.filter(number=number).values_list("scenes", flat=True).first()
    checks = Scene.objects.filter(project=project, is_check=True).values_list("id", flat=True)
    wanted = (Q(is_check=False) & ~_opened()) | Q(pk__in=set(checks).difference(trained or []))
    scenes = _in_serving_order(project).filter(wanted, split=Scene.Split.TRAIN)
    # The others wait for the rules, whose spans must be about the same text.
    marked = scenes.filter(suggestions__text_version=F("text__version"))
    return marked.exclude(suggestions__version=number)


@job_kind("suggest")
def suggest_job(run: Run) -> None:
    changes.refresh(run.job.project_id)
    project = Project.objects.get(pk=run.job.project_id)
    unmarked = list(_unmarked(project))
    marking = with_step(run.progress, "Marking likely mentions")
    marked = predict(store.load(None), project, unmarked, progress=marking)
    for found in batches(marked, _STORE_BATCH_SIZE):
        _store(project, found, 0, first=True)
    _spread_held_out(project)

    for batch in episode_batches(list(outdated(project, champion_of(project).number))):
        episodes = list(dict.fromkeys(scene.episode for scene in batch))
        pre_annotate_job.enqueue(project.pk, episodes=episodes)
    summary = f"Marked likely mentions in {count(len(unmarked), 'scene')}."
    run.finish(summary if unmarked else "Up to date.")


@job_kind("pre_annotate", Queue.TRAINING)
def pre_annotate_job(run: Run) -> None:
    project = Project.objects.get(pk=run.job.project_id)
    champion = champion_of(project)
    chosen = outdated(project, champion.number).filter(episode__in=run.job.arguments["episodes"])
    scenes = list(chosen)
    model = store.load(champion.version if scenes else None)
    for found in batches(predict(model, project, scenes, progress=run.progress), _STORE_BATCH_SIZE):
        with transaction.atomic():
            if champion_of(project).number != champion.number:
                run.finish("Another version took over meanwhile.")
                return
            ids = [each.stored.row.pk for each in found]
            still = set(chosen.filter(pk__in=ids).values_list("id", flat=True))
            unopened = [each for each in found if each.stored.row.pk in still]
            _store(project, unopened, champion.number, first=False)
    _spread_held_out(project)
    run.finish(f"New suggestions for {count(len(scenes), 'scene')}.")


@transaction.atomic
def _store(project: Project, found: Sequence[Predicted], number: int, first: bool) -> None:
    by_id = {each.stored.row.pk: each for each in found}
    # Scenes and people may have been removed meanwhile. A correction has queued a job of its own.
    held = Scene.objects.filter(pk__in=changes.lock_all(Scene.objects.filter(pk__in=by_id)))
    versions = held.values_list("id", "text__version")
    left = [pk for pk, version in versions if version == by_id[pk].stored.row.text.version]
    cast_ids = set(Entity.objects.filter(project=project, scene=None).values_list("id", flat=True))
    rows = [_suggestions(by_id[scene_id], number, cast_ids) for scene_id in left]
    _set_priorities({row.scene_id: row.confidence or 1 for row in rows})
    if first:
        stored = Suggestions.objects.filter(scene_id__in=left)
        stored.filter(text_version__lt=F("scene__text__version")).delete()
        Suggestions.objects.bulk_create(rows, ignore_conflicts=True)
    else:
        # Not `spans`: those stay the rules'.
        Suggestions.objects.bulk_update(rows, ["version", "content", "confidence"])


def _suggestions(found: Predicted, number: int, cast_ids: set[int]) -> Suggestions:
    stored, prediction, cast = found
    speakers = {name: stored.ids[name] for name in stored.scene.people}
    in_order = (name for mention in prediction.mentions for name in sorted(mention.entities))
    new = [n for n in dict.fromkeys(in_order) if n in prediction.people and n not in speakers]
    own = speakers | {name: -number for number, name in enumerate(new, 1)}
    mentions = []
    for mention, confidence in zip(prediction.mentions, prediction.confidences, strict=True):
        # A model may still name someone who has left the cast: then only the span is suggested.
        known = all(name in own or cast.get(name) in cast_ids for name in mention.entities)
        entities = sorted({own.get(n) or cast[n] for n in mention.entities}) if known else []
        mentions.append(
            {"span": list(mention.span), "entities": entities, "confidence": round(confidence, 3)}
        )
    people = [{"id": own[name], "name": name[:100]} for name in new]
    return Suggestions(
        scene_id=stored.row.pk,
        version=number,
        text_version=stored.row.text.version,
        content={"mentions": mentions, "people": people},
        spans=[list(mention.span) for mention in prediction.mentions],
        confidence=fmean(prediction.confidences) if prediction.mentions else None,
    )


def _spread_held_out(project: Project) -> None:
    """No model rates held-out scenes, so they are spread evenly through the least-sure order."""
    unopened = Scene.objects.filter(project=project, state=Scene.State.OPEN, counted=0)
    train = Q(split=Scene.Split.TRAIN)
    rated: Sequence[float] = sorted(unopened.filter(train).values_list("priority", flat=True))
    held_out = list(unopened.exclude(train).order_by("position").values_list("id", flat=True))
    if rated:
        step = len(rated) / max(len(held_out), 1)
        _set_priorities({pk: rated[int((n + 0.5) * step)] for n, pk in enumerate(held_out)})


def _set_priorities(priorities: Mapping[int, float]) -> None:
    for ids in batches(sorted(priorities), 200):
        with transaction.atomic():
            locked = changes.lock_all(Scene.objects.filter(pk__in=ids))
            rows = [Scene(pk=pk, priority=priorities[pk]) for pk in locked]
            Scene.objects.bulk_update(rows, ["priority"])
