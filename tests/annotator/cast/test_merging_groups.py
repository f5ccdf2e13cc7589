"""Groups and their members in promotions, merges, splits and separate works."""

from dataclasses import replace

import pytest

from annotator.corpus.models import Entity
from annotator.exchange.importing.plan import Mode
from tests.annotator.cast.helpers import (
    add_group,
    add_people,
    agree,
    cast,
    counts,
    merge,
    promote,
    set_members,
    split,
    undo_merge,
    undo_split,
)
from tests.builders import THEM, WE, YOU, I, make_scene


@pytest.fixture
def world(world):
    world.add_scenes()
    return world


def test_groups_and_people_of_one_name_are_listed_and_matched_apart(world):
    world.add_scenes()
    agree(world, {THEM: "~*Guard", YOU: "~Cook", WE: "~*Watch"})
    agree(world, {THEM: "~Guard"})
    add_people(world, "Sentry", aliases=["Guard"])
    rows = world.expert("GET", "entities/generic/?search=guard")["results"]
    assert [(row["group"], bool(row["match"])) for row in rows] == [(True, False), (False, True)]
    [group] = world.expert("GET", "entities/generic/people/?name=Guard&group=true")["results"]
    assert [other["name"] for other in group["others"]] == ["Watch"]
    assert world.expert("GET", "entities/generic/people/?name=Guard")["count"] == 2
    both = rows[0]["ids"] + rows[1]["ids"]
    assert promote(world, both, "Guards", refused=True)["code"] == "group_and_person"
    assert "Make Sentry a group first" in merge(world, "Watch", "Sentry", refused=True)["message"]


def test_a_scenes_group_is_promoted_with_its_people(world):
    world.add_scenes()
    agree(world, {I: "~Mum", WE: "~Mum+Theo", THEM: "~*Parents"})
    set_members(world, "Parents", "Mum+Theo", True)
    agree(world, {THEM: "~*Parents"})
    ids = world.expert("GET", "entities/generic/?search=parents")["results"][0]["ids"]
    assert "another name" in promote(world, ids, "mum", refused=True)["message"]
    effects = promote(world, ids, "The Holts")
    assert "It will be a group with Mum and Theo, and nobody else." in effects["lines"]
    assert any("promoted with it" in line and "Mum" in line for line in effects["lines"])
    assert counts(effects) == {"labels": 4, "scenes": 2}
    rows = cast(world)
    assert (rows["The Holts"]["all_known"], rows["Mum"]["group_names"]) == (True, ["The Holts"])
    assert world.labels()[WE] == world.labels("s2")[THEM] == ("The Holts", "agreed")


def test_a_member_whose_name_is_taken_must_be_merged_before_the_group_is_promoted(world):
    agree(world, {I: "~nadia", THEM: "~*Parents"})
    set_members(world, "Parents", "nadia")
    ids = world.ids("Parents")
    assert "Merge or promote nadia first" in promote(world, ids, "Holts", refused=True)["message"]
    merge(world, "nadia", "Nadia")
    promote(world, ids, "Holts")
    assert cast(world)["Holts"]["member_names"] == ["Nadia"]


def test_after_a_merge_of_groups_the_members_of_the_one_that_stays_stand(world):
    add_group(world, "Owners", "Nadia+Theo", True)
    add_group(world, "Bosses", "Nadia+Priya", True)
    agree(world, {WE: "Nadia+Theo", THEM: "Owners"})
    before = world.labels()
    effects = merge(world, "Owners", "Bosses")
    assert counts(effects) == {"labels": 1, "ungrouped": 1, "scenes": 1}
    assert "Bosses keeps its own members: Nadia and Priya, and nobody else." in effects["lines"]
    assert world.labels() == {WE: ("Nadia+Theo", "agreed"), THEM: ("Bosses", "agreed")}
    undo_merge(world, "Owners")
    assert world.labels() == before


def test_merging_a_member_reaches_a_scene_that_never_names_them(world):
    add_people(world, "Teo")
    add_group(world, "Owners", "Nadia+Teo", True)
    world.a.label({WE: "Owners"}), world.b.label({WE: "Nadia+Theo"})
    effects = merge(world, "Teo", "Theo")
    assert counts(effects)["disputes"] == 1
    assert "The members of Owners will follow." in effects["lines"]
    assert world.labels() == {WE: ("Owners", "agreed")}
    assert counts(undo_merge(world, "Teo"))["disputed"] == 1
    assert world.scene().state == "disputed"


def test_no_merge_or_undo_makes_a_group_contain_itself(world):
    add_group(world, "Band")
    add_group(world, "Staff", "Band")
    add_group(world, "Town", "Staff")
    add_group(world, "Crew")
    assert merge(world, "Band", "Town", refused=True)["code"] == "contains_itself"
    merge(world, "Staff", "Crew")
    set_members(world, "Band", "Town")
    assert undo_merge(world, "Staff", refused=True)["code"] == "contains_itself"


def test_a_group_is_split_into_a_group_with_the_same_members(world):
    scenes = (make_scene(f"f{n}", "Ann: we/Ann+Bo sing", episode=f"e{n}") for n in (1, 2))
    world.load(*scenes, mode=Mode.GOLD)
    add_group(world, "Duo", "Ann+Bo", True)
    assert counts(split(world, "Duo", "Later duo", ["e2"]))["labels"] == 1
    assert [world.labels(key)[I][0] for key in ("f1", "f2")] == ["Duo", "Later duo"]
    set_members(world, "Later duo", group=False)
    assert undo_split(world, "Later duo", refused=True)["code"] == "group_and_person"
    set_members(world, "Later duo")
    add_group(world, "Band", "Later duo")
    set_members(world, "Duo", "Ann+Band")
    assert undo_split(world, "Later duo", refused=True)["code"] == "contains_itself"
    set_members(world, "Duo", "Ann+Bo", True)
    undo_split(world, "Later duo")
    assert world.labels("f2")[I][0] == "Duo"


def test_a_works_group_holds_its_own_and_shared_members_and_is_a_label_only_there(world):
    def scene(work):
        return replace(make_scene(work, f"Ann ({work}): we sing", episode=work), work=work)

    world.load(scene("sea"), scene("land"))
    add_people(world, "Sun", "Moon")
    for key in ("sea", "land"):
        world.expert.decide(key, {I: "Sun+Moon"})
    assert (
        "another work"
        in add_group(world, "Crew", "Ann (land)", work="sea", refused=True)["message"]
    )
    assert counts(add_group(world, "Sky", "Sun+Moon", True, work="sea"))["grouped"] == 1
    assert [world.labels(key)[I][0] for key in ("sea", "land")] == ["Sky (sea)", "Moon+Sun"]

    add_people(world, "Star")
    add_group(world, "Crew", "Ann (sea)+Star", work="sea")
    for name, work in (("Star", "land"), ("Crew (sea)", "land"), ("Sky (sea)", None)):
        path = f"entities/{world.ids(name)[0]}/"
        assert world.expert.refused("PATCH", path, {"work": work})["code"] == "in_use"

    add_group(world, "Lights", work="land")
    assert counts(merge(world, "Lights (land)", "Sky (sea)"))["grouped"] == 1
    assert (Entity.objects.get(name="Sky (sea)").shared, world.labels("land")[I][0]) == (
        True,
        "Sky (sea)",
    )
    assert counts(undo_merge(world, "Lights (land)"))["ungrouped"] == 1
    assert world.labels("land")[I][0] == "Moon+Sun"


def test_a_group_that_a_merge_leaves_with_one_member_stays_apart_from_them(world):
    add_group(world, "Owners", "Nadia+Theo", True)
    agree(world, {WE: "Nadia+Theo", THEM: "Owners"})
    effects = merge(world, "Theo", "Nadia")
    assert (counts(effects)["singular"], counts(effects)["ungrouped"]) == (1, 1)
    assert "Owners will have one person as its only member, and stays plural." in effects["lines"]
    assert world.labels() == {WE: ("Nadia", "agreed"), THEM: ("Owners", "agreed")}


def test_previews_say_something_where_the_name_stays_or_no_member_is_known(world):
    agree(world, {THEM: "~*Players"})
    players = Entity.objects.get(name="Players").pk
    body = {"entities": [players], "preview": True}
    promoted = world.expert("POST", "entities/promote/", body | {"name": "Players"})["lines"]
    assert "1 label will name the new cast member instead." in promoted
    world.add_group("Army")
    merged = world.expert("POST", "merges/", body | {"into": world.ids("Army")[0]})["lines"]
    assert "Army still has no known members." in merged
