"""Examples as tensors, cut into passages so that a long scene costs no more than many short."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch

from models_ml import lexicon, rules
from models_ml.ranker.cues import KINDS
from models_ml.ranker.encoding import REACH, Encoding, Layout
from models_ml.ranker.examples import Example

_LONGEST = 128
_MARGIN = 24


class Passage(NamedTuple):
    cues: torch.Tensor  # [mentions, cues]
    pairs: torch.Tensor  # [mentions, candidates, features]
    kinds: torch.Tensor  # [mentions]
    links: torch.Tensor  # [mentions, mentions, features]
    #: These three have no columns without an encoder.
    vectors: torch.Tensor  # [mentions, width]
    link_attention: torch.Tensor  # [mentions, mentions, heads]
    pair_attention: torch.Tensor  # [mentions, candidates, 2 * heads]


def windows(count: int) -> Iterator[tuple[slice, slice]]:
    """The mentions to read together, and those among them that have enough context there."""
    done = 0
    while done < count:
        begin = max(0, done - _MARGIN)
        end = min(count, begin + _LONGEST)
        stop = end if end == count else end - _MARGIN
        yield slice(begin, end), slice(done, stop)
        done = stop


def passage(example: Example, encoding: Encoding | None, window: slice) -> Passage:
    kinds = [KINDS.index(kind) for kind in example.reading.kinds[window]]
    count, candidates = example.pairs[window].shape[:2]
    if encoding:
        encoded = _encoded(example, encoding, window)
    else:
        encoded = (
            np.zeros((count, 0)),
            np.zeros((count, count, 0)),
            np.zeros((count, candidates, 0)),
        )
    arrays = example.cues[window], example.pairs[window], np.array(kinds), _links(example, window)
    return Passage(*map(torch.from_numpy, (*arrays, *encoded)))


def _same(values: list[object]) -> np.ndarray:
    numbers: dict[object, int] = {}
    codes = np.array([numbers.setdefault(value, len(numbers)) for value in values])
    return codes[:, None] == codes


def _links(example: Example, window: slice) -> np.ndarray:
    """How two mentions stand to each other."""
    reading, scene = example.reading, example.reading.scene
    spans, words = reading.spans[window], reading.words[window]
    turns = np.array([span.utterance for span in spans])
    order = np.arange(len(spans))
    steps, turn_steps = order - order[:, None], turns - turns[:, None]
    parties = [rules.voices(scene, turn) for turn in turns]
    parties += [rules.addressees(scene, turn) for turn in turns]
    same_party = _same([*parties]).reshape(2, len(spans), 2, len(spans))
    same_kind = _same([*reading.kinds[window]])
    of_kind = same_kind.cumsum(1)
    genders = [lexicon.gender_of(own) for own in words]
    gendered = np.array([gender is not None for gender in genders])
    names = {naming.span: naming.name for naming in reading.namings}
    columns = [
        steps < 0,
        steps == 0,
        1 / (1 + np.abs(steps)),
        np.log1p(np.abs(steps)) / 4,
        np.log1p(np.abs(turn_steps)) / 3,
        *(turn_steps == n for n in range(-2, 3)),
        _same([span[:2] for span in spans]),
        *(same_party[a, :, b] for a in (0, 1) for b in (0, 1)),
        same_kind / (1 + np.abs(of_kind - of_kind.diagonal()[:, None])),
        _same([names.get(s, lexicon.normal(w[-1])) for s, w in zip(spans, words, strict=True)]),
        (2 * _same([*genders]) - 1) * np.outer(gendered, gendered),
    ]
    return np.stack(columns, axis=2).astype(np.float16)


def _encoded(
    example: Example, encoding: Encoding, window: slice
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    reading, layout = example.reading, Layout(example.reading.scene)
    spans = reading.spans[window]
    firsts = np.array([layout.first(span) for span in spans])
    lasts = firsts + [span.end - span.begin - 1 for span in spans]
    vectors = (encoding.vectors(firsts) + encoding.vectors(lasts)) / 2

    anchors = encoding.anchors
    own = np.searchsorted(anchors, firsts).clip(0, len(anchors) - 1)
    anchored = anchors[own] <= lasts
    anchored &= anchors[own] >= firsts
    paid = encoding.attention[own] * anchored[:, None, None]
    offsets = own - own[:, None]
    within = (np.abs(offsets) <= REACH) & anchored
    between = paid[np.arange(len(own))[:, None], offsets.clip(-REACH, REACH) + REACH]

    # Which anchors stand for each candidate: as the speaker of a turn, and as a name in the text.
    column = {name: number for number, name in enumerate(example.context.candidates)}
    stands = np.zeros((len(layout.words), len(column), 2), np.float32)
    for header, turn in zip(layout.headers, reading.scene.utterances, strict=True):
        stands[header, [column[name] for name in turn.speakers if name in column], 0] = 1
    for naming in reading.namings:
        if naming.name in column:
            stands[layout.first(naming.span), column[naming.name], 1] = 1
    padded = np.pad(stands[anchors].reshape(len(anchors), -1), ((REACH, REACH), (0, 0)))
    around = padded[own[:, None] + np.arange(2 * REACH + 1)].transpose(0, 2, 1)
    total = np.sqrt(around @ paid.astype(np.float32) ** 2).clip(0, 255).astype(np.uint8)
    return (
        vectors.astype(np.float16),
        between * within[..., None],
        total.reshape(len(own), len(column), -1),
    )
