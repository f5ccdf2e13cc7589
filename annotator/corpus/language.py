"""A project's language, and the words for people that follow from it."""

import json
import re
from contextlib import suppress
from functools import lru_cache

from django.utils.translation import get_language_info

from annotator.corpus.models import Project
from annotator.lib.errors import Refused
from models_ml import languages
from models_ml.lexicon import Lexicon
from models_ml.ranker import default_encoder

_CODE = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}")
#: The three-letter codes of the languages that ship.
_SHORT_CODES = {"eng": "en", "deu": "de", "ger": "de", "fra": "fr", "fre": "fr", "spa": "es"}
_SHORT_CODES |= {"fas": "fa", "per": "fa", "pes": "fa", "zho": "zh", "chi": "zh", "cmn": "zh"}


def lexicon_of(project: Project) -> Lexicon:
    """The shipped lists of its language, with its admins' edits. It runs no query."""
    return _edited(project.language, json.dumps(project.word_lists))


@lru_cache(maxsize=64)
def _edited(language: str, word_lists: str) -> Lexicon:
    edits = json.loads(word_lists)
    return shipped_lexicon(language).edited(edits) if edits else shipped_lexicon(language)


def base_of(language: str) -> str:
    """A variety such as de-CH counts as its language, and an empty code as English."""
    return language.partition("-")[0] or languages.ENGLISH


def ships(language: str) -> bool:
    return base_of(language) in languages.LANGUAGES


def shipped_lexicon(language: str) -> Lexicon:
    return (languages.load if ships(language) else languages.blank)(base_of(language))


def checked_code(language: str) -> str:
    code = language.strip().replace("_", "-")
    if not _CODE.fullmatch(code):
        raise Refused(
            f"“{language[:40]}” is not a language code. Give one such as "
            f"{', '.join(languages.LANGUAGES)}, it or pt-BR."
        )
    base, dash, variety = code.partition("-")
    return _SHORT_CODES.get(base.lower(), base.lower()) + dash + variety


def name_of(language: str) -> str:
    """As "German" or "German (de-CH)". A code that is not known stands for itself."""
    base = base_of(language)
    name = languages.load(base).name if ships(language) else ""
    with suppress(KeyError):
        name = name or get_language_info(base)["name"]
    return f"{name} ({language})" if name and "-" in language else name or language


def encoder_for(project: Project, language: str) -> str:
    """The default follows the language. What a site admin has chosen instead stays."""
    is_default = project.encoder == default_encoder(base_of(project.language))
    return default_encoder(base_of(language)) if is_default else project.encoder
