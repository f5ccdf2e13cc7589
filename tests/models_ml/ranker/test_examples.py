import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from models_ml.names import cast_of
from models_ml.ranker.candidates import NEW
from models_ml.ranker.cues import mention_cues
from models_ml.ranker.examples import examples_to_link, training_examples
from models_ml.ranker.features import PairFeatures
from models_ml.ranker.label_counts import LabelCounts
from models_ml.ranker.passages import link_features, passage_windows
from models_ml.ranker.people import name_new_people
from models_ml.scenes import Character
from tests.models_ml.dialogue import ENGLISH, dialogue, spans_of


def to_link(*scenes, cast=()):
    cast = [*map(Character, cast)]
    every = range(len(scenes))
    return list(
        examples_to_link(scenes, every, spans_of(scenes), cast, LabelCounts({}, {}), ENGLISH)
    )


def targets(*scenes):
    """For the first scene, the candidates that each mention is taught to pick."""
    example = next(
        training_examples(scenes, cast_of(scenes), LabelCounts.of(scenes, ENGLISH), ENGLISH)
    )
    return [{example.context.candidates[c] for c in np.flatnonzero(r)} for r in example.targets]


def test_someone_from_the_next_scene_is_a_candidate_within_the_episode_only():
    talk, visit = dialogue("Ada: She/x is late"), dialogue("Nell: I/x am here")
    many = [f"Extra {n}" for n in range(20)]
    together = to_link(talk, visit, cast=[*many, "Nell"])
    apart = to_link(talk, replace(visit, episode="other"), cast=[*many, "Nell"])
    assert "Nell" in together[0].context.candidates
    assert "Nell" not in apart[0].context.candidates


def test_an_unknown_name_is_one_candidate_under_its_fullest_form():
    [example] = to_link(dialogue("Ada: Quill/x came , and I/x like Mrs. Quill/x"))
    assert example.context.unknown_names == {"Mrs. Quill"}


def test_a_short_name_goes_to_someone_in_the_episode():
    talk, visit = dialogue("Ada: Ask Tom/x"), replace(dialogue("Tomas: I/x came"), id="2")
    [use] = to_link(talk, visit, cast=["Tom Ward", "Tomas"])[0].parsed.name_uses
    assert use.name == "Tomas"


def test_a_scene_is_taught_as_if_its_own_labels_were_unknown():
    scene = dialogue("Ada: Quill/Quillon saw her/Nell and him/Tom")
    assert targets(scene, dialogue("Ada: I/Ada like him/Tom")) == [{"Quill"}, {NEW}, {"Tom"}]


def test_an_unmarked_plural_is_taught_only_as_not_being_one_person():
    scene = dialogue("Ada: I/Ada think we won")
    assert targets(replace(scene, singular_only=True)) == [{"Ada"}, set()]
    assert targets(scene) == [{"Ada"}]


def test_renaming_the_cast_changes_no_feature():
    lines = ("{a}: I/x told you/x , {b}/x", "{b}: {c}/x and I/x know", "{a}: We/x like her/x")
    first, second = (
        to_link(dialogue(*(line.format(a=a, b=b, c=c) for line in lines)), cast=(a, b, c))[0]
        for a, b, c in (("Ada", "Bob", "Cyd"), ("Zed", "Uma", "Kit"))
    )
    assert (first.pairs == second.pairs).all() and (first.cues == second.cues).all()


def test_the_features_keep_the_order_that_saved_weights_expect():
    """A new one goes last, with a new entry in `FEATURES` of ranker/learned.py."""
    [example] = to_link(dialogue("Ada: I/x agree"))
    assert json.loads(Path(__file__).with_name("feature_names.json").read_text()) == {
        "cues": list(mention_cues(example.parsed, 0)),
        "pairs": list(PairFeatures(example.context).columns()),
        "links": list(link_features(example.parsed, slice(None))),
    }


@pytest.mark.parametrize(
    ("feature", "holds_for"),
    [
        ("chosen by the rules", ["Ada"]),
        ("is the speaker", ["Bo"]),
        ("speaks turn +1", ["Cy"]),
        ("called in this sentence", ["Cy"]),
        ("named in this turn", ["Quill"]),
        ("is an unknown name", ["Quill"]),
        ("last turn is a question", ["Ada"]),
        ("last turn calls the speaker", ["Ada"]),
        ("next turn has 'we'", ["Cy"]),
        ("says the next words of themself", ["Cy"]),
    ],
)
def test_a_feature_holds_what_its_name_says(feature, holds_for):
    lines = ("Ada: Ready , Bo ?", "Bo: Cy , you/x met Quill/x", "Cy: We met")
    [example] = to_link(dialogue(*lines))
    column = np.broadcast_to(PairFeatures(example.context).columns()[feature], example.ruled.shape)
    assert [example.context.candidates[at] for at in np.flatnonzero(column[0])] == holds_for


def test_a_name_gets_its_gender_from_any_episode():
    elsewhere = replace(dialogue("Ada: Kim/x left and she/x took my brother/x Lee/x"), episode="2")
    [example, _] = to_link(dialogue("Ada: Hello", "Kim: I/x do"), elsewhere, cast=["Kim", "Lee"])
    assert example.context.genders["Kim"] < 0 < example.context.genders["Lee"]


def test_a_run_of_pronouns_goes_back_to_the_name_before_it():
    [example] = to_link(dialogue("Ada: Quill/x said he/x saw Wren/x and then he/x left"))
    columns = PairFeatures(example.context).columns()
    for feature, name in [
        ("before the run, rank", "Quill"),
        ("before, rank of those who fit", "Wren"),
    ]:
        assert example.context.candidates[columns[f"named {feature}"][3].argmax()] == name


def test_windows_keep_each_mention_once():
    for count in (1, 128, 129, 500):
        kept = [n for window in passage_windows(count) for n in range(count)[window.kept]]
        assert kept == list(range(count))


def test_new_people_are_grouped_by_links_and_gender_and_get_free_names():
    [example] = to_link(dialogue("Ada: A waitress/x said she/x met him/x and a friend/x"))
    same = np.full((4, 4), 0.9)
    same[3] = 0.1
    names = name_new_people(example.parsed, range(4), same, {"Man 1"})
    assert list(names.values()) == ["Woman 1", "Woman 1", "Man 2", "Person 1"]
