"""`score`, `benchmark` and `reproduce`. No test here is given a database."""

import json
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from models_ml import corpus_json
from models_ml.acnn import reproduce
from models_ml.scenes import Corpus, Mention
from tests.models_ml.dialogue import PLAY, play


def run(*arguments):
    call_command(*map(str, arguments), stdout=(out := StringIO()))
    return out.getvalue()


def write(path, scenes):
    path.write_text(corpus_json.dumps(Corpus("", tuple(scenes))), encoding="utf-8")
    return path


def row(text, start):
    return next(line for line in text.splitlines() if line.startswith(start))[len(start) :].split()


@pytest.fixture
def train(tmp_path):
    return write(tmp_path / "train.json", play()[:4])


@pytest.fixture
def test(tmp_path):
    return write(tmp_path / "test.json", play()[18:])


def test_a_file_scores_100_against_itself():
    figures = json.loads(run("score", PLAY, PLAY, "--json"))
    for key in ("muc", "b3", "ceaf_e", "blanc", "lea", "micro", "macro"):
        assert figures[key] == pytest.approx({"precision": 1, "recall": 1, "f1": 1})
    assert row(run("score", PLAY, PLAY, "--protocol", "paper"), "BLANC") == ["100.00"] * 3


def test_score_names_the_scenes_that_differ(train, test):
    with pytest.raises(CommandError, match=r"Missing scenes: bakery_e01_c01.*Extra scenes: bakery"):
        run("score", train, test)


@pytest.mark.parametrize("model", [["sieves", "--detect"], ["acnn", "--vectors", "random"]])
def test_scoring_the_predictions_repeats_the_benchmark(model, train, test, tmp_path):
    out = tmp_path / "out.json"
    files = ["--train", train, "--test", test, "--predictions", out]
    benchmark = json.loads(run("benchmark", *files, "--json", "--model", *model))
    scored = json.loads(run("score", test, out, "--json"))
    assert benchmark["training"]["mentions"] == 85
    assert 0 < scored["b3"]["f1"] < 1
    for key, figures in scored.items():
        assert figures == (benchmark[key] if key == "entities" else _roughly(benchmark[key]))


def _roughly(value):
    nested = isinstance(value, dict) and "micro" in value
    return value if nested else pytest.approx(value)


@pytest.mark.parametrize("detect", [[], ["--detect"]])
def test_the_test_files_labels_change_no_prediction(detect, train, test, tmp_path):
    def hidden(scene):
        mentions = [] if detect else [Mention(m.span, frozenset("X")) for m in scene.mentions]
        return replace(scene, mentions=tuple(mentions))

    outs = []
    for gold in (test, write(tmp_path / "blank.json", map(hidden, play()[18:]))):
        outs.append(out := tmp_path / f"from-{gold.name}")
        files = ["--train", train, "--test", gold, "--predictions", out]
        run("benchmark", "--model", "ranking", *files, *detect)
    assert outs[0].read_text() == outs[1].read_text()


def test_benchmark_shows_each_sieves_gain_and_warns_of_overlap(train):
    text = run("benchmark", "--model", "sieves", "--train", train, "--test", PLAY)
    assert row(text, "pronouns")[1].startswith("(+")
    assert "were trained on, so their scores are too high: bakery_e01_c01" in text


@pytest.mark.parametrize(
    ("out", "cause"), [("test.json", "is an input"), ("no/out.json", "missing"), (".", "ordinary")]
)
def test_a_bad_destination_is_refused_before_training(out, cause, test, tmp_path):
    with pytest.raises(CommandError, match=cause):
        run("benchmark", "--model", "pairwise", "--test", test, "--predictions", tmp_path / out)


def test_reproduce_prints_the_tables_and_reuses_finished_runs(train, test, tmp_path, monkeypatch):
    runs = tmp_path / "runs"
    files = ["--train", train, "--dev", test, "--test", test, "--runs", runs]
    command = ["reproduce", *files, "--vectors", "random", "--epochs", 1]
    first = run(*command, "--seeds", 1)
    assert [line[:7] for line in first.splitlines() if line.startswith("Table")] == [
        f"Table {number}" for number in (6, 7, 8, 9)
    ]
    assert row(first, "B³ F1")[1::2] == ["70.6±0.3", "74.4±1.1", "77.6±1.0"]
    assert "±" not in row(first, "B³ F1")[0]
    assert row(first, "Plural F1")[4:] == ["-", "-"]

    # A second seed, as if it had scored ten points more.
    for path in list(runs.iterdir()):
        result = json.loads(path.read_text())
        result["b3"]["f1"] = (seen := result["b3"]["f1"]) + 0.1
        path.with_name(path.name.replace("-0-", "-1-")).write_text(json.dumps(result))
    monkeypatch.setattr(reproduce, "run_benchmark", lambda *a, **k: pytest.fail("trained again"))
    figures = json.loads(run(*command, "--seeds", 2, "--json"))["tables"]["6"]
    [figure] = [f for f in figures if (f["label"], f["condition"]) == ("B³ F1", result_of(path))]
    assert (figure["mean"], figure["deviation"]) == pytest.approx((seen + 0.05, 0.1 / 2**0.5))

    with pytest.raises(pytest.fail.Exception, match="trained again"):
        run(*command, "--epochs", 2)
    path.write_text("{")
    with pytest.raises(CommandError, match="damaged"):
        run(*command, "--seeds", 1)


def result_of(path):
    return path.name.partition("-0-")[0]


@pytest.mark.parametrize("option", ["--seeds", "--epochs"])
def test_reproduce_needs_a_seed_and_an_epoch(option, train, test):
    with pytest.raises(CommandError, match="At least one"):
        run("reproduce", "--train", train, "--test", test, "--vectors", "random", option, 0)
