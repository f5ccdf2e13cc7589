from itertools import pairwise

import pytest

from models_ml.registry import create_model, load_model
from models_ml.scenes import Character, cast_groups
from tests.models_ml.dialogue import answer, dialogue, group, grouped, labels, small_model

CAST = [
    *map(Character, ("Ada", "Bo", "Cy")),
    Character("Night shift", group=group("Ada+")),
    Character("Bo's parents", group=group()),
    Character("Cy's parents", group=group()),
    Character("Council", group=group()),
    Character("Owners", group=group("Bo+Cy")),
]
GROUPS = set(cast_groups(CAST))


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["Bo: The council/x met and they/x said that their/x vote stands"], ["Council"] * 3),
        (
            ["Bo: The council/x met", "Ada: The owners/x said that they/x pay"],
            ["Council", "Owners", "Owners"],
        ),
        (
            ["Council: We/x say no", "Bo: Why do you/x ?", "Council: I/x cannot say"],
            ["Council"] * 3,
        ),
        (["Council: No", "Bo: Listen , Cy", "Cy: They/x are angry"], ["Council"]),
        (["Ada: The night shift is tired", "Bo: Why ?", "Ada: We/x work late"], ["Night shift"]),
        (["Bo: Shall we/x go ?", "Cy: Yes"], ["Owners"]),
        (["Bo: My parents/x rang", "Cy: So did my parents/x"], ["Bo's parents", "Cy's parents"]),
        (["Bo: Hush", "Cy: Council/x , you/x must vote"], ["Council"] * 2),
    ],
    ids=["named", "last", "speaks", "spoke", "member", "all known", "owner", "called"],
)
def test_the_starter_links_groups(lines, expected):
    assert answer(create_model("starter"), dialogue(*lines), CAST) == expected


def test_the_starter_takes_no_group_for_one_person():
    lines = (
        "Council: No",
        "Bo: The council is here and he/x knows it",
        "Cy: She/x and I/x do , sir/x",
    )
    assert GROUPS.isdisjoint(answer(create_model("starter"), dialogue(*lines), CAST))


def test_groups_that_a_scene_gives_no_sign_of_change_no_set():
    scene = dialogue("Ada: I/x think they/x like you/x", "Bo: Do we/x know her/x ?")
    starter = create_model("starter")
    assert answer(starter, scene, CAST) == answer(starter, scene, CAST[:3])


def test_the_starter_marks_a_groups_name_and_adds_no_group():
    scene = dialogue("Bo: The night shift met some guards and they left")
    [found] = create_model("starter").predict([scene], CAST)
    named = {scene.words(mention.span): mention.entities for mention in found.mentions}
    assert named["night", "shift"] == {"Night shift"}
    assert set(found.groups) == GROUPS


def shift(noun, other):
    """Ada's "we" is always her shift, which no rule of thumb would say."""
    said = dialogue(
        f"Ada: I/Ada think we/Shift saw the {noun}/A",
        "Bo: Did they/A see you/Ada ?",
        f"Ada: The {other}/B did , and they/B told us/Shift about it",
    )
    return grouped(said, own="AB", Shift="", A="", B="")


@pytest.mark.parametrize("start", [None, "starter"])
def test_a_ranker_learns_from_labelled_groups_and_adds_a_scenes_own(start, tmp_path):
    nouns = ["guards", "soldiers", "neighbours", "doctors", "clerks", "drivers", "pilots"]
    model = small_model("ranker", start=start and create_model(start))
    model.fit([shift(*pair) for pair in pairwise(nouns)])
    model.save(tmp_path)
    scene, model = shift("nurses", "lawyers"), load_model(tmp_path)
    names = {"A": "Group 1", "B": "Group 2"}
    assert answer(model, scene) == [names.get(name, name) for name in labels(scene)]
    [found] = model.predict([scene], spans=[scene.spans()])
    assert found.people == {"Group 1", "Group 2"} == found.groups.keys() - {"Shift"}


def test_a_ranker_trains_where_every_label_is_a_group():
    scene = grouped(dialogue(*["Ada: We/Shift like them/Mob"] * 3), Shift="", Mob="")
    model = small_model("ranker")
    model.fit([scene] * 6)
    assert answer(model, scene)[0] == "Shift"
