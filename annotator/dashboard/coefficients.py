"""Observed agreement, Cohen's kappa and Krippendorff's alpha with MASI, and their intervals. Pure.

Import it where it is used: it loads numpy and scipy, which annotating does without.
"""

from collections.abc import Collection, Hashable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from annotator.adjudication.answer_pairs import Item

RESAMPLES = 1000
#: Resampling fewer scenes gives an interval that only looks like one.
MIN_SCENES = 5
FIGURES = ("observed", "kappa", "alpha_masi")

_RESAMPLES_AT_ONCE = 100
#: Above this many pairs of overlapping sets, resampling linearises their share of alpha's chance.
_EXACT_PAIRS = 200_000

Array = NDArray[Any]


def of_subsets(subsets: Sequence[Sequence[Item]]) -> list[dict[str, Any]]:
    """The figures of each subset alone. Thousands of small ones cost no more than a large one."""
    if not any(subsets):
        return [_describe(0) for _ in subsets]
    sums = _Sums(subsets, separate=True)
    figures = sums.figures(sparse.eye_array(len(subsets), format="csr"))
    return [_describe(*subset) for subset in zip(sums.spans, figures.T, strict=True)]


def with_intervals(scenes: Sequence[Sequence[Item]]) -> dict[str, Any]:
    """The figures of all scenes together, with 95% intervals from resampling whole scenes."""
    intervals: dict[str, Any] = dict.fromkeys(FIGURES)
    if not any(scenes):
        return {**_describe(0), "intervals": intervals}
    sums = _Sums(scenes)
    found = _describe(sums.spans.sum(), sums.figures(np.ones((len(scenes), 1))).ravel())
    if not found["reason"] and np.count_nonzero(sums.spans) >= MIN_SCENES:
        linearise = sums.overlaps.nnz > _EXACT_PAIRS
        draws = np.hstack([sums.figures(each, linearise) for each in _resamples(len(scenes))])
        for name, values in zip(FIGURES, draws, strict=True):
            if np.isnan(values).mean() <= 0.05:
                intervals[name] = np.nanpercentile(values, [2.5, 97.5]).tolist()
    return {**found, "intervals": intervals}


def _describe(spans: float, figures: Array | Sequence[float] = (np.nan,) * 3) -> dict[str, Any]:
    found = {n: None if np.isnan(f) else float(f) for n, f in zip(FIGURES, figures, strict=True)}
    reason = None
    if not spans:
        reason = "No mention of that kind has been marked by two annotators yet."
    elif found["kappa"] is None:
        reason = "Every answer is the same set, so chance cannot be told apart."
    return {"items": int(spans), **found, "reason": reason}


def _resamples(scenes: int) -> Iterator[Array]:
    """How often each scene (a row) is drawn in each resample (a column). Always the same."""
    chance, size = np.random.default_rng(0), _RESAMPLES_AT_ONCE
    for _ in range(RESAMPLES // size):
        drawn = chance.integers(scenes, size=(scenes, size)) * size + np.arange(size)
        yield np.bincount(drawn.ravel(), minlength=scenes * size).reshape(-1, size).astype(float)


class _Sums:
    """What the figures are made of, for each subset of items, so that they only have to be weighed.

    `separate` subsets are never added up, so they share no entity, which keeps the matrices sparse.
    """

    def __init__(self, subsets: Sequence[Sequence[Item]], separate: bool = False) -> None:
        numbers: dict[tuple[int, tuple[int, ...]], int] = {}
        rows = [
            (
                subset,
                numbers.setdefault((subset if separate else 0, item.first), len(numbers)),
                numbers.setdefault((subset if separate else 0, item.second), len(numbers)),
                item.marked_by,
                item.spans,
            )
            for subset, items in enumerate(subsets)
            for item in items
        ]
        subset, first, second, marked_by, spans = np.array(rows).T

        def by_set(values: Array, sets: Array) -> Any:
            return sparse.csr_array((values, (sets, subset)), (len(numbers), len(subsets)), float)

        self.overlaps = masi([[(owner, e) for e in entities] for owner, entities in numbers])
        similarity = np.ravel(self.overlaps[first, second]) + (first == second)
        weight = spans / (marked_by - 1)
        self.firsts, self.seconds = by_set(spans, first), by_set(spans, second)
        self.values = by_set(weight, first) + by_set(weight, second)
        self.spans = np.bincount(subset, spans, len(subsets))
        self.equal = np.bincount(subset, spans * (first == second), len(subsets))
        self.distance = np.bincount(subset, 2 * weight * (1 - similarity), len(subsets))

    def figures(self, weights: Any, linearise: bool = False) -> Array:
        """A row for each of `FIGURES`, a column for each of `weights`; NaN where undefined."""
        firsts, seconds, values = (m @ weights for m in (self.firsts, self.seconds, self.values))
        spans, total = self.spans @ weights, values.sum(axis=0)
        if linearise:
            usual = self.values.sum(axis=1)
            usual_overlap = self.overlaps @ usual
            overlap = 2 * usual_overlap @ values - usual_overlap @ usual
        else:
            overlap = _dot(values, self.overlaps @ values)
        with np.errstate(all="ignore"):
            observed = self.equal @ weights / spans
            chance = _dot(firsts, seconds) / spans**2
            kappa = (observed - chance) / (1 - chance)
            expected = total**2 - _dot(values, values) - overlap
            alpha = 1 - (total - 1) * (self.distance @ weights) / expected
        return np.array([observed, *np.where(chance < 1, [kappa, alpha], np.nan)])


def _dot(one: Any, another: Any) -> Any:
    """Of each column with its counterpart."""
    return (one * another).sum(axis=0)


def masi(sets: Sequence[Collection[Hashable]]) -> Any:
    """Passonneau's similarity of every two of these different sets, as a sparse matrix."""
    numbers: dict[Hashable, int] = {}
    entities = [numbers.setdefault(entity, len(numbers)) for each in sets for entity in each]
    sizes = np.array([len(each) for each in sets])
    rows = np.repeat(np.arange(len(sets)), sizes)
    holds = sparse.csr_array((np.ones(len(rows)), (rows, entities)))
    shared = sparse.triu(holds @ holds.T, k=1, format="coo")
    one, another, common = sizes[shared.row], sizes[shared.col], shared.data
    nesting = np.where(common == np.minimum(one, another), 2 / 3, 1 / 3)
    shared.data = nesting * common / (one + another - common)
    return sparse.csr_array(shared + shared.T)
