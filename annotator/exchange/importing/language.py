"""The language of an import's files, and what becomes of the project's."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from annotator.corpus import history, language_editing
from annotator.corpus.language import base_of, lexicon_of, name_of, ships
from annotator.corpus.models import Project
from annotator.exchange.formats.parsed_file import ParsedFile
from annotator.lib.errors import Refused
from models_ml.languages.guessing import LONG_ENOUGH, guess

#: In tokens. "No, no." would make a project Spanish.
_TOO_SHORT = 20
_WORD_LISTS = "in Settings, under Language"


@dataclass(frozen=True)
class LanguageFinding:
    #: The project's, once the files are imported. Empty if it then has none.
    code: str = ""
    #: Of the files. Empty if no shipped language fits.
    guessed: str = ""
    can_choose: bool = False
    #: The import sets the project's language.
    is_new: bool = False
    message: str = ""
    #: About files that seem to be in another language.
    notices: list[str] = field(default_factory=list)

    @property
    def lines(self) -> list[str]:
        return [line for line in (self.message, *self.notices) if line]


def find(project: Project | None, files: Sequence[ParsedFile], chosen: str) -> LanguageFinding:
    """Only a first import is guessed from: a project with scenes keeps its language, or none."""
    files = [parsed for parsed in files if parsed.corpus.scenes]
    if not (files or chosen):
        return LanguageFinding()
    current = project.language if project else ""
    is_first = not (project and project.scenes.exists())
    can_choose = is_first or not current
    guessed = _guess(files)
    code = (can_choose and chosen) or current or (guessed if is_first else "")
    message = ""
    if code != current:
        message = _announcement(code, was_guessed=not chosen)
    elif is_first and not code:
        message = _nothing_fits(files)
    notices = list(_notices(files, code, guessed)) if code or not is_first else []
    return LanguageFinding(code, guessed, can_choose, code != current, message, notices)


def check(project: Project | None, chosen: str) -> None:
    if project and chosen and project.language not in ("", chosen) and project.scenes.exists():
        raise Refused(
            f"This project's language is {name_of(project.language)}, and an import does not "
            f"change it. Import without a language, or change it first {_WORD_LISTS}."
        )


def store(project: Project, code: str) -> bool:
    """In the import's last transaction, before any scene is locked. True if the lexicon is new."""
    held = Project.with_hidden.select_for_update(no_key=True).get(pk=project.pk)
    if held.language not in (project.language, code):
        raise Refused("The project's language was changed during the import. Import again.")
    before = lexicon_of(held)
    language_editing.set_language(held, code)
    project.refresh_from_db(fields=["language", "word_lists", "encoder"])
    is_other = lexicon_of(held) != before
    if is_other:
        history.record(project, "settings", f"Set the language to {name_of(code)}.")
    return is_other


def _guess(files: Sequence[ParsedFile]) -> str:
    scenes = [scene for parsed in files for scene in parsed.corpus.scenes]
    return "" if _has_fewer_tokens(files, _TOO_SHORT) else guess(scenes) or ""


def _has_fewer_tokens(files: Sequence[ParsedFile], than: int) -> bool:
    turns = (
        turn for parsed in files for scene in parsed.corpus.scenes for turn in scene.utterances
    )
    sizes = (len(sentence) for turn in turns for sentence in turn.sentences)
    return all(so_far < than for so_far in accumulate(sizes))


def _announcement(code: str, was_guessed: bool) -> str:
    if was_guessed:
        return f"The project's language is {name_of(code)}, guessed from the text."
    blank = (
        " No word lists ship for it, so no pronoun is marked until an admin lists them "
        f"{_WORD_LISTS}."
    )
    return f"The project's language is {name_of(code)}.{'' if ships(code) else blank}"


def _nothing_fits(files: Sequence[ParsedFile]) -> str:
    if _has_fewer_tokens(files, LONG_ENOUGH):
        return (
            "The text is too short to tell its language. The English word lists are used until "
            f"an admin chooses one {_WORD_LISTS}."
        )
    return (
        "The text fits none of the languages that Dramatis has word lists for. The English lists "
        f"are used until an admin names the language and fills in its pronouns {_WORD_LISTS}."
    )


def _notices(files: Sequence[ParsedFile], code: str, of_all: str) -> Iterator[str]:
    others = defaultdict(list)
    for parsed in files:
        found = of_all if len(files) == 1 else _guess([parsed])
        fits_none = not found and ships(code) and not _has_fewer_tokens([parsed], LONG_ENOUGH)
        if fits_none or found not in ("", base_of(code)):
            others[found].append(parsed.name)
    for found, (first, *more) in others.items():
        which = (
            f"{first} and {history.count(len(more), 'more file')} seem"
            if more
            else f"{first} seems"
        )
        what = f"to be in {name_of(found)}" if found else "to be in another language"
        yield (
            f"{which} {what}, but pronouns are marked by the project's word lists, which are for "
            f"{name_of(code)}. An admin can change that {_WORD_LISTS}."
        )
