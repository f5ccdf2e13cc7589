import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models_ml.names import Match, NameIndex, SceneNames
from models_ml.scenes import OTHER, Character
from tests.models_ml.dialogue import ENGLISH, dialogue

CAST = NameIndex(
    [
        Character("Gwyneth Hale", aliases=("The Captain",)),
        Character("Zoë Ward"),
        Character("Gwyneth's father"),
        Character("Man 1"),
        Character(OTHER),
    ],
    ENGLISH,
)


@pytest.mark.parametrize(
    ("text", "matches"),
    [
        ("Gwyneth Hale", {"Gwyneth Hale": Match.FULL}),
        ("Captain", {"Gwyneth Hale": Match.FULL}),
        ("GWYNETH 's", {"Gwyneth Hale": Match.FIRST}),
        ("Dr. Hale", {"Gwyneth Hale": Match.PART}),
        ("Gwyn", {"Gwyneth Hale": Match.SHORT}),
        ("Gwenny", {"Gwyneth Hale": Match.SOUND}),
        ("Zoe", {"Zoë Ward": Match.FIRST}),
        ("Gwyneth Ward", {}),
        ("Man", {}),
        ("Other", {}),
        ("?", {}),
    ],
)
def test_matches(text, matches):
    assert CAST.matches(text.split()) == matches


def test_a_shared_name_goes_to_whoever_speaks_in_the_scene():
    cast = NameIndex([Character("Sam Hale"), Character("Sam Ward")], ENGLISH)
    assert SceneNames(dialogue("Sam Ward: Hello"), cast).bearer(["Sam"]) == "Sam Ward"
    assert SceneNames(dialogue("Sam Ward: Hello"), cast).bearer(["Sam", "Hale"]) == "Sam Hale"


@settings(derandomize=True, deadline=None)
@given(st.text(max_size=12))
def test_any_name_that_has_a_letter_matches_itself(text):
    name = f"Q{text}"
    assert NameIndex([Character(name)], ENGLISH).matches([name]) == {name: Match.FULL}
