"""Files in the forms that people have them, each beside its right reading."""

import json

import pytest

from annotator.corpus.spelling import blank_directions
from tests.annotator.exchange.formats.helpers import WILD, read, refusal

FILES = sorted(path for path in WILD.iterdir() if not path.name.endswith(".expected.json"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_it_is_read_rightly_or_refused_by_name(path):
    expected = json.loads(path.with_suffix(".expected.json").read_text(encoding="utf-8"))
    if "refuse" in expected:
        assert expected["refuse"] in refusal(path.read_bytes(), path.name)
        return
    parsed = read(path.read_bytes(), path.name)
    lines = [
        [list(turn.speakers), " ".join(blank_directions(turn.text).split())]
        for scene in parsed.corpus.scenes
        for turn in scene.utterances
        if turn.sentences
    ]
    assert lines == expected["lines"]
    assert expected["scenes"] in (None, len(parsed.corpus.scenes))
    assert not list(parsed.doubts)
