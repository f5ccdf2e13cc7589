import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from models_ml import corpus_json, languages, model_file
from models_ml.errors import InputError
from models_ml.registry import load_model

FROZEN = Path(__file__).parent / "frozen"
SIEVES, RANKER = FROZEN / "version-1.sieves.zip", FROZEN / "version-1.ranker.zip"
BLANK = languages.blank("it").to_json()


def repacked(source=SIEVES, files=None, **changes):
    with zipfile.ZipFile(source) as packed:
        members = {name: packed.read(name) for name in packed.namelist()}
    members["model.json"] = json.dumps(json.loads(members["model.json"]) | changes)
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, data in (members | (files or {})).items():
            if data is not None:
                packed.writestr(name, data)
    return out


def test_a_model_predicts_the_same_from_its_file(tmp_path):
    scenes = corpus_json.load(FROZEN / "version-1.scenes.json").scenes
    model = model_file.read(SIEVES)
    model_file.write(model, tmp_path / "copy.zip")
    assert [file.name for file in tmp_path.iterdir()] == ["copy.zip"]
    assert load_model(tmp_path / "copy.zip").predict(scenes) == model.predict(scenes)


def test_a_copy_adds_to_the_scenes_that_were_seen():
    model_file.copy(repacked(seen=["b"]), out := io.BytesIO(), ["a"])
    assert model_file.read(out).seen == {"a", "b"}


def test_the_manifest_is_read_without_torch():
    code = (
        "import sys; from models_ml import model_file; "
        f"print(model_file.manifest({str(RANKER)!r})['model'], 'torch' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "ranker False\n"


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (io.BytesIO(b""), "not a model's file"),
        (io.BytesIO(b"Nell: Hello."), "not a model's file"),
        (io.BytesIO(SIEVES.read_bytes()[:-30]), "cut short"),
        (io.BytesIO(SIEVES.read_bytes()[:200] + SIEVES.read_bytes()[400:]), "damaged"),
        (FROZEN / "absent.zip", "No such file"),
        (repacked(files={"model.json": None}), "holds no model"),
        (repacked(files={"model.json": "[1"}), "The model in this file is damaged"),
        (repacked(files={"../outside.json": "1"}), "No model has a file such as"),
        (repacked(files={f"{n}.json": "1" for n in range(70)}), "the limit is 64"),
        (repacked(files={"words.json": b" " * 21 * 2**20}), "the limit is 20 MB"),
        (repacked(format=99), "newer version"),
        (repacked(model="oracle"), "which this Dramatis lacks"),
        (repacked(shape={"cues": 10**10}), "beyond that of any real model"),
        (repacked(settings={"filters": 10**6}), "beyond that of any real model"),
        (repacked(lexicon={"words": {"male": "a" * 9999, "plural_endings": "s" * 999}}), "beyond"),
        (repacked(lexicon={"words": {"male": ["a" * 501]}}), "beyond"),
        (repacked(lexicon={"words": {"male": [1]}}), "damaged"),
        (repacked(lexicon={"words": {"ignored": ["my god"] * 5001}}), "beyond"),
        (repacked(lexicon={"words": {}, "cues": {"of": ["a" * 501]}}), "beyond"),
        (repacked(seen=[[1]]), "where text belongs"),
        (repacked(notes=["a\0"]), "where text belongs"),
        (repacked(lexicon=BLANK | {"name": "\ud800"}), "where text belongs"),
    ],
)
@pytest.mark.parametrize("reader", [model_file.read, model_file.manifest])
def test_a_wrong_file_is_refused_with_the_cause(reader, file, message):
    with pytest.raises(InputError, match=message):
        reader(file)


def test_a_zip_file_inside_counts_unpacked(monkeypatch):
    monkeypatch.setattr(model_file, "MAX_BYTES", model_file.MB)
    inner = repacked(files={"nodes.npy": bytes(2 * model_file.MB)}).getvalue()
    with pytest.raises(InputError, match="unpacks to 3 MB"):
        model_file.manifest(repacked(files={"trees-0.skops": inner}))


def test_a_file_cannot_choose_what_is_opened_as_its_encoder(tmp_path):
    path, folder = tmp_path / "model.zip", str(tmp_path / "encoder")
    path.write_bytes(repacked(encoder=folder).getvalue())
    with pytest.raises(InputError, match="If you trust it"):
        load_model(path)
    assert load_model(path, encoder=folder).name == "sieves"
