"""Uploaded files are kept in storage until a worker has imported them."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import asdict

from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.db import InterfaceError, OperationalError

from annotator.corpus.models import Project
from annotator.exchange.files import read_file
from annotator.exchange.importing import Busy, Imported, import_corpora
from annotator.exchange.plan import Mode
from annotator.jobs.models import Job
from annotator.jobs.queue import job_kind
from annotator.jobs.run import Run


def queue_import(
    project: Project, files: Sequence[UploadedFile], mode: Mode, annotator: str
) -> Job:
    # A name that the user chose is shown in messages, but never becomes a path.
    stored = [
        (file.name, default_storage.save(f"uploads/{secrets.token_hex(16)}", file))
        for file in files
    ]
    return import_job.enqueue(project.pk, files=stored, mode=mode, annotator=annotator)


@job_kind("import")
def import_job(run: Run) -> None:
    will_retry = False
    try:
        imported = _import(run)
        run.finish(imported.summary(), **asdict(imported))
    except (OperationalError, InterfaceError):
        will_retry = True
        raise
    finally:
        if not will_retry:
            for _, path in run.job.arguments["files"]:
                default_storage.delete(path)


def _import(run: Run) -> Imported:
    arguments = run.job.arguments
    project = Project.objects.get(pk=run.job.project_id)
    corpora = []
    for name, path in arguments["files"]:
        run.progress(0, f"Reading {name}")
        with default_storage.open(path) as file:
            corpora.append(read_file(name, file.read()))
    while True:
        try:
            return import_corpora(
                project, corpora, Mode(arguments["mode"]), arguments["annotator"], run.progress
            )
        except Busy:
            run.progress(0, "Waiting for another import to end")
            time.sleep(2)
