"""Compare predictions with labelled scenes."""

from collections import defaultdict
from collections.abc import Sequence

from models_ml.errors import InputError
from models_ml.groups import is_plural
from models_ml.metrics.clusters import ClusterCounts, compare_clusters
from models_ml.metrics.counts import PRF, Credits, Overlap, mean
from models_ml.metrics.protocols import (
    GENERIC,
    PAPER_CLASSES,
    PROTOCOLS,
    Protocol,
    Sets,
    anchor_plurals,
    clusters_of,
    entity_sets,
    expanded,
    pair_people,
    paper_classes,
    system_groups,
)
from models_ml.metrics.report import Linking, Report, Share
from models_ml.model import Prediction
from models_ml.scenes import Scene

_NOBODY: frozenset[str] = frozenset()


def as_prediction(scene: Scene) -> Prediction:
    """A labelled scene as a system's answer."""
    return Prediction(
        scene.mentions, (1.0,) * len(scene.mentions), scene.people, None, scene.groups
    )


def score(
    gold: Sequence[Scene], system: Sequence[Prediction], protocol: Protocol = "project"
) -> Report:
    """Score one prediction for each scene, in the same order."""
    if protocol not in PROTOCOLS:
        raise InputError(f'There is no protocol "{protocol}". Use {" or ".join(PROTOCOLS)}.')
    if len(gold) != len(system):
        raise InputError(f"There are {len(system)} predictions for {len(gold)} scenes.")
    tally = _Tally(protocol)
    for scene, prediction in zip(gold, system, strict=True):
        tally.add(scene, prediction)
    return tally.report()


class _LinkingTally:
    def __init__(self) -> None:
        self.right = self.total = 0
        self.entities: defaultdict[str, Overlap] = defaultdict(Overlap)

    def add_sets(
        self, gold: frozenset[str], system: frozenset[str], people: frozenset[str]
    ) -> None:
        for name in gold | system:
            counts = Overlap(name in gold and name in system, name in gold, name in system)
            self.entities[GENERIC if name in people else name] += counts

    def result(self, protocol: Protocol) -> Linking:
        if protocol == "paper" and self.entities:
            names = list(PAPER_CLASSES)
        else:
            names = sorted(self.entities, key=lambda name: (-self.entities[name].gold, name))
        entities = {name: self.entities[name] for name in names}
        return Linking(
            exact=Share(self.right, self.total),
            micro=sum(entities.values(), Overlap()).scores(),
            macro=mean([counts.scores() for counts in entities.values()]),
            entities=entities,
        )


class _Tally:
    def __init__(self, protocol: Protocol) -> None:
        self.protocol = protocol
        self.scenes = 0
        self.clusters = ClusterCounts()
        self.detection = Overlap()
        self.all, self.singular, self.plural = _LinkingTally(), _LinkingTally(), _LinkingTally()

    def add(self, scene: Scene, prediction: Prediction) -> None:
        self.scenes += 1
        groups = system_groups(scene, prediction.people, prediction.groups)
        gold = expanded(entity_sets(scene.mentions), scene.groups)
        system = expanded(entity_sets(prediction.mentions), groups)
        plural = {span: is_plural(names, groups) for span, names in system.items()}
        plural |= {span: is_plural(names, scene.groups) for span, names in gold.items()}
        if not scene.singular_only:
            self.detection += Overlap(len(gold.keys() & system.keys()), len(gold), len(system))
        if self.protocol == "paper":
            people = _NOBODY
            key, response = anchor_plurals(gold), anchor_plurals(system)
            self._add_clusters(key, response, prediction)
            key, response = paper_classes(key), paper_classes(response)
        else:
            system, people = pair_people(scene, system, prediction.people, groups)
            key, response = gold, system
            self._add_clusters(key, response, prediction)
        for span in gold.keys() | system.keys():
            # The kind, and whether the set is exact, go by the sets before the paper's changes.
            kind = self.plural if plural[span] else self.singular
            for tally in (self.all, kind):
                tally.total += span in gold
                tally.right += gold.get(span) == system.get(span)
                tally.add_sets(key.get(span, _NOBODY), response.get(span, _NOBODY), people)

    def _add_clusters(self, gold: Sets, system: Sets, prediction: Prediction) -> None:
        given = prediction.clusters
        clusters = clusters_of(system) if given is None else given
        self.clusters += compare_clusters(clusters_of(gold), clusters)

    def report(self) -> Report:
        counts = self.clusters

        def divided(credits: Credits) -> PRF:
            return credits.scores() if counts.gold_clusters or counts.system_clusters else PRF()

        return Report(
            protocol=self.protocol,
            scenes=self.scenes,
            gold_clusters=counts.gold_clusters,
            system_clusters=counts.system_clusters,
            muc=divided(counts.muc),
            b3=divided(counts.b3),
            ceaf_e=divided(counts.ceaf_e),
            blanc=counts.blanc(),
            lea=divided(counts.lea),
            all=self.all.result(self.protocol),
            singular=self.singular.result(self.protocol),
            plural=self.plural.result(self.protocol),
            detection=self.detection.scores(),
        )
