"""The choices of a request, which a job stores and a command reads from a file, as plain values."""

from collections.abc import Mapping
from typing import Any

from annotator.exchange.formats.paragraphs import Role
from annotator.exchange.formats.parsed_file import Options
from annotator.exchange.formats.teaching import Rule, Teaching
from annotator.exchange.importing.file_import import Choices
from annotator.exchange.importing.plan import Mode


def as_choices(form: Mapping[str, Any]) -> Choices:
    """From a checked `shapes.Upload`."""
    chosen = form.get("choices", {})
    every_file = {"format": form.get("format", ""), **chosen.get("every_file", {})}
    return Choices(
        Mode(form["mode"]),
        form["annotator"],
        _options(every_file, chosen),
        {name: _options(each, chosen) for name, each in chosen.get("files", {}).items()},
        chosen.get("merges", {}),
        chosen.get("scene_only", []),
        chosen.get("separate_casts", False),
    )


def _options(file: Mapping[str, Any], shared: Mapping[str, Any]) -> Options:
    return Options(
        file.get("format", ""),
        file.get("encoding", ""),
        file.get("columns", {}),
        shared.get("bracketed_speech", False),
        Teaching(
            file.get("speaker_mark", ""),
            file.get("unmarked", ""),
            file.get("first_line", 0),
            file.get("last_line", 0),
            tuple(shared.get("not_speakers", ())),
            tuple(Rule(**{**rule, "role": Role(rule["role"])}) for rule in file.get("rules", ())),
        ),
    )
