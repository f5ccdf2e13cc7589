import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.annotator.exchange.formats.helpers import SAMPLES, directions, read, sample, turns
from tests.annotator.exchange.formats.structured.dialogues import plays, scenes, titles


def test_the_sample():
    parsed = sample("screenplay.fountain")
    assert turns(parsed) == [
        ("MARA", "We can't stay on deck. Your coat is soaked."),
        ("JONAS", "(shivering) I'm fine."),
        ("Dr. Lindqvist", "You two look frozen."),
    ]
    assert titles(parsed) == ["EXT. THE FERRY - DAWN", "THE CAFÉ ON THE QUAY"]


def test_every_line_is_in_the_preview_under_its_own_number():
    text = (SAMPLES / "screenplay.fountain").read_text()
    shown = read(text, "a.fountain", keep_paragraphs=True).paragraphs
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line]
    assert [(each.line, each.as_written) for each in shown] == lines


BETWEEN = ["", "CUT TO:", "!BANG\nIt falls.", "> THE END <", "# Act", "= She goes.", "==="]
BETWEEN += ["/* TAM\nNo.\n\nNELL\nYes. */", "[[ORLA\n  \nagain]]", "He finds\nA KEY\nthere."]


@given(plays, st.randoms(use_true_random=False))
def test_any_screenplay_is_read_back(play, rng):
    blocks = ["Title: Hives\nContact:\n    NO ONE\n    at all"]
    for dialogue in play:
        blocks.append(rng.choice(["INT. LOFT - DAY", "ext. yard #2A#", ".LATER", "I/E CART"]))
        for name, text in dialogue:
            cue = rng.choice(["{}", "@{}", "\t\t{}", "{} ^", "{} (cont'd)", "{}\n[[louder]]"])
            said = rng.choice(["{}", "*{}*", "***{}***", "_**{}**_", "~{}", "{} /* no */"])
            blocks += [f"{cue.format(name)}\n{said.format(text)}", rng.choice(BETWEEN)]
    assert scenes(read("\n\n".join(blocks), "a.fountain")) == play


@pytest.mark.parametrize(
    ("speech", "text"),
    [
        (r"I pay \*two\* for my_file, 2 * 3 * 4.", "I pay *two* for my_file, 2 * 3 * 4."),
        ("I go.\n  \nYou stay.", "I go.\nYou stay."),
        ("I go.\n(low)\n~We all go", "I go. (low) We all go"),
        ("I /* go [[on", "I /* go [[on"),
    ],
)
def test_inside_a_speech(speech, text):
    assert turns(read(f"INT. LOFT\n\nORLA\n{speech}\n", "a.fountain")) == [("ORLA", text)]


def test_scene_numbers_extensions_and_centred_text():
    parsed = read("INT. LOFT #4A#\n\n...and dust.\n\nTAM (V.O.)\nI go.\n\n>END<", "a.fountain")
    assert (titles(parsed), turns(parsed)) == (["4A INT. LOFT"], [("TAM", "(V.O.) I go.")])
    assert directions(parsed) == ["INT. LOFT", "...and dust.", "END"]


@pytest.mark.parametrize(
    "text", [(SAMPLES / "screenplay.txt").read_text(), "Title: Hives\n\nINT. LOFT\n\nTam: I go.\n"]
)
def test_other_text_is_not_taken_for_fountain(text):
    assert read(text).format == "transcript"
