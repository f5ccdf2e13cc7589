"""Trains the trees.

scikit-learn grows each one. Its own fast boosting neither shows its trees nor goes on from others.
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from models_ml.lexicon import Kind
from models_ml.model import Progress
from models_ml.ranker.candidates import SPECIAL
from models_ml.ranker.examples import Example
from models_ml.ranker.sets import form_of
from models_ml.ranker.trees import Trees, tree_rows
from models_ml.scenes import GENERAL

#: "I" is a third of all mentions, and this many teach all there is to it.
_ENOUGH_FIRST = 600
#: More rows than this cost time and memory, and add little to what the network learns.
_MAX_ROWS = 300_000
_ROUNDS = 70
_ROUNDS_FROM_START = 20
_RATE = 0.15
#: Before the first tree: about one candidate in twenty is meant.
_PRIOR = -3.0
_DEPTH = 6
_ROWS_A_TREE = 20_000
#: Shrinks the leaves that few rows reach.
_L2 = 5.0


def fit_trees(
    examples: Sequence[Example], seed: int, progress: Progress, start: Trees | None = None
) -> Trees:
    rng = np.random.default_rng(seed)
    rows, labels = _training_rows(examples, rng)
    parts, rounds = [start or Trees.constant(_PRIOR)], _ROUNDS_FROM_START if start else _ROUNDS
    if not len(rows):  # Every label is a group.
        return parts[0]
    odds = parts[0].log_odds(rows)
    for done in range(rounds):
        progress(done / rounds, "Training the trees")
        tree, change = _next_tree(rows, labels, expit(odds), rng)
        parts.append(tree)
        odds += change
    return Trees.joined(parts)


def _next_tree(
    rows: np.ndarray, labels: np.ndarray, chances: np.ndarray, rng: np.random.Generator
) -> tuple[Trees, np.ndarray]:
    """One Newton step on the logistic loss, and what it adds to each row's log-odds."""
    # It takes a second to import, and predicting does without it.
    from sklearn.tree import DecisionTreeRegressor

    errors, curvature = labels - chances, chances * (1 - chances)
    # Most rows are plainly right already, and a weighted sample of those stands for the rest.
    need = np.abs(errors) + 0.01
    shares = np.minimum(1, need * _ROWS_A_TREE / need.sum())
    used, weights = rng.random(len(rows)) < shares, curvature + 0.01
    learner = DecisionTreeRegressor(
        max_depth=_DEPTH, min_samples_leaf=20, max_features=0.25, random_state=rng.integers(2**32)
    )
    learner.fit(rows[used], (errors / weights)[used], (weights / shares)[used])
    grown, leaves = learner.tree_, learner.apply(rows)
    totals = [np.bincount(leaves, own, grown.node_count) for own in (errors, curvature)]
    values = _RATE * totals[0] / (totals[1] + _L2)
    children = np.column_stack([grown.children_left, grown.children_right])
    tree = Trees.one(grown.feature, grown.threshold, children, children[:, 0] < 0, values)
    return tree, values[leaves]


def _training_rows(
    examples: Sequence[Example], rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    firsts = sum(example.parsed.kinds.count(Kind.FIRST) for example in examples)
    share = min(1, _MAX_ROWS / sum(example.targets.size for example in examples))
    rows, labels = [], []
    for example in examples:
        targets, sizes = example.targets, example.targets.sum(1)
        easy = np.array([kind is Kind.FIRST for kind in example.parsed.kinds])
        rate = np.where(easy, min(share, _ENOUGH_FIRST / (firsts + 1)), share)
        used = np.flatnonzero((sizes > 1) | ((sizes > 0) & (rng.random(len(sizes)) < rate)))
        keep = np.ones((len(used), targets.shape[1]), bool)
        if example.parsed.scene.singular_only:
            # Such corpora leave GENERAL unmarked too, so its absence proves nothing.
            keep[:, SPECIAL.index(GENERAL)] = targets[:, SPECIAL.index(GENERAL)].any()
        rows.append(tree_rows(example, used, form_of(sizes[used]))[keep])
        labels.append(targets[used][keep])
    return np.concatenate(rows, dtype=np.float32), np.concatenate(labels)
