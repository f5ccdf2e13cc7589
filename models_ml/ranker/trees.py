"""Boosted trees over (mention, candidate) pairs."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from models_ml.lexicon import Kind, may_be_plural
from models_ml.ranker.candidates import SPECIAL
from models_ml.ranker.examples import Example
from models_ml.ranker.sets import FORMS, form_of
from models_ml.scenes import GENERAL
from models_ml.storage import read_estimator, write_estimator

_TRUSTED = [
    "sklearn.ensemble._hist_gradient_boosting.predictor.TreePredictor",
    "sklearn.ensemble._hist_gradient_boosting.binning._BinMapper",
]
#: "I" is a third of all mentions, and this many teach all there is to it.
_ENOUGH_FIRST = 600
#: More rows than this cost time and memory, and add little to what the network learns.
_MAX_ROWS = 300_000
_ROUNDS = 120


class Trees:
    def __init__(self, estimator: HistGradientBoostingClassifier) -> None:
        self._estimator = estimator

    @classmethod
    def fit(cls, examples: Sequence[Example], seed: int) -> Self:
        chance = np.random.default_rng(seed)
        firsts = sum(example.reading.kinds.count(Kind.FIRST) for example in examples)
        share = min(1, _MAX_ROWS / sum(example.targets.size for example in examples))
        rows, labels = [], []
        for example in examples:
            targets, sizes = example.targets, example.targets.sum(1)
            easy = np.array([kind is Kind.FIRST for kind in example.reading.kinds])
            rate = np.where(easy, min(share, _ENOUGH_FIRST / (firsts + 1)), share)
            used = (sizes > 1) | ((sizes > 0) & (chance.random(len(sizes)) < rate))
            keep = np.repeat(used[:, None], targets.shape[1], axis=1)
            if example.reading.scene.singular_only:
                # Such corpora leave GENERAL unmarked too, so its absence proves nothing.
                keep[:, SPECIAL.index(GENERAL)] &= targets[:, SPECIAL.index(GENERAL)].any()
            rows.append(_rows(example, form_of(sizes))[keep])
            labels.append(targets[keep])
        estimator = HistGradientBoostingClassifier(
            max_iter=_ROUNDS,
            learning_rate=0.1,
            l2_regularization=5,
            max_features=0.3,
            max_bins=31,
            early_stopping=False,
            random_state=seed,
        )
        return cls(estimator.fit(np.concatenate(rows), np.concatenate(labels)))

    def scores(self, example: Example) -> np.ndarray:
        """[mentions, FORMS, candidates]."""
        count = len(example.cues)
        rows = np.stack([_rows(example, np.full(count, form)) for form in range(FORMS)], axis=1)
        wanted = np.ones((count, FORMS), bool)
        wanted[:, 1:] = [[may_be_plural(words)] for words in example.reading.words]
        odds = np.zeros(rows.shape[:-1])
        found = self._estimator.decision_function(rows[wanted].reshape(-1, rows.shape[-1]))
        odds[wanted] = found.reshape(wanted.sum(), -1)
        odds = np.where(wanted[..., None], odds, odds[:, :1])
        odds[:, 0] = -np.logaddexp(0, -odds[:, 0])
        return odds

    def save(self, path: Path) -> None:
        write_estimator(path, self._estimator)

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(read_estimator(path, _TRUSTED))


def _rows(example: Example, forms: np.ndarray) -> np.ndarray:
    cues = np.column_stack([example.cues, forms]).astype(np.float16)
    repeated = np.broadcast_to(cues[:, None], (*example.pairs.shape[:2], cues.shape[1]))
    return np.concatenate([example.pairs, repeated], axis=2)
