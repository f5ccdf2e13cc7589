import threading

import pytest

from annotator.annotation.models import ModelCheck, Suggestions
from annotator.jobs.models import Job
from annotator.jobs.worker import run_job
from annotator.learning.llm import sending
from annotator.learning.llm.models import Reply
from annotator.learning.llm.replies import Ledger
from tests.annotator.exchange.helpers import command
from tests.annotator.learning.llm.helpers import PLENTY, scene
from tests.builders import run_jobs

ALL = ["s7", "s8", "s9", "s10", "s5", "s6"]


def test_the_next_scenes_go_first_and_it_is_then_a_version_like_any_other(tried):
    world, before = tried.world, tried.status()["tokens"]
    estimate = tried.admin("GET", "llm/send/")
    job = tried.send()
    assert tried.sent() == ALL and job.result == {"labelled": 7, "failed": 0, "left": 0}
    assert estimate["scenes"] == 6
    assert estimate["tokens"] == pytest.approx(tried.status()["tokens"] - before, rel=0.1)

    [version] = world.admin("GET", "models/")["results"]
    assert (version["model"], version["scores"]["exact"]) == ("llm", pytest.approx(2 / 3))
    world.admin("PUT", "models/checking/", {"number": version["number"]})
    world.configure(checking="ties")
    run_jobs()
    assert ModelCheck.objects.filter(source="llm").count() == 4
    tried.activate()
    assert Suggestions.objects.filter(source="llm").count() == 4


def test_the_held_out_scenes_can_go_alone(tried):
    assert tried.admin("GET", "llm/send/?scenes=held_out")["scenes"] == 2
    tried.send(scenes="held_out")
    assert tried.sent() == ["s5", "s6"]


def test_a_scene_is_paid_for_once_unless_its_text_changes_or_an_admin_asks(tried):
    world = tried.world
    tried.send()
    tried.activate()
    world.configure(guidelines="Mind the cat.")
    world.admin("POST", "entities/", {"name": "Cat", "kind": "secondary"})
    run_jobs()
    assert tried.admin.refused("POST", "llm/send/", {})["code"] == "no_scene"

    world.load(scene(11))
    world.expert.correct("s8", "insert", utterance=2, text="I knock.", speakers=["Theo"])
    run_jobs()
    assert tried.sent() == ALL
    tried.send()
    assert sorted(tried.sent()[6:]) == ["s11", "s8"]
    assert "Mind the cat." in tried.server.requests[-1].text

    assert tried.admin("GET", "llm/send/?scenes=again")["scenes"] == 7
    tried.send(scenes="again")
    assert sorted(tried.sent()[8:]) == sorted([*ALL, "s11"])


def test_it_stops_at_the_limit_and_goes_on_when_that_is_raised(tried):
    used = tried.status()["tokens"]
    assert tried.admin.refused("POST", "llm/send/", {"token_limit": used})["code"] == "limit"
    job = tried.send(token_limit=used * 5)
    status = tried.status()
    assert 0 < len(tried.sent()) < 6 and status["tokens"] <= used * 5 and status["at_limit"]
    assert f"stopped at the limit of {used * 5:,} tokens" in job.message
    assert job.result["left"] == 6 - len(tried.sent())

    # It was not in the estimate.
    tried.world.load(scene(11))
    tried.admin("PUT", "llm/limit/", {"token_limit": PLENTY})
    run_jobs()
    assert tried.sent() == ALL and not tried.status()["at_limit"]


def test_a_scene_whose_reply_is_bad_twice_keeps_its_suggestions(tried):
    tried.activate()
    earlier = Suggestions.objects.get(scene__key="s7").content
    tried.server.script("bad", "bad", "cut_off")
    job = tried.send()
    assert tried.sent() == ["s7", "s7", "s8", *ALL[1:]]
    assert "1 scene kept the earlier suggestions: 1 got a bad reply twice." in job.message
    kept = Suggestions.objects.get(scene__key="s7")
    assert (kept.source, kept.content) == ("", earlier)
    assert tried.status()["scenes"] == {"labelled": 6, "failed": 1, "new": 0, "held_out": 0}
    assert tried.send(scenes="failed").result["failed"] == 0
    assert tried.sent()[8:] == ["s7"]
    assert Suggestions.objects.get(scene__key="s7").source == "llm"


def test_a_job_that_the_server_stops_loses_nothing(tried):
    tried.server.script("good", "good", "quota")
    assert tried.send().state == "failed"
    tried.send()
    assert tried.sent() == [*ALL[:3], *ALL[2:]]


def after_first_reply(monkeypatch, act):
    store, waiting = Ledger.store, [act]

    def store_and_act(*arguments):
        store(*arguments)
        if waiting:
            waiting.pop()()

    monkeypatch.setattr(Ledger, "store", store_and_act)


def test_a_cancelled_job_keeps_the_replies_that_were_under_way(tried, monkeypatch):
    tried.turn_on(parallel=2)
    tried.server.script("hang")
    job = tried.admin("POST", "llm/send/", {"token_limit": PLENTY})
    assert tried.admin.refused("POST", "llm/send/", {})["code"] == "busy"

    def cancel():
        tried.admin("POST", f"jobs/{job['id']}/cancel/")
        threading.Timer(0.8, tried.server.release.set).start()

    after_first_reply(monkeypatch, cancel)
    run_jobs()
    assert sorted(tried.sent()) == ["s7", "s8"]
    tried.send()
    assert sorted(tried.sent()) == sorted(ALL)


def test_archiving_stops_it_at_once(tried, monkeypatch):
    archive = {"archived": True, "preview": False}
    after_first_reply(monkeypatch, lambda: tried.admin("POST", "archive/", archive))
    assert tried.send().state == "cancelled"
    assert tried.sent() == ["s7"]


def test_it_lets_a_job_that_waits_for_its_worker_go_first(tried, monkeypatch):
    monkeypatch.setattr(sending, "TURN_SECONDS", 0)
    job = Job.objects.get(pk=tried.admin("POST", "llm/send/", {"token_limit": PLENTY})["id"])
    other = Job.objects.create(kind="llm_try", queue="llm", project_id=0, key="other")
    run_job(job.pk)
    job.refresh_from_db()
    assert (job.state, job.attempts, job.stops, tried.sent()) == ("queued", 1, 1, ["s7"])
    other.delete()
    run_jobs()
    job.refresh_from_db()
    assert (job.state, tried.sent()) == ("done", ALL)


def test_a_scene_that_becomes_held_out_meanwhile_is_an_example_no_more(tried, monkeypatch):
    moved = {"scenes": [tried.world.scene("s1").pk], "split": "dev", "preview": False}
    after_first_reply(monkeypatch, lambda: tried.admin("POST", "bulk/split/", moved))
    tried.send()
    assert tried.sent() == ALL
    del tried.server.requests[0]
    assert tried.examples() == {"s2", "s3", "s4"}


def test_a_project_file_remembers_what_was_paid_for(tried, tmp_path):
    tried.send()
    command("export_corpus", tried.world.slug, "--format", "archive", "-o", tmp_path / "p.zip")
    command("import_corpus", "copy", tmp_path / "p.zip")
    copied = Reply.objects.filter(source__project__slug="copy", scene__project__slug="copy")
    assert [reply.sure for reply in copied] == [[True] * 3] * 7
    tried.world.slug = "copy"
    assert not tried.owner("GET", "llm/")["address"]
    assert tried.turn_on()["scenes"]["new"] == 0


def test_scenes_stay_paid_for_when_sending_them_again_is_cancelled(
    tried, django_capture_on_commit_callbacks
):
    tried.send()
    before = tried.status()["scenes"]
    job = tried.admin("POST", "llm/send/", {"scenes": "again"})
    with django_capture_on_commit_callbacks(execute=True):
        tried.admin("POST", f"jobs/{job['id']}/cancel/")
    assert tried.status()["scenes"] == before
