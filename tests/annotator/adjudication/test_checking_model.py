"""A model that breaks ties, or is the second annotator."""

import pytest

from annotator.annotation.models import Answer
from annotator.corpus.models import Entity, Scene
from tests.builders import SHE, THEM, WE, YOU, YOU_GUYS, YOU_PLURAL, I

FIRST = {I: "Nadia", YOU: "Theo", WE: "Nadia+Theo", SHE: "Priya"}


def checked(world, mode, sets, **settings):
    world.add_scenes()
    world.configure(checking=mode, **settings)
    world.model_says(sets)


def disputes(world):
    items = world.expert.review("s1")["items"]
    return {tuple(i["span"]): i["dispute"]["reason"] for i in items if i["dispute"]}


def asked(work):
    return [tuple(span) for span in work["asked"]]


def test_the_model_breaks_a_tie_only_by_equalling_an_answer(world):
    checked(world, "ties", {I: "Theo", YOU: "Priya", WE: "Priya", SHE: "Nadia"})
    world.a.label(FIRST | {THEM: "#OTHER#"})
    assert world.b.label({I: "Nadia", YOU: "Priya", WE: "Nadia", SHE: "Theo"})["asked"] is None
    assert world.labels() == {
        I: ("Nadia", "agreed"),
        YOU: ("Priya", "model"),
        WE: ("Nadia+Theo", "union"),
    }
    assert disputes(world) == {SHE: "sets"}


@pytest.mark.parametrize(
    ("model", "expected"),
    [({YOU_GUYS: "Nadia+Priya"}, {YOU_GUYS: ("Nadia+Priya", "model")}), ({I: "Nadia"}, {})],
)
def test_overlapping_spans_need_the_model_on_one_side(world, model, expected):
    checked(world, "ties", model)
    world.a.label({YOU_PLURAL: "Nadia+Priya"})
    world.b.label({YOU_GUYS: "Nadia+Priya"})
    assert world.labels() == expected
    assert world.scene().state == ("complete" if expected else "disputed")


def test_a_scene_on_which_the_model_agrees_needs_one_person(world):
    checked(world, "second", FIRST)
    work = world.a.next()
    assert world.b.next() is None
    world.a.submit(work, FIRST)
    assert world.labels() == {span: (names, "model") for span, names in FIRST.items()}
    assert (world.scene().state, world.b.next()) == ("complete", None)


def test_a_second_person_labels_only_the_open_spans_and_enters_no_kappa(world):
    checked(world, "second", {I: "Nadia", YOU: "Priya", WE: "Priya", THEM: "#OTHER#"})
    world.a.label(FIRST)
    assert world.labels() == {}
    work = world.b.next()
    assert asked(work) == [YOU, WE, SHE, THEM]
    assert [tuple(each["span"]) for each in work["suggested"]["mentions"]] == asked(work)
    refusal = world.b.refused("POST", f"answers/{work['id']}/submit/", world.b.edit(work, FIRST))
    assert "“I” in line 1 is not among the words" in refusal["message"]
    world.b.submit(work, {YOU: "Priya", WE: "Nadia", SHE: "Priya", THEM: "#OTHER#"})
    assert world.labels() == {
        I: ("Nadia", "model"),
        YOU: ("Priya", "model"),
        WE: ("Nadia+Theo", "union"),
        SHE: ("Priya", "agreed"),
        THEM: ("#OTHER#", "model"),
    }
    assert world.admin("GET", "agreement/")["all"]["items"] == 0


def test_the_models_people_are_paired_and_never_stored(world):
    checked(world, "second", {SHE: "~Woman 1", THEM: "~Woman 1", YOU: "~Stranger"})
    world.a.label({SHE: "~Cook", THEM: "Priya", YOU: "Theo"})
    world.b.label({THEM: "~woman 1", YOU: "Theo"})
    assert world.labels() == {
        SHE: ("Cook", "model"),
        THEM: ("Cook", "model"),
        YOU: ("Theo", "agreed"),
    }
    assert [each.name for each in Entity.objects.filter(scene=world.scene())] == ["Cook"]


def test_revising_the_first_answer_works_out_the_open_spans_again(world):
    checked(world, "second", FIRST | {YOU: "Priya"})
    work = world.a.label(FIRST)
    world.b.label({YOU: "Theo"})
    world.a.submit(world.a("GET", f"answers/{work['id']}/"), FIRST | {SHE: "Nadia"})
    assert world.scene().state == "open"
    assert asked(world.c.label({SHE: "Priya"})) == [SHE]
    assert (world.labels()[SHE], world.labels()[YOU]) == (("Priya", "model"), ("Theo", "agreed"))


def test_with_nobody_left_an_open_span_goes_to_the_expert(world):
    checked(world, "second", FIRST | {YOU: "Priya"})
    world.a.label(FIRST)
    for annotator in (world.b, world.c):
        annotator("POST", f"answers/{annotator.next()['id']}/skip/", {})
    world.expert("POST", f"scenes/{world.scene().pk}/close/")
    assert disputes(world) == {YOU: "model"}


@pytest.mark.parametrize("why", ["held out", "doubled", "shown", "switched off"])
def test_where_two_full_answers_are_needed(world, why):
    checked(world, "second", FIRST, double_share=int(why == "doubled"))
    work = world.a.next()
    if why == "held out":
        Scene.objects.update(split="dev")
    if why == "shown":
        Answer.objects.update(assisted_by=2, assisted_by_source="outside")
    world.a.submit(work, FIRST)
    if why == "switched off":
        world.configure(checking="none")
    assert world.b.label(FIRST | {YOU: "Priya"})["asked"] is None
    assert world.labels().get(YOU) == (("Theo", "model") if why == "doubled" else None)
    assert world.admin("GET", "agreement/")["all"]["items"] == 4


def test_a_label_that_rests_on_the_model_is_audited_blind(world):
    checked(world, "second", {I: "Nadia"}, model_audit=1)
    world.a.label({I: "Nadia"})
    [item] = world.expert.review("s1")["items"]
    assert (item["audit"], item["entities"]) == ("pending", None)


def standings():
    return list(Answer.objects.order_by("id").values_list("standing", flat=True))


def test_with_nobody_left_what_only_the_model_marked_goes_to_the_expert_too(world):
    checked(world, "second", FIRST | {THEM: "Theo+~Guests"})
    world.a.label(FIRST)
    world.project.members.filter(role="annotator").update(paused=True)
    world.expert("POST", f"scenes/{world.scene().pk}/close/")
    assert disputes(world) == {THEM: "model"}
    item = world.expert.review("s1")["items"][-1]
    assert item["answers"] == [[]]
    assert item["model"] == {"entities": world.ids("Theo"), "others": ["Guests"]}


def test_an_expert_sees_who_was_not_asked_and_an_audit_gives_a_verdict(world):
    checked(world, "second", {I: "Nadia", YOU: "Priya"})
    world.a.label({I: "Nadia", YOU: "Theo"})
    world.b.label({YOU: "Priya"})
    world.configure(model_audit=1)
    assert [item["model"] for item in world.expert.review("s1")["items"]] == [None, None]
    first, second = world.expert.decide("s1", {I: "Nadia", YOU: "Theo"})["items"]
    assert (len(first["not_asked"]), second["not_asked"]) == (1, [])
    assert second["model"] == {"entities": world.ids("Priya"), "others": []}
    verdicts = world.scene().settlement.counts["verdicts"]
    assert [verdict[:2] for verdict in verdicts] == [["model", True], ["model", False]]


def test_the_models_labels_can_be_searched(world):
    checked(world, "ties", {YOU: "Theo"})
    world.a.label({I: "Nadia", YOU: "Theo"})
    world.b.label({I: "Nadia", YOU: "Priya"})
    for path in ("labels/?how=model", "disagreements/"):
        [found] = world.expert("GET", path)["results"]
        assert (tuple(found["span"]), found["how"]) == (YOU, "model")


def test_a_partial_answer_takes_no_full_slot_and_counts_once_it_is_of_use(world):
    checked(world, "second", FIRST | {YOU: "Priya"})
    world.a.label(FIRST)
    work = world.b.next()
    preview = world.admin("GET", "settings/preview/", {"checking": "none"})
    assert preview["counts"]["needless"] == 1
    world.configure(checking="none")
    world.b.submit(work, {YOU: "Priya"})
    assert (standings(), world.scene().free_slots) == (["counted", "extra"], 1)
    world.configure(checking="second")
    assert (standings(), world.labels()[YOU]) == (["counted"] * 2, ("Priya", "model"))


def test_a_higher_audit_share_says_how_many_of_the_models_labels_it_draws(world):
    checked(world, "second", FIRST)
    world.a.label(FIRST)
    assert world.admin("GET", "settings/preview/", {"model_audit": 1})["counts"]["more_audits"] == 4


def test_switching_off_says_how_many_answers_that_takes(world):
    checked(world, "second", FIRST)
    world.a.label(FIRST)
    lines = world.admin("GET", "settings/preview/", {"checking": "none"})["lines"]
    assert lines[:3] == [
        "4 labels will no longer rest on the model.",
        "1 more answer will be needed.",
        "1 settled scene will open again.",
    ]
    world.configure(checking="none")
    assert world.admin("GET", "history/")["results"][0]["text"] == (
        "Changed the checking model's part from second annotator to no say."
    )


def test_a_merge_reaches_a_scene_where_only_the_model_names_them(world):
    world.expert("POST", "entities/", {"name": "Sam", "kind": "secondary"})
    checked(world, "second", FIRST | {YOU: "Sam"})
    world.a.label(FIRST)
    body = {"preview": False, "entities": world.ids("Sam")}
    world.expert("POST", "merges/", body | {"into": world.ids("Theo")[0]})
    assert world.labels()[YOU] == ("Theo", "model")
    assert "1 settled scene will open again." in world.expert("POST", "merges/undo/", body)["lines"]
    assert asked(world.b.next()) == [YOU]


def test_the_check_is_void_where_the_text_was_corrected(world):
    checked(world, "second", {I: "Nadia", SHE: "Priya"})
    work = world.a.next()
    world.expert.correct("s1", "edit", utterance=0, speakers=["Priya"])
    world.a.submit(world.a("GET", f"answers/{work['id']}/"), {I: "Nadia", SHE: "Priya"})
    assert asked(world.b.next()) == [I]


def test_scenes_that_need_two_people_keep_their_place_in_the_story(world):
    world.add_scenes(split="dev")
    world.add_scenes()
    world.configure(checking="second")
    world.model_says(FIRST, "s2")
    assert [world.a.label(FIRST)["scene"]["key"] for _ in range(2)] == ["s1", "s2"]


@pytest.mark.parametrize(
    ("model", "first", "second", "expected"),
    [
        ("~Cook", "Priya", "~Waitress", None),
        ("~Cook", "Priya", "~Person 1", None),
        ("~Cook", "Priya", "~cook", ("Cook", "model")),
        ("Priya", "~Cook", "~Waitress", None),
        ("~Waitress", "~Porter", "~The porter", ("Porter", "agreed")),
    ],
)
def test_one_shared_span_does_not_pair_a_partial_answers_person(
    world, model, first, second, expected
):
    others = {YOU: "~Waitress", THEM: "~Cook"}
    checked(world, "second", others | {SHE: model})
    world.a.label(others | {SHE: first})
    assert asked(world.b.label({SHE: second})) == [SHE]
    assert world.labels().get(SHE) == expected


def test_a_scene_with_only_a_partial_answer_cannot_be_closed(world):
    checked(world, "second", FIRST | {YOU: "Priya"})
    world.a.label(FIRST)
    world.b.label({YOU: "Priya"})
    world.admin("PUT", f"members/{world.a.member.pk}/exclusion/")
    world.c("POST", f"answers/{world.c.next()['id']}/skip/", {})
    assert world.expert("GET", "queue/")["results"][0]["stranded"]
    assert world.expert.refused("POST", f"scenes/{world.scene().pk}/close/")["status"] == 409


def test_a_lapsed_partial_draft_does_not_take_a_full_answers_slot(world):
    checked(world, "second", FIRST | {YOU: "Priya"})
    world.a.label(FIRST)
    work = world.b.next()
    Answer.objects.filter(pk=work["id"]).update(lease_until=None)
    world.configure(checking="none")
    world.b.save(work, {YOU: "Theo"})
    assert (world.b.next(), world.c.next()["asked"]) == (None, None)
