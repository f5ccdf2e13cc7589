"""Boosted trees over (mention, candidate) pairs, as plain arrays."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from models_ml.ranker.examples import Example
from models_ml.ranker.sets import FORMS

#: Those of the first release had 31 leaves, and so may be this deep.
_MAX_DEPTH = 30
_MAX_TREES = 1000
#: Rows go through the trees so many at a time, which keeps them in the processor's cache.
_BATCH = 256


class Trees(NamedTuple):
    """All nodes in one table. A row goes right if it is over the threshold; a leaf keeps it."""

    roots: np.ndarray
    columns: np.ndarray
    thresholds: np.ndarray
    children: np.ndarray  # [nodes, 2]
    values: np.ndarray

    @classmethod
    def one(
        cls,
        columns: np.ndarray,
        thresholds: np.ndarray,
        children: np.ndarray,
        leaves: np.ndarray,
        values: np.ndarray,
    ) -> "Trees":
        children = np.where(leaves[:, None], np.arange(len(leaves))[:, None], children)
        columns = np.where(leaves, 0, columns).astype(np.int32)
        return cls(np.zeros(1, np.int32), columns, thresholds, children.astype(np.int32), values)

    @classmethod
    def constant(cls, value: float) -> "Trees":
        zero = np.zeros(1)
        return cls.one(zero, zero, np.zeros((1, 2)), zero == 0, zero + value)

    @classmethod
    def joined(cls, parts: Sequence["Trees"]) -> "Trees":
        """Gives the sum of what the parts give."""
        starts = np.cumsum([0, *(len(part.values) for part in parts)], dtype=np.int32)
        moved = (
            part._replace(roots=part.roots + start, children=part.children + start)
            for part, start in zip(parts, starts, strict=False)
        )
        return cls(*map(np.concatenate, zip(*moved, strict=True)))

    def check(self, width: int) -> None:
        """For trees from a file. `width` is the number of columns that a row will have."""
        count = len(self.values)
        limits = [(self.roots, count), (self.children, count), (self.columns, width)]
        in_range = all(a.dtype.kind == "i" and a.min() >= 0 and a.max() < n for a, n in limits)
        shapes = [(min(self.roots.size, _MAX_TREES),), (count,), (count,), (count, 2), (count,)]
        if not in_range or [array.shape for array in self] != shapes:
            raise ValueError("its trees do not fit together")

    def log_odds(self, rows: np.ndarray) -> np.ndarray:
        batches = (rows[at : at + _BATCH] for at in range(0, len(rows), _BATCH))
        return np.concatenate([self.values[self._leaves(own)].sum(1) for own in batches])

    def _leaves(self, rows: np.ndarray) -> np.ndarray:
        """[rows, trees]."""
        cells, starts = rows.astype(float), np.arange(len(rows))[:, None] * rows.shape[1]
        nodes = np.tile(self.roots, (len(rows), 1))
        for _ in range(_MAX_DEPTH):
            right = cells.take(starts + self.columns.take(nodes)) > self.thresholds.take(nodes)
            nodes, before = self.children.take(2 * nodes + right), nodes
            if np.array_equal(nodes, before):
                break
        return nodes


def tree_scores(trees: Sequence[Trees], example: Example, pair_features: int) -> np.ndarray:
    """Their mean, as [mentions, FORMS, candidates]."""
    parsed, count = example.parsed, len(example.cues)
    wanted = np.ones((count, FORMS), bool)
    wanted[:, 1:] = [[parsed.lexicon.may_be_plural(words)] for words in parsed.words]
    mentions, forms = np.nonzero(wanted)
    rows = tree_rows(example, mentions, forms, pair_features)
    odds = np.zeros((len(trees), count, FORMS, rows.shape[1]))
    for own, each in zip(odds, trees, strict=True):
        own[wanted] = each.log_odds(rows.reshape(-1, rows.shape[2])).reshape(rows.shape[:2])
    odds = np.where(wanted[..., None], odds, odds[:, :, :1])
    odds[:, :, 0] = -np.logaddexp(0, -odds[:, :, 0])
    return np.asarray(odds.mean(0))


def tree_rows(
    example: Example, mentions: np.ndarray, forms: np.ndarray, pair_features: int | None = None
) -> np.ndarray:
    """[mentions, candidates, columns], if each of these mentions had that form of set."""
    pairs = example.pairs[mentions, :, :pair_features]
    cues = np.column_stack([example.cues[mentions], forms]).astype(np.float16)
    repeated = np.broadcast_to(cues[:, None], (*pairs.shape[:2], cues.shape[1]))
    return np.concatenate([pairs, repeated], axis=2)
