import pytest

from annotator.annotation.models import Answer, AnswerVersion
from annotator.exchange.plan import Mode
from tests.builders import SHE, WE, YOU, I, World, make_scene


@pytest.fixture
def work(world):
    world.add_scenes()
    return world.a.next()


def submit_error(world, work, mentions, people=()):
    body = {"content": {"mentions": mentions, "people": list(people)}, "revision": 0}
    error = world.a.refused("POST", f"answers/{work['id']}/submit/", body)
    assert error["status"] == 400
    assert not AnswerVersion.objects.exists()
    return error["message"]


@pytest.mark.parametrize(
    "span", [(0, 0, 8, 10), (0, 0, 2, 2), (0, 0, 3, 2), (0, 1, 0, 1), (9, 0, 0, 1)]
)
def test_a_span_must_be_inside_one_sentence(world, work, span):
    mention = {"span": span, "entities": world.ids("Nadia")}
    assert "not inside one sentence" in submit_error(world, work, [mention])


def test_a_submitted_set_is_not_empty(world, work):
    assert "“we”" in submit_error(world, work, [{"span": WE, "entities": []}])


def test_a_suggestion_never_becomes_a_label_unconfirmed(world, work):
    mention = {"span": I, "entities": world.ids("Nadia"), "confirmed": False}
    assert "not been confirmed" in submit_error(world, work, [mention])


def test_a_span_is_marked_once(world, work):
    assert "twice" in submit_error(world, work, [{"span": I, "entities": world.ids("Theo")}] * 2)


def test_entities_belong_to_this_project_or_this_answer(world, work):
    elsewhere = World("Elsewhere")
    elsewhere.add_scenes()
    for entity in (*elsewhere.ids("Nadia"), -1, 0, 99999):
        assert "not one of" in submit_error(world, work, [{"span": I, "entities": [entity]}])


def test_a_malformed_body_names_the_field(world, work):
    assert "content.mentions.0.span" in submit_error(world, work, [{"span": [0], "entities": [1]}])


def test_a_draft_may_be_unfinished(world, work):
    mention = {"span": list(WE), "entities": [], "confirmed": False, "unsure": True, "note": "Who?"}
    content = {"mentions": [mention], "people": [{"id": -4, "name": "Unused"}]}
    world.a("PUT", f"answers/{work['id']}/draft/", {"content": content, "revision": 0})
    assert world.a.next()["content"] == content


def test_a_draft_with_every_mention_deleted_stays_empty(world, work):
    world.a.save(work, {})
    assert world.a.next()["content"] == {"mentions": [], "people": []}


def test_sets_are_stored_without_order_or_repeats(world, work):
    world.a.submit(work, {WE: "Theo+Nadia+Theo"})
    assert AnswerVersion.objects.get().content["mentions"][0]["entities"] == world.ids("Nadia+Theo")


def test_two_tabs_never_overwrite_each_other(world, work):
    world.a.save(work, {I: "Nadia"}, tab="first")
    second = world.a.edit(work, {I: "Theo"}, tab="second")
    for method, action in (("PUT", "draft"), ("POST", "submit")):
        assert world.a.refused(method, f"answers/{work['id']}/{action}/", second)["status"] == 409
    assert world.a.next()["content"]["mentions"][0]["entities"] == world.ids("Nadia")


def test_a_tab_that_missed_a_reply_goes_on_and_an_overtaken_save_is_dropped(world, work):
    world.a.save(work, {I: "Theo"}, sequence=1)
    world.a.save(work, {I: "Nadia"}, sequence=3)
    world.a.save(work, {I: "Priya"}, sequence=2)
    assert world.a.next()["content"]["mentions"][0]["entities"] == world.ids("Nadia")


def test_a_revision_keeps_the_earlier_version_and_counts_once_submitted(world, work):
    world.a.submit(work, {YOU: "Priya"})
    world.b.label({YOU: "Theo"})
    assert world.a.save(work, {YOU: "Theo"})["status"] == "revising"
    assert world.scene().state == "disputed"
    world.a.submit(work, {YOU: "Theo"})
    assert world.labels() == {YOU: ("Theo", "agreed")}
    versions = Answer.objects.get(pk=work["id"]).versions.order_by("id")
    stored = [version.content["mentions"][0]["entities"] for version in versions]
    assert stored == [world.ids("Priya"), world.ids("Theo")]


def test_a_revision_can_be_discarded(world, work):
    world.a.submit(work, {YOU: "Priya"})
    world.a.save(work, {})
    back = world.a("DELETE", f"answers/{work['id']}/draft/")
    assert (back["status"], len(back["content"]["mentions"])) == ("submitted", 1)


def test_an_answer_cannot_change_once_an_expert_has_decided(world, work):
    world.a.submit(work, {YOU: "Priya"})
    world.b.label({YOU: "Theo"})
    world.expert.decide("s1", {YOU: "Theo"})
    edit = world.a.edit(work, {YOU: "Theo"})
    assert world.a.refused("POST", f"answers/{work['id']}/submit/", edit)["code"] == "locked"
    assert world.a("GET", "answers/")["results"][0]["editable"] is False


def test_given_labels_are_shown_and_stay_out_of_answers_and_agreement(world):
    world.load(
        make_scene("s1", "Nadia: I/Nadia told you that we open", "Theo: Yes"), mode=Mode.GIVEN
    )
    work = world.a.next()
    assert work["given"] == [{"span": list(I), "entities": world.ids("Nadia")}]
    assert "fixed label" in submit_error(world, work, [{"span": I, "entities": world.ids("Theo")}])
    world.a.submit(work, {WE: "Nadia+Theo"})
    world.b.label({WE: "Nadia+Theo"})
    assert world.labels() == {I: ("Nadia", "imported"), WE: ("Nadia+Theo", "agreed")}
    assert world.expert("GET", "agreement/")["all"]["items"] == 1


def test_active_time_cannot_exceed_the_time_that_passed(world, work):
    world.a.save(work, {SHE: "Priya"}, active_seconds=5000)
    assert Answer.objects.get().active_seconds < 5000


def test_the_hot_paths_make_a_fixed_number_of_queries(world, django_assert_max_num_queries):
    world.add_scenes(3)
    world.b.label({I: "Nadia", WE: "Nadia+Theo"})
    with django_assert_max_num_queries(20):
        work = world.a.next()
    edit = world.a.edit(work, {I: "Nadia", YOU: "Theo", WE: "Nadia+Theo"})
    with django_assert_max_num_queries(12):
        world.a("PUT", f"answers/{work['id']}/draft/", edit)
    with django_assert_max_num_queries(30):
        world.a("POST", f"answers/{work['id']}/submit/", edit)
