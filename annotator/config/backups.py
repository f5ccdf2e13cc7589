"""A backup is a zip of the stored files and one SQLite database, whichever database is in use."""

import json
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from django.apps import apps
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.models import Model

from annotator.config import environment
from annotator.exchange.labelling import jobs as labelling
from annotator.learning.llm import keys
from annotator.lib import database
from annotator.lib.batches import batches
from annotator.lib.errors import Refused
from models_ml.model import Progress

FORMAT = 1
_MANIFEST, _DATABASE, _FILES = "dramatis-backup.json", "dramatis.sqlite3", "files/"
_SQLITE_HEADER = b"SQLite format 3\0"
_SCRATCH = "backup"


def write_backup(path: Path, progress: Progress) -> None:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / _DATABASE
        progress(0, "Copying the database")
        if connection.vendor == "sqlite":
            database.copy_sqlite(copy)
        else:
            with _opened(copy), transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                database.migrate(_SCRATCH)
                _copy_rows(DEFAULT_DB_ALIAS, _SCRATCH, progress)
        progress(0.8, "Packing")
        # It holds password hashes and every answer.
        path.touch(mode=0o600)
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
            packed.writestr(_MANIFEST, json.dumps({"format": FORMAT}))
            packed.write(copy, _DATABASE)
            for name in _stored_files():
                try:
                    source = default_storage.open(name)
                except FileNotFoundError:
                    continue  # An upload that has just been imported, or a model just pruned.
                with source, packed.open(_FILES + name, "w", force_zip64=True) as target:
                    shutil.copyfileobj(source, target)


def restore_backup(path: Path, once_checked: Callable[[], None], progress: Progress) -> None:
    """Everything is checked first, and the rows are replaced in one transaction."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        progress(0, "Checking the backup")
        names = _unpack(path, folder)
        with _opened(folder / _DATABASE):
            _check(path)
        once_checked()
        with _opened(folder / _DATABASE):
            for name in names:
                # A stored file never changes under its name, so one that is there is the same.
                if not default_storage.exists(name):
                    with (folder / _FILES / name).open("rb") as file:
                        default_storage.save(name, File(file))
            _copy_rows(_SCRATCH, DEFAULT_DB_ALIAS, progress)


def _unpack(path: Path, folder: Path) -> list[str]:
    """Returns the names of the stored files. The copy made before an upgrade is a bare database."""
    with path.open("rb") as file:
        if file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER:
            shutil.copyfile(path, folder / _DATABASE)
            return []
    try:
        with zipfile.ZipFile(path) as packed:
            if sum(each.file_size for each in packed.infolist()) > shutil.disk_usage(folder).free:
                raise Refused(
                    f"There is not enough free space in {folder.parent} to unpack {path}."
                )
            if json.loads(packed.read(_MANIFEST))["format"] > FORMAT:
                raise Refused(
                    f"{path} is from a newer version of Dramatis. Upgrade Dramatis first."
                )
            files = [n for n in packed.namelist() if n.startswith(_FILES) and not n.endswith("/")]
            for name in files:
                if ".." in name or "\\" in name or str(PurePosixPath(name)) != name:
                    raise Refused(f"{path} holds a file with a name that is not allowed: {name!r}.")
            packed.extractall(folder, [_DATABASE, *files])
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError):
        raise Refused(f"{path} is not a Dramatis backup, or it is damaged.") from None
    return [name.removeprefix(_FILES) for name in files]


def _check(path: Path) -> None:
    scratch = connections[_SCRATCH]
    try:
        with scratch.cursor() as cursor:
            # Dramatis makes neither views nor triggers, and they are the only code a file can hold.
            cursor.execute("SELECT count(*) FROM sqlite_master WHERE type IN ('view', 'trigger')")
            plain = cursor.fetchone() == (0,)
            whole = cursor.execute("PRAGMA quick_check").fetchone() == ("ok",)
        if not (plain and whole and "corpus_project" in scratch.introspection.table_names()):
            raise DatabaseError
    except DatabaseError:
        raise Refused(f"{path} is not a Dramatis backup, or it is damaged.") from None
    if database.is_behind(_SCRATCH, str(path)):
        database.migrate(_SCRATCH)


@contextmanager
def _opened(path: Path) -> Iterator[None]:
    config = environment.sqlite(path)
    config["OPTIONS"]["init_command"] = "PRAGMA synchronous=OFF"
    connections.settings[_SCRATCH] = connections.configure_settings({"default": config})["default"]
    try:
        yield
    finally:
        connections[_SCRATCH].close()
        del connections[_SCRATCH], connections.settings[_SCRATCH]


def _tables() -> list[type[Model]]:
    """Ours, and the sessions. Django fills its other tables itself, and nothing refers to them."""
    return [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_config.name.startswith("annotator.") or model.__name__ == "Session"
    ]


def _copy_rows(source: str, target: str, progress: Progress) -> None:
    """Foreign keys are checked at the commit, so the order of the tables does not matter."""
    into, models = connections[target], _tables()
    quote = into.ops.quote_name
    with transaction.atomic(target), into.cursor() as cursor:
        for statement in into.ops.sql_flush(no_style(), [m._meta.db_table for m in models]):
            cursor.execute(statement)
        for done, model in enumerate(models):
            progress(0.8 * done / len(models), "Copying the database")
            fields = model._meta.concrete_fields
            # Not bulk_create, which would stamp every `created_at` with the time of the copy.
            insert = (
                f"INSERT INTO {quote(model._meta.db_table)} "
                f"({', '.join(quote(str(field.column)) for field in fields)}) "
                f"VALUES ({', '.join(['%s'] * len(fields))})"
            )
            rows = model._base_manager.using(source).values_list(*(f.attname for f in fields))
            for batch in batches(rows.iterator(500), 500):
                prepared = [
                    [f.get_db_prep_save(value, into) for f, value in zip(fields, row, strict=True)]
                    for row in batch
                ]
                cursor.executemany(insert, prepared)
        for statement in into.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _stored_files(folder: str = "") -> Iterator[str]:
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    yield from (folder + name for name in sorted(files))
    # A transcript that a member had labelled is not to outlast its day, nor a key to travel.
    for name in sorted(set(folders) - {labelling.FOLDER, keys.FOLDER}):
        yield from _stored_files(f"{folder}{name}/")
