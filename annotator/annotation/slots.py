"""A scene's slots are counted from its answers, never adjusted, so they cannot drift."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import Count, Q

from annotator.annotation.models import Answer
from annotator.corpus.models import Project, Scene


def recount(project: Project, scene_ids: Sequence[int], **signal: Any) -> None:
    """The caller holds these scenes' rows."""
    scenes = (
        Scene.objects.filter(pk__in=scene_ids)
        .only("final", "closed", "min_answers")
        .annotate(
            submitted=Count("answers", filter=Q(answers__standing=Answer.Standing.COUNTED)),
            leased=Count("answers", filter=Q(answers__lease_until__isnull=False)),
        )
    )
    alike = defaultdict(list)
    for scene in scenes:
        scene.counted = scene.submitted
        missing = scene.wanted(project) - scene.counted
        alike[scene.counted, max(missing - scene.leased, 0), missing == 1].append(scene.pk)
    for (counted, free_slots, one_short), ids in alike.items():
        Scene.objects.filter(pk__in=ids).update(
            counted=counted, free_slots=free_slots, one_short=one_short
        )


def on_settings_changed(project: Project, names: set[str], **signal: Any) -> None:
    """A higher overlap first takes the extra answers that are already there."""
    if "overlap" not in names:
        return
    extras = Answer.objects.filter(project=project, standing=Answer.Standing.EXTRA)
    scenes = Scene.objects.select_for_update().filter(
        pk__in=extras.values("scene_id"), final=False, closed=False
    )
    leases = Answer.objects.filter(project=project, lease_until__isnull=False)
    leased = dict(leases.values_list("scene_id").annotate(Count("id")))
    for scene in scenes.order_by("id"):
        room = max(project.overlap - scene.counted - leased.get(scene.pk, 0), 0)
        first = extras.filter(scene=scene).order_by("submitted_at", "id")[:room]
        Answer.objects.filter(pk__in=first).update(standing=Answer.Standing.COUNTED)
