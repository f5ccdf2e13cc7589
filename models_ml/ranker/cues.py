"""Features of a mention that hold for every candidate."""

import math
from collections.abc import Sequence

import numpy as np

from models_ml import lexicon
from models_ml.lexicon import Gender, Kind, normal
from models_ml.ranker.candidates import Reading
from models_ml.scenes import ALL, Span

KINDS = list(Kind)


def _groups(*groups: str) -> list[frozenset[str]]:
    return [frozenset(group.split()) for group in groups]


_FORMS = _groups(
    "my your his her our their",
    "me him us them",
    "myself yourself himself herself ourselves themselves yourselves",
    "ya",
    "'s let's",
    "one",
)
_CROWD = frozenset({"guys", "everybody", "everyone", "people", "all", "folks", "y'all", "kids"})
_PAIR = frozenset({"two", "both", "together", "each"})
_BEFORE = _groups(
    "if when whenever unless",
    "a an some any every no",
    "the that this",
    "my",
    "your",
    "his her",
    "'s our their",
    "and",
    "of",
    "thank see excuse",
    "do did are were can could would will",
)
_AFTER = [
    _CROWD,
    _PAIR,
    *_groups("and", "know", "'s", "'re are", "were did had", "can ca could should", "who that"),
]
_NEARBY = [_CROWD, _PAIR, *_groups("?", "!", "\" “ ” `` ''", "if when", "like", "said says told")]
_COPULAS = frozenset({"'m", "am", "'re", "are", "'s", "is", "was", "were", "be"})


def mention_cues(reading: Reading) -> np.ndarray:
    turns = [
        {normal(word) for sentence in turn.sentences for word in sentence}
        for turn in reading.scene.utterances
    ]
    return np.array([_cues(reading, at, turns) for at in range(len(reading.spans))], np.float32)


def _cues(reading: Reading, at: int, turns: list[set[str]]) -> list[float]:
    span, words, kind = reading.spans[at], reading.words[at], reading.kinds[at]
    utterances = reading.scene.utterances
    sentence = [normal(word) for word in reading.sentence(span)]
    word = sentence[span.end - 1]
    before = sentence[max(0, span.begin - 3) : span.begin]
    after = sentence[span.end : span.end + 2]
    gender = lexicon.gender_of(words)
    speakers = utterances[span.utterance].speakers
    nearby = {
        n for t in utterances[max(0, span.utterance - 3) : span.utterance + 4] for n in t.speakers
    }
    earlier = reading.spans[at - 1] if at else None
    follows = earlier is not None and earlier[:2] == span[:2]
    return [
        *(kind is other for other in KINDS),
        *(gender is other for other in Gender),
        *(word in group for group in _FORMS),
        *(
            word in group
            for group in (lexicon.RELATIVES, lexicon.ENDEARMENTS, lexicon.PLURAL_NOUNS)
        ),
        *(bool(before) and before[-1] in group for group in _BEFORE),
        *(not group.isdisjoint(before[:-1]) for group in _BEFORE[:6]),
        *(bool(after) and after[0] in group for group in _AFTER),
        *(not group.isdisjoint(sentence) for group in _NEARBY),
        *(not group.isdisjoint(turns[span.utterance]) for group in _NEARBY[:5]),
        *(_lately(turns, span, group) for group in (_CROWD, _PAIR, {"we", "us", "our"})),
        *(follows and reading.kinds[at - 1] is other for other in KINDS[:5]),
        not _COPULAS.isdisjoint(before),
        reading.is_vocative(span),
        words[-1][:1].isupper() and span.begin > 0,
        len(words) > 1,
        span.begin == 0,
        1 / (1 + span.sentence),
        1 / (len(utterances[span.utterance].sentences) - span.sentence),
        math.log(len(sentence)) / 3,
        1 / (1 + span.utterance),
        1 / (len(utterances) - span.utterance),
        len(speakers) > 1 or ALL in speakers,
        not speakers,
        min(len(reading.speakers), 8) / 6,
        len(reading.speakers) == 2,
        min(len(nearby), 8) / 4,
        reading.names.strength(words) / 5 if kind in (Kind.NAME, Kind.NOUN) else 0,
    ]


def _lately(turns: Sequence[set[str]], span: Span, group: frozenset[str] | set[str]) -> float:
    """How recently an earlier turn had one of these words."""
    back = range(1, min(span.utterance, 4) + 1)
    return next((1 / n for n in back if not group.isdisjoint(turns[span.utterance - n])), 0)
