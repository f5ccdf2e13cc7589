"""What corrections have put in doubt. It is found by comparing texts, so an undo ends it."""

from collections.abc import Collection, Iterable, Sequence
from copy import copy
from typing import NamedTuple

from annotator.adjudication.models import Decision
from annotator.annotation.content import Content, text_version
from annotator.corpus.text_comparison import Followed, Recheck
from annotator.corpus.text_versions import TextVersion
from models_ml.scenes import Span


class Marks(NamedTuple):
    """The spans of an answer or of a file, as they are stored."""

    spans: Collection[Span]
    text_version: int

    @classmethod
    def of(cls, content: Content) -> "Marks":
        return cls([Span(*each["span"]) for each in content["mentions"]], text_version(content))

    def in_text(self, text: TextVersion) -> dict[Span, Recheck | None]:
        return dict(text.follow_all(self.spans, self.text_version).values())


def find(
    text: TextVersion,
    answers: Sequence[Marks],
    imported: Marks,
    final: bool,
    history: Sequence[Decision],
) -> dict[Span, Recheck]:
    """As in settling, a decision overrules the imported mentions, and those the answers."""
    found: dict[Span, Recheck | None] = {}
    for answer in answers:
        found |= {span: found.get(span) or why for span, why in answer.in_text(text).items()}
    versions = {marks.text_version for marks in ([imported] if final else answers)}
    for span, why in found.items():
        # An annotator who never saw these words did not choose to leave them unmarked.
        if not why and any(text.changed_since(span, each) == Recheck.NEW for each in versions):
            found[span] = Recheck.WORDS
    found |= imported.in_text(text)
    newest = {now.span: (d, now) for d, now in _follow(history, text, [*answers, imported])}
    for decision, (span, why) in newest.values():
        if decision.entities is not None:
            # What was no mention stays none, whoever says it.
            found[span] = why if decision.entities or why == Recheck.WORDS else None
    new = {span for version in versions for span in text.new_mentions(version)}
    found |= {span: Recheck.NEW for span in new if not any(map(span.overlaps, found))}
    return {span: why for span, why in found.items() if why}


def follow_decisions(
    history: Sequence[Decision], text: TextVersion, marks: Iterable[Marks] = ()
) -> list[Decision]:
    """Copies at their spans in this text, not to be saved. Those on lost words are left out."""
    if not (text.number and history):
        return list(history)
    moved = []
    for decision, now in _follow(history, text, marks):
        moved.append(each := copy(decision))
        each.utterance, each.sentence, each.begin, each.end = now.span
    return moved


def _follow(
    history: Sequence[Decision], text: TextVersion, marks: Iterable[Marks]
) -> list[tuple[Decision, Followed]]:
    """Oldest first. When "guys" is removed, a decision on "you guys" lands on "you". It gives way
    if "you" was marked or decided by itself, unless that was ruled out in its favour."""
    found = [(d, now) for d in history if (now := text.follow(d.span, d.text_version))]
    last = {(d.text_version, d.span): (d, now.span) for d, now in found}
    shrunk = {key: (d, span) for key, (d, span) in last.items() if _has_shrunk(d.span, span)}
    if not shrunk:
        return found
    own = {span: key for key, (_, span) in last.items() if key not in shrunk}
    marked = {
        now.span
        for each in marks
        for span, now in text.follow_all(each.spans, each.text_version).items()
        if not _has_shrunk(span, now.span)
    }
    void = set()
    for key, (decision, span) in shrunk.items():
        rival = last[own[span]][0] if span in own else None
        if rival and rival.entities == [] and decision.entities and rival.text_version <= key[0]:
            void.add(own[span])
        elif rival or span in marked:
            void.add(key)
    return [(d, now) for d, now in found if (d.text_version, d.span) not in void]


def _has_shrunk(was: Span, now: Span) -> bool:
    return now.end - now.begin < was.end - was.begin


def seen_differently(
    text: TextVersion, spans: Iterable[Span], answers: Sequence[Content]
) -> set[Span]:
    """The spans that were corrected between two of these answers. They measure no agreement."""
    versions = set(map(text_version, answers))
    if len(versions) < 2:
        return set()
    return {span for span in spans if len({text.changed_since(span, v) for v in versions}) > 1}
