"""A network and boosted trees, trained on the same scenes, and how several such pairs vote."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from models_ml.ranker.encoding import Encoding
from models_ml.ranker.examples import Example
from models_ml.ranker.features import RULE
from models_ml.ranker.network import Network, Output, Shape
from models_ml.ranker.passages import passage, windows
from models_ml.ranker.sets import FORMS, Scores, form_of
from models_ml.ranker.trees import Trees
from models_ml.storage import read_weights, write_weights

_TREES_SHARE = 0.3
#: Both learners are surer of new scenes than they should be.
_TEMPERATURE = 1.25
#: In log-odds, and in labelled mentions.
_RULES_AT_FIRST = 12.0
_RULES_HALVED_AT = 100


class Member(NamedTuple):
    network: Network
    trees: Trees

    def save(self, folder: Path, number: int) -> None:
        write_weights(folder / f"network-{number}.safetensors", self.network)
        self.trees.save(folder / f"trees-{number}.skops")

    @classmethod
    def load(cls, folder: Path, number: int, shape: Shape) -> "Member":
        network = Network(shape).eval()
        read_weights(folder / f"network-{number}.safetensors", network)
        return cls(network, Trees.load(folder / f"trees-{number}.skops"))


@torch.inference_mode()
def vote(
    members: Sequence[Member], example: Example, encoding: Encoding | None
) -> tuple[Scores, np.ndarray]:
    """The averaged scores, and for each two mentions the chance that they corefer."""
    count, candidates = example.pairs.shape[:2]
    forms, scores = np.zeros((count, FORMS)), np.zeros((count, FORMS, candidates))
    same = np.zeros((count, count), np.float32)
    for window, kept in windows(count):
        inputs = passage(example, encoding, window)
        outputs = zip(*(network(inputs) for network, _ in members), strict=True)
        own = slice(kept.start - window.start, kept.stop - window.start)
        mean = Output(*(torch.stack(parts).mean(0)[own] for parts in outputs))
        forms[kept], scores[kept] = mean.forms.numpy(), mean.members.numpy()
        same[kept, window] = mean.same.sigmoid().numpy()
    by_trees = np.mean([trees.scores(example) for _, trees in members], axis=0)
    scores = (1 - _TREES_SHARE) * scores + _TREES_SHARE * by_trees
    return _lean_on_rules(Scores(forms / _TEMPERATURE, scores / _TEMPERATURE), example), same


def _lean_on_rules(scores: Scores, example: Example) -> Scores:
    """Favour the speaker rules' set, strongly at first and less as labels pile up."""
    trust = _RULES_AT_FIRST / (1 + example.context.history.count("mentions") / _RULES_HALVED_AT)
    ruled = example.pairs[..., RULE].astype(int)
    form = np.eye(FORMS)[form_of(ruled.sum(1))]
    return Scores(scores.forms + trust * form, scores.members + trust * ruled[:, None])
