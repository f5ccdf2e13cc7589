"""The annotator's side of threads."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Count, Max, Q, QuerySet

from annotator.adjudication import blindness, decisions
from annotator.adjudication.annotated_scenes import AnnotatedScene, load_annotated
from annotator.adjudication.rules import NOBODY
from annotator.annotation import read_only, threads
from annotator.annotation.models import Answer, Message, Thread
from annotator.corpus import changes, text
from annotator.corpus.models import Member, Scene
from annotator.corpus.text_versions import TextVersion
from annotator.feedback.comparison import AnswerAndLabels
from annotator.feedback.offering import check_agreed
from annotator.lib.errors import Conflict, NotFound
from models_ml.scenes import Span

Kind = Message.Kind


def _delivered(member: Member) -> QuerySet[Message]:
    """A decision is held back while others have yet to annotate its scene."""
    held = Q(kind=Kind.DECISION, read=False, thread__answer__scene__state=Scene.State.OPEN)
    return Message.objects.filter(thread__answer__member=member).exclude(held)


def unread(member: Member) -> QuerySet[Message]:
    return _delivered(member).filter(read=False).exclude(kind=Kind.ANNOTATOR)


def replied_to(member: Member) -> QuerySet[Thread]:
    return Thread.objects.filter(pk__in=_delivered(member).values("thread_id"))


def listed(member: Member) -> QuerySet[Any]:
    """A row for each thread with a reply: unread ones first, then the newest."""
    new = Count("id", filter=Q(read=False) & ~Q(kind=Kind.ANNOTATOR))
    rows = _delivered(member).values("thread_id").annotate(new=new, last=Max("created_at"))
    return rows.annotate(any_new=Q(new__gt=0)).order_by("-any_new", "-last", "thread_id")


def summaries(member: Member, rows: Sequence[Any]) -> list[dict[str, Any]]:
    """They hold nothing that an expert wrote, nor whether it was a reply or a decision."""
    found = Thread.objects.select_related("answer__scene__text")
    by_id = found.in_bulk([row["thread_id"] for row in rows])
    revisable = read_only.revisable([thread.answer for thread in by_id.values()], member)
    return [
        {
            "id": thread.pk,
            "scene": text.heading(thread.answer.scene),
            "words": text.words(_as_flagged(thread).utterances, Span(*thread.span)),
            "question": thread.question,
            "unread": row["new"] > 0,
            "written_at": row["last"],
            "locks": thread.answer_id in revisable,
        }
        for row in rows
        if (thread := by_id.get(row["thread_id"]))
    ]


def _as_flagged(thread: Thread) -> TextVersion:
    return TextVersion.of(thread.answer.scene.text, thread.text_version)


@transaction.atomic
def reveal(thread: Thread, member: Member, lock: bool) -> dict[str, Any]:
    scene = decisions.open_scene(thread.answer.scene, member)
    thread = _again(thread, member)
    check_agreed(thread.answer, member, lock)
    [annotated] = load_annotated(member.project, [scene.pk])
    span = thread.span_in(annotated.text)
    # An expert's words may tell the label, so they can no longer audit it.
    blindness.record(member, {scene.pk: [span] if span else []})
    Answer.objects.filter(pk=thread.answer_id).update(saw_reply=True)
    unread(member).filter(thread=thread).update(read=True)
    return _describe(thread, member, annotated, span)


def _again(thread: Thread, member: Member) -> Thread:
    """As it is now that its scene's row is held."""
    if found := replied_to(member).select_related("answer__latest").filter(pk=thread.pk).first():
        return found
    raise NotFound("The expert has taken this reply back.")


def _describe(
    thread: Thread, member: Member, annotated: AnnotatedScene, span: Span | None
) -> dict[str, Any]:
    comparison = AnswerAndLabels(annotated, thread.answer)
    messages = list(_delivered(member).filter(thread=thread))
    utterances = (annotated.text if span else _as_flagged(thread)).utterances
    quoted = span or Span(*thread.span)
    decided = thread.decided and span in annotated.decisions and span not in annotated.rechecks
    settled = comparison.names(comparison.labels.get(quoted, NOBODY))
    speakers = annotated.resolve(utterances[quoted.utterance]["speakers"] if span else ())
    return {
        "id": thread.pk,
        "answer": thread.answer_id,
        "scene": text.heading(annotated.scene),
        "line": {
            "speakers": comparison.speaker_names(speakers),
            **text.context(utterances, quoted),
        },
        "question": thread.question,
        "mine": comparison.own_names(quoted) if span else [],
        "settled": settled if decided and annotated.ready else None,
        "messages": threads.describe(messages),
        "closed": _why_closed(thread, member, messages),
    }


def _why_closed(thread: Thread, member: Member, messages: Sequence[Message]) -> str:
    if member.project.archived:
        return "This project is archived."
    if thread.gone:
        return "A correction has removed these words, so this thread has ended."
    if threads.is_full(messages):
        return f"A thread has at most {threads.MOST_MESSAGES} messages."
    return ""


@transaction.atomic
def answer(thread: Thread, member: Member, text: str) -> dict[str, Any]:
    changes.lock(thread.answer.scene_id)
    thread = _again(thread, member)
    if not thread.answer.saw_reply:
        raise Conflict("Open the reply before you answer it.", "unread")
    if thread.gone:
        raise Conflict(_why_closed(thread, member, []), "gone")
    threads.write(thread, member, Kind.ANNOTATOR, text)
    return reveal(thread, member, lock=True)
