"""Whatever experts do to groups and their members, previews are true and undoing restores."""

import random

import pytest

from annotator.corpus import changes
from annotator.corpus.cast import cast_members
from annotator.corpus.models import Label, Scene
from tests.builders import SHE, THEM, WE, YOU, I, make_scene

PEOPLE = ["Ann", "Bo", "Cy", "Di"]
GROUPS = ["Band", "Crew", "Duo"]
SPANS = (I, YOU, WE, SHE, THEM)


def furnish(world, draw):
    """Each scene names a few, so that a change which misses one is noticed."""
    world.load(*(make_scene(f"s{number}", episode=f"e{number % 2}") for number in range(6)))
    for name in PEOPLE:
        world.expert("POST", "entities/", {"name": name, "kind": "secondary"})
    for name in GROUPS:
        world.add_group(name)
    for _ in range(6):
        present = draw.sample(PEOPLE, draw.randint(2, 3)) + draw.sample(GROUPS, draw.randint(0, 1))
        first = {span: "+".join(draw.sample(present, draw.randint(1, 2))) for span in SPANS}
        other = {span: "+".join(draw.sample(present, 2)) for span in draw.sample(SPANS, 2)}
        world.a.label(first), world.b.label(first | other)


def state():
    rows = Label.objects.values_list("scene", "utterance", "begin", "entities", "plural", "how")
    scenes = Scene.objects.order_by("id").values_list("state", "disputes")
    return {row[:3]: row[3:] for row in rows}, list(scenes)


def observed(before, after):
    (old, were), (new, are) = before, after
    both = [(old[span], new[span]) for span in old.keys() & new.keys()]
    states = [(was[0], now[0]) for was, now in zip(were, are, strict=True)]
    return {
        "changed": sum(was[0] != now[0] for was, now in both),
        "singular": sum(was[1] > now[1] for was, now in both),
        "plural": sum(was[1] < now[1] for was, now in both),
        "new_labels": len(new.keys() - old.keys()),
        "lost_labels": len(old.keys() - new.keys()),
        "complete": states.count(("disputed", "complete")),
        "incomplete": states.count(("complete", "disputed")),
        "more_disputes": sum(count for _, count in are) - sum(count for _, count in were),
    }


def act(world, path, body):
    """Whether it was allowed."""
    before = state()
    preview = world.expert.request("POST", path, {**body, "preview": True})
    assert state() == before
    if preview.status_code != 200:
        assert preview.status_code in (400, 409)
        return False
    world.expert("POST", path, {**body, "preview": False})
    after, said = state(), preview.json()["counts"]
    said["changed"] = sum(said[key] for key in ("labels", "grouped", "ungrouped", "regrouped"))
    said["more_disputes"] = said["disputed"] - said["disputes"]
    found = observed(before, after)
    assert {key: said[key] for key in found} == found, (path, body)
    changes.changed(world.project, list(Scene.objects.values_list("id", flat=True)))
    assert state() == after, f"{path} {body} did not reach every scene that it changes"
    return True


def any_change(world, draw, number):
    """Makes one, and returns the request that undoes it, or None if it was refused."""
    rows = list(
        cast_members(world.project).exclude(name__in=["Nadia", "Theo", "Priya"]).order_by("id")
    )
    kind = draw.choice(["members"] * 4 + ["turn", "merge", "split"])
    row = draw.choice([each for each in rows if each.group or kind != "members"] or rows)
    others = [each for each in rows if each != row]
    if kind == "merge":
        into = draw.choice([each for each in others if each.group == row.group] or others)
        done = act(world, "merges/", {"entities": [row.pk], "into": into.pk})
        return ("merges/undo/", {"entities": [row.pk]}) if done else None
    if kind == "split":
        body = {"name": f"Other {number}", "episodes": [draw.choice(["e0", "e1"])]}
        done = act(world, f"entities/{row.pk}/split/", body)
        return (f"entities/{world.ids(body['name'])[0]}/split/undo/", {}) if done else None
    members = [each.pk for each in draw.sample(others, 2)]
    body = {"members": members, "all_known": draw.random() < 0.8}
    if not act(
        world, f"entities/{row.pk}/group/", {"group": not row.group} if kind == "turn" else body
    ):
        return None
    latest = world.expert("GET", "groups/changes/")["results"][0]
    return "groups/changes/undo/", {"change": latest["id"]}


@pytest.mark.parametrize("seed", range(4))
def test_each_change_does_what_its_preview_said_and_undoing_restores_the_labels(world, seed):
    draw = random.Random(seed)
    furnish(world, draw)
    done = []
    for number in range(10):
        before = state()
        if undo := any_change(world, draw, number):
            done.append((before, undo))
    assert any(before != state() for before, _ in done)
    for before, undo in reversed(done):
        assert act(world, *undo)
        assert state() == before
