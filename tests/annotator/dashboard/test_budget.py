from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from annotator.annotation.models import Answer, Suggestions
from annotator.dashboard import budget, rates
from annotator.exchange.importing.plan import Mode
from tests.builders import WE, YOU, I, make_scene, run_jobs

FIRST = {I: "Nadia", YOU: "Theo", WE: "Nadia+Theo"}


def section(world, name):
    return world.expert("GET", f"dashboard/{name}/")["report"]


def option(report, checking, policy="union"):
    [found] = [
        o for o in report["options"] if (o["checking"], o["plural_policy"]) == (checking, policy)
    ]
    return found


def add(world, *sizes):
    """A training scene for each, in which the rules find that many mentions."""
    start = world.project.scenes.count() + 1
    for number, size in enumerate(sizes, start):
        world.load(
            make_scene(f"s{number}", "Nadia: " + " ".join(["I"] * size), "Theo: No", "Priya: No")
        )
    world.project.scenes.update(split="train")
    run_jobs()


def took(seconds, **chosen):
    an_hour_ago = timezone.now() - timedelta(hours=1)
    Answer.objects.filter(**chosen).update(active_seconds=seconds, submitted_at=an_hour_ago)


def test_the_time_left_weighs_scenes_by_their_mentions(world):
    world.configure(overlap=1)
    add(world, 2, 2, 2, 2, 2, 100)
    for _ in range(5):
        world.a.label({I: "Nadia"})
    took(10)
    pace = section(world, "pace")
    assert (pace["missing_answers"], pace["missing_mentions"]) == (1, 100)
    assert (pace["seconds_per_answer"], pace["seconds_per_mention"]) == (10, 5)
    assert pace["work_hours_left"] == pytest.approx(500 / 3600)
    assert pace["hours_left"] == pytest.approx(10, rel=0.01)
    found = section(world, "budget")
    assert found["measured"]["speed"]
    assert option(found, "none")["annotator_hours"] == pytest.approx([500 / 3600] * 2)
    assert option(found, "none")["expert_hours"] == [0, 0]


def test_partial_answers_count_as_work_but_not_in_the_speed_of_full_ones(world):
    world.configure(checking="second")
    add(world, 6, 6, 6)
    for key in ("s1", "s2", "s3"):
        world.model_says({I: "Theo"}, key)
    world.a.label({I: "Nadia"})
    world.a.label({I: "Nadia"})
    assert world.b.label({I: "Nadia"})["asked"] == [list(I)]
    took(60, asked__isnull=True)
    took(1000, asked__isnull=False)
    pace = section(world, "pace")
    assert (pace["recent_answers"], pace["recent_partial_answers"]) == (2, 1)
    assert (pace["seconds_per_answer"], pace["seconds_per_mention"]) == (60, 10)
    # s2 asks for one span. s3 wants a full answer, and most likely a partial one after it.
    share = rates.SIMULATED.open
    work = (6 / 3 + 1) + 6 + ((1 - (1 - share) ** 6) * 6 / 3 + share * 6)
    assert (pace["missing_answers"], pace["partial_answers_left"]) == (2, 2)
    assert pace["work_hours_left"] == pytest.approx(work * 10 / 3600)


def test_each_way_of_labelling_is_estimated_before_work_starts(world):
    world.configure(agreed_audit=0.02, union_audit=0.1, model_audit=0.1)
    add(world, 100, 100, 100, 100)
    world.project.scenes.filter(key="s4").update(split="dev")
    found = section(world, "budget")
    assert (found["scenes"], found["mentions"], found["guessed_scenes"]) == (4, 400, 0)
    assert not any(found["measured"].values())
    two, ties, second = (option(found, each) for each in ("none", "ties", "second"))
    assert two["annotator_hours"] == pytest.approx([800 * 4 / 3600, 800 * 10 / 3600])
    assert ties["annotator_hours"] == two["annotator_hours"]
    simulated = rates.SIMULATED
    alone, helped = (r.disputed("union") for r in (simulated.without_model, simulated.with_model))
    assert two["decisions"] == round(400 * alone)
    assert ties["decisions"] == second["decisions"] == round(100 * alone + 300 * helped)
    assert option(found, "none", "expert")["decisions"] > two["decisions"]
    # The held-out scene gets two full answers, and a partial answer still reads its scene.
    asked = 300 * simulated.open
    assert (second["full_answers"], second["partial_answers"]) == (5, 3)
    assert second["judgements"] == round(500 + asked)
    assert second["annotator_hours"][0] == pytest.approx((500 + 300 / 3 + asked) * 4 / 3600)
    assert two["audits"] < ties["audits"] < second["audits"]

    world.configure(double_share=1)
    assert option(section(world, "budget"), "second") == ties | {"checking": "second"}
    assert world.a.refused("GET", "dashboard/budget/")["status"] == 403


def test_scenes_are_sized_by_their_lines_until_their_mentions_are_found(world):
    assert section(world, "budget")["scenes"] == 0
    add(world, 30)
    world.load(make_scene("s2", *["Nadia: I"] * 6))
    found = section(world, "budget")
    assert (found["mentions"], found["guessed_scenes"], found["unmarked_scenes"]) == (90, 1, 1)
    run_jobs()
    found = section(world, "budget")
    assert (found["mentions"], found["guessed_scenes"]) == (36, 0)

    Suggestions.objects.update(spans=[], content={"mentions": [], "people": []})
    found = budget.report(world.project)
    assert (found["mentions"], found["guessed_scenes"], found["unmarked_scenes"]) == (16, 2, 0)


def test_the_projects_own_rates_replace_the_simulated_ones(world, monkeypatch):
    monkeypatch.setattr(rates, "MIN_MENTIONS", 10)
    world.configure(checking="second")
    add(world, 10, 10, 100)
    world.model_says(FIRST | {I: "Theo", YOU: "Nadia"}, "s1")
    for _ in range(2):
        world.a.label(FIRST)
    # In s1 the model breaks one tie and leaves one dispute. It has not checked s2.
    assert len(world.b.label({I: "Theo", YOU: "Priya"})["asked"]) == 2
    world.b.label({I: "Theo", YOU: "Priya", WE: "Nadia+Priya"})
    found = section(world, "budget")
    assert found["measured"] == {
        "speed": False,
        "disputes": True,
        "disputes_with_model": True,
        "open_share": True,
    }
    assert (found["scenes"], found["open_share"]) == (1, 0.2)
    waiting = 3
    assert option(found, "none")["decisions"] == waiting + 20
    assert option(found, "none", "expert")["decisions"] == waiting + 30
    assert option(found, "second")["decisions"] == waiting + 10
    assert option(found, "second")["judgements"] == 120


def test_check_scenes_add_to_the_work_until_everyone_has_had_them(world):
    add(world, *[3] * 9)
    without = option(section(world, "budget"), "none")
    world.load(make_scene("known"), mode=Mode.GOLD)
    world.project.scenes.update(split="train")
    world.project.scenes.filter(key="known").update(is_check=True)
    found = option(section(world, "budget"), "none")
    # Each of the three annotators gets it once.
    assert (without["check_answers"], found["check_answers"]) == (0, 3)
    assert found["annotator_hours"][0] == pytest.approx(without["annotator_hours"][0] * 21 / 18)


def test_the_estimate_takes_as_many_queries_for_any_number_of_scenes(world):
    def queries():
        with CaptureQueriesContext(connection) as made:
            budget.report(world.project)
        return len(made)

    add(world, 3)
    few = queries()
    add(world, 3, 3, 3)
    assert queries() == few
