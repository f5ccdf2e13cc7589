"""All that a ranker has learned, and its files."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from models_ml.errors import InputError
from models_ml.mentions import MentionFinder
from models_ml.ranker.calibration import Calibration
from models_ml.ranker.conventions import SHAPE
from models_ml.ranker.ensemble import Ensemble
from models_ml.ranker.group_choice import GroupChoice
from models_ml.ranker.label_counts import LabelCounts
from models_ml.ranker.network import InputWidths
from models_ml.storage import read_json, write_json

#: How many cues, pair features and link features each version of the features has.
#: A new feature goes last and makes a new version, so that older weights keep their columns.
FEATURES = {1: (83, 115, 18), 2: (83, 140, 18)}
_COUNTS_FILE = "history.json"


class Learned(NamedTuple):
    ensemble: Ensemble
    calibration: Calibration
    finder: MentionFinder
    counts: LabelCounts
    #: The one that it needs, or "".
    encoder: str = ""
    knows_plurals: bool = True
    conventions: np.ndarray = np.zeros(SHAPE)
    groups: GroupChoice = GroupChoice()

    def save(self, folder: Path) -> dict[str, object]:
        """Returns what it adds to the manifest."""
        self.ensemble.save(folder)
        self.finder.save(folder)
        write_json(folder / _COUNTS_FILE, self.counts.to_json())
        widths = self.ensemble.networks[0].widths
        return {
            "features": next(version for version, own in FEATURES.items() if own == widths[:3]),
            "encoder": self.encoder,
            "knows_plurals": self.knows_plurals,
            "pretrained": self.ensemble.pretrained,
            "calibration": self.calibration._asdict(),
            "conventions": self.conventions.tolist(),
            "members": len(self.ensemble.networks),
            "shape": widths._asdict(),
        } | ({"groups": self.groups._asdict()} if self.groups != GroupChoice() else {})

    @classmethod
    def load(cls, folder: Path, saved: Mapping[str, Any]) -> "Learned":
        widths = InputWidths(**saved["shape"])
        if FEATURES.get(saved["features"]) != widths[:3]:
            raise InputError(
                f"The model in {folder} is from another version of Dramatis. Train it again."
            )
        pretrained = bool(saved.get("pretrained"))
        ensemble = Ensemble.load(folder, saved["members"], widths, pretrained)
        if not ensemble.networks:
            raise ValueError("it has no network")
        # The first release could train on vectors that were all zero. Real ones would be noise.
        has_vectors = widths.vectors and all(each.centre.any() for each in ensemble.networks)
        return cls(
            ensemble,
            Calibration(**{name: float(value) for name, value in saved["calibration"].items()}),
            MentionFinder.load(folder),
            LabelCounts.from_json(read_json(folder / _COUNTS_FILE)),
            saved["encoder"] if has_vectors else "",
            bool(saved["knows_plurals"]),
            np.array(saved.get("conventions", np.zeros(SHAPE)), float).reshape(SHAPE),
            GroupChoice.from_json(saved["groups"]) if "groups" in saved else GroupChoice(),
        )
