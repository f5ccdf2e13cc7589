"""The tokens of a line whose text is changed, cut or joined. Pure.

Words that nobody touched keep their tokens and sentence breaks, which may have come from another
tokeniser than ours. So a corrected typo moves no other mention's edge.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from annotator.corpus.spelling import blank_directions
from annotator.corpus.text import as_shown
from annotator.corpus.text_versions import Line
from annotator.corpus.token_alignment import equal_items
from annotator.exchange.formats import tokens
from annotator.lib.errors import Refused

_CHUNK = re.compile(r"\S+")


class Token(NamedTuple):
    word: str
    start: int
    end: int
    opens_sentence: bool

    def shifted(self, by: int) -> "Token":
        return self._replace(start=self.start + by, end=self.end + by)


@dataclass(frozen=True)
class Wording:
    """Text that no token covers is a stage direction."""

    text: str
    tokens: tuple[Token, ...] = ()

    @classmethod
    def of(cls, line: Line) -> "Wording":
        text, offsets = as_shown(line)
        found = (
            Token(word, start, end, n == 0)
            for words, places in zip(line["sentences"], offsets, strict=True)
            for n, (word, (start, end)) in enumerate(zip(words, places, strict=True))
        )
        return cls(text, tuple(found))

    @classmethod
    def spoken(cls, text: str, *, brackets_too: bool = False) -> "Wording":
        said = text if brackets_too else blank_directions(text)
        sentences = tokens.sentences(said) if said == text or said.strip(" .\n") else []
        found = (Token(*token, n == 0) for each in sentences for n, token in enumerate(each))
        return cls(text, tuple(found))

    def fields(self) -> dict[str, Any]:
        """As a stored line has them."""
        sentences: list[list[Token]] = []
        for token in self.tokens:
            if token.opens_sentence or not sentences:
                sentences.append([])
            sentences[-1].append(token)
        return {
            "text": self.text,
            "sentences": [[token.word for token in each] for each in sentences],
            "offsets": [[[token.start, token.end] for token in each] for each in sentences],
        }

    def reworded(self, text: str) -> "Wording":
        """Of speech. Only the runs between spaces that differ are tokenised anew."""
        blanked = blank_directions(self.text)
        brackets_too = any(not blanked[token.start : token.end].strip() for token in self.tokens)
        fresh = Wording.spoken(text, brackets_too=brackets_too)
        if not fresh.tokens:
            return fresh
        old, new = (list(each._chunks(brackets_too)) for each in (self, fresh))
        same = equal_items([chunk.key for chunk in old], [chunk.key for chunk in new])
        same = {j: i for j, i in same.items() if old[i].is_whole}
        found: list[Token] = []
        for j, chunk in enumerate(new):
            if j not in same:
                found += chunk.tokens
                continue
            kept = [
                token.shifted(chunk.start - old[same[j]].start) for token in old[same[j]].tokens
            ]
            if kept and chunk.tokens and same.get(j - 1) != same[j] - 1:
                # What stands before it has changed, and may now end a sentence, or no longer.
                kept[0] = kept[0]._replace(opens_sentence=chunk.tokens[0].opens_sentence)
            found += kept
        return Wording(text, tuple(found))

    def _chunks(self, brackets_too: bool) -> Iterator["_Chunk"]:
        said = self.text if brackets_too else blank_directions(self.text)
        starts, ends = [token.start for token in self.tokens], [token.end for token in self.tokens]
        for match in _CHUNK.finditer(self.text):
            start, end = match.span()
            touching = self.tokens[bisect_right(ends, start) : bisect_left(starts, end)]
            is_whole = all(start <= token.start and token.end <= end for token in touching)
            yield _Chunk((match[0], said[start:end]), start, touching, is_whole)

    def split(self, at: int) -> tuple["Wording", "Wording"]:
        first, second = self.text[:at].rstrip(), self.text[at:].lstrip()
        if not (first and second):
            raise Refused("Choose a place inside the line, with words on both sides of it.")
        if inside := next((token for token in self.tokens if token.start < at < token.end), None):
            raise Refused(f"That would cut “{inside.word}” in two. Split between two words.")
        cut = len(self.text) - len(second)
        return (
            Wording(first, tuple(token for token in self.tokens if token.start < at)),
            Wording(second, tuple(t.shifted(-cut) for t in self.tokens if t.start >= at)),
        )

    def joined(self, other: "Wording") -> "Wording":
        """A stage direction that joins a speech is put in brackets, so that it stays one."""
        both = self.tokens or other.tokens
        first, second = (each._bracketed() if both else each for each in (self, other))
        later = [token.shifted(len(first.text) + 1) for token in second.tokens]
        if first.tokens and later:
            ended = tokens.ends_sentence(first.text[: first.tokens[-1].end])
            later[0] = later[0]._replace(opens_sentence=ended)
        return Wording(f"{first.text} {second.text}", (*first.tokens, *later))

    def _bracketed(self) -> "Wording":
        return self if self.tokens or tokens.is_direction(self.text) else Wording(f"[{self.text}]")


class _Chunk(NamedTuple):
    """A run of text between spaces."""

    #: As written, and without stage directions.
    key: tuple[str, str]
    start: int
    tokens: tuple[Token, ...]
    #: None of its tokens reaches beyond it.
    is_whole: bool
