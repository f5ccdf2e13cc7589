"""Pair features on whom a "he" or "she" goes back to."""

from typing import NamedTuple

import numpy as np

from models_ml.lexicon import Kind
from models_ml.ranker.candidates import ParsedScene
from models_ml.ranker.distances import FAR, nearness, rank

#: Pronouns of one kind with fewer words than this between them form a run, mostly of one person.
_RUN_GAP = 60


class Distances(NamedTuple):
    """Each is [mentions, candidates]."""

    #: In words.
    since_named: np.ndarray
    until_named: np.ndarray
    #: In turns.
    since_spoke: np.ndarray


def antecedents(
    parsed: ParsedScene, positions: np.ndarray, distances: Distances, excluded: np.ndarray
) -> dict[str, np.ndarray]:
    """`positions` are in words. `excluded` marks the speaker, and those of the wrong gender."""
    named, _, spoke = (np.where(excluded, FAR, each) for each in distances)
    previous, first, noun = _earlier(parsed, positions)
    since_pronoun, since_noun = (
        np.where(own < 0, FAR, positions - positions[own]).clip(1, FAR)[:, None]
        for own in (previous, noun)
    )
    in_run = (positions - positions[first])[:, None]
    return {
        "named before, rank of those who fit": rank(named),
        "spoke before, rank of those who fit": rank(spoke),
        "named before the run, rank": rank(named)[first],
        "named before the run, nearness": nearness(named)[first],
        "spoke before the run, rank": rank(spoke)[first],
        "named in the run": (named < in_run) | (distances.until_named < _RUN_GAP),
        "named since the last such pronoun": named < since_pronoun,
        "named since the last fitting noun": named < since_noun,
        "last such pronoun, nearness": nearness(since_pronoun),
        "last fitting noun, nearness": nearness(since_noun),
        "fitting noun before the run, nearness": nearness(since_noun)[first],
        "nearest fitting name, nearness": nearness(named.min(1, keepdims=True)),
    }


def _earlier(parsed: ParsedScene, positions: np.ndarray) -> np.ndarray:
    """For each mention: the last of its kind, the first of its run, the last fitting noun."""
    found = np.full((len(parsed.spans), 3), -1)
    last: dict[Kind, int] = {}
    nouns: dict[object, int] = {}
    for at, (words, kind) in enumerate(zip(parsed.words, parsed.kinds, strict=True)):
        previous, gender = last.get(kind, -1), parsed.lexicon.gender_of(words)
        goes_on = previous >= 0 and positions[at] - positions[previous] < _RUN_GAP
        is_pronoun = kind not in (Kind.NAME, Kind.NOUN)
        first = found[previous, 1] if goes_on and is_pronoun else at
        found[at] = previous, first, max(nouns.get(gender, -1), nouns.get(None, -1))
        last[kind] = at
        if kind is Kind.NOUN and not parsed.is_vocative(parsed.spans[at]):
            nouns[gender] = at
    return found.T
