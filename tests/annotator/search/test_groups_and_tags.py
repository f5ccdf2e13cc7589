import pytest

from annotator.annotation.models import Exposure
from annotator.corpus.models import Entity
from tests.builders import SHE, THEM, WE, YOU, YOU_PLURAL, I, make_scene


@pytest.fixture
def world(world):
    world.add_scenes()
    world.define_tags("quoted", "royal")
    return world


def agree(world, sets):
    world.a.label(sets), world.b.label(sets)


def found(world, *fields, path="labels/", **query):
    rows = world.expert("GET", path, query)["results"]
    return [tuple(row[f] for f in ("words", *fields)) if fields else row["words"] for row in rows]


def exactly(world, names):
    return found(world, exactly=",".join(map(str, world.ids(names))))


def test_a_person_is_found_in_the_groups_that_they_are_known_to_belong_to(world):
    world.add_group("Bakers", "Nadia+Theo", all_known=True)
    world.add_group("Town", "Bakers")
    world.add_group("Army")
    agree(world, {YOU: "Theo", WE: "Nadia+Theo", SHE: "Army", THEM: "Town+Priya"})
    theo, priya, bakers = world.ids("Theo+Priya+Bakers")
    assert found(world, "label", "groups", "through", entity=theo) == [
        ("you", ["Theo"], [], []),
        ("we", ["Bakers"], ["Bakers"], ["Bakers"]),
        ("them", ["Priya", "Town"], ["Town"], ["Town"]),
    ]
    assert found(world, entity=theo, direct=True) == ["you"]
    assert found(world, "through", entity=priya) == [("them", [])]
    assert found(world, "through", entity=bakers) == [("we", []), ("them", ["Town"])]
    assert found(world, plural=True) == ["we", "she", "them"]
    assert found(world, plural=False) == ["you"]


def test_a_scenes_group_finds_its_members_too(world):
    agree(world, {I: "Nadia", WE: "~*Staff"})
    Entity.objects.filter(name="Staff").update(members=world.ids("Theo"))
    assert found(world, "through", entity=world.ids("Theo")[0]) == [("we", ["Staff"])]
    assert found(world, entity=world.ids("Priya")[0]) == []


def test_an_exact_set_finds_every_label_that_means_it(world):
    world.add_group("Bakers", "Nadia+Theo", all_known=True)
    world.add_group("Town", "Nadia+Theo")
    everyone = {YOU_PLURAL: "Bakers+Priya", THEM: "Nadia+Theo+Priya"}
    agree(world, {I: "Nadia", WE: "Nadia+Theo", SHE: "Town", **everyone})
    assert exactly(world, "Theo+Nadia") == exactly(world, "Bakers") == ["we"]
    assert exactly(world, "Nadia+Theo+Priya") == exactly(world, "Priya+Bakers") == ["you", "them"]
    assert (exactly(world, "Nadia"), exactly(world, "Town")) == (["I"], ["she"])
    assert exactly(world, "Nadia+Priya") == []
    for bad in ("1,,2", "Nadia", "0", "9999999999"):
        assert "exactly" in world.expert.refused("GET", "labels/", {"exactly": bad})["fields"]


def test_members_follow_a_split_in_its_episodes(world):
    world.load(make_scene("s2", episode="e2"))
    world.add_group("Bakers", "Nadia+Theo", all_known=True)
    agree(world, {WE: "Bakers"})
    agree(world, {THEM: "Bakers"})
    [theo] = world.ids("Theo")
    body = {"episodes": ["e2"], "name": "Old Theo", "preview": False}
    world.expert("POST", f"entities/{theo}/split/", body)
    assert found(world, "through", entity=theo) == [("we", ["Bakers"])]
    assert found(world, "through", entity=world.ids("Old Theo")[0]) == [("them", ["Bakers"])]
    assert (exactly(world, "Nadia+Theo"), exactly(world, "Nadia+Old Theo")) == (["we"], ["them"])
    assert exactly(world, "Bakers") == ["we", "them"]


def test_tags_are_found_and_shown_until_they_are_removed(world):
    world.add_group("Army")
    world.a.label({I: "Nadia@royal@quoted", WE: "Nadia+Theo@royal", THEM: "Army@royal"})
    world.b.label({I: "Nadia", WE: "Nadia+Priya", THEM: "Theo"})
    quoted, royal = world.tag_ids("quoted", "royal")

    def read():
        [scene] = world.expert("GET", "reading/", {"labels": True})["scenes"]
        return [label["tags"] for line in scene["lines"] for label in line["labels"]]

    assert found(world, "tags", tag=royal) == [("I", ["quoted", "royal"]), ("we", ["royal"])]
    assert found(world, tag=quoted) == ["I"]
    assert found(world, path="disagreements/", tag=royal) == ["we"]
    assert found(world, "tags", "groups", path="disagreements/") == [
        ("we", ["royal"], []),
        ("them", [], ["Army"]),
    ]
    assert read() == [["quoted", "royal"], ["royal"]]

    world.admin("PATCH", f"tags/{royal}/", {"removed": True})
    assert found(world, tag=royal) == found(world, path="disagreements/", tag=royal) == []
    assert ([tags for _, tags in found(world, "tags")], read()) == ([["quoted"], []],) * 2
    world.admin("PATCH", f"tags/{royal}/", {"removed": False})
    assert found(world, tag=royal) == ["I", "we"]


def test_no_filter_or_count_tells_of_an_audit_or_an_open_scene(world):
    world.configure(union_audit=1)
    world.add_group("Bakers", "Nadia+Theo+Priya", all_known=True)
    world.a.label({I: "Nadia@quoted", WE: "Nadia+Theo@royal"})
    world.b.label({I: "Nadia", WE: "Nadia+Priya@royal"})
    quoted, royal = world.tag_ids("quoted", "royal")

    def uses():
        return [world.admin("GET", f"tags/{tag}/use/")["labels"] for tag in (quoted, royal)]

    assert world.labels()[WE] == ("Bakers", "union")
    assert found(world, tag=royal) == found(world, path="disagreements/", tag=royal) == []
    assert found(world, entity=world.ids("Theo")[0]) == exactly(world, "Bakers") == []
    assert uses() == [1, 0]
    assert not Exposure.objects.exists()
    world.expert.decide("s1", {I: "Theo"})
    world.configure(overlap=3)
    assert uses() == [0, 0]
    assert world.admin.refused("GET", "tags/99/use/")["status"] == 404


def test_the_reading_view_names_only_the_entities_that_are_on_show(world):
    world.configure(union_audit=1)
    world.a.label({WE: "Nadia+~Cook", THEM: "~*Army"})
    world.b.label({WE: "Nadia+Theo", THEM: "~*Army"})
    world.add_scenes()
    Entity.objects.filter(name="Theo").update(colour=7)
    assert world.expert("GET", "reading/")["scenes"][0]["entities"] == []
    scene, untouched = world.expert("GET", "reading/", {"labels": True})["scenes"]
    entities = {each["name"]: each for each in scene["entities"]}
    assert (list(entities), untouched["entities"]) == (["Nadia", "Theo", "Priya", "Army"], [])
    assert (entities["Theo"]["colour"], entities["Army"]["group"]) == (7, True)
    assert scene["lines"][1]["labels"][0]["entities"] == [entities["Army"]["id"]]
