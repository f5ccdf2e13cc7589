"""Phrases in which a word mentions nobody, such as "my god" or "il faut"."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

_START, _BREAK = "^", ","
_PLACE = re.compile(r"\[[^\[\]\s]+\]|,|[^,\s]+")
_LONGEST = 12

#: For each neighbour of a word, its distance and what it may be.
_Context = list[tuple[int, frozenset[str]]]


class Phrases:
    """In a phrase, "a|b" is either word, "," any punctuation or edge, and "^" a sentence's start.

    A phrase covers its words in [brackets], or all of them if it has no brackets.
    """

    def __init__(self, phrases: Iterable[str], forms: Callable[[str], Iterable[str]]) -> None:
        """`forms` gives the forms in which a word of a phrase will be looked up."""
        self._contexts: defaultdict[str, list[_Context]] = defaultdict(list)
        self.words: set[str] = set()
        for phrase in phrases:
            # The tokeniser cuts at most hyphens. A longer phrase can show where: "y a-t - [il]".
            spaced = phrase if " - " in phrase else phrase.replace("-", " - ")
            written = _PLACE.findall(spaced)[:_LONGEST]
            options = (each.strip("[]").split("|") for each in written)
            places = [frozenset(form for word in own for form in forms(word)) for own in options]
            self.words.update(*places)
            covered = [at for at, each in enumerate(written) if each[0] == "["]
            for at in covered or range(len(places)):
                context = [(other - at, own) for other, own in enumerate(places) if other != at]
                for word in places[at]:
                    self._contexts[word].append(context)

    def cover(self, words: Sequence[str], at: int) -> bool:
        return any(
            all(_fits(words, at + distance, own) for distance, own in context)
            for context in self._contexts.get(words[at], ())
        )


def _fits(words: Sequence[str], at: int, options: frozenset[str]) -> bool:
    if not 0 <= at < len(words):
        return _BREAK in options or (at < 0 and _START in options)
    return words[at] in options or (_BREAK in options and not any(map(str.isalnum, words[at])))
