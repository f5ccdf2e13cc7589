from datetime import timedelta
from operator import le

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from annotator.annotation.models import Answer, AnswerVersion
from annotator.corpus.models import Project
from annotator.crowd import pausing
from annotator.exchange.importing.plan import Mode
from annotator.lib.api import MAX_ID
from tests.builders import SHE, THEM, WE, YOU, I, World, make_scene, run_jobs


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
        mentions = [{"span": I, "entities": world.ids("Theo")}, {"span": WE, "entities": [entity]}]
        assert submit_error(world, work, mentions) == (
            "“we” in line 1 is linked to someone who is not in the cast, or no longer. "
            "Choose who it is again."
        )


@pytest.mark.parametrize(
    ("field", "values"),
    [
        ("span", [[0], [0] * 5, [0, 0, -1, 1], [0, 0, 0, MAX_ID + 1], [0, 0, True, 1], None]),
        ("entities", [[1] * 201, [-MAX_ID - 1], [1.5], {}]),
        ("confirmed", ["perhaps", None]),
        ("note", ["n" * 1001, []]),
    ],
)
def test_a_malformed_body_names_the_field(world, work, field, values):
    for value in values:
        mention = {"span": I, "entities": [1], field: value}
        assert f"content.mentions.0.{field}" in submit_error(world, work, [mention])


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


@pytest.mark.parametrize("late", ["submit", "skip", "discard"])
def test_a_delayed_request_leaves_a_newer_draft_alone(world, work, late):
    if late == "discard":
        world.a.submit(work, {I: "Priya"})
    world.a.save(work, {I: "Nadia"}, sequence=2)
    method, path = (
        ("DELETE", "draft/?tab=t&sequence=1") if late == "discard" else ("POST", f"{late}/")
    )
    body = world.a.edit(work, {I: "Theo"}, sequence=1)
    assert world.a.refused(method, f"answers/{work['id']}/{path}", body)["code"] == "outdated"
    now = world.a("GET", f"answers/{work['id']}/")
    assert now["content"]["mentions"][0]["entities"] == world.ids("Nadia")
    assert now["editable"] and now["versions"] == (late == "discard")


def test_a_delayed_save_does_not_reopen_what_was_submitted_again(world, work):
    for sequence in (1, 3):
        body = world.a.edit(work, {I: "Nadia"}, sequence=sequence)
        world.a("POST", f"answers/{work['id']}/submit/", body)
    assert world.a.save(work, {I: "Theo"}, sequence=2)["status"] == "submitted"


def test_a_submit_without_a_sequence_is_never_late(world, work):
    world.a.save(work, {I: "Theo"}, sequence=5)
    assert world.a.submit(work, {I: "Nadia"})["standing"] == "counted"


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


def test_a_reviewed_scene_shows_what_was_submitted_and_not_a_later_draft(world, work):
    world.a.submit(work, {YOU: "Priya"})
    world.b.label({YOU: "Theo"})
    world.a.save(work, {YOU: "Nadia"})
    world.expert.decide("s1", {YOU: "Theo"})
    now = world.a("GET", f"answers/{work['id']}/")
    assert now["content"]["mentions"][0]["entities"] == world.ids("Priya")
    assert now["notice"].startswith("An expert has reviewed this scene")
    assert now["status"] == world.a("GET", "answers/")["results"][0]["status"] == "submitted"


def test_the_notice_gives_the_true_reason(world, work):
    def notice(person=world.a, work=work):
        return person("GET", f"answers/{work['id']}/")["notice"]

    assert notice() == ""
    pausing.pause(world.a.member, world.admin.member)
    assert "is paused" in notice() and "is paused" in world.a.save(work, {})["notice"]
    pausing.resume(world.a.member, world.admin.member)
    assert notice().startswith("This scene is no longer held for you")

    own = world.expert.label({I: "Nadia"})
    world.expert.review("s1")
    assert notice(world.expert, own).startswith("You have seen this scene's answers")
    refusal = world.expert.refused("PUT", f"answers/{own['id']}/draft/", world.a.edit(own, {}))
    assert refusal["message"].startswith("You have seen")

    Project.objects.update(archived=True)
    assert notice().startswith("This project is archived")
    assert world.b("POST", "answers/next/") == {
        "answer": None,
        "reason": "no_work",
        "archived": True,
    }


def test_my_scenes_takes_as_many_queries_for_many_as_for_few(world):
    world.add_scenes(6)
    counts = []
    for scenes in (2, 4):
        for _ in range(scenes):
            work = world.a.label({I: "Nadia"})
        Answer.objects.exclude(pk=work["id"]).update(standing=Answer.Standing.CHECK)
        with CaptureQueriesContext(connection) as queries:
            world.a("GET", "answers/")
        counts.append(len(queries))
    assert counts[0] == counts[1]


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


def seconds_after(world, work, action, **body):
    Answer.objects.update(created_at=timezone.now() - timedelta(hours=1))
    world.a("POST", f"answers/{work['id']}/{action}/", body)
    return Answer.objects.get().active_seconds


def test_time_counts_once_without_a_draft_and_for_a_skip(world, work):
    assert seconds_after(world, work, "time", seconds_before=0, active_seconds=9) == 9
    assert seconds_after(world, work, "time", seconds_before=0, active_seconds=30) == 30
    assert seconds_after(world, work, "time", seconds_before=0, active_seconds=9) == 30
    assert seconds_after(world, work, "time", active_seconds=10) == 40
    assert (world.a.next()["content"], world.a.next()["revision"]) == (None, 0)
    assert seconds_after(world, work, "skip", seconds_before=40, active_seconds=29) == 69


@pytest.mark.parametrize("at_work", [True, False])
def test_reading_renews_the_lease_and_closing_an_idle_tab_does_not(world, work, at_work):
    Answer.objects.update(lease_until=timezone.now())
    seconds_after(world, work, "time", active_seconds=60, at_work=at_work)
    assert (Answer.objects.get().lease_until > timezone.now()) == at_work


def test_the_hot_paths_make_a_fixed_number_of_queries(world):
    def queries(*call):
        with CaptureQueriesContext(connection) as captured:
            reply = world.a(*call)
        return reply, sum("SAVEPOINT" not in query["sql"] for query in captured)

    def cycle(sets):
        world.b.label(sets)
        reply, asking = queries("POST", "answers/next/")
        path, edit = f"answers/{reply['answer']['id']}", world.a.edit(reply["answer"], sets)
        _, saving = queries("PUT", f"{path}/draft/", edit)
        return asking, saving, queries("POST", f"{path}/submit/", edit)[1]

    world.configure(check_rate=0, newcomer_check_rate=0)
    world.add_scenes()
    run_jobs()
    few = cycle({SHE: "Priya", YOU: "Theo"})
    world.add_scenes(20)
    run_jobs()
    many = cycle(dict.fromkeys([I, YOU, WE, SHE, THEM], "Theo+Priya"))
    assert few == many
    assert all(map(le, many, (16, 9, 31))), many
