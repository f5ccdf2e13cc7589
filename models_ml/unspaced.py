"""Words in scripts without spaces, found the same way however the text was split into tokens."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import regex

#: For a character class of `regex`: the scripts that put no spaces between words.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー"

_LETTERS = regex.compile(f"[{UNSPACED}]+")
_PARTS = regex.compile(f"[{UNSPACED}]+|[^{UNSPACED}]+")
_LONGEST = 24
#: A capitalised word with a token for each letter, as some Chinese corpora have "Amy".
_SPELLED_OUT = regex.compile(r"\p{Lu}(?: \p{Ll})+")


def is_unspaced(word: str) -> bool:
    return _LETTERS.fullmatch(word) is not None


def has_unspaced(text: str) -> bool:
    return not text.isascii() and _LETTERS.search(text) is not None


def spelled_out(tokens: Sequence[str]) -> Sequence[str]:
    """As one word, if the tokens are its letters."""
    return ("".join(tokens),) if _SPELLED_OUT.fullmatch(" ".join(tokens)) else tokens


class Dictionary:
    """Those of the given words that are in such a script."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = {word for word in words if len(word) <= _LONGEST and is_unspaced(word)}
        self._lengths: defaultdict[str, set[int]] = defaultdict(set)
        for word in self._words:
            self._lengths[word[0]].add(len(word))

    def longest(self, text: str, at: int) -> int:
        """The length of the longest word that starts here, or 0."""
        lengths = (n for n in self._lengths.get(text[at], ()) if at + n <= len(text))
        return max((n for n in lengths if text[at : at + n] in self._words), default=0)


class Piece(NamedTuple):
    """A word, and the tokens that it touches."""

    text: str
    begin: int
    end: int


def segment(tokens: Sequence[str], *dictionaries: Dictionary) -> Iterator[Piece]:
    """The longest known word at each place, or else one character. Other scripts stay whole."""
    parts = [(part, at) for at, token in enumerate(tokens) for part in _PARTS.findall(token)]
    for unspaced, group in groupby(parts, key=lambda part: is_unspaced(part[0])):
        run = list(group)
        if not unspaced:
            yield from _spaced(run)
            continue
        text = "".join(part for part, _ in run)
        owners = [at for part, at in run for _ in part]
        begin = 0
        while begin < len(text):
            end = begin + max(1, *(each.longest(text, begin) for each in dictionaries))
            yield Piece(text[begin:end], owners[begin], owners[end - 1] + 1)
            begin = end


def _spaced(parts: Sequence[tuple[str, int]]) -> list[Piece]:
    pieces: list[Piece] = []
    spelling = False
    for part, at in parts:
        if spelling and len(part) == 1 and part.islower():
            pieces[-1] = Piece(pieces[-1].text + part, pieces[-1].begin, at + 1)
        else:
            pieces.append(Piece(part, at, at + 1))
            spelling = len(part) == 1 and part.isupper()
    return pieces
