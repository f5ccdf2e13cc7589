import numpy as np
import pytest
from scipy.special import expit

from models_ml.ranker.calibration import Calibration, Trial


def test_enough_examples_reveal_the_true_curve():
    rng, truth = np.random.default_rng(0), Calibration(0.5, 0.3, ruled=1, silent=-1, new=-0.5)
    rows = np.column_stack(
        [rng.normal(1, 2, 40_000), np.ones(40_000), rng.random((40_000, 3)) < 0.4]
    )
    right = rng.random(len(rows)) < expit(rows @ np.array(truth))
    assert Calibration.fit([Trial(rows, right)]) == pytest.approx(truth, abs=0.1)


def test_without_examples_the_default_stays():
    assert Calibration.fit([]) == pytest.approx(Calibration())
