"""A project's own habits with GENERAL, OTHER, new people and plurals, for each kind of mention.

Guidelines differ here: an unknown "they" is GENERAL in one corpus and OTHER in the next. These few
numbers learn that from a handful of labels, which would hardly move the starter's many weights.
"""

from collections.abc import Sequence

import numpy as np
import torch
from scipy.optimize import minimize

from models_ml.ranker.candidates import SPECIAL
from models_ml.ranker.cues import KINDS
from models_ml.ranker.examples import Example
from models_ml.ranker.network import Output
from models_ml.ranker.sets import FORMS, SetScores
from models_ml.ranker.training import log_likelihood

#: In log-odds: for each kind and form of set, each special candidate and then the form itself.
SHAPE = (len(KINDS), FORMS, len(SPECIAL) + 1)
#: How far they are expected to be from zero, as a standard deviation.
_SPREAD = 0.75
#: The score of a candidate that a scene does not have.
_ABSENT = -100.0


def follow(conventions: np.ndarray, example: Example, scores: SetScores) -> SetScores:
    own, members = conventions[_kinds(example)], scores.members.copy()
    members[..., : len(SPECIAL)] += own[..., :-1]
    return SetScores(scores.forms + own[..., -1], members)


def fit_conventions(held_out: Sequence[tuple[Example, SetScores]]) -> np.ndarray:
    """From the scores that scenes got from a model that was not trained on them."""
    if not held_out:
        return np.zeros(SHAPE)
    width = max(example.targets.shape[1] for example, _ in held_out)

    def stacked(arrays: Sequence[np.ndarray], fill: float) -> torch.Tensor:
        margins = ([(0, 0)] * (a.ndim - 1) + [(0, width - a.shape[-1])] for a in arrays)
        padded = [np.pad(a, m, constant_values=fill) for a, m in zip(arrays, margins, strict=True)]
        return torch.from_numpy(np.concatenate(padded))

    kinds = np.concatenate([_kinds(example) for example, _ in held_out])
    targets = stacked([example.targets for example, _ in held_out], False)
    members = stacked([scores.members for _, scores in held_out], _ABSENT)
    forms = torch.from_numpy(np.concatenate([scores.forms for _, scores in held_out]))

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = torch.tensor(flat, requires_grad=True)
        own = weights.view(SHAPE)[kinds]
        shifts = torch.nn.functional.pad(own[..., :-1], (0, width - len(SPECIAL)))
        output = Output(forms + own[..., -1], members + shifts, same=torch.empty(0))
        value = (weights / _SPREAD).square().sum() / 2 - log_likelihood(output, targets)
        return value.item(), torch.autograd.grad(value, weights)[0].numpy()

    start = np.zeros(SHAPE).ravel()
    fitted = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 30})
    return np.asarray(fitted.x.reshape(SHAPE).round(3))


def _kinds(example: Example) -> list[int]:
    return [KINDS.index(kind) for kind in example.parsed.kinds]
