"""Why an answer can no longer be changed."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Max

from annotator.annotation.models import Answer, Exposure
from annotator.corpus.models import Member


class Reason(NamedTuple):
    code: str
    message: str


SKIPPED = Reason("skipped", "You skipped this scene, so you can only read it.")
REVIEWED = Reason(
    "locked", "An expert has reviewed this scene, so your answer can no longer change."
)
SEEN = Reason(
    "locked", "You have seen this scene's answers or labels, so your answer can no longer change."
)
SAW_FEEDBACK = Reason(
    "locked", "You have seen the feedback on this scene, so your answer can no longer change."
)
SAW_REPLY = Reason(
    "locked", "You have read a reply about this scene, so your answer can no longer change."
)
ARCHIVED = Reason("archived", "This project is archived, so you can only read this scene.")


def reason(answer: Answer, member: Member) -> Reason | None:
    return reasons([answer], member).get(answer.pk)


def reasons(answers: Sequence[Answer], member: Member) -> dict[int, Reason]:
    """By id, for those of the member's answers that are read-only. A lasting reason comes first."""
    reviewed, seen = _reviewed(answers, member), _seen(answers, member)
    found = {}
    for answer in answers:
        if answer.skipped:
            found[answer.pk] = SKIPPED
        elif answer.pk in reviewed:
            found[answer.pk] = REVIEWED
        elif answer.saw_feedback or answer.saw_reply:
            found[answer.pk] = SAW_FEEDBACK if answer.saw_feedback else SAW_REPLY
        elif answer.scene_id in seen:
            found[answer.pk] = SEEN
        elif member.project.archived:
            found[answer.pk] = ARCHIVED
    return found


def revisable(answers: Sequence[Answer], member: Member) -> set[int]:
    """The ids of those that can still change, now or once the project is no longer archived."""
    found = reasons(answers, member)
    return {answer.pk for answer in answers if found.get(answer.pk) in (None, ARCHIVED)}


def _reviewed(answers: Sequence[Answer], member: Member) -> set[int]:
    ids = {answer.pk for answer in answers if answer.locked}
    # No expert reviews a check answer, so one that alone stayed editable would give itself away.
    if checks := [answer for answer in answers if answer.standing == Answer.Standing.CHECK]:
        locked = Answer.objects.filter(member=member, locked=True)
        if last := locked.aggregate(last=Max("submitted_at"))["last"]:
            ids.update(each.pk for each in checks if each.submitted_at < last)
    return ids


def _seen(answers: Sequence[Answer], member: Member) -> set[int]:
    """The scenes whose answers or labels the member has seen since submitting."""
    scene_ids = [answer.scene_id for answer in answers if answer.standing]
    if member.project.self_review or not scene_ids:
        return set()
    seen = Exposure.objects.filter(member=member, scene_id__in=scene_ids)
    return set(seen.values_list("scene_id", flat=True))
