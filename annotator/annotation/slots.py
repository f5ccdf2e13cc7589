"""A scene's slots are counted from its answers, never adjusted, so they cannot drift."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from annotator.annotation.models import Answer
from annotator.corpus import changes
from annotator.corpus.models import Project, Scene
from annotator.lib.batches import batches


def _with_counts(scene_ids: Sequence[int]) -> QuerySet[Any]:
    leased = Q(answers__lease_until__isnull=False, answers__is_check=False)
    scenes = Scene.objects.filter(pk__in=scene_ids).only("final", "closed", "min_answers", "needs")
    return scenes.annotate(
        submitted=Count("answers", filter=Q(answers__standing=Answer.Standing.COUNTED)),
        leased=Count("answers", filter=leased),
        overlap=F("project__overlap"),
    )


def recount(project: Project, scene_ids: Sequence[int]) -> None:
    """The caller holds these scenes' rows."""
    alike = defaultdict(list)
    for scene in _with_counts(scene_ids):
        # The overlap as it is now: the caller read its own before it waited for the lock.
        scene.counted, project.overlap = scene.submitted, scene.overlap
        missing = scene.wanted(project) - scene.counted
        # One that the model spares its second answer must not overtake those that need two.
        one_short = missing == 1 and (scene.counted > 0 or scene.needs is None)
        alike[scene.counted, max(missing - scene.leased, 0), one_short].append(scene.pk)
    for (counted, free_slots, one_short), ids in alike.items():
        Scene.with_hidden.filter(pk__in=ids).update(
            counted=counted, free_slots=free_slots, one_short=one_short
        )


def count_extras(project: Project, scenes: QuerySet[Scene]) -> None:
    """Extra answers fill these scenes' free slots. The caller then recounts."""
    changes.lock_all(_with_extras(project, scenes))
    for ids in batches(extras_that_fit(project, scenes), 500):
        promote(ids)


def promote(answer_ids: Sequence[int]) -> None:
    extras = Answer.objects.filter(pk__in=answer_ids, standing=Answer.Standing.EXTRA)
    extras.update(standing=Answer.Standing.COUNTED, promoted_at=timezone.now())


def extras_that_fit(project: Project, scenes: QuerySet[Scene]) -> list[int]:
    """The ids of the extra answers that these scenes have room for, earliest first."""
    scenes = _with_extras(project, scenes)
    answers = Answer.objects.filter(project=project, scene__in=scenes)
    holding = Q(standing=Answer.Standing.COUNTED) | Q(lease_until__isnull=False, is_check=False)
    taken = dict(answers.filter(holding).values_list("scene_id").annotate(Count("id")))
    room = Counter({scene.pk: scene.wanted(project) - taken.get(scene.pk, 0) for scene in scenes})
    # Only settling can tell whether a partial one is of use.
    extras = answers.filter(standing=Answer.Standing.EXTRA, asked__isnull=True)
    extras = extras.order_by("submitted_at", "id")
    fitting = []
    for answer_id, scene_id in extras.values_list("id", "scene_id"):
        if room[scene_id] > 0:
            room[scene_id] -= 1
            fitting.append(answer_id)
    return fitting


def _with_extras(project: Project, scenes: QuerySet[Scene]) -> QuerySet[Scene]:
    extras = Answer.objects.filter(project=project, standing=Answer.Standing.EXTRA)
    return scenes.filter(pk__in=extras.values("scene_id"), final=False, closed=False)
