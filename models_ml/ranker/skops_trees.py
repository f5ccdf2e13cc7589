"""Reads the trees of the first release, which skops saved, as the JSON and arrays that they are.

No object is built from the file, and no version of scikit-learn is needed.
"""

import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from models_ml.ranker.trees import Trees


def read_skops(path: Path) -> Trees:
    with zipfile.ZipFile(path) as packed:

        def array(entry: Mapping[str, Any]) -> np.ndarray:
            with packed.open(entry["file"]) as file:
                return np.asarray(np.load(file, allow_pickle=False))

        saved = json.loads(packed.read("schema.json"))["content"]["content"]
        rounds = saved["_predictors"]["content"]
        trees = [array(each["content"][0]["content"]["content"]["nodes"]) for each in rounds]
        baseline = array(saved["_baseline_prediction"]).item()
    return Trees.joined([Trees.constant(baseline), *map(_tree, trees)])


def _tree(nodes: np.ndarray) -> Trees:
    children = np.column_stack([nodes["left"], nodes["right"]])
    columns, thresholds, values = (nodes[key] for key in ("feature_idx", "num_threshold", "value"))
    return Trees.one(columns, thresholds, children, nodes["is_leaf"] > 0, values)
