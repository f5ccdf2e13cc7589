import pytest

from annotator.exchange.importing.plan import Mode
from tests.annotator.learning.llm.helpers import KEY, Site, scene
from tests.llm_server import StandIn


@pytest.fixture
def server():
    with StandIn(key=KEY) as stand_in:
        yield stand_in


@pytest.fixture
def site(world, server, starter_saw):
    """Settled scenes s1 to s4 to train on and s5 and s6 in dev, and the open s7 to s10."""
    world.load(*map(scene, range(1, 7)), mode=Mode.GOLD)
    world.load(*map(scene, range(7, 11)))
    world.project.scenes.update(split="train")
    world.project.scenes.filter(key__in=["s5", "s6"]).update(split="dev")
    return Site(world, server)


@pytest.fixture
def tried(site):
    """It was tried on s4, and sends one request at a time."""
    site.turn_on(parallel=1)
    assert site.run("llm/try/").state == "done"
    site.server.requests.clear()
    return site
