"""Zip containers: folders of files, Word documents, workbooks and project files."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import IO

from annotator.exchange.formats import limits
from annotator.exchange.formats.parsed_file import Source
from models_ml.errors import InputError

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, KeyError, ValueError)


@contextmanager
def opened(data: bytes) -> Iterator[zipfile.ZipFile]:
    """The container, once its size is known to be safe. Members cannot outgrow their entries."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as container:
            entries = container.infolist()
            if len(entries) > limits.FILES:
                raise InputError(f"It holds more than {limits.FILES:,} files.")
            if (size := sum(entry.file_size for entry in entries)) > limits.UNPACKED_BYTES:
                raise InputError(
                    f"It unpacks to {size // limits.MB:,} MB, "
                    f"and the limit is {limits.UNPACKED_BYTES // limits.MB:,} MB."
                )
            if any(entry.flag_bits & 1 for entry in entries):
                raise InputError("It is protected by a password. Save it without one.")
            if any(entry.compress_type not in (0, zipfile.ZIP_DEFLATED) for entry in entries):
                raise InputError("It uses an unusual compression. Pack it as an ordinary zip file.")
            yield container
    except InputError:
        raise
    except (*_DAMAGE, SyntaxError):
        raise InputError("The file is damaged or incomplete, and cannot be unpacked.") from None


def kind(data: bytes) -> str:
    """Empty for a file that is no zip container."""
    if not data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return ""
    with opened(data) as container:
        names = set(container.namelist())
    if "mimetype" in names or "Index/Document.iwa" in names:
        raise InputError("This kind of document cannot be read. Save it as text, DOCX or XLSX.")
    marks = {"dramatis.json": "archive", "xl/workbook.xml": "xlsx", "word/document.xml": "docx"}
    return next((found for name, found in marks.items() if name in names), "zip")


def size_to_read(data: bytes) -> int:
    """How many bytes of a file have to be read. A document's pictures are passed over."""
    if not (found := kind(data)):
        return len(data)
    document = found != "zip"
    with opened(data) as container:
        return sum(
            entry.file_size
            for entry in container.infolist()
            if (entry.filename.endswith(".xml") if document else not is_system_file(entry.filename))
        )


def members(source: Source) -> list[Source]:
    with opened(source.data) as container:
        return [
            Source(f"{source.name}/{entry.filename}", container.read(entry))
            for entry in container.infolist()
            if not entry.is_dir() and not is_system_file(entry.filename)
        ]


def is_system_file(name: str) -> bool:
    """What an operating system or Office leaves in a folder."""
    parts = PurePosixPath(name).parts
    return any(p.startswith((".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini")) for p in parts)


def write(files: Mapping[str, Iterable[bytes]], out: IO[bytes]) -> None:
    """A zip file that depends on its contents alone, not on the time or the system."""
    with zipfile.ZipFile(out, "w") as container:
        for name, pieces in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o644 << 16
            entry.compress_type = zipfile.ZIP_DEFLATED
            with container.open(entry, "w") as member:
                member.writelines(pieces)
