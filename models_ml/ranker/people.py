"""Groups the mentions of people whom nobody knows, and gives each group a name."""

from collections.abc import Collection, Sequence
from itertools import count

import numpy as np

from models_ml.lexicon import Gender
from models_ml.ranker.candidates import ParsedScene

_NOUNS = {Gender.MALE: "Man", Gender.FEMALE: "Woman", None: "Person"}
#: The chance of coreference above which a mention joins a group.
_JOIN = 0.4


def name_new_people(
    parsed: ParsedScene, new: Sequence[int], same: np.ndarray, taken: Collection[str]
) -> dict[int, str]:
    """A name for each of the mentions `new`. `same` is the chance that two mentions corefer."""
    genders = {at: parsed.lexicon.gender_of(parsed.words[at]) for at in new}
    groups: list[list[int]] = []
    for at in new:
        fitting = [g for g in groups if len({genders[m] for m in [*g, at]} - {None}) <= 1]
        best = max(fitting, key=lambda group: same[at, group].max(), default=None)
        if best is not None and same[at, best].max() > _JOIN:
            best.append(at)
        else:
            groups.append([at])
    names: dict[int, str] = {}
    for group in groups:
        noun = _NOUNS[next((genders[at] for at in group if genders[at]), None)]
        options = (f"{noun} {number}" for number in count(1))
        name = next(n for n in options if n not in taken and n not in names.values())
        names |= dict.fromkeys(group, name)
    return names
