"""A scene's text as it was before or after any correction, and where a span has gone between them.

Whatever holds spans stays as it was stored, and says which version of the text they are about.
Each token has an id and each line a `place` that no correction changes, so a span is found in
another version by its tokens' ids, and an undo brings back all that a correction took away.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import count
from operator import itemgetter
from typing import Any

from annotator.corpus.language import lexicon_of
from annotator.corpus.models import Correction, Project, SceneText
from annotator.corpus.text_comparison import Comparison, Followed, IndexedText, Recheck
from annotator.lib.errors import Refused
from models_ml.lexicon import Lexicon
from models_ml.scenes import Span

#: An item of `SceneText.utterances`. Once a scene has been corrected, each also has `token_ids`,
#: shaped like `sentences`, and a `place`: a list of numbers that sorts it among all lines ever.
Line = dict[str, Any]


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

    @cached_property
    def lexicon(self) -> Lexicon:
        found = Project.with_hidden.filter(scenes=self.text.pk).only("language", "word_lists")
        # A reader holds no lock, so the scene may just have been removed.
        return lexicon_of(found.first() or Project())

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
        self._comparisons: dict[int, Comparison] = {}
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

    @cached_property
    def indexed(self) -> IndexedText:
        return IndexedText(self.lines)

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
        return self._compared_with(version).follow(span)

    def _compared_with(self, version: int) -> Comparison:
        if version not in self._comparisons:
            then = self.at(version).indexed
            self._comparisons[version] = Comparison(then, self.indexed, self._history.lexicon)
        return self._comparisons[version]

    def follow_all(self, spans: Iterable[Span], version: int) -> dict[Span, Followed]:
        """Of two that have become one, the one stays whose words are as they were."""
        if version == self.number:
            return {span: Followed(span) for span in spans}
        found = [(span, now) for span in sorted(spans) if (now := self.follow(span, version))]
        sources: dict[Span, Span] = {}
        # Not by their rechecks, or an edit of the word lists could change a label.
        has_other_words = self._compared_with(version).has_other_words
        for span, now in sorted(found, key=lambda pair: has_other_words(pair[0], pair[1].span)):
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
        return first.span if first else self.indexed.ids(span)
