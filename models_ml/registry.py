"""Models by name. A model's module, and so its libraries, is imported only when it is used."""

from inspect import signature
from pathlib import Path
from typing import Any

from models_ml import languages, model_file
from models_ml.errors import InputError
from models_ml.lexicon import Lexicon
from models_ml.model import Model
from models_ml.model_classes import MODEL_NAMES as MODEL_NAMES
from models_ml.model_classes import model_class
from models_ml.storage import read_manifest

TRAINABLE = tuple(name for name in MODEL_NAMES if name not in ("rules", "starter", "llm"))

#: Settings of an installation. Callers pass them to any model; those with no use for one ignore it.
_SHARED_OPTIONS = frozenset({"encoder", "cache", "start"})


def create_model(
    name: str, seed: int = 0, language: str | Lexicon = languages.ENGLISH, **options: Any
) -> Model:
    """`language` is the code of one that ships, or a lexicon."""
    lexicon = languages.load(language) if isinstance(language, str) else language
    wanted = model_class(name)
    accepted = signature(wanted).parameters
    if unknown := sorted(options.keys() - accepted.keys() - _SHARED_OPTIONS):
        raise InputError(f"The model {name} has no option {unknown[0]}.")
    model = wanted(seed=seed, **{key: options[key] for key in options if key in accepted})
    model.lexicon = lexicon
    return model


def load_model(folder: str | Path, cache: Path | None = None, encoder: str = "") -> Model:
    """Read any saved model: its folder, or its zip file.

    `cache` is a folder in which it may keep encodings of scenes. A file may come from anywhere,
    so it can only use a default encoder, or `encoder`.
    """
    path = Path(folder)
    if path.is_file():
        model_file.check_encoder(model_file.manifest(path), encoder)
        return model_file.read(path, cache)
    model = model_class(read_manifest(path)["model"]).load(path)
    model.cache = cache
    return model
