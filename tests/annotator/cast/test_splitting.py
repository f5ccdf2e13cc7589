import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotator.adjudication.models import Appearance
from annotator.annotation.models import AnswerVersion
from annotator.corpus import changes
from annotator.corpus.cast import characters
from annotator.corpus.models import Entity, Label, Project, SceneText
from annotator.exchange.importing import restoring
from annotator.exchange.importing.plan import Mode
from tests.annotator.exchange.helpers import export_bytes, exported
from tests.builders import SHE, WE, YOU, I, make_scene, run_jobs


@pytest.fixture
def world(world):
    world.load(*(make_scene(f"s{n}", episode=f"e{n}") for n in (1, 2, 3)))
    return world


def split(world, name, episodes, new, preview=False, call=None):
    body = {"episodes": episodes, "name": new, "preview": preview}
    return (call or world.expert)("POST", f"entities/{world.ids(name)[0]}/split/", body)


def undo(world, name, call=None):
    path = f"entities/{world.ids(name)[0]}/split/undo/"
    return (call or world.expert)("POST", path, {"preview": False})


def merge(world, name, into, call=None):
    body = {"entities": world.ids(name), "into": world.ids(into)[0], "preview": False}
    return (call or world.expert)("POST", "merges/", body)


def second_speakers(project):
    return [scene.utterances[1].speakers[0] for scene in exported(project).scenes]


def test_an_episode_that_is_only_a_number_is_called_an_episode(world):
    world.load(make_scene("s4", episode="4"))
    lines = split(world, "Theo", ["4"], "Old Theo", preview=True)["lines"]
    assert "In episode 4, annotators are offered Old Theo in place of Theo." in lines


def test_a_split_does_what_its_preview_said_and_an_undo_restores_everything(world):
    for _ in range(2):
        world.a.label({I: "Nadia", YOU: "Theo", WE: "Nadia+Theo", SHE: "Priya"})
        world.b.label({I: "Nadia", YOU: "Theo", WE: "Nadia+Theo", SHE: "Nadia"})
    world.expert.decide("s2", {SHE: "Theo"})

    def stored():
        answers = AnswerVersion.objects.values_list("content")
        agreement = world.expert("GET", "agreement/")["all"]
        return list(answers), list(SceneText.objects.values_list("utterances")), agreement

    before, labels = stored(), [world.labels("s1"), world.labels("s2")]
    counts = split(world, "Theo", ["e2"], "Old Theo", preview=True)["counts"]
    assert {name: count for name, count in counts.items() if count} == {
        "labels": 3,
        "utterances": 1,
        "scenes": 1,
        "answers": 2,
    }
    split(world, "Theo", ["e2"], "Old Theo")
    assert stored() == before
    assert world.labels("s1") == labels[0]
    assert world.labels("s2") == {
        I: ("Nadia", "agreed"),
        YOU: ("Old Theo", "agreed"),
        WE: ("Nadia+Old Theo", "agreed"),
        SHE: ("Old Theo", "expert"),
    }
    assert second_speakers(world.project) == ["Theo", "Old Theo", "Theo"]
    found = world.expert("GET", "labels/", {"word": "she"})["results"]
    assert [(row["speakers"], row["label"]) for row in found] == [(["Old Theo"], ["Old Theo"])]
    assert b"Old Theo" in export_bytes(world.project, format="csv").splitlines()[2]
    [listed] = world.expert("GET", "entities/splits/")["results"]
    assert (listed["name"], listed["original"], listed["episodes"]) == ("Old Theo", "Theo", ["e2"])
    assert world.project.events.last().text == "Split Old Theo from Theo, in e2."

    undo(world, "Old Theo")
    assert (stored(), [world.labels("s1"), world.labels("s2")]) == (before, labels)
    assert world.expert("GET", "entities/splits/")["count"] == 0
    assert world.expert("GET", "merges/")["count"] == 0
    assert [(c.name, c.aliases) for c in characters(world.project)] == [
        (name, ()) for name in ("Nadia", "Theo", "Priya")
    ]
    split(world, "Theo", ["e3"], "Old Theo")


def test_the_editor_follows_a_split_and_its_undoing(world):
    run_jobs()
    work = world.a.next()
    world.a.save(work, {YOU: "Theo"})
    split(world, "Theo", ["e1"], "Old Theo")

    def shown():
        now = world.a("GET", f"answers/{work['id']}/")
        names = {entity["id"]: entity["name"] for entity in now["entities"]}
        [suggested] = [m for m in now["suggested"]["mentions"] if m["span"] == list(YOU)]
        ids = [*now["content"]["mentions"][0]["entities"], *suggested["entities"]]
        context = world.a("GET", f"answers/{work['id']}/episode/")["results"][0]["lines"]
        cast = world.a("GET", "cast/", now["cast"])["results"]
        return {*map(names.get, ids), *context[1]["speakers"]}, [each["name"] for each in cast]

    assert shown() == ({"Old Theo"}, ["Nadia", "Priya", "Old Theo"])
    world.a.submit(work, {YOU: "Old Theo"})
    undo(world, "Old Theo")
    assert shown() == ({"Theo"}, ["Nadia", "Theo", "Priya"])


def test_the_rules_link_the_old_name_to_whoever_it_means_in_the_episode(world):
    world.load(*(make_scene(f"t{n}", "Nadia: I saw Theo .", episode=f"e{n}") for n in (1, 2)))
    split(world, "Theo", ["e2"], "The baker")
    run_jobs()
    named = [world.scene(key).suggestions.content["mentions"][-1] for key in ("t1", "t2")]
    assert [each["entities"] for each in named] == [world.ids("Theo"), world.ids("The baker")]


def test_splits_combine_with_merges_or_say_why_not(world):
    refused = world.expert.refused
    assert "no episode" in split(world, "Theo", ["e1", "e2", "e3"], "X", call=refused)["message"]
    assert split(world, "Theo", ["e1"], "priya", call=refused)["code"] == "name_taken"
    split(world, "Theo", ["e2", "e3"], "Old Theo")
    assert "already" in split(world, "Theo", ["e2"], "X", call=refused)["message"]
    assert "Undo the split" in merge(world, "Old Theo", "Theo", refused)["message"]
    assert "Merge into Old Theo" in merge(world, "Priya", "Theo", refused)["message"]
    split(world, "Old Theo", ["e3"], "Older Theo")
    assert "Undo that split first" in undo(world, "Old Theo", refused)["message"]
    merge(world, "Older Theo", "Priya")
    merge(world, "Theo", "Nadia")
    assert second_speakers(world.project) == ["Nadia", "Old Theo", "Priya"]
    assert "Undo that merge first" in undo(world, "Older Theo", refused)["message"]
    world.expert("POST", "merges/undo/", {"entities": world.ids("Older Theo"), "preview": False})
    undo(world, "Older Theo")
    undo(world, "Old Theo")
    assert second_speakers(world.project) == ["Nadia"] * 3
    world.expert("POST", "merges/undo/", {"entities": world.ids("Theo"), "preview": False})
    rows = world.expert("GET", f"entities/{world.ids('Theo')[0]}/episodes/")["results"]
    assert [row["utterances"] for row in rows] == [1, 1, 1]


def test_a_split_survives_an_import_again_and_the_project_file(world):
    scene = make_scene("g", episode="e2")
    world.load(scene, mode=Mode.GOLD)
    split(world, "Theo", ["e2"], "Old Theo")
    assert world.labels("g")[YOU] == ("Old Theo", "imported")
    for again in (scene, exported(world.project).scenes[2]):
        imported = world.load(again, mode=Mode.GOLD)
        assert (imported.labels, imported.new_cast) == (0, 0)
    restoring.restore("Copy", export_bytes(world.project, format="archive"))
    assert exported("copy").scenes == exported(world.project).scenes
    assert characters(Project.objects.get(slug="copy")) == characters(world.project)


steps = st.tuples(
    st.sampled_from(["split", "split", "merge", "undo"]),
    st.integers(0, 5),
    st.integers(0, 5),
    st.sets(st.sampled_from(["e1", "e2", "e3"]), min_size=1, max_size=2),
)


@settings(max_examples=6, suppress_health_check=list(HealthCheck))
@given(st.lists(steps, min_size=6, max_size=6))
def test_after_any_splits_merges_and_undoing_no_scene_is_out_of_date(world, history):
    def derived():
        rows = Appearance.objects.values_list("scene", "entity", "turns", "labels")
        return sorted(rows), sorted(Label.objects.values_list("scene", "begin", "entities"))

    with transaction.atomic():
        world.load(*(make_scene(f"s{n}", episode=f"e{n}") for n in (1, 2, 3)), mode=Mode.GOLD)
        members = world.project.entities.filter(kind__in=Entity.CAST, undone=False).order_by("-id")
        for number, (verb, first, second, episodes) in enumerate(history):
            one, other = (members.all()[n % members.count()] for n in (first, second))
            path = {
                "split": f"entities/{one.pk}/split/",
                "merge": "merges/",
                "undo": "merges/undo/" if one.merged_into_id else f"entities/{one.pk}/split/undo/",
            }[verb]
            body = {"episodes": sorted(episodes), "name": f"N{number}"} if verb == "split" else {}
            body |= {"entities": [one.pk]} if path.startswith("merges") else {}
            body |= {"into": other.pk} if verb == "merge" else {}
            assert world.expert.request("POST", path, body | {"preview": False}).status_code < 500
            before = derived()
            changes.changed_many(world.project, world.project.scenes.all())
            assert derived() == before
        transaction.set_rollback(True)
