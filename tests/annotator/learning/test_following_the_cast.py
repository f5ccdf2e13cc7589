"""A change to the cast or the lexicon refreshes the scenes that nobody has opened."""

import pytest

from annotator.annotation.models import Suggestions
from annotator.jobs.models import Job
from annotator.jobs.worker import run_job
from models_ml.rules import SpeakerRules
from tests.annotator.learning.helpers import made_by, retrain, suggested
from tests.builders import World, make_scene, run_jobs

LINES = ("Nadia: I saw Teddy and zir", "Theo: No", "Priya: Yes")
I, TEDDY, ZIR = (0, 0, 0, 1), (0, 0, 2, 3), (0, 0, 4, 5)  # noqa: E741


@pytest.fixture(params=["rules", "starter"])
def play(request, db, starter_saw):
    """s1 and s2 are in train, and s3 in dev. Each is an episode."""
    world = World(starter=request.param == "starter")
    world.configure(overlap=1)
    world.load(*(make_scene(f"s{n}", *LINES, episode=f"e{n}") for n in (1, 2, 3)))
    world.project.scenes.update(split="train")
    world.project.scenes.filter(key="s3").update(split="dev")
    run_jobs()
    return world


def edit(world, who, **values):
    world.admin("PATCH", f"entities/{world.ids(who)[0]}/", values)


def stored(key):
    run_jobs()
    row = Suggestions.objects.get(scene__key=key)
    return {tuple(each["span"]): each["entities"] for each in row.content["mentions"]}


def test_an_alias_is_marked_and_unmarked_but_not_where_someone_has_looked(play):
    before, models = play.a.next(), made_by(play)
    edit(play, "Theo", aliases=["Teddy"])
    assert stored("s2")[TEDDY] == play.ids("Theo")
    assert TEDDY not in stored("s1")
    assert play.a.next()["suggested"] == before["suggested"]
    assert list(TEDDY) in Suggestions.objects.get(scene__key="s3").spans
    assert made_by(play) == models

    edit(play, "Theo", aliases=[])
    assert TEDDY not in stored("s2")
    assert list(TEDDY) not in Suggestions.objects.get(scene__key="s3").spans


def test_a_member_is_added_renamed_and_deleted(play):
    added = play.admin("POST", "entities/", {"name": "Teddy", "kind": "secondary"})["id"]
    assert stored("s1")[TEDDY] == [added]
    edit(play, "Teddy", name="Bear")
    assert TEDDY not in stored("s1")
    edit(play, "Bear", name="Teddy")
    assert TEDDY in stored("s1")
    play.admin("POST", f"entities/{added}/delete/", {"preview": False})
    assert TEDDY not in stored("s1")


def test_a_merge_a_split_and_their_undoing(play):
    nadia, theo = play.ids("Nadia+Theo")
    play.admin("POST", "merges/", {"entities": [nadia], "into": theo, "preview": False})
    assert stored("s1")[I] == [theo]
    play.admin("POST", "merges/undo/", {"entities": [nadia], "preview": False})
    assert stored("s1")[I] == [nadia]

    body = {"episodes": ["e2"], "name": "Other Nadia", "preview": False}
    play.admin("POST", f"entities/{nadia}/split/", body)
    [other] = play.ids("Other Nadia")
    assert (stored("s1")[I], stored("s2")[I]) == ([nadia], [other])
    play.admin("POST", f"entities/{other}/split/undo/", {"preview": False})
    assert stored("s2")[I] == [nadia]


def test_an_edited_lexicon(play):
    play.admin("PATCH", "language/", {"word_lists": {"i": ["I", "zir"]}})
    assert stored("s1")[ZIR] == play.ids("Nadia")


def test_ten_quick_edits_cost_one_run_and_an_edit_that_is_taken_back_none(play, monkeypatch):
    runs, predict = [], SpeakerRules.predict

    def counting(model, scenes, *rest):
        runs.extend((model.name, scene.id) for scene in scenes)
        return predict(model, scenes, *rest)

    monkeypatch.setattr(SpeakerRules, "predict", counting)
    edit(play, "Theo", aliases=["Teddy"])
    edit(play, "Theo", aliases=[])
    run_jobs()
    assert runs == []
    for number in range(10):
        edit(play, "Theo", aliases=[f"Ted{number}"])
    run_jobs()
    assert len(runs) == len(set(runs)) >= 3


def test_an_edit_during_a_job_is_not_lost(play, monkeypatch):
    predict, edits = SpeakerRules.predict, [["Teddy"]]

    def editing(*arguments):
        if edits:
            edit(play, "Theo", aliases=edits.pop())
        return predict(*arguments)

    edit(play, "Priya", aliases=["Pri"])
    monkeypatch.setattr(SpeakerRules, "predict", editing)
    assert stored("s1")[TEDDY] == play.ids("Theo")
    assert set(Job.objects.values_list("state", flat=True)) == {"done"}


def test_a_version_reads_with_the_edited_lexicon(labelled):
    retrain(labelled)
    labelled.admin("PATCH", "language/", {"word_lists": {"i": ["I", "key"]}})
    run_job(Job.objects.get(kind="suggest", state="queued").pk)
    # Its older suggestions stay meanwhile: the rules' would be a step back.
    assert set(made_by(labelled).values()) == {1}
    run_jobs()
    assert (2, 0, 1, 2) in suggested(labelled.a.next())
