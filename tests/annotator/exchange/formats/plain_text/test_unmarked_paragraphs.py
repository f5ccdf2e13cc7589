"""A paragraph without a name is speech or a stage direction, by its wording and its file."""

import pytest

from tests.annotator.exchange.formats.helpers import directions, read, turns

INTERVIEW = (
    "Orla: What happened then?\n\nTam: We moved the hives.\n\n{}\n\nOrla: Why?\n\nTam: Frost."
)


@pytest.mark.parametrize(
    "paragraph",
    [
        "The foreman was furious.",
        "They loaded the cart at dawn.",
        "Nobody wanted the old ones.",
        "Frost is the worst thing for a hive, worse than wasps or mice or damp.",
    ],
)
def test_an_answer_goes_on_in_the_third_person(paragraph):
    assert turns(read(INTERVIEW.format(paragraph)))[2] == ("Tam", paragraph)


@pytest.mark.parametrize(
    "paragraph", ["Tam laughs.", "The door shuts.", "*Tam laughs*", "*long pause*", "_A pause._"]
)
def test_a_note_in_an_interview_is_a_direction(paragraph):
    parsed = read(INTERVIEW.format(paragraph))
    assert [name for name, _ in turns(parsed)] == ["Orla", "Tam"] * 2
    assert len(directions(parsed)) == 1


def test_a_record_without_directions_keeps_a_members_second_paragraph():
    parsed = read(
        "  Mr. HOLT. Mr. Speaker, I rise for the bees.\n"
        "  Mr. Speaker, this bill protects every hive in the state.\n"
        "  The SPEAKER. The gentleman has one minute.\n"
        "  Mr. HOLT. I yield back.\n"
        "  The SPEAKER. I thank you.\n"
    )
    assert directions(parsed) == []
    assert "this bill protects" in " ".join(said for who, said in turns(parsed) if "HOLT" in who)


def test_a_play_takes_an_open_paragraph_for_a_direction():
    parsed = read(
        "ACT I\n\nORLA. We go.\n\nTAM. I stay.\n\nThunder in the hills, and rain on the roof.\n\n"
        "ORLA. Why?\n\nTAM. You know."
    )
    assert directions(parsed)[-1] == "Thunder in the hills, and rain on the roof."


def test_lines_under_a_speech_go_on_with_it():
    parsed = read("Orla: We go.\nI mean it.\nTam: No.\nOrla: Yes.\nTam: Well.")
    assert turns(parsed)[0] == ("Orla", "We go. I mean it.")
