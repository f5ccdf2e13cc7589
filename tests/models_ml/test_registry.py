import subprocess
import sys

import pytest

from models_ml.errors import InputError
from models_ml.registry import create_model, load_model
from models_ml.storage import MANIFEST
from tests.data import ROOT


def test_the_rules_load_no_heavy_library():
    code = """
import sys
from models_ml import corpus_json, ranker, registry
scenes = corpus_json.load("fixtures/demo/play.json").scenes
assert registry.create_model("rules").predict(scenes)[0].mentions
print(*{"torch", "sklearn", "scipy", "numpy", "transformers"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "\n"


def test_unknown_names_and_options():
    with pytest.raises(InputError, match=r"no model oracle\. Choose from .*ranker"):
        create_model("oracle")
    with pytest.raises(InputError, match="no option depth"):
        create_model("rules", depth=3)


@pytest.mark.parametrize(
    ("manifest", "message"),
    [
        (None, "holds no saved model"),
        ("{", "damaged"),
        ("[]", "damaged"),
        ('{"format": 1}', "damaged"),
        ('{"format": 1, "model": []}', "damaged"),
        ('{"format": 99, "model": "rules"}', "newer version"),
        ('{"format": 1, "model": "os:system"}', "no model os:system"),
    ],
)
def test_a_bad_folder_is_explained(tmp_path, manifest, message):
    if manifest:
        (tmp_path / MANIFEST).write_text(manifest)
    with pytest.raises(InputError, match=message):
        load_model(tmp_path)
