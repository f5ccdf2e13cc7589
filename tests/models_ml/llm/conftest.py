import pytest

from tests.llm_server import StandIn
from tests.models_ml.llm.asked import KEY


@pytest.fixture
def stand_in(monkeypatch):
    monkeypatch.setattr("models_ml.llm.chat.BACKOFF", 0.001)
    with StandIn(KEY) as running:
        yield running
