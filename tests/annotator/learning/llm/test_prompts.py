"""Whose labels a prompt may hold, and what is remembered of that."""

from dataclasses import replace

from annotator.corpus.models import GuidelinesExample, Project
from annotator.exchange.importing.plan import Mode
from annotator.learning.models import Choice
from annotator.learning.seen import Seen
from models_ml.scenes import Span
from tests.annotator.learning.llm.helpers import keys_in, scene
from tests.builders import run_jobs


def seen(world):
    scenes = world.project.scenes.all()
    ids = Seen.by(Choice(world.project.versions.get())).among(scenes)
    return {each.key for each in scenes if each.pk in ids}


def test_examples_are_settled_training_scenes_and_are_recorded(site):
    world = site.world
    world.admin("POST", "checks/", {"scenes": [world.scene("s1").pk]})
    site.turn_on(parallel=1)
    site.run("llm/try/")
    site.send()
    assert site.sent() == ["s4", "s7", "s8", "s9", "s10", "s1", "s5", "s6"]
    assert site.examples() == seen(world) == {"s2", "s3", "s4"}
    request = site.server.requests[1]
    assert keys_in(request.data["before"]) == ["s6"] and "{1:" not in str(request.data["before"])
    assert "Theo" in str(request.data["cast"])


def test_the_copy_of_a_scene_is_no_example_for_it(tried):
    tried.world.load(replace(scene(1), id="again", episode="e2"), mode=Mode.GOLD)
    tried.world.project.scenes.filter(key="again").update(split="dev")
    tried.send(scenes="held_out")
    last = tried.server.requests[-1].data
    assert keys_in(last["scene"]) == ["s1"] and sorted(keys_in(last["examples"])) == ["s2", "s3"]


def test_the_guidelines_go_without_what_they_quote_of_a_held_out_scene(tried):
    world = tried.world
    quotes = {"s4": "> Rye is Theo.", "s5": "> Spelt is Nadia.", "s6": "> Since edited."}
    for key, markdown in quotes.items():
        place = {"scene": world.scene(key), **Span(0, 0, 0, 1)._asdict()}
        GuidelinesExample.objects.create(**place, text_version=0, version=2, markdown=markdown)
    world.configure(guidelines=f"Be exact.\n\n{quotes['s4']}\n\n{quotes['s5']}")
    tried.send()
    text = tried.server.requests[0].text
    assert "Be exact." in text and "Rye is Theo." in text and "Spelt" not in text
    assert seen(world) == {"s1", "s2", "s3", "s4", "s6"}
    assert tried.sent() == ["s7", "s8", "s9", "s10"]


def test_it_is_not_scored_on_a_scene_that_was_an_example(tried):
    world = tried.world
    moved = {"scenes": [world.scene("s1").pk], "split": "dev", "preview": False}
    world.admin("POST", "bulk/split/", moved)
    tried.send()
    assert "s4" in tried.examples()
    world.admin("POST", "bulk/split/", moved | {"scenes": [world.scene("s4").pk]})
    run_jobs()
    assert world.admin("GET", "models/")["results"][0]["scores"]["scenes"] == 2


def test_without_word_lists_it_proposes_the_spans_too(tried):
    Project.objects.update(language="sw")
    tried.send()
    tried.activate()
    assert "spans" not in tried.server.requests[0].data
    mentions = tried.world.a.next()["suggested"]["mentions"]
    assert [each["span"] for each in mentions] == [[0, 0, 0, 1], [1, 0, 0, 1]]
