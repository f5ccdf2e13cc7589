"""From clusters to entity sets. With every mention left alone, this is the speaker rules."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import count

from models_ml.classic.markables import Article, Markable
from models_ml.classic.partition import Clusters
from models_ml.groups import is_plural
from models_ml.lexicon import Kind
from models_ml.names import speakers_of
from models_ml.scenes import GENERAL, OTHER, Scene


def name_clusters(
    scene: Scene, markables: Sequence[Markable], clusters: Clusters, groups: Container[str] = ()
) -> tuple[list[frozenset[str]], frozenset[str]]:
    """Each mention's set, and the names that exist in this scene only.

    Clusters that get the same name become one.
    """
    taken = set(speakers_of(scene))
    numbered = (name for number in count(1) if (name := f"Person {number}") not in taken)
    people = set(scene.people)
    sets: list[frozenset[str]] = [frozenset()] * len(markables)
    for cluster in sorted(clusters, key=min):
        singulars = [markables[m] for m in sorted(cluster) if not markables[m].plural]
        names = _vote(singulars)
        if not names and (len(singulars) > 1 or (singulars and len(cluster) > 1)):
            names = frozenset([_new_person(singulars, numbered)])
            people |= names
        for mention in cluster:
            sets[mention] |= names
    sets = [_completed(*pair, groups) for pair in zip(markables, sets, strict=True)]
    return sets, frozenset(people.intersection(name for names in sets for name in names))


def _vote(markables: Sequence[Markable]) -> frozenset[str]:
    """Each "I" and each name has a vote. A "you" only breaks ties."""
    sure = Counter(markable.surely for markable in markables if markable.surely)
    all_votes = Counter(markable.ruled for markable in markables if markable.ruled)
    return max(all_votes, key=lambda names: (sure[names], all_votes[names]), default=frozenset())


def _new_person(markables: Sequence[Markable], numbered: Iterator[str]) -> str:
    written = (markable.text for markable in markables if markable.kind is Kind.NAME)
    return next(written, None) or next(numbered)


def _completed(markable: Markable, names: frozenset[str], groups: Container[str]) -> frozenset[str]:
    if markable.plural and markable.ruled and all(name in groups for name in markable.ruled):
        return markable.ruled
    if not markable.plural and markable.kind is not Kind.SECOND:
        # A group that speaks may say "I", but is no "he".
        names = frozenset(name for name in names if name not in groups or name in markable.surely)
    if markable.kind is Kind.FIRST_PLURAL:
        names |= markable.speakers if names - markable.speakers else markable.ruled
    elif markable.plural and not is_plural(names, groups):
        names |= markable.ruled
    if names:
        return names
    return frozenset([GENERAL if markable.article is Article.INDEFINITE else OTHER])
