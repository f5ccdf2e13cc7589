"""Tags in answers, and what the labels carry."""

import pytest

from annotator.corpus.reading import read_scenes
from annotator.exchange.importing.plan import Mode
from tests.builders import WE, YOU, I, make_scene


@pytest.fixture
def world(world):
    world.add_scenes()
    world.define_tags("quoted", "royal")
    return world


def tags(world):
    [stored] = read_scenes(world.project, world.project.scenes.all())
    return {tuple(m.span): sorted(m.tags) for m in stored.scene.mentions if m.tags}


def decide(world, span, **fields):
    decision = {"span": span, "entities": world.ids("Nadia"), **fields}
    return world.expert("POST", f"scenes/{world.scene().pk}/decisions/", {"decisions": [decision]})


def test_a_difference_in_tags_is_no_dispute_and_one_of_two_is_half(world):
    world.a.label({I: "Nadia@quoted", WE: "Nadia@royal"})
    assert tags(world) == {}
    world.b.label({I: "Nadia", WE: "Nadia@quoted"})
    assert world.scene().state == "complete"
    assert world.labels() == {I: ("Nadia", "agreed"), WE: ("Nadia", "agreed")}
    assert tags(world) == {I: ["quoted"], WE: ["quoted", "royal"]}


def test_one_of_three_is_less_than_half(world):
    world.configure(overlap=3)
    world.a.label({I: "Nadia@quoted", WE: "Nadia@royal"})
    world.b.label({I: "Nadia", WE: "Nadia@royal"})
    world.c.label({I: "Nadia", WE: "Nadia"})
    assert tags(world) == {WE: ["royal"]}


def test_an_experts_tags_stand_until_they_are_changed_or_left_to_the_answers(world):
    for annotator in (world.a, world.b):
        annotator.label({WE: "Nadia@royal"})
    decide(world, WE)
    assert tags(world) == {WE: ["royal"]}
    decide(world, WE, tags=world.tag_ids("quoted"))
    decide(world, WE, note="Only a note.")
    assert tags(world) == {WE: ["quoted"]}
    decide(world, WE, tags=[])
    assert tags(world) == {}
    decide(world, WE, tags=None)
    assert tags(world) == {WE: ["royal"]}


def test_a_pending_audit_hides_the_tags_too(world):
    world.configure(agreed_audit=1)
    for annotator in (world.a, world.b):
        annotator.label({WE: "Nadia@royal"})
    [item] = world.expert.review("s1")["items"]
    assert (item["audit"], item["tags"], item["answers_tags"]) == ("pending", [], [])
    [item] = decide(world, WE)["items"]
    assert (item["tags"], item["answers_tags"]) == ([2], [[2], [2]])


def test_a_tag_that_the_project_never_had_is_refused(world):
    work = world.a.next()
    edit = world.a.edit(work, {YOU: "Theo"})
    edit["content"]["mentions"][0]["tags"] = [3]
    error = world.a.refused("POST", f"answers/{work['id']}/submit/", edit)
    assert error["message"] == "This project has no tag number 3."


def test_a_given_label_does_not_take_the_tags_of_the_answers_that_it_overrules(world):
    for annotator in (world.a, world.b):
        annotator.label({YOU: "Theo@quoted"})
    world.load(make_scene("s1"), mode=Mode.GIVEN)
    assert (world.labels()[YOU], tags(world)) == (("Theo", "imported"), {})
