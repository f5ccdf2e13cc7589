import os

import pytest
from hypothesis import settings

from tests.builders import World

# The same examples on every run, and no timing.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Workers lower their own priority, and would starve beside a test that runs in parallel.
# From one step above the lowest, they can barely fall behind.
os.nice(max(18 - os.nice(0), 0))


@pytest.fixture
def world(db):
    """A project with its people and no scenes. Add `transactional_db` for real commits."""
    return World()
