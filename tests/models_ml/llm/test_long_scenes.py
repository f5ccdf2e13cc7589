import pytest

from models_ml.llm import tokens
from models_ml.llm.asking import MAX_SPANS
from models_ml.llm.labeller import Labeller
from models_ml.llm.outcomes import Reason
from models_ml.llm.tokens import Tokens
from tests.llm_server import completion, error, speakers_reply
from tests.models_ml.dialogue import dialogue, labels
from tests.models_ml.llm.asked import SCENE, ask, question, reply, sets

FILLER = "and so on " * 100
LONG = dialogue(*(f"{name}: I/{name} say {FILLER}" for name in ["Ada", "Bo"] * 6))
OTHER_SCENE = dialogue(f"Bo: You/Ada {FILLER}")

ERRORS = {
    "openai": error(400, "Your input is too big.", "context_length_exceeded"),
    "openai's rate": error(429, "Request too large for it on tokens per min (TPM)."),
    "llama.cpp": error(400, "request (9 tokens) exceeds the available context size (8 tokens)"),
    "vllm": error(400, "This model's maximum context length is 8 tokens. However, you requested"),
    "vllm's reply": error(400, "'max_tokens' or 'max_completion_tokens' is too large: 9."),
    "a proxy": error(413, ""),
}


def within(context, otherwise):
    return lambda request: "good" if tokens.likely(request.text) <= context else otherwise


@pytest.mark.parametrize("server", ERRORS)
def test_examples_are_shed_and_then_the_scene_before(stand_in, server):
    stand_in.always = within(600, ERRORS[server])
    assert sets(ask(stand_in, question(examples=[OTHER_SCENE], before=OTHER_SCENE)))
    extras = [sorted(each.data.keys() & {"examples", "before"}) for each in stand_in.requests]
    assert extras == [["before", "examples"], ["before"], []]


def test_then_the_scene_is_halved_and_still_paid_for_once(stand_in):
    stand_in.always = within(1500, "too_long")
    labeller = Labeller(stand_in.server())
    assert sets(labeller.label(question(LONG))) == labels(LONG)
    stand_in.requests.clear()
    assert sets(labeller.label(question(LONG))) == labels(LONG)
    assert not stand_in.requests


def test_a_known_context_is_kept_to_from_the_start(stand_in):
    labeller = Labeller(stand_in.server(context=2048))
    estimate = labeller.estimate([question(LONG)])
    assert sets(labeller.label(question(LONG))) == labels(LONG)
    sizes = [tokens.likely(request.text) for request in stand_in.requests]
    assert estimate.prompt == sum(sizes)
    assert max(sizes) + max(each.body["max_tokens"] for each in stand_in.requests) <= 2048


@pytest.mark.parametrize(("context", "kept"), [(4096, 4096), (4096, 2050), (1500, 1500)])
def test_a_reply_to_a_prompt_that_ollama_truncated_is_not_used(stand_in, context, kept):
    def truncated(request):
        wrong = reply(*["Cy"] * len(request.data["spans"]))
        return completion(request, wrong, usage={"prompt_tokens": kept})

    stand_in.always = lambda request: (
        "good" if tokens.likely(request.text) <= context else truncated(request)
    )
    assert sets(ask(stand_in, question(LONG))) == labels(LONG)


def test_a_reply_that_fills_the_context_gets_a_shorter_prompt(stand_in):
    stand_in.script(lambda request: completion(request, '{"labels"', "length"))
    assert sets(ask(stand_in, question(examples=[OTHER_SCENE])))
    assert "examples" not in stand_in.requests[1].data


def test_many_spans_are_asked_in_halves_that_share_their_new_people(stand_in):
    def with_a_nurse(request):
        names = [entry["name"] for entry in request.data["cast"]]
        who = "Nurse" if "Nurse" in names else "#NEW1#"
        return reply(*[who] * len(speakers_reply(request)["labels"]), new=["Nurse"])

    stand_in.always = with_a_nurse
    found = ask(stand_in, question(dialogue("Ada: " + "she/x " * (MAX_SPANS + 2))))
    assert (sets(found), found.prediction.people) == (["Nurse"] * (MAX_SPANS + 2), {"Nurse"})
    assert len(stand_in.requests) == 2


def test_a_scene_that_nothing_makes_fit_fails_clearly(stand_in):
    stand_in.always = "too_long"
    failure = ask(stand_in, question(SCENE))
    assert (failure.reason, failure.tokens) == (Reason.TOO_LONG, Tokens())
    assert "larger context" in failure.message
