import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.corpus.guidelines import MAX_LENGTH
from annotator.corpus.guidelines_comparison import MAX_PASSAGES, compare

MARKS = {"same": "{}", "added": "[+{}]", "removed": "[-{}]"}


def shown(old, new):
    return [
        "".join(MARKS[piece.change].format(piece.text) for piece in passage.pieces)
        for passage in compare(old, new).passages
    ]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Mark all names.", "Mark\nall   names.", []),
        ("Mark all names.", "Mark all pets.", ["Mark all [-names][+pets]."]),
        ("**I** told you.", "I told **you**.", ["[-I ][+I ]told [-you][+you]."]),
        ("One.\n\nTwo.", "One.\n\nLeave pets.\n\nTwo.", ["[+Leave pets.]"]),
        ("- Mark cats\n- Skip dogs", "- Skip all dogs", ["[-Mark cats]", "Skip [+all ]dogs"]),
        ("|a|b|\n|-|-|\n|we|two|", "|a|b|\n|-|-|\n|we|three|", ["we · [-two][+three]"]),
        ("[See](/a) this", "[See](/b) this", ["See (/[-a][+b]) this"]),
        ("请标出每个名字。", "请标出每个代词。", ["请标出每个[-名字][+代词]。"]),
        ("סמן כל שם כאן", "סמן כל כינוי כאן", ["סמן כל [-שם ][+כינוי ]כאן"]),
        ("", "<b>New</b>", ["[+<b>New</b>]"]),
    ],
)
def test_words_are_compared_as_they_are_read(old, new, expected):
    assert shown(old, new) == expected


def test_a_change_is_placed_under_its_heading():
    [passage] = compare(
        "# A\n\nOne.\n\n## B\n\nSay two.", "# A\n\nOne.\n\n## B\n\nSay ten."
    ).passages
    assert (passage.section, passage.difference) == ("B", "changed")


@given(*[st.lists(st.sampled_from(["a", "b", "c", "."]), min_size=1, max_size=30)] * 2)
def test_both_texts_can_be_read_from_the_comparison(old, new):
    pieces = [p for each in compare(" ".join(old), " ".join(new)).passages for p in each.pieces]
    for words, other in ((old, "added"), (new, "removed")):
        found = " ".join(piece.text for piece in pieces if piece.change != other).split()
        assert found == (words if old != new else [])


def test_small_changes_are_found_in_the_longest_text_without_spaces():
    letters = [chr(0x4E00 + number) for number in range(500)] + ["。"] * 20
    old = "".join(random.Random(1).choices(letters, k=MAX_LENGTH - 2))
    [passage] = compare(old, f"{old[:100]}あ{old[100:-100]}い{old[-100:]}").passages
    assert [piece.text for piece in passage.pieces if piece.change != "same"] == ["あ", "い"]
    assert sum(len(piece.text) for piece in passage.pieces) < 500


def test_texts_that_would_take_hours_to_match_are_shown_whole():
    old, new = ("".join(random.Random(seed).choices("天地", k=MAX_LENGTH)) for seed in (1, 2))
    [passage] = compare(old, new).passages
    assert "".join(piece.text for piece in passage.pieces if piece.change != "removed") == new


def test_a_long_list_of_changes_says_that_it_is_cut():
    found = compare("", "a\n\n" * (MAX_PASSAGES + 1))
    assert (len(found.passages), found.shortened) == (MAX_PASSAGES, True)
