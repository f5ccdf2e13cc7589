"""Adding groups, changing their members and undoing that, on the API."""

from functools import partial

import pytest

from annotator.cast import groups
from annotator.cast.membership import MAX_MEMBERS
from annotator.corpus import changes
from annotator.corpus.models import Entity, Label, Role, Scene
from annotator.exchange.importing.plan import Mode
from annotator.lib.errors import Conflict
from models_ml.groups import Group
from tests.annotator.cast.helpers import (
    add_group,
    add_people,
    agree,
    cast,
    counts,
    merge,
    set_members,
    split,
    undo_change,
    undo_merge,
)
from tests.builders import SHE, THEM, WE, YOU, I, make_scene, run_jobs
from tests.racing import at_once


@pytest.fixture
def world(world):
    world.add_scenes()
    return world


def test_a_new_group_takes_the_labels_of_exactly_its_members_until_that_is_undone(world):
    agree(world, {WE: "Nadia+Theo", THEM: "Nadia+Theo+Priya"})
    before = world.labels()
    preview = add_group(world, "Owners", "Nadia+Theo", True, preview=True)
    assert counts(preview) == {"grouped": 1, "scenes": 1}
    assert "with Nadia and Theo, and nobody else" in preview["lines"][0]
    assert "Owners" not in cast(world)
    add_group(world, "Owners", "Nadia+Theo", True)
    assert world.labels() == {**before, WE: ("Owners", "agreed")}
    rows = cast(world)
    assert (rows["Owners"]["member_names"], rows["Owners"]["mentions"]) == (["Nadia", "Theo"], 1)
    assert (rows["Nadia"]["group_names"], rows["Priya"]["group_names"]) == (["Owners"], [])
    assert list(cast(world, "?group=true")) == ["Owners"]
    assert counts(undo_change(world, "Owners")) == {"ungrouped": 1, "scenes": 1}
    assert world.labels() == before
    assert world.expert("GET", "groups/changes/")["results"] == []
    history = [event["text"] for event in world.admin("GET", "history/?topic=cast")["results"]]
    assert history == [
        "Undid a change of Owners: now a group with no known members.",
        "Added Owners to the cast, as a group with Nadia and Theo, and nobody else.",
    ]


def test_a_cast_member_becomes_a_group_and_a_person_again(world):
    add_people(world, "Army")
    world.a.label({YOU: "Army", WE: "Army+Nadia"}), world.b.label({YOU: "Army", WE: "Theo+Nadia"})
    assert world.labels()[WE] == ("Army+Nadia+Theo", "union")
    assert counts(set_members(world, "Army")) == {
        "plural": 1,
        "lost_labels": 1,
        "disputed": 1,
        "incomplete": 1,
        "scenes": 1,
    }
    assert (Label.objects.get().plural, world.scene().state) == (True, "disputed")
    assert counts(set_members(world, "Army", group=False))["singular"] == 1
    assert (Label.objects.get(words="you").plural, world.scene().state) == (False, "complete")


def test_knowing_all_the_members_ends_a_dispute_also_through_another_group(world):
    add_group(world, "Owners", "Nadia+Theo")
    add_group(world, "Staff", "Owners+Priya", True)
    world.a.label({WE: "Staff"}), world.b.label({WE: "Nadia+Theo+Priya"})
    effects = counts(set_members(world, "Owners", "Nadia+Theo", True))
    assert (effects["disputes"], effects["complete"]) == (1, 1)
    assert world.labels() == {WE: ("Staff", "agreed")}


def test_only_the_scenes_that_a_change_reaches_are_settled_and_many_by_the_job(world, monkeypatch):
    monkeypatch.setattr(changes, "BATCH", 1)
    scenes = [make_scene(f"f{n}", "Ann: we/Ann+Bo sing") for n in range(3)]
    world.load(*scenes, mode=Mode.GOLD)
    assert counts(add_group(world, "Duo", "Ann+Bo")) == {}
    assert counts(set_members(world, "Duo", "Ann+Bo", True)) == {"grouped": 3, "scenes": 3}
    assert Scene.objects.filter(stale=True).count() == 2
    run_jobs()
    assert [world.labels(scene.id) for scene in scenes] == [{I: ("Duo", "imported")}] * 3


def test_a_preview_does_not_count_what_waits_for_an_audit(world):
    world.configure(agreed_audit=1)
    agree(world, {WE: "Nadia+Theo"})
    assert counts(add_group(world, "Owners", "Nadia+Theo", True, preview=True)) == {"scenes": 1}


def test_a_scenes_group_holds_its_people_but_only_those_whom_the_expert_may_know(world):
    world.add_scenes()
    agree(world, {I: "~Mum", YOU: "~Dad", WE: "~Mum+~Dad", THEM: "~Parents"})
    world.a.label({SHE: "~Cook", THEM: "~*Guests"})
    path = f"entities/{world.ids('Parents')[0]}/group/"
    assert [each["name"] for each in world.expert("GET", path)["people"]] == ["Dad", "Mum"]
    assert set_members(world, "Parents", "Cook", refused=True)["status"] == 404
    assert set_members(world, "Guests", "Nadia", refused=True)["status"] == 404
    assert add_group(world, "Family", "Mum", refused=True)["status"] == 404
    effects = counts(set_members(world, "Parents", "Mum+Dad", True))
    assert effects == {"grouped": 1, "plural": 1, "scenes": 1}
    assert world.labels()[WE] == ("Parents", "agreed")
    assert "Mum" not in world.admin("GET", "history/?topic=cast")["results"][0]["text"]
    world.admin("POST", "bulk/remove/", {"scenes": [world.scene().pk], "preview": False})
    assert world.expert("GET", "groups/changes/")["results"] == []


def test_a_group_that_annotators_are_sent_cannot_hold_someone_from_an_answer(world):
    guards = make_scene("g", "Guards: I told you that we open", people=["Guards"])
    world.admin("POST", "bulk/remove/", {"scenes": [world.scene().pk], "preview": False})
    world.load(guards)
    agree(world, {YOU: "~Captain"})
    assert set_members(world, "Guards", "Captain", refused=True)["status"] == 404


def test_what_cannot_be_a_group_is_refused_and_changes_nothing(world):
    add_group(world, "Owners", "Nadia")
    add_group(world, "Staff", "Owners")
    stored = list(Entity.objects.values())
    for message, *asked in (
        ("would contain itself", "Owners", "Owners"),
        ("would contain itself", "Owners", "Staff"),
        ("two or more", "Owners", "Nadia", True),
        ("two or more", "Owners", "", True),
        ("can hold only cast members", "Owners", "#OTHER#"),
        ("change nothing", "Owners", "Nadia"),
        ("no such", "#GENERAL#"),
    ):
        assert message in set_members(world, *asked, refused=True)["message"]
    assert (
        "Only a group" in set_members(world, "Theo", "Nadia", group=False, refused=True)["message"]
    )
    assert add_group(world, "nadia", refused=True)["code"] == "name_taken"
    body = {"members": list(range(1, MAX_MEMBERS + 2)), "preview": False}
    path = f"entities/{world.ids('Owners')[0]}/group/"
    assert "members" in world.expert.refused("POST", path, body)["fields"]
    assert list(Entity.objects.values()) == stored


def test_changes_are_undone_latest_first_and_never_into_a_cycle(world):
    add_group(world, "Band")
    add_group(world, "Staff", "Band")
    set_members(world, "Staff", "Nadia")
    set_members(world, "Band", "Staff")
    rows = world.expert("GET", "groups/changes/")["results"]
    assert [(row["name"], row["latest"]) for row in rows] == [
        ("Band", True),
        ("Staff", True),
        ("Staff", False),
    ]
    assert rows[2]["after"] == rows[1]["before"] == "a group with Band, among others"
    body = {"change": rows[2]["id"], "preview": False}
    assert "later change" in world.expert.refused("POST", "groups/changes/undo/", body)["message"]
    assert undo_change(world, "Staff", refused=True)["code"] == "contains_itself"
    undo_change(world, "Band"), undo_change(world, "Staff")
    assert cast(world)["Staff"]["member_names"] == ["Band"]
    add_group(world, "Crew")
    merge(world, "Staff", "Crew")
    assert "Undo that merge" in undo_change(world, "Staff", refused=True)["message"]


def test_a_member_who_was_merged_comes_back_with_the_undo_even_after_an_edit(world):
    add_people(world, "Teo")
    add_group(world, "Owners", "Teo")
    merge(world, "Teo", "Theo")
    set_members(world, "Owners", "Theo+Nadia", True)
    undo_merge(world, "Teo")
    assert cast(world)["Owners"]["member_names"] == ["Nadia", "Teo"]


def test_a_group_cannot_contain_itself_in_the_episodes_of_a_split(world):
    world.load(make_scene("s2", episode="e2"))
    add_group(world, "Owners", "Theo")
    split(world, "Theo", "Twins", ["e2"])
    assert set_members(world, "Twins", "Owners", refused=True)["code"] == "contains_itself"


def test_deleting_a_member_leaves_no_trace_and_the_members_not_all_known(world):
    add_people(world, "Ghost")
    add_group(world, "Owners", "Nadia+Ghost", True)
    set_members(world, "Owners", "Nadia+Theo+Ghost", True)
    world.a.label({WE: "Owners+Nadia"}), world.b.label({WE: "Owners"})
    assert world.labels() == {WE: ("Owners", "agreed")}
    effects = world.expert("POST", f"entities/{world.ids('Ghost')[0]}/delete/", {"preview": False})
    assert "They leave Owners, whose members are then not all known." in effects["lines"]
    assert counts(effects) == {"labels": 1, "scenes": 1}
    assert world.labels() == {WE: ("Nadia+Owners", "union")}
    for members in ("Nadia+Theo", "Nadia"):
        stored = Entity.objects.get(name="Owners")
        assert (stored.members, stored.all_known) == (sorted(world.ids(members)), False)
        undo_change(world, "Owners")


def test_a_group_is_deleted_only_once_no_label_names_it(world):
    agree(world, {WE: "Nadia+Theo"})
    add_group(world, "Owners", "Nadia+Theo", True)
    add_group(world, "Staff", "Owners+Priya", True)
    path = f"entities/{world.ids('Owners')[0]}/delete/"
    assert "not all are known" in world.expert.refused("POST", path, {"preview": False})["message"]
    undo_change(world, "Owners")
    world.expert("POST", path, {"preview": False})
    staff = cast(world)["Staff"]
    assert (staff["member_names"], staff["all_known"]) == (["Priya"], False)


def test_an_import_settles_what_its_groups_reach_and_can_be_undone(world):
    agree(world, {WE: "Nadia+Theo"})
    owners = world.add_group("Owners", "Nadia+Theo", all_known=True)
    groups.settle_imported(world.project, {owners.pk: Group()})
    assert world.labels() == {WE: ("Owners", "agreed")}
    undo_change(world, "Owners")
    assert world.labels() == {WE: ("Nadia+Theo", "agreed")}
    Entity.objects.filter(pk=owners.pk).update(members=[owners.pk])
    with pytest.raises(Conflict, match="Owners would contain itself"):
        groups.settle_imported(world.project, {owners.pk: Group()})


@pytest.mark.race
@pytest.mark.usefixtures("transactional_db")
def test_of_changes_that_together_make_a_cycle_one_is_refused(world):
    a, b, c, d = (world.add_group(name).pk for name in "ABCD")
    asked = (
        (f"entities/{a}/group/", {"members": [b]}),
        (f"entities/{b}/group/", {"members": [c]}),
        (f"entities/{c}/group/", {"members": [d]}),
        ("merges/", {"entities": [d], "into": a}),
    )
    experts = (world.person(f"expert-{number}", Role.EXPERT) for number in range(4))
    replies = at_once(
        *(
            partial(expert.request, "POST", path, {**body, "preview": False})
            for expert, (path, body) in zip(experts, asked, strict=True)
        )
    )
    assert sorted(reply.status_code for reply in replies) == [200, 200, 200, 409]
