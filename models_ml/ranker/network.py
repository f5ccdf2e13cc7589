"""The neural ranker. Every candidate goes through the same weights, so any cast will do.

The layers' names are the keys of the saved weights.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from models_ml.ranker.cues import KINDS
from models_ml.ranker.passages import Passage
from models_ml.ranker.sets import FORMS

_WIDTH = 64
_LAYERS = 3
_FEATURE_DROPOUT = 0.2
_VECTOR_DROPOUT = 0.6
#: The encoder's many columns would drown the features at their full size.
_VECTOR_SCALE = 0.15
_HEADS = 4
_LINK_WIDTH = 24


class InputWidths(NamedTuple):
    """The number of columns of each input."""

    cues: int
    pairs: int
    links: int
    vectors: int

    @classmethod
    def of(cls, passage: Passage) -> "InputWidths":
        return cls(*(getattr(passage, name).shape[-1] for name in cls._fields))


class Output(NamedTuple):
    forms: Tensor
    members: Tensor
    #: [mentions, mentions]: the log-odds that two mentions have the same set.
    same: Tensor


class _Layer(nn.Module):
    """Each mention reads what the others say for the same candidate, then weighs its own."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.belief = nn.Linear(width, 1)
        self.summary = nn.Linear(2 * width, width)
        self.query_key = nn.Linear(width, 2 * width)
        self.bias = nn.Linear(_LINK_WIDTH, _HEADS)
        self.value = nn.Linear(width + 1, width)
        self.own = nn.Linear(width + 1, width)
        self.heard = nn.Linear(width, width, bias=False)
        self.out = nn.Linear(width, width)

    def forward(
        self, pairs: Tensor, mentions: Tensor, links: Tensor, same: Tensor
    ) -> tuple[Tensor, Tensor]:
        count, candidates, width = pairs.shape
        normed = self.norm(pairs)
        belief = self.belief(normed).softmax(1)
        expected = (belief * normed).sum(1)
        mentions = mentions + F.gelu(self.summary(torch.cat([mentions, expected], 1)))
        query, key = self.query_key(mentions).view(count, 2, _HEADS, -1).permute(1, 2, 0, 3)
        weights = query @ key.mT / width**0.5 + self.bias(links).permute(2, 0, 1)
        # Half of the heads follow the mentions that are believed to corefer.
        weights = torch.cat([weights[:2] + F.logsigmoid(same), weights[2:]])
        normed = torch.cat([normed, 2 * belief], 2)
        values = self.value(normed).view(count, candidates, _HEADS, -1).permute(2, 0, 1, 3)
        heard = weights.softmax(2) @ values.flatten(2)
        heard = heard.view(_HEADS, count, candidates, -1).permute(1, 2, 0, 3).flatten(2)
        update = self.out(F.relu(self.own(normed) + self.heard(heard) + mentions[:, None]))
        return pairs + update, mentions


class Network(nn.Module):
    centre: Tensor
    spread: Tensor

    def __init__(self, widths: InputWidths) -> None:
        super().__init__()
        self.widths = widths
        self.cues = nn.Linear(widths.cues, _WIDTH)
        self.pairs = nn.Linear(widths.pairs, _WIDTH)
        self.mix = nn.Linear(_WIDTH, _WIDTH)
        self.links = nn.Linear(widths.links, _LINK_WIDTH)
        self.kinds = nn.Embedding(len(KINDS) ** 2, _LINK_WIDTH)
        nn.init.normal_(self.kinds.weight, std=0.2)
        self.ends = nn.Linear(_WIDTH, 4 * _LINK_WIDTH)
        self.link_mix = nn.Linear(_LINK_WIDTH, _LINK_WIDTH)
        self.same = nn.Linear(_LINK_WIDTH, 1)
        if widths.vectors:
            self.register_buffer("centre", torch.zeros(widths.vectors))
            self.register_buffer("spread", torch.ones(widths.vectors))
            self.vectors = nn.Linear(widths.vectors, _WIDTH)
            self.likeness = nn.Linear(1, _LINK_WIDTH, bias=False)
        self.layers = nn.ModuleList(_Layer(_WIDTH) for _ in range(_LAYERS))
        self.norm = nn.LayerNorm(_WIDTH)
        self.score = nn.Linear(_WIDTH, FORMS + 1)
        hidden = nn.Linear(2 * _WIDTH, _WIDTH)
        self.forms = nn.Sequential(hidden, nn.GELU(), nn.Linear(_WIDTH, FORMS))

    @torch.no_grad()
    def begin_as(self, other: "Network") -> None:
        """Take the weights of a network without an encoder, and at first answer as it does."""
        self.load_state_dict(other.state_dict(), strict=False)
        if self.widths.vectors:
            for weights in (*self.vectors.parameters(), self.likeness.weight):
                weights.zero_()

    def forward(self, passage: Passage) -> Output:
        features = passage.pairs[..., : self.widths.pairs].float()
        # A dropped feature is dropped for all of a mention's candidates, to keep them comparable.
        keep = F.dropout(torch.ones_like(features[:, :1]), _FEATURE_DROPOUT, self.training)
        mentions = self.cues(F.dropout(passage.cues, _FEATURE_DROPOUT, self.training))
        pairs = self.pairs(features * keep * 2)
        links = self.links(passage.links.float())
        links = links + self.kinds(passage.kinds[:, None] * len(KINDS) + passage.kinds)
        if self.widths.vectors:
            # Without an encoding, every mention counts as the average one.
            average = self.centre.expand(len(pairs), -1)
            given = passage.vectors if passage.vectors.numel() else average
            vectors = (given.float() - self.centre) / self.spread
            dropped = F.dropout(vectors, _VECTOR_DROPOUT, self.training)
            mentions = mentions + self.vectors(dropped * _VECTOR_SCALE)
            unit = F.normalize(vectors, dim=1)
            links = links + self.likeness(3 * (unit @ unit.T)[..., None])
        source, target, query, key = self.ends(mentions).chunk(4, 1)
        links = links + source[:, None] + target + query[:, None] * key
        links = F.relu(self.link_mix(F.relu(links)))
        same = self.same(links)[..., 0]
        same = same + same.T
        pairs = self.mix(F.relu(pairs + mentions[:, None]))
        for layer in self.layers:
            pairs, mentions = layer(pairs, mentions, links, same)
        pairs = self.norm(pairs)
        # Plurals are rare, so their scores are those of one person plus a correction.
        single, plural, pair, more = self.score(pairs).unbind(2)
        single = single + passage.ruled
        members = torch.stack([2 * single, single + plural + pair, single + plural + more], 1)
        best = (members[:, 0].softmax(1)[..., None] * pairs).sum(1)
        forms = self.forms(torch.cat([mentions, best], 1))
        by_rule = F.one_hot(passage.ruled.sum(1).long().clamp(1, FORMS) - 1, FORMS)
        return Output(forms + 2 * by_rule, members, same)
