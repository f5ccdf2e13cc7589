"""Aliases that do not look like names, and so are found only as they are written."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from models_ml.lexicon import Lexicon, normal
from models_ml.scenes import Character


class Aliases:
    """Such as "the chief", "Mom", "Q" and "Agent 99". An article before one is no part of it."""

    def __init__(self, cast: Iterable[Character], lexicon: Lexicon) -> None:
        self._by_first: dict[str, list[tuple[list[str], str]]] = defaultdict(list)
        for member in cast:
            for words in (alias.split() for alias in member.aliases):
                if len(words) > 1 and normal(words[0]) in lexicon.particles:
                    words = words[1:]
                if words and not any(map(lexicon.pronoun, words)) and _is_odd(words, lexicon):
                    self._by_first[normal(words[0])].append((words, member.name))

    def at(self, words: Sequence[str], begin: int) -> Iterator[tuple[int, str]]:
        """The end and the bearer of each that starts there. A small letter may be a capital."""
        for alias, name in self._by_first.get(normal(words[begin]), ()) if self._by_first else ():
            found = words[begin : begin + len(alias)]
            if len(found) == len(alias) and all(map(_spells, found, alias)):
                yield begin + len(alias), name


def _is_odd(words: Sequence[str], lexicon: Lexicon) -> bool:
    last = words[-1]
    is_word = last[0].islower() or normal(last) in lexicon.person_nouns
    return is_word or last[0].isdigit() or (len(last) == 1 and last.isupper())


def _spells(word: str, written: str) -> bool:
    return word == written or (written.islower() and word.lower() == written)
