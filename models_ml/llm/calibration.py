"""Turns "sure" and "not sure" into confidences."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

#: How often each was right in one run of a large model on television dialogue.
_PRIOR = {True: 0.9, False: 0.4}
#: The prior counts as this many mentions.
_WEIGHT = 20


@dataclass(frozen=True, slots=True)
class Calibration:
    """Counts of the model's sets that settled labels showed to be right or wrong."""

    sure_right: int = 0
    sure_wrong: int = 0
    unsure_right: int = 0
    unsure_wrong: int = 0

    @classmethod
    def of(cls, results: Iterable[tuple[bool, bool]]) -> Self:
        """From (sure, right) for each mention."""
        count = list(results).count
        return cls(*(count((sure, right)) for sure in (True, False) for right in (True, False)))

    def confidence(self, sure: bool) -> float:
        right = self.sure_right if sure else self.unsure_right
        wrong = self.sure_wrong if sure else self.unsure_wrong
        return (right + _WEIGHT * _PRIOR[sure]) / (right + wrong + _WEIGHT)
