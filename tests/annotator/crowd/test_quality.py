from collections import Counter

import pytest

from annotator.annotation.models import Answer
from annotator.crowd.measures import Share, Typical, alerts
from tests.annotator.crowd.helpers import (
    MY,
    RIGHT,
    SUGGESTED,
    WRONG,
    add_checks,
    is_check,
    row_of,
    sample,
)
from tests.builders import SHE, THEM, WE, YOU, YOU_PLURAL, I

SPEAKER = {span: ("Nadia", "Theo", "Priya")[span[0]] for span in RIGHT}


def test_the_interval_is_wilsons():
    # 8 of 10 at z = 2.33 gives 0.438 to 0.954.
    share = Share(8, 10)
    assert share.clearly_above(0.43) and not share.clearly_above(0.44)
    assert share.clearly_below(0.96) and not share.clearly_below(0.95)
    assert not Share(0, 0).clearly_below(1) and not Share(0, 0).clearly_above(0)


def test_one_bad_scene_raises_no_alert():
    counts = Counter(scenes=1, check_scenes=1, checks=0, checks_of=60)
    assert alerts(counts, 0.6) == []
    assert alerts(counts + Counter(check_scenes=1), 0.6) == ["inaccurate"]


def test_without_check_scenes_a_confirmer_and_a_racer_stand_out_from_the_rest():
    counts = Counter(scenes=5, changed=0, changed_of=150, seconds=30, timed_mentions=150)
    assert alerts(counts, 0.6, Typical(changed=0.25, seconds_per_mention=4)) == ["confirms", "fast"]
    assert alerts(counts, 0.6, Typical(changed=0.01, seconds_per_mention=0.5)) == []


def test_each_figure_comes_with_its_sample(world):
    add_checks(world, 1, newcomer_check_rate=1)
    missed_one = {span: names for span, names in RIGHT.items() if span != THEM}
    world.a.label(missed_one | {SHE: "#GENERAL#", (0, 0, 7, 8): "Theo"})
    world.configure(newcomer_check_rate=0)
    world.a.label(RIGHT | {YOU: "Nadia"})
    world.b.label({span: RIGHT[span] for span in (I, YOU, WE, SHE, YOU_PLURAL, MY)})
    world.expert.decide("s1", {YOU: "Theo", THEM: "#OTHER#"})
    Answer.objects.update(active_seconds=21)

    row = row_of(world, world.a)
    measures = ("checks", "confirmed_wrong", "peers", "experts", "changed", "speaker")
    assert {name: sample(row[name]) for name in measures} == {
        "checks": (5, 8),
        "confirmed_wrong": (1, 5),
        "peers": (5, 6),
        "experts": (1, 2),
        "changed": (9, 14),
        "speaker": (1, 10),
    }
    assert (row["seconds_per_mention"], row["timed_mentions"], row["scenes"]) == (3, 14, 2)
    assert row_of(world, world.c)["checks"] == {"value": None, "hits": 0, "total": 0}


def test_scores_follow_a_corrected_label_a_revision_and_a_withdrawn_check(world):
    add_checks(world, 1, newcomer_check_rate=1)
    work = world.a.label(RIGHT | {YOU: "Priya", SHE: "Nadia"})
    assert sample(row_of(world, world.a)["checks"]) == (5, 7)
    world.expert.decide("c1", {YOU: "Priya"})
    assert sample(row_of(world, world.a)["checks"]) == (6, 7)
    Answer.objects.update(locked=False)
    world.a.submit(work, RIGHT | {YOU: "Priya"})
    assert sample(row_of(world, world.a)["checks"]) == (7, 7)
    world.expert("DELETE", f"checks/{world.scene('c1').pk}/")
    assert sample(row_of(world, world.a)["checks"]) == (0, 0)


@pytest.mark.parametrize(
    ("sets", "scenes", "alert"),
    [(WRONG, 2, "inaccurate"), (SUGGESTED, 2, "confirms"), (SPEAKER, 5, "speaker")],
)
def test_a_cheat_is_paused_by_their_checks_and_can_be_let_back_in(world, sets, scenes, alert):
    min_accuracy = 0.6 if alert == "inaccurate" else 0
    add_checks(world, 7, newcomer_check_rate=1, auto_pause=True, min_accuracy=min_accuracy)
    for _ in range(scenes):
        world.a.label(sets), world.b.label(RIGHT)
    assert world.a("POST", "answers/next/")["reason"] == "paused"
    row = row_of(world, world.a)
    assert (row["status"], alert in row["flags"]) == ("paused", True)
    assert row["paused_because"] in world.admin("GET", "history/")["results"][0]["text"]
    assert (row_of(world, world.b)["status"], row_of(world, world.b)["flags"]) == ("working", [])

    world.admin("DELETE", f"members/{world.a.member.pk}/pause/")
    world.a.label(RIGHT)
    assert world.a.next()


def test_an_alert_pauses_nobody_unless_asked_to(world):
    add_checks(world, 3, newcomer_check_rate=1)
    world.c.label(WRONG), world.c.label(WRONG)
    first = world.admin("GET", "annotators/")["results"][0]
    assert (first["username"], first["status"]) == ("annotator-c", "working")


def test_pausing_by_hand_frees_the_open_scene_and_keeps_the_draft(world):
    world.add_scenes()
    world.a.save(world.a.next(), RIGHT)
    world.admin("PUT", f"members/{world.a.member.pk}/pause/")
    assert (world.scene().free_slots, world.a.next()) == (2, None)
    world.admin("DELETE", f"members/{world.a.member.pk}/pause/")
    assert len(world.a.next()["content"]["mentions"]) == 7


def test_a_newcomer_gets_real_scenes_only_after_passing(world):
    add_checks(world, 3, qualification_scenes=2, pass_mark=0.75, newcomer_check_rate=0)
    assert row_of(world, world.a)["status"] == "qualifying"
    assert [is_check(world.a.label(RIGHT)) for _ in range(3)] == [True, True, False]
    world.b.label(RIGHT), world.b.label(SPEAKER)
    assert world.b.next() is None
    row = row_of(world, world.b)
    assert row["status"] == "failed"
    assert "9 of 14" in row["paused_because"]
    world.admin("DELETE", f"members/{world.b.member.pk}/pause/")
    assert not is_check(world.b.next())


def test_confirming_everything_fails_even_above_the_pass_mark(world):
    add_checks(world, 2, qualification_scenes=2, pass_mark=0.2, min_accuracy=0)
    world.a.label(SUGGESTED), world.a.label(SUGGESTED)
    assert "confirmed 10 of 10" in row_of(world, world.a)["paused_because"]


def test_with_too_few_check_scenes_the_qualification_uses_what_there_is(world):
    add_checks(world, 1, qualification_scenes=3)
    assert [is_check(world.a.label(RIGHT)) for _ in range(2)] == [True, False]
    world.b("POST", f"answers/{world.b.next()['id']}/skip/", {})
    assert row_of(world, world.b)["status"] == "failed"
    world.expert("DELETE", f"checks/{world.scene('c1').pk}/")
    assert world.c.next() is None


def test_turning_the_qualification_on_spares_those_at_work(world):
    add_checks(world, 1, newcomer_check_rate=0)
    world.a.label(RIGHT)
    world.configure(qualification_scenes=1)
    assert (is_check(world.a.next()), is_check(world.b.next())) == (False, True)


def test_check_scores_follow_a_merge_of_someone_whom_only_the_check_answer_names(world):
    add_checks(world, 1, ordinary=1, newcomer_check_rate=1)
    twin = world.expert("POST", "entities/", {"name": "Theodore", "kind": "secondary"})
    world.a.label(RIGHT | {YOU: "Theodore"})
    assert sample(row_of(world, world.a)["checks"]) == (6, 7)
    merge = {"preview": False, "entities": [twin["id"]], "into": world.ids("Theo")[0]}
    world.expert("POST", "merges/", merge)
    assert sample(row_of(world, world.a)["checks"]) == (7, 7)


def test_time_on_skipped_scenes_is_paid_but_hides_no_racer(world):
    world.add_scenes(3)
    world.configure(overlap=3)
    for person in (world.a, world.b, world.c) * 2:
        person.label(RIGHT)
    world.c("POST", f"answers/{world.c.next()['id']}/skip/", {})
    Answer.objects.update(active_seconds=70)
    Answer.objects.filter(member=world.c.member, skipped=False).update(active_seconds=0.35)
    row = row_of(world, world.c)
    assert (row["flags"], row["seconds"]) == (["fast"], 71)
    assert row["seconds_per_mention"] == pytest.approx(0.05)


def test_a_refused_edit_of_a_member_pauses_nobody(world):
    world.add_scenes()
    for person, change in ((world.admin, {"role": "expert"}), (world.a, {"quota": -1})):
        world.admin.refused("PATCH", f"members/{person.member.pk}/", {"paused": True, **change})
    assert not world.project.members.filter(paused=True).exists()
    world.a.next()
    edited = world.admin("PATCH", f"members/{world.a.member.pk}/", {"paused": True, "quota": 3})
    assert (edited["paused"], edited["quota"], world.scene().free_slots) == (True, 3, 2)
