from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from annotator.annotation.models import Answer
from annotator.corpus.models import Member, Role, Scene
from annotator.exchange.importing.plan import Mode
from tests.builders import I, make_scene
from tests.racing import at_once


def path(world, key):
    return f"scenes/{world.scene(key).pk}/answer/"


def offer(world, key):
    scenes = world.expert("GET", "reading/")["scenes"]
    return next(scene["annotate"] for scene in scenes if scene["key"] == key)


def choose(world, key, expected="start"):
    assert offer(world, key) == expected
    return world.expert("POST", path(world, key))


def refusal(world, key="s1"):
    assert offer(world, key) is None
    error = world.expert.refused("POST", path(world, key))
    assert error["status"] == 409
    return error["code"]


def change(person, **values):
    Member.objects.filter(pk=person.member.pk).update(**values)


def free_slots():
    return list(Scene.objects.order_by("position").values_list("free_slots", flat=True))


def test_a_chosen_scene_takes_a_slot_and_is_resumed(world):
    world.add_scenes(3)
    work = choose(world, "s2")
    assert (work["scene"]["key"], free_slots()) == ("s2", [2, 1, 2])
    assert choose(world, "s2", "resume")["id"] == world.expert.next()["id"] == work["id"]
    assert world.expert.submit(work, {I: "Nadia"})["standing"] == "counted"
    assert refusal(world, "s2") == "submitted"


def test_choosing_another_scene_frees_the_first_and_keeps_its_draft(world):
    world.add_scenes(2)
    first = world.expert.next()
    world.expert.save(first, {I: "Nadia"})
    second = choose(world, "s2")
    assert free_slots() == [2, 1]
    world.expert.submit(second, {I: "Nadia"})
    again = world.expert.next()
    assert (again["id"], len(again["content"]["mentions"])) == (first["id"], 1)


def test_a_refusal_leaves_my_open_scene_mine(world):
    world.add_scenes(2)
    world.a.next(), world.b.next()
    assert world.expert.next()["scene"]["key"] == "s2"
    assert (refusal(world), free_slots()) == ("taken", [0, 1])


def test_a_slot_whose_lease_ran_out_can_be_chosen(world):
    world.add_scenes()
    world.a.next(), world.b.next()
    world.a.member.answers.update(lease_until=timezone.now() - timedelta(seconds=1))
    choose(world, "s1")
    assert free_slots() == [0]


def test_a_scene_that_needs_no_answer_or_that_i_skipped_is_refused(world):
    world.add_scenes(2)
    world.load(make_scene("gold"), mode=Mode.GOLD)
    world.a.label({I: "Nadia"}), world.b.label({I: "Nadia"})
    world.expert("POST", f"answers/{choose(world, 's2')['id']}/skip/", {"reason": "Too long"})
    codes = [refusal(world, key) for key in ("s1", "gold", "s2")]
    assert codes == ["not_needed", "not_needed", "skipped"]


def test_whoever_has_seen_its_answers_is_refused_unless_they_may_review_themselves(world):
    world.add_scenes()
    world.a.label({I: "Nadia"})
    world.expert.review("s1")
    assert refusal(world) == "seen"
    world.configure(self_review=True)
    choose(world, "s1")


@pytest.mark.parametrize(
    ("values", "code"),
    [
        ({"paused": True}, "paused"),
        ({"excluded": True}, "paused"),
        ({"quota": 0}, "quota"),
        ({"in_pilot": True}, "in_pilot"),
    ],
)
def test_a_member_who_would_get_no_such_scene_cannot_choose_it(world, values, code):
    world.add_scenes()
    change(world.expert, **values)
    assert (refusal(world), free_slots()) == (code, [2])


def test_the_pilots_scenes_are_for_its_members(world):
    world.add_scenes()
    Scene.objects.update(in_pilot=True)
    assert refusal(world) == "pilot"
    change(world.expert, in_pilot=True)
    choose(world, "s1")


def test_drafts_count_towards_the_quota(world):
    world.add_scenes(2)
    change(world.expert, quota=1)
    choose(world, "s1")
    assert refusal(world, "s2") == "begun"
    choose(world, "s1", "resume")


def test_an_archived_project_gives_no_scene(world):
    world.add_scenes()
    world.admin("POST", "archive/", {"preview": False, "archived": True})
    assert refusal(world) == "archived"


@pytest.mark.race
def test_choosers_and_askers_share_the_slots_exactly(transactional_db, world):
    world.add_scenes()
    experts = [world.person(f"expert-{number}", Role.EXPERT) for number in range(6)]
    choosers = [partial(each.request, "POST", path(world, "s1")) for each in experts]
    replies = at_once(*choosers, world.a.next, world.b.next)
    assert {reply.status_code for reply in replies[:6]} <= {200, 409}
    assert (Answer.objects.count(), free_slots()) == (2, [0])


@pytest.mark.race
def test_one_persons_tabs_end_with_one_answer_a_scene_and_one_lease(transactional_db, world):
    world.add_scenes(3)
    paths = [path(world, f"s{number % 3 + 1}") for number in range(6)]
    at_once(*(partial(world.person("expert", Role.EXPERT), "POST", each) for each in paths))
    assert (Answer.objects.count(), sorted(free_slots())) == (3, [1, 2, 2])


@pytest.mark.race
def test_experts_who_swap_scenes_do_not_wait_for_each_other(transactional_db, world):
    world.add_scenes(2)
    paths = [path(world, "s1"), path(world, "s2")]

    def swap(person, first):
        for turn in range(first, first + 10):
            person("POST", paths[turn % 2])

    at_once(partial(swap, world.expert, 0), partial(swap, world.admin, 1))
    assert free_slots() == [1, 1]
