from dataclasses import replace
from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from annotator.annotation.models import Answer
from annotator.corpus.models import Entity, Import, Project, Scene
from annotator.exchange.importing import lock, storing
from annotator.exchange.importing.plan import Mode
from annotator.lib.errors import Refused
from models_ml.scenes import Corpus, Span
from tests.builders import SHE, WE, YOU, I, make_scene


def every_row():
    kept = (model for model in apps.get_models() if model._meta.app_label != "jobs")
    return {model.__name__: model._base_manager.count() for model in kept}


def with_people(key):
    scene = make_scene(key, "Man: I/Man saw her/Woman", "Theo: Did she/Woman see you/Man ?")
    return replace(scene, people=frozenset({"Man", "Woman"}))


def test_gold_labels_are_final(world):
    world.load(make_scene("s1"), mode=Mode.GOLD)
    assert world.labels()[WE] == ("Nadia+Theo", "imported")
    assert (world.scene().state, world.a.next()) == ("complete", None)


@pytest.mark.parametrize("known", [False, True])
def test_gold_leaves_a_scene_with_a_blank_span_open(world, known):
    whole = make_scene("s1")
    if known:
        world.load(whole, mode=Mode.GOLD)
    rest = tuple(mention for mention in whole.mentions if mention.span != YOU)
    unfinished = replace(whole, mentions=rest, blank_spans=(Span(*YOU),))
    done = world.load(unfinished, make_scene("s2"), mode=Mode.GOLD)
    assert "1 scene has spans that nobody has labelled yet" in done.summary()
    assert dict(Scene.objects.values_list("key", "state")) == {"s1": "open", "s2": "complete"}
    for annotator in (world.a, world.b):
        work = annotator.next()
        assert len(work["given"]) == len(rest)
        annotator.submit(work, {YOU: "Theo"})
    assert (world.labels()[YOU], world.labels()[I]) == (("Theo", "agreed"), ("Nadia", "imported"))


def test_text_drops_the_mentions_and_those_who_are_only_mentioned(world):
    world.load(make_scene("s1", "Nadia: Ask Ilse/Ilse"))
    assert world.labels() == {}
    assert [each["name"] for each in world.a("GET", "cast/")["results"]] == ["Nadia"]


def test_a_file_without_mentions_waits_for_annotators_even_as_gold(world):
    world.load(make_scene("s1", "Nadia: I am here"), mode=Mode.GOLD)
    assert world.a.next()["scene"]["key"] == "s1"


@pytest.mark.parametrize(
    "options", [{"mode": Mode.GOLD}, {"mode": Mode.GIVEN}, {"mode": Mode.TEXT}, {"annotator": "x"}]
)
def test_importing_again_duplicates_nothing(world, options):
    scenes = (make_scene("s1"), with_people("s2"))
    world.load(*scenes, **options)
    before = every_row()
    assert "Nothing new" in world.load(*scenes, **options).summary()
    assert every_row() | {"Event": 0} == before | {"Event": 0}


def test_generic_people_belong_to_their_scene(world):
    world.load(with_people("s1"), with_people("s2"), mode=Mode.GOLD)
    assert Entity.objects.filter(name="Man", kind="generic").count() == 2
    assert [each["name"] for each in world.a("GET", "cast/")["results"]] == ["Theo"]


def test_in_an_answer_they_are_private_unless_they_speak(world):
    world.load(with_people("s1"), annotator="x")
    assert Answer.objects.get().latest.content["people"] == [{"id": -1, "name": "Woman"}]
    names = {entity["name"] for entity in world.a.next()["entities"]}
    assert names == {"Man", "Theo", "#GENERAL#", "#OTHER#"}


def test_answers_beyond_the_overlap_are_kept_as_extras(world):
    reports = [world.load(make_scene("s1"), annotator=name) for name in "xyz"]
    assert [report.extra_answers for report in reports] == [0, 0, 1]
    assert (world.scene().counted, world.labels()[I]) == (2, ("Nadia", "agreed"))


def test_an_imported_answer_respects_a_slot_that_someone_holds(world):
    world.load(make_scene("s1"), annotator="x")
    work = world.a.next()
    assert world.load(make_scene("s1"), annotator="y").extra_answers == 1
    assert world.a.submit(work, {I: "Nadia"})["standing"] == "counted"


def test_a_changed_answer_becomes_a_new_version(world):
    scene = make_scene("s1")
    world.load(scene, annotator="x")
    world.load(replace(scene, mentions=scene.mentions[:1]), annotator="x")
    answer = Answer.objects.get()
    assert (answer.versions.count(), len(answer.latest.content["mentions"])) == (2, 1)


def test_different_text_under_a_known_id_is_refused(world):
    world.add_scenes()
    before = every_row()
    with pytest.raises(Refused, match=r"different text(.|\n)*s1(.|\n)*\+ Theo: Other words"):
        world.load(make_scene("s2"), make_scene("s1", "Theo: Other words"))
    assert every_row() == before


def test_gold_never_overrides_annotators_work(world):
    world.add_scenes()
    world.a.label({YOU: "Theo"})
    with pytest.raises(Refused, match="already has annotators' work"):
        world.load(make_scene("s1"), mode=Mode.GOLD)


def test_given_labels_on_a_known_scene_do_not_finish_it(world):
    world.add_scenes()
    scene = make_scene("s1")
    world.load(replace(scene, mentions=scene.mentions[3:4]), mode=Mode.GIVEN)
    assert [mention["span"] for mention in world.a.next()["given"]] == [list(SHE)]


@pytest.mark.parametrize("character", ["\x00", "\ud83d"])
def test_text_that_no_database_can_hold_is_refused_by_place(world, character):
    with pytest.raises(Refused, match=r"s1.*s1_u0"):
        world.load(make_scene("s1", f"Theo: Bad{character}"))


@pytest.mark.parametrize("new_project", [False, True])
def test_an_import_is_hidden_until_it_ends_and_a_failed_one_leaves_nothing(world, new_project):
    corpus = Corpus("", tuple(with_people(f"s{number}") for number in range(250)))
    before = every_row()

    def fail_half_way(share, step):
        if Scene.with_hidden.exists():
            assert world.expert("GET", "scenes/")["count"] == world.a("GET", "cast/")["count"] == 0
            assert (world.a.next(), Project.objects.count()) == (None, 1)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        target = "New" if new_project else world.project
        storing.import_corpora(target, [corpus], annotator="x", progress=fail_half_way)
    assert every_row() == before


def test_the_remains_of_a_killed_import_are_cleared_by_the_next(world):
    import_lock = Import.objects.create(slug=world.slug)
    Scene.objects.create(
        project=world.project, key="s1", number=1, position=1, hidden_by=import_lock
    )
    with pytest.raises(lock.Busy):
        world.load(make_scene("s1"))
    Import.objects.update(touched_at=timezone.now() - timedelta(minutes=5))
    assert world.load(make_scene("s1")).new_scenes == 1


def test_a_tenth_is_held_out_and_two_scenes_of_any_ten(world):
    for first in range(10):
        world.load(make_scene(f"a{first}"))
    assert world.project.scenes.filter(split="dev").count() >= 2
    world.load(*(make_scene(f"b{number}", "Theo: Yes") for number in range(490)))
    assert 35 <= world.project.scenes.filter(split="dev").count() <= 65


def test_answers_under_a_strangers_name_do_not_let_the_stranger_in(world):
    world.load(make_scene("s1"), annotator="outsider")
    assert world.scene().counted == 1
    assert world.outsider.refused("GET", "")["status"] == 404
