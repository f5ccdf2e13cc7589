"""A model's predictions, imported as a source."""

import json
from dataclasses import replace

import pytest
from django.core.management import CommandError

from annotator.corpus import projects
from annotator.corpus.models import Entity
from annotator.exchange.formats.annotated import conll, corefud, jsonlines
from annotator.exchange.formats.parsed_file import Remarks
from annotator.exchange.importing.plan import Mode
from annotator.exchange.importing.predictions import prediction_import
from annotator.learning.models import SourcePrediction
from models_ml import corpus_json
from models_ml.groups import Group, Groups
from models_ml.scenes import Corpus, unlabelled
from tests.annotator.exchange.formats.helpers import SAMPLES
from tests.annotator.exchange.helpers import client_for, command, row_counts, upload
from tests.builders import LINES, SHE, THEM, WE, YOU, I, make_scene, run_jobs
from tests.data import real_data

pytestmark = pytest.mark.django_db
AS_SOURCE = ("--as", "suggestions", "--source", "big")
FORM = {"mode": "suggestions", "source": "big"}
STRANGERS = (
    "Nadia: I/NADIA told you/Teddy that we/Theo_Brandt+Waitress open at five .",
    "Theo: Did she/Waitress see you guys or them/Bakers ?",
    LINES[2],
)


@pytest.fixture
def run(world, tmp_path):
    """Imports a document, or a file's text, into a project with the scenes s1 and s2."""
    world.add_scenes(2)

    def run(written, *flags):
        path = tmp_path / "predictions"
        path.write_text(written if isinstance(written, str) else json.dumps(written))
        return command("import_corpus", world.slug, path, *(flags or AS_SOURCE))

    return run


def document(*scenes):
    return json.loads(corpus_json.dumps(Corpus("", scenes)))


def first_line(written):
    return written["episodes"][0]["scenes"][0]["utterances"][0]


def content(key="s1"):
    return SourcePrediction.objects.get(scene__key=key).content


def stored(what="entities", key="s1"):
    return {tuple(each["span"]): each[what] for each in content(key)["mentions"]}


def test_nothing_but_a_source_is_added_and_strange_scenes_are_named(world, run):
    before = row_counts()
    other_words = make_scene("s2", LINES[0].replace("five", "six"), *LINES[1:])
    said = run(document(make_scene("s1", *STRANGERS), other_words, make_scene("s9")))
    assert "no such id: s9." in said and "differ from this project's: s2." in said
    assert "Imported 6 predictions for 1 scene" in said and "activate the source" in said
    grown = {model.__name__ for model, rows in row_counts().items() if rows != before[model]}
    assert grown - {"Job"} == {"ModelVersion", "SourcePrediction", "Event"}
    assert world.admin("GET", "models/active/")["number"] == 0


def test_the_preview_lists_new_names_and_the_import_merges_them(world):
    world.add_scenes()
    Entity.objects.filter(name="Theo").update(aliases=["Teddy"])
    lines = [line.replace("Theo_Brandt", "Mr.Theo") for line in STRANGERS]
    scene = replace(make_scene("s1", *lines), groups=Groups({"Bakers": Group()}))
    files, call = (
        {"big.json": json.dumps(document(scene)).encode()},
        client_for(world.project, "al"),
    )
    shown = upload(call, files, "imports/preview/", **FORM)
    assert [list(each.values()) for each in shown["predictions"]["names"]] == [
        ["Waitress", 2, 1, False],
        ["Bakers", 1, 1, True],
        ["Mr.Theo", 1, 1, False],
    ]
    assert (shown["look_alikes"], shown["problem"]) == ([["Theo", "Mr.Theo"]], "")
    assert not world.project.versions.exists()

    typo = upload(call, files, "imports/preview/", choices={"merges": {"Mr.Theo": "Teo"}}, **FORM)
    assert "neither in the cast nor in these files" in typo["problem"]
    assert typo["predictions"]["names"] == shown["predictions"]["names"]
    job = upload(call, files, choices={"merges": {"Mr.Theo": "Theo"}}, **FORM)
    assert (job["state"], job["result"]["version"]) == ("done", 1)
    nadia, theo = world.ids("Nadia+Theo")
    found = stored()
    assert [found[span] for span in (I, YOU, WE, SHE, THEM)] == [
        *([nadia], [theo], [-1, theo], [-1], [-2])
    ]
    assert content()["people"] == [
        {"id": -1, "name": "Waitress"},
        {"id": -2, "name": "Bakers", "group": True},
    ]


def test_a_scenes_own_speaker_and_a_group_of_known_members_are_no_new_people(world, run):
    lines = ("Waiter: I/Waiter see them/Owners", "Nadia: No")
    world.load(make_scene("cafe", *lines, people=["Waiter"]), mode=Mode.TEXT)
    owners = Groups({"Owners": Group(frozenset({"Nadia", "Theo"}), all_known=True)})
    run(document(replace(make_scene("cafe", *lines), groups=owners)))
    assert list(stored(key="cafe").values()) == [world.ids("Waiter"), world.ids("Nadia+Theo")]


def test_confidences_go_with_their_mentions_in_any_order(run):
    written = document(make_scene("s1"))
    first_line(written)["character_entities"][0].reverse()
    first_line(written)["confidences"] = [[0.1, 0.5, 1]]
    said = run(written)
    found = stored("confidence")
    assert [found[span] for span in (I, YOU, WE)] == [1, 0.5, 0.1]
    assert found[SHE] == prediction_import.DEFAULT_CONFIDENCE
    assert "4 mentions have no confidence" in said and "1 mention has a confidence under" in said


@pytest.mark.parametrize(
    ("confidences", "cause"),
    [
        ([[0.5, 90, 0.5]], "from 0 to 1, not 90"),
        ([[0.5, "high", 0.5]], 'not "high"'),
        ([[0.5, True, 0.5]], "not true"),
        ([[0.5, float("nan"), 0.5]], "not null"),
        ([[0.5]], "Sentence 1 has 1 for 3"),
        ([], "has 0 lists"),
        ([0.5, 0.5, 0.5], "one list of numbers for each sentence"),
    ],
)
def test_bad_confidences_are_refused(run, confidences, cause):
    written = document(make_scene("s1"))
    first_line(written)["confidences"] = confidences
    with pytest.raises(CommandError, match=f"Scene s1, utterance s1_u0: .*{cause}"):
        run(written)


@pytest.mark.parametrize("writer", [conll, corefud, jsonlines])
def test_every_format_with_mentions_is_read(world, run, writer):
    run("".join(writer.write([make_scene("s1")], Remarks())))
    assert (stored()[I], stored()[SHE]) == (world.ids("Nadia"), world.ids("Priya"))


def test_other_tokens_for_the_same_words_misplace_nothing(world, run):
    cut = ("Nadia: I to/Theo ld you/Theo", "Nadia: that we/Nadia openat five.", *LINES[1:])
    said = run(document(make_scene("s1", *cut)))
    assert "1 mention is left out" in said
    found = stored()
    assert (len(found), found[YOU], found[WE]) == (6, world.ids("Theo"), world.ids("Nadia"))


def test_an_accent_may_be_a_character_of_its_own(world, run):
    world.load(make_scene("cafe", "Nadia: Caf\u00e9 for me"))
    run(document(make_scene("cafe", "Nadia: Cafe\u0301 for me/Nadia")))
    assert stored(key="cafe") == {(0, 0, 2, 3): world.ids("Nadia")}


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--as", "suggestions"), "Name the source"),
        (("--as", "suggestions", "--source", " LLM"), "kept for"),
        (("--as", "suggestions", "--source", "x" * 101), "at most 100"),
        (("--source", "big"), "Only suggestions have a source"),
        ((*AS_SOURCE, "--update"), "change no text"),
        ((*AS_SOURCE, "--merge", "Nobody=Theo"), "Nobody in these files"),
    ],
)
def test_choices_that_make_no_sense_are_refused(run, flags, cause):
    with pytest.raises(CommandError, match=cause):
        run(document(make_scene("s1")), *flags)


def test_a_file_without_usable_predictions_leaves_nothing(world, run):
    before = row_counts()
    with pytest.raises(CommandError, match="holds no predictions"):
        run((SAMPLES / "transcript.txt").read_text())
    with pytest.raises(CommandError, match=r"No scene of these files matches.*s9"):
        run(document(make_scene("s9")))
    assert row_counts() == before


def test_a_failure_half_way_leaves_nothing(world, run, monkeypatch):
    def disk_full(source):
        raise OSError("No space left on device")

    monkeypatch.setattr(prediction_import, "put_to_use", disk_full)
    before = row_counts()
    with pytest.raises((CommandError, OSError)):
        run(document(make_scene("s1")))
    assert row_counts() == before


def test_the_language_models_run_scores_as_it_was_measured():
    command("import_corpus", "friends", real_data("friends/dev.json"))
    project = projects.find("friends")
    project.scenes.update(split="dev")
    said = command("import_corpus", "friends", real_data("language-model/dev.json"), *AS_SOURCE)
    assert "Imported 3,932 predictions for 122 scenes" in said
    run_jobs()
    scores = project.versions.get(source="big").scores
    assert (scores["scenes"], scores["exact"]) == (122, pytest.approx(0.852, abs=0.005))


def test_a_scene_without_predictions_is_named_and_left_out(run):
    said = run(document(unlabelled(make_scene("s1")), make_scene("s2")))
    assert "1 scene is left out, since the file has no prediction there: s1." in said
    assert [each.scene.key for each in SourcePrediction.objects.all()] == ["s2"]


def test_other_speakers_and_the_starters_own_predictions_are_warned_of(run):
    other = make_scene("s1", LINES[0].replace("Nadia:", "Priya:"), *LINES[1:])
    said = run({"model_labelled_by": "the starter", **document(other, make_scene("s2"))})
    assert "speakers are not this project's, so “I” and “you” may be wrong there: s1." in said
    assert "These predictions are by the starter." in said
