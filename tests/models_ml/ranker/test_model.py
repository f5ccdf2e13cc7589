"""What the ranker does beyond the contract that every model keeps."""

import json
from dataclasses import replace

import numpy as np
import pytest
import torch
from transformers import BertModel

from models_ml.errors import InputError
from models_ml.metrics import score
from models_ml.names import cast_of, speakers_of
from models_ml.ranker.encoder import Encoder
from models_ml.ranker.encoding import Encoding
from models_ml.ranker.model import Ranker
from models_ml.registry import create_model, load_model
from models_ml.scenes import GENERAL, OTHER, unlabelled
from models_ml.storage import MANIFEST
from tests.models_ml.dialogue import answer, dialogue, play, small_model, spans_of

TRAIN, TEST = play()[:12], play()[12:]
BLIND = [unlabelled(scene) for scene in TEST]
CAST = cast_of(play())


@pytest.fixture(scope="module")
def model():
    model = small_model("ranker")
    model.fit(TRAIN[:6], CAST)
    return model


@pytest.mark.slow
def test_twelve_scenes_are_enough_to_beat_the_rules():
    model = Ranker(encoder="")
    model.fit(TRAIN, CAST)
    ours, rules = (
        score(TEST, each.predict(BLIND, CAST, spans_of(TEST)))
        for each in (model, create_model("rules"))
    )
    assert ours.exact > rules.exact and ours.micro.f1 > rules.micro.f1
    assert confidence_gap(model) > 0.15


def test_it_is_surer_when_it_is_right(model):
    assert confidence_gap(model) > 0.1


def confidence_gap(model):
    right, wrong = [], []
    for scene, found in zip(TEST, model.predict(BLIND, CAST, spans_of(TEST)), strict=True):
        for label, mention, belief in zip(
            scene.mentions, found.mentions, found.confidences, strict=True
        ):
            (right if label == mention else wrong).append(belief)
    return sum(right) / len(right) - sum(wrong) / len(wrong)


def test_doubt_about_a_span_lowers_the_confidence_in_its_set(model):
    [found] = model.predict(BLIND[:1], CAST)
    [given] = model.predict(BLIND[:1], CAST, spans_of([found]))
    assert found.mentions == given.mentions
    assert all(a < b for a, b in zip(found.confidences, given.confidences, strict=True))


@pytest.mark.parametrize("cast", [CAST[:2], []], ids=["part of the cast", "no cast"])
def test_it_names_only_the_cast_the_speakers_and_its_own_people(model, cast):
    lasting = {character.name for character in cast or cast_of(TRAIN[:6])} | {GENERAL, OTHER}
    for scene, found in zip(BLIND, model.predict(BLIND, cast), strict=True):
        named = {name for mention in found.mentions for name in mention.entities}
        assert named - lasting - set(speakers_of(scene)) <= found.people <= named - lasting


def test_a_new_cast_and_an_unknown_name(model):
    scene = dialogue("Uma: I/x met Quill/x", "#ALL#: Oh", "Zed: Did you/x ?")
    assert answer(model, scene) == ["Uma", "Quill", "Uma"]
    assert model.predict([scene], spans=spans_of([scene]))[0].people == {"Quill"}


def test_a_cancelled_run_leaves_the_model_as_it_was(model):
    before = model.predict(BLIND[:1])

    def cancel(share, step):
        if share > 0.1:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        model.fit(TEST[:3], progress=cancel)
    assert model.predict(BLIND[:1]) == before


def test_weights_for_other_features_are_refused(model, tmp_path):
    model.save(tmp_path)
    manifest = json.loads((tmp_path / MANIFEST).read_text())
    (tmp_path / MANIFEST).write_text(json.dumps({**manifest, "features": 0}))
    with pytest.raises(InputError, match="Train it again"):
        load_model(tmp_path)


def test_it_must_be_trained_first():
    with pytest.raises(InputError, match="not been trained"):
        Ranker(encoder="").predict(BLIND)


def test_with_an_encoder(tiny_encoder, tmp_path):
    model = small_model("ranker", str(tiny_encoder), cache=tmp_path / "cache")
    model.fit(TRAIN[:3])
    assert model.notes == []
    assert len(list(model.cache.rglob("*.safetensors"))) == 3
    model.save(tmp_path)
    assert load_model(tmp_path).predict(BLIND[:2]) == model.predict(BLIND[:2])

    manifest = json.loads((tmp_path / MANIFEST).read_text())
    (tmp_path / MANIFEST).write_text(json.dumps({**manifest, "encoder": str(tmp_path / "gone")}))
    with pytest.raises(InputError, match="gone could not be used"):
        load_model(tmp_path).predict(BLIND[:1])


def test_an_unusable_gpu_does_not_cost_the_encoder(tiny_encoder, tmp_path, monkeypatch):
    def to(model, device, *rest, move=BertModel.to):
        if device == "cuda":
            raise RuntimeError("CUDA error: no kernel image is available")
        return move(model, device, *rest)

    monkeypatch.setattr(BertModel, "to", to)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    model = small_model("ranker", str(tiny_encoder))
    model.fit(TRAIN[:2])
    assert "so the encoder ran on the CPU" in model.notes[0]
    model.save(tmp_path)
    saved = json.loads((tmp_path / MANIFEST).read_text())
    assert (saved["encoder"], saved["shape"]["vectors"]) == (str(tiny_encoder), 16)


def test_from_the_starter_an_encoder_is_learned_on_top(tiny_encoder, tmp_path):
    model = small_model("ranker", str(tiny_encoder), start=create_model("starter"))
    model.fit(TRAIN[:2])
    model.save(tmp_path)
    loaded = load_model(tmp_path)
    assert loaded.encoder == str(tiny_encoder)
    assert all(network.vectors.weight.any() for network in loaded.learned.ensemble.networks)
    ours, before = (score(TEST, m.predict(BLIND, CAST)) for m in (loaded, create_model("starter")))
    assert ours.exact > before.exact - 0.03


def test_a_model_that_was_trained_on_zeros_predicts_as_it_did(tiny_encoder, tmp_path, monkeypatch):
    def zeros(encoder, index, report):
        return Encoding.pack(np.zeros((len(index.words), 16), np.float32))

    with monkeypatch.context() as first_release:
        first_release.setattr(Encoder, "_run", zeros)
        model = small_model("ranker", str(tiny_encoder))
        model.fit(TRAIN[:2])
        before = model.predict(BLIND[:1])
    model.save(tmp_path)
    assert load_model(tmp_path).predict(BLIND[:1]) == before


def test_it_trains_without_the_encoder_and_without_plurals_and_says_so(tmp_path):
    singular = [
        replace(s, mentions=tuple(m for m in s.mentions if not m.plural), singular_only=True)
        for s in TRAIN[:3]
    ]
    model = small_model("ranker", str(tmp_path / "gone"))
    model.fit(singular)
    assert "trained without it" in model.notes[0] and "plurals" in model.notes[1]
    model.save(tmp_path)
    assert answer(load_model(tmp_path), dialogue("Ada: Hello", "Bo: We/x won")) == ["Ada+Bo"]
