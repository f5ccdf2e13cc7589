"""Restoring a project file: into a hidden project, which is settled and only then shown."""

import zipfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, transaction
from django.db.models import JSONField, ManyToOneRel, Model

from annotator.accounts import users
from annotator.accounts.models import User
from annotator.cast import colours
from annotator.corpus import changes, history, projects
from annotator.corpus.cast import MergeMap
from annotator.corpus.language import encoder_for
from annotator.corpus.models import Entity, Event, Import, Member, Project, Scene
from annotator.crowd import scores
from annotator.exchange.formats import zip_files
from annotator.exchange.importing import damage, lock
from annotator.exchange.importing.damage import Inconsistent
from annotator.exchange.project_tables import MANIFEST, TABLES, VERSION, Column, Table, renumbered
from annotator.jobs.models import Job
from annotator.learning import suggesting
from annotator.lib.batches import batches
from annotator.lib.errors import Refused
from annotator.search import text_index
from models_ml import corpus_json
from models_ml.errors import InputError
from models_ml.model import Progress, no_progress

#: What rows that were edited by hand can cause, on their way in or when they are settled.
_DAMAGE = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError)
_REJECTED = (ValidationError, IntegrityError, DataError)
_NEWER = "This project file was made by a newer Dramatis. Upgrade to read it."


@dataclass(frozen=True)
class Manifest:
    name: str
    rows: Mapping[str, int]

    def summary(self) -> str:
        scenes, answers, decisions = (
            history.count(self.rows.get(f"{noun}s", 0), noun)
            for noun in ("scene", "answer", "decision")
        )
        return f"the project “{self.name}”, with {scenes}, {answers} and {decisions}"


def check(data: bytes, target: Project | None) -> Manifest:
    """What can be known without restoring it."""
    with zip_files.opened(data) as container:
        manifest = corpus_json.decode(container.read(MANIFEST))
    match manifest:
        case {"version": int(version)} if version > VERSION:
            raise InputError(_NEWER)
        case {"version": int(), "name": str(name), "rows": dict(rows)} if (
            all(type(number) is int for number in rows.values()) and rows.get("project") == 1
        ):
            if rows.keys() - {table.name for table in TABLES}:
                raise InputError(_NEWER)
            _check_empty(target)
            return Manifest(name, rows)
    raise InputError(f"The project file is damaged: {MANIFEST} does not describe a project.")


def _check_empty(target: Project | None) -> None:
    if target and (target.scenes.exists() or target.entities.filter(kind__in=Entity.CAST).exists()):
        raise Refused(
            "A project file is a whole project, and this one already has scenes or a cast. "
            "Import it into a new project."
        )
    if target and target.releases.exists():
        raise Refused(
            "A project file would replace this project's releases. Import it into a new project."
        )


def restore(
    project: Project | str,
    data: bytes,
    progress: Progress = no_progress,
    *,
    trusted: bool = True,
    on_stored: Callable[[Project], None] = lambda _: None,
) -> Project:
    """A name creates that project; an empty project is taken over, and keeps its members.

    Only a `trusted` archive may name the encoder, which is a path or a download on the server.
    For `on_stored`, see `storing.import_corpora`.
    """
    target = project if isinstance(project, Project) else None
    manifest = check(data, target)
    slug = target.slug if target else projects.free_slug(str(project))
    name = target.name if target else projects.checked_name(str(project))
    accounts: list[int] = []
    try:
        with lock.acquire(slug) as import_lock:
            with zip_files.opened(data) as container:
                restored = _Restorer(import_lock, progress, accounts).run(container, manifest)
            restored.slug, restored.name = slug, name
            if target and not trusted:
                restored.encoder = encoder_for(target, restored.language)
            with transaction.atomic():
                _commit(restored, target, import_lock)
                on_stored(restored)
            accounts.clear()  # They stay only with the project.
    finally:
        for ids in batches(accounts, 500):
            User.objects.filter(pk__in=ids).delete()
    return restored


class _Restorer:
    project: Project

    def __init__(self, import_lock: Import, progress: Progress, accounts: list[int]) -> None:
        self.import_lock, self.progress, self.accounts = import_lock, progress, accounts
        self.ids: dict[type[Model], dict[int, int]] = {table.model: {} for table in TABLES}
        #: In batches, for each new row's id, the values that are filled in last.
        self._later: list[tuple[Table, dict[int, dict[str, Any]]]] = []

    def run(self, container: zipfile.ZipFile, manifest: Manifest) -> Project:
        place = ""
        try:
            for done, table in enumerate(TABLES):
                place, found = table.file, 0
                for rows in batches(_rows(container, table, manifest), 200):
                    self.progress(done / len(TABLES) / 2, "Restoring the project")
                    self._insert(table, rows)
                    found += len(rows)
                if found != manifest.rows.get(table.name, 0):
                    raise Inconsistent("rows are missing or were added")
            for table, values in self._later:
                place = table.file
                self.progress(0.5, "Restoring the project")
                self._complete(table, values)
            place = "its releases"
            damage.check_releases(self.project)
            place = "its scenes, answers and decisions"
            self._settle()
        except (*_DAMAGE, *_REJECTED) as error:
            said = error.messages[0] if isinstance(error, ValidationError) else str(error)
            plain = isinstance(error, Inconsistent | InputError | ValidationError)
            cause = f": {said[:200].rstrip('.')}" if plain else ""
            raise InputError(f"The project file is damaged, in {place}{cause}.") from error
        return Project.with_hidden.get(pk=self.project.pk)

    @transaction.atomic
    def _insert(self, table: Table, rows: list[dict[str, Any]]) -> None:
        lock.touch(self.import_lock)
        fields = [column for column in table.fields if column.name != "id"]
        # Django would overwrite the times of rows that record their own creation.
        later = [f for f in fields if f.name in table.later or _is_automatic(f)]
        first = [f for f in fields if f not in later]
        owned = any(column.name == "project" for column in table.model._meta.concrete_fields)
        objects = []
        for row in rows:
            named = self._values(table, first, row)
            if owned:
                named["project"] = self.project
            if table.model is Project:
                named |= {
                    "slug": f"restoring-{self.import_lock.pk}-",
                    "hidden_by": self.import_lock,
                }
            if table.model is Member:
                named["user"] = self._account(row["name"])
            objects.append(table.model(**named))
        table.model._default_manager.bulk_create(objects)
        if isinstance(objects[0], Project):
            self.project = objects[0]
            damage.check_language(self.project)
            damage.check_tags(self.project)
        if "id" in rows[0]:
            self.ids[table.model] |= {r["id"]: o.pk for r, o in zip(rows, objects, strict=True)}
        if later:
            waiting = {
                saved.pk: {f.name: row[f.name] for f in later if f.name in row}
                for row, saved in zip(rows, objects, strict=True)
            }
            self._later.append((table, waiting))

    def _values(self, table: Table, fields: list[Column], row: dict[str, Any]) -> dict[str, Any]:
        """A column that is newer than the file is left to its default."""
        present = [column for column in fields if column.name in row]
        values = renumbered(table, present, row, self.ids)
        return {column.attname: _cleaned(column, values[column.name]) for column in present}

    def _account(self, name: str) -> User:
        """Always a new one: an account that has this name here may be somebody else's."""
        names = (f"{name[:140]}-{number}" if number > 1 else name for number in count(1))
        user = users.create_user(next(n for n in names if not User.objects.named(n)))
        self.accounts.append(user.pk)
        return user

    @transaction.atomic
    def _complete(self, table: Table, rows: dict[int, dict[str, Any]]) -> None:
        lock.touch(self.import_lock)
        for pk, row in rows.items():
            values = self._values(table, table.fields, row)
            table.model._base_manager.filter(pk=pk).update(**values)

    def _settle(self) -> None:
        if MergeMap(self.project).has_cycle():
            raise Inconsistent("an entity is merged into itself")
        project = Project.with_hidden.get(pk=self.project.pk)
        damage.check_groups(project)
        scene_ids = list(self.ids[Scene].values())
        for done, ids in enumerate(batches(scene_ids, changes.BATCH)):
            self.progress(0.5 + done * changes.BATCH / len(scene_ids) / 2, "Settling scenes")
            with transaction.atomic():
                lock.touch(self.import_lock)
                changes.changed(project, ids)
                text_index.refresh(ids)
        colours.assign(project.pk)


def _rows(container: zipfile.ZipFile, table: Table, manifest: Manifest) -> Iterator[dict[str, Any]]:
    if not manifest.rows.get(table.name):
        return
    known = {column.name for column in table.fields} | {"name", *table.retired}
    with container.open(table.file) as file:
        for line in file:
            row = corpus_json.decode(line)
            if unknown := row.keys() - known:
                raise Refused(
                    f"{table.file} has a column, “{min(unknown)[:40]}”, that this Dramatis does "
                    "not know. Upgrade to read it."
                )
            yield {**table.if_absent, **row}


def _is_automatic(column: Column) -> bool:
    return getattr(column, "auto_now_add", False) or getattr(column, "auto_now", False)


def _cleaned(column: Column, value: Any) -> Any:
    if value is None or column.is_relation or isinstance(column, JSONField):
        return value
    value = column.to_python(value)
    if column.choices:
        column.validate(value, None)
    column.run_validators(value)
    return value


def _commit(restored: Project, target: Project | None, import_lock: Import) -> None:
    lock.touch(import_lock)
    if target:
        _check_empty(target)
        _take_over(target, restored)
    restored.hidden_by = None
    restored.save()
    history.record(restored, "imports", "Restored the project from a project file.")
    scores.queue_if_due(restored)
    suggesting.suggest_job.enqueue(restored.pk)


def _take_over(empty: Project, restored: Project) -> None:
    """Its members, invitations and jobs move across, which is quick whatever the file's size."""
    empty.members.update(guidelines_read=None)  # It counted the versions of other guidelines.
    replaced = {table.model for table in TABLES} - {Member, Event}
    for link in Project._meta.get_fields(include_hidden=True):
        if isinstance(link, ManyToOneRel) and link.multiple and link.field.model not in replaced:
            rows = link.field.model._base_manager.filter(**{link.field.name: empty})
            rows.update(**{link.field.name: restored})
    Job.objects.filter(project_id=empty.pk).update(project_id=restored.pk)
    Project.objects.filter(pk=empty.pk).delete()
