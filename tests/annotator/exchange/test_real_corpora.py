"""Public corpora through the commands, against figures that were computed elsewhere."""

import json
from io import StringIO

import pytest
from django.core.management import call_command

from tests.data import real_data

pytestmark = pytest.mark.django_db


def dramatis(*arguments):
    output = StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


def utterances(path):
    """Read without the product's reader, so that its mistakes cannot cancel out."""
    return {
        (episode["episode_id"], scene["scene_id"], turn["utterance_id"]): turn
        for episode in json.loads(path.read_text())["episodes"]
        for scene in episode["scenes"]
        for turn in scene["utterances"]
    }


def mentions(path):
    return {
        (key, sentence, begin, end): frozenset(names)
        for key, turn in utterances(path).items()
        for sentence, row in enumerate(turn["character_entities"])
        for begin, end, *names in row
    }


def import_answers(folder, *names):
    for name in names:
        path = real_data(f"double-annotation/{folder}/{name}.json")
        dramatis("import_corpus", "p", path, "--annotator", name)
    return json.loads(dramatis("agreement", "p", "--json"))


@pytest.mark.parametrize("name", ["dev", "test"])
def test_friends_comes_back_as_it_went_in(tmp_path, name):
    source, exported = real_data(f"friends/{name}.json"), tmp_path / "out.json"
    dramatis("import_corpus", "p", source)
    dramatis("export_corpus", "p", "--format", "json", "-o", exported)
    before, after = (
        [(key, t["speakers"], t["transcript"], t["tokens"]) for key, t in utterances(path).items()]
        for path in (source, exported)
    )
    assert after == before
    assert mentions(exported) == mentions(source)


def test_two_simulated_answers_give_the_expected_report_and_export(tmp_path):
    folder = real_data("double-annotation/simulated")
    expected = json.loads((folder / "expected.json").read_text())
    report = import_answers("simulated", "a", "b")
    for kind in ("all", "singular", "plural"):
        assert report[kind]["items"] == expected[kind]["items"]
        assert {key: report[kind][key] for key in expected[kind]} == pytest.approx(
            expected[kind], abs=0.005
        )
    assert report["mention_f1"] == pytest.approx(expected["mention_f1"], abs=0.0001)
    assert {route: n for route, n in report["resolution"].items() if n} == expected["resolution"]

    exported = tmp_path / "out.json"
    assert "Left out" in dramatis("export_corpus", "p", "--format", "json", "-o", exported)
    dramatis("export_corpus", "p", "--format", "json", "-o", exported, "--include-open")
    a, b, labels = map(mentions, (folder / "a.json", folder / "b.json", exported))
    assert len(labels) == expected["resolution"]["agreed"] + expected["resolution"]["union"]
    nobody = frozenset()
    assert labels == {span: a.get(span, nobody) | b.get(span, nobody) for span in labels}


def test_two_real_crowd_answers_agree_once_their_people_are_paired():
    figures = import_answers("crowd", "1", "2")["all"]
    assert figures["items"] == 1494
    assert 0.78 <= figures["observed"] <= 0.79
