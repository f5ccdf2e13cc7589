"""Simulated answers whose mistakes are moved to where a model makes its own."""

import random
from dataclasses import replace

from models_ml.groups import NO_GROUPS
from models_ml.metrics.protocols import entity_sets, pair_people
from models_ml.scenes import Mention


def with_shared_mistakes(real, answers, predicted, cast, share, seed):
    """This share of the wrong mentions is put right, and as many others get the model's wrong set.

    Singulars and plurals each keep their number of mistakes.
    """
    chance = random.Random(seed)
    truth = {(scene.id, m.span): m.entities for scene in real for m in scene.mentions}
    own, model = _sets(real, answers, cast), _sets(real, predicted, cast)
    for plural in (False, True):
        places = [place for place, names in truth.items() if (len(names) > 1) == plural]
        wrong = [p for p in places if own.get(p) != truth[p]]
        traps = [p for p in places if own.get(p) == truth[p] != model.get(p, truth[p])]
        moved = round(share * len(wrong))
        own |= {place: truth[place] for place in chance.sample(wrong, moved)}
        own |= {place: model[place] for place in chance.sample(traps, moved)}
    mentions = {scene.id: [] for scene in real}
    for (key, span), names in sorted(own.items()):
        mentions[key].append(Mention(span, names))
    return [replace(scene, mentions=tuple(mentions[scene.id])) for scene in real]


def mistakes(real, answers, predicted, cast):
    """The share of mentions that the answers have wrong, and of those, the same as the model."""
    truth = {(scene.id, m.span): m.entities for scene in real for m in scene.mentions}
    own, model = _sets(real, answers, cast), _sets(real, predicted, cast)
    wrong = [place for place in truth if own.get(place) != truth[place]]
    return len(wrong) / len(truth), sum(own.get(p) == model.get(p) for p in wrong) / len(wrong)


def _sets(real, scenes, cast):
    """By scene and span. People of one scene go by their real names, as far as they have one."""
    found = {}
    for truth, scene in zip(real, scenes, strict=True):
        sets = entity_sets(scene.mentions)
        people = frozenset(name for names in sets.values() for name in names if name not in cast)
        paired, _ = pair_people(truth, sets, people, NO_GROUPS)
        for span, names in paired.items():
            # The scorer ends an unpaired name with a line break, which no answer may hold.
            found[truth.id, span] = frozenset(name.replace("\n", " (another)") for name in names)
    return found
