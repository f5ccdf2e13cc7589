"""What a second annotator is sent, through drafts, revisions and corrections."""

import pytest

from annotator.annotation.models import Suggestions
from tests.builders import SHE, WE, YOU, YOU_GUYS, YOU_PLURAL, I, run_jobs

FIRST = {I: "Nadia", YOU: "Theo", SHE: "Priya", YOU_GUYS: "Nadia+Priya"}
MODEL = {I: "Nadia", YOU: "Priya", SHE: "Priya"}


@pytest.fixture
def work(world):
    """Asked for `YOU` and `YOU_GUYS`."""
    world.add_scenes()
    run_jobs()
    world.configure(checking="second", suggest_to="first")
    world.model_says(MODEL)
    world.a.label(FIRST)
    return world.b.next()


def spans(content):
    return [tuple(each["span"]) for each in content["mentions"]]


def reload(world, work):
    return world.b("GET", f"answers/{work['id']}/")


def send_back(world, work):
    """Confirms every mention of the draft, as the editor would."""
    return world.b.submit(work, dict.fromkeys(spans(work["content"]), "Theo"))


def test_nothing_tells_who_marked_a_span(world, work):
    assert work["suggested"]["mentions"] == [
        {"span": list(span), "entities": [], "confidence": 0} for span in (YOU, YOU_GUYS)
    ]
    assert world.b("GET", "answers/")["results"][0]["is_partial"] is True
    assert world.a("GET", "answers/")["results"][0]["is_partial"] is False


@pytest.mark.parametrize(("source", "named"), [("outside", False), ("another", True)])
def test_suggestions_for_all_never_come_from_the_checking_model(world, source, named):
    world.add_scenes()
    run_jobs()
    world.configure(checking="second", suggest_to="none")
    world.model_says(MODEL)
    world.a.label(FIRST)
    content = world.content(MODEL)
    for mention in content["mentions"]:
        mention["confidence"] = 0.9
    Suggestions.objects.update(content=content, version=1, source=source)
    world.configure(suggest_to="all")
    suggested = world.b.next()["suggested"]["mentions"]
    assert [bool(each["entities"]) for each in suggested] == [named, False]


def test_it_can_be_revised_and_may_mark_nothing(world, work):
    world.b.submit(work, {YOU: "Theo"})
    assert world.labels()[YOU] == ("Theo", "agreed")
    world.b.submit(reload(world, work), {})
    again = reload(world, work)
    assert (again["asked"], again["content"]["mentions"]) == (work["asked"], [])
    assert world.scene().state == "disputed"


def test_asked_spans_follow_a_correction_and_new_words_are_not_asked(world, work):
    world.b.save(work, {YOU: "Theo"})
    world.expert.correct("s1", "insert", utterance=0, text="He knocks.", speakers=["Theo"])
    now = reload(world, work)
    moved = [(line + 1, *rest) for line, *rest in (YOU, YOU_GUYS)]
    assert [tuple(span) for span in now["asked"]] == spans(now["suggested"]) == moved
    assert spans(now["content"]) == moved[:1]
    assert "another look" not in now["carried"]
    assert send_back(world, now)["standing"] == "counted"


@pytest.mark.parametrize(
    ("correction", "sets"),
    [
        ({"action": "edit", "text": "Did she see you or them ?"}, {YOU_PLURAL: "Theo"}),
        ({"action": "delete"}, {}),
    ],
)
def test_a_span_that_an_undo_brings_back_is_open_again(world, work, correction, sets):
    world.expert.correct("s1", utterance=1, **correction)
    world.b.save(reload(world, work), {YOU: "Theo", **sets})
    world.expert.undo("s1", 1)
    now = reload(world, work)
    found = {tuple(each["span"]): each["confirmed"] for each in now["content"]["mentions"]}
    assert found == {YOU: True, YOU_GUYS: False}
    assert send_back(world, now)["standing"] == "counted"


def test_a_tab_on_the_older_text_saves_onto_the_newer(world, work):
    world.expert.correct("s1", "insert", utterance=0, text="He knocks.", speakers=["Theo"])
    world.b.save(reload(world, work), {(1, *YOU[1:]): "Theo"}, text_version=1)
    world.b.save(work, {YOU: "Theo", YOU_GUYS: "Nadia"}, text_version=0)
    now = reload(world, work)
    assert spans(now["content"]) == [tuple(span) for span in now["asked"]]
    refusal = world.b.refused(
        "PUT", f"answers/{work['id']}/draft/", world.b.edit(now, {WE: "Theo"}, text_version=0)
    )
    assert "is not among the words" in refusal["message"]
