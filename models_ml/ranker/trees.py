"""Boosted trees over (mention, candidate) pairs."""

from collections.abc import Sequence

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier as Trees

from models_ml.lexicon import Kind
from models_ml.ranker.candidates import SPECIAL
from models_ml.ranker.examples import Example
from models_ml.ranker.sets import FORMS, form_of
from models_ml.scenes import GENERAL

#: "I" is a third of all mentions, and this many teach all there is to it.
_ENOUGH_FIRST = 600
#: More rows than this cost time and memory, and add little to what the network learns.
_MAX_ROWS = 300_000
_ROUNDS = 120


def fit_trees(examples: Sequence[Example], seed: int) -> Trees:
    rng = np.random.default_rng(seed)
    firsts = sum(example.parsed.kinds.count(Kind.FIRST) for example in examples)
    share = min(1, _MAX_ROWS / sum(example.targets.size for example in examples))
    rows, labels = [], []
    for example in examples:
        targets, sizes = example.targets, example.targets.sum(1)
        easy = np.array([kind is Kind.FIRST for kind in example.parsed.kinds])
        rate = np.where(easy, min(share, _ENOUGH_FIRST / (firsts + 1)), share)
        used = (sizes > 1) | ((sizes > 0) & (rng.random(len(sizes)) < rate))
        keep = np.repeat(used[:, None], targets.shape[1], axis=1)
        if example.parsed.scene.singular_only:
            # Such corpora leave GENERAL unmarked too, so its absence proves nothing.
            keep[:, SPECIAL.index(GENERAL)] &= targets[:, SPECIAL.index(GENERAL)].any()
        rows.append(_rows(example, form_of(sizes))[keep])
        labels.append(targets[keep])
    trees = Trees(
        max_iter=_ROUNDS,
        learning_rate=0.1,
        l2_regularization=5,
        max_features=0.3,
        max_bins=31,
        early_stopping=False,
        random_state=seed,
    )
    return trees.fit(np.concatenate(rows), np.concatenate(labels))


def tree_scores(trees: Trees, example: Example) -> np.ndarray:
    """[mentions, FORMS, candidates]."""
    count = len(example.cues)
    rows = np.stack([_rows(example, np.full(count, form)) for form in range(FORMS)], axis=1)
    wanted = np.ones((count, FORMS), bool)
    wanted[:, 1:] = [
        [example.parsed.lexicon.may_be_plural(words)] for words in example.parsed.words
    ]
    odds = np.zeros(rows.shape[:-1])
    found = trees.decision_function(rows[wanted].reshape(-1, rows.shape[-1]))
    odds[wanted] = found.reshape(wanted.sum(), -1)
    odds = np.where(wanted[..., None], odds, odds[:, :1])
    odds[:, 0] = -np.logaddexp(0, -odds[:, 0])
    return odds


def _rows(example: Example, forms: np.ndarray) -> np.ndarray:
    cues = np.column_stack([example.cues, forms]).astype(np.float16)
    repeated = np.broadcast_to(cues[:, None], (*example.pairs.shape[:2], cues.shape[1]))
    return np.concatenate([example.pairs, repeated], axis=2)
