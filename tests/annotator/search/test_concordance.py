from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from annotator.annotation.models import Exposure
from annotator.corpus.models import Import, Scene
from annotator.exchange.importing.plan import Mode
from annotator.exchange.importing.restoring import restore
from annotator.search.models import SearchText
from tests.builders import Person, World, make_scene
from tests.data import FIXTURES


def hits(world, **query):
    reply = world.expert("GET", "concordance/", query)
    assert reply["count"] == len(reply["results"])
    return [(hit["scene"]["key"], hit["utterance"], hit["words"]) for hit in reply["results"]]


def load(world):
    world.load(
        make_scene("s1", "Nadia: You/Theo told YOU/Theo", "Theo: Été , 100% sure"),
        make_scene("s2", "Theo: you/Nadia guys", "Nadia: 我们走吧", episode="e2"),
        mode=Mode.GOLD,
    )


def test_hits_come_in_story_order_with_their_context_and_cost_nothing(world):
    load(world)
    World("Elsewhere").add_scenes()
    assert hits(world, words="you") == [("s1", 0, "You"), ("s1", 0, "YOU"), ("s2", 0, "you")]
    assert hits(world, words="you", episode="e2") == [("s2", 0, "you")]
    assert hits(world, words="ÉTÉ 100%") == [("s1", 1, "Été , 100%")]
    assert hits(world, words="们走") == [("s2", 1, "们走")]
    assert hits(world, words="_") == hits(world, words="y%") == hits(world, words="\\") == []
    [hit] = world.expert("GET", "concordance/", {"words": "tol*"})["results"]
    del hit["scene"]
    context = {"before": "You ", "words": "told", "after": " YOU"}
    assert hit == {"utterance": 0, "speakers": ["Nadia"], **context}
    assert not Exposure.objects.exists()


def test_a_search_needs_words_or_a_speaker(world):
    load(world)
    for query in ({}, {"words": " \u200b", "episode": "e1"}, {"words": "a" * 301}, {"words": "\0"}):
        assert world.expert.refused("GET", "concordance/", query)["status"] == 400


def test_pages_divide_the_hits_of_a_scene(world):
    words = [f"w{number}" for number in range(21)]
    lines = [f"Nadia: {' '.join(words[at : at + 3])}" for at in range(0, 21, 3)]
    world.load(make_scene("s1", *lines[:4]), make_scene("s2", *lines[4:]))
    query = {"words": "w*", "page_size": 5}
    pages = [world.expert("GET", "concordance/", query | {"page": n}) for n in range(1, 6)]
    assert [hit["words"] for page in pages for hit in page["results"]] == words
    assert {page["count"] for page in pages} == {21}
    assert world.expert.refused("GET", "concordance/", query | {"page": 6})["status"] == 404


def test_a_long_line_is_cut_between_words(world):
    world.load(make_scene("s1", f"Nadia: {'crumbs ' * 40}loaf{' crumbs' * 40}"))
    [hit] = world.expert("GET", "concordance/", {"words": "loaf"})["results"]
    assert {*hit["before"].split(), *hit["after"].split()} == {"…", "crumbs"}
    assert len(hit["before"] + hit["after"]) < 150


def test_a_speaker_is_followed_through_merges_and_splits(world):
    load(world)
    nadia, theo = world.ids("Nadia+Theo")
    assert hits(world, words="you", speaker=theo) == [("s2", 0, "you")]
    assert hits(world, speaker=nadia) == [("s1", 0, ""), ("s2", 1, "")]

    split = {"preview": False, "name": "Young Theo", "episodes": ["e2"]}
    world.expert("POST", f"entities/{theo}/split/", split)
    [young] = world.ids("Young Theo")
    assert hits(world, speaker=theo) == [("s1", 1, "")]
    assert hits(world, speaker=young, words="guys") == [("s2", 0, "guys")]

    world.expert("POST", "merges/", {"preview": False, "entities": [nadia], "into": young})
    assert hits(world, speaker=young) == [("s1", 0, ""), ("s2", 0, ""), ("s2", 1, "")]
    assert hits(world, speaker=nadia) == hits(world, speaker=young)
    [hit] = world.expert("GET", "concordance/", {"words": "told"})["results"]
    assert hit["speakers"] == ["Young Theo"]


def test_a_speaker_with_many_merged_names_is_found_under_each(world):
    names = [f"Sam{letter}" for letter in "abcdefghij"]
    world.load(make_scene("s1", *(f"{name}: Hello" for name in [*names, "Theo"])))
    first, *rest = world.ids("+".join(names))
    world.expert("POST", "merges/", {"preview": False, "entities": rest, "into": first})
    assert len(hits(world, speaker=first, words="hello")) == len(names)


def test_a_correction_and_its_undo_are_found_at_once(world):
    load(world)
    path = f"scenes/{world.scene().pk}/corrections/"
    line = {"utterance": 0, "text": "[An oven pings.]", "speakers": [], "direction": True}
    world.expert("POST", path, {"preview": False, "text_version": 0, "action": "insert", **line})
    assert hits(world, words="oven") == [("s1", 0, "oven")]
    assert hits(world, speaker=world.ids("Theo")[0], episode="e1") == [("s1", 2, "")]
    [correction] = world.expert("GET", path)["results"]
    world.expert("POST", f"corrections/{correction['id']}/undo/", {"preview": False})
    assert hits(world, words="oven") == []


def test_removed_scenes_and_those_of_an_unfinished_import_are_not_found(world):
    load(world)
    world.admin("POST", "bulk/remove/", {"preview": False, "episodes": ["e1"]})
    assert hits(world, words="you") == [("s2", 0, "you")]
    Scene.objects.update(hidden_by=Import.objects.create(slug=world.slug))
    assert hits(world, words="you") == []


def test_a_restored_project_file_is_searched_under_its_new_ids(world):
    load(world)
    world.project = restore("Copy", (FIXTURES / "formats/project.dramatis.zip").read_bytes())
    world.slug = world.project.slug
    world.expert = Person(world, "expert", "expert")
    scene = world.project.scenes.order_by("position").first()
    index, turn = next((i, u) for i, u in enumerate(scene.text.utterances) if u["speakers"])
    found = hits(world, words=turn["text"], speaker=turn["speakers"][0])
    assert (scene.key, index, turn["text"]) in found


def test_an_upgrade_indexes_the_stored_text(world):
    load(world)
    before = hits(world, words="you")
    SearchText.objects.all().delete()
    migration = import_module("annotator.search.migrations.0002_index_stored_text")
    migration.index_stored_text(apps, SimpleNamespace(connection=connection))
    assert hits(world, words="you") == before != []
