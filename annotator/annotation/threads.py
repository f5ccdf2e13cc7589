"""Each flag of a submitted answer starts a thread. Whoever changes one holds its scene's row."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from annotator.annotation.carrying import carried
from annotator.annotation.content import Content
from annotator.annotation.models import BaseMessage, Message, Thread
from annotator.corpus.models import Member
from annotator.corpus.text_versions import TextVersion
from annotator.lib.errors import Conflict
from models_ml.scenes import Span

#: Of one answer. Its further flags stay flags.
MOST_THREADS = 100
#: Written in one thread, apart from the flag and decisions.
MOST_MESSAGES = 20


def flags_of(content: Content) -> dict[Span, str]:
    """The note, or none, of each mention that its author was unsure of."""
    flagged = (each for each in content["mentions"] if each.get("unsure") or each.get("note"))
    return {Span(*each["span"]): each.get("note", "") for each in flagged}


def follow_flags(
    answer_id: int, content: Content, text: TextVersion, decided: Collection[Span] = ()
) -> None:
    """Gives each flag its thread. One that was taken back loses it, unless it has had a reply."""
    flags = dict(list(flags_of(carried(content, text)).items())[:MOST_THREADS])
    started = set()
    for thread in Thread.objects.filter(answer_id=answer_id, gone=False):
        started.add(span := thread.span_in(text))
        if span is None or span not in flags:
            Thread.objects.filter(pk=thread.pk, messages=None).delete()
        elif thread.question != flags[span]:
            Thread.objects.filter(pk=thread.pk).update(question=flags[span])
    Thread.objects.bulk_create(
        Thread(
            answer_id=answer_id,
            span=list(span),
            text_version=text.number,
            question=note,
            decided=span in decided,
        )
        for span, note in flags.items()
        if span not in started
    )


def on_corrected(scene_ids: Sequence[int]) -> None:
    threads = list(Thread.objects.filter(answer__scene__in=scene_ids).select_related("answer"))
    texts = TextVersion.newest({thread.answer.scene_id for thread in threads})
    for thread in threads:
        thread.gone = thread.span_in(texts[thread.answer.scene_id]) is None
    Thread.objects.bulk_update(threads, ["gone"], batch_size=500)


def is_full(messages: Iterable[Message]) -> bool:
    return sum(each.kind != Message.Kind.DECISION for each in messages) >= MOST_MESSAGES


def write(thread: Thread, author: Member, kind: Message.Kind, text: str) -> None:
    messages = list(thread.messages.order_by("id"))
    if repeats(messages[-1] if messages else None, author, kind, text):
        return
    if is_full(messages):
        raise Conflict(f"A thread has at most {MOST_MESSAGES} messages.", "full")
    thread.messages.create(author=author, kind=kind, text=text)


def repeats(last: BaseMessage | None, author: Member, kind: str, text: str) -> bool:
    """A request that is sent again, because its reply was lost, adds nothing."""
    return bool(last and (last.author_id, last.kind, last.text) == (author.pk, kind, text))


def describe(messages: Iterable[BaseMessage]) -> list[dict[str, Any]]:
    """Without their authors."""
    return [
        {"kind": each.kind, "text": each.text, "created_at": each.created_at}
        for each in sorted(messages, key=lambda each: each.pk)
    ]
