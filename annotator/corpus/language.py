"""A project's language, and the words for people that follow from it."""

import json
from functools import lru_cache

from annotator.corpus.models import Project
from models_ml import languages
from models_ml.lexicon import Lexicon


def lexicon_of(project: Project) -> Lexicon:
    """The shipped lists of its language, with its admins' edits. It runs no query."""
    return _edited(project.language, json.dumps(project.word_lists))


@lru_cache(maxsize=64)
def _edited(language: str, word_lists: str) -> Lexicon:
    edits = json.loads(word_lists)
    return shipped_lexicon(language).edited(edits) if edits else shipped_lexicon(language)


def shipped_lexicon(language: str) -> Lexicon:
    """A variety such as de-CH has its language's lists, and no language has the English ones."""
    base = language.partition("-")[0] or languages.ENGLISH
    return languages.load(base) if base in languages.LANGUAGES else languages.blank(language)
