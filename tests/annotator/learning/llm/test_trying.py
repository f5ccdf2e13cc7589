import json

from annotator.annotation.models import Exposure
from annotator.learning.models import SourcePrediction
from tests.annotator.learning.llm.helpers import Site, scene


def test_a_try_sends_one_settled_scene_and_shows_its_result_and_tokens(site):
    assert site.turn_on()["try_on"]["key"] == "s4"
    job = site.run("llm/try/")
    assert site.sent() == ["s4"] and site.examples() == {"s1", "s2", "s3"}
    assert "Nadia" not in job.message + json.dumps(job.result)
    shown = site.admin("GET", "llm/try/")
    said = [(each["words"], each["entities"], each["sure"]) for each in shown["mentions"]]
    assert said == [("I", ["Nadia"], True), ("you", ["Nadia"], True), ("My", ["Theo"], True)]
    assert shown["tokens"] == site.status()["tokens"] > 0
    assert f"{shown['tokens']:,} tokens" in job.message


def test_a_failed_try_says_why_and_unlocks_nothing(site):
    site.turn_on()
    site.server.always = "bad"
    job = site.run("llm/try/")
    assert job.state == "failed" and "unexpected" not in job.message
    status = site.status()
    assert not status["tried"] and status["tokens"] > 0
    assert site.admin.refused("GET", "llm/try/")["status"] == 404


def without_labels(world, server):
    world.load(scene(1), scene(2))
    world.project.scenes.update(split="train")
    site = Site(world, server)
    assert site.turn_on()["try_on"]["key"] == "s2"
    return site


def test_whoever_sees_the_result_cannot_annotate_that_scene(world, server):
    site = without_labels(world, server)
    site.run("llm/try/")
    assert not Exposure.objects.exists()
    take = f"scenes/{world.scene('s2').pk}/answer/"
    site.owner("POST", take)
    assert site.owner.refused("GET", "llm/try/")["code"] == "annotating"
    site.admin("GET", "llm/try/")
    assert site.admin.refused("POST", take)["code"] == "seen"
    site.send()
    assert site.sent() == ["s2", "s1"]


def test_under_self_review_the_scene_that_was_shown_gets_no_prediction(world, server):
    world.configure(self_review=True)
    site = without_labels(world, server)
    site.run("llm/try/")
    site.send()
    assert [row.scene.key for row in SourcePrediction.objects.all()] == ["s1"]
