import json

import pytest

from annotator.adjudication.models import Decision
from annotator.annotation import threads
from annotator.annotation.models import Thread
from annotator.corpus.models import Entity, Role
from annotator.exchange.importing.plan import Mode
from tests.annotator.crowd.helpers import RIGHT, Worker, add_checks, is_check, make_study
from tests.annotator.feedback.helpers import flag, read, reply, said, threads_at
from tests.builders import SHE, WE, YOU, YOU_GUYS, I, make_scene, run_jobs


@pytest.fixture
def work(world):
    """A has asked about "you", on which B differs."""
    world.add_scenes()
    work = flag(world.a, {YOU: "Theo"}, {YOU: "Or Priya?"})
    world.b.label({YOU: "Priya"})
    return work


def unread(person):
    return person("GET", "inbox/")["replies"]


def questions(expert):
    return {row["scene"]["key"]: row["questions"] for row in expert("GET", "queue/")["results"]}


def answer(person, thread, text):
    return person("POST", f"threads/{thread['id']}/answer/", {"text": text})


def test_a_question_goes_to_an_expert_and_back_and_there_again(world, work):
    assert unread(world.a) == 0 and world.a("GET", "threads/")["count"] == 0
    reply(world.expert, "Look at line 2.")
    world.expert.decide("s1", {YOU: "Priya"}, note="She is at the door.")
    assert (unread(world.a), unread(world.b), questions(world.expert)) == (1, 0, {})
    assert "line 2" not in json.dumps([world.a("GET", "threads/"), world.a("GET", "inbox/")])

    thread = read(world.a)
    assert said(thread) == [("expert", "Look at line 2."), ("decision", "She is at the door.")]
    assert (thread["question"], thread["mine"], thread["settled"]) == (
        "Or Priya?",
        ["Theo"],
        ["Priya"],
    )
    assert (thread["line"]["speakers"], thread["line"]["words"]) == (["Nadia"], "you")
    assert unread(world.a) == 0

    answer(world.a, thread, "Which door?"), answer(world.a, thread, "Which door?")
    assert questions(world.expert) == {"s1": 1}
    [seen] = threads_at(world.expert)
    assert seen["waiting"] and said(seen)[2:] == [("annotator", "Which door?")]
    assert seen["answer"] in "AB" and "annotator-a" not in json.dumps(world.expert.review("s1"))
    assert not reply(world.expert, "The shop's.")["waiting"]
    assert (questions(world.expert), unread(world.a)) == ({}, 1)


@pytest.mark.parametrize("how", ["dismiss", "keep"])
def test_thanks_leave_the_queue_without_another_reply(world, work, how):
    world.expert.decide("s1", {YOU: "Priya"})
    answer(world.a, read(world.a), "Thanks.")
    reply(world.expert, "") if how == "dismiss" else world.expert.decide("s1", {YOU: "Priya"})
    assert (questions(world.expert), unread(world.a)) == ({}, 0)


def test_two_who_flag_the_same_words_never_see_each_others_thread(world):
    world.add_scenes()
    flag(world.a, {YOU: "Theo"}, {YOU: "From a"}), flag(world.b, {YOU: "~Secret"}, {YOU: "From b"})
    ids = {each["question"]: each["id"] for each in threads_at(world.expert)}
    world.expert("POST", f"threads/{ids['From b']}/reply/", {"text": "Secret reply"})
    assert unread(world.a) == 0
    for action in ("open", "answer"):
        path = f"threads/{ids['From b']}/{action}/"
        assert world.a.refused("POST", path, {"text": "x", "lock": True})["status"] == 404
    world.expert.decide("s1", {YOU: "Secret"})
    thread = read(world.a)
    assert thread["settled"] == ["Another person (“you” in line 1)"]
    assert "Secret" not in json.dumps(thread) and "From b" not in json.dumps(thread)
    assert read(world.b)["settled"] == ["Secret"]


@pytest.mark.parametrize("self_review", [False, True])
def test_reading_a_reply_ends_revising_and_says_so_first(world, work, self_review):
    world.configure(self_review=self_review)
    thread = reply(world.expert, "Priya.")
    world.a.save(work, {YOU: "Nadia"})
    assert world.a("GET", "threads/")["results"][0]["locks"]
    refusal = world.a.refused("POST", f"threads/{thread['id']}/open/", {})
    assert refusal["code"] == "would_lock" and "not submitted" in refusal["message"]
    early = world.a.refused("POST", f"threads/{thread['id']}/answer/", {"text": "Hm"})
    assert early["code"] == "unread"
    assert world.a("GET", f"answers/{work['id']}/")["editable"]
    assert read(world.a)["mine"] == ["Theo"]
    late = world.a.edit(work, {YOU: "Priya"})
    assert world.a.refused("POST", f"answers/{work['id']}/submit/", late)["code"] == "locked"


def test_a_decision_that_is_changed_or_undone_before_it_is_read_never_arrives(world, work):
    world.expert.decide("s1", {YOU: "Nadia"}, note="Oops")
    world.expert.decide("s1", {YOU: None})
    assert unread(world.a) == 0
    world.expert.decide("s1", {YOU: "Nadia"}, note="Oops")
    world.expert.decide("s1", {YOU: ""}, note="A filler.")
    thread = read(world.a)
    assert (said(thread), thread["settled"]) == ([("decision", "A filler.")], [])


def test_a_decision_is_held_back_while_the_scene_lacks_answers(world):
    world.add_scenes()
    flag(world.a, {YOU: "Theo"}, {YOU: ""})
    world.expert.decide("s1", {YOU: "Priya"}, note="Held")
    assert unread(world.a) == 0
    reply(world.expert, "I will tell you soon.")
    thread = read(world.a)
    assert thread["settled"] is None and "Held" not in json.dumps(thread)
    world.b.label({YOU: "Theo"})
    assert unread(world.a) == 1 and read(world.a)["settled"] == ["Priya"]


def test_a_draft_has_no_thread_and_a_revision_can_take_a_flag_back(world):
    world.add_scenes()
    work = world.a.next()
    body = world.a.edit(work, {YOU: "Theo"})
    body["content"]["mentions"][0]["note"] = "Draft"
    world.a("PUT", f"answers/{work['id']}/draft/", body)
    assert not Thread.objects.exists()
    flag(world.a, {I: "Nadia", YOU: "Theo"}, {I: "One", YOU: "Two"}, work)
    flag(world.a, {I: "Nadia", YOU: "Theo"}, {YOU: "Three"}, work)
    assert [thread.question for thread in Thread.objects.all()] == ["Three"]


def test_a_flag_from_before_there_were_threads_gets_one(world, work):
    Thread.objects.all().delete()
    world.expert.decide("s1", {YOU: "Priya"})
    assert read(world.a)["question"] == "Or Priya?"


def test_nothing_of_a_pending_audit_reaches_an_expert_through_a_thread(world):
    world.configure(union_audit=1)
    world.add_scenes()
    flag(world.a, {WE: "Nadia+Theo"}, {WE: "Secret"})
    world.b.label({WE: "Nadia+Priya"})
    assert "Secret" not in json.dumps(world.expert.review("s1"))
    path = f"threads/{Thread.objects.get().pk}/reply/"
    assert world.expert.refused("POST", path, {"text": ""})["status"] == 404
    world.expert.decide("s1", {WE: "Nadia+Theo"})
    assert threads_at(world.expert, WE)[0]["question"] == "Secret"


def test_an_expert_who_asked_reads_the_reply_only_as_an_annotator(world):
    world.configure(self_review=True)
    world.add_scenes()
    flag(world.expert, {YOU: "Theo"}, {YOU: "Mine"}), world.b.label({YOU: "Theo"})
    reply(world.person("second", Role.EXPERT), "Secret")
    assert "Secret" not in json.dumps(world.expert.review("s1"))
    assert said(read(world.expert)) == [("expert", "Secret")]


def test_a_flag_in_a_check_scene_is_answered_like_any_other(world):
    add_checks(world, 1, ordinary=2, newcomer_check_rate=1)
    sets = {**RIGHT, YOU_GUYS: "Nadia+Priya"}
    checked = flag(world.a, sets, {YOU: "Sure?", YOU_GUYS: "Both words?"})
    assert is_check(checked) and questions(world.expert) == {"c1": 2}
    assert threads_at(world.expert, YOU_GUYS, "c1")[0]["answer"] == ""
    unflagged = world.c.label(RIGHT)
    world.expert.decide("c1", {YOU: "Theo", YOU_GUYS: ""})
    assert is_check(unflagged) and world.c("GET", f"answers/{unflagged['id']}/")["editable"]
    assert questions(world.expert) == {}

    world.configure(newcomer_check_rate=0)
    flag(world.a, sets, {YOU: "Sure?"}), world.b.label(sets)
    world.expert.decide("s1", {YOU: "Theo"})
    rows = [row for row in world.a("GET", "threads/")["results"] if row["words"] == "you"]
    opened = [row | world.a("POST", f"threads/{row['id']}/open/", {}) for row in rows]
    for each in opened:
        each |= dict.fromkeys(("id", "answer", "scene", "written_at")) | {"messages": said(each)}
    assert opened[0] == opened[1]


def test_a_reply_in_a_check_scene_brings_the_decision_that_was_made_before(world):
    add_checks(world, 1, ordinary=1, newcomer_check_rate=1)
    world.expert.decide("c1", {YOU: "Priya"})
    flag(world.a, RIGHT, {YOU: "Sure?"})
    assert unread(world.a) == 0
    assert not reply(world.expert, "No.", key="c1")["waiting"]
    assert not world.a("GET", "threads/")["results"][0]["locks"]
    assert read(world.a)["settled"] == ["Priya"]


def test_a_thread_follows_its_words_and_ends_with_them(world, work):
    world.expert.decide("s1", {YOU: "Priya"})
    thread = answer(world.a, read(world.a), "Why?")
    world.expert.correct("s1", "insert", utterance=0, text="Hello.", speakers=["Theo"])
    assert threads_at(world.expert, (1, *YOU[1:]))[0]["waiting"]
    world.expert.correct("s1", "delete", utterance=1)
    assert not any(questions(world.expert).values())
    gone = read(world.a)
    assert gone["line"]["words"] == "you" and "removed" in gone["closed"]
    assert (
        world.a.refused("POST", f"threads/{thread['id']}/answer/", {"text": "x"})["code"] == "gone"
    )
    world.expert.undo("s1", 2)
    assert questions(world.expert) == {"s1": 1}


def test_the_limits_on_length_and_number(world, monkeypatch):
    monkeypatch.setattr(threads, "MOST_THREADS", 1)
    monkeypatch.setattr(threads, "MOST_MESSAGES", 2)
    world.add_scenes()
    flag(world.a, {YOU: "Theo", SHE: "Priya"}, {YOU: "", SHE: ""})
    assert threads_at(world.expert, SHE) == []
    thread = reply(world.expert, "One")
    path = f"threads/{thread['id']}/answer/"
    read(world.a)
    for text in ("", " ", "x" * 1001, "\0"):
        assert world.a.refused("POST", path, {"text": text})["status"] == 400
    assert "at most 2" in answer(world.a, thread, "Two")["closed"]
    assert world.a.refused("POST", path, {"text": "Three"})["code"] == "full"
    assert not reply(world.expert, "")["waiting"]


def test_an_excluded_members_thread_waits_for_nobody_until_that_is_undone(world, work):
    world.expert.decide("s1", {YOU: "Priya"})
    answer(world.a, read(world.a), "Why?")
    path = f"members/{world.a.member.pk}/exclusion/"
    world.admin("PUT", path)
    assert not any(questions(world.expert).values()) and threads_at(world.expert) == []
    world.admin("DELETE", path)
    assert questions(world.expert) == {"s1": 1}


def test_an_archived_projects_reply_can_be_read_and_still_locks(world, work):
    thread = reply(world.expert, "Priya.")
    world.admin("POST", "archive/", {"preview": False, "archived": True})
    assert world.a.refused("POST", f"threads/{thread['id']}/open/", {})["code"] == "would_lock"
    assert "archived" in read(world.a)["closed"]
    world.admin("POST", "archive/", {"preview": False, "archived": False})
    assert not world.a("GET", f"answers/{work['id']}/")["editable"]


def test_a_removed_scene_takes_its_threads_along(world, work):
    reply(world.expert, "Priya.")
    world.admin("POST", "bulk/remove/", {"preview": False, "scenes": [world.scene().pk]})
    assert unread(world.a) == 0 and not Thread.objects.exists()


def test_a_study_worker_gets_replies_and_messages_but_no_feedback(world):
    world.add_scenes()
    worker = Worker(world, make_study(world)).enter()
    work = flag(worker, {YOU: "Theo"}, {YOU: "Right?"})
    world.b.label({YOU: "Theo"})
    reply(world.expert, "Yes.")
    world.admin("POST", f"members/{worker.member_id}/messages/", {"text": "Welcome."})
    inbox = worker("GET", "inbox/")
    assert (inbox["replies"], inbox["messages"], inbox["feedback"]) == (1, 1, False)
    assert said(read(worker)) == [("expert", "Yes.")]
    refusal = worker.refused("POST", f"answers/{work['id']}/feedback/", {"lock": True})
    assert refusal["code"] == "no_feedback"


def test_a_thread_on_a_check_scene_does_not_name_the_labels_person(world):
    world.add_scenes()
    lines = ("Nadia: I/Nadia know .", "Theo: Did she/Landlady call ?")
    world.load(make_scene("c1", *lines, people=["Landlady"]), mode=Mode.GOLD)
    world.project.scenes.update(split="train")
    world.expert("POST", "checks/", {"scenes": [world.scene("c1").pk]})
    run_jobs()
    world.configure(newcomer_check_rate=1)
    assert is_check(flag(world.a, {SHE: "~Some woman"}, {SHE: "Who?"}))
    reply(world.expert, "Read on.", SHE, "c1")
    thread = read(world.a)
    assert (thread["mine"], thread["settled"]) == (["Some woman"], None)


def test_a_question_does_not_make_an_open_scene_stranded(world):
    world.add_scenes()
    flag(world.a, {YOU: "Theo"}, {YOU: "Or Priya?"})
    reply(world.expert, "Read on.")
    world.a("POST", f"threads/{read(world.a)['id']}/answer/", {"text": "How far?"})
    [row] = world.expert("GET", "queue/")["results"]
    assert (row["questions"], row["stranded"]) == (1, False)


def test_keeping_a_decision_only_ends_the_wait_even_after_a_promotion(world):
    world.add_scenes()
    flag(world.a, {YOU: "~*Choir"}, {YOU: "All of them?"})
    world.b.label({YOU: "~*Choir"})
    choir = Entity.objects.get(name="Choir").pk

    def keep(entity):
        decisions = [{"span": YOU, "entities": [entity], "note": "Yes."}]
        world.expert("POST", f"scenes/{world.scene().pk}/decisions/", {"decisions": decisions})

    keep(choir)
    thread = read(world.a)
    assert thread["mine"] == thread["settled"] == ["Choir (group)"]
    answer(world.a, thread, "Why?")
    promotion = {"entities": [choir], "name": "Choir", "preview": False}
    world.expert("POST", "entities/promote/", promotion)
    run_jobs()
    assert questions(world.expert) == {"s1": 1}
    keep(Entity.objects.get(name="Choir", scene=None).pk)
    assert (unread(world.a), questions(world.expert), Decision.objects.count()) == (0, {}, 1)
    assert said(read(world.a)) == [("decision", "Yes."), ("annotator", "Why?")]
