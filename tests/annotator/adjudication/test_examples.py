"""Decisions as examples in the guidelines."""

from dataclasses import replace
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.corpus import guidelines
from annotator.corpus.markdown import MARKDOWN, paragraph, with_bold
from annotator.corpus.models import Entity, Scene
from tests.builders import SHE, THEM, WE, YOU, I, make_scene

MARKUP = "*a* _b_ # c | <i> [d](e) `f` ~~g~~ &amp; \\"


@pytest.fixture
def decided(world):
    world.add_scenes(2)
    world.define_tags("quoted")
    world.configure(guidelines="Rules.")
    for annotator in (world.a, world.b):
        annotator.label({I: "Nadia", WE: "Nadia+Theo@quoted", SHE: "Priya", THEM: "#OTHER#"})
    world.expert.decide("s1", {WE: "Nadia+Theo"}, note="The listener too.")
    world.expert.decide("s1", {SHE: "", THEM: "#GENERAL#"})
    return world


def path(world, key="s1"):
    return f"scenes/{world.scene(key).pk}/examples/"


def add(world, span):
    return world.expert("POST", path(world), {"span": span})


def current(world, form="markdown"):
    return world.a("GET", "guidelines/")[form]


def refusal(world, span, key="s1", **more):
    before = current(world, "version")
    error = world.expert.refused("POST", path(world, key), {"span": span, **more})
    assert (error["status"], current(world, "version")) == (409, before)
    return error["message"]


def test_an_example_is_a_new_version_that_annotators_are_shown(decided):
    example = add(decided, WE)
    assert current(decided) == (
        "Rules.\n\n## Examples\n\n"
        "> Nadia: I told you that **we** open at five .\n>\n"
        "> Theo: Did she see you guys or them ?\n\n"
        "Who is meant: Nadia, Theo. Tags: quoted. Note: The listener too. (From e1, scene 1.)\n"
    )
    assert decided.expert("GET", path(decided)) == {"examples": [example], "reason": ""}
    newest = decided.expert("GET", "guidelines/versions/")["results"][0]
    assert (newest["version"], newest["by"]) == (3, "expert")
    assert decided.project.events.filter(text__endswith="an example from e1, scene 1.").exists()
    assert decided.a.next()["guidelines_changed"]
    add(decided, SHE)
    add(decided, THEM)
    assert current(decided).count("## Examples") == 1
    assert "Not a mention." in current(decided)
    assert "Who is meant: nobody in particular (GENERAL)." in current(decided)


def test_a_group_is_named_as_one(decided):
    decided.add_group("Bakers")
    decided.expert.decide("s1", {THEM: "Bakers"})
    add(decided, THEM)
    assert "Who is meant: Bakers (a group)." in current(decided)


def test_it_joins_the_section_wherever_that_is(decided):
    decided.configure(guidelines="```\n# Examples\n```\n# examples\n## Mine\nOne.\n# Last\nTwo.")
    add(decided, WE)
    assert "One.\n\n> Nadia" in current(decided)
    assert current(decided).endswith("scene 1.)\n\n# Last\nTwo.\n")


def test_taking_it_back_keeps_what_was_saved_since(decided):
    decided.expert("DELETE", f"examples/{add(decided, WE)['id']}/")
    assert (current(decided), current(decided, "version")) == ("Rules.", 4)
    first, second = add(decided, WE), add(decided, SHE)
    decided.configure(guidelines="More. " + current(decided))
    decided.expert("DELETE", f"examples/{first['id']}/")
    assert "**we**" not in current(decided)
    assert "**she**" in current(decided)
    decided.expert("DELETE", f"examples/{second['id']}/")
    assert current(decided) == "More. Rules.\n"
    assert decided.expert.refused("DELETE", f"examples/{first['id']}/")["status"] == 409


@pytest.mark.parametrize(
    ("state", "why"),
    [
        ({"split": "dev"}, "held out"),
        ({"split": "test"}, "held out"),
        ({"is_check": True}, "check scene"),
        ({"state": "open"}, "Annotators have yet"),
        ({"state": "open", "in_pilot": True}, "pilot"),
    ],
)
def test_a_scene_whose_labels_must_stay_unknown_is_not_quoted(decided, state, why):
    Scene.objects.filter(key="s1").update(**state)
    assert why in refusal(decided, WE)
    assert why in decided.expert("GET", path(decided))["reason"]


def test_only_a_standing_decision_is_quoted_and_only_once(decided):
    assert "Decide on it first" in refusal(decided, I)
    assert "Decide on it first" in refusal(decided, (9, 9, 9, 10))
    decided.expert.decide("s1", {SHE: None})
    assert "Decide on it first" in refusal(decided, SHE)
    assert "since you last read it" in refusal(decided, WE, revision=0)
    add(decided, WE)
    assert "already" in refusal(decided, WE)
    decided.expert.correct("s1", "insert", utterance=0, text="Hello.", speakers=["Theo"])
    assert "already" in refusal(decided, (1, *WE[1:]))
    decided.expert.decide("s1", {(1, *YOU[1:]): "Theo"})
    decided.expert.correct("s1", "edit", utterance=1, speakers=["Priya"])
    assert "in doubt" in refusal(decided, (1, *YOU[1:]))


def test_guidelines_that_cannot_take_it_say_why(decided):
    decided.configure(guidelines="x" * (guidelines.MAX_LENGTH - 50))
    assert "200,000" in refusal(decided, WE)
    decided.configure(guidelines="```\nNever closed")
    assert "block of code" in refusal(decided, WE)


def test_users_text_stays_text(decided):
    Entity.objects.filter(name="Nadia").update(name="1. <Nadia>")
    Entity.objects.filter(name="Theo").update(name="תיאו")
    decided.expert.decide("s1", {WE: "1. <Nadia>+תיאו"}, note=f"{MARKUP}\n\n# Rule\n- \u202ex")
    add(decided, WE)
    html = current(decided, "html")
    assert "<blockquote>\n<p>1. &lt;Nadia&gt;: I told you that <strong>we</strong>" in html
    assert "Who is meant: 1. &lt;Nadia&gt;, \u2068תיאו\u2069." in html
    assert f"Note: {escape(MARKUP)} # Rule - x (From" in html


PIECES = st.text("ab1 *_#|<>[]()`\\&;~!-+.'\n天。ש", max_size=8)


@given(PIECES, PIECES.filter(str.strip).map(str.strip), PIECES)
def test_any_words_are_bold_between_any_others(before, words, after):
    html = MARKDOWN.render(paragraph(with_bold(before, words, after)))
    left, middle, right = (escape(each, quote=False) for each in (before, words, after))
    expected = " ".join(f"{left}<strong>{middle}</strong>{right}".split())
    assert html == f"<p>{expected}</p>\n"


def test_a_quoted_scene_is_no_check_scene_and_is_held_out_only_knowingly(decided):
    scenes = {"scenes": [decided.scene().pk]}
    assert decided.expert("GET", "checks/candidates/")["count"] == 1
    # Annotators can still read the version that had it.
    decided.expert("DELETE", f"examples/{add(decided, WE)['id']}/")
    assert decided.expert("GET", "checks/candidates/")["count"] == 0
    assert "quoted" in decided.expert.refused("POST", "checks/", scenes)["message"]
    moving = decided.admin("POST", "bulk/split/", {**scenes, "split": "test", "preview": True})
    assert any("guidelines have quoted 1 scene" in line for line in moving["lines"])


def test_an_import_holds_out_other_scenes_than_a_quoted_one(decided):
    add(decided, WE)
    # Parts share a split, and so many cannot be held out: the two older scenes would be.
    decided.load(*(replace(make_scene(f"act-{n}"), part_of="act") for n in range(10)))
    assert [decided.scene(key).split for key in ("s1", "s2")] == ["train", "dev"]


def test_an_example_does_not_pass_on_a_name_that_an_annotator_typed(world):
    world.add_scenes()
    world.a.label({SHE: "~That woman"})
    world.b.label({SHE: "Priya"})
    world.expert.decide("s1", {SHE: "That woman"})
    add(world, SHE)
    assert "Who is meant: someone outside the cast." in current(world)
    assert "That woman" not in current(world)


def test_an_examples_neighbours_are_spoken_lines(decided):
    for utterance in (2, 1):
        decided.expert.correct("s1", "insert", utterance=utterance, text="[Exit.]", speakers=[])
    decided.expert.decide("s1", {(2, 0, 0, 1): "Theo"})
    add(decided, (2, 0, 0, 1))
    assert "Exit" not in current(decided)
    assert current(decided).count("\n> ") == 3
