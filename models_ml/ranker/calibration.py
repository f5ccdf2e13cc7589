"""Turns the model's own probability for a set into the chance that the set is right."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit

#: How many held-out mentions the default curve is worth, roughly.
_PRIOR_STRENGTH = 10.0


class Calibration(NamedTuple):
    """A line in log-odds. The default is a little humbler than the model, as most fits are."""

    slope: float = 0.75
    shift: float = -0.2

    @classmethod
    def fit(cls, chances: np.ndarray, right: np.ndarray) -> "Calibration":
        odds, default = _odds(chances), np.array(cls())

        def loss(line: np.ndarray) -> float:
            fitted = line[0] * odds + line[1]
            misfit = (np.logaddexp(0, fitted) - right * fitted).sum()
            return float(misfit + _PRIOR_STRENGTH * ((line - default) ** 2).sum())

        return cls(*map(float, minimize(loss, default, bounds=[(0.1, 2), (-3, 3)]).x))

    def __call__(self, chances: np.ndarray) -> np.ndarray:
        return np.asarray(expit(self.slope * _odds(chances) + self.shift))


def _odds(chances: np.ndarray) -> np.ndarray:
    return np.asarray(logit(np.clip(chances, 1e-3, 1 - 1e-3)))
