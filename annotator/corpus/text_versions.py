"""A scene's text as it was before or after any correction, and where a span has gone between them.

Whatever holds spans stays as it was stored, and says which version of the text they are about.
Each token has an id and each line a `place` that no correction changes, so a span is found in
another version by its tokens' ids, and an undo brings back all that a correction took away.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import cached_property
from itertools import count
from operator import itemgetter
from typing import Any, NamedTuple

from annotator.corpus.models import Correction, SceneText
from annotator.corpus.text import has_span
from annotator.corpus.token_alignment import Tokens
from annotator.lib.errors import Refused
from models_ml.lexicon import COMMON_WORDS, PLURAL_NOUNS, Kind, kind_of, normal
from models_ml.scenes import Span

#: An item of `SceneText.utterances`. Once a scene has been corrected, each also has `token_ids`,
#: shaped like `sentences`, and a `place`: a list of numbers that sorts it among all lines ever.
Line = dict[str, Any]

#: After "you", each of these changes whom it means.
_MAKES_PLURAL = PLURAL_NOUNS | {"all", "both", "lot", "two", "three", "four"}


class Recheck(StrEnum):
    """Why what was said about a span in one version may not hold in another."""

    SPEAKER = "speaker"
    #: A "you" beside a line whose speaker has changed.
    ADDRESSEE = "addressee"
    WORDS = "words"
    NEW = "new"


class Followed(NamedTuple):
    span: Span
    recheck: Recheck | None = None


class _Differences(NamedTuple):
    """Of one version from another."""

    #: Tokens that may be another use of the same word.
    uncertain: set[int]
    #: Lines that someone else spoke there, wholly or in part.
    respoken: set[int]


def identified(lines: Sequence[Line]) -> list[Line]:
    """Imported lines and tokens are known by their order."""
    ids = count()
    return [
        {
            "place": [index],
            "token_ids": [[next(ids) for _ in sentence] for sentence in line["sentences"]],
            **line,
        }
        for index, line in enumerate(lines)
    ]


def tokens_of(lines: Iterable[Line]) -> Tokens:
    return Tokens([sentence for line in lines for sentence in line["sentences"]])


def swapped(lines: Iterable[Line], out: Iterable[Line], into: Iterable[Line]) -> list[Line]:
    gone = {tuple(line["place"]) for line in out}
    kept = (line for line in lines if tuple(line["place"]) not in gone)
    return sorted([*kept, *into], key=itemgetter("place"))


class _History:
    """What all versions of one text share. Nothing is read for a text that was never corrected."""

    def __init__(self, text: SceneText, unsaved: Sequence[Correction] = ()) -> None:
        self.text, self._unsaved = text, unsaved
        self.versions: dict[int, TextVersion] = {}

    @cached_property
    def corrections(self) -> Sequence[Correction]:
        """The one at index n leads from version n to the next."""
        stored = Correction.objects.filter(scene_id=self.text.pk).order_by("version")
        # Without a lock there may be more by now, and rows that were read later may be about them.
        if not self._unsaved:
            return list(stored)
        return [*stored.filter(version__lte=self.text.version), *self._unsaved]

    def lines(self, number: int) -> list[Line]:
        lines = identified(self.text.utterances)
        if number != self.text.version:
            for each in reversed(self.corrections[number : self.text.version]):
                lines = swapped(lines, each.new_lines, each.old_lines)
            for each in self.corrections[self.text.version : number]:
                lines = swapped(lines, each.old_lines, each.new_lines)
        return lines


class TextVersion:
    def __init__(self, history: _History, number: int) -> None:
        self._history, self.number = history, number
        self._differences: dict[int, _Differences] = {}
        history.versions[number] = self

    @classmethod
    def of(cls, text: SceneText, number: int | None = None) -> "TextVersion":
        """The newest, or the one that a request names."""
        if number is not None and number > text.version:
            raise Refused(f"This scene's text has no version {number}.")
        return cls(_History(text), text.version if number is None else number)

    @classmethod
    def newest(cls, scene_ids: Iterable[Any]) -> dict[int, "TextVersion"]:
        """For following spans. It reads the words of corrected scenes only."""
        texts = SceneText.objects.filter(pk__in=scene_ids)
        found = [*texts.filter(version=0).only("version"), *texts.filter(version__gt=0)]
        return {text.pk: cls.of(text) for text in found}

    def at(self, number: int) -> "TextVersion":
        return self._history.versions.get(number) or TextVersion(self._history, number)

    def after(self, unsaved: Correction) -> "TextVersion":
        return TextVersion(_History(self._history.text, [unsaved]), unsaved.version)

    @property
    def utterances(self) -> list[Line]:
        """As `lines`, for a reader who needs no ids."""
        text = self._history.text
        return text.utterances if self.number == text.version else self.lines

    @cached_property
    def lines(self) -> list[Line]:
        return self._history.lines(self.number)

    def line_at(self, place: Sequence[int]) -> int | None:
        return next((n for n, line in enumerate(self.lines) if line["place"] == place), None)

    def speakers_ever(self) -> set[int]:
        """Those of every version up to this one."""
        earlier = self._history.corrections[: self.number] if self.number else ()
        lines = [*self.utterances, *(line for each in earlier for line in each.old_lines)]
        return {speaker for line in lines for speaker in line["speakers"]}

    def follow(self, span: Span, version: int) -> Followed | None:
        """Where a span of that version is in this one. None if all its words are gone."""
        if version == self.number:
            return Followed(span)
        then = self.at(version)
        ids = then._ids(span) if has_span(then.lines, span) else []
        left = [self._tokens[token] for token in ids if token in self._tokens]
        if not left:
            return None
        # A mention lies in one sentence. If that was cut, it stays with its first words.
        together = [each for each in left if each.sentence_id == left[0].sentence_id]
        now = min(together)._replace(end=max(together).end)
        return Followed(now, self._recheck(now, then, span))

    def follow_all(self, spans: Iterable[Span], version: int) -> dict[Span, Followed]:
        """Of two that have become one, the one stays whose words are as they were."""
        if version == self.number:
            return {span: Followed(span) for span in spans}
        found = [(span, now) for span in sorted(spans) if (now := self.follow(span, version))]
        sources: dict[Span, Span] = {}
        for span, now in sorted(found, key=lambda pair: pair[1].recheck == Recheck.WORDS):
            sources.setdefault(now.span, span)
        return {span: now for span, now in found if sources[now.span] == span}

    def changed_since(self, span: Span, version: int) -> Recheck | None:
        """How a span of this version differs from what a reader of that one saw."""
        then = self.at(version).follow(span, self.number)
        return then.recheck if then else Recheck.NEW

    def new_mentions(self, version: int) -> set[Span]:
        """Words that look like mentions, and that were not there in that version."""
        between = self._history.corrections[version : self.number] if version < self.number else ()
        in_line = {
            tuple(line["place"]): spans
            for each in between
            for line, spans in zip(each.new_lines, each.likely_mentions, strict=True)
        }
        lines = enumerate(self.lines if in_line else ())
        likely = (Span(n, *at) for n, line in lines for at in in_line.get(tuple(line["place"]), ()))
        return {s for s in likely if self.changed_since(s, version) in (Recheck.NEW, Recheck.WORDS)}

    def origin(self, span: Span) -> Sequence[object]:
        """Names a span in the same way in every version: as it was imported, if it was."""
        first = self.at(0).follow(span, self.number)
        return first.span if first else self._ids(span)

    def _ids(self, span: Span) -> list[int]:
        return self.lines[span.utterance]["token_ids"][span.sentence][span.begin : span.end]

    def _words(self, span: Span) -> list[str]:
        sentence = self.lines[span.utterance]["sentences"][span.sentence]
        return [normal(word) for word in sentence[span.begin : span.end]]

    @cached_property
    def _tokens(self) -> dict[int, Span]:
        """By id, in reading order."""
        return {
            token: Span(utterance, sentence, at, at + 1)
            for utterance, line in enumerate(self.lines)
            for sentence, ids in enumerate(line["token_ids"])
            for at, token in enumerate(ids)
        }

    def _recheck(self, span: Span, then: "TextVersion", was: Span) -> Recheck | None:
        if then.number not in self._differences:
            uncertain = self._reordered(then).union(self._twins(then), then._twins(self))
            self._differences[then.number] = _Differences(uncertain, self._respoken(then))
        uncertain, respoken = self._differences[then.number]
        if self._phrase(span) != then._phrase(was) or not uncertain.isdisjoint(self._ids(span)):
            return Recheck.WORDS
        if self._speakers(span.utterance) != then._speakers(was.utterance):
            return Recheck.SPEAKER
        if respoken and kind_of(self._words(span)) is Kind.SECOND:
            return Recheck.ADDRESSEE if respoken.intersection(self._beside(span)) else None
        return None

    def _phrase(self, span: Span) -> list[str]:
        """Its words, with the next if that tells whom it means: "you" of "you guys"."""
        sentence = self.lines[span.utterance]["sentences"][span.sentence]
        following, words = "".join(sentence[span.end : span.end + 1]), self._words(span)
        kind = kind_of(sentence[span.begin : span.end])
        surname = (
            following.istitle() and len(following) > 1 and normal(following) not in COMMON_WORDS
        )
        belongs = surname if kind is Kind.NAME else normal(following) in _MAKES_PLURAL
        counts = kind in (Kind.NAME, Kind.SECOND)
        return [*words, normal(following)] if belongs and counts else words

    def _speakers(self, utterance: int) -> set[int]:
        return set(self.lines[utterance]["speakers"])

    def _reordered(self, then: "TextVersion") -> set[int]:
        tokens = [token for token in self._tokens if token in then._tokens]
        before = [token for token in then._tokens if token in self._tokens]
        return {token for token, other in zip(tokens, before, strict=True) if token != other}

    def _twins(self, other: "TextVersion") -> Iterator[int]:
        """Tokens beside words that only this version has, which might as well be those words."""
        ids, tokens = list(self._tokens), self._row
        kept = {index for index, token in enumerate(ids) if token in other._tokens}
        for run in tokens.runs_without(kept):
            if not tokens.are_sentences(run):
                yield from (ids[index] for swaps in tokens.twins(run, kept) for index in swaps)

    @cached_property
    def _row(self) -> Tokens:
        return tokens_of(self.lines)

    def _respoken(self, then: "TextVersion") -> set[int]:
        places = {tuple(line["place"]): n for n, line in enumerate(then.lines) if line["sentences"]}
        pairs = {(n, places.get(tuple(line["place"]))) for n, line in enumerate(self.lines)}
        pairs |= {
            (now.utterance, then._tokens[token].utterance)
            for token, now in self._tokens.items()
            if token in then._tokens
        }
        return {n for n, m in pairs if m is not None and self._speakers(n) != then._speakers(m)}

    def _beside(self, span: Span) -> Iterator[int | None]:
        """The speeches before and after its own, past any stage direction."""
        own = span.utterance
        for lines in (reversed(range(own)), range(own + 1, len(self.lines))):
            yield next((n for n in lines if self.lines[n]["sentences"]), None)
