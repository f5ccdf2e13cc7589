"""The flags that say how files are to be read and imported."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from annotator.exchange.formats import files
from annotator.exchange.formats.parsed_file import FORMATS
from annotator.exchange.formats.plain_text import layout
from annotator.exchange.formats.raw.paragraphs import Role
from annotator.exchange.importing.choices import Choices, as_choices, checked_source
from annotator.exchange.importing.copies.merging import Side
from annotator.exchange.importing.shapes import ImportChoices
from annotator.lib.api import first_problem
from annotator.lib.errors import Refused
from models_ml import corpus_json

_SIDES = [side.value for side in Side]
_SWITCHES = ("bracketed_speech", "separate_casts", "as_new", "update")


def _pair(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"“{text}” needs an equals sign")
    return key.strip(), value.strip()


def add_to(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--format",
        choices=[*FORMATS, *files.SYNONYMS],
        default="",
        metavar="FORMAT",
        help=f"{', '.join(FORMATS)} (default: detected)",
    )
    becomes = parser.add_mutually_exclusive_group()
    becomes.add_argument(
        "--as",
        dest="mode",
        choices=["gold", "given", "text", "suggestions"],
        help="mentions become final labels (default), fixed labels to add to, nothing, or a "
        "source's predictions",
    )
    becomes.add_argument("--annotator", default="", help="they become this person's answers")
    add("--source", default="", metavar="NAME", help="with --as suggestions: whose they are")
    add_reading(parser)

    # For a copy of what is stored.
    add("--update", action="store_true", help="apply a changed file's differences as corrections")
    add("--prefer", choices=_SIDES, help="where the file and a correction in the app disagree")
    add(
        "--conflict",
        type=_pair,
        action="append",
        metavar="ID=SIDE",
        help=f"the same for one conflict: {' or '.join(_SIDES)}",
    )
    add("--as-new", action="store_true", help="even if the project has these words already")


def add_reading(parser: ArgumentParser) -> None:
    """Those that need no project."""
    add = parser.add_argument
    add(
        "--column",
        type=_pair,
        action="append",
        metavar="ROLE=COLUMN",
        help="the heading or number of a table's speaker, text, scene or episode column",
    )
    add(
        "--merge",
        type=_pair,
        action="append",
        metavar="NAME=OTHER",
        help="read the speaker NAME as OTHER",
    )
    add("--scene-only", action="append", metavar="NAME", help="keep NAME out of the cast")
    add("--separate-casts", action="store_true", help="give each file a cast of its own")
    add("--bracketed-speech", action="store_true", help="brackets are not stage directions")
    add("--encoding", default="", help="default: UTF-8, UTF-16 or Windows-1252, as detected")

    # For raw text that is misread.
    add("--choices", type=Path, metavar="FILE", help="choices saved on the Import page")
    add("--speaker-mark", choices=layout.SPEAKER_MARKS, help="how plain text marks a speaker")
    add("--unmarked", choices=list(layout.UNMARKED), help="what a paragraph without a name is")
    add("--first-line", type=int, metavar="N", help="where the work begins")
    add("--last-line", type=int, metavar="N", help="where it ends")
    add("--not-speaker", action="append", metavar="NAME", help="strike NAME from the speakers")
    add(
        "--line",
        type=_pair,
        action="append",
        metavar="WHICH=ROLE",
        help=f"line WHICH, or all that start with WHICH, are one of: {', '.join(Role)}",
    )


def choices(options: dict[str, Any], paths: list[Path]) -> Choices:
    """The flags, on top of the choices that were saved on the Import page."""
    saved = (
        _checked(corpus_json.decode(options["choices"].read_bytes())) if options["choices"] else {}
    )
    names = ("format", "encoding", "speaker_mark", "unmarked", "first_line", "last_line")
    flags = {name: options[name] for name in names if options.get(name)}
    flags |= {"columns": dict(options["column"])} if options["column"] else {}
    rules = [
        {"line" if where.isdecimal() else "starts": where, "role": role}
        for where, role in options["line"] or []
    ]

    def with_flags(file: dict[str, Any]) -> dict[str, Any]:
        return {**file, **flags, "rules": [*file.get("rules", []), *rules]}

    chosen = {
        "every_file": with_flags(saved.get("every_file", {})),
        # The page knows a file by its name alone, and one inside a zip file as "all.zip/one.txt".
        "files": {
            (path.parent / name).as_posix(): with_flags(file)
            for name, file in saved.get("files", {}).items()
            for path in paths
            if name.partition("/")[0] == path.name
        },
        "not_speakers": [*saved.get("not_speakers", []), *(options["not_speaker"] or [])],
        "conflicts": dict(options.get("conflict") or []),
        **({"prefer": options["prefer"]} if options.get("prefer") else {}),
    }
    if saved.get("files") and not chosen["files"] and not saved.get("every_file"):
        raise Refused(f"The choices are for other files: {', '.join(saved['files'])[:200]}.")
    chosen = _checked(chosen) | {
        "merges": saved.get("merges", {}) | dict(options["merge"] or []),
        "scene_only": [*saved.get("scene_only", []), *(options["scene_only"] or [])],
        **{name: options.get(name) or saved.get(name, False) for name in _SWITCHES},
    }
    mode, annotator = options.get("mode") or "gold", options.get("annotator", "")
    source = checked_source(mode, options.get("source", ""), annotator)
    return as_choices({"mode": mode, "annotator": annotator, "source": source, "choices": chosen})


def _checked(choices: object) -> dict[str, Any]:
    shape = ImportChoices(data=choices)
    if not shape.is_valid():
        raise Refused(f"These choices cannot be used. {first_problem(shape.errors)}")
    return dict(shape.validated_data)
