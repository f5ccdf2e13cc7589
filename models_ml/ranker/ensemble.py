"""Networks and boosted trees that were trained on the same scenes, and how they vote."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from models_ml.ranker.encoding import Encoding
from models_ml.ranker.examples import Example
from models_ml.ranker.network import InputWidths, Network, Output
from models_ml.ranker.passages import passage, passage_windows
from models_ml.ranker.sets import FORMS, SetScores, form_of
from models_ml.ranker.skops_trees import read_skops
from models_ml.ranker.trees import Trees, tree_scores
from models_ml.storage import read_arrays, read_weights, write_arrays, write_weights

_TREES_SHARE = 0.3
#: Both learners are surer of new scenes than they should be.
_TEMPERATURE = 1.25
#: In log-odds, and in labelled mentions.
_RULES_AT_FIRST = 12.0
_RULES_HALVED_AT = 100


class Ensemble(NamedTuple):
    networks: Sequence[Network]
    #: As many as there are networks.
    trees: Sequence[Trees]
    #: It is the starter, or began as that, and so needs no help from the speaker rules.
    pretrained: bool

    def save(self, folder: Path) -> None:
        for number, network in enumerate(self.networks):
            write_weights(folder / f"network-{number}.safetensors", network)
        for number, trees in enumerate(self.trees):
            write_arrays(folder / f"trees-{number}.safetensors", trees._asdict())

    @classmethod
    def load(cls, folder: Path, count: int, widths: InputWidths, pretrained: bool) -> "Ensemble":
        networks, trees = [], []
        for number in range(count):
            networks.append(Network(widths).eval())
            read_weights(folder / f"network-{number}.safetensors", networks[-1])
            plain = folder / f"trees-{number}.safetensors"
            first = plain.with_suffix(".skops")
            trees.append(Trees(**read_arrays(plain)) if plain.exists() else read_skops(first))
            trees[-1].check(widths.pairs + widths.cues + 1)
        return cls(networks, trees, pretrained)

    @torch.inference_mode()
    def vote(self, example: Example, encoding: Encoding | None) -> tuple[SetScores, np.ndarray]:
        """The averaged scores, and for each two mentions the chance that they corefer."""
        count, candidates = example.ruled.shape
        forms, scores = np.zeros((count, FORMS)), np.zeros((count, FORMS, candidates))
        same = np.zeros((count, count), np.float32)
        for window, kept in passage_windows(count):
            inputs = passage(example, encoding, window)
            outputs = zip(*(network(inputs) for network in self.networks), strict=True)
            own = slice(kept.start - window.start, kept.stop - window.start)
            mean = Output(*(torch.stack(parts).mean(0)[own] for parts in outputs))
            forms[kept], scores[kept] = mean.forms.numpy(), mean.members.numpy()
            same[kept, window] = mean.same.sigmoid().numpy()
        by_trees = tree_scores(self.trees, example, self.networks[0].widths.pairs)
        scores = (1 - _TREES_SHARE) * scores + _TREES_SHARE * by_trees
        # The speaker rules' set is favoured, strongly at first and less as labels are added.
        labels = example.context.counts.count("mentions")
        trust = 0 if self.pretrained else _RULES_AT_FIRST / (1 + labels / _RULES_HALVED_AT)
        ruled = example.ruled.astype(int)
        forms = forms / _TEMPERATURE + trust * np.eye(FORMS)[form_of(ruled.sum(1))]
        return SetScores(forms, scores / _TEMPERATURE + trust * ruled[:, None]), same
