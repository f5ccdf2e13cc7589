"""Outside predictions among the model versions: what they suggest, and how they are scored."""

import pytest

from annotator.annotation.models import Suggestions
from annotator.exchange.importing import restoring
from annotator.exchange.importing.plan import Mode
from annotator.learning import store
from annotator.learning.models import STARTER as THE_STARTER
from annotator.learning.models import Choice, champion_of
from annotator.learning.predicting import predict
from tests.annotator.exchange.helpers import export_bytes
from tests.annotator.learning.helpers import (
    STARTER,
    import_predictions,
    made_by,
    retrain,
    suggested,
)
from tests.builders import LINES, SHE, WE, I, World, make_scene, run_jobs

ACTIVE = {"number": 1, "pinned": False}
#: Four of its seven mentions are as in `LINES`, and it lacks one.
HALF_RIGHT = (
    "Nadia: I/Nadia told you/Priya that we/Nadia+Theo open at five .",
    "Theo: Did she/Waitress see you/Nadia+Priya guys or them ?",
    "Priya: My/Priya key is lost .",
)


@pytest.fixture
def play(db, starter_saw):
    """s1 to s3 are in train, and s4 in dev. Each is an episode."""
    world = World(starter=True)
    world.configure(overlap=1)
    world.load(*(make_scene(f"s{n}", episode=f"e{n}") for n in range(1, 5)))
    world.project.scenes.update(split="train")
    world.project.scenes.filter(key="s4").update(split="dev")
    run_jobs()
    return world


def activate(world, choice=ACTIVE):
    world.admin("PUT", "models/active/", choice)
    run_jobs()


def stored(world, key):
    run_jobs()
    content = Suggestions.objects.get(scene=world.scene(key)).content
    return {tuple(each["span"]): each["entities"] for each in content["mentions"]}


def test_it_suggests_once_activated_and_the_starter_does_the_rest(play):
    import_predictions(play, *(make_scene(key, *HALF_RIGHT) for key in ("s1", "s2", "s4")))
    assert made_by(play) == {"s1": "starter", "s2": "starter", "s3": "starter", "s4": "rules"}
    activate(play)
    play.add_scenes()
    run_jobs()
    assert made_by(play) == {"s1": 1, "s2": 1, "s3": "starter", "s4": "rules", "s5": "starter"}

    work = play.a.next()
    assert (suggested(work)[WE], suggested(work)[SHE]) == (play.ids("Nadia+Theo"), [-1])
    assert work["suggested"]["people"] == [{"id": -1, "name": "Waitress"}]
    play.a.submit(work, {I: "Nadia", WE: "Theo"})
    assert play.scene("s1").answers.get().assisted_by_source == "big"
    assert play.admin("GET", "models/outcomes/")["results"] == [
        {"version": 1, "answers": 1, "confirmed": 1, "changed": 1, "rejected": 4}
    ]
    held_out = play.admin("POST", f"scenes/{play.scene('s4').pk}/answer/")
    assert suggested(held_out) and not any(suggested(held_out).values())
    assert store.active_model(play.project).name == "the starter"

    activate(play, STARTER)
    assert Suggestions.objects.get(scene=play.scene("s2")).source == ""


def test_a_second_import_replaces_scenes_but_not_what_someone_was_shown(play):
    import_predictions(play, make_scene("s1"), make_scene("s2"))
    activate(play)
    before = play.a.next()
    job = import_predictions(
        play, *(make_scene(f"s{n}", *HALF_RIGHT) for n in (1, 2, 3)), name="BIG"
    )
    assert "replace its earlier ones in 2 scenes" in job["message"]
    assert [stored(play, key)[SHE] for key in ("s2", "s3")] == [[-1], [-1]]
    assert play.a.next()["suggested"] == before["suggested"]
    [source] = play.admin("GET", "models/")["results"]
    assert (source["source"], source["predicted_scenes"], source["pruned"]) == ("big", 3, False)


def test_another_sources_suggestions_do_not_stand(play):
    import_predictions(play, make_scene("s1"), make_scene("s2"))
    activate(play)
    import_predictions(play, make_scene("s1"), name="other")
    activate(play, {**ACTIVE, "number": 2})
    assert (made_by(play)["s1"], made_by(play)["s2"]) == (2, "starter")


def test_it_follows_the_cast(play):
    she = play.admin("POST", "entities/", {"name": "Ada", "kind": "secondary"})["id"]
    lines = [HALF_RIGHT[0].replace("/Priya", "/Ada+Theo"), *HALF_RIGHT[1:]]
    import_predictions(play, make_scene("s1", *lines), make_scene("s2", *lines))
    activate(play)
    nadia, theo = play.ids("Nadia+Theo")
    play.admin("POST", "merges/", {"entities": [nadia], "into": theo, "preview": False})
    assert stored(play, "s1")[WE] == [theo]
    play.admin("POST", "merges/undo/", {"entities": [nadia], "preview": False})
    body = {"episodes": ["e2"], "name": "Other Nadia", "preview": False}
    play.admin("POST", f"entities/{nadia}/split/", body)
    assert (stored(play, "s1")[I], stored(play, "s2")[I]) == ([nadia], play.ids("Other Nadia"))

    play.admin("POST", f"entities/{she}/delete/", {"preview": False})
    waitress = play.admin("POST", "entities/", {"name": "Waitress", "kind": "secondary"})["id"]
    assert (stored(play, "s1")[0, 0, 2, 3], stored(play, "s1")[SHE]) == ([], [waitress])

    copy = restoring.restore("Copy", export_bytes(play.project, format="archive"))
    assert champion_of(copy).choice == THE_STARTER

    def predictions(project):
        model = store.load(project, Choice(project.versions.get()))
        found = predict(model, project, list(project.scenes.order_by("position")))
        return [(each.stored.row.key, each.prediction) for each in found]

    assert len(predictions(copy)) == 2
    assert predictions(copy) == predictions(play.project)


def test_predictions_for_an_earlier_text_follow_its_corrections(play):
    play.expert.correct("s1", "insert", utterance=0, text="Hello .", speakers=["Theo"])
    play.expert.correct("s2", "edit", utterance=0, speakers=["Priya"])
    job = import_predictions(play, make_scene("s1"), make_scene("s2"))
    assert job["result"]["warnings"] == []
    activate(play)
    assert stored(play, "s1")[1, 0, 4, 5] == play.ids("Nadia+Theo")
    # It was predicted for another speaker.
    assert (stored(play, "s2")[I], stored(play, "s2")[SHE]) == ([], play.ids("Priya"))


@pytest.mark.parametrize(
    ("covered", "expected"),
    [
        (["check", "s1", "s2", "s3"], "source"),
        (["check", "s1"], "source"),
        (["s1", "s2", "s3"], "nobody"),
        (["s1"], "starter"),
        (["check"], "starter"),
    ],
)
def test_a_check_scene_has_suggestions_that_ordinary_scenes_have(play, covered, expected):
    play.configure(qualification_scenes=1)
    play.load(make_scene("check"), mode=Mode.GOLD)
    play.project.scenes.filter(key="check").update(split="train")
    play.expert("POST", "checks/", {"scenes": [play.scene("check").pk]})
    import_predictions(play, *map(make_scene, covered))
    activate(play)
    work = play.a.next()
    assert work["scene"]["key"] == "check"
    named = {"source": "Priya", "starter": "Theo", "nobody": ""}
    assert suggested(work)[SHE] == play.ids(named[expected])


def test_it_is_scored_on_the_held_out_scenes_that_it_covers_as_they_complete(play):
    play.load(make_scene("gold"), mode=Mode.GOLD)
    play.project.scenes.filter(key="gold").update(split="dev")
    import_predictions(play, make_scene("s4", *HALF_RIGHT))
    assert play.admin("GET", "models/1/")["scores"] is None

    gold = {tuple(each.span): "+".join(each.entities) for each in make_scene("s4").mentions}
    play.admin.submit(play.admin("POST", f"scenes/{play.scene('s4').pk}/answer/"), gold)
    run_jobs()
    source = play.admin("GET", "models/1/")
    assert (source["scores"]["scenes"], source["scores"]["exact"]) == (1, pytest.approx(4 / 7))
    assert source["starter_scores"]["scenes"] == source["rules_scores"]["scenes"] == 1
    assert "covers 1 of 2 complete held-out scenes" in source["verdict"]
    assert sum(kind["wrong"] for kind in source["by_kind"]) == 3

    import_predictions(play, make_scene("s4"), make_scene("gold"))
    assert play.admin("GET", "models/1/")["scores"]["exact"] == 1


@pytest.mark.parametrize(
    ("lines", "scenes", "takes_over", "said"),
    [
        (HALF_RIGHT, 5, True, "of 30 held-out mentions exactly right, against 66.7%"),
        (LINES, 5, False, "against 100.0% for the source “big”"),
        (HALF_RIGHT, 4, False, "too few held-out mentions"),
    ],
)
def test_a_new_version_meets_it_on_what_it_has_labelled(labelled, lines, scenes, takes_over, said):
    import_predictions(labelled, *(make_scene(f"s{n + 4}", *lines) for n in range(scenes)))
    activate(labelled)
    job = retrain(labelled)
    assert said in job["message"]
    assert job["result"]["active"] == takes_over


def test_it_has_no_file_and_is_never_pruned(labelled):
    import_predictions(labelled, make_scene("s9"))
    labelled.configure(keep_versions=1)
    retrain(labelled)
    retrain(labelled)
    assert [each["pruned"] for each in labelled.admin("GET", "models/")["results"]] == [
        *(False, True, False)
    ]
    activate(labelled)
    assert made_by(labelled) == {"s9": 1, "s10": 3}
    assert "cannot be downloaded" in labelled.admin.refused("GET", "models/1/file/")["message"]
    refusal = World("Other").admin.refused("POST", "models/borrow/", {"project": labelled.slug})
    assert "come from a source" in refusal["message"]
    assert "Only a source" in labelled.admin.refused("DELETE", "models/3/")["message"]


def test_it_is_removed_only_while_nothing_needs_it(play):
    def refusal():
        return play.admin.refused("DELETE", "models/1/")["message"]

    import_predictions(play, make_scene("s1"))
    activate(play)
    assert "makes the suggestions" in refusal()
    play.admin("PUT", "models/active/", STARTER)
    play.admin("PUT", "models/checking/", {"number": 1})
    assert "checking model" in refusal()
    play.admin("PUT", "models/checking/", {"number": None})
    play.admin("DELETE", "models/1/")
    run_jobs()
    assert (play.admin("GET", "models/")["count"], made_by(play)["s1"]) == (0, "starter")

    import_predictions(play, make_scene("s1"))
    activate(play)
    play.a.next()
    activate(play, STARTER)
    assert "were shown" in refusal()
