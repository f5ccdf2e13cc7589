import csv
import io

import pytest

from annotator.accounts.models import User
from annotator.annotation.models import Answer
from annotator.corpus.models import Member
from annotator.crowd.models import Seat
from tests.annotator.crowd.helpers import RIGHT, WRONG, Visitor, add_checks
from tests.builders import World

CODES = {"finished_code": "DONE", "screened_out_code": "OUT", "no_work_code": "EMPTY"}


def make_study(world, **settings):
    body = {"name": "Round 1", "consent": "I **agree**.", "scenes": 2, **CODES, **settings}
    return world.admin("POST", "studies/", body)


class Worker(Visitor):
    def __init__(self, world, study, participant="5f3a"):
        super().__init__(world)
        query = {"PROLIFIC_PID": participant, "STUDY_ID": "st1", "SESSION_ID": "se1"}
        self.link = {"token": study["token"], "query": query}

    def look(self):
        return self("POST", "/studies/check/", self.link)

    def enter(self):
        self.entered = self("POST", "/studies/enter/", {**self.link, "consent": True})
        return self

    def finish(self):
        return self("POST", "me/finish/")["ending"]


def test_from_the_link_to_the_code_with_a_break_on_the_way(world):
    world.add_scenes(3)
    study = make_study(world)
    worker = Worker(world, study)
    welcome = worker.look()
    assert (welcome["consent_html"], welcome["returning"]) == (
        "<p>I <strong>agree</strong>.</p>\n",
        False,
    )
    assert worker.refused("POST", "/studies/enter/", worker.link)["code"] == "no_consent"
    assert not Seat.objects.exists()

    assert worker.enter().entered["tutorial"]
    worker("POST", "me/tutorial/", {"active_seconds": 90})
    worker.label(RIGHT)
    started = worker.next()
    worker.save(started, WRONG)
    assert worker.finish() is None

    back = Worker(world, study)
    assert back.look()["returning"]
    assert not back("POST", "/studies/enter/", back.link)["tutorial"]
    assert back("GET", "me/")["seat"] == {"submitted": 1, "scenes": 2}
    resumed = back.next()
    assert (resumed["id"], len(resumed["content"]["mentions"])) == (started["id"], 7)
    back.submit(resumed, RIGHT)
    ending = {
        "outcome": "finished",
        "code": "DONE",
        "return_url": "https://app.prolific.com/submissions/complete?cc=DONE",
    }
    assert back.finish() == ending

    world.admin("PATCH", f"studies/{study['id']}/", {"finished_code": "NEW", "is_open": False})
    assert Worker(world, study).enter().entered["ending"] == ending
    assert world.admin("GET", "studies/")["results"][0]["finished"] == 1


def test_whoever_closes_the_page_before_their_code_is_still_listed_as_finished(world):
    world.add_scenes(4)
    study = make_study(world)
    for participant, scenes in (("all", 2), ("half", 1), ("none", 0)):
        worker = Worker(world, study, participant).enter()
        for _ in range(scenes):
            worker.label(RIGHT)
    [listed] = world.admin("GET", "studies/")["results"]
    assert (listed["finished"], listed["working"]) == (1, 2)
    outcomes = [row["outcome"] for row in payment(world) if row["study"]]
    assert outcomes == ["finished", "unfinished", "unfinished"]


def test_running_out_of_work_ends_with_its_own_code_and_no_unpaid_scene_follows(world):
    world.add_scenes()
    worker = Worker(world, make_study(world)).enter()
    worker.label(RIGHT)
    assert worker.finish()["code"] == "EMPTY"
    world.add_scenes()
    assert worker.next() is None
    assert worker.finish()["code"] == "EMPTY"


def test_failing_the_qualification_ends_with_the_screened_out_code(world):
    add_checks(world, 1, qualification_scenes=1)
    worker = Worker(world, make_study(world)).enter()
    worker.label(WRONG)
    assert worker.finish()["code"] == "OUT"
    assert Worker(world, make_study(world)).look()["ending"]["code"] == "OUT"


def test_someone_paused_on_their_last_scene_has_still_finished(world):
    add_checks(world, 1, qualification_scenes=1)
    worker = Worker(world, make_study(world, scenes=1)).enter()
    worker.label(WRONG)
    assert worker.finish()["code"] == "DONE"


def test_a_removed_worker_gets_a_code_but_no_way_back_in(world):
    world.add_scenes()
    study = make_study(world)
    Worker(world, study).enter()
    world.admin("DELETE", f"members/{Seat.objects.get().member_id}/")
    back = Worker(world, study).enter()
    assert (back.entered["ending"]["code"], back.who()) == ("OUT", None)


@pytest.mark.parametrize("settings", [{"is_open": False}, {"places": 1}, None])
def test_a_newcomer_whom_it_cannot_take_is_told_before_consenting(world, settings):
    world.add_scenes()
    study = make_study(world)
    first = Worker(world, study, "first").enter()
    if settings:
        world.admin("PATCH", f"studies/{study['id']}/", settings)
    else:
        first.next(), world.a.next()
    late = Worker(world, study, "late")
    assert late.look()["ending"]["code"] == late.enter().entered["ending"]["code"] == "EMPTY"
    assert (Seat.objects.count(), late.who()) == (1, None)
    assert Worker(world, study, "first").enter().next()


def test_one_person_in_two_studies_never_gets_a_scene_twice(world):
    world.add_scenes(4)
    keys = [
        worker.label(RIGHT)["scene"]["key"]
        for scenes in (1, 2)
        for worker in [Worker(world, make_study(world, scenes=scenes)).enter()] * scenes
    ]
    assert keys == ["s1", "s2", "s3"]
    assert [(row["outcome"], row["scenes"]) for row in payment(world) if row["study"]] == [
        ("finished", "1"),
        ("finished", "2"),
    ]


@pytest.mark.parametrize("participant", ["", "{{%PROLIFIC_PID%}}", "%SURVEY_CODE%", "x" * 101])
def test_a_link_without_a_real_id_opens_no_shared_seat(world, participant):
    worker = Worker(world, make_study(world), participant)
    assert worker.refused("POST", "/studies/enter/", worker.link)["code"] == "no_participant"


def test_an_id_opens_a_seat_in_that_project_and_nothing_else(world):
    world.add_scenes()
    elsewhere = World("Elsewhere")
    elsewhere.add_scenes()
    worker = Worker(world, make_study(world), "admin").enter()
    name, member_id = worker.who()["username"], Seat.objects.get().member_id
    assert name != "admin"
    assert Worker(elsewhere, make_study(elsewhere), "admin").enter().who()["username"] != name

    added = {"username": name, "role": "annotator", "new_account": False}
    secret = elsewhere.admin("POST", "invitations/", {"role": "annotator"})["link"].split("#")[1]
    assert elsewhere.admin.refused("POST", "members/", added)["code"] == "guest"
    assert worker.refused("POST", "/invitations/accept/", {"secret": secret})["code"] == "guest"
    world.admin.refused("PATCH", f"members/{member_id}/", {"role": "expert"})
    world.admin.refused("POST", f"members/{member_id}/password-link/")
    worker.refused("POST", "/tokens/", {"name": "script"})
    assert [(p["slug"], p["role"]) for p in worker("GET", "/projects/")["results"]] == [
        (world.slug, "annotator")
    ]

    Member.objects.filter(pk=member_id).update(role="admin")
    assert worker.refused("POST", "/studies/enter/", worker.link)["status"] == 403


def test_another_platform_names_its_own_keys_and_return_address(world):
    address = "https://sona.example/credit?code={code}&survey_code={participant}"
    study = make_study(world, participant_key="id", return_url=address, no_work_code="a&b")
    link = {"token": study["token"], "query": {"id": "7+7"}}
    ending = Visitor(world)("POST", "/studies/check/", link)["ending"]
    assert ending["return_url"] == "https://sona.example/credit?code=a%26b&survey_code=7%2B7"


@pytest.mark.parametrize(
    "address",
    ["javascript:alert(1)", "/here", "https://{participant}.example/", "https://a.example/{cc}"],
)
def test_a_return_address_must_be_a_plain_web_address(world, address):
    body = {"name": "Round 1", "consent": "Yes", "return_url": address}
    assert "return address" in world.admin.refused("POST", "studies/", body)["message"]


def payment(world):
    sheet = world.admin.request("GET", "annotators/payment/").content
    return list(csv.DictReader(io.StringIO(sheet.decode("utf-8-sig"))))


def test_the_payment_sheet_counts_checks_and_excluded_work_and_keeps_text_as_text(world):
    add_checks(world, 1, qualification_scenes=1)
    User.objects.filter(pk=world.a.user.pk).update(username='=1+1,"x"')
    worker = Worker(world, make_study(world, name="@study")).enter()
    worker.label(RIGHT), worker.label(RIGHT), worker.finish()
    Answer.objects.update(active_seconds=45)
    world.admin("PUT", f"members/{Seat.objects.get().member_id}/exclusion/")
    rows = payment(world)
    assert rows[0]["username"] == '\'=1+1,"x"'
    expected = {
        "study": "'@study",
        "participant_id": "5f3a",
        "session_id": "se1",
        "status": "excluded",
        "completion_code": "DONE",
        "scenes": "2",
        "mentions": "14",
        "active_minutes": "1.5",
        "check_accuracy": "1.0",
        "check_accuracy_n": "7",
        "peer_agreement": "",
    }
    assert {name: rows[-1][name] for name in expected} == expected


def test_the_study_link_of_a_deleted_project_leads_nowhere(world):
    worker = Worker(world, make_study(world))
    world.admin("POST", "delete/", {"preview": False, "name": "Bakery"})
    assert worker.refused("POST", "/studies/enter/", worker.link)["status"] == 404
