"""Any dialogue, set out in any known way, comes back."""

import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotator.corpus.spelling import blank_directions
from annotator.corpus.text import token_offsets
from tests.annotator.exchange.formats.helpers import directions, read, turns

CASTS = [
    ["Orla", "Tam", "Mrs. Quill", "First Guard"],
    ["Зоя", "Тихон", "Анна Петровна"],
    ["Der Müller", "Liesbeth", "Zoë"],
]
SENTENCES = [
    "We should move the hives before the frost.",
    "No.",
    "Tam.",
    "I told you this: the cart has one wheel!",
    "Be there at 10:30 or we leave without you.",
    "Did Mr. Holt ask them?",
    "The first act was dull - we all said so.",
]


def wrapped(text, first="", rest="", width=44):
    return textwrap.fill(text, width, initial_indent=first, subsequent_indent=rest) + "\n"


def court(text):
    return "".join(f"{n % 25 + 1:2}   {line}\n\n" for n, line in enumerate(text.splitlines()))


#: For each, how it sets a turn and whether it has names in capitals.
LAYOUTS = {
    "lines": (lambda who, said: f"{who}: {said}\n", False),
    "hanging": (lambda who, said: wrapped(f"{who}: {said}", rest="    "), False),
    "printed": (lambda who, said: wrapped(f"{who}.  {said}") + "\n", False),
    "italic": (lambda who, said: wrapped(f"_{who}._ {said}") + "\n", False),
    "capitals": (lambda who, said: f"{who}. {said}\n", True),
    "indented": (lambda who, said: wrapped(f"{who}. {said}", first="  "), True),
    "spanish": (lambda who, said: wrapped(f"{who}.—{said}") + "\n", True),
    "above": (lambda who, said: f"{who}.\n{wrapped(said)}\n", True),
    "tabs": (lambda who, said: wrapped(said, f"{who}\t", "\t") + "\n", True),
    "screenplay": (lambda who, said: f"{' ' * 22}{who}\n{wrapped(said, *[' ' * 10] * 2)}\n", True),
    "court": (lambda who, said: wrapped(f"{who}: {said}", first=" " * 10), True),
    "chat": (lambda who, said: f"3/9/24, 7:10\u202fPM - {who}: {said}\n", False),
    "meeting": (lambda who, said: f"{who}  1:02\n{said}\n\n", False),
}


@st.composite
def dialogues(draw):
    cast = draw(st.sampled_from(CASTS))
    names = [*cast, *cast, *draw(st.lists(st.sampled_from(cast), max_size=6))]
    speeches = st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=4).map(" ".join)
    return [(name, f"{draw(speeches)} Do you hear?") for name in names]


def spoken(parsed):
    return [(name, " ".join(blank_directions(text).split())) for name, text in turns(parsed)]


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(derandomize=True, deadline=None, max_examples=25)
@given(dialogues())
def test_dialogue_comes_back(layout, dialogue):
    write, capitals = LAYOUTS[layout]
    dialogue = [(name.upper() if capitals else name, said) for name, said in dialogue]
    text = "".join(write(*turn) for turn in dialogue)
    assert spoken(read(court(text) if layout == "court" else text)) == dialogue


PIECES = ["Ada", "BO", ": ", ". ", "we ", "\n\n", "    ", "1 ", "10:30", "ACT I", "Enter ", "**"]
PIECES += "[]()<>_\n\t"


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_every_line_of_any_text_gets_one_role(text):
    text = f"Ada: We go.\nAda: We stay.\n{text}"
    parsed = read(text, format="transcript", keep_paragraphs=True)
    shown = "".join(paragraph.source for paragraph in parsed.paragraphs)
    assert "".join(shown.split()) == "".join(text.split())


SAID = ["We move the hives.", "I have no cart.", "Then you carry them.", "They will sting me."]


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("{} [crossing to the window, which she\nopens] {}\n", ["THE DAUGHTER", "FREDDY"]),
        ("_{}_ (_low_). {}\n", ["Nora", "Dr. Rank"]),
        ("{}. [Aside]\n{}\n", ["ORLA", "TAM"]),
        ("{}, à part.\n{}\n", ["HARPAGON", "LA FLÈCHE"]),
        ("{}, DERRIÈRE LE THÉÂTRE.\n{}\n", ["MOLIÈRE", "DU CROISY"]),
        ("{} {}\n", ["Q", "A"]),
        ("{}.--{}\n", ["DON PABLO", "DOÑA INÉS"]),
        ("{} (тихо). {}", ["Первый мужик", "Зоя"]),
        ("{}.\n{}\n", ["K. Hen", "1 Clown"]),
        ("  {}. {}", ["Mr. SMITH of Ohio", "The SPEAKER pro tempore"]),
        ("{}   {}", ["BARNARDO", "FIRST SOLDIER"]),
        ("**{}**\n{}\n", ["First Witch", "DUNCAN"]),
        ("{}:\n\n{}\n", ["Faust", "Der Herr"]),
        ("[9/3/24, 19:10:05] {}: {}", ["Gran 🐝", "+1 (555) 010-0199"]),
        ("09.03.24, 19:10 - {}: {}", ["Oma", "+49 151 2345"]),
        ("2024-03-09 19:10:05 <{}> {}", ["ada", "bo_"]),
        ("[19:10] <@{}!a@example.org> {}", ["ada", "bo"]),
        ("[00:01:05.20] {}: {}", ["SPEAKER_00", "SPEAKER_01"]),
        ("{}: {}", ["Sam (Sales)", "Sam (Legal)"]),
        ("2024/3/9 下午7:10 - {}: {}", ["小蜂", "阿明"]),
        ("2024년 3월 9일 오후 7:10, {} : {}", ["지수", "민호"]),
        ("9.3.2024 klo 19.10 - {}: {}", ["Aino", "Eero"]),
        ("[3/9/2024 7:10 PM] {}\n{}\n", ["orla_b", "tam"]),
        ("19:10:05 From {} to Nell Holt(Direct Message): {}", ["Orla", "Tam Quill"]),
        ("{}: {} #00:01:05-2#\n", ["I", "B"]),
        ("{}   0:03\n{}\n", ["Orla Holt", "Tam Quill"]),
        ("{}. {}\n", ["MacTAM", "DeORLA"]),
    ],
)
def test_more_ways_of_naming_the_speaker(line, names):
    expected = list(zip(names * 2, SAID, strict=True))
    assert spoken(read("\n".join(line.format(*turn) for turn in expected))) == expected


GUTENBERG = """The Project Gutenberg eBook of The Hives

Title: The Hives
Author: A. Nobody

*** START OF THE PROJECT GUTENBERG EBOOK THE HIVES ***

Contents

ACT I
Scene I. A yard.
Scene II. The loft.
ACT II

PREFACE

I wrote this for you in a week, and we played it in a barn.

Dramatis Personæ

ORLA. A beekeeper.
TAM. Her brother.

ACT I

SCENE I. A yard.

 Enter Orla and Tam.

ORLA.
The frost is coming down upon the hill,
And we must move the hives before it falls.
Enter Nell.
What say you, aunt?

NELL.
I say the cart is lame.                  5

TAM.
Nay, an I had but a wheel to my name, I would carry them all to the
orchard myself and ask no thanks of any of you. [Exit.

SCENE II. The loft.

ORLA.
Come, bring the smoke,
For they are waking now.

TAM.
I will.

*** END OF THE PROJECT GUTENBERG EBOOK THE HIVES ***

Section 1. General Terms of Use

1.A. By reading this you agree.
"""


def test_a_printed_play_without_its_book():
    parsed = read(GUTENBERG)
    assert [scene.title for scene in parsed.corpus.scenes] == ["1.1", "1.2"]
    assert directions(parsed)[2:4] == ["Enter Orla and Tam.", "Enter Nell."]
    assert [name for name, _ in turns(parsed)] == ["ORLA", "ORLA", "NELL", "TAM", "ORLA", "TAM"]
    verse, _, numbered, prose, *_ = (text for _, text in turns(parsed))
    assert verse.splitlines()[1] == "And we must move the hives before it falls."
    assert numbered == "I say the cart is lame."
    assert prose.endswith("to the orchard myself and ask no thanks of any of you. [Exit.]")
    assert parsed.description[-2:] == [
        "The work begins at line 24, “ACT I”.",
        "It ends at line 50, “I will.”",
    ]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "action",
    [
        "Enter Horatio",
        "Commercial Break",
        "OPENING CREDITS",
        "Tam kicks the cart.",
        "We see the orchard at dusk.",
        "A crow lands and croaks “I know you”.",
        "SMASH CUT TO: the lane",
    ],
)
def test_action_without_brackets(action, gap):
    lines = ["Orla: We go", "Tam: I stay.", action, "Orla: Why?", "Tam: You know."]
    parsed = read(gap.join(lines))
    assert directions(parsed) == [action]
    assert turns(parsed)[1] == ("Tam", "I stay.")


def test_names_before_corner_brackets():
    parsed = read("太郎「僕は行く」\n花子「私も」\n太郎「君も？」\n花子「ええ」")
    assert turns(parsed)[:2] == [("太郎", "「僕は行く」"), ("花子", "「私も」")]


def test_a_header_of_fields_names_no_speaker():
    parsed = read(
        "Interviewer: Orla Holt\nDate: 9 March\n\n"
        "Interviewer: Where were you?\nTam: I was out.\nInterviewer: Why?\nTam: You know."
    )
    assert turns(parsed)[0] == ("Interviewer", "Where were you?")


def test_a_role_that_introduces_a_speaker_is_no_second_person():
    parsed = read("Orla Holt, Chair: We begin.\nTam: I object.\nOrla Holt: Why?\nTam: You know.")
    assert [name for name, _ in turns(parsed)] == ["Orla Holt", "Tam"] * 2


def test_a_name_and_colon_inside_a_wrapped_sentence_stay_text():
    speech = (
        "We argued all night, and in the end I turned round and said to Dr.\nHale: you go first."
    )
    parsed = read(f"Orla: {speech}\n\nTam: Did he?\n\nOrla: He did.\n\nTam: I see.")
    assert turns(parsed)[0] == ("Orla", speech.replace("\n", " "))


def test_a_number_that_ends_an_answer_stays():
    page = ["Q.   How old are you?", "A.   42", "Q.   And your sister?", "A.      40", "Q.   Why?"]
    parsed = read("".join(f"{n:2}     {line}\n" for n, line in enumerate(page, 1)))
    assert [said for name, said in turns(parsed) if name == "A"] == ["42", "40"]


def test_a_chat_speaks_in_round_brackets():
    parsed = read("3/9/24, 7:10 - Orla: We go (you too)\n3/9/24, 7:11 - Tam: No")
    assert "you" in parsed.corpus.scenes[0].utterances[0].sentences[0]


def test_a_wrapped_time_stays():
    parsed = read("Orla: We meet at\n10:30\nby the gate.\nTam: I know.\nOrla: Do you?")
    assert turns(parsed)[0] == ("Orla", "We meet at 10:30 by the gate.")


def test_a_known_name_with_a_slip_in_its_mark():
    parsed = read("Orla: We go.\nTam: No.\nOrla; Why?\nTam (low) You know.\nOrla: I do.\nTam: So.")
    assert spoken(parsed)[2:4] == [("Orla", "Why?"), ("Tam", "You know.")]


def test_a_deposition_has_two_marks_and_pages():
    page = ["     Q.   Did you see", "them?", "          MS. HOLT:  I object.", "     A.   I saw"]
    page += [*["nothing, and"] * 20, "then I"]
    text = "".join(f"{n:2}  {line}\n" for n, line in enumerate(page, 1))
    text += f"\n        Reporting Company\n\f{' ' * 50}2\n 1  left.\n 2       Q.   Why?"
    question, objection, answer, _ = turns(read(text))
    assert (question, objection) == (("Q", "Did you see them?"), ("MS. HOLT", "I object."))
    assert answer[1].endswith("nothing, and then I left.")


def test_a_message_of_several_lines_is_one_turn():
    parsed = read(
        "3/9/24, 7:10 - Orla: We need\nTam: a wheel\n\nand rope\n"
        "3/9/24, 7:11 - Tam: <Media omitted>\n3/9/24, 7:12 - You left"
    )
    assert turns(parsed) == [("Orla", "We need\nTam: a wheel\nand rope")]
    assert directions(parsed) == ["[Media omitted]", "You left"]


def test_times_into_a_recording_are_kept():
    (scene,) = read("[01:02:03] Orla: We go.\n[01:02:09.5] Tam: No.").corpus.scenes
    assert [turn.start for turn in scene.utterances] == [3723, 3729.5]


def test_a_screenplay_across_a_page():
    pad = " " * 10
    parsed = read(
        f"INT. LOFT - DAY\n\n{pad * 2}ORLA\n{pad}We go up, and\n{pad * 2}(MORE)\n\n{pad * 6}12.\n\n"
        f"{pad * 2}ORLA (CONT'D)\n{pad}I go first.{pad}*\nCLOSE ON TAM\nHe gulps.\n\n"
        f"THE LADDER\nIt sways.\n\n{pad * 2}TAM (O.S.)\n{pad}{pad[:5]}(low)\n{pad}You do.\n"
    )
    assert spoken(parsed) == [
        ("ORLA", "We go up, and"),
        ("ORLA", "I go first."),
        ("TAM", "You do."),
    ]


def test_verse_may_speak_in_round_brackets():
    parsed = read(GUTENBERG.replace("cart is lame.", "cart (your own) is lame. [Sits.]"))
    (turn,) = (u for u in parsed.corpus.scenes[0].utterances if u.speakers == ("NELL",))
    assert " ".join(turn.sentences[0]) == "I say the cart ( your own ) is lame ."
    assert token_offsets(turn.text, turn.sentences)[0][5] == [16, 20]


@pytest.mark.parametrize("half", ["Till", "Hark, our bees"])
def test_half_a_verse_after_an_exit_is_no_name(half):
    text = GUTENBERG.replace("I will.", f"I will.\n\n[Exit Orla.]\n\n{half}\nThey wake, I sleep.")
    assert turns(read(text))[-1] == ("TAM", f"{half}\nThey wake, I sleep.")


def test_a_direction_after_the_full_stop_makes_no_second_name():
    text = "ORLA.\nWe go.\n\nTAM\nI stay.\n\nORLA\nWhy?\n\n" * 3 + "TAM. [Aside]\nYou know."
    assert turns(read(text))[-1][0] == "TAM"


def test_a_minor_part_need_not_be_in_capitals():
    text = "ORLA\nWe go.\n\nTAM\nI stay.\n\n" * 4 + "[Enter a Carter.]\n\nCarter\nI have a wheel."
    assert turns(read(text))[-1] == ("Carter", "I have a wheel.")


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_two_shortened_names_speak_together(gap):
    text = f"Orl.{gap}We go.\n\nTam.{gap}I stay.\n\n" * 4 + f"Orl. and Tam.{gap}We do, aunt."
    assert turns(read(text))[-1] == ("Orl + Tam", "We do, aunt.")


def test_a_song_among_names_in_capitals_is_no_name():
    text = "ORLA\nWe go.\n\nTAM\nI sing.\n\n" * 4 + "The raging bees\nHave stung my knees."
    assert {name for name, _ in turns(read(text))} == {"ORLA", "TAM"}


def test_a_direction_after_a_tab_is_not_the_mark():
    parsed = read("Orla\t[Rising.] I go.\nTam\tYou stay.\n" * 3)
    assert spoken(parsed) == [("Orla", "I go."), ("Tam", "You stay.")] * 3


def test_a_surname_may_start_in_lower_case():
    text = "Holt, Orla   0:01\nWe go.\n\nQuill, Tam   0:03\nI stay.\n\n" * 2
    parsed = read(text + "de la Rue, Nell Ann   0:09\nYou two!")
    assert turns(parsed)[-1] == ("de la Rue, Nell Ann", "You two!")


def test_a_stray_blank_line_under_a_name_keeps_the_speech_theirs():
    play = "ORLA.\nWe go now.\n\nTAM.\nI will not go.\n\n" * 8
    parsed = read(f"{play}ORLA.\n\nThen you must stay.\n\n{play}")
    assert turns(parsed)[16] == ("ORLA", "Then you must stay.")


def test_a_play_that_says_where_it_is_set_is_no_screenplay():
    verse = "The frost has come upon the hives, and we\nMust move them ere the morning."
    scenes = (f"SCENE {n}.\n\n" + f"ORLA.\n{verse}\n\nTAM.\n{verse}\n\n" * 2 for n in ("I", "II"))
    parsed = read("SCENE: A farm; afterwards a town.\n\n" + "".join(scenes))
    assert {text for _, text in turns(parsed)} == {verse}
