"""Check scenes, quality figures and pay, where a model is the second annotator."""

from collections import Counter

import pytest

from annotator.annotation.models import Answer, ModelCheck, Suggestions
from annotator.crowd import measures, scores
from tests.annotator.crowd.helpers import (
    RIGHT,
    Worker,
    add_checks,
    is_check,
    make_study,
    payment,
    row_of,
    sample,
)
from tests.builders import SHE, WE, YOU, YOU_GUYS, YOU_PLURAL

MODEL = RIGHT | {YOU: "Priya", WE: "Priya", SHE: "Nadia"}
NEVER, ALWAYS = ({"newcomer_check_rate": rate, "check_rate": rate} for rate in (0, 1))


def asked(work):
    return [tuple(span) for span in work["asked"]]


def prepare(world, checks=1, first=RIGHT, **settings):
    """s1 waits for a partial answer."""
    add_checks(world, checks, ordinary=2, checking="second", suggest_to="first", **NEVER)
    world.model_says(MODEL)
    world.a.label(first)
    world.configure(**settings)


def test_a_check_is_partial_exactly_when_the_scene_that_it_displaces_is(world):
    prepare(world, **ALWAYS)
    assert [(is_check(w), w["asked"] is None) for w in (world.a.next(), world.b.next())] == [
        (True, True),
        (True, False),
    ]
    world.configure(checking="ties")
    assert world.c.next()["asked"] is None


def test_a_partial_check_looks_like_an_ordinary_partial_answer(world):
    prepare(world, **ALWAYS)
    check = world.b.next()
    world.configure(**NEVER)
    ordinary = world.c.next()
    assert (is_check(check), is_check(ordinary)) == (True, False)
    for work in (check, ordinary):
        blank = [{"span": span, "entities": [], "confidence": 0} for span in work.pop("asked")]
        assert (len(blank), work.pop("suggested")) == (3, {"mentions": blank, "people": []})
        del work["id"], work["scene"]
    assert check == ordinary


def test_checks_ask_mostly_for_hard_spans_and_each_annotator_for_others(world):
    prepare(world, **ALWAYS)
    Suggestions.objects.update(content={"mentions": [], "people": []})
    world.model_says(MODEL, "c1")
    drawn = [tuple(asked(world.person(f"p{n}").next())) for n in range(40)]
    often = Counter(span for spans in drawn for span in spans)
    assert {span for span, _ in often.most_common(3)} == {YOU, WE, SHE}
    assert len(set(drawn)) > 1


def test_a_partial_check_is_scored_where_asked_and_has_spans_that_are_no_mention(world):
    prepare(world, first=MODEL | {YOU_GUYS: "Theo"})
    world.c.label({})
    world.model_says(MODEL | {YOU_GUYS: "Theo"}, "s2")
    world.a.label(MODEL)
    world.model_says(RIGHT | {YOU_GUYS: "Theo"}, "c1")
    world.configure(**ALWAYS)
    work = world.b.next()
    assert asked(work) == [YOU_PLURAL, YOU_GUYS]
    assert world.b.submit(work, {YOU_PLURAL: "Theo"})["standing"] == "counted"
    assert sample(row_of(world, world.b)["checks"]) == (1, 2)


def test_a_qualification_has_whole_scenes(world):
    prepare(world, qualification_scenes=1)
    work = world.b.label(RIGHT)
    assert (is_check(work), work["asked"]) == (True, None)
    assert asked(world.b.next()) == [YOU, WE, SHE]


def test_full_checks_are_assisted_as_often_as_ordinary_full_answers(world):
    prepare(world, checks=6, **ALWAYS)
    shown = [world.a.label(RIGHT) for _ in range(6)]
    assert all(is_check(work) and work["suggested"]["mentions"][0]["entities"] for work in shown)


@pytest.mark.parametrize(("on_asked", "right", "alerts"), [(0, 45, 1), (100, 45, 0), (100, 25, 1)])
def test_less_accuracy_is_expected_on_asked_spans(on_asked, right, alerts):
    counts = Counter(check_scenes=9, checks=right, checks_of=100, partial_checks_of=on_asked)
    assert measures.alerts(counts, 0.6) == ["inaccurate"] * alerts


@pytest.mark.parametrize("stored", [False, True])
def test_a_partial_answer_enters_no_figure_on_peers_speed_or_habits(world, stored):
    prepare(world)
    world.b.label({YOU: "Nadia", WE: "Nadia+Theo"})
    world.expert.decide("s1", {YOU: "Nadia", SHE: "", YOU_PLURAL: "Theo"})
    Answer.objects.update(active_seconds=14)
    if stored:
        scores.store(world.project, Answer.objects.all())
    first, second = row_of(world, world.a), row_of(world, world.b)
    assert (sample(first["peers"]), first["seconds_per_mention"]) == ((0, 0), 2)
    assert [sample(second[name]) for name in ("peers", "speaker", "changed")] == [(0, 0)] * 3
    assert (sample(second["experts"]), second["seconds_per_mention"]) == ((2, 2), None)
    figures = ["scenes", "partial_scenes", "mentions", "partial_mentions", "unscored", "seconds"]
    assert [second[name] for name in figures] == [1, 1, 2, 2, 0, 14]


def test_pay_counts_a_partial_answer_as_a_scene_and_says_so_even_once_it_is_removed(world):
    prepare(world)
    assert "partial_scenes" not in payment(world)[0]
    worker = Worker(world, make_study(world))
    assert worker.look()["partial_answers"]
    worker.enter().label({YOU: "Theo", WE: "Theo"})
    assert worker("GET", "me/")["seat"] == {"submitted": 1, "scenes": 2}
    worker.label(RIGHT)
    assert worker.finish()["outcome"] == "finished"

    def paid():
        [row] = [row for row in payment(world) if row["participant_id"]]
        return [row[name] for name in ("scenes", "mentions", "partial_scenes", "partial_mentions")]

    assert paid() == ["2", "9", "1", "2"]
    world.admin("POST", "bulk/remove/", {"scenes": [world.scene().pk], "preview": False})
    assert not ModelCheck.objects.exists()
    assert paid() == ["2", "9", "1", "2"]
