"""Naming a checking model, and the job that stores its checks."""

import json

import pytest

from annotator.annotation.models import ModelCheck
from annotator.corpus.models import Entity
from annotator.learning.checking import model_checks
from annotator.learning.sources.editing import find_or_add_source, put_to_use, save_contents
from tests.annotator.learning.helpers import retrain
from tests.builders import SHE, YOU, I, run_jobs

FIRST = {I: "Nadia", YOU: "Theo"}


def predict(world, sets, *keys, name="outside"):
    content = world.content(sets)
    content["mentions"] = [each | {"confidence": 0.9} for each in content["mentions"]]
    source = find_or_add_source(world.project, name)
    save_contents(source, {world.scene(key).pk: content for key in keys})
    put_to_use(source)
    return source.number


def name(world, number):
    world.admin("PUT", "models/checking/", {"number": number})
    run_jobs()
    return world.admin("GET", "models/checking/")


def checks(world):
    return dict(ModelCheck.objects.values_list("scene__key", "version"))


def said(world, key):
    mentions = ModelCheck.objects.get(scene__key=key).content["mentions"]
    return {tuple(each["span"]): each["entities"] for each in mentions}


def test_only_unopened_training_scenes_get_a_check_and_an_opened_one_keeps_its_own(world):
    world.add_scenes(4)
    world.add_scenes(split="dev")
    world.configure(checking="second")
    before = world.a.next()
    first = predict(world, FIRST, "s1", "s2", "s3", "s5")
    state = name(world, first)
    assert checks(world) == {"s2": first, "s3": first}
    assert (state["checked"], state["unopened"], state["no_say"]["no_check"]) == (2, 3, 1)
    assert state["warning"] == ""
    assert [row["wanted"] for row in world.admin("GET", "scenes/")["results"]] == [2, 1, 1, 2, 2]

    world.a.submit(before, FIRST)
    world.a.label(FIRST)
    assert world.labels("s2") == {I: ("Nadia", "model"), YOU: ("Theo", "model")}
    second = predict(world, {I: "Theo"}, "s1", "s2", "s4", name="other")
    assert name(world, second)["has_say"] == 1
    assert checks(world) == {"s2": first, "s4": second}
    assert (world.scene("s2").state, world.scene("s3").free_slots) == ("complete", 2)
    name(world, None)
    assert checks(world) == {"s2": first}


def test_checks_follow_new_predictions_corrections_and_the_cast(world):
    world.add_scenes(2)
    world.expert("POST", "entities/", {"name": "Sam", "kind": "secondary"})
    name(world, predict(world, FIRST, "s1", "s2"))
    world.a.next()
    predict(world, {YOU: "Sam"}, "s1", "s2")
    run_jobs()
    assert (said(world, "s1")[YOU], said(world, "s2")) == (
        world.ids("Theo"),
        {YOU: world.ids("Sam")},
    )
    world.expert.correct("s2", "insert", utterance=0, text="[A bell.]")
    world.expert(
        "POST",
        "merges/",
        {"preview": False, "entities": world.ids("Sam"), "into": world.ids("Priya")[0]},
    )
    run_jobs()
    assert said(world, "s2") == {(1, *YOU[1:]): world.ids("Priya")}


def test_a_scene_that_is_opened_while_the_model_works_gets_no_check(world, monkeypatch):
    world.add_scenes(2)
    number, real = predict(world, FIRST, "s1", "s2"), model_checks.predict

    def slowly(*arguments):
        found = list(real(*arguments))
        world.a.next()
        return found

    monkeypatch.setattr(model_checks, "predict", slowly)
    name(world, number)
    assert list(checks(world)) == ["s2"]


def test_someone_deleted_equals_no_answer_not_even_an_unmarked_one(world):
    world.add_scenes()
    world.configure(checking="ties")
    sam = world.expert("POST", "entities/", {"name": "Sam", "kind": "secondary"})["id"]
    name(world, predict(world, {I: "Nadia", SHE: "Sam"}, "s1"))
    world.a.label({I: "Nadia", SHE: "Priya"})
    world.expert("POST", f"entities/{sam}/delete/", {"preview": False})
    assert not Entity.objects.filter(pk=sam).exists()
    world.b.label({I: "Nadia"})
    item = world.expert.review("s1")["items"][1]
    assert item["dispute"]["reason"] == "unmarked"
    assert item["model"] == {"entities": [], "others": ["someone unknown"]}


def test_a_version_checks_only_what_it_has_not_learned_and_is_not_pruned(labelled):
    world = labelled
    world.configure(keep_versions=1, checking="ties")
    retrain(world)
    world.project.scenes.filter(key="s1").update(final=False, state="open")
    state = name(world, 1)
    assert checks(world) == {"s9": 1, "s10": 1}
    assert state["related"]
    assert "Annotators are shown suggestions from version 1." in state["warning"]
    retrain(world), retrain(world)
    assert [each["number"] for each in name(world, 1)["candidates"]] == [3, 1, 0]
    assert world.admin.refused("PUT", "models/checking/", {"number": 2})["status"] == 409
    assert world.admin.refused("PUT", "models/checking/", {"number": 9})["status"] == 404
    world.configure(suggest_to="none")
    world.add_scenes()
    assert (name(world, 1)["warning"], checks(world)["s11"]) == ("", 1)


def test_the_starter_has_no_say_where_it_was_shown(world, starter_saw):
    world.add_scenes()
    world.admin("PUT", "models/active/", {"number": 0, "starter": True, "pinned": False})
    world.configure(checking="second")
    name(world, 0)
    world.a.label(FIRST)
    assert name(world, 0)["no_say"]["shown"] == 1
    assert world.b.next()["asked"] is None


def test_annotators_never_get_a_check_and_a_project_file_counts_as_seeing_it(world):
    world.add_scenes(2)
    world.configure(checking="second")
    name(world, predict(world, {SHE: "~Known only to the model"}, "s1", "s2"))
    replies = [world.a.label(FIRST), world.b.next(), world.a("GET", "answers/")]
    assert "Known only" not in json.dumps(replies)
    assert world.a.refused("GET", "models/checking/")["status"] == 403
    response = world.admin.request("GET", "export/?format=archive")
    assert "what the checking model says of 2 open scenes" in response["Export-Notes"]
    assert world.admin.next() is None


@pytest.mark.parametrize("order", [("checking", "overlap"), ("overlap", "checking")])
def test_checking_needs_two_annotators(world, order):
    first, second = ({key: {"checking": "ties", "overlap": 1}[key]} for key in order)
    world.configure(**first)
    for refusal in (
        world.admin.refused("PATCH", "settings/", second),
        world.admin.refused("GET", "settings/preview/", second),
    ):
        assert "at least 2 annotators" in refusal["message"]
