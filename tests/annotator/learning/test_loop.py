from dataclasses import replace

import pytest
from django.core.files.storage import default_storage

from annotator.annotation.models import Suggestions
from annotator.corpus import history
from annotator.corpus.models import Entity
from annotator.exchange.importing.plan import Mode
from annotator.jobs.models import Job
from annotator.learning.models import ModelVersion
from annotator.learning.training import request_training
from models_ml.scenes import Mention
from tests.annotator.learning.helpers import retrain, suggested
from tests.builders import SHE, THEM, WE, YOU, I, World, make_scene, run_jobs

USELESS = 1


def active(world):
    return world.admin("GET", "models/active/")["number"]


def waiting_runs():
    return Job.objects.filter(kind="train", state="queued").count()


def test_before_any_label_the_rules_suggest(world):
    world.add_scenes()
    run_jobs()
    sets = suggested(world.a.next())
    assert [sets[span] for span in (I, YOU, WE)] == [
        *map(world.ids, ("Nadia", "Theo", "Nadia+Theo"))
    ]
    assert sets[SHE] == []


def test_a_better_model_takes_over_and_pre_annotates(labelled, parrot):
    job = retrain(labelled)
    assert job["result"] == {"version": 1, "active": True}
    assert parrot.trained_on == ["s1", "s2", "s3"]
    version = labelled.expert("GET", "models/1/")
    assert version["scores"]["exact"] == pytest.approx(6 / 7)
    assert version["rules_scores"]["exact"] == pytest.approx(5 / 7)
    assert version["trained_on"] == [labelled.scene(key).pk for key in parrot.trained_on]
    you = next(kind for kind in version["by_kind"] if kind["name"] == "you")
    assert (you["mentions"], you["wrong"], you["examples"][0]["words"]) == (10, 5, "you")
    assert suggested(labelled.a.next())[SHE] == labelled.ids("Priya")


def test_an_example_from_the_first_release_is_spaced_like_a_new_one(labelled):
    retrain(labelled)

    def example(kinds):
        return next(kind for kind in kinds if kind["name"] == "you")["examples"][0]

    new = example(labelled.expert("GET", "models/1/")["by_kind"])
    version = ModelVersion.objects.get()
    old = example(version.mistakes["by_kind"])
    del old["text_version"]
    old |= {"before": new["before"].strip(), "after": new["after"].strip()}
    version.save()
    assert old["before"] != new["before"]
    assert example(labelled.expert("GET", "models/1/")["by_kind"]) == new


def test_a_worse_model_does_not(labelled):
    assert "not activated" in retrain(labelled, USELESS)["message"]
    assert active(labelled) == 0
    retrain(labelled)
    assert "for version 2" in retrain(labelled, USELESS)["message"]
    assert active(labelled) == 2


def test_with_too_few_held_out_mentions_it_says_so(labelled):
    labelled.project.scenes.filter(key__in=["s4", "s5"]).update(split="test")
    assert "too few held-out mentions" in retrain(labelled)["message"]
    assert active(labelled) == 0


def test_the_test_split_is_scored_only_on_request(labelled, parrot):
    labelled.project.scenes.filter(key="s3").update(split="test")
    retrain(labelled)
    assert parrot.trained_on == ["s1", "s2"]
    assert labelled.expert("GET", "models/1/")["test_scores"] is None
    labelled.admin("POST", "models/1/test/")
    run_jobs()
    assert labelled.expert("GET", "models/1/")["test_scores"]["mentions"] == 7


def test_only_complete_scenes_are_trained_on(labelled, parrot):
    labelled.a.label({I: "Nadia", YOU: "Theo"})
    labelled.b.label({I: "Nadia", YOU: "Priya"})
    retrain(labelled)
    assert "s9" not in parrot.trained_on


def test_nothing_to_train_on_fails_with_the_next_step(world):
    job = retrain(world)
    assert (job["state"], "Complete some scenes" in job["message"]) == ("failed", True)


def test_a_pinned_version_stays_and_a_roll_back_restores_the_rules(labelled):
    retrain(labelled)
    labelled.admin("PUT", "models/active/", {"number": 1, "pinned": True})
    retrain(labelled)
    assert active(labelled) == 1
    labelled.admin("PUT", "models/active/", {"number": 0, "pinned": False})
    run_jobs()
    assert suggested(labelled.a.next())[SHE] == []


def test_a_new_active_version_leaves_opened_scenes_alone(labelled):
    run_jobs()
    before = labelled.a.next()
    retrain(labelled)
    assert labelled.a.next()["suggested"] == before["suggested"]
    assert dict(Suggestions.objects.values_list("scene__key", "version")) == {"s9": 0, "s10": 1}


def test_suggestions_that_arrive_late_never_touch_a_draft(labelled):
    work = labelled.a.next()
    labelled.a.save(work, {YOU: "Priya"})
    run_jobs()
    resumed = labelled.a.next()
    assert (suggested(resumed), len(resumed["content"]["mentions"])) == ({}, 1)


def test_new_scenes_get_the_active_versions_suggestions_without_a_retrain(labelled):
    retrain(labelled)
    labelled.add_scenes()
    run_jobs()
    assert Suggestions.objects.get(scene__key="s11").version == 1


def test_below_the_threshold_only_the_span_is_marked(labelled):
    retrain(labelled)
    labelled.configure(threshold=0.96)
    assert set(map(tuple, suggested(labelled.a.next()).values())) == {()}


def test_a_suggestion_never_names_a_merged_or_deleted_entity(labelled):
    ghost = Entity.objects.create(project=labelled.project, name="Ghost", kind="secondary")
    retrain(labelled)
    stored = Suggestions.objects.get(scene__key="s9")
    stored.content["mentions"][0]["entities"] = [ghost.pk, *labelled.ids("Nadia")]
    stored.save()
    ghost.delete()
    Entity.objects.filter(name="Priya").update(merged_into=labelled.ids("Theo")[0])
    sets = suggested(labelled.a.next())
    assert (sets[SHE], sets[I]) == (labelled.ids("Theo"), [])


def test_a_suggested_new_person_is_the_answers_own(world, parrot):
    world.load(make_scene("g1", "Theo: she/Woman left", people=["Woman"]), mode=Mode.GOLD)
    world.add_scenes()
    world.project.scenes.update(split="train")
    retrain(world)
    world.admin("PUT", "models/active/", {"number": 1, "pinned": False})
    run_jobs()
    work = world.a.next()
    assert (suggested(work)[SHE], work["suggested"]["people"]) == (
        [-1],
        [{"id": -1, "name": "Woman"}],
    )


def test_answers_record_what_became_of_the_suggestions(labelled):
    retrain(labelled)
    labelled.a.label({I: "Nadia", YOU: "Priya", WE: "Theo+Nadia", THEM: "#OTHER#"})
    assert labelled.expert("GET", "models/outcomes/")["results"] == [
        {"version": 1, "answers": 1, "confirmed": 3, "changed": 1, "rejected": 3}
    ]


def test_retraining_starts_by_itself_once(world, parrot):
    world.configure(retrain_after=2, overlap=1)
    world.add_scenes(5)
    counts = []
    for number in range(5):
        world.a.label({I: "Nadia"})
        counts.append(waiting_runs())
        if number == 2:
            run_jobs()
    assert counts == [0, 1, 1, 0, 1]


def test_a_cancelled_or_failed_run_leaves_the_active_model(labelled, parrot, monkeypatch):
    retrain(labelled)
    monkeypatch.setattr(parrot, "save", lambda *_: Job.objects.update(state="cancelled"))
    assert retrain(labelled)["state"] == "cancelled"
    monkeypatch.setattr(parrot, "save", lambda *_: 1 / 0)
    assert retrain(labelled)["state"] == "failed"
    assert (active(labelled), ModelVersion.objects.count()) == (1, 1)


def test_a_damaged_model_file_is_reported_and_a_retrain_replaces_it(labelled):
    retrain(labelled)
    with default_storage.open(ModelVersion.objects.get().file, "r+b") as file:
        file.truncate(40)
    labelled.add_scenes()
    assert "Version 1 cannot be read" in run_jobs()[-1].message
    assert Suggestions.objects.get(scene__key="s11").version == 0
    assert retrain(labelled)["result"]["active"]


def test_old_versions_lose_their_files_but_never_the_active_one(transactional_db, labelled):
    labelled.configure(keep_versions=1)
    retrain(labelled)
    retrain(labelled, USELESS)
    second = ModelVersion.objects.get(number=2).file
    retrain(labelled, USELESS)
    assert [each["pruned"] for each in labelled.admin("GET", "models/")["results"]] == [0, 1, 0]
    assert not default_storage.exists(second)
    body = {"number": 2, "pinned": False}
    assert labelled.admin.refused("PUT", "models/active/", body)["status"] == 409


def test_a_project_starts_from_anothers_model(labelled):
    retrain(labelled)
    sequel = World("Sequel")
    sequel.load(make_scene("t1", "Wes: I saw her", "Nadia: I did not"))
    sequel.project.scenes.update(split="train")
    sequel.admin("POST", "models/borrow/", {"project": labelled.slug})
    run_jobs()
    assert (active(sequel), sequel.admin("GET", "models/1/")["borrowed_from"]) == (1, "Bakery")
    assert Suggestions.objects.get(scene__key="t1").version == 1
    labelled.admin.member.delete()
    assert sequel.admin.refused("POST", "models/borrow/", {"project": "bakery"})["status"] == 404


def test_least_sure_scenes_come_first_and_held_out_ones_keep_their_share(world):
    world.configure(order="least_sure", overlap=1)
    lines = (f"Theo: {'I ' * (20 - number)}{'she ' * number}" for number in range(20))
    world.load(*(make_scene(f"s{number}", line) for number, line in enumerate(lines)))
    world.project.scenes.update(split="train")
    world.project.scenes.filter(position__lte=4).update(split="dev")
    run_jobs()
    order = [int(world.a.label({})["scene"]["key"][1:]) for _ in range(20)]
    assert [number for number in order if number >= 4] == list(range(19, 3, -1))
    assert [sum(n < 4 for n in order[start : start + 5]) for start in (0, 5, 10, 15)] == [1] * 4


def test_experts_get_the_labels_that_the_model_contradicts(world, parrot):
    scenes = [make_scene(f"s{n}", "Nadia: I/Nadia told you/Theo", "Theo: Yes") for n in range(1, 7)]
    slip = Mention(scenes[5].mentions[0].span, frozenset({"Theo"}))
    scenes[5] = replace(scenes[5], mentions=(slip, scenes[5].mentions[1]))
    world.load(*scenes, mode=Mode.GOLD)
    world.project.scenes.update(split="train")
    world.admin("POST", "models/doubts/")
    run_jobs()
    [doubt] = world.expert("GET", "models/doubts/")["results"]
    assert (doubt["scene"]["key"], doubt["label"], doubt["predicted"]) == (
        "s6",
        ["Theo"],
        ["Nadia"],
    )
    world.expert.decide("s6", {I: "Theo"})
    assert world.expert("GET", "models/doubts/")["count"] == 0


@pytest.mark.parametrize(("audited", "shown"), [(0, 1), (1, 0)])
def test_the_models_pages_show_no_label_that_waits_for_an_audit(labelled, audited, shown):
    world = labelled
    world.configure(agreed_audit=audited)
    world.project.scenes.filter(key="s10").update(split="dev")
    for annotator in (world.a, world.a, world.b, world.b):
        annotator.label({I: "Priya"})
    world.admin("POST", "models/retrain/", {})
    world.admin("POST", "models/doubts/")
    run_jobs()
    kinds = world.expert("GET", "models/1/")["by_kind"]
    assert sum(e["scene"]["key"] == "s10" for kind in kinds for e in kind["examples"]) == shown
    doubts = world.expert("GET", "models/doubts/")["results"]
    assert sum(doubt["scene"]["key"] == "s9" for doubt in doubts) == shown


def test_a_model_that_is_just_as_good_takes_over(labelled):
    retrain(labelled)
    assert retrain(labelled, seed=2)["result"] == {"version": 2, "active": True}


def test_a_request_that_cannot_be_recorded_queues_no_job(labelled, monkeypatch):
    monkeypatch.setattr(history, "record", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        request_training(labelled.admin.member)
    assert waiting_runs() == 0
