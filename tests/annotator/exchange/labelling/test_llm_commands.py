"""`predict` and `benchmark` with `--model llm`."""

import json

import pytest
from django.core.management import CommandError

from models_ml import corpus_json
from tests.annotator.exchange.helpers import command
from tests.llm_server import StandIn
from tests.models_ml.dialogue import PLAY

TALK = "Nadia: I told you that it is late.\nTheo: Did you see her at the door?\n"
PREDICT = ("predict", "talk.txt", "-o", "out.json", "--model", "llm")
KEY = "sk-secret-0123456789"


@pytest.fixture(autouse=True)
def stand_in(tmp_path, monkeypatch, settings):
    settings.HOME = tmp_path
    monkeypatch.chdir(tmp_path)
    (tmp_path / "talk.txt").write_text(TALK)
    with StandIn(KEY) as server:
        for name, value in {"ADDRESS": server.address, "MODEL": server.model, "KEY": KEY}.items():
            monkeypatch.setenv(f"DRAMATIS_LLM_{name}", value)
        yield server


def test_predict_shows_the_tokens_and_pays_once(stand_in, tmp_path, capsys):
    (tmp_path / "rules.md").write_text("Pets are people.")
    arguments = [*PREDICT, "--guidelines", "rules.md", "--language", "en"]
    assert "model-labelled by llm (stand-in)" in command(*arguments)
    [scene] = corpus_json.load("out.json").scenes
    assert [scene.words(m.span)[0] for m in scene.mentions] == ["I", "you", "you", "her"]
    said = capsys.readouterr().err
    assert said.index("will take about") < said.index("Used ")
    command(*arguments)
    assert "Used 0 tokens" in capsys.readouterr().err
    [request] = stand_in.requests
    assert "Pets are people." in request.text
    assert not any(KEY in file.read_text() for file in tmp_path.rglob("*.json"))


def test_in_a_language_without_word_lists_the_model_finds_the_mentions(tmp_path):
    (tmp_path / "talk.txt").write_text("Aino: Minä tulen.\nEero: Sinä myöhästyt.\n", "utf-8")
    assert "finds the mentions itself" in command(*PREDICT)
    [scene] = corpus_json.load("out.json").scenes
    assert [scene.words(m.span) for m in scene.mentions] == [("Minä",), ("Sinä",)]


def test_predict_warns_of_scenes_that_failed(stand_in):
    stand_in.script("refuse")
    said = command("predict", PLAY, *PREDICT[2:])
    assert "Warning: The language model gave no labels for 1 of" in said


def test_benchmark_scores_it(stand_in, tmp_path):
    arguments = ["benchmark", "--model", "llm", "--test", PLAY, "--cache", "kept", "--json"]
    result = json.loads(command(*arguments))
    assert (result["model"], result["notes"]) == ("llm", [])
    assert len(list((tmp_path / "kept").iterdir())) == len(stand_in.requests) > 10


@pytest.mark.parametrize(
    ("variables", "flags", "message"),
    [
        ({"ADDRESS": ""}, [], "needs DRAMATIS_LLM_ADDRESS"),
        ({"CONTEXT": "8k"}, [], "DRAMATIS_LLM_CONTEXT must be a whole number"),
        ({}, ["--token-limit", "10"], "Stopped at the token limit"),
        ({}, ["--token-limit", "10", "--model", "rules"], "are for --model llm"),
        ({}, ["--guidelines", "missing.md"], "missing.md"),
    ],
)
def test_nothing_is_sent_or_written(stand_in, tmp_path, monkeypatch, variables, flags, message):
    for name, value in variables.items():
        monkeypatch.setenv(f"DRAMATIS_LLM_{name}", value)
    with pytest.raises(CommandError, match=message):
        command(*PREDICT, *flags)
    assert not stand_in.requests
    assert not (tmp_path / "out.json").exists()
