"""Groups in answers, from a submit to the labels and the agreement report."""

import pytest

from annotator.corpus.models import Entity, Label
from annotator.corpus.reading import read_scenes
from models_ml.groups import Group
from tests.annotator.cast.helpers import split
from tests.builders import THEM, WE, YOU, I, make_scene


@pytest.fixture
def world(world):
    world.add_scenes()
    world.add_group("French army")
    world.add_group("English army")
    world.add_group("Owners", "Nadia+Theo", all_known=True)
    world.add_group("Bakers", "Nadia+Priya")
    return world


def settled(world, first, second):
    """What becomes of "we": its label and how it was settled, or why it is disputed."""
    for annotator, names in ((world.a, first), (world.b, second)):
        annotator.label({I: "Nadia", WE: names} if names else {I: "Nadia"})
    item = world.expert.review("s1")["items"][1]
    return item["dispute"]["reason"] if item["dispute"] else world.labels()[WE]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("French army", "French army", ("French army", "agreed")),
        ("French army", "English army", "group"),
        ("French army", "Nadia", "group"),
        ("French army", "#GENERAL#", "group"),
        ("French army+Nadia", "Nadia+Priya", "group"),
        ("French army", "French army+English army", "group"),
        ("French army", "", "unmarked"),
        ("French army", "French army+Nadia", ("French army+Nadia", "union")),
        ("Owners", "Nadia+Theo", ("Owners", "agreed")),
        ("Nadia+Theo", "Nadia+Theo", ("Owners", "agreed")),
        ("Owners+Nadia", "Owners", ("Owners", "agreed")),
        ("Nadia+Theo+Priya", "Owners+Priya", ("Owners+Priya", "agreed")),
        ("Owners", "Nadia+Theo+Priya", "group"),
        ("Nadia+Theo", "Nadia+Theo+Priya", "group"),
        ("Bakers", "Nadia+Priya", "group"),
        ("Nadia+Priya", "Nadia+Priya", ("Nadia+Priya", "agreed")),
        ("~*Parents", "~*Her folks", ("Parents", "agreed")),
        ("~*Parents", "~Parents", "group"),
    ],
)
def test_what_two_answers_come_to(world, first, second, expected):
    assert settled(world, first, second) == expected


def test_a_group_is_plural_in_the_labels_and_the_agreement_report(world):
    for annotator in (world.a, world.b):
        annotator.label({I: "Nadia", YOU: "French army", THEM: "~*Parents"})
    assert dict(Label.objects.values_list("words", "plural")) == {
        "i": False,
        "you": True,
        "them": True,
    }
    report = world.admin("GET", "agreement/")
    assert (report["singular"]["items"], report["plural"]["items"]) == (1, 2)
    total = world.admin("GET", "dashboard/statistics/")["report"]["total"]
    assert (total["singular"], total["plural"], total["group_links"]) == (1, 2, 2)
    [stored] = read_scenes(world.project, world.project.scenes.all())
    assert [mention.plural for mention in stored.scene.mentions] == [False, True, True]
    assert stored.scene.people == {"Parents"}
    assert stored.scene.groups["Owners"] == Group(frozenset(["Nadia", "Theo"]), all_known=True)


def test_an_expert_who_chooses_all_the_members_has_chosen_the_group(world):
    assert settled(world, "Nadia", "Theo") == "sets"
    world.expert.decide("s1", {WE: "Nadia+Theo"})
    assert world.labels()[WE] == ("Owners", "expert")


def test_a_person_who_becomes_a_group_in_a_revised_answer_is_paired_as_a_group(world):
    work = world.a.label({THEM: "~Parents"})
    world.b.label({THEM: "~*Parents"})
    world.a.submit(world.a("GET", f"answers/{work['id']}/"), {THEM: "~*Parents"})
    assert world.labels() == {THEM: ("Parents", "agreed")}
    assert Label.objects.get().plural


def test_an_expert_adds_a_group_to_a_scene(world):
    settled(world, "Nadia", "Theo")
    path = f"scenes/{world.scene().pk}/people/"
    added = world.expert("POST", path, {"name": "Audience", "group": True})
    world.expert.decide("s1", {WE: "Audience"})
    assert added["group"]
    assert Entity.objects.get(pk=added["id"]).scene == world.scene()
    assert Label.objects.get(words="we").plural


def test_an_auditor_who_names_the_members_matches_a_label_that_names_the_group(world):
    world.configure(agreed_audit=1)
    for annotator in (world.a, world.b):
        annotator.label({WE: "Owners+Priya"})
    world.expert.decide("s1", {WE: "Nadia+Theo+Priya"})
    agreed = world.admin("GET", "dashboard/audit/")["report"]["routes"][0]
    assert (agreed["audited"], agreed["matched"], agreed["upheld"]) == (1, 1, 1)


def test_a_group_that_is_split_stays_plural_in_the_agreement_report(world):
    world.load(make_scene("s2", episode="e2"))
    for annotator in (world.a, world.b) * 2:
        annotator.label({THEM: "French army"})
    split(world, "French army", "French rearguard", ["e2"])
    report = world.admin("GET", "agreement/")
    assert (report["singular"]["items"], report["plural"]["items"]) == (0, 2)
