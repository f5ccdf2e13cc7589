"""The two halves of the Friends dev file, and for each a starter that was trained without it."""

import os
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from pathlib import Path
from unittest.mock import patch

from models_ml import corpus_json, starter
from models_ml.scenes import fingerprint
from models_ml.starter.training import train_starter
from tests.data import REAL_DATA

#: A fold is the four episodes with this number.
FOLDS = ("20", "21")


def load(name):
    return list(corpus_json.load(REAL_DATA / "friends" / f"{name}.json").scenes)


def scenes_of(fold):
    return [scene for scene in load("dev") if scene.episode.endswith(fold)]


def training_for(fold):
    return load("train-singular") + [s for s in load("dev") if not s.episode.endswith(fold)]


def add_option(parser):
    note = "keep the folds' starters here between runs; training them takes minutes"
    parser.add_argument("--starters", type=Path, metavar="FOLDER", help=note)


@contextmanager
def starter_without(fold, kept):
    """Makes it the starter of this process, and of servers that it starts."""
    missing = [each for each in FOLDS if not (kept / each / "model.json").exists()]
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        list(pool.map(_train, missing, [kept / each for each in missing]))
    with patch.dict(os.environ, DRAMATIS_STARTER=str((kept / fold).resolve())):
        assert starter.seen().isdisjoint(map(fingerprint, scenes_of(fold)))
        yield


@contextmanager
def starters_folder(options):
    with tempfile.TemporaryDirectory() as scratch:
        yield options.starters or Path(scratch)


def _train(fold, folder):
    folder.mkdir(parents=True, exist_ok=True)
    train_starter(training_for(fold)).save(folder)
