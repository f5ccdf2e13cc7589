"""Files in, corpora out."""

from models_ml import corpus_json
from models_ml.errors import InputError
from models_ml.scenes import Corpus

FORMATS = ["json"]


def read_file(name: str, content: bytes) -> Corpus:
    try:
        return corpus_json.loads(content)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
