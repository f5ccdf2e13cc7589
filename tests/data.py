"""Where the tests find their files."""

from pathlib import Path

import pytest

ROOT = Path(__file__).absolute().parent.parent
FIXTURES = ROOT / "fixtures"
REAL_DATA = ROOT.parent / "shared" / "data"


def real_data(name):
    """A file of the public corpora, which are not part of the project."""
    path = REAL_DATA / name
    if not path.exists():
        pytest.skip(f"../shared/data/{name} is absent")
    return path
