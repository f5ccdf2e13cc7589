"""The lexicons that ship with Dramatis: a TOML file for each language, named by its code."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from models_ml.errors import InputError
from models_ml.lexicon import Lexicon, WordLists

_FOLDER = Path(__file__).parent
LANGUAGES = tuple(sorted(file.stem for file in _FOLDER.glob("*.toml")))
ENGLISH = "en"


def load(language: str) -> Lexicon:
    if language not in LANGUAGES:
        raise InputError(
            f"There are no word lists for the language {language}. "
            f"Choose from {', '.join(LANGUAGES)}."
        )
    return _read(_FOLDER / f"{language}.toml")


def blank(language: str) -> Lexicon:
    """For a language that does not ship, whose lists its user fills in."""
    return Lexicon(language, language, {}, {})


def first_release() -> Lexicon:
    """What a model that was saved without a lexicon has been trained with."""
    return _read(_FOLDER / "frozen" / f"{ENGLISH}.toml")


@cache
def _read(file: Path) -> Lexicon:
    data = tomllib.loads(file.read_text(encoding="utf-8"))
    words, cues = _lists(data["words"]), _lists(data["cues"])
    return Lexicon(file.stem, data["name"], words, cues, data.get("traits", ()))


def _lists(table: Mapping[str, str | list[str]]) -> WordLists:
    """A list is a string of words or, if an entry holds a space, an array."""
    return {key: own.split() if isinstance(own, str) else own for key, own in table.items()}
