"""Experts and admins at work while annotators submit. Races for slots are in test_leases.py."""

from functools import partial

import pytest

from annotator.annotation.models import Answer
from annotator.corpus.models import Role
from tests.builders import WE, YOU, run_jobs
from tests.racing import at_once

pytestmark = [pytest.mark.race, pytest.mark.usefixtures("transactional_db")]

KEYS = [f"s{number}" for number in range(1, 7)]


def experts_and_disputes(world, scenes):
    world.add_scenes(scenes)
    for _ in range(scenes):
        world.a.label({YOU: "Theo"}), world.b.label({YOU: "Priya"})
    return [world.person(f"expert-{number}", Role.EXPERT) for number in range(4)]


def test_experts_who_ask_at_once_get_a_scene_each(world):
    experts = experts_and_disputes(world, 3)
    replies = at_once(*(partial(each, "POST", "queue/next/", {}) for each in experts))
    taken = sorted(reply["review"]["scene"]["key"] for reply in replies if reply["review"])
    assert taken == KEYS[:3]


def test_of_experts_who_decide_on_one_scene_at_once_one_does(world):
    experts = experts_and_disputes(world, 1)
    path = f"scenes/{world.scene().pk}/decisions/"
    body = {"decisions": [{"span": YOU, "entities": world.ids("Theo")}]}
    replies = at_once(*(partial(each.request, "POST", path, body) for each in experts))
    assert sorted(reply.status_code for reply in replies) == [200, 409, 409, 409]
    assert world.scene().decision_set.count() == 1


def during_submits(world, action, first, second):
    """Annotator A has answered every scene, and the second answers all come in at once."""
    world.add_scenes(len(KEYS))
    for _ in KEYS:
        world.a.label(first)
    crowd = [world.person(f"worker-{key}") for key in KEYS]
    at_once(action, *(partial(each.submit, each.next(), second) for each in crowd))
    run_jobs()


def test_a_merge_reaches_the_answers_that_come_in_meanwhile(world):
    twin, target = (
        world.expert("POST", "entities/", {"name": name, "kind": "secondary"})["id"]
        for name in ("Sam", "Samuel")
    )
    body = {"preview": False, "entities": [twin], "into": target}
    merge = partial(world.expert, "POST", "merges/", body)
    during_submits(world, merge, {YOU: "Samuel"}, {YOU: "Sam"})
    assert [world.labels(key) for key in KEYS] == [{YOU: ("Samuel", "agreed")}] * len(KEYS)


def test_a_new_policy_reaches_the_answers_that_come_in_meanwhile(world):
    change = partial(world.configure, plural_policy="expert")
    during_submits(world, change, {WE: "Nadia+Theo"}, {WE: "Nadia+Priya"})
    assert {world.scene(key).state for key in KEYS} == {"disputed"}


def test_an_exclusion_leaves_no_label_made_from_its_answers_meanwhile(world):
    exclude = partial(world.admin, "PUT", f"members/{world.a.member.pk}/exclusion/")
    during_submits(world, exclude, {YOU: "Theo"}, {YOU: "Theo"})
    assert set(world.project.scenes.values_list("state", "counted", "free_slots")) == {
        ("open", 1, 1)
    }
    assert not world.project.labels.exists()


def test_nothing_counts_that_someone_submits_as_they_are_excluded(world):
    world.add_scenes(len(KEYS))
    crowd = [world.person(f"worker-{number}") for number in range(4)]
    actions = [partial(each.submit, each.next(), {YOU: "Theo"}) for each in crowd]
    for each in crowd:
        admin = world.person("admin", Role.ADMIN)
        actions.append(partial(admin, "PUT", f"members/{each.member.pk}/exclusion/"))
    at_once(*actions)
    assert set(Answer.objects.values_list("standing", flat=True)) == {"excluded"}
    assert set(world.project.scenes.values_list("counted", "free_slots")) == {(0, 2)}


def test_answers_that_come_in_during_corrections_land_on_their_words(world):
    world.add_scenes(len(KEYS))
    for _ in KEYS:
        world.a.label({YOU: "Theo"})
    actions = []
    for key in KEYS:
        worker, expert = world.person(f"worker-{key}"), world.person(f"expert-{key}", Role.EXPERT)
        actions.append(partial(worker.submit, worker.next(), {YOU: "Theo"}))
        text = "So I told you that we open at five ."
        actions.append(partial(expert.correct, key, "edit", utterance=0, text=text))
    at_once(*actions)
    assert [world.labels(key) for key in KEYS] == [{(0, 0, 3, 4): ("Theo", "agreed")}] * len(KEYS)


def test_of_experts_who_correct_one_text_at_once_one_does(world):
    experts = experts_and_disputes(world, 1)
    path = f"scenes/{world.scene().pk}/corrections/"
    body = {"preview": False, "text_version": 0, "action": "delete", "utterance": 1}
    replies = at_once(*(partial(each.request, "POST", path, body) for each in experts))
    assert sorted(reply.status_code for reply in replies) == [200, 409, 409, 409]
    assert len(world.scene().text.utterances) == 2


def test_a_decision_during_a_correction_follows_its_words_or_is_refused(world):
    first, second, *_ = experts_and_disputes(world, 1)
    body = {"revision": 0, "decisions": [{"span": YOU, "entities": world.ids("Theo")}]}
    decided, _ = at_once(
        partial(first.request, "POST", f"scenes/{world.scene().pk}/decisions/", body),
        partial(second.correct, "s1", "insert", utterance=0, text="Good morning to all."),
    )
    expected = {200: {(1, *YOU[1:]): ("Theo", "expert")}, 409: {}}
    assert world.labels() == expected[decided.status_code]


def test_of_people_who_ask_for_the_second_slot_at_once_one_gets_it(world):
    world.add_scenes()
    world.configure(checking="second")
    world.model_says({YOU: "Priya", WE: "Nadia+Theo"})
    world.a.label({YOU: "Theo", WE: "Nadia+Theo"})
    crowd = [world.person(f"worker-{number}") for number in range(4)]
    [work] = filter(None, at_once(*(each.next for each in crowd)))
    assert work["asked"] == [list(YOU)]
    assert world.scene().free_slots == 0
