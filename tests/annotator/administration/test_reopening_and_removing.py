import pytest

from annotator.adjudication.models import Decision
from annotator.administration import removing
from annotator.annotation.models import Answer
from annotator.exchange.importing.plan import Mode
from annotator.learning.models import Champion, ModelVersion
from tests.builders import SHE, WE, YOU, YOU_PLURAL, I, World, make_scene, run_jobs

A = {I: "Nadia", WE: "Nadia+Theo", YOU_PLURAL: "Nadia+Priya", SHE: "~Cook"}
B = {I: "Nadia", WE: "Nadia+Priya", YOU_PLURAL: "Theo+#OTHER#", SHE: "~Cook"}


def annotate(world, scenes=1):
    world.add_scenes(scenes)
    for _ in range(scenes):
        world.a.label(A)
        world.b.label(B)


def act(world, action, **body):
    """Returns the preview's counts, having checked that only the real call changes something."""
    before = list(world.project.scenes.values())
    preview = world.admin("POST", f"bulk/{action}/", {**body, "preview": True})
    assert list(world.project.scenes.values()) == before
    assert world.admin("POST", f"bulk/{action}/", {**body, "preview": False}) == preview
    return {name: count for name, count in preview["counts"].items() if count}


def progress(world):
    return world.admin("GET", "progress/")


def test_reopening_an_episode_adds_a_slot_and_keeps_decisions(world):
    annotate(world, 2)
    world.add_scenes()
    world.load(make_scene("gold"), mode=Mode.GOLD)
    world.expert.decide("s1", {YOU: "Theo"})
    counts = act(world, "reopen", episodes=["e1"])
    assert counts == {"scenes": 2, "more_answers": 2, "labels": 8, "skipped": 2}
    assert (world.labels("s1"), world.labels("s2")) == ({YOU: ("Theo", "expert")}, {})
    assert world.c.next()["scene"]["key"] == "s1"
    again = {"episodes": ["e1"], "preview": True}
    assert world.admin.refused("POST", "bulk/reopen/", again)["status"] == 409


def test_reopening_says_when_nobody_is_left_and_how_many_answers_it_takes(world):
    annotate(world)
    world.add_scenes()
    world.a.label(A)
    world.project.members.filter(pk=world.c.member.pk).update(paused=True)
    world.b("POST", f"answers/{world.b.next()['id']}/skip/", {"reason": "Too hard."})
    world.expert("POST", f"scenes/{world.scene('s2').pk}/close/")
    body = {"episodes": ["e1"], "preview": True}

    def said():
        counts = world.admin("POST", "bulk/reopen/", body)["counts"]
        return counts["more_answers"], counts["stranded"]

    assert said() == (2, 2)
    world.project.members.update(paused=False)
    assert said() == (2, 0)
    world.project.scenes.filter(key="s1").update(closed=True)
    world.configure(overlap=3)
    assert said() == (3, 1)


def test_removing_names_the_scenes_and_counts_the_decisions_that_hold(world):
    world.add_scenes(5)
    world.load(*(make_scene(f"later{number}", episode=str(number)) for number in range(11)))
    for sets in ({YOU: "Theo", WE: "Nadia"}, {YOU: "Priya"}, {WE: None}):
        world.expert.decide("s1", sets)
    scenes = [world.scene(key).pk for key in ("s1", "s2", "s3", "s5", "later0")]
    said = world.admin("POST", "bulk/remove/", {"scenes": scenes, "preview": True})
    assert said["counts"]["decisions"] == 1
    assert said["lines"][0].endswith(": e1, scenes 1–3, 5; episode 0, scene 1.")
    body = {"episodes": list(map(str, range(11))), "preview": True}
    first = world.admin("POST", "bulk/remove/", body)["lines"][0]
    assert first.endswith("episode 9, scene 1; and scenes of 1 more episode.")


def test_removing_scenes_takes_their_work_along_and_leaves_the_rest(world, monkeypatch):
    monkeypatch.setattr(removing, "_BATCH", 1)
    annotate(world, 3)
    world.expert.decide("s1", {YOU: "Theo"})
    world.add_scenes()
    world.a.next()
    assert world.expert("GET", "agreement/")["scenes"] == 3
    ids = [world.scene(key).pk for key in ("s1", "s2", "s4")]
    counts = act(world, "remove", scenes=ids)
    assert counts == {"scenes": 3, "answers": 4, "labels": 9, "decisions": 1, "drafts": 1}
    assert {job.state for job in run_jobs()} == {"done"}
    assert [scene.key for scene in world.project.scenes.all()] == ["s3"]
    assert (Answer.objects.count(), Decision.objects.count(), len(world.labels("s3"))) == (2, 0, 4)
    assert world.expert("GET", "agreement/")["scenes"] == 1


@pytest.mark.parametrize("action", ["reopen", "remove", "split"])
def test_a_choice_must_be_made_and_be_wholly_in_the_project(world, action):
    annotate(world)
    (elsewhere := World("Elsewhere")).add_scenes()
    for chosen, status in (
        ({}, 400),
        ({"scenes": [world.scene().pk, elsewhere.scene().pk]}, 404),
        ({"episodes": ["e1", "e9"]}, 404),
    ):
        body = {**chosen, "split": "test", "preview": False}
        assert world.admin.refused("POST", f"bulk/{action}/", body)["status"] == status
    assert (world.scene().state, elsewhere.scene().split) == ("complete", "train")


def test_episodes_move_to_a_split_with_a_word_on_what_the_model_has_seen(world):
    annotate(world, 2)
    world.load(make_scene("later", episode="e2"))
    world.project.scenes.filter(key="later").update(split="dev")
    version = ModelVersion.objects.create(
        project=world.project, number=1, scenes=[world.scene().pk]
    )
    Champion.objects.filter(project=world.project).update(version=version)
    body = {"episodes": ["e1"], "split": "test"}
    lines = world.admin("POST", "bulk/split/", {**body, "preview": True})["lines"]
    assert "No scene will be left in train" in lines[-1]
    assert act(world, "split", **body) == {"scenes": 2, "trained_on": 1}
    rows = world.expert("GET", "episodes/")["results"]
    assert [(r["episode"], r["complete"], r["dev"], r["test"]) for r in rows] == [
        ("e1", 2, 0, 2),
        ("e2", 0, 1, 0),
    ]


def change(world, **settings):
    counts = world.admin("GET", "settings/preview/", settings)["counts"]
    world.configure(**settings)
    return {name: count for name, count in counts.items() if count}


def test_the_preview_of_a_plural_policy_is_what_then_happens(world):
    annotate(world, 2)
    world.expert.decide("s2", {YOU_PLURAL: "Nadia+Priya"})
    for policy, expected, disputes, complete in (
        ("cautious", {"disputed": 1, "incomplete": 1}, 1, 1),
        ("expert", {"disputed": 2, "incomplete": 1}, 3, 0),
        ("union", {"united": 3, "complete": 2}, 0, 2),
    ):
        assert change(world, plural_policy=policy) == expected
        assert (progress(world)["open_disputes"], progress(world)["complete"]) == (
            disputes,
            complete,
        )


def test_the_preview_of_an_audit_share_is_what_then_happens(world):
    annotate(world, 2)
    for shares, expected, waiting in (
        ({"union_audit": 1}, {"more_audits": 4}, 4),
        ({"union_audit": 0, "agreed_audit": 1}, {"more_audits": 4, "fewer_audits": 4}, 4),
        ({"model_audit": 1}, {}, 4),
    ):
        assert change(world, **shares) == expected
        assert progress(world)["pending_audits"] == waiting
    world.expert.decide("s1", {I: "Nadia"})
    assert change(world, agreed_audit=0) == {"fewer_audits": 3}
    assert progress(world)["pending_audits"] == 0
    assert Decision.objects.get().audit


def test_the_preview_of_an_overlap_is_what_then_happens(world):
    annotate(world, 2)
    world.load(make_scene("s1"), annotator="late")
    world.add_scenes()
    world.a.label(A)
    assert change(world, overlap=3) == {"more_answers": 2, "extras": 1, "reopened": 1, "labels": 4}
    assert [world.scene(key).state == "open" for key in ("s1", "s2", "s3")] == [False, True, True]
    assert world.admin("GET", "dashboard/pace/")["report"]["missing_answers"] == 3
    work = world.c.next()
    counts = change(world, overlap=1)
    assert counts == {"fewer_answers": 3, "settled": 2, "complete": 2, "needless": 1}
    assert world.c.submit(work, A)["standing"] == "extra"
    assert world.admin("GET", "settings/preview/", {"overlap": 1})["lines"] == []
