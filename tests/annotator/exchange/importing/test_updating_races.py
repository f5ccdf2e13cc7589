"""An update while people go on working."""

from functools import partial

import pytest

from annotator.corpus.models import Import
from annotator.exchange.importing import uploads
from annotator.exchange.importing.copies.differences import UpdateChoices
from annotator.exchange.importing.plan import Mode
from annotator.exchange.importing.storing import import_corpora
from models_ml.scenes import Corpus
from tests.annotator.exchange.helpers import client_for, command, upload
from tests.builders import LINES, YOU, make_scene, run_jobs
from tests.racing import at_once

KEYS = [f"s{number}" for number in range(1, 7)]
LONGER = (LINES[0].replace(": I", ": So I"), *LINES[1:])


def update(world, *scenes, **options):
    corpora, choices = [Corpus("", scenes)], UpdateChoices(update=True)
    return import_corpora(world.project, corpora, Mode.TEXT, choices=choices, **options)


@pytest.mark.race
@pytest.mark.usefixtures("transactional_db")
def test_answers_that_come_in_meanwhile_land_on_their_words(world):
    world.add_scenes(len(KEYS))
    for _ in KEYS:
        world.a.label({YOU: "Theo"})
    crowd = [world.person(f"worker-{key}") for key in KEYS]
    submits = [partial(each.submit, each.next(), {YOU: "Theo"}) for each in crowd]
    scenes = [make_scene("first"), *(make_scene(key, *LONGER) for key in KEYS)]
    at_once(partial(update, world, *scenes), *submits)
    run_jobs()
    assert [world.labels(key) for key in KEYS] == [{(0, 0, 3, 4): ("Theo", "agreed")}] * len(KEYS)
    in_order = world.project.scenes.order_by("position").values_list("key", flat=True)
    assert list(in_order) == ["first", *KEYS]


def test_nobody_corrects_a_scene_between_its_comparison_and_its_update(world):
    world.add_scenes()
    body = {"preview": False, "text_version": 0, "action": "delete", "utterance": 1}
    refusals = set()

    def try_to_correct(share, step):
        if Import.objects.exists():
            path = f"scenes/{world.scene().pk}/corrections/"
            refusals.add(world.expert.refused("POST", path, body)["code"])

    done = update(world, make_scene("s1", *LONGER), progress=try_to_correct)
    assert (refusals, done.corrected_scenes) == ({"busy"}, 1)


def test_an_upload_that_waited_is_compared_with_what_came_first(world, tmp_path, monkeypatch):
    (first := tmp_path / "ep1.txt").write_text("Ada: We sail at dawn.\nBo: Not without me.")
    Import.objects.create(slug=world.slug)

    def other_import_ends(_):
        Import.objects.all().delete()
        command("import_corpus", world.slug, first)

    monkeypatch.setattr(uploads.time, "sleep", other_import_ends)
    job = upload(client_for(world.project, "owner"), {"ep1 (1).txt": first.read_bytes()})
    assert job["message"].startswith("Nothing new to import")
