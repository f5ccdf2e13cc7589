"""Clusters the mentions of people and groups that nobody knows, and gives each a name."""

from collections.abc import Collection, Sequence
from itertools import count

import numpy as np

from models_ml.lexicon import Gender, Kind
from models_ml.ranker.candidates import ParsedScene

_NOUNS = {Gender.MALE: "Man", Gender.FEMALE: "Woman", None: "Person"}
#: The chance of coreference above which a mention joins a cluster.
_JOIN = 0.4


def name_new_people(
    parsed: ParsedScene, new: Sequence[int], same: np.ndarray, taken: Collection[str]
) -> dict[int, str]:
    """A name for each of the mentions `new`. `same` is the chance that two mentions corefer."""
    genders = {at: parsed.lexicon.gender_of(parsed.words[at]) for at in new}
    clusters: list[list[int]] = []
    for at in new:
        fitting = [c for c in clusters if len({genders[m] for m in [*c, at]} - {None}) <= 1]
        best = max(fitting, key=lambda cluster: same[at, cluster].max(), default=None)
        if best is not None and same[at, best].max() > _JOIN:
            best.append(at)
        else:
            clusters.append([at])
    names: dict[int, str] = {}
    for cluster in clusters:
        noun = _NOUNS[next((genders[at] for at in cluster if genders[at]), None)]
        names |= dict.fromkeys(cluster, _free_name(noun, {*taken, *names.values()}))
    return names


def name_new_groups(
    parsed: ParsedScene, new: Sequence[int], same: np.ndarray, taken: Collection[str]
) -> dict[int, str]:
    """A noun goes with the same noun, "they" with the last noun, a "we" with its speaker's last."""
    names: dict[int, str] = {}
    latest: dict[object, int] = {}
    for at in new:
        kind, span = parsed.kinds[at], parsed.spans[at]
        is_noun = kind in (Kind.NAME, Kind.NOUN)
        speakers = () if kind is Kind.THEY else parsed.scene.utterances[span.utterance].speakers
        key = parsed.lexicon.head(parsed.words[at]) if is_noun else (kind, *speakers)
        linked = [] if is_noun else [other for other in names if same[at, other] > _JOIN]
        earlier = latest.get(key, max(linked, key=lambda other: same[at, other], default=-1))
        names[at] = names.get(earlier) or _free_name("Group", {*taken, *names.values()})
        latest |= dict.fromkeys([key, (Kind.THEY,)] if is_noun else [key], at)
    return names


def _free_name(noun: str, taken: Collection[str]) -> str:
    return next(name for number in count(1) if (name := f"{noun} {number}") not in taken)
