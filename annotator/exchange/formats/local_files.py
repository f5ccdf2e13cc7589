"""The files and folders that a command or a program names."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from annotator.exchange.formats import files, limits, zip_files
from annotator.exchange.formats.parsed_file import Source
from models_ml.errors import InputError, cause_of
from models_ml.model import Progress, no_progress


def paths(given: Iterable[Path]) -> Iterator[Path]:
    """With a folder's files, in story order, in its place."""
    for each in given:
        inside = [
            path
            for path in each.rglob("*")
            if path.is_file() and not zip_files.is_system_file(path.relative_to(each).as_posix())
        ]
        if each.is_dir() and not 0 < len(inside) <= limits.FILES:
            raise InputError(f"{each}: a folder must hold 1 to {limits.FILES:,} files.")
        yield from sorted(inside, key=lambda path: files.natural_order(str(path))) or [each]


def sources(found: Iterable[Path], progress: Progress = no_progress) -> Iterator[Source]:
    """The path "-" is standard input."""
    for path in found:
        if str(path) == "-":
            yield Source("Pasted text", sys.stdin.buffer.read(limits.FILE_BYTES + 1))
            continue
        progress(0, f"Reading {path}")
        try:
            with path.open("rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
        except OSError as error:
            raise InputError(f"{path}: {cause_of(error)}") from None
        yield Source(path.as_posix(), data)
