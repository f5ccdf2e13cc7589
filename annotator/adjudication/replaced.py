"""Which of an expert's decisions another expert has replaced, so that they can be told."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta
from typing import Any, NamedTuple

from django.utils import timezone

from annotator.adjudication.models import Decision
from annotator.adjudication.rechecks import follow_decisions
from annotator.corpus import text
from annotator.corpus.cast import MergeMap
from annotator.corpus.models import Member, Scene
from annotator.corpus.text_versions import TextVersion
from models_ml.scenes import Span

#: How long the queue tells of one. The scene itself always does.
RECENT = timedelta(days=7)


class Replacement(NamedTuple):
    mine: Decision
    theirs: Decision


def in_scene(
    decisions: Iterable[Decision], member: Member, resolve: MergeMap
) -> dict[Span, Replacement]:
    """`decisions` are all of one scene's, oldest first. A changed note alone does not count."""
    mine, newest = {}, {}
    for decision in decisions:
        newest[decision.span] = decision
        if decision.member_id == member.pk:
            mine[decision.span] = decision
    return {
        span: Replacement(own, newest[span])
        for span, own in mine.items()
        if own.entities is not None
        and ((now := newest[span].entities) is None or resolve(now) != resolve(own.entities))
    }


def recently(member: Member) -> list[dict[str, Any]]:
    """One row for each scene, the latest first."""
    since = timezone.now() - RECENT
    decisions = Decision.objects.filter(scene__project_id=member.project_id)
    shared = decisions.filter(
        scene__in=decisions.filter(created_at__gt=since).exclude(member=member).values("scene_id")
    ).filter(scene__in=member.decisions.values("scene_id"))
    by_scene = defaultdict(list)
    for decision in shared.select_related("member__user").order_by("id"):
        by_scene[decision.scene_id].append(decision)
    merges = MergeMap(member.project)
    scenes = Scene.objects.select_related("text").in_bulk(by_scene)
    found = {}
    for scene_id, scene in scenes.items():
        resolve = merges.within(scene.episode)
        history = follow_decisions(by_scene[scene_id], TextVersion.of(scene.text))
        theirs = (each.theirs for each in in_scene(history, member, resolve).values())
        if recent := [decision for decision in theirs if decision.created_at > since]:
            found[scene_id] = max(recent, key=lambda decision: decision.pk), len(recent)
    return [
        {
            "scene": text.heading(scenes[latest.scene_id]),
            "span": list(latest.span),
            "words": text.words(scenes[latest.scene_id].text.utterances, latest.span),
            "by": latest.member.user.username,
            "more": count - 1,
        }
        for latest, count in sorted(found.values(), key=lambda each: -each[0].pk)
    ]
