"""Many scenes: a few at a time, within a limit, and paid for once."""

import subprocess
import sys
import threading
from dataclasses import replace

import pytest

from models_ml.llm import tokens
from models_ml.llm.cache import FolderCache
from models_ml.llm.labeller import Labeller
from models_ml.llm.outcomes import LimitReached
from models_ml.llm.tokens import Tokens
from tests.data import ROOT
from tests.llm_server import completion, speakers_reply
from tests.models_ml.dialogue import dialogue
from tests.models_ml.llm.asked import question, reply, sets, several


def test_cancelling_abandons_the_few_requests_in_flight(stand_in):
    stand_in.always = "hang"
    labeller, reports = Labeller(stand_in.server(parallel=3)), []

    def cancel(share, step):
        assert threading.current_thread() is threading.main_thread()
        reports.append(len(stand_in.requests))
        if reports.count(3) == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        list(labeller.label_all(several(9), cancel))
    assert len(stand_in.requests) == 3
    assert labeller.used == labeller.estimate(several(3))


def test_the_limit_holds_in_flight_and_a_rerun_pays_only_for_the_rest(stand_in, tmp_path):
    def costly(request):
        most = {"prompt_tokens": tokens.at_most(request.text)}
        most["completion_tokens"] = request.body["max_tokens"]
        return completion(request, speakers_reply(request), usage=most)

    stand_in.always = costly
    first, done = Labeller(stand_in.server(parallel=8), FolderCache(tmp_path), limit=3000), []
    with pytest.raises(LimitReached, match="of 3,000 are used"):
        done.extend(first.label_all(several(9)))
    assert 2000 < first.used.total <= 3000
    assert len(done) == len(stand_in.requests)

    second = Labeller(stand_in.server(), FolderCache(tmp_path))
    assert len(list(second.label_all(several(9)))) == len(stand_in.requests) == 9
    third = Labeller(stand_in.server(), FolderCache(tmp_path), limit=0)
    assert third.estimate(several(9)) == Tokens()
    assert [sets(labels) for _, labels in third.label_all(several(9))] == [["Ada"]] * 9


def test_the_cache_keeps_new_people_and_serves_only_the_same_question(stand_in, tmp_path):
    def label(asked):
        return Labeller(stand_in.server(), FolderCache(tmp_path)).label(asked)

    stand_in.script(reply("Ada", "#NEW1#", "Bo", new=["Guards*"], sure=False))
    assert replace(label(question()), tokens=Tokens()) == label(question())
    [file] = tmp_path.iterdir()
    file.write_text('{"labels": [1')
    label(question())
    label(question(guidelines="Other."))
    stand_in.model = "other"
    label(question())
    assert len(stand_in.requests) == 4


def test_a_scene_with_nothing_to_label_is_not_sent(stand_in):
    asked = [question(dialogue("Ada: Hello")), question(dialogue(), spans=None)]
    assert [sets(labels) for _, labels in Labeller(stand_in.server()).label_all(asked)] == [[], []]
    assert not stand_in.requests


def test_only_a_request_loads_the_client():
    code = """
import sys
import models_ml.llm.model
print(*{"openai", "torch", "numpy", "django"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "\n"
