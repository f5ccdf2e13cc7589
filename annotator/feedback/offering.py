"""Which of a member's answers have feedback, and opening it."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from annotator.adjudication import blindness, decisions
from annotator.adjudication.annotated_scenes import load_annotated
from annotator.annotation import checks, read_only
from annotator.annotation.models import Answer
from annotator.corpus import text
from annotator.corpus.models import Member, Scene
from annotator.feedback.comparison import AnswerAndLabels
from annotator.lib.errors import Conflict

#: The share of scenes with feedback, where there are check scenes.
SAMPLE = 0.5
#: Or an annotator could revise until the offer appears, and so find the other's answer.
WAIT_AFTER_REVISING = timedelta(days=1)


def is_on(member: Member) -> bool:
    return member.project.feedback and not member.user.guest and not member.seats.exists()


def _is_sampled(member: Member) -> bool:
    project = member.project
    has_checks = project.qualification_scenes > 0 or project.scenes.filter(is_check=True).exists()
    had_one = member.answers.filter(is_check=True)
    return (has_checks and checks.is_checked(member)) or had_one.exists()


def offered(member: Member, among: QuerySet[Answer] | None = None) -> list[int]:
    """The answers' ids, newest first. Whether a scene is a check for others has no part in it."""
    if not is_on(member):
        return []
    at_rest = (
        Q(locked=True)
        | Q(saw_feedback=True)
        | Q(saw_reply=True)
        | Q(latest__created_at__lte=F("submitted_at"))
        | Q(latest__created_at__lt=timezone.now() - WAIT_AFTER_REVISING)
    )
    answers = (Answer.objects.all() if among is None else among).filter(
        at_rest,
        member=member,
        latest__isnull=False,
        is_check=False,
        scene__state=Scene.State.COMPLETE,
    )
    rows = answers.order_by("-id").values_list("id", "scene_id", "saw_feedback")
    share = SAMPLE if _is_sampled(member) else 1
    return [pk for pk, scene, seen in rows if seen or checks.secret_draw("feedback", scene) < share]


def summaries(member: Member, ids: Sequence[int]) -> list[dict[str, Any]]:
    answers = list(Answer.objects.filter(pk__in=ids).select_related("scene").order_by("-id"))
    revisable = read_only.revisable(answers, member)
    return [
        {
            "id": answer.pk,
            "scene": text.heading(answer.scene),
            "submitted_at": answer.submitted_at,
            "seen": answer.saw_feedback,
            "locks": answer.pk in revisable,
        }
        for answer in answers
    ]


def check_agreed(answer: Answer, member: Member, lock: bool) -> None:
    """Nobody loses the right to revise without having been told. The scene's row is held."""
    if not lock and read_only.revisable([answer], member):
        lost = " The changes that you have not submitted will not count." if answer.draft else ""
        raise Conflict(
            f"Once you have seen this, you can no longer revise your answer to this scene.{lost}",
            "would_lock",
        )


@transaction.atomic
def reveal(answer: Answer, member: Member, lock: bool) -> dict[str, Any]:
    # Asked before anything else can refuse, so that every refusal reads the same.
    _check_offered(answer, member)
    scene = decisions.open_scene(answer.scene, member)
    _check_offered(answer, member)
    answer = Answer.objects.select_related("latest").get(pk=answer.pk)
    check_agreed(answer, member, lock)
    [annotated] = load_annotated(member.project, [scene.pk])
    comparison = AnswerAndLabels(annotated, answer)
    # Where it shows no difference, it tells the label too.
    blindness.record(member, {scene.pk: comparison.compared})
    Answer.objects.filter(pk=answer.pk).update(saw_feedback=True)
    utterances, resolve = annotated.text.utterances, annotated.resolve
    return {
        "scene": text.describe(scene, utterances, annotated.text.number, resolve),
        "speakers": [comparison.speaker_names(resolve(turn["speakers"])) for turn in utterances],
        "differences": comparison.differences(),
    }


def _check_offered(answer: Answer, member: Member) -> None:
    if not offered(member, Answer.objects.filter(pk=answer.pk)):
        raise Conflict("There is no feedback on this scene.", "no_feedback")
