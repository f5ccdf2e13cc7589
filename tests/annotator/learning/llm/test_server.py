"""Who says where the text goes, and where the key never goes."""

import json
import logging
from pathlib import Path

import pytest
from django.conf import settings

from annotator.learning.llm import keys
from annotator.learning.llm.models import LanguageModel
from tests.annotator.exchange.helpers import command
from tests.annotator.learning.llm.helpers import KEY, PLENTY, unpacked
from tests.builders import run_jobs
from tests.llm_server import StandIn, error


def key_file():
    return Path(settings.MEDIA_ROOT) / keys.FOLDER / LanguageModel.objects.get().key_file


def test_it_is_off_until_a_site_admin_turns_it_on_and_saving_sends_nothing(site):
    assert not site.status()["on"]
    assert site.admin.refused("POST", "llm/try/")["code"] == "off"
    assert site.admin.refused("PUT", "llm/server/", site.settings())["status"] == 403
    assert site.turn_on()["on"]
    assert site.admin.refused("DELETE", "llm/server/")["status"] == 403
    assert site.admin.refused("POST", "llm/send/", {"token_limit": PLENTY})["code"] == "not_tried"
    assert site.admin("GET", "llm/send/")["scenes"] == 6
    run_jobs()
    assert site.server.requests == []
    assert key_file().stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "wrong",
    [
        {"address": "bakery"},
        {"address": f"http://me:{KEY}@127.0.0.1/v1"},
        {"address": f"http://127.0.0.1/v1?key={KEY}"},
        {"key": f"{KEY} and more"},
        {"key": KEY * 200},
        {"model": " "},
        {"parallel": 0},
    ],
)
def test_settings_that_cannot_work_are_refused_without_being_quoted(site, wrong):
    refusal = site.owner.refused("PUT", "llm/server/", site.settings(**wrong))
    assert refusal["status"] == 400 and KEY not in json.dumps(refusal)
    assert not site.status()["address"]


def test_a_key_only_goes_to_the_address_that_it_was_typed_for(tried):
    with StandIn() as other:
        moved = {"address": other.address, "model": other.model}
        assert tried.owner.refused("PUT", "llm/server/", moved)["code"] == "key_needed"
        same = {"address": tried.server.address, "model": other.model, "parallel": 2}
        assert tried.owner("PUT", "llm/server/", same)["tried"]
        assert tried.run("llm/try/").state == "done"

        # As a restored row could have it.
        LanguageModel.objects.update(address=other.address)
        assert tried.admin.refused("POST", "llm/try/")["code"] == "off"
        LanguageModel.objects.update(address=tried.server.address)

        assert not tried.owner("PUT", "llm/server/", moved | {"key": ""})["tried"]
        assert tried.run("llm/try/").state == "done"
        [request] = other.requests
    assert KEY not in json.dumps([request.headers, request.body])


def test_the_key_is_in_no_reply_log_or_project_file(tried, caplog, tmp_path):
    """The browser test searches a backup, which takes a real installation."""
    caplog.set_level(logging.DEBUG)
    tried.server.script(error(400, f"We dislike {KEY}."))
    tried.send()
    tried.server.key = "another"
    refused = tried.send(scenes="again")
    assert refused.state == "failed" and "key" in refused.message

    paths = "llm/", "llm/try/", "llm/send/", "jobs/", "/jobs/", "history/", "settings/", "models/"
    replies = json.dumps([tried.turn_on(), *(tried.owner("GET", path) for path in paths)])
    assert tried.server.address in replies and KEY not in replies + caplog.text
    command("export_corpus", tried.world.slug, "--format", "archive", "-o", tmp_path / "p.zip")
    assert KEY.encode() not in unpacked(tmp_path / "p.zip")


def test_without_its_file_as_after_a_restore_it_is_off_until_the_key_is_given_again(tried):
    key_file().unlink()
    status = tried.status()
    assert (status["on"], status["address"]) == (False, tried.server.address)
    assert tried.admin.refused("POST", "llm/send/", {"token_limit": PLENTY})["code"] == "off"
    assert tried.turn_on()["on"]
    assert tried.send().state == "done"


@pytest.mark.parametrize("way", ["turn off", "archive", "delete"])
def test_a_waiting_job_sends_nothing_once_that_is_no_longer_wanted(
    tried, way, django_capture_on_commit_callbacks
):
    file = key_file()
    tried.admin("POST", "llm/send/", {"token_limit": PLENTY})
    with django_capture_on_commit_callbacks(execute=True):
        if way == "turn off":
            tried.owner("DELETE", "llm/server/")
        elif way == "archive":
            tried.admin("POST", "archive/", {"archived": True, "preview": False})
            assert tried.admin.refused("POST", "llm/try/")["code"] == "archived"
        else:
            tried.admin("POST", "delete/", {"name": "Bakery", "preview": False})
    run_jobs()
    assert tried.server.requests == []
    assert file.exists() == (way == "archive")
