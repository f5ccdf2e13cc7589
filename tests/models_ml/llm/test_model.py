"""`llm` as a `Model`."""

from dataclasses import replace

import pytest

from models_ml import languages
from models_ml.errors import InputError
from models_ml.llm.calibration import Calibration
from models_ml.registry import TRAINABLE, create_model, load_model
from models_ml.scenes import OTHER, fingerprint, unlabelled
from models_ml.storage import write_manifest
from tests.models_ml.dialogue import answer, dialogue, play, spans_of

TRAIN, TEST = play()[:6], play()[15:18]


@pytest.fixture
def model(stand_in):
    return create_model("llm", server=stand_in.server(parallel=1))


def test_it_needs_a_server_and_has_no_file(model, tmp_path):
    assert "llm" not in TRAINABLE
    with pytest.raises(InputError, match="needs a server"):
        create_model("llm")
    with pytest.raises(InputError, match="no file"):
        model.save(tmp_path)
    write_manifest(tmp_path, "llm")
    with pytest.raises(InputError, match="no file"):
        load_model(tmp_path)


def test_it_links_the_given_spans_with_examples_from_fit(model, stand_in):
    model.fit(TRAIN)
    assert not stand_in.requests
    shares = []
    found = model.predict(TEST, (), spans_of(TEST), lambda share, step: shares.append(share))
    assert spans_of(found) == spans_of(TEST)
    assert (shares, shares[-1]) == (sorted(shares), 1)
    assert len(stand_in.requests[0].data["examples"]) == len(model.seen) == 3
    assert model.seen < set(map(fingerprint, TRAIN))


def test_neither_labels_nor_asking_for_some_scenes_changes_a_prompt(model, stand_in):
    found, blind = model.predict(TEST), [unlabelled(scene) for scene in TEST]
    assert model.predict(blind) == found
    assert list(model.predict_some(blind, [2], ())) == found[2:]
    assert len(stand_in.requests) == len(TEST)


def test_the_scene_before_is_of_the_same_episode(model, stand_in):
    scenes = [dialogue(f"Ada: I say {word}") for word in ("one", "two", "three")]
    model.predict([*scenes[:2], replace(scenes[2], episode="next")])
    assert ["before" in request.data for request in stand_in.requests] == [False, True, False]


def test_without_word_lists_it_proposes_the_spans(model):
    scene = dialogue("Ada: Minä olen I")
    [found] = model.predict([scene])
    model.use(languages.blank("fi"))
    [proposed] = model.predict([scene])
    assert [scene.words(each.mentions[0].span) for each in (found, proposed)] == [("I",), ("Minä",)]


def test_its_confidence_is_calibrated(model):
    model.calibration = Calibration(sure_wrong=20)
    assert model.predict([dialogue("Ada: I do")])[0].confidences == (0.45,)


def test_a_failed_scene_is_named_and_keeps_its_spans(model, stand_in):
    stand_in.script("refuse")
    failed, *others = model.predict(TEST, spans=spans_of(TEST))
    assert spans_of([failed, *others]) == spans_of(TEST)
    assert {*failed.confidences} == {0}
    assert {mention.entities for mention in failed.mentions} == {frozenset({OTHER})}
    [note] = model.notes
    assert f"1 of 3 scenes ({TEST[0].id}). The model refused" in note


def test_it_is_an_error_if_every_scene_fails(model, stand_in):
    stand_in.always = "bad"
    with pytest.raises(InputError, match="1 of 1 scenes"):
        answer(model, dialogue("Ada: I/Ada do"))
