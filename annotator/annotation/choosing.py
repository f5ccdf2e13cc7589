"""Annotating a scene of one's own choice. Locks are taken as in `leases`."""

import math
from collections.abc import Sequence
from typing import Literal

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from annotator.annotation import leases, partial, slots, suggestions, workload
from annotator.annotation.models import Answer, Exposure
from annotator.corpus import changes
from annotator.corpus.models import Member, Scene
from annotator.lib.errors import Conflict

Offer = Literal["start", "resume"]

#: Why not, by the error's code.
_REASONS = {
    "archived": "This project is archived, so nothing in it can be annotated.",
    "paused": "Your work here is paused. Ask the project's admin.",
    "submitted": "You have annotated this scene already. It is under My scenes.",
    "skipped": "You skipped this scene, so it goes to someone else.",
    "seen": "You have seen this scene's answers or labels, so you cannot annotate it.",
    "same_client": "Someone who used your browser or network has annotated this scene.",
    "not_needed": "This scene needs no more answers.",
    "taken": "Others are annotating this scene, and it needs nobody else for now.",
    "pilot": "This scene is kept for the pilot's members.",
    "in_pilot": "You are in the pilot, and can annotate only its scenes until it ends.",
    "quota": "You have done all the scenes that your quota allows.",
    "begun": "The scenes that you have begun fill your quota. Submit or skip one first.",
}


def offers(member: Member, scenes: Sequence[Scene]) -> dict[int, Offer]:
    """By id, the scenes that `take` would give them now."""
    rules = _Rules(member, [scene.pk for scene in scenes])
    lapsed = Answer.objects.filter(scene__in=scenes, lease_until__lt=timezone.now(), is_check=False)
    freed = set(lapsed.values_list("scene_id", flat=True))
    return {
        scene.pk: "resume" if scene.pk in rules.answers else "start"
        for scene in scenes
        if not rules.obstacle(scene, frees_a_slot=scene.pk in freed)
    }


def take(member: Member, scene: Scene) -> Answer:
    """Their unfinished answer to it, or a new one. Any other scene that they hold is let go."""
    project = member.project
    leases.release_lapsed(project)
    with transaction.atomic():
        leases.lock_member(member)
        others = Answer.objects.filter(member=member, lease_until__isnull=False)
        others = others.exclude(scene=scene)
        held = Q(pk=scene.pk) | Q(pk__in=others.values("scene_id"))
        scene_ids = changes.lock_all(Scene.objects.filter(held))
        scene = changes.lock(scene.pk)
        rules = _Rules(member, [scene.pk])
        if code := rules.obstacle(scene):
            raise Conflict(_REASONS[code], code)
        # One lease each, so that nobody keeps several scenes from the others. The drafts stay.
        others.filter(scene_id__in=scene_ids).update(lease_until=None)
        new = Answer(project=project, member=member, text_sent=scene.text.version)
        new.asked = partial.to_ask(scene, project)
        answer = rules.answers.get(scene.pk) or new
        answer.scene, answer.lease_until = scene, leases.lease_end(project)
        answer.save(update_fields=["lease_until"] if answer.pk else None)
        slots.recount(project, scene_ids)
        suggestions.choose(answer, project)
    return answer


class _Rules:
    """What `leases.next_answer` goes by, asked of given scenes and with the reason kept."""

    def __init__(self, member: Member, scene_ids: Sequence[int]) -> None:
        self.member = member
        answers = Answer.with_hidden.filter(member=member, scene_id__in=scene_ids)
        self.answers = {answer.scene_id: answer for answer in answers}
        seen = Exposure.objects.filter(member=member, scene_id__in=scene_ids)
        self.seen = set(seen.values_list("scene_id", flat=True))
        shared = leases.from_same_client(member).filter(scene_id__in=scene_ids)
        self.shared = set(shared.values_list("scene_id", flat=True) if member.user.guest else ())
        self.quota_left = math.inf
        if member.quota is not None:
            self.quota_left = member.quota - workload.submitted(member)
        self.begun = Answer.objects.filter(member=member, latest=None, skipped=False).count()

    def obstacle(self, scene: Scene, *, frees_a_slot: bool = False) -> str:
        """A key of `_REASONS`, or nothing."""
        member, project, mine = self.member, self.member.project, self.answers.get(scene.pk)
        if project.archived:
            return "archived"
        if member.paused or member.excluded:
            return "paused"
        # A hidden one is being imported under their name.
        if mine and (mine.standing or mine.hidden_by_id):
            return "submitted"
        if mine and mine.skipped:
            return "skipped"
        if mine and mine.lease_until:
            return ""
        if not mine and scene.pk in self.seen and not project.self_review:
            return "seen"
        if not mine and scene.pk in self.shared:
            return "same_client"
        if not (mine and mine.is_check):
            if scene.counted >= scene.wanted(project):
                return "not_needed"
            if not (scene.free_slots or frees_a_slot):
                return "taken"
        if not mine and scene.in_pilot != member.in_pilot:
            return "pilot" if scene.in_pilot else "in_pilot"
        if self.quota_left <= 0:
            return "quota"
        # A draft can be submitted without its lease, so each one counts.
        return "begun" if not mine and self.begun >= self.quota_left else ""
