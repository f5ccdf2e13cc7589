"""Trains one network."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from models_ml.model import Progress
from models_ml.ranker.candidates import SPECIAL
from models_ml.ranker.encoding import Encoding
from models_ml.ranker.examples import Example
from models_ml.ranker.network import Network, Output, Shape
from models_ml.ranker.passages import Passage, passage, windows
from models_ml.ranker.sets import MAX_SIZE
from models_ml.scenes import GENERAL, OTHER

_NOBODY = [SPECIAL.index(GENERAL), SPECIAL.index(OTHER)]
_EPOCHS = 8
#: A small corpus is gone through more often, to reach about this many updates.
_MIN_STEPS = 80
_BATCH = 48
_RATE = 3e-3
_DECAY = 0.1
_LINK_WEIGHT = 0.5
_REPEAT = 0


class Lesson(NamedTuple):
    """A passage with its answers."""

    passage: Passage
    targets: Tensor  # [mentions, candidates]
    same: Tensor  # [mentions, mentions]
    #: How much each pair of mentions counts.
    weights: Tensor
    singular_only: bool


def lessons(example: Example, encoding: Encoding | None) -> Iterator[Lesson]:
    for window, _ in windows(len(example.cues)):
        labels = example.labels[window]
        same = np.array([[a == b for b in labels] for a in labels])
        specific = np.array([bool(names - {GENERAL, OTHER}) for names in labels])
        marked = np.array([bool(names) for names in labels])
        order = np.arange(len(labels))
        steps = np.abs(order - order[:, None])
        weights = (
            np.outer(marked, marked) * (specific[:, None] | specific) * (steps > 0) / (steps + 5)
        )
        yield Lesson(
            passage(example, encoding, window),
            torch.from_numpy(example.targets[window]),
            torch.from_numpy(same),
            torch.from_numpy(weights.astype(np.float32)),
            example.reading.scene.singular_only,
        )


def train(course: Sequence[Lesson], seed: int, progress: Progress) -> Network:
    torch.manual_seed(seed)
    network = Network(Shape.of(course[0].passage))
    if network.shape.vectors:
        vectors = torch.cat([lesson.passage.vectors for lesson in course]).float()
        network.centre, network.spread = vectors.mean(0), vectors.std(0, correction=0) + 0.01
    batches = _batches(course, random.Random(seed))
    optimizer = torch.optim.AdamW(
        network.parameters(), weight_decay=_DECAY, betas=(0.9, 0.98), fused=True
    )
    for step, batch in enumerate(batches):
        done = step / len(batches)
        if step % 20 == 0:
            progress(done, "Training the network")
        optimizer.param_groups[0]["lr"] = _RATE * min((done + 0.002) / 0.05, 1 - done)
        for lesson in batch:
            (_loss(network(lesson.passage), lesson) / 64).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
    return network.eval()


def _batches(course: Sequence[Lesson], chance: random.Random) -> list[list[Lesson]]:
    batches: list[list[Lesson]] = [[]]
    course = [*course, *[x for x in course if not x.singular_only] * _REPEAT]
    mentions = sum(len(lesson.targets) for lesson in course)
    for _ in range(max(_EPOCHS, _MIN_STEPS * _BATCH // max(mentions, _BATCH))):
        for lesson in chance.sample(course, len(course)):
            if sum(len(other.targets) for other in batches[-1]) >= _BATCH:
                batches.append([])
            batches[-1].append(lesson)
    return batches


def _loss(output: Output, lesson: Lesson) -> Tensor:
    """The negative log of the probability of each mention's whole set, plus that of its links."""
    targets = lesson.targets
    sizes = targets.sum(1)
    size, single = output.size.log_softmax(1), output.single.log_softmax(1)
    total = ((size[:, :1] + single) * (targets & (sizes == 1)[:, None])).sum()
    if (plural := sizes > 1).any():
        member, counts = output.member[plural], sizes[plural]
        totals = _log_totals(member, int(counts.max())).gather(1, counts[:, None] - 1)
        total = total + (member * targets[plural]).sum() - totals.sum()
        total = total + size[plural].gather(1, counts.clamp(max=MAX_SIZE)[:, None] - 1).sum()
    if (unmarked := sizes == 0).any():
        # All that is known of these is that they do not mean one particular person.
        ways = torch.cat([size[:, 1:], size[:, :1] + single[:, _NOBODY]], 1)
        total = total + ways[unmarked].logsumexp(1).sum()
    links = F.binary_cross_entropy_with_logits(
        output.same, lesson.same.float(), lesson.weights, reduction="sum"
    )
    return _LINK_WEIGHT * links - total


def _log_totals(member: Tensor, largest: int) -> Tensor:
    """For each size from 1, the log of the summed weight of all sets of that size."""
    running = member.logcumsumexp(1)
    totals = [running[:, -1]]
    for _ in range(1, largest):
        member = member[:, 1:]
        running = (member + running[:, :-1]).logcumsumexp(1)
        totals.append(running[:, -1])
    return torch.stack(totals, 1)
