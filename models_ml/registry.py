"""Models by name. A model's module, and so its libraries, is imported only when it is used."""

from importlib import import_module
from inspect import signature
from pathlib import Path
from typing import Any

from models_ml import languages
from models_ml.errors import InputError
from models_ml.lexicon import Lexicon
from models_ml.model import Model
from models_ml.storage import read_manifest

_CLASSES = {
    "rules": "models_ml.rules:SpeakerRules",
    "starter": "models_ml.starter.model:Starter",
    "sieves": "models_ml.classic.sieves:Sieves",
    "clustering": "models_ml.classic.clustering:Clustering",
    "pairwise": "models_ml.classic.learned:Pairwise",
    "ranking": "models_ml.classic.learned:Ranking",
    "czc": "models_ml.acnn.models:SingularAcnn",
    "acnn": "models_ml.acnn.models:PluralAcnn",
    "ranker": "models_ml.ranker.model:Ranker",
}
MODEL_NAMES = tuple(_CLASSES)
TRAINABLE = tuple(name for name in MODEL_NAMES if name not in ("rules", "starter"))

#: Settings of an installation. Callers pass them to any model; those with no use for one ignore it.
_SHARED_OPTIONS = frozenset({"encoder", "cache", "start"})


def create_model(
    name: str, seed: int = 0, language: str | Lexicon = languages.ENGLISH, **options: Any
) -> Model:
    """`language` is the code of one that ships, or a lexicon."""
    lexicon = languages.load(language) if isinstance(language, str) else language
    model_class = _model_class(name)
    accepted = signature(model_class).parameters
    if unknown := sorted(options.keys() - accepted.keys() - _SHARED_OPTIONS):
        raise InputError(f"The model {name} has no option {unknown[0]}.")
    model = model_class(seed=seed, **{key: options[key] for key in options if key in accepted})
    model.lexicon = lexicon
    return model


def load_model(folder: str | Path, cache: Path | None = None) -> Model:
    """Read any saved model. `cache` is a folder in which it may keep encodings of scenes."""
    model = _model_class(read_manifest(Path(folder))["model"]).load(Path(folder))
    model.cache = cache
    return model


def _model_class(name: str) -> type[Model]:
    if name not in _CLASSES:
        raise InputError(f"There is no model {name}. Choose from {', '.join(MODEL_NAMES)}.")
    module, _, attribute = _CLASSES[name].partition(":")
    model: type[Model] = getattr(import_module(module), attribute)
    return model
