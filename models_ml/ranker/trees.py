"""The boosted trees that vote in a model of the first release. Later models have none."""

import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from models_ml.ranker.examples import Example
from models_ml.ranker.sets import FORMS

#: Those of the first release had 31 leaves.
_MAX_DEPTH = 30


class Trees(NamedTuple):
    """All nodes in one table. A row goes left if it is at most the threshold; a leaf keeps it."""

    roots: np.ndarray
    columns: np.ndarray
    thresholds: np.ndarray
    children: np.ndarray  # [nodes, 2]
    values: np.ndarray
    baseline: np.ndarray

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray], width: int) -> "Trees":
        """`width` is the number of columns that a row will have."""
        trees = cls(**arrays)
        count = len(trees.values)
        limits = [(trees.roots, count), (trees.children, count), (trees.columns, width)]
        shapes = (trees.columns.shape, trees.thresholds.shape, trees.children.shape)
        in_range = all(a.dtype.kind == "i" and a.min() >= 0 and a.max() < n for a, n in limits)
        if not in_range or shapes != ((count,), (count,), (count, 2)) or len(trees.roots) > 1000:
            raise ValueError("its trees do not fit together")
        return trees

    def log_odds(self, rows: np.ndarray) -> np.ndarray:
        nodes = np.tile(self.roots, (len(rows), 1))
        for _ in range(_MAX_DEPTH):
            right = np.take_along_axis(rows, self.columns[nodes], 1) > self.thresholds[nodes]
            below = self.children[nodes, right.astype(np.int8)]
            if np.array_equal(below, nodes):
                break
            nodes = below
        return np.asarray(self.values[nodes].sum(1) + self.baseline.item())


def read_skops(path: Path) -> dict[str, np.ndarray]:
    """The first release's file, read as the JSON and arrays that it is: no object is built."""
    with zipfile.ZipFile(path) as packed:

        def array(entry: Mapping[str, Any]) -> np.ndarray:
            with packed.open(entry["file"]) as file:
                return np.asarray(np.load(file, allow_pickle=False))

        saved = json.loads(packed.read("schema.json"))["content"]["content"]
        rounds = saved["_predictors"]["content"]
        trees = [array(each["content"][0]["content"]["content"]["nodes"]) for each in rounds]
        baseline = array(saved["_baseline_prediction"])
    sizes = [len(tree) for tree in trees]
    nodes, roots = np.concatenate(trees), np.cumsum([0, *sizes[:-1]])
    children = np.column_stack([nodes["left"], nodes["right"]]) + np.repeat(roots, sizes)[:, None]
    leaves = nodes["is_leaf"][:, None] > 0
    return Trees(
        roots=roots,
        columns=nodes["feature_idx"].astype(np.int64),
        thresholds=nodes["num_threshold"],
        children=np.where(leaves, np.arange(len(nodes))[:, None], children),
        values=nodes["value"],
        baseline=baseline,
    )._asdict()


def tree_scores(trees: Trees, example: Example, pair_features: int) -> np.ndarray:
    """[mentions, FORMS, candidates]."""
    pairs, parsed = example.pairs[..., :pair_features], example.parsed
    odds = np.zeros((len(pairs), FORMS, pairs.shape[1]))
    for at, words in enumerate(parsed.words):
        forms = range(FORMS if parsed.lexicon.may_be_plural(words) else 1)
        cues = np.array([[*example.cues[at], form] for form in forms], np.float16)
        rows = np.hstack([np.tile(pairs[at], (len(cues), 1)), cues.repeat(pairs.shape[1], 0)])
        odds[at] = trees.log_odds(rows.astype(float)).reshape(len(cues), -1)
    odds[:, 0] = -np.logaddexp(0, -odds[:, 0])
    return odds
