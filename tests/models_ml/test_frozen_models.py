"""Models that the first release trained on the demo play, and what they predicted there."""

import json
import shutil
from pathlib import Path

import pytest

from models_ml import corpus_json
from models_ml.registry import load_model
from tests.models_ml.dialogue import ENGLISH

FROZEN = Path(__file__).with_name("frozen")


@pytest.mark.parametrize("name", ["ranker", "sieves", "pairwise"])
def test_it_predicts_as_it_did_and_again_once_saved_anew(name, tmp_path):
    scenes = corpus_json.load(FROZEN / "version-1.scenes.json").scenes
    expected = json.loads((FROZEN / "version-1.predictions.json").read_text())[name]
    shutil.unpack_archive(FROZEN / f"version-1.{name}.zip", tmp_path / "first")
    first = load_model(tmp_path / "first")
    first.use(ENGLISH)
    first.save(tmp_path)
    for model in (first, load_model(tmp_path)):
        for found, rows in zip(model.predict(scenes), expected, strict=True):
            assert [[[*m.span], sorted(m.entities)] for m in found.mentions] == [
                r[:2] for r in rows
            ]
            assert found.confidences == pytest.approx([row[2] for row in rows], abs=1e-3)
