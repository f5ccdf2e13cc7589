from dataclasses import replace

import pytest

from models_ml.mentions import MentionFinder, best_spans
from models_ml.scenes import Character, Mention, Span
from tests.models_ml.dialogue import ENGLISH, dialogue

CAST = [Character("Nell Hale"), Character("Will")]


def found(text, finder=None):
    scene = dialogue(f"Ada: {text}")
    [spans] = (finder or MentionFinder()).find([scene], CAST, ENGLISH)
    return [" ".join(scene.words(span)) for span in spans]


def fitted(scenes):
    finder = MentionFinder()
    finder.fit(scenes, CAST, ENGLISH)
    return finder


@pytest.mark.parametrize(
    ("text", "mentions"),
    [
        ("I told them it was ours", ["I", "them", "ours"]),
        ("Let 's see what 's left", ["'s"]),
        ("Nell Hale and her sister came", ["Nell Hale", "her", "sister"]),
        ("It is , you know , late", []),
        ("Do you know ?", ["you"]),
        ("Oh my God", []),
        ("The women love Paris", []),
        ("Ask Doctor Quill", ["Quill"]),
        ("Sit down , Quill .", ["Quill"]),
        ("Ask Will , please", ["Will"]),
        ("Will you ask Will ?", ["you", "Will"]),
    ],
)
def test_rules(text, mentions):
    assert found(text) == mentions


def test_labels_add_and_remove_words():
    finder = fitted([dialogue("Ada: I/Ada fed the cat/Tom for my mother")] * 30)
    assert found("the cat saw my mother", finder) == ["cat"]


def test_labels_teach_spans_of_several_words():
    scene = dialogue("Ada: I/Ada like you guys a lot")
    guys = Mention(Span(0, 0, 2, 4), frozenset({"Bo", "Cy"}))
    finder = fitted([replace(scene, mentions=(*scene.mentions, guys))] * 30)
    assert found("I like you guys", finder) == ["I", "you guys"]


@pytest.mark.parametrize(("singular_only", "mentions"), [(True, ["I", "we"]), (False, ["I"])])
def test_an_unmarked_plural_counts_only_where_plurals_are_marked(singular_only, mentions):
    scene = replace(dialogue("Ada: I/Ada think we won"), singular_only=singular_only)
    assert found("I think we won", fitted([scene] * 60)) == mentions


def test_spans_nest_only_when_both_are_sure():
    whole, head, crossing = Span(0, 0, 0, 2), Span(0, 0, 0, 1), Span(0, 0, 1, 3)
    assert best_spans({whole: 0.95, head: 0.9, crossing: 0.9}) == [head, whole]
    assert best_spans({whole: 0.95, head: 0.6}) == [whole]
