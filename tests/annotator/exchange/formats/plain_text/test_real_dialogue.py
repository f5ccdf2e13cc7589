"""Real dialogue, laid out as each kind of raw file, must come back with the same turns."""

import csv
import io
import textwrap

import pytest

from models_ml import corpus_json
from tests.annotator.exchange.formats.helpers import read, turns
from tests.data import real_data


def wrapped(text, width, indent=""):
    options = {"break_on_hyphens": False, "break_long_words": False}
    return textwrap.indent(textwrap.fill(text, width, **options), indent)


def row(*cells):
    csv.writer(buffer := io.StringIO()).writerow(cells)
    return buffer.getvalue()


CUE = "00:00:01,000 --> 00:00:02,000\n"
LAYOUTS = {
    "lines.txt": ("", lambda who, text: f"{who}: {text}\n"),
    "wrapped.txt": ("", lambda who, text: f"{who}: " + wrapped(text, 40) + "\n"),
    "paragraphs.txt": ("", lambda who, text: f"{who}: " + wrapped(text, 40) + "\n\n"),
    "screenplay.txt": (
        "",
        lambda who, text: f"{' ' * 20}{who.upper()}\n{wrapped(text, 35, ' ' * 10)}\n\n",
    ),
    "flush-screenplay.txt": ("", lambda who, text: f"{who.upper()}\n{wrapped(text, 35)}\n\n"),
    "dense-screenplay.txt": ("", lambda who, text: f"{who.upper()}\n{text}\n"),
    "meeting.txt": ("", lambda who, text: f"{who}  12:03\n{text}\n\n"),
    "table.csv": ("Speaker,Text\n", row),
    "voices.vtt": ("WEBVTT\n\n", lambda who, text: f"{CUE}<v {who}>{wrapped(text, 40)}\n\n"),
    "names.srt": ("", lambda who, text: f"1\n{CUE}{who}: {wrapped(text, 40)}\n\n"),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_friends_comes_back(name):
    scenes = corpus_json.load(real_data("friends/dev.json")).scenes
    expected = []
    for turn in (turn for scene in scenes for turn in scene.utterances if turn.speakers):
        who = " + ".join(turn.speakers).replace("#ALL#", "All")
        # Subtitles join one speaker's cues, so only changes of speaker can be compared.
        if not expected or expected[-1][0] != who:
            expected.append((who, " ".join(turn.text.split())))
    head, layout = LAYOUTS[name]
    text = head + "".join(layout(who.replace("+", "and"), said) for who, said in expected)
    found = [(who.replace("#ALL#", "All").lower(), said) for who, said in turns(read(text, name))]
    wanted = [(who.lower(), said) for who, said in expected]
    assert set(wanted) ^ set(found) == set()
    assert found == wanted
