"""What the rules mark and link in a cast with groups."""

from dataclasses import replace

import pytest

from models_ml.rules import SpeakerRules
from models_ml.scenes import Character
from tests.models_ml.dialogue import answer, dialogue, group, grouped
from tests.models_ml.text import scene_of, suggested

CAST = [
    "Nell",
    "French King",
    Character("French army", ("the French",), group=group()),
    Character("Owners", ("parents", "them"), group=group()),
    Character("Nell's parents", group=group()),
    Character("The Friends of Nell", group=group()),
    Character("English", group=group()),
]


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("The French army is near.", ["French army=French army"]),
        ("THE FRENCH ARMY!", ["FRENCH ARMY=French army"]),
        ("Then the French fled.", ["French=French army"]),
        ("Say it in French, or English.", []),
        ("An army of ants, and some parents.", []),
        ("Ask the French King.", ["King=French King"]),
        ("Ask the French soldiers.", []),
        ("The English won.", ["English=English"]),
        ("Ask my parents.", ["my", "parents=Owners"]),
        ("Ask Nell's parents.", ["Nell=Nell", "parents=Nell's parents"]),
        ("Ask the friends of Nell.", ["friends of Nell=The Friends of Nell"]),
        ("Ask Nell, or them.", ["Nell=Nell", "them"]),
    ],
)
def test_only_a_whole_name_or_alias_is_a_group(text, marked):
    assert suggested(scene_of(text), cast=CAST) == marked


@pytest.mark.parametrize(
    ("language", "name", "text", "words"),
    [
        ("de", "die Eltern", "Frag bei den Eltern.", "Eltern"),
        ("fr", "Armée", "Voici l'armée.", "armée"),
        ("zh", "法国军队", "法国军队来了。", "法国军队"),
    ],
)
def test_in_other_languages(language, name, text, words):
    [found] = suggested(scene_of(text), language, [Character(name, group=group())])
    assert found.replace(" ", "").endswith(f"{words}={name}".replace(" ", ""))


def test_a_given_span_may_be_the_last_word_of_the_name_unless_that_is_a_person():
    scene = dialogue("Ada: The French army/x met the Friends of Nell/x")
    cast = [Character("Nell"), *CAST[2:]]
    assert answer(SpeakerRules(), scene, cast) == ["French army", "Nell"]


def test_a_group_that_speaks_is_its_own_we():
    scene = grouped(dialogue("Crowd: We/x want you/x", "Ada: I/x hear you/x"), ["Crowd"], Crowd="")
    assert answer(SpeakerRules(), scene) == ["Crowd", "Ada", "Ada", "Crowd"]


def test_a_group_of_another_work_or_of_the_labels_is_not_named():
    scene = replace(
        grouped(scene_of("The guards and the owners."), ["Guards"], Guards=""), work="a"
    )
    assert suggested(scene, cast=[Character("Owners (b)", work="b", group=group())]) == []
