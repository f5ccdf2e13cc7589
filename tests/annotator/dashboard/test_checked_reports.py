"""The reports of a project that a model checks."""

from io import StringIO

import pytest
from django.core.management import call_command

from annotator.dashboard import audit
from tests.builders import WE, YOU, I

FIRST = {I: "Nadia", YOU: "Theo", WE: "Nadia+Theo"}


def section(world, name):
    return world.expert("GET", f"dashboard/{name}/")["report"]


def printed(world):
    call_command("agreement", world.slug, stdout=(out := StringIO()))
    return out.getvalue()


def test_a_project_without_a_checking_model_hears_of_none(world):
    world.add_scenes()
    world.a.label(FIRST)
    world.b.label(FIRST)
    paths = ["agreement/", *(f"dashboard/{n}/" for n in ("agreement", "audit", "disagreements"))]
    replies = str([world.expert("GET", path) for path in paths]) + printed(world)
    assert "model" not in replies
    assert "partial" not in replies


def test_a_tie_that_the_model_broke_is_no_union(world):
    world.configure(checking="ties", model_audit=1, union_audit=1)
    world.add_scenes(2)
    world.model_says(FIRST, "s1")
    for person, we in ((world.a, "Nadia+Theo"), (world.b, "Nadia+Priya")):
        for _ in range(2):
            person.label(FIRST | {WE: we})
    found = section(world, "disagreements")
    keys = ("differing", "by_model", "united", "for_experts")
    assert [found[key] for key in keys] == [2, 1, 1, 0]
    assert (found["routes"]["model"], found["routes"]["union"]) == (1, 1)
    waiting = {each["route"]: each["pending"] for each in section(world, "audit")["routes"]}
    assert waiting == {"agreed": 0, "union": 1, "model": 1}

    world.expert.decide("s1", {WE: "Nadia+Theo"})
    found = section(world, "audit")
    assert [each["audited"] for each in found["routes"]] == [0, 0, 1]
    assert found["intersection"]["audited"] == 0


def test_the_audit_warns_when_labels_that_rest_on_the_model_are_wrong(world):
    world.configure(checking="second", model_audit=1)
    world.add_scenes(5)
    for key in ("s1", "s2", "s3", "s4", "s5"):
        world.model_says(FIRST, key)
        world.a.label(FIRST)
    found = section(world, "audit")
    assert (found["model_is"], found["routes"][2]["pending"]) == ("unknown", 15)
    assert "model" in found["corpus"]["reason"]
    assert "Spans: 15 model" in printed(world)

    for key in ("s1", "s2", "s3", "s4"):
        assert section(world, "audit")["model_is"] == "unknown"
        world.expert.decide(key, FIRST | {YOU: "Priya", WE: "Nadia+Priya"})
    found = section(world, "audit")
    model = found["routes"][2]
    assert [model[key] for key in ("route", "labels", "audited", "matched")] == ["model", 3, 12, 4]
    assert model["interval"][1] < found["model_safe_share"]
    assert (found["model_is"], found["union_is"]) == ("unsafe", "unknown")
    assert found["corpus"]["covered"] == 15
    assert found["corpus"]["accuracy"] == pytest.approx((12 + 3 * 1 / 3) / 15)


@pytest.mark.parametrize(
    ("matched", "audited", "verdict"),
    [
        (0, 9, "unknown"),
        (0, 10, "unsafe"),
        (9, 10, "unknown"),
        (19, 20, "unknown"),
        (18, 20, "doubtful"),
        (72, 72, "unknown"),
        (73, 73, "safe"),
    ],
)
def test_the_bar_for_the_model(matched, audited, verdict):
    found = audit.share([n < matched for n in range(audited)])
    assert audit.model_safety(found) == verdict


def test_agreement_comes_from_full_answers_and_says_so(world):
    world.configure(checking="second")
    world.add_scenes(2)
    world.model_says(FIRST | {YOU: "Priya"}, "s1")
    world.a.label(FIRST)
    world.a.label(FIRST)
    for _ in range(2):
        work = world.b.next()
        world.b.submit(work, {YOU: "Priya"} if work["asked"] else FIRST)
    for found in (world.expert("GET", "agreement/"), section(world, "agreement")):
        assert (found["scenes"], found["all"]["observed"], found["partial_answers"]) == (1, 1, 1)
    assert "Spans: 3 agreed, 3 model" in printed(world)
    assert "from full answers alone" in printed(world)
