"""Examples as tensors, cut into passages so that a long scene costs no more than many short."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import torch

from models_ml import rules
from models_ml.ranker.candidates import ParsedScene
from models_ml.ranker.cues import KINDS
from models_ml.ranker.encoding import Encoding, WordIndex
from models_ml.ranker.examples import Example
from models_ml.ranker.features import Columns
from models_ml.ranker.windows import windows

#: Cuts a scene's mentions into passages.
passage_windows = partial(windows, size=128, before=24, after=24)


class Passage(NamedTuple):
    cues: torch.Tensor  # [mentions, cues]
    pairs: torch.Tensor  # [mentions, candidates, features]
    ruled: torch.Tensor  # [mentions, candidates]
    kinds: torch.Tensor  # [mentions]
    links: torch.Tensor  # [mentions, mentions, features]
    vectors: torch.Tensor  # [mentions, width], which is 0 without an encoder


def passage(example: Example, encoding: Encoding | None, window: slice) -> Passage:
    links = np.stack(list(link_features(example.parsed, window).values()), axis=2)
    return Passage(
        cues=torch.from_numpy(example.cues[window]),
        pairs=torch.from_numpy(example.pairs[window]),
        ruled=torch.from_numpy(example.ruled[window]),
        kinds=torch.tensor([KINDS.index(kind) for kind in example.parsed.kinds[window]]),
        links=torch.from_numpy(links.astype(np.float16)),
        vectors=torch.from_numpy(_vectors(example.parsed, encoding, window)),
    )


def link_features(parsed: ParsedScene, window: slice) -> Columns:
    """Features of two mentions, each as [mentions, mentions]. Their order is fixed too."""
    spans, words = parsed.spans[window], parsed.words[window]
    turns, order = np.array([span.utterance for span in spans]), np.arange(len(spans))
    steps, turn_steps = order - order[:, None], turns - turns[:, None]
    parties = {
        "speaker": [rules.turn_speakers(parsed.scene, turn) for turn in turns],
        "addressee": [rules.addressees(parsed.scene, turn) for turn in turns],
    }
    same_kind = _equal(parsed.kinds[window])
    of_kind = same_kind.cumsum(1)
    genders = [parsed.lexicon.gender_of(own) for own in words]
    gendered = np.array([gender is not None for gender in genders])
    names = {use.span: use.name for use in parsed.name_uses}
    heads = [names.get(s, parsed.lexicon.head(w)) for s, w in zip(spans, words, strict=True)]
    return {
        "is earlier": steps < 0,
        "is itself": steps == 0,
        "nearness": 1 / (1 + np.abs(steps)),
        "mentions apart": np.log1p(np.abs(steps)) / 4,
        "turns apart": np.log1p(np.abs(turn_steps)) / 3,
        **{f"in turn {n:+}": turn_steps == n for n in range(-2, 3)},
        "same sentence": _equal([span.sentence_id for span in spans]),
        **{f"{a} is its {b}": _equal(parties[a], parties[b]) for a in parties for b in parties},
        "same kind, nearness": same_kind / (1 + np.abs(of_kind - of_kind.diagonal()[:, None])),
        "same name or last word": _equal(heads),
        "gender fit": (2 * _equal(genders) - 1) * np.outer(gendered, gendered),
    }


def _equal(rows: Sequence[object], columns: Sequence[object] = ()) -> np.ndarray:
    """Compares each of `rows` with each of `columns` or, without any, with each other."""
    codes: dict[object, int] = {}
    left, right = ([codes.setdefault(v, len(codes)) for v in s] for s in (rows, columns or rows))
    return np.equal.outer(left, right)


def _vectors(parsed: ParsedScene, encoding: Encoding | None, window: slice) -> np.ndarray:
    spans = parsed.spans[window]
    if not encoding:
        return np.zeros((len(spans), 0))
    index = WordIndex(parsed.scene)
    firsts = np.array([index.first(span) for span in spans])
    lasts = firsts + [span.end - span.begin - 1 for span in spans]
    return ((encoding.vectors(firsts) + encoding.vectors(lasts)) / 2).astype(np.float16)
