"""Choosing a project's language, and editing its word lists."""

import unicodedata
from collections.abc import Mapping, Sequence, Sized

from django.db import transaction

from annotator.corpus import changes, history, projects
from annotator.corpus.language import (
    base_of,
    checked_code,
    encoder_for,
    lexicon_of,
    name_of,
    shipped_lexicon,
)
from annotator.corpus.models import Member, Project, Scene
from annotator.corpus.reading import read_scenes
from annotator.corpus.signals import lexicon_changed
from annotator.lib.errors import Refused
from models_ml.languages.guessing import guess
from models_ml.word_lists import LISTS

MAX_WORDS, MAX_WORD_LENGTH, MAX_PHRASE_LENGTH = 2000, 50, 200
#: A lexicon puts each of them on every noun.
_MAX_ENDINGS = 10
_SCENES_TO_GUESS_FROM = 30
#: Pasted right-to-left text brings them along, and a word that holds one would match nothing.
_DIRECTION_MARKS = dict.fromkeys(
    [0x61C, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
)


@transaction.atomic
def update(
    by: Member, language: str | None, word_lists: Mapping[str, Sequence[str] | None]
) -> Project:
    """A list that is None goes back to the shipped one. Edited lists outlast a new language."""
    project = projects.lock(by.project)
    before, edits = lexicon_of(project), dict(project.word_lists)
    if language is not None and (code := checked_code(language)) != project.language:
        history.record(by, "settings", f"Set the language to {name_of(code)}.")
        set_language(project, code)
    shipped = shipped_lexicon(project.language).words
    for name, words in word_lists.items():
        edits[name] = _checked_list(name, shipped.get(name, ()) if words is None else words)
        if set(edits[name]) == set(shipped[name]):
            del edits[name]
    if changed := [name for name in LISTS if edits.get(name) != project.word_lists.get(name)]:
        history.record(by, "settings", _described(changed, edits))
        project.word_lists = edits
        project.save(update_fields=["word_lists"])
    if lexicon_of(project) != before:
        # Agreement counts, annotators' scores and rechecks depend on it. No label does.
        changes.changed_many(project, Scene.objects.filter(project=project))
        lexicon_changed.send(Project, project=project)
    return project


def set_language(project: Project, code: str) -> None:
    """The caller holds its row, and has its scenes derived again."""
    project.encoder, project.language = encoder_for(project, code), code
    project.save(update_fields=["language", "encoder"])


def check_stored(project: Project) -> None:
    """For a project whose values came from a file."""
    if project.language and checked_code(project.language) != project.language:
        raise Refused("The language's code is misspelt.")
    for name, words in project.word_lists.items():
        if not isinstance(words, list):
            raise Refused("A word list is not a list.")
        _checked_list(name, words)


def max_words(name: str) -> int:
    return _MAX_ENDINGS if name == "plural_endings" else MAX_WORDS


def check_size(name: str, words: Sized) -> None:
    if name not in LISTS:
        raise Refused(f"There is no word list “{name[:40]}”. The lists are: {', '.join(LISTS)}.")
    if len(words) > max_words(name):
        raise Refused(f"The list “{name}” can have at most {max_words(name):,} words.")


def _checked_list(name: str, words: Sequence[str]) -> list[str]:
    check_size(name, words)
    cleaned = [" ".join(word.translate(_DIRECTION_MARKS).split()) for word in words]
    takes_phrases = LISTS[name].phrases
    longest = MAX_PHRASE_LENGTH if takes_phrases else MAX_WORD_LENGTH
    for word in cleaned:
        if len(word) > longest:
            raise Refused(f"“{word[:20]}…” is longer than {longest} characters.")
        if " " in word and not takes_phrases:
            raise Refused(f"The list “{name}” takes single words, and “{word}” is not one.")
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in word):
            raise Refused(f"A word in the list “{name}” holds a control character.")
    return list(dict.fromkeys(filter(None, cleaned)))


def _described(changed: Sequence[str], edits: Mapping[str, Sequence[str]]) -> str:
    groups = {
        "Edited the word {}: {}.": [name for name in changed if name in edits],
        "Went back to the shipped word {}: {}.": [name for name in changed if name not in edits],
    }
    return " ".join(
        sentence.format("lists" if len(names) > 1 else "list", ", ".join(names))
        for sentence, names in groups.items()
        if names
    )


def suggested_language(project: Project) -> str:
    """For a project that has scenes and no language, if they seem not to be in English."""
    if project.language:
        return ""
    first = project.scenes.order_by("position").values_list("id", flat=True)
    rows = Scene.objects.filter(pk__in=list(first[:_SCENES_TO_GUESS_FROM]))
    found = guess([stored.scene for stored in read_scenes(project, rows)])
    return found if found and found != base_of(project.language) else ""
