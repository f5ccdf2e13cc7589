"""Turns the model's own probability for a set into the chance that the set is right."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit

from models_ml.ranker.candidates import NEW
from models_ml.ranker.examples import Example
from models_ml.ranker.sets import SetScores, best_sets

#: How many held-out mentions the default curve is worth, roughly.
_PRIOR_STRENGTH = 10.0


def calibration_features(example: Example, chosen: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """A row for each chosen set, with a column for each of `Calibration`'s weights."""
    candidates = example.context.candidates
    columns = {
        "slope": logit(np.clip(chances, 1e-3, 1 - 1e-3)),
        "shift": np.ones(len(chances)),
        "ruled": (chosen == (example.ruled > 0)).all(1),
        "silent": chosen[:, [name not in example.parsed.speakers for name in candidates]].any(1),
        "new": chosen[:, candidates.index(NEW)],
    }
    return np.column_stack([columns[name] for name in Calibration._fields])


class Trial(NamedTuple):
    """How a model did on a scene that it was not trained on: a row for each labelled mention."""

    features: np.ndarray
    right: np.ndarray


def trial(example: Example, scores: SetScores) -> Trial:
    chosen, chances = best_sets(scores)
    marked = example.targets.any(1)
    features = calibration_features(example, chosen, chances)
    return Trial(features[marked], example.is_right(chosen)[marked])


class Calibration(NamedTuple):
    """Weights in log-odds. The default is a little less sure than the model, as most fits are."""

    slope: float = 0.75
    shift: float = -0.2
    #: The speaker rules give the same set.
    ruled: float = 0.0
    #: The set holds someone who does not speak in the scene.
    silent: float = 0.0
    #: The set holds a new person.
    new: float = 0.0

    @classmethod
    def fit(cls, trials: Sequence[Trial], start: "Calibration | None" = None) -> "Calibration":
        default = np.array(start or cls())
        if not trials:
            return start or cls()
        rows, right = (np.concatenate(parts) for parts in zip(*trials, strict=True))

        def loss(weights: np.ndarray) -> float:
            fitted = rows @ weights
            misfit = (np.logaddexp(0, fitted) - right * fitted).sum()
            return float(misfit + _PRIOR_STRENGTH * ((weights - default) ** 2).sum())

        bounds = [(0.1, 2), *[(-3, 3)] * (len(default) - 1)]
        return cls(*map(float, minimize(loss, default, bounds=bounds).x))

    def __call__(self, rows: np.ndarray) -> np.ndarray:
        return np.asarray(expit(rows @ np.array(self)))
