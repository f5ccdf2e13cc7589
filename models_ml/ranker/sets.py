"""From scores for single candidates to the likeliest whole set, and its probability.

A set's probability is that of its size, times that of its members given the size. Given a size
above one, members are independent but for that condition.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import log_softmax

#: Larger sets are learned as having this size.
MAX_SIZE = 8


class Scores(NamedTuple):
    """Unnormalised logarithms, so that several models' scores can be averaged."""

    size: np.ndarray  # [mentions, MAX_SIZE]
    single: np.ndarray  # [mentions, candidates], given that the set has one member
    member: np.ndarray  # [mentions, candidates], given that it has more


def blend(scores: Sequence[Scores], weights: Sequence[float]) -> Scores:
    return Scores(
        *(np.average(part, axis=0, weights=weights) for part in zip(*scores, strict=True))
    )


def best_sets(scores: Scores) -> tuple[np.ndarray, np.ndarray]:
    """Each mention's likeliest set as a mask over the candidates, and its probability."""
    count, candidates = scores.single.shape
    largest = min(MAX_SIZE, candidates)
    size = log_softmax(scores.size[:, :largest], axis=1)
    order = np.argsort(-scores.member, axis=1, kind="stable")
    top = np.take_along_axis(scores.member, order, axis=1).cumsum(1)[:, :largest]
    chances = size + top - _log_totals(scores.member, largest)
    chances[:, 0] = size[:, 0] + log_softmax(scores.single, axis=1).max(1)
    sizes = chances.argmax(1) + 1
    chosen = order.argsort(1) < sizes[:, None]
    chosen[sizes == 1] = np.eye(candidates, dtype=bool)[scores.single.argmax(1)[sizes == 1]]
    return chosen, np.exp(chances[np.arange(count), sizes - 1])


def _log_totals(member: np.ndarray, largest: int) -> np.ndarray:
    """For each size from 1, the log of the summed weight of all sets of that size."""
    totals = np.full((len(member), largest + 1), -np.inf)
    totals[:, 0] = 0
    for column in member.T:
        totals[:, 1:] = np.logaddexp(totals[:, 1:], totals[:, :-1] + column[:, None])
    return totals[:, 1:]
