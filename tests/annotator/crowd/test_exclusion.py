from annotator.annotation.models import AnswerVersion
from tests.annotator.crowd.helpers import agreement, row_of, sample
from tests.builders import WE, YOU, I, make_scene

A = {I: "Nadia", YOU: "Theo", WE: "Nadia+Priya"}
B = {I: "Nadia", YOU: "Priya", WE: "Nadia+Theo"}


def exclusion(world, method, person):
    return world.admin(method, f"members/{person.member.pk}/exclusion/")


def standings(world):
    return list(world.project.answers.order_by("member_id").values_list("standing", flat=True))


def test_excluding_reopens_the_slot_keeps_decisions_and_can_be_undone(world):
    world.add_scenes(2)
    world.a.label(A), world.b.label(B)
    world.expert.decide("s1", {YOU: "Theo"})
    before = world.labels(), agreement(world)
    assert exclusion(world, "GET", world.a) == {
        "answers": 1,
        "scenes": 1,
        "complete": 1,
        "checks": 0,
        "decisions": 1,
    }

    exclusion(world, "PUT", world.a)
    assert (world.scene().state, world.labels()) == ("open", {YOU: ("Theo", "expert")})
    assert agreement(world)["scenes"] == 0
    assert world.a("POST", "answers/next/")["reason"] == "paused"
    world.c.label(B)
    assert world.labels()[WE] == ("Nadia+Theo", "agreed")
    assert world.labels()[YOU] == ("Theo", "expert")
    assert sample(row_of(world, world.a)["peers"]) == (2, 6)

    exclusion(world, "DELETE", world.a)
    assert (world.labels(), agreement(world)) == before
    assert standings(world) == ["counted", "counted", "extra"]
    assert AnswerVersion.objects.count() == 3
    assert world.a.next()


def test_an_extra_answer_fills_the_slot_at_once(world):
    world.add_scenes()
    late = world.c.next()
    world.admin("PUT", f"members/{world.c.member.pk}/pause/")
    world.a.label(A), world.b.label(B), world.c.submit(late, B)
    exclusion(world, "PUT", world.a)
    assert (standings(world), world.scene().state) == (
        ["excluded", "counted", "counted"],
        "complete",
    )
    exclusion(world, "PUT", world.c), exclusion(world, "DELETE", world.c)
    exclusion(world, "DELETE", world.a)
    assert standings(world) == ["counted", "counted", "extra"]


def test_what_an_excluded_person_still_submits_does_not_count(world):
    world.add_scenes()
    work = world.a.next()
    exclusion(world, "PUT", world.a)
    world.a.save(work, A)
    assert world.scene().free_slots == 2
    assert world.a.submit(work, A)["standing"] == "counted"
    assert (standings(world), world.scene().counted) == (["excluded"], 0)
    exclusion(world, "DELETE", world.a)
    assert (standings(world), world.scene().counted) == (["counted"], 1)


def test_a_scene_that_was_settled_short_is_not_left_complete_with_no_answer(world):
    world.add_scenes()
    world.a.label(A)
    for person in (world.b, world.c):
        world.admin("PUT", f"members/{person.member.pk}/pause/")
    world.expert("POST", f"scenes/{world.scene().pk}/close/")
    world.admin("DELETE", f"members/{world.a.member.pk}/")
    exclusion(world, "PUT", world.a)
    assert (world.scene().state, world.scene().free_slots) == ("open", 2)


def test_restoring_someone_and_their_stand_in_keeps_the_overlap(world):
    world.add_scenes()
    world.a.label(A), world.b.label(B)
    exclusion(world, "PUT", world.a)
    world.c.label(B)
    exclusion(world, "PUT", world.c)
    exclusion(world, "DELETE", world.a), exclusion(world, "DELETE", world.c)
    assert standings(world) == ["counted", "counted", "extra"]


def test_two_exclusions_are_undone_in_turn(world):
    world.add_scenes()
    world.a.label(A), world.b.label(B)
    exclusion(world, "PUT", world.a), exclusion(world, "PUT", world.b)
    world.c.label(B), world.person("annotator-d").label(B)
    exclusion(world, "DELETE", world.a), exclusion(world, "DELETE", world.b)
    assert standings(world) == ["counted", "counted", "extra", "extra"]


def test_an_import_does_not_bring_an_excluded_person_back_in(world):
    exclusion(world, "PUT", world.a)
    world.load(make_scene("s1"), annotator="annotator-a")
    assert (standings(world), world.scene().counted) == (["excluded"], 0)
    exclusion(world, "DELETE", world.a)
    assert (standings(world), world.scene().counted) == (["counted"], 1)


def test_a_stand_in_who_had_submitted_first_keeps_the_slot(world):
    world.add_scenes()
    late = world.c.next()
    world.admin("PUT", f"members/{world.c.member.pk}/pause/")
    world.b.label(B)
    work = world.a.next()
    world.c.submit(late, B), world.a.submit(work, A)
    exclusion(world, "PUT", world.a), exclusion(world, "DELETE", world.a)
    assert standings(world) == ["extra", "counted", "counted"]
