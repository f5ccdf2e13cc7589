"""Turning a project's language model on and off."""

from functools import partial

from django.db import transaction
from django.db.models import QuerySet

from annotator.corpus import history
from annotator.corpus.models import Member, Project
from annotator.jobs.models import Job, Queue
from annotator.jobs.queue import cancel_all
from annotator.learning.llm import calibrating, keys
from annotator.learning.llm.models import LanguageModel, language_model_of
from annotator.lib.errors import Conflict, Forbidden, Refused
from models_ml.llm.server import Server


def lock(project: Project) -> LanguageModel:
    return LanguageModel.objects.select_for_update().get_or_create(project=project)[0]


def unfinished_jobs(project: Project) -> QuerySet[Job]:
    return Job.objects.filter(project_id=project.pk, queue=Queue.LLM, state__in=Job.UNFINISHED)


def is_used_anywhere() -> bool:
    return LanguageModel.objects.exclude(key_file="").exists()


def server_of(row: LanguageModel) -> Server:
    key = keys.read(row)
    if key is None:
        raise Conflict(
            "The language model is off. A site admin can give its address and key on the Models "
            "page.",
            "off",
        )
    return Server(row.address, row.model, key, row.context, row.timeout, row.parallel)


def check_can_send(row: LanguageModel) -> None:
    """Hold the `lock`. Two jobs at once could each spend the limit."""
    server_of(row)
    if unfinished_jobs(row.project).exists():
        raise Conflict("The language model is at work. Wait for its job, or cancel it.", "busy")


def check_site_admin(by: Member) -> None:
    if not by.user.site_admin:
        raise Forbidden("Only a site admin can say where a project's text is sent.")


@transaction.atomic
def turn_on(by: Member, address: str, model: str, key: str | None = None, **more: int) -> None:
    """Without a `key` the stored one stays, but never for another address."""
    check_site_admin(by)
    # It refuses settings that cannot work.
    Server(address, model, key or "", **more)
    row = lock(by.project)
    if key is None:
        key = keys.read(row) if address == row.address else None
        if key is None and row.has_key:
            raise Refused(
                "Give the key again, or an empty one if this server needs none. A key is only "
                "sent to the address that it was given for.",
                "key_needed",
            )
    if (address, model) != (row.address, row.model):
        _stop(row)
    transaction.on_commit(partial(keys.delete, row.key_file), robust=True)
    row.address, row.model, row.has_key = address, model, bool(key)
    for name, value in more.items():
        setattr(row, name, value)
    history.record(by, "models", f"Set the language model to “{model}” at {address}.")
    row.key_file = keys.save(address, key or "")
    row.save()
    # A project file brings replies, but no rates.
    calibrating.refresh(by.project)


@transaction.atomic
def turn_off(by: Member) -> None:
    """Its predictions stay."""
    check_site_admin(by)
    row = lock(by.project)
    if row.address:
        history.record(by, "models", "Turned off the language model, and deleted its key.")
    _stop(row)
    transaction.on_commit(partial(keys.delete, row.key_file), robust=True)
    row.address = row.model = row.key_file = ""
    row.has_key = False
    row.save()


def _stop(row: LanguageModel) -> None:
    """What an admin agreed to was about the server that they had tried."""
    cancel_all(unfinished_jobs(row.project))
    row.tried, row.stopped_job = False, None


def delete_key(project: Project) -> None:
    keys.delete(language_model_of(project).key_file)
