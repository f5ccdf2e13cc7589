import pytest

from annotator.annotation.models import Suggestions
from tests.builders import run_jobs
from tests.llm_server import speakers_reply

RIGHT = {(0, 0, 0, 1): "Nadia", (0, 0, 2, 3): "Theo", (1, 0, 0, 1): "Theo"}


def unsure_of_you(request):
    reply = speakers_reply(request)
    reply["labels"]["2"] = {**reply["labels"]["2"], "sure": False}
    return reply


def rates(site):
    status = site.status()
    return [(status[key]["right"], status[key]["mentions"]) for key in ("sure", "not_sure")]


@pytest.fixture
def sent(site):
    site.server.always = unsure_of_you
    site.turn_on()
    site.run("llm/try/")
    site.send()
    return site


def settle_next(world):
    world.a.label(RIGHT), world.b.label(RIGHT)
    run_jobs()


def test_the_rates_come_from_the_settled_scenes_and_become_the_confidences(sent):
    assert rates(sent) == [(6, 6), (0, 3)]
    settle_next(sent.world)
    assert rates(sent) == [(8, 8), (0, 4)]
    sent.activate()
    mentions = Suggestions.objects.get(scene__key="s10").content["mentions"]
    expected = [26 / 28, 8 / 24, 26 / 28]
    assert [each["confidence"] for each in mentions] == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize("role", ["suggests", "checks"])
def test_labels_that_it_had_a_part_in_do_not_count(sent, role):
    if role == "suggests":
        sent.activate()
    else:
        sent.admin("PUT", "models/checking/", {"number": sent.status()["number"]})
        sent.world.configure(checking="ties")
        run_jobs()
    settle_next(sent.world)
    assert sent.world.scene("s7").state == "complete"
    assert rates(sent) == [(6, 6), (0, 3)]
