"""Uploaded files are kept in storage until a worker has imported them."""

import secrets
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils import timezone

from annotator.corpus import history
from annotator.corpus.models import Member, Project
from annotator.exchange.formats.files import doubts, remarks
from annotator.exchange.formats.parsed_file import Source
from annotator.exchange.importing import lock, storing
from annotator.exchange.importing.choices import as_choices
from annotator.exchange.importing.file_import import FileImport, Outcome
from annotator.exchange.importing.predictions.prediction_import import PredictionImport
from annotator.jobs.models import Job
from annotator.jobs.queue import job_kind
from annotator.jobs.run import Run

_FOLDER = "uploads"
#: A newer file may belong to a request that has yet to queue its job.
_LONGEST_UPLOAD = timedelta(hours=1)


def queue_import(by: Member, files: Sequence["File[Any]"], form: Mapping[str, Any]) -> Job:
    _delete_unused()
    # A name that the user chose is shown in messages, but never becomes a path.
    stored = [(file.name, f"{_FOLDER}/{secrets.token_hex(16)}") for file in files]
    try:
        for file, (_, path) in zip(files, stored, strict=True):
            default_storage.save(path, file)
        with transaction.atomic():
            names = ", ".join(str(file.name) for file in files)
            history.record(by, "imports", f"Uploaded {names} to import.")
            return import_job.enqueue(
                by.project_id, files=stored, trusted=by.user.site_admin, **form
            )
    except BaseException:
        for _, path in stored:
            default_storage.delete(path)
        raise


def _delete_unused() -> None:
    """Files that no job waits for, which a killed process can leave."""
    if not default_storage.exists(_FOLDER):
        return
    jobs = Job.objects.filter(kind=import_job.name, state__in=Job.UNFINISHED)
    needed = {path for job in jobs for _, path in job.arguments["files"]}
    for name in default_storage.listdir(_FOLDER)[1]:
        path = f"{_FOLDER}/{name}"
        with suppress(FileNotFoundError):  # Its job has just ended.
            age = timezone.now() - default_storage.get_modified_time(path)
            if path not in needed and age > _LONGEST_UPLOAD:
                default_storage.delete(path)


def _delete_files(job: Job) -> None:
    for _, path in job.arguments["files"]:
        default_storage.delete(path)


@job_kind("import", clean_up=_delete_files)
def import_job(run: Run) -> None:
    if run.job.result:  # An earlier attempt has stored everything.
        storing.settle(run.job.project_id, run.progress)
    elif run.job.arguments.get("source"):
        _import_predictions(run)
    else:
        _import(run)
    run.finish(run.job.result["summary"], **run.job.result)


def _sources(run: Run) -> Iterator[Source]:
    for name, path in run.job.arguments["files"]:
        run.progress(0, f"Reading {name}")
        with default_storage.open(path) as file:
            yield Source(name, file.read())


def _import_predictions(run: Run) -> None:
    project = Project.objects.get(pk=run.job.project_id)
    _wait_for_others(run, project)
    predictions = PredictionImport(project, _sources(run), as_choices(run.job.arguments))
    predictions.check_files()
    found = predictions.match(run.progress)

    def stored(outcome: Outcome) -> None:
        said = [*predictions.remarks(found), *remarks(predictions.parsed_files)]
        _store_result(run, outcome, predictions.warnings(found), said)

    predictions.store(found, stored)


def _store_result(run: Run, outcome: Outcome, warnings: list[str], said: list[str]) -> None:
    both = [*warnings, *said][:200]
    run.store_result(**outcome.counts, summary=outcome.message, warnings=warnings[:200], notes=both)


def _wait_for_others(run: Run, project: Project) -> None:
    while lock.is_held(project.slug):
        run.progress(0, "Waiting for another import to end")
        time.sleep(2)


def _import(run: Run) -> None:
    project = Project.objects.get(pk=run.job.project_id)

    def stored(outcome: Outcome) -> None:
        parsed_files = file_import.parsed_files
        _store_result(run, outcome, doubts(parsed_files), remarks(parsed_files))

    while True:
        _wait_for_others(run, project)
        project.refresh_from_db()  # That import may have set its language.
        # Only now, as that import may have brought the scenes of which these are a copy.
        file_import = FileImport(project, _sources(run), as_choices(run.job.arguments))
        with suppress(lock.Busy):
            file_import.store(project, run.progress, stored, trusted=run.job.arguments["trusted"])
            return
