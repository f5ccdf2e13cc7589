import pytest
from hypothesis import given
from hypothesis import strategies as st

from models_ml.scenes import Character
from tests.annotator.exchange.formats.helpers import read, refusal, sample, turns
from tests.annotator.exchange.formats.structured.dialogues import plays, scenes, times, titles


def test_the_sample():
    parsed = sample("talk.cha")
    assert turns(parsed) == [
        ("MAR", "we can't we can't stay on deck because your coat is soaked ."),
        ("JON", "[shivers] uh I'm fine ."),
        ("MAR", "we eat first ."),
    ]
    assert times(parsed) == [(1, 4.2), (4.5, 5.6), (None, None)]
    assert titles(parsed) == ["ferry", "café"]
    assert parsed.corpus.cast == (
        Character("MAR", ("Mara",), description="Adult. Female."),
        Character("JON", ("Jonas",), description="Target child. Male."),
    )


@given(plays, st.randoms(use_true_random=False))
def test_any_transcript_is_read_back(play, rng):
    play = [[(name.replace(" ", "_"), text) for name, text in dialogue] for dialogue in play]
    codes = ["{}", "<{}> [>]", "{} [* p]", "wug [: {}]", "{} (.)", "0is {}", "{} \x151_2\x15"]
    lines = ["@UTF8", "@Begin"]
    for dialogue in play:
        lines.append("@Bg:\tplay")
        for name, text in dialogue:
            words = (rng.choice(codes).format(w) + rng.choice([" ", "\n\t"]) for w in text.split())
            lines += [f"*{name}:\t{''.join(words)}[+ IMP]", "%mor:\tpro|I\n\tv|go ."]
        lines.append("@Eg:\tplay")
    assert scenes(read("\n".join([*lines, "@End"]))) == play


@pytest.mark.parametrize(
    ("coded", "text"),
    [
        ("+< I &+w want ice+cream as_well +...", "I w- want ice cream as well ..."),
        ("my perro@s:spa is bi:g [!] xxx +/.", "my perro is big [unintelligible] --"),
        ("<gimme dat> [: give me that] [=! cries] +!?", "give me that [cries] ?"),
        ("Mum ‡ ⌈you⌉ (1.5) &*MOT:mhm go↗ .", "Mum , you [MOT mhm] go ."),
    ],
)
def test_codes_become_readable_speech(coded, text):
    assert turns(read(f"@Begin\n*CHI:\t{coded}\n*CHI:\t0 .\n@End")) == [("CHI", text)]


def test_a_file_without_main_tiers_is_refused():
    assert "no line starts like" in refusal("Mara: We sail.", "a.cha")


def test_a_time_that_lost_its_marks_is_no_word_even_right_after_the_full_stop():
    parsed = read("@Begin\n*CHI:\tI stay .2000_3500\n@End")
    assert (turns(parsed), times(parsed)) == ([("CHI", "I stay .")], [(2, 3.5)])


@pytest.mark.parametrize("head", ["", "@Window:\t1_2\n@Begin\n", "@Languages:\teng\n"])
def test_times_in_a_file_without_the_usual_first_line(head):
    said = "*MOT:\twe go . \x151000_2000\x15\n*CHI:\tI stay . \x152000_3000\x15\n"
    (scene,) = read(head + said * 3, "talk.cha").corpus.scenes
    assert [turn.start for turn in scene.utterances][:2] == [1, 2]
