"""Uploaded files are kept in storage until a worker has imported them."""

import secrets
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import InterfaceError, OperationalError

from annotator.corpus.models import Member, Project
from annotator.exchange.formats.reading import Options, Source
from annotator.exchange.intake import Choices, Intake, Outcome
from annotator.exchange.plan import Mode
from annotator.exchange.tickets import Busy
from annotator.jobs.models import Job
from annotator.jobs.queue import job_kind
from annotator.jobs.run import Run


def as_choices(form: Mapping[str, Any]) -> Choices:
    """From the checked request, which is also what a job stores."""
    chosen = form.get("choices", {})
    shared = {"bracketed_speech": chosen.get("bracketed_speech", False)}
    return Choices(
        Mode(form["mode"]),
        form["annotator"],
        Options(form.get("format", ""), **shared),
        {name: Options(**each, **shared) for name, each in chosen.get("files", {}).items()},
        chosen.get("merges", {}),
        chosen.get("scene_only", []),
    )


def queue_import(by: Member, files: Sequence["File[Any]"], form: Mapping[str, Any]) -> Job:
    # A name that the user chose is shown in messages, but never becomes a path.
    stored = [
        (file.name, default_storage.save(f"uploads/{secrets.token_hex(16)}", file))
        for file in files
    ]
    return import_job.enqueue(by.project_id, files=stored, trusted=by.user.site_admin, **form)


@job_kind("import")
def import_job(run: Run) -> None:
    will_retry = False
    try:
        _import(run)
    except (OperationalError, InterfaceError):
        will_retry = True
        raise
    finally:
        if not will_retry:
            for _, path in run.job.arguments["files"]:
                default_storage.delete(path)


def _sources(run: Run) -> Iterator[Source]:
    for name, path in run.job.arguments["files"]:
        run.progress(0, f"Reading {name}")
        with default_storage.open(path) as file:
            yield Source(name, file.read())


def _import(run: Run) -> None:
    project = Project.objects.get(pk=run.job.project_id)
    intake = Intake(project, _sources(run), as_choices(run.job.arguments))
    outcome: Outcome | None = None
    while outcome is None:
        try:
            outcome = intake.store(project, run.progress, trusted=run.job.arguments["trusted"])
        except Busy:
            run.progress(0, "Waiting for another import to end")
            time.sleep(2)
    run.finish(outcome.message, **outcome.counts, notes=intake.notes()[:200])
