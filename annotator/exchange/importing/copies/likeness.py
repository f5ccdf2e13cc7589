"""Whether two episodes have enough in common for one to be a copy of the other. Pure."""

import re
from collections.abc import Container, Iterable

from annotator.exchange.importing.copies.matching import Match
from annotator.search import terms

#: The shares of an episode's speech that make it a copy. Two episodes may well share a scene.
NEARLY_ALL, _MOST = 0.8, 0.6
#: Under an unlike name, less than either may be a greeting.
_LINES, _CHARACTERS = 3, 400
_BREAK = re.compile(r"(?<![ ._-])[\W_]")
_NUMBER = re.compile(r"[ ._-]+\d+")


def folded(texts: Iterable[str]) -> list[str]:
    """As the search index has them."""
    return terms.fold_lines(texts).split("\n")


def roots(name: str) -> list[str]:
    """The name, and those that it may be a copy's name for: "ep1" for "ep1 (1)", but neither for
    "ep10" nor for "ep1-2"."""
    name = name.casefold()
    ends = (found.start() for found in _BREAK.finditer(name))
    return [name, *(name[:end] for end in ends if not _NUMBER.fullmatch(name, end))]


def are_like_names(a: str, b: str) -> bool:
    return a.casefold() in roots(b) or b.casefold() in roots(a)


def is_copy(match: Match, other_name: str, stock: Container[str] = ()) -> bool:
    """`stock` has the lines, folded, that yet other episodes have."""
    evidence, episode = match.evidence, match.episode
    named = are_like_names(episode.name, other_name)
    # Lines that are only alike prove little by themselves.
    typos = evidence.respelled if named else evidence.respelled[: len(evidence.same) + 2]
    numbers = evidence.renumbered if len(evidence.renumbered) == 1 and evidence.same else []
    lines = [*evidence.same, *typos, *numbers]
    held, ignored = size(lines), 0
    if not named and evidence.same_scenes < len(episode.scenes):
        own = [text for text, key in zip(lines, folded(lines), strict=False) if key not in stock]
        held, ignored = size(own), held - size(own)
        if len(own) < _LINES and held < _CHARACTERS:
            return False
    of_file, of_stored = (held / max(n - ignored, 1) for n in (evidence.file, evidence.stored))
    return (
        of_file >= NEARLY_ALL
        or (of_stored >= NEARLY_ALL and (of_file >= 0.5 or match.stored_scenes > 1))
        or (of_stored >= _MOST and (named or (of_file >= _MOST and not evidence.same_scenes)))
    )


def size(texts: Iterable[str]) -> int:
    return sum(map(len, texts))
