"""Training the linker on the frozen ACNN's embeddings, and reading entity sets from it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from models_ml.acnn.inputs import WINDOW, SceneInputs
from models_ml.acnn.networks import Acnn, Linker
from models_ml.acnn.settings import Settings
from models_ml.model import Progress
from models_ml.optimizers import RMSprop
from models_ml.scenes import GENERAL, OTHER, RESERVED, Scene

_BATCH = 128


class Embeddings(NamedTuple):
    """The linker's input, one entry a mention."""

    mentions: Tensor
    clusters: Tensor
    pairs: Tensor


def learn_classes(scenes: Sequence[Scene], settings: Settings) -> list[str]:
    """OTHER, GENERAL and the most mentioned cast. Everyone else is learned as OTHER."""
    counts = Counter(
        name
        for scene in scenes
        for mention in scene.mentions
        for name in sorted(mention.entities - scene.people - RESERVED)
    )
    return [OTHER, GENERAL, *(name for name, _ in counts.most_common(settings.characters))]


@torch.no_grad()
def embed(
    network: Acnn, inputs: SceneInputs, mentions: Tensor, clusters: Sequence[frozenset[int]]
) -> Embeddings:
    """Pool over each of a mention's clusters, and average over those clusters."""
    sides = network.sides(mentions)
    pooled = torch.zeros(inputs.count, 2, network.mention_size)
    pooled_pairs = torch.zeros(inputs.count, 2, network.pair_size)
    memberships = torch.zeros(inputs.count, 1, 1)
    for cluster in clusters:
        members = torch.tensor(sorted(cluster))
        memberships[members] += 1
        pooled[members] += _pool(mentions[members])
        for own in members if len(members) > 1 else ():
            others = members[(members != own) & ((members - own).abs() <= WINDOW)]
            if len(others):
                pairs = network.pairs(inputs, sides, others.minimum(own), others.maximum(own))
                pooled_pairs[own] += _pool(pairs)
    return Embeddings(mentions, pooled / memberships, pooled_pairs / memberships)


def _pool(rows: Tensor) -> Tensor:
    return torch.stack([rows.amax(0), rows.mean(0)])


def train(
    linker: Linker,
    embeddings: Embeddings,
    scenes: Sequence[Scene],
    classes: Sequence[str],
    settings: Settings,
    progress: Progress,
) -> None:
    single, members = _targets(scenes, classes)
    steps = settings.linker_epochs * -(-len(single) // _BATCH)
    optimizer = RMSprop(linker)
    linker.train()
    epochs = (torch.randperm(len(single)).split(_BATCH) for _ in range(settings.linker_epochs))
    for step, batch in enumerate(batch for epoch in epochs for batch in epoch):
        progress(step / steps, "Learning who is meant")
        one, several = linker(*(part[batch] for part in embeddings))
        loss = cross_entropy(one, single[batch], reduction="sum")
        loss += binary_cross_entropy_with_logits(several, members[batch], reduction="sum")
        (loss / len(batch)).backward()
        optimizer.step(settings.rate * (1 - step / steps))
    linker.eval()


def _targets(scenes: Sequence[Scene], classes: Sequence[str]) -> tuple[Tensor, Tensor]:
    """For each mention, its softmax cell and its sigmoid cells. A group is a class of its own."""
    cells = {name: cell for cell, name in enumerate(classes)}
    single, members = [], []
    for scene in scenes:
        for mention in scene.mentions:
            names = (OTHER if name in scene.people else name for name in mention.entities)
            own = {cells.get(name, cells[OTHER]) for name in names}
            single.append(len(classes) if len(mention.entities) > 1 else min(own))
            members.append([float(cell in own) for cell in range(len(classes))])
    return torch.tensor(single), torch.tensor(members)


@torch.no_grad()
def link(
    linker: Linker,
    embeddings: Embeddings,
    classes: Sequence[str],
    plurals: bool,
    allows: Callable[[str], bool] = lambda _: True,
) -> Iterator[tuple[frozenset[str], float]]:
    """Each mention's set, and the chance that the two heads give it."""
    one, several = linker(*embeddings)
    barred = [cell for cell, name in enumerate(classes) if not allows(name)]
    one[:, barred] = several[:, barred] = -torch.inf
    chances, cells = one[:, : len(classes) + plurals].softmax(1).max(1)
    for chance, cell, members in zip(chances.tolist(), cells, several.sigmoid(), strict=True):
        if cell < len(classes):
            yield frozenset([classes[cell]]), chance
        else:
            # A set cannot be empty, so the likeliest member is taken even below 0.5.
            taken = (members > 0.5) | (members == members.max())
            names = frozenset(classes[member] for member in taken.nonzero()[:, 0])
            yield names, chance * members.where(taken, 1 - members).prod().item()
