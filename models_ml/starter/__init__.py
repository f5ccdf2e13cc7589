"""The ready-trained ranker. Importing this package alone loads no heavy library."""

import os
from functools import cache
from pathlib import Path

from models_ml.storage import read_manifest

SHIPPED = Path(__file__).with_name("trained")


def folder() -> Path:
    """Where it is saved. `DRAMATIS_STARTER` names one that `scripts/train-starter` wrote."""
    return Path(os.environ.get("DRAMATIS_STARTER") or SHIPPED)


def seen() -> frozenset[str]:
    """The fingerprints of the scenes that it was trained on."""
    return _seen_by(folder())


@cache
def _seen_by(saved: Path) -> frozenset[str]:
    return frozenset(read_manifest(saved, "starter")["seen"])
