"""From scores for single candidates to one whole set for each mention, and its probability.

A set is one person, a pair, or more. Each form has its own score for every candidate,
and within a form a set's probability is proportional to the product of its members' weights.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import softmax

#: One person, a pair, more.
FORMS = 3
#: The largest set that is ever suggested.
MAX_SIZE = 12

#: Beside its chance of being wholly right, a set earns its members' chances, less this for each.
#: Without that, a doubtful "we" would always be cut down to its two surest members.
_MEMBER_COST = 0.25


class SetScores(NamedTuple):
    """Unnormalised logarithms, so that several models' scores can be averaged."""

    forms: np.ndarray  # [mentions, FORMS]
    members: np.ndarray  # [mentions, FORMS, candidates]


def form_of(sizes: np.ndarray) -> np.ndarray:
    return sizes.clip(1, FORMS) - 1


def best_sets(scores: SetScores) -> tuple[np.ndarray, np.ndarray]:
    """Each mention's best set as a mask over the candidates, and that set's probability."""
    count, _, candidates = scores.members.shape
    rows = np.arange(count)
    sizes = np.arange(1, min(MAX_SIZE, candidates) + 1)
    forms = form_of(sizes)
    weights = np.exp(scores.members.astype(float).clip(-25, 25))
    totals, inclusion = _totals(weights, len(sizes))
    # [mentions, sizes]: what turns the product of a set's weights into its probability.
    by_form = np.stack([totals[:, f, forms == f].sum(1) for f in range(FORMS)], axis=1)
    scale = (softmax(scores.forms, axis=1) / by_form)[:, forms]
    belongs = np.einsum("ms,smc->mc", scale, inclusion[:, forms, :, sizes - 1])

    # For each size, the likeliest set holds the heaviest candidates of that size's form.
    options = (-weights).argsort(2, kind="stable").argsort(2)[:, forms] < sizes[:, None]
    chances = scale * np.where(options, weights[:, forms], 1).prod(2)
    best = (chances + (options * (belongs[:, None] - _MEMBER_COST)).sum(2)).argmax(1)
    return options[rows, best], chances[rows, best]


def _totals(weights: np.ndarray, largest: int) -> tuple[np.ndarray, np.ndarray]:
    """For each size from 1: the summed weight of all sets, and of those with each candidate."""
    before, after = _running(weights, largest), _running(weights[..., ::-1], largest)
    totals = before[..., -1, 1:]
    before, after = before[..., :-1, :], after[..., -2::-1, :]
    others = [(before[..., : n + 1] * after[..., n::-1]).sum(-1) for n in range(largest)]
    return totals, weights[..., None] * np.stack(others, axis=-1)


def _running(weights: np.ndarray, largest: int) -> np.ndarray:
    """[..., n, size]: the summed weight of the sets of that size among the first n candidates."""
    sums = np.zeros((*weights.shape[:-1], weights.shape[-1] + 1, largest + 1))
    sums[..., 0] = 1
    for size in range(1, largest + 1):
        sums[..., 1:, size] = (weights * sums[..., :-1, size - 1]).cumsum(-1)
    return sums
