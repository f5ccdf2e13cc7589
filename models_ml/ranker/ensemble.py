"""A network and boosted trees, trained on the same scenes, and how several such pairs vote."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from threadpoolctl import threadpool_limits

from models_ml.ranker.encoding import Encoding
from models_ml.ranker.examples import Example
from models_ml.ranker.features import RULE
from models_ml.ranker.network import Network, Shape
from models_ml.ranker.passages import passage, windows
from models_ml.ranker.sets import MAX_SIZE, Scores
from models_ml.ranker.trees import Trees
from models_ml.storage import read_weights, write_weights

_TREES_SHARE = 0.4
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


@contextmanager
def one_thread() -> Iterator[None]:
    """The arrays are small, so more threads gain little; on a busy machine they lose a lot."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with threadpool_limits(1):
            yield
    finally:
        torch.set_num_threads(before)


@torch.inference_mode()
def vote(
    members: Sequence[Member], example: Example, encoding: Encoding | None
) -> tuple[Scores, np.ndarray]:
    """The averaged scores, and for each two mentions the chance that they corefer."""
    count, candidates = example.pairs.shape[:2]
    size, single, member = (np.zeros((count, n)) for n in (MAX_SIZE, candidates, candidates))
    same = np.zeros((count, count), np.float32)
    for window, kept in windows(count):
        inputs = passage(example, encoding, window)
        outputs = zip(*(network(inputs) for network, _ in members), strict=True)
        *scores, links = (torch.stack(parts).mean(0) for parts in outputs)
        own = slice(kept.start - window.start, kept.stop - window.start)
        size[kept], single[kept], member[kept] = (part[own].numpy() for part in scores)
        same[kept, window] = links[own].sigmoid().numpy()
    by_trees = np.mean([trees.scores(example) for _, trees in members], axis=0)
    single, member = (1 - _TREES_SHARE) * np.array([single, member]) + _TREES_SHARE * by_trees
    return _lean_on_rules(Scores(size, single, member), example), same


def _lean_on_rules(scores: Scores, example: Example) -> Scores:
    """Favour the speaker rules' set, strongly at first and less as labels pile up."""
    trust = _RULES_AT_FIRST / (1 + example.context.history.count("mentions") / _RULES_HALVED_AT)
    ruled = example.pairs[..., RULE].astype(float)
    size = np.arange(1, MAX_SIZE + 1) == ruled.sum(1, keepdims=True)
    return Scores(
        *(own + trust * rule for own, rule in zip(scores, (size, ruled, ruled), strict=True))
    )
