import errno
import shutil
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from safetensors.numpy import load_file, save_file
from transformers import AutoTokenizer, BertModel

from models_ml.ranker import encoding
from models_ml.ranker.encoder import Encoder
from models_ml.ranker.encoding import Encoding, WordIndex
from models_ml.ranker.loading import EncoderUnavailable
from models_ml.scenes import Scene, Utterance
from tests.models_ml.dialogue import dialogue

SCENE = dialogue(*("Ada: I do n't know you", "Bo: Zoë 👋 knows me") * 12)


def steps(encoder, scene):
    reported = []
    encoder.encode(scene, reported.append)
    return reported


def test_every_word_of_a_long_scene_gets_a_vector(tiny_encoder):
    encoded = Encoder(str(tiny_encoder)).encode(SCENE)
    vectors = encoded.vectors(np.arange(len(WordIndex(SCENE).words)))
    assert np.linalg.norm(vectors, axis=1).min() > 3


def test_odd_tokens_keep_their_places(tiny_encoder):
    turns = (
        Utterance("a", (), "(Dark.)", ()),
        Utterance("b", ("Ada",), "", (("", "[SEP]", "I", " "), ())),
    )
    assert len(Encoder(str(tiny_encoder)).encode(Scene("s", "e", turns)).codes) == 6


def test_packing_loses_little():
    vectors = np.random.default_rng(0).normal(size=(50, 3)).astype(np.float32) * [1, 1, 100]
    packed = Encoding.pack(vectors)
    assert (np.abs(packed.vectors(np.arange(50)) - vectors).max(0) < [0.02, 0.02, 2]).all()


def test_only_new_text_needs_the_encoder(tiny_encoder, tmp_path):
    first = Encoder(str(tiny_encoder), tmp_path).encode(SCENE)
    again = Encoder(str(tiny_encoder), tmp_path)
    assert steps(again, SCENE) == []
    assert (again.encode(SCENE).codes == first.codes).all()
    assert "Loading the encoder" in steps(again, dialogue("Ada: Something new"))[0]


@pytest.mark.parametrize("corrected", ["Bo: I know you", "Ada: I knew you"])
def test_a_corrected_speaker_or_word_is_encoded_again(tiny_encoder, tmp_path, corrected):
    Encoder(str(tiny_encoder), tmp_path).encode(dialogue("Ada: I know you"))
    assert steps(Encoder(str(tiny_encoder), tmp_path), dialogue(corrected))


def test_a_damaged_cache_is_filled_again(tiny_encoder, tmp_path):
    Encoder(str(tiny_encoder), tmp_path).encode(SCENE)
    [file] = tmp_path.rglob("*.safetensors")
    file.write_bytes(file.read_bytes()[:100])
    assert steps(Encoder(str(tiny_encoder), tmp_path), SCENE)
    assert not steps(Encoder(str(tiny_encoder), tmp_path), SCENE)


def test_a_cache_that_cannot_be_written_is_done_without(tiny_encoder, tmp_path):
    (tmp_path / "file").touch()
    assert Encoder(str(tiny_encoder), tmp_path / "file").encode(SCENE).codes.any()


def test_changed_weights_do_not_get_the_old_encodings(tiny_encoder, tmp_path):
    folder = shutil.copytree(tiny_encoder, tmp_path / "encoder")
    Encoder(str(folder), tmp_path / "cache").encode(SCENE)
    (folder / "model.safetensors").write_bytes(b"broken")
    with pytest.raises(EncoderUnavailable, match="could not be used"):
        Encoder(str(folder), tmp_path / "cache").encode(SCENE)


def test_a_full_disk_leaves_no_part_of_an_encoding(tiny_encoder, tmp_path, monkeypatch):
    def until_full(path, content):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", until_full)
    assert Encoder(str(tiny_encoder), tmp_path).encode(SCENE).codes.any()
    assert not any(path.is_file() for path in tmp_path.rglob("*"))


def test_the_cache_leaves_the_last_of_a_disk_to_others(tiny_encoder, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=10**8))
    assert Encoder(str(tiny_encoder), tmp_path).encode(SCENE).codes.any()
    assert not any(path.is_file() for path in tmp_path.rglob("*"))


def test_what_the_first_release_cached_is_replaced(tiny_encoder, tmp_path, monkeypatch):
    with monkeypatch.context() as first_release:
        first_release.setattr(encoding, "_VERSION", 1)
        first_release.setattr(Encoder, "_run", lambda *_: Encoding.pack(np.zeros((1, 16))))
        Encoder(str(tiny_encoder), tmp_path).encode(SCENE)
    [zeros] = tmp_path.rglob("*.safetensors")
    assert Encoder(str(tiny_encoder), tmp_path).encode(SCENE).codes.any()
    assert not zeros.exists()


def test_an_encoder_without_its_tokenizer_is_refused(tiny_encoder, tmp_path):
    folder = tmp_path / "encoder"
    shutil.copytree(tiny_encoder, folder, ignore=shutil.ignore_patterns("*token*"))
    with pytest.raises(EncoderUnavailable, match="tokenizer's files are missing"):
        Encoder(str(folder), tmp_path / "cache").encode(SCENE)
    assert not (tmp_path / "cache").exists()


def test_a_tokenizer_that_is_not_cached_is_fetched(tiny_encoder, tmp_path, monkeypatch):
    cached, read = tmp_path / "encoder", AutoTokenizer.from_pretrained
    shutil.copytree(tiny_encoder, cached, ignore=shutil.ignore_patterns("*token*"))

    def from_cache_or_hub(name, local_files_only, **options):
        return read(cached if local_files_only else tiny_encoder, **options)

    expected = Encoder(str(tiny_encoder)).encode(SCENE).codes
    monkeypatch.setattr(AutoTokenizer, "from_pretrained", from_cache_or_hub)
    assert (Encoder(str(cached)).encode(SCENE).codes == expected).all()


def test_an_encoder_may_lack_its_pooler_and_no_other_weights(tiny_encoder, tmp_path):
    file = shutil.copytree(tiny_encoder, tmp_path / "encoder") / "model.safetensors"

    def encode_without(part):
        weights = {key: value for key, value in load_file(file).items() if part not in key}
        save_file(weights, file, {"format": "pt"})
        return Encoder(str(file.parent)).encode(SCENE)

    assert encode_without("pooler").codes.any()
    with pytest.raises(EncoderUnavailable, match="weights are missing"):
        encode_without("layer.0.output")


@pytest.mark.parametrize("works_for", [0, 1], ids=["at once", "later"])
def test_the_cpu_takes_over_when_the_gpu_fails(tiny_encoder, monkeypatch, works_for):
    expected = Encoder(str(tiny_encoder)).encode(SCENE).codes
    tries, move = [], BertModel.to

    def to(model, device, *rest):
        if device == "cuda":
            tries.append(device)
            if len(tries) > works_for:
                raise torch.OutOfMemoryError("CUDA out of memory.")
        return move(model, "cpu", *rest)

    monkeypatch.setattr(BertModel, "to", to)
    with monkeypatch.context() as with_gpu:
        with_gpu.setattr(torch.cuda, "is_available", lambda: True)
        encoder = Encoder(str(tiny_encoder))
    *_, last = (encoder.encode(SCENE) for _ in range(3))
    assert (last.codes == expected).all() and len(tries) == works_for + 1
    assert encoder.notes == [
        "The GPU could not be used (CUDA out of memory), so the encoder ran on the CPU."
    ]
