"""What servers do, in their own words, and what the labeller does about it."""

import asyncio
import logging
import traceback
from email.utils import formatdate

import pytest

from models_ml.errors import InputError
from models_ml.llm.cache import FolderCache
from models_ml.llm.labeller import MAX_FAULTS, Labeller
from models_ml.llm.outcomes import Labels, Reason, Stopped
from models_ml.llm.server import Server
from models_ml.llm.server_errors import retry_after
from tests.llm_server import Response, StandIn, completion, error
from tests.models_ml.llm.asked import KEY, ask, question, reply, several


@pytest.mark.parametrize("way", ["bad", "cut_off", "rate_limit", "fault"])
def test_a_passing_failure_is_overcome(stand_in, way):
    stand_in.script(way)
    assert isinstance(ask(stand_in), Labels)
    assert len(stand_in.requests) == 2


@pytest.mark.parametrize(
    ("way", "reason", "requests", "is_paid"),
    [
        ("bad", Reason.BAD_REPLY, 2, True),
        ("cut_off", Reason.CUT_OFF, 2, True),
        ("refuse", Reason.REFUSED, 1, True),
        (lambda r: completion(r, "", "content_filter"), Reason.REFUSED, 1, True),
        (error(400, "Filtered.", "content_filter"), Reason.REFUSED, 1, False),
        (error(400, "No."), Reason.SERVER_FAULT, 1, False),
        ("fault", Reason.SERVER_FAULT, 3, False),
        (error(200, "Provider is down."), Reason.SERVER_FAULT, 3, False),
    ],
)
def test_a_lasting_failure_costs_one_scene(stand_in, way, reason, requests, is_paid):
    stand_in.script(*[way] * requests)
    labeller = Labeller(stand_in.server(parallel=1))
    [(_, failure), (_, labels)] = labeller.label_all(several(2))
    assert (failure.reason, len(stand_in.requests)) == (reason, requests + 1)
    assert bool(failure.tokens.total) is is_paid
    assert labeller.used == failure.tokens + labels.tokens


def test_a_time_out_is_tried_twice_and_counted(stand_in):
    stand_in.always = "hang"
    labeller = Labeller(stand_in.server(timeout=0.05))
    failure, estimate = labeller.label(question()), labeller.estimate([question()])
    assert failure.reason is Reason.TIMED_OUT
    assert labeller.used == failure.tokens == estimate + estimate


@pytest.mark.parametrize(
    ("settings", "way", "message", "requests"),
    [
        ({"key": "wrong"}, "good", "refused the key", 1),
        ({"model": "other"}, "good", "no model other", 1),
        ({}, error(404, 'model "x" not found, try pulling it first'), "no model", 1),
        ({}, "quota", "used up its quota", 1),
        ({}, Response(200, "<html>Welcome</html>"), "no chat API", 1),
        ({}, Response(307, "", {"Location": "/v1/elsewhere"}), "no chat API", 1),
        ({}, "rate_limit", "rate limit did not lift", 8),
        ({}, error(429, "Tomorrow.", None, {"Retry-After": "9999"}), "did not lift", 1),
        ({}, error(400, "No."), "in a row failed. The server failed: 400", MAX_FAULTS),
    ],
)
def test_some_failures_stop_everything(stand_in, settings, way, message, requests):
    stand_in.always = way
    with pytest.raises(Stopped, match=message):
        list(Labeller(stand_in.server(parallel=1, **settings)).label_all(several(9)))
    assert len(stand_in.requests) == requests


def test_a_wrong_address_is_explained(stand_in):
    with pytest.raises(Stopped, match="end in /v1"):
        ask(stand_in, address=stand_in.address.removesuffix("/v1"))
    with StandIn() as gone:
        pass
    with pytest.raises(Stopped, match="Cannot reach"):
        ask(gone)


def test_it_waits_as_long_as_the_server_says_or_else_ever_longer(stand_in, monkeypatch):
    now, waits, sleep = [0.0], [], asyncio.sleep

    async def skip(seconds):
        if seconds:
            waits.append(seconds)
            now[0] += seconds + 1e-6
        await sleep(0)

    monkeypatch.setattr("models_ml.llm.chat.BACKOFF", 1)
    monkeypatch.setattr("models_ml.llm.chat.monotonic", lambda: now[0])
    monkeypatch.setattr("models_ml.llm.chat.sleep", skip)
    stand_in.script(error(429, "Slow.", None, {"Retry-After": "17"}), *[error(429, "Slow.")] * 2)
    assert isinstance(ask(stand_in), Labels)
    assert waits == [17, pytest.approx(1.75, abs=0.25), pytest.approx(3.5, abs=0.5)]


def test_the_forms_of_retry_after():
    assert retry_after({"retry-after-ms": "250", "retry-after": "1"}) == 0.25
    assert retry_after({"retry-after": formatdate(0, usegmt=True)}) == 0
    assert retry_after({"retry-after": formatdate(2**33, usegmt=True)}) > 10**6
    assert [retry_after({"retry-after": text}) for text in ("soon", "nan")] == [None, None]


def test_it_drops_what_the_server_does_not_take_and_remembers(stand_in):
    def choosy(request):
        if "max_tokens" in request.body:
            return error(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead.")
        if "temperature" in request.body:
            return error(400, "Unsupported value: 'temperature' does not support 0.")
        if len(request.body["messages"]) > 1:
            return error(400, "System role not supported")
        return error(400, "Bad 'response_format'.") if "response_format" in request.body else "good"

    stand_in.always = choosy
    labeller = Labeller(stand_in.server())
    assert all(isinstance(labeller.label(each), Labels) for each in several(2))
    formats = [request.body.get("response_format", {}).get("type") for request in stand_in.requests]
    assert formats == [*["json_schema"] * 4, "json_object", None, None]


def test_requests_that_fail_together_give_up_only_one_format(stand_in):
    def json_mode_only(request):
        is_schema = request.body["response_format"]["type"] == "json_schema"
        return error(400, "json_schema is not supported.") if is_schema else "good"

    stand_in.always = json_mode_only
    outcomes = dict(Labeller(stand_in.server()).label_all(several(6)))
    assert all(isinstance(outcomes[number], Labels) for number in range(6))


def test_a_model_that_thinks_is_given_room_for_it(stand_in):
    def thinker(request):
        if (room := request.body["max_tokens"]) < 3000:
            return completion(request, "", "length", {"completion_tokens": room})
        return completion(request, reply("Ada"), usage={"completion_tokens": 3000})

    stand_in.always = thinker
    labeller = Labeller(stand_in.server())
    assert all(isinstance(labeller.label(each), Labels) for each in several(2))
    assert len(stand_in.requests) == 3


def test_tokens_that_the_server_does_not_count_are_estimated(stand_in):
    stand_in.always = "no_usage"
    labeller = Labeller(stand_in.server())
    estimate = labeller.estimate([question()])
    labeller.label(question())
    assert labeller.used.prompt == estimate.prompt
    assert labeller.used.reply > 30


def test_the_clients_own_variables_are_ignored(stand_in, monkeypatch):
    with StandIn() as other, StandIn() as keyless:
        monkeypatch.setenv("OPENAI_BASE_URL", other.address)
        for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
            monkeypatch.setenv(f"OPENAI_{name}", "ambient")
        monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: ambient\nX-Key: ambient")
        for server in (stand_in, keyless):
            assert isinstance(ask(server), Labels)
            assert "ambient" not in str(server.requests[0].headers)
    assert "authorization" not in keyless.requests[0].headers
    assert not other.requests


def test_the_key_appears_nowhere(stand_in, caplog, tmp_path):
    caplog.set_level(logging.DEBUG)
    echoes = [error(400, f"Bad header {KEY}"), Response(400, KEY.replace("/", "\\/"))]
    stand_in.script(*echoes, reply("#NEW1#", new=[KEY]))
    labeller = Labeller(stand_in.server(parallel=1), FolderCache(tmp_path))
    outcomes = list(labeller.label_all(several(3)))
    stand_in.key = "another"
    with pytest.raises(Stopped) as stopped:
        labeller.label(question())
    [file] = tmp_path.iterdir()
    trace = traceback.format_exception(stopped.value)
    assert "secret" not in repr([outcomes, labeller.server, trace, file.read_text(), caplog.text])


@pytest.mark.parametrize(
    "settings",
    [
        *(
            {"address": each}
            for each in ("", "host:80", "file:///secret", "http://a:b", "http://[")
        ),
        {"address": "http://me:secret@127.0.0.1/v1"},
        {"address": "http://127.0.0.1/v1?key=secret"},
        {"address": "http://127.0.0.1/v1/chat/completions"},
        {"model": " "},
        {"key": "secret\n"},
        {"context": 5},
        {"timeout": 0},
        {"parallel": 0},
    ],
)
def test_settings_that_cannot_work_are_refused(settings):
    with pytest.raises(InputError) as refused:
        Server(**{"address": "http://127.0.0.1/v1", "model": "m", **settings})
    assert "secret" not in str(refused.value)
