"""Which lines of a raw file some stored text has, though that may have been read differently: an
earlier reading may have left names, times and line numbers among the words, and cut them elsewhere.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import groupby
from typing import NamedTuple

from annotator.corpus.spelling import blank_directions

_WORD = re.compile(r"[\u2e80-\u9fff]|[^\W_\u2e80-\u9fff]+")
_SENTENCE_END = re.compile(r"[.!?…。！？]")
#: In words: a sentence that can be told by itself anywhere, or only near the last one found.
DISTINCTIVE, _SHORTEST = 5, 3
_NEAR = 200
#: Of the places where a sentence's first words stand, so that a refrain costs no more time.
_PLACES_TRIED = 20

Words = tuple[str, ...]


class State(IntEnum):
    NEW = 0
    #: Something like it stands in its place.
    CHANGED = 1
    STORED = 2


class _Found(NamedTuple):
    """From a line's first sentence that was found to its last, in the stored words."""

    start: int
    end: int
    whole: bool


def words(text: str) -> Words:
    return tuple(_WORD.findall(text.casefold()))


def sentences(text: str) -> list[Words]:
    return [each for each in map(words, _SENTENCE_END.split(blank_directions(text))) if each]


class StoredText:
    def __init__(self, texts: Iterable[str]) -> None:
        self.words: list[str] = []
        #: Numbers and what stands in brackets, which may interrupt a sentence.
        self._aside: list[bool] = []
        for text in map(str.casefold, texts):
            spoken = blank_directions(text)
            for match in _WORD.finditer(text):
                self.words.append(match[0])
                self._aside.append(match[0].isdigit() or spoken[match.start()] == " ")
        self._starts: defaultdict[int, list[int]] = defaultdict(list)
        for at in range(len(self.words)):
            self._starts[hash(tuple(self.words[at : at + DISTINCTIVE]))].append(at)

    def compare(self, lines: Sequence[list[Words]]) -> list[State]:
        """Lines with a sentence that is found fix the places of the others."""
        found = self._find(lines)
        states: list[State] = []
        for missing, group in groupby(range(len(lines)), key=lambda n: found[n] is None):
            run = list(group)
            if not missing:
                whole = (place is not None and place.whole for place in found[run[0] : run[-1] + 1])
                states += [State.STORED if each else State.CHANGED for each in whole]
                continue
            before = found[run[0] - 1] if run[0] else None
            after = found[run[-1] + 1] if run[-1] + 1 < len(lines) else None
            size = sum(len(sentence) for n in run for sentence in lines[n])
            between = self._between(before, after, reach=_NEAR + 3 * size)
            states += [_state(lines[n], between) for n in run]
        return states

    def _find(self, lines: Sequence[list[Words]]) -> list[_Found | None]:
        found: list[_Found | None] = []
        position, taken = 0, set[int]()
        for line in lines:
            places = []
            long = [sentence for sentence in line if len(sentence) >= _SHORTEST]
            for sentence in long:
                for start in self._candidates(sentence, position):
                    if start not in taken and (end := self._end(sentence, start)):
                        taken.add(start)
                        places.append((start, position := end))
                        break
            whole = len(places) == len(long)
            found.append(_Found(places[0][0], places[-1][1], whole) if places else None)
        return found

    def _candidates(self, sentence: Words, position: int) -> Iterable[int]:
        near = enumerate(self.words[position : position + _NEAR], position)
        yield from (at for at, word in near if word == sentence[0])
        yield from self._starts.get(hash(sentence[:DISTINCTIVE]), [])[:_PLACES_TRIED]

    def _end(self, sentence: Words, start: int) -> int:
        """Where it ends if it starts here, or else 0."""
        matched = 0
        for at in range(start, min(start + len(sentence) + _NEAR, len(self.words))):
            if self.words[at] == sentence[matched]:
                matched += 1
                if matched == len(sentence):
                    return at + 1
            elif not self._aside[at]:
                break
        return 0

    def _between(self, before: _Found | None, after: _Found | None, reach: int) -> Counter[str]:
        if after and not before:
            return Counter(self.words[max(0, after.start - reach) : after.start])
        start = before.end if before else 0
        return Counter(self.words[start : min(start + reach, after.start if after else 2**62)])


def _state(line: list[Words], unmatched: Counter[str]) -> State:
    """Of a line that was not found, by the stored words around its place. It uses up its own."""
    own = Counter(word for sentence in line for word in sentence)
    shared = own & unmatched
    if own and shared.total() <= own.total() / 2:
        return State.NEW
    unmatched.subtract(shared)
    short = all(len(sentence) < _SHORTEST for sentence in line)
    return State.STORED if short and shared == own else State.CHANGED
