"""A reply can name only spans and entities."""

import json

import pytest

from models_ml.llm.calibration import Calibration
from models_ml.llm.outcomes import Reason
from models_ml.scenes import Character, Span
from tests.llm_server import completion
from tests.models_ml.dialogue import dialogue, group
from tests.models_ml.llm.asked import CAST, ask, question, reply, sets

GOOD = reply("Ada", "Cy Young", "Ada+Bo")


def test_names_aliases_and_reserved_entities(stand_in):
    stand_in.script(reply("ada", "Cy+general", "Bo+#OTHER#", sure=False))
    labels = ask(stand_in)
    assert sets(labels) == ["Ada", "#GENERAL#+Cy Young", "#OTHER#+Bo"]
    assert labels.sure == (False,) * 3
    assert labels.prediction.confidences == (0.4,) * 3


def test_new_people_and_groups_belong_to_the_scene(stand_in):
    new = ["Nurse", "Nurse", "The Smiths*", "cy young", "Unused"]
    stand_in.script(reply("#NEW1#+#NEW2#", "#NEW3#", "#NEW4#", new=new))
    labels = ask(stand_in)
    assert sets(labels) == ["Nurse+Nurse 2", "The Smiths", "Cy Young"]
    assert labels.prediction.people == {"Nurse", "Nurse 2", "The Smiths"}
    assert [mention.plural for mention in labels.prediction.mentions] == [True, True, False]


def test_the_members_of_a_group_are_that_group(stand_in):
    stand_in.script(GOOD)
    cast = [*CAST, Character("Twins", group=group("Ada+Bo"))]
    assert sets(ask(stand_in, question(cast=cast))) == ["Ada", "Cy Young", "Twins"]


def test_only_a_found_span_can_be_no_mention(stand_in):
    stand_in.always = reply("Ada", "", "Bo")
    assert sets(ask(stand_in, question(found=True))) == ["Ada", "Bo"]
    assert ask(stand_in).reason is Reason.BAD_REPLY


@pytest.mark.parametrize(
    "content",
    [
        reply("Ada", "Zed", "Bo"),
        reply("Ada", "#ALL#", "Bo"),
        reply("Ada", "Stranger (other)", "Bo"),
        reply("Ada", "#NEW1#", "Bo"),
        reply("Ada", "Bo"),
        reply("Ada", "Bo", "Bo", "Bo"),
        reply("Ada", "Bo", "Bo", sure="yes"),
        reply("Ada", "Bo", "Bo", new=["Man"] * 21),
        *(
            reply("Ada", "#NEW1#", "Bo", new=[name])
            for name in ("", "#ALL#", "<b>x</b>", "=1+1", "http://a.b", "a\u202eb", "x" * 41)
        ),
        {"labels": {key: {"who": [["Ada"]], "sure": True} for key in "123"}},
        {"labels": [1, 2, 3]},
        '{"labels":' + "[" * 100_000,
        None,
    ],
    ids=lambda content: str(content)[-50:],
)
def test_anything_else_is_retried_once_and_then_fails(stand_in, content):
    stand_in.always = lambda request: completion(request, content)
    failure = ask(stand_in, question(cast=[*CAST, Character("Stranger (other)", work="other")]))
    assert failure.reason is Reason.BAD_REPLY
    first, second = stand_in.requests
    assert "An earlier reply was refused" in second.text
    assert second.data == first.data


@pytest.mark.parametrize("wrapping", ["```json\n%s\n```", "<think>{hm}</think> Here: %s Done."])
def test_json_among_other_text_is_read(stand_in, wrapping):
    stand_in.script(lambda request: completion(request, wrapping % json.dumps(GOOD)))
    assert sets(ask(stand_in)) == ["Ada", "Cy Young", "Ada+Bo"]
    assert len(stand_in.requests) == 1


def proposing(*places):
    keys = ("sentence", "words", "occurrence")
    label = {"who": ["Ada"], "sure": True}
    return {"labels": [dict(zip(keys, place, strict=True)) | label for place in places]}


def test_proposed_spans_are_found_among_the_tokens(stand_in):
    scene = dialogue("Ada: Io so che io vedo Don Luca", "Bo: 我 们 来")
    crossing, repeated = (1, "vedo Don", 1), (1, "io", 2)
    stand_in.script(proposing((2, "我们", 1), (1, "io", 2), (1, "Don Luca", 1), crossing, repeated))
    found = ask(stand_in, question(scene, spans=None)).prediction
    expected = [Span(0, 0, 3, 4), Span(0, 0, 5, 7), Span(1, 0, 0, 2)]
    assert [mention.span for mention in found.mentions] == expected


@pytest.mark.parametrize(
    "place", [(1, "se", 1), (1, "I", 2), (1, "I", 0), (0, "We", 1), (3, "I", 1), (1, "", 1)]
)
def test_a_proposed_span_must_be_in_the_text(stand_in, place):
    stand_in.always = proposing(place)
    assert ask(stand_in, question(spans=None)).reason is Reason.BAD_REPLY


def test_counts_move_the_confidence_from_its_prior():
    assert (Calibration().confidence(True), Calibration().confidence(False)) == (0.9, 0.4)
    seen = Calibration.of([(True, True)] * 32 + [(True, False)] * 48 + [(False, False)] * 20)
    assert seen == Calibration(sure_right=32, sure_wrong=48, unsure_wrong=20)
    assert (seen.confidence(True), seen.confidence(False)) == (0.5, 0.2)
