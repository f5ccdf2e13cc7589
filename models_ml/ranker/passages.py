"""Examples as tensors, cut into passages so that a long scene costs no more than many short."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch

from models_ml import lexicon, rules
from models_ml.ranker.cues import KINDS
from models_ml.ranker.encoding import Encoding, Layout
from models_ml.ranker.examples import Example

_LONGEST = 128
_MARGIN = 24


class Passage(NamedTuple):
    cues: torch.Tensor  # [mentions, cues]
    pairs: torch.Tensor  # [mentions, candidates, features]
    kinds: torch.Tensor  # [mentions]
    links: torch.Tensor  # [mentions, mentions, features]
    vectors: torch.Tensor  # [mentions, width], which is 0 without an encoder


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
    links, vectors = _links(example, window), _vectors(example, encoding, window)
    arrays = example.cues[window], example.pairs[window], np.array(kinds), links, vectors
    return Passage(*map(torch.from_numpy, arrays))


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


def _vectors(example: Example, encoding: Encoding | None, window: slice) -> np.ndarray:
    spans = example.reading.spans[window]
    if not encoding:
        return np.zeros((len(spans), 0))
    layout = Layout(example.reading.scene)
    firsts = np.array([layout.first(span) for span in spans])
    lasts = np.array([layout.first(span) + span.end - span.begin - 1 for span in spans])
    return ((encoding.vectors(firsts) + encoding.vectors(lasts)) / 2).astype(np.float16)
