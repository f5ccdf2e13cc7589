"""The result of scoring."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from models_ml.metrics.counts import PRF, Overlap, ratio
from models_ml.metrics.protocols import Protocol

CLUSTER_METRICS = {"muc": "MUC", "b3": "B³", "ceaf_e": "CEAF-φ4", "blanc": "BLANC", "lea": "LEA"}


@dataclass(frozen=True, slots=True)
class Share:
    right: int = 0
    total: int = 0

    @property
    def value(self) -> float | None:
        return ratio(self.right, self.total)


@dataclass(frozen=True, slots=True)
class Linking:
    """Scores of the entity sets, for all mentions or for one kind."""

    #: Gold mentions whose whole set is right.
    exact: Share
    micro: PRF
    macro: PRF
    entities: Mapping[str, Overlap]

    def to_json(self) -> dict[str, Any]:
        return {
            "mentions": self.exact.total,
            "exact": self.exact.value,
            "micro": self.micro.to_json(),
            "macro": self.macro.to_json(),
        }


@dataclass(frozen=True, slots=True)
class Report:
    protocol: Protocol
    scenes: int
    gold_clusters: int
    system_clusters: int
    muc: PRF
    b3: PRF
    ceaf_e: PRF
    blanc: PRF
    lea: PRF
    all: Linking
    singular: Linking
    plural: Linking
    #: Whether the same spans are marked. Scenes whose plurals are unmarked are left out.
    detection: PRF

    @property
    def mentions(self) -> int:
        return self.all.exact.total

    @property
    def exact(self) -> float | None:
        """The headline: the share of gold mentions whose whole set is right."""
        return self.all.exact.value

    @property
    def micro(self) -> PRF:
        return self.all.micro

    @property
    def macro(self) -> PRF:
        return self.all.macro

    @property
    def conll(self) -> float | None:
        """The mean F1 of MUC, B³ and CEAF-φ4."""
        figures = [part.f1 for part in (self.muc, self.b3, self.ceaf_e) if part.f1 is not None]
        return ratio(sum(figures), len(figures))

    def to_json(self) -> dict[str, Any]:
        return {
            "protocol": self.protocol,
            "scenes": self.scenes,
            "gold_clusters": self.gold_clusters,
            "system_clusters": self.system_clusters,
            **self.all.to_json(),
            **{key: getattr(self, key).to_json() for key in CLUSTER_METRICS},
            "conll": self.conll,
            "singular": self.singular.to_json(),
            "plural": self.plural.to_json(),
            "detection": self.detection.to_json(),
            "entities": {
                name: {"mentions": counts.gold, **counts.scores().to_json()}
                for name, counts in self.all.entities.items()
            },
        }
