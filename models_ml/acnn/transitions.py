"""The N/L/R algorithm of section 4.1: from entity sets to pair labels, and back to clusters.

Mentions are numbered from 0 in reading order. A pair (i, j) has i < j, and the two
pseudo-mentions come before every real one. A group is one entity here, so a mention of it alone
is linked as a singular is.
"""

from collections.abc import Mapping, Sequence
from enum import IntEnum

from models_ml.metrics.protocols import anchor_plurals, entity_sets
from models_ml.scenes import GENERAL, OTHER, Mention

GENERAL_MENTION = -2
OTHER_MENTION = -1


class Label(IntEnum):
    #: Not referent.
    N = 0
    #: The later mention joins the cluster of the one on its left.
    L = 1
    #: The earlier mention joins the cluster of the one on its right.
    R = 2


#: A pair that is left out is N.
Labels = Mapping[tuple[int, int], Label]


def oracle(mentions: Sequence[Mention]) -> Labels:
    """The labels that decode to the scene's gold clusters under the paper's protocol."""
    sets = anchor_plurals(entity_sets(mentions))
    pseudo = {GENERAL: GENERAL_MENTION, OTHER: OTHER_MENTION}
    singulars: dict[str, list[int]] = {}
    # Plurals that came before an entity's first singular mention.
    waiting: dict[str, list[int]] = {}
    labels = {}
    for j, mention in enumerate(mentions):
        for name in sets[mention.span]:
            if name in pseudo:
                labels[pseudo[name], j] = Label.L
                continue
            labels.update({(i, j): Label.L for i in singulars.get(name, ())})
            if len(mention.entities) == 1:
                labels.update({(i, j): Label.R for i in waiting.pop(name, ())})
                singulars.setdefault(name, []).append(j)
            elif name not in singulars:
                waiting.setdefault(name, []).append(j)
    return labels


def decode(count: int, labels: Labels) -> list[frozenset[int]]:
    """The clusters of `count` mentions. A mention may join several, but clusters never merge."""
    # A cluster is keyed by the mention that it was made for.
    clusters: dict[int, set[int]] = {GENERAL_MENTION: set(), OTHER_MENTION: set()}
    first = {GENERAL_MENTION: GENERAL_MENTION, OTHER_MENTION: OTHER_MENTION}
    for i, j in sorted(labels, key=lambda pair: pair[::-1]):
        if labels[i, j] == Label.N or (labels[i, j] == Label.R and i < 0):
            continue
        target, joining = (i, j) if labels[i, j] == Label.L else (j, i)
        key = first.setdefault(target, target)
        clusters.setdefault(key, {target}).add(joining)
        first.setdefault(joining, key)
    # Mentions of GENERAL or OTHER are not referent to one another.
    alone = clusters.pop(GENERAL_MENTION) | clusters.pop(OTHER_MENTION)
    alone.update(mention for mention in range(count) if mention not in first)
    found = [*map(frozenset, clusters.values()), *(frozenset([m]) for m in sorted(alone))]
    return list(dict.fromkeys(found))
