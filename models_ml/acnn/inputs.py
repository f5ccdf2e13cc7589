"""What the ACNN reads of a scene: word vectors around each mention, and a few plain features."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

import numpy as np
import torch
from torch import Tensor

from models_ml.acnn.transitions import GENERAL_MENTION, OTHER_MENTION
from models_ml.acnn.vectors import SIZE, WordVectors, fixed_vector
from models_ml.lexicon import Gender, Kind, Lexicon, normal
from models_ml.scenes import Scene, Span

#: Rows in each group: the mention's words, the words around it, sentences and utterances.
GROUPS = (3, 8, 5, 5)
PAIR_FEATURES = 6
#: The plain features are few beside the filters, and are learned sooner when they are larger.
_MENTION_SCALE, _PAIR_SCALE = 3, 4
#: A mention is compared with this many before it, so that a long scene takes linear time.
WINDOW = 256


def mention_features(speaker_size: int) -> int:
    return 5 + 4 * speaker_size


class SceneInputs:
    """Tensors for one or more spans in reading order."""

    def __init__(
        self,
        scene: Scene,
        spans: Sequence[Span],
        vectors: WordVectors,
        speaker_size: int,
        lexicon: Lexicon,
    ) -> None:
        self.count = len(spans)
        starts = [0, *accumulate(len(turn.sentences) for turn in scene.utterances)]
        sentences = [starts[span.utterance] + span.sentence for span in spans]
        self.words = _word_groups(scene, spans, sentences, vectors)
        features = [_features(scene, span, speaker_size, lexicon) for span in spans]
        self.features = torch.tensor(np.array(features, np.float32)) * _MENTION_SCALE
        texts = [normal(" ".join(scene.words(span))) for span in spans]
        distinct = list(dict.fromkeys(texts))
        self._texts = _numbered(texts)
        self._shared = torch.tensor([[_shared(a, b) for b in distinct] for a in distinct])
        self._heads = _numbered([normal(scene.words(span)[-1]) for span in spans])
        self._speakers = _numbered([scene.utterances[span.utterance].speakers for span in spans])
        self._sentences = torch.tensor(sentences)

    def pairs(self) -> tuple[Tensor, Tensor]:
        """The earlier and the later mention of every pair, pseudo-mentions included."""
        later = torch.arange(self.count)[:, None]
        real = later - torch.arange(min(WINDOW, self.count), 0, -1)
        pseudo = torch.tensor([GENERAL_MENTION, OTHER_MENTION]).expand(self.count, 2)
        earlier = torch.cat([pseudo, real], 1)
        keep = torch.cat([pseudo < 0, real >= 0], 1)
        return earlier[keep], later.expand_as(earlier)[keep]

    def pair_features(self, earlier: Tensor, later: Tensor) -> Tensor:
        """All zero for a pair with a pseudo-mention."""
        i, j = earlier.clamp(min=0), later
        columns = [
            self._shared[self._texts[i], self._texts[j]],
            self._shared[self._texts[j], self._texts[i]],
            self._heads[i] == self._heads[j],
            self._speakers[i] == self._speakers[j],
            (j - i).log1p() / 2,
            (self._sentences[j] - self._sentences[i]).log1p() / 2,
        ]
        return torch.stack(columns, 1) * (earlier >= 0)[:, None] * _PAIR_SCALE


def _numbered(values: Sequence[object]) -> Tensor:
    numbers: dict[object, int] = {}
    return torch.tensor([numbers.setdefault(value, len(numbers)) for value in values])


@lru_cache(maxsize=1 << 16)
def _shared(a: str, b: str) -> float:
    """The longest common subsequence of letters, as a share of `a`."""
    # Bit-parallel: the zeros of `row` mark where a row of the usual table steps up.
    row = full = (1 << len(a)) - 1
    for letter in b:
        hits = row & sum(1 << place for place, own in enumerate(a) if own == letter)
        row = ((row + hits) | (row - hits)) & full
    return 1 - row.bit_count() / len(a) if a else 0.0


def _mean(rows: np.ndarray) -> np.ndarray:
    return rows.mean(0) if len(rows) else np.zeros(SIZE, np.float32)


def _rows(table: np.ndarray, begin: int, end: int) -> np.ndarray:
    """Rows `begin` to `end`, with zeros for those outside the table."""
    window = np.zeros((end - begin, SIZE), np.float32)
    inside = table[max(begin, 0) : end]
    window[max(-begin, 0) :][: len(inside)] = inside
    return window


def _word_groups(
    scene: Scene, spans: Sequence[Span], sentences: Sequence[int], vectors: WordVectors
) -> Tensor:
    words = [vectors.of(sentence) for turn in scene.utterances for sentence in turn.sentences]
    sentence_means = np.array([_mean(rows) for rows in words])
    turns = ([word for s in turn.sentences for word in s] for turn in scene.utterances)
    utterance_means = np.array([_mean(vectors.of(turn)) for turn in turns])
    mentions = []
    for span, sentence in zip(spans, sentences, strict=True):
        own = words[sentence][span.begin : span.end]
        groups = [
            _rows(own, 0, 3),
            _rows(words[sentence], span.begin - 4, span.begin),
            _mean(own)[None],
            _rows(words[sentence], span.end, span.end + 3),
            _rows(sentence_means, sentence - 3, sentence + 2),
            _rows(utterance_means, span.utterance - 3, span.utterance + 2),
        ]
        mentions.append(np.concatenate(groups))
    return torch.tensor(np.array(mentions))


def _features(scene: Scene, span: Span, speaker_size: int, lexicon: Lexicon) -> list[float]:
    """Gender, number and animacy from the lexicon, then who says utterances -2 to +1."""
    words = scene.words(span)
    gender, kind = lexicon.gender_of(words), lexicon.kind_of(words)
    animate = kind not in (Kind.IT, Kind.NOUN) or lexicon.head(words) in lexicon.person_nouns
    features: list[float] = [
        gender is Gender.MALE,
        gender is Gender.FEMALE,
        kind is Kind.NAME,
        kind is not Kind.SECOND and lexicon.may_be_plural(words),
        animate,
    ]
    for place in range(span.utterance - 2, span.utterance + 2):
        inside = 0 <= place < len(scene.utterances)
        features.extend(
            _speaker_vector(scene.utterances[place].speakers if inside else (), speaker_size)
        )
    return features


@lru_cache(maxsize=1024)
def _speaker_vector(speakers: tuple[str, ...], size: int) -> tuple[float, ...]:
    rows = [fixed_vector(name, size) for name in speakers]
    return tuple(np.mean(rows, 0).tolist()) if rows else (0.0,) * size
