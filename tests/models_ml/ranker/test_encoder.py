import shutil

import numpy as np
import pytest

from models_ml.ranker.encoder import Encoder, EncoderUnavailable
from models_ml.ranker.encoding import Encoding, Layout
from models_ml.scenes import Scene, Utterance
from tests.models_ml.dialogue import dialogue

SCENE = dialogue(*("Ada: I do n't know you", "Bo: Zoë 👋 knows me") * 12)


def steps(encoder, scene):
    reported = []
    encoder.encode(scene, reported.append)
    return reported


def test_every_word_of_a_long_scene_gets_a_vector(tiny_encoder):
    encoding = Encoder(str(tiny_encoder)).encode(SCENE)
    vectors = encoding.vectors(np.arange(len(Layout(SCENE).words)))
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
