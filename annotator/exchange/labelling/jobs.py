"""A member's transcript, labelled by a worker. Its job's row and files in storage are all of it."""

import json
import secrets
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotator.corpus.cast import characters
from annotator.corpus.models import Member, Project
from annotator.exchange.formats.parsed_file import Source, count
from annotator.exchange.labelling import reading, running
from annotator.exchange.labelling.labelled import Labelled
from annotator.exchange.labelling.reading import Text
from annotator.jobs.models import Job
from annotator.jobs.queue import job_kind
from annotator.jobs.run import Run
from annotator.learning import store
from annotator.lib.errors import Conflict, Refused
from models_ml import corpus_json, starter
from models_ml.model import Model
from models_ml.registry import TRAINABLE
from models_ml.scenes import fingerprint

FOLDER = "labelling"
KEPT_FOR = timedelta(hours=24)
MAX_FILES = 20
MAX_MB = 10
#: The job shares its worker with imports and suggestions.
MAX_TOKENS = 200_000
#: A newer file may belong to a request that has yet to queue its job.
_LONGEST_UPLOAD = timedelta(hours=1)


def active_model(project: Project) -> tuple[Model, str]:
    """With what a labelled file calls it."""
    model, version = store.active_model(project)
    is_own = model.name in TRAINABLE
    return model, f"{model.name} ({version} of {project.slug})" if is_own else model.name


def start(by: Member, files: Sequence["File[Any]"]) -> Job:
    """It takes the place of their earlier transcript."""
    token = secrets.token_hex(16)
    # A name that the user chose is shown in messages, but never becomes a path.
    names = [str(file.name) for file in files]
    try:
        for number, file in enumerate(files):
            default_storage.save(_path(token, number), file)
        with transaction.atomic():
            # Held, so that two requests at once leave one job.
            Member.objects.select_for_update().get(pk=by.pk)
            discard(by)
            return label_job.enqueue(by.project_id, member=by.pk, token=token, names=names)
    except BaseException:
        _delete_uploads(token, names)
        raise


def _path(token: str, part: int | str = "result") -> str:
    return f"{FOLDER}/{token}-{part}"


def _jobs() -> QuerySet[Job]:
    return Job.objects.filter(kind=label_job.name)


def _own(member: Member) -> QuerySet[Job]:
    return _jobs().filter(project_id=member.project_id, arguments__member=member.pk)


def current(member: Member) -> Job | None:
    job = _own(member).filter(created_at__gt=timezone.now() - KEPT_FOR).last()
    # A backup brings back the row without its files.
    is_lost = job and job.state == Job.State.DONE and not default_storage.exists(_result_path(job))
    return None if is_lost else job


def expiry(job: Job) -> datetime:
    return job.created_at + KEPT_FOR


def _result_path(job: Job) -> str:
    return _path(job.arguments["token"])


def result(job: Job | None) -> Labelled:
    if job and job.state == Job.State.DONE:
        with suppress(FileNotFoundError), default_storage.open(_result_path(job)) as file:
            saved = json.load(file)
            return Labelled(**saved | {"corpus": corpus_json.loads(saved["corpus"])})
    raise Conflict("You have no labelled transcript here, or no longer. Label one first.")


def discard(member: Member) -> None:
    _delete(_own(member))


def clear_project(project_id: int) -> None:
    _delete(_jobs().filter(project_id=project_id))


def clear_expired() -> None:
    """Also the files that no job names, which a killed process can leave."""
    now = timezone.now()
    _delete(_jobs().filter(created_at__lte=now - KEPT_FOR))
    if not default_storage.exists(FOLDER):
        return
    tokens = {job.arguments["token"] for job in _jobs()}
    for name in default_storage.listdir(FOLDER)[1]:
        with suppress(FileNotFoundError):  # It has just been discarded.
            age = now - default_storage.get_modified_time(f"{FOLDER}/{name}")
            if name.partition("-")[0] not in tokens and age > _LONGEST_UPLOAD:
                default_storage.delete(f"{FOLDER}/{name}")


def _delete(jobs: QuerySet[Job]) -> None:
    """A job that is running stops when it finds its row gone."""
    for job in jobs:
        Job.objects.filter(pk=job.pk).delete()
        _clean_up(job)
        default_storage.delete(_result_path(job))


def _delete_uploads(token: str, names: Sequence[str]) -> None:
    for number in range(len(names)):
        default_storage.delete(_path(token, number))


def _clean_up(job: Job) -> None:
    _delete_uploads(job.arguments["token"], job.arguments["names"])


@job_kind("label", listed=False, clean_up=_clean_up)
def label_job(run: Run) -> None:
    project = Project.objects.get(pk=run.job.project_id)
    run.progress(0, "Reading the text")
    text = reading.read(_sources(run.job), characters(project))
    if (tokens := count(text.corpus.scenes).tokens) > MAX_TOKENS:
        raise Refused(
            f"The text has {tokens:,} words and punctuation marks, and this page takes "
            f"{MAX_TOKENS:,}. Label it in parts, or with the command dramatis predict."
        )
    run.progress(0, "Loading the model")
    model, name = active_model(project)
    model.cache = None  # Its encodings of the text would outlast the transcript.
    labelled = running.run(_without_learned(text, model), model, name, progress=run.progress)
    saved = vars(labelled) | {"corpus": corpus_json.dumps(labelled.corpus)}
    path = _result_path(run.job)
    default_storage.delete(path)  # An earlier attempt's.
    try:
        default_storage.save(path, ContentFile(json.dumps(saved).encode()))
        run.finish("Labelled.")
    finally:
        if not Job.objects.filter(pk=run.job.pk).exists():  # Discarded meanwhile.
            default_storage.delete(path)


def _sources(job: Job) -> Iterator[Source]:
    for number, name in enumerate(job.arguments["names"]):
        with default_storage.open(_path(job.arguments["token"], number)) as file:
            yield Source(name, file.read())


def _without_learned(text: Text, model: Model) -> Text:
    """A model repeats the labels that it learned from, and nothing here records who saw them."""
    learned = model.seen and model.seen - starter.seen()
    scenes = tuple(scene for scene in text.corpus.scenes if fingerprint(scene) not in learned)
    if not (left_out := len(text.corpus.scenes) - len(scenes)):
        return text
    warning = (
        f"The model has learned from {left_out:,} of these scenes and would repeat their labels, "
        "so they are left out. To see a scene's labels, open it under Corpus."
    )
    if not scenes:
        raise Refused(warning)
    return Text(replace(text.corpus, scenes=scenes), [*text.warnings, warning], text.notes)
