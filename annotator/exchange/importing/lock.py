"""The import lock: a row that an import holds while it runs, and that hides what it writes."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import IntegrityError, transaction
from django.utils import timezone

from annotator.annotation.models import Answer, AnswerVersion
from annotator.corpus.models import Entity, Import, ImportedMentions, Project, Scene
from annotator.jobs.models import has_ended, worker_name
from annotator.lib.batches import batches
from annotator.lib.errors import Conflict

#: In an order in which they can be deleted.
STAGED = (AnswerVersion, Answer, ImportedMentions, Scene, Entity, Project)


class Busy(Conflict):
    code = "busy"


@contextmanager
def acquire(slug: str) -> Iterator[Import]:
    _release_abandoned()
    try:
        with transaction.atomic():
            mine = Import.objects.create(slug=slug, owner=worker_name())
    except IntegrityError:
        raise Busy("This project is in the middle of another import. Try again shortly.") from None
    try:
        yield mine
    finally:
        _release(mine)


def is_held(slug: str) -> bool:
    _release_abandoned()
    return Import.objects.filter(slug=slug).exists()


def touch(row: Import) -> None:
    """The import's heartbeat. It holds the row until the transaction ends."""
    if not Import.objects.filter(pk=row.pk).update(touched_at=timezone.now()):
        raise Conflict("The import stood still for too long, and was given up. Start it again.")


def _release_abandoned() -> None:
    for other in Import.objects.all():
        if other.touched_at < timezone.now() - Import.ABANDONED_AFTER or has_ended(other.owner):
            _release(other)


def _release(row: Import) -> None:
    """Deletes the lock with whatever it still hides, which after the commit is nothing."""
    for model in STAGED:
        hidden = model.with_hidden.filter(hidden_by=row)
        for ids in batches(list(hidden.values_list("pk", flat=True)), 200):
            hidden.filter(pk__in=ids).delete()
    Import.objects.filter(pk=row.pk).delete()
