"""Bytes to text with plain line ends, however the file was saved."""

import codecs
import re
import unicodedata

from annotator.exchange.formats.reading import Reading, at_line
from models_ml.errors import InputError

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),  # Begins with the UTF-16 mark, so it is tried first.
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
]
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_COLOURS = re.compile(r"\x1b\[[0-9;]{0,20}m")
_INVISIBLE = re.compile("[\ufeff\u200b\u00ad\u2060\u200e\u200f\u202a-\u202e]")
_ADVICE = "Save the file as UTF-8, or name its encoding."


def decode(data: bytes, reading: Reading) -> str:
    encoding = reading.options.encoding or _guess(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise at_line(line, f"this is not valid {encoding} text. {_ADVICE}") from None
    except (LookupError, ValueError):
        raise InputError(f'"{encoding}" is not a known text encoding.') from None
    text, controls = _CONTROLS.subn("", _COLOURS.sub("", text))
    if controls > max(3, len(text) // 100):
        raise InputError("This is not a text file. Save it as plain text, CSV or XLSX.")
    if controls:
        reading.notes.say("Invisible control characters were left out").count = controls
    if encoding == "windows-1252":
        reading.notes.say("The file is not UTF-8 and was read as Windows-1252")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def tidy(text: str) -> str:
    """One line with single plain spaces and composed accents."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(_CONTROLS.sub("", text).split())


def _guess(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:4000]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(len(head) / 20, 4 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        data.decode()
    except UnicodeDecodeError:
        return _legacy(data)
    return "utf-8"


def _legacy(data: bytes) -> str:
    """Nearly any bytes decode as Windows-1252, so rule out what would come out as nonsense."""
    head = data[:200_000]
    if _CONTROLS.subn("", head.decode("latin-1"))[1] > max(3, len(head) // 100):
        raise InputError("This is not a text file. Save it as plain text, CSV or XLSX.")
    lenient = head.decode(errors="replace")
    broken = lenient.count("\ufffd")
    sound = len(re.findall("[^\x00-\x7f\ufffd]", lenient))
    if sound and sound >= broken:
        return "utf-8"  # UTF-8 with a damaged line, which the error will name.
    # Western text has an accent here and there; Cyrillic, Greek or Chinese has runs of them.
    runs = re.findall(rb"[\x80-\x84\x86-\x90\x98-\x9f\xa1-\xff]+", head)
    if sum(len(run) for run in runs if len(run) > 3) > sum(map(len, runs)) / 3:
        raise InputError(f"The text is not UTF-8, UTF-16 or Windows-1252. {_ADVICE}")
    return "windows-1252"
