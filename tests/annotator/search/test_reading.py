from dataclasses import replace
from functools import partial

import pytest
from django.utils import timezone

from annotator.annotation.models import Exposure
from annotator.corpus.models import Role, Scene
from annotator.exchange.importing.plan import Mode
from annotator.search.reading import PAGE_SCENES
from models_ml import scenes as plain
from tests.builders import WE, YOU, I, World, make_scene
from tests.racing import at_once


def read(person, **query):
    return person("GET", "reading/", query)


def labels(scene):
    return [
        (line["text"][label["start"] : label["end"]], "+".join(label["names"]))
        for line in scene["lines"]
        for label in line["labels"]
    ]


def seen():
    rows = Exposure.objects.values_list("scene__key", "spans")
    return {key: {tuple(span[:4]) for span in spans} for key, spans in rows}


def test_an_episode_comes_a_page_at_a_time(world):
    assert read(world.expert)["scenes"] == []
    long = [make_scene(f"s{n}", f"Nadia: Number {n}") for n in range(2 * PAGE_SCENES + 1)]
    world.load(*long, make_scene("last", episode="another"))
    first = read(world.expert)
    ids = [entry["id"] for entry in first["contents"]]
    assert (first["episode"], first["episodes"], len(ids)) == ("e1", ["e1", "another"], len(long))
    second = read(world.expert, scene=ids[PAGE_SCENES + 5])
    third = read(world.expert, scene=second["later"])
    assert [scene["id"] for page in (first, second, third) for scene in page["scenes"]] == ids
    assert (first["earlier"], second["earlier"], third["later"]) == (None, ids[0], None)
    assert [scene["key"] for scene in read(world.expert, episode="another")["scenes"]] == ["last"]


def test_a_place_outside_the_project_is_not_found(world):
    world.add_scenes()
    other = World("Elsewhere")
    other.add_scenes()
    for query in ({"scene": other.scene().pk}, {"episode": "e9"}):
        assert world.expert.refused("GET", "reading/", query)["status"] == 404


def test_stage_directions_are_told_from_speech(world):
    said = (
        plain.Utterance("u0", (), "Enter Theo.", ()),
        plain.Utterance("u1", ("Theo",), "(Sighs) No,\nnever", (("No", ",", "never"),)),
        plain.Utterance("u2", ("Theo", "Nadia"), "So (truly)", (("So", "(", "truly", ")"),)),
    )
    world.load(plain.Scene("s1", "e1", said, title="Prologue"))
    [scene] = read(world.expert)["scenes"]
    assert scene["title"] == "Prologue"
    fields = ("speakers", "text", "direction", "inline_directions")
    assert [tuple(line[field] for field in fields) for line in scene["lines"]] == [
        ([], "Enter Theo.", True, []),
        (["Theo"], "(Sighs) No,\nnever", False, [[0, 7]]),
        (["Theo", "Nadia"], "So (truly)", False, []),
    ]


def test_without_labels_nothing_is_shown_or_ruled_out(world):
    world.add_scenes()
    world.a.label({I: "Nadia"}), world.b.label({I: "Nadia"})
    [scene] = read(world.expert)["scenes"]
    assert (labels(scene), scene["withheld"], seen()) == ([], None, {})
    world.configure(overlap=3)
    assert world.expert.next()["scene"]["key"] == "s1"


def test_labels_are_recorded_as_far_as_they_are_shown(world):
    world.configure(union_audit=1)
    world.add_scenes(3)
    world.a.label({I: "Nadia", YOU: "Theo", WE: "Nadia+Theo"})
    world.b.label({I: "Nadia", YOU: "Priya", WE: "Nadia+Priya"})
    world.a.label({I: "Nadia"})
    world.load(make_scene("elsewhere", episode="e2"), mode=Mode.GOLD)
    disputed, half_done, untouched = read(world.expert, labels=True)["scenes"]
    # "you" is disputed, and "we" waits for an audit.
    assert (labels(disputed), disputed["withheld"]) == ([("I", "Nadia")], None)
    for scene in (half_done, untouched):
        assert (labels(scene), scene["withheld"], scene["annotate"]) == ([], "open", "start")
    assert seen() == {"s1": {I}}
    assert world.expert.next()["scene"]["key"] == "s2"


def test_given_labels_cost_nothing(world):
    world.load(make_scene("s1", "Nadia: I/Nadia know"), mode=Mode.GIVEN)
    [scene] = read(world.expert, labels=True)["scenes"]
    assert (labels(scene), scene["annotate"], seen()) == ([("I", "Nadia")], "start", {})


def test_a_scene_that_i_have_begun_or_that_is_stale_shows_no_labels(world):
    world.add_scenes()
    world.expert.next()
    world.expert.member.answers.update(lease_until=timezone.now())
    world.a.label({I: "Nadia"}), world.b.label({I: "Nadia"})
    assert world.scene().state == "complete"
    world.load(make_scene("s2"), mode=Mode.GOLD)
    Scene.objects.filter(key="s2").update(stale=True)
    scenes = read(world.expert, labels=True)["scenes"]
    assert [(labels(s), s["withheld"]) for s in scenes] == [([], "open"), ([], "settling")]
    assert seen() == {}


def test_labels_find_their_words_where_the_tokens_do_not_spell_the_text(world):
    scene = make_scene("s1", "Nadia: So we/Nadia+Theo open")
    garbled = replace(scene.utterances[0], text="Quite another text")
    world.load(replace(scene, utterances=(garbled,)), mode=Mode.GOLD)
    assert read(world.expert)["scenes"][0]["lines"][0]["text"] == "Quite another text"
    assert labels(read(world.expert, labels=True)["scenes"][0]) == [("we", "Nadia+Theo")]


@pytest.mark.race
def test_labels_stay_on_their_words_while_the_text_is_corrected(transactional_db, world):
    world.load(make_scene("s1", "Nadia: I/Nadia told you/Theo"), mode=Mode.GOLD)
    path, rounds = f"scenes/{world.scene().pk}/corrections/", range(8)

    def correct():
        for version in rounds:
            edit = {"utterance": 0, "text": f"{'So ' * (version + 1)}I told you"}
            body = {"preview": False, "text_version": version, "action": "edit", **edit}
            world.admin("POST", path, body)

    def keep_reading(person):
        for _ in rounds:
            [scene] = read(person, labels=True)["scenes"]
            assert labels(scene) == [("I", "Nadia"), ("you", "Theo")]

    readers = [world.person(f"reader-{number}", Role.EXPERT) for number in range(3)]
    at_once(correct, *(partial(keep_reading, person) for person in readers))
    assert read(world.expert)["scenes"][0]["text_version"] == len(rounds)
