"""The command, and the same from Python. Without the `db` fixture, any query fails a test."""

import csv
import json
import os
import re
import subprocess
import sys
from itertools import chain

import pytest
from django.core.management import CommandError, load_command_class

from annotator.exchange.formats import files
from annotator.exchange.formats.annotated import model_mark
from annotator.exchange.formats.parsed_file import Source
from annotator.exchange.labelling import label
from models_ml import corpus_json, model_file
from models_ml.errors import InputError
from models_ml.model_classes import model_class
from models_ml.registry import TRAINABLE, create_model
from models_ml.scenes import RESERVED, Corpus
from tests.annotator.exchange.helpers import command, export_bytes
from tests.builders import make_scene
from tests.data import FIXTURES, ROOT

SAMPLES = FIXTURES / "formats"
TALK = (
    "Nadia: I told you that it is late, and the oven is on.\nTheo: Did you see Pri at the door?\n"
)
GERMAN = "Ute: Ich habe dich nicht gesehen, und das ist nicht gut.\nJan: Ich bin auch nicht da.\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "talk.txt").write_text(TALK)
    (tmp_path / "cast.csv").write_text("name,aliases\nPriya Rao,Pri\nNadia Okafor,Nadia\n")
    return tmp_path


def predict(*arguments):
    chosen = {"--model", "--project"}.intersection(arguments)
    return command("predict", *arguments, *([] if chosen else ["--model", "rules"]))


def links(path):
    return [
        (*scene.words(mention.span), *sorted(mention.entities))
        for scene in corpus_json.load(path).scenes
        for mention in scene.mentions
    ]


def test_a_transcript_is_labelled_with_the_cast_list_beside_it(folder):
    said = predict("talk.txt", "cast.csv", "-o", "out.json")
    assert links("out.json") == [
        ("I", "Nadia Okafor"),
        ("you", "Theo"),
        ("you", "Nadia Okafor"),
        ("Pri", "Priya Rao"),
    ]
    assert "The language seems to be English (en)." in said
    assert "Wrote 4 mentions in 1 scene to out.json, model-labelled by rules." in said
    written = json.loads((folder / "out.json").read_text())
    assert written["model_labelled_by"] == "rules"
    for turn in written["episodes"][0]["scenes"][0]["utterances"]:
        assert [*map(len, turn["confidences"])] == [*map(len, turn["character_entities"])] == [2]


def test_every_sample_that_an_import_reads_is_labelled():
    left_out = ("README.md", "cast.csv", "project.dramatis.zip")
    for path in sorted(SAMPLES.iterdir()):
        if path.name not in left_out and not path.name.startswith("semeval"):
            assert any(label(path, model="rules").mentions()), path


@pytest.mark.parametrize("suffix", ["json", "conllu", "conll", "jsonlines"])
def test_an_output_names_its_model_and_imports_again(folder, suffix):
    labelled = label(SAMPLES / "play.txt", model="rules")
    labelled.write(f"out.{suffix}")
    (parsed,) = files.read([Source(f"out.{suffix}", (folder / f"out.{suffix}").read_bytes())])
    assert (parsed.error, model_mark.find(parsed)) == ("", "rules")
    words = [s.words(span) for s in parsed.corpus.scenes for span in s.spans()]
    assert words == [mention.words for mention in labelled.mentions()]
    if suffix != "conll":  # Its chains have no names.
        assert [s.mentions for s in parsed.corpus.scenes] == [
            s.mentions for s in labelled.corpus.scenes
        ]


def test_each_format_with_room_has_each_mention_s_confidence():
    labelled = label(SAMPLES / "play.txt", model="rules")
    expected = [mention.confidence for mention in labelled.mentions()]
    assert len(set(expected)) > 2
    rows = list(csv.DictReader(labelled.as_text("csv")[0].splitlines()))
    assert [float(row["confidence"]) for row in rows] == expected
    assert {row["how_settled"] for row in rows} == {"model-labelled by rules"}
    found = re.findall(r"confidence:([\d.]+)", labelled.as_text("corefud")[0])
    assert [*map(float, found)] == expected
    found = []
    for record in map(json.loads, labelled.as_text("jsonlines")[0].splitlines()):
        pairs = zip(chain(*record["clusters"]), chain(*record["confidences"]), strict=True)
        found += [confidence for _, confidence in sorted(pairs)]
    assert found == expected


def test_an_import_keeps_neither_the_mark_nor_the_confidences(world):
    predict("talk.txt", "-o", "out.json")
    said = command("import_corpus", world.slug, "out.json")
    assert "Its labels are a model's (rules)" in said
    assert not re.search(b"confidences|model_labelled", export_bytes(world.project, True))


def test_a_file_s_own_labels_are_left_out_and_its_spans_kept_only_on_request(folder):
    scene = make_scene("s1", "Nadia: I/Zed saw the baker/Zed and you .", "Theo: So ?")
    (folder / "gold.json").write_text(corpus_json.dumps(Corpus("gold", (scene,))))
    assert "labels (2) were left out" in predict("gold.json", "-o", "out.json")
    assert ("you", "Theo") in links("out.json")
    assert [(u.id, u.sentences) for u in corpus_json.load("out.json").scenes[0].utterances] == [
        (u.id, u.sentences) for u in scene.utterances
    ]
    predict("gold.json", "-o", "kept.json", "--keep-spans")
    assert links("kept.json") == [("I", "Nadia"), ("baker", "#OTHER#")]
    assert "Zed" not in (folder / "out.json").read_text()


def test_the_language_is_guessed_unless_it_is_given(folder):
    (folder / "de.txt").write_text(GERMAN)
    assert "German (de)" in predict("de.txt", "-o", "out.json")
    assert links("out.json")[:2] == [("Ich", "Ute"), ("dich", "Jan")]
    assert "seems" not in predict("de.txt", "-o", "out.json", "--language", "en")
    assert links("out.json") == []


def test_no_pronoun_is_marked_where_no_language_fits(folder):
    (folder / "fi.txt").write_text("Aino: Me lähdemme huomenna kotiin.\nEero: He tulevat.\n" * 50)
    assert "Warning: The text fits no language" in predict("fi.txt", "-o", "out.json")
    assert links("out.json") == []


def test_a_downloaded_model_keeps_its_language(folder):
    model_file.write(create_model("sieves", language="de"), "mine.zip")
    said = predict("talk.txt", "-o", "out.json", "--model", "mine.zip")
    assert "seems to be in English, but the model was trained for German" in said
    assert "Use the starter" in said
    assert "model-labelled by sieves (mine.zip)" in said


def test_a_model_whose_numbers_are_damaged_writes_nothing(folder):
    create_model("starter").save(folder)
    saved = json.loads((folder / "model.json").read_text())
    saved["calibration"] = dict.fromkeys(saved["calibration"], float("nan"))
    (folder / "model.json").write_text(json.dumps(saved))
    with pytest.raises(CommandError, match="damaged"):
        predict("talk.txt", "-o", "out.json", "--model", folder)
    assert not (folder / "out.json").exists()


def test_the_import_s_reading_flags_apply(folder):
    (folder / "t.csv").write_text("Qui;Quoi\nNad;I see you, and it is late.\nTheo;Is it, Nad?")
    flags = ["--column", "speaker=Qui", "--column", "text=Quoi", "--merge", "nad=Nadia"]
    predict("t.csv", "-o", "out.json", *flags)
    assert links("out.json") == [("I", "Nadia"), ("you", "Theo"), ("Nad", "Nadia")]


def test_a_project_lends_its_model_and_its_cast(world):
    command("import_corpus", world.slug, "cast.csv")
    said = predict("talk.txt", "-o", "out.json", "--project", world.slug)
    assert "model-labelled by rules" in said
    assert ("Pri", "Priya Rao") in links("out.json")
    assert not world.project.scenes.exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("talk.txt -o talk.txt --format json", "one of the files that are read"),
        (". -o out.json", "one of the files that are read"),
        ("absent.txt -o nowhere/out.json", "its folder does not exist"),
        ("absent.txt -o out.docx", "Cannot write the format .docx"),
        ("absent.txt -o out.json", "absent.txt: No such file"),
        ("cast.csv -o out.json", "no text to label"),
        (f"{SAMPLES}/project.dramatis.zip -o out.json", "is a whole project"),
        ("talk.txt -o out.json --model ranker", "has to be trained first"),
        ("talk.txt -o out.json --model oracle", "neither a file nor a model's name"),
        ("talk.txt -o out.json --model cast.csv", "cast.csv: This is not a model's file"),
        ("talk.txt -o out.json --keep-spans", "mark no spans"),
        ("talk.txt -o out.json --merge Nobody=Theo", "Nobody in these files"),
    ],
)
def test_a_failure_says_why_and_changes_no_file(folder, arguments, message):
    (folder / "out.json").write_text("earlier")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(CommandError, match=message):
        predict(*arguments.split())
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_the_help_and_the_manual_name_the_models_that_work_untrained():
    untrained = {n for n in TRAINABLE if getattr(model_class(n), "min_mentions", None) == 0}
    for name in untrained:
        assert next(label("talk.txt", model=name).mentions()).entities == {"Nadia"}
    parser = load_command_class("annotator.exchange", "predict").create_parser(
        "dramatis", "predict"
    )
    manual = re.search(r"\| `--model M` .*", (ROOT / "docs/predicting.md").read_text())[0]
    for text in (parser.format_help(), manual):
        assert set(re.findall(r"\w+", text)).intersection(TRAINABLE) == untrained


def test_from_python_every_fault_is_an_input_error():
    with pytest.raises(InputError, match="No such file"):
        label("absent.txt")
    with pytest.raises(InputError, match="no word lists for the language xx"):
        label("talk.txt", model="rules", language="xx")
    with pytest.raises(InputError, match="Cannot write"):
        label("talk.txt", model="rules").write("nowhere/out.json")


def test_the_manual_s_lines_run_with_the_starter_and_without_django(folder):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/predicting.md").read_text(), re.S)
    code = "".join([*blocks, "import sys\nassert 'django' not in sys.modules"])
    environment = os.environ | {"DRAMATIS_HOME": str(folder / "home"), "PYTHONPATH": str(ROOT)}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert printed.startswith("I Nadia ")
    assert json.loads((folder / "talk.json").read_text())["model_labelled_by"] == "starter"
    assert not (folder / "home").exists()


def test_a_models_file_in_place_of_a_text_is_named_as_that():
    model_file.write(create_model("sieves"), "model.zip")
    with pytest.raises(CommandError, match="a model's file, not a text"):
        predict("model.zip", "-o", "out.json")


def test_with_separate_casts_each_file_is_labelled_as_if_alone(folder):
    (folder / "mill.txt").write_text("Nadia: Is Theo here? I saw Pri.\nBo: You did not.\n")
    predict("talk.txt", "mill.txt", "-o", "one.json")
    assert links("one.json").count(("Theo", "Theo")) == 1

    merge = ("--merge", "bo=Boris")
    predict("talk.txt", "mill.txt", "cast.csv", "-o", "two.json", "--separate-casts", *merge)
    alone = []
    for work, flags in (("talk", ()), ("mill", merge)):
        predict(f"{work}.txt", "cast.csv", "-o", "alone.json", *flags)
        [scene] = corpus_json.load("alone.json").scenes
        whole = scene.people | RESERVED | {"Priya Rao"}  # She speaks in neither.
        alone += [
            (word, name if name in whole else f"{name} ({work})")
            for word, name in links("alone.json")
        ]
    assert links("two.json") == alone
    assert {("I", "Nadia Okafor (talk)"), ("I", "Nadia Okafor (mill)")} <= set(alone)
    assert [scene.work for scene in corpus_json.load("two.json").scenes] == ["talk", "mill"]
    with pytest.raises(CommandError, match="Nobody in these files is called “Al”"):
        predict("talk.txt", "mill.txt", "-o", "no.json", "--separate-casts", "--merge", "Al=Bo")


def test_with_separate_casts_a_listed_group_goes_to_the_work_of_its_members(folder):
    (folder / "mill.txt").write_text("Bo: I saw the crew and the bakers.\nAl: And the rivals?\n")
    groups = "the crew,yes,Bo;Al\nthe bakers,yes,Nadia;Theo\nthe rivals,yes,Bo;Theo\n"
    (folder / "cast.csv").write_text(f"name,group,members\n{groups}")
    predict("talk.txt", "mill.txt", "cast.csv", "-o", "out.json", "--separate-casts")
    found = dict(links("out.json"))
    assert (found["crew"], found["rivals"]) == ("the crew (mill)", "the rivals")
    assert found.get("bakers") != "the bakers (talk)"
    groups = corpus_json.load("out.json").scenes[1].groups
    assert groups["the rivals"].members == {"Bo (mill)", "Theo (talk)"}
