"""An annotator is scored on whom they meant, however they named them."""

from tests.annotator.crowd.helpers import RIGHT, add_checks, row_of, sample
from tests.builders import SHE, THEM, WE


def test_a_group_and_all_its_members_are_equally_right_in_a_check_scene(world):
    world.add_scenes()
    world.add_group("Owners", "Nadia+Theo", all_known=True)
    world.add_group("Bakers", "Nadia+Theo")
    add_checks(world, 1, ordinary=1, newcomer_check_rate=1)
    assert world.labels("c1")[WE] == ("Owners", "imported")
    answers = {world.a: "Nadia+Theo", world.b: "Owners", world.c: "Bakers"}
    for annotator, names in answers.items():
        annotator.label(RIGHT | {WE: names})
    assert [sample(row_of(world, each)["checks"]) for each in answers] == [(7, 7), (7, 7), (6, 7)]


def test_an_added_group_agrees_with_a_peers_group_but_not_with_their_person(world):
    world.add_scenes()
    world.a.label({THEM: "~*Parents", SHE: "~*Staff"})
    world.b.label({THEM: "~*Folks", SHE: "~Cook"})
    assert sample(row_of(world, world.a)["peers"]) == (1, 2)
