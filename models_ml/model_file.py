"""A saved model as one zip file. It may come from anywhere, so it is checked before it is read."""

import json
import os
import re
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, Any

from models_ml.errors import InputError, cause_of
from models_ml.lexicon import Lexicon
from models_ml.mentions import FINDER_FILE
from models_ml.model import Model
from models_ml.model_classes import MODEL_NAMES, model_class
from models_ml.ranker import DEFAULT_ENCODER, MULTILINGUAL_ENCODER
from models_ml.storage import MANIFEST, read_json, read_manifest, reporting_damage

MB = 1024 * 1024
MAX_FILES = 64
#: Of the file, and of all that it holds, unpacked.
MAX_BYTES = 200 * MB
#: Parsed JSON takes many times its size in memory.
MAX_JSON_BYTES = 20 * MB
#: A network is allocated from the manifest's numbers, before its weights are read.
MAX_WIDTH = 8192
MAX_FILTERS = 2048
#: A lexicon puts every plural ending on every word.
MAX_WORD_FORMS = 500_000
MAX_WORD_LENGTH = 500
#: A phrase takes a hundred times the memory of a word.
MAX_PHRASES = 5000

_FLAT_NAME = re.compile(r"\w[\w.-]{0,99}", re.ASCII)
#: No database or reply can hold these.
_NOT_TEXT = re.compile(r"[\0\ud800-\udfff]")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)

File = str | Path | IO[bytes]


def write(model: Model, path: str | Path) -> None:
    """Write the file whole or not at all."""
    path = Path(path)
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as scratch:
            folder, draft = Path(scratch, "model"), Path(scratch, "draft")
            folder.mkdir()
            model.save(folder)
            with draft.open("wb") as file:
                copy(folder, file)
            draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error


def copy(source: File, target: IO[bytes], seen: Iterable[str] = ()) -> None:
    """Pack a trusted folder or file, and add to the scenes that it has `seen`. Loads no model."""
    is_folder = isinstance(source, str | Path) and Path(source).is_dir()
    with (
        nullcontext(Path(str(source))) if is_folder else _unpacked(source, trusted=True) as folder,
        zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as packed,
    ):
        saved = _checked_manifest(folder, trusted=True)
        if more := set(seen):
            saved["seen"] = sorted(more.union(saved.get("seen", ())))
        packed.writestr(MANIFEST, json.dumps(saved))
        for file in sorted(folder.iterdir()):
            if file.name != MANIFEST:
                packed.write(file, file.name)


def read(file: File, cache: Path | None = None, *, trusted: bool = False) -> Model:
    """The model. For a file from elsewhere, call `check_encoder` before it predicts.

    A `trusted` file is one that this installation wrote. It may be of any size, as its corpus may.
    """
    with _unpacked(file, trusted) as folder:
        model = model_class(_checked_manifest(folder, trusted)["model"]).load(folder)
    model.cache = cache
    return model


def manifest(file: File, *, trusted: bool = False) -> dict[str, Any]:
    """What the file says about its model, after the checks of `read`. It loads no model."""
    with _unpacked(file, trusted) as folder:
        return _checked_manifest(folder, trusted)


def check_encoder(saved: Mapping[str, Any], trusted: str = "") -> None:
    """Refuse a manifest that would have us open a folder, or fetch a name, of its own choosing."""
    encoder = saved.get("encoder", "")
    if encoder not in ("", DEFAULT_ENCODER, MULTILINGUAL_ENCODER, trusted):
        raise InputError(
            f'The model needs the encoder "{str(encoder)[:200]}", which Dramatis does not fetch or '
            "open unasked. If you trust it, name it as the encoder: with --encoder, or in the "
            "project's settings."
        )


@contextmanager
def _unpacked(file: File, trusted: bool) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        if isinstance(file, str | Path):
            try:
                opened = Path(file).open("rb")  # noqa: SIM115
            except OSError as error:
                raise InputError(f"Cannot read {file}: {cause_of(error)}.") from None
            with opened:
                _unpack(opened, Path(folder), trusted)
        else:
            _unpack(file, Path(folder), trusted)
        try:
            yield Path(folder)
        except InputError as error:
            message = str(error).replace(f"{folder}/", "").replace(folder, "this file")
            message = message.replace("Train it again", "Get a new copy, or train it again")
            raise InputError(message[0].upper() + message[1:]) from error


def _unpack(file: IO[bytes], folder: Path, trusted: bool) -> None:
    if not trusted:
        _check_size("The file has", file.seek(0, os.SEEK_END), MAX_BYTES)
    file.seek(0)
    if file.read(2) != b"PK":
        raise InputError("This is not a model's file. Choose the zip file that Dramatis wrote.")
    try:
        with zipfile.ZipFile(file) as packed:
            _check_entries(packed.infolist())
            if not trusted:
                _check_entry_sizes(packed.infolist())
            # A member cannot outgrow its entry, and is never made a link.
            packed.extractall(folder)
        if not trusted:
            # The first release kept its trees in zip files of their own.
            _check_size("The model unpacks to", sum(map(_full_size, folder.iterdir())), MAX_BYTES)
    except InputError:
        raise
    except _DAMAGE:
        raise InputError("The model's file is damaged or cut short. Get a new copy.") from None
    finally:
        file.seek(0)


def _check_entries(entries: list[zipfile.ZipInfo]) -> None:
    names = [entry.filename for entry in entries]
    if MANIFEST not in names:
        raise InputError(f"This zip file holds no model: it has no {MANIFEST} at its top.")
    if len(names) > MAX_FILES:
        raise InputError(f"The model has {len(names):,} files, and the limit is {MAX_FILES}.")
    for entry in entries:
        if not _FLAT_NAME.fullmatch(entry.filename) or names.count(entry.filename) > 1:
            raise InputError(f"No model has a file such as {entry.filename[:100]!r}.")
        if entry.header_offset < 0:
            raise zipfile.BadZipFile
        if entry.flag_bits & 1 or entry.compress_type not in (0, zipfile.ZIP_DEFLATED):
            raise InputError("The model was packed again, with a password or unusual compression.")


def _check_entry_sizes(entries: list[zipfile.ZipInfo]) -> None:
    _check_size("The model unpacks to", sum(entry.file_size for entry in entries), MAX_BYTES)
    texts = (entry.file_size for entry in entries if entry.filename.endswith(".json"))
    _check_size("The model's JSON files have", sum(texts), MAX_JSON_BYTES)


def _full_size(file: Path) -> int:
    if file.suffix != ".skops":
        return file.stat().st_size
    with zipfile.ZipFile(file) as packed:
        return sum(entry.file_size for entry in packed.infolist())


def _check_size(what: str, size: int, limit: int) -> None:
    if size > limit:
        raise InputError(f"{what} {-(-size // MB):,} MB, and the limit is {limit // MB} MB.")


def _checked_manifest(folder: Path, trusted: bool) -> dict[str, Any]:
    saved = read_manifest(folder)
    if saved["model"] not in MODEL_NAMES:
        raise InputError(
            f"The file holds a model named {saved['model'][:50]!r}, which this Dramatis lacks."
        )
    if not trusted:
        with reporting_damage(folder):
            _check_stated_sizes(saved)
            _check_texts(saved)
            if (folder / FINDER_FILE).exists():
                _check_stated_sizes({"lexicon": read_json(folder / FINDER_FILE).get("lexicon")})
    return saved


def _check_stated_sizes(saved: Mapping[str, Any]) -> None:
    sizes = [(width, MAX_WIDTH) for width in saved.get("shape", {}).values()]
    sizes.append((len(saved.get("classes", ())), MAX_WIDTH))
    settings = saved.get("settings", {})
    sizes += [(settings.get(key, 0), MAX_FILTERS) for key in ("filters", "speaker_size")]
    if lexicon := saved.get("lexicon"):
        lists = lexicon["words"]
        words = [w for own in (*lists.values(), *lexicon.get("cues", {}).values()) for w in own]
        endings = max(len(lists.get("plural_endings", ())), 1)
        sizes.append((len(words) * endings, MAX_WORD_FORMS))
        sizes.append((max(map(len, words), default=0), MAX_WORD_LENGTH))
        sizes.append((len(lists.get("ignored", ())), MAX_PHRASES))
    if not all(0 <= size <= limit for size, limit in sizes):
        raise ValueError("a size in it is beyond that of any real model")


def _check_texts(saved: Mapping[str, Any]) -> None:
    texts = [saved.get("encoder", ""), *saved.get("notes", ()), *saved.get("seen", ())]
    if saved.get("lexicon"):
        lexicon = Lexicon.from_json(saved["lexicon"])
        texts += [lexicon.language, lexicon.name]
    if not all(isinstance(text, str) and not _NOT_TEXT.search(text) for text in texts):
        raise TypeError(f"{MANIFEST} has something else where text belongs")
