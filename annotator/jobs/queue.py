"""Asking for background work."""

import hashlib
import json
import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotator.errors import Conflict
from annotator.jobs import broker
from annotator.jobs.models import Job, Queue
from annotator.jobs.run import Run

logger = logging.getLogger(__name__)

Handler = Callable[[Run], None]


@dataclass(frozen=True)
class JobKind:
    name: str
    queue: Queue
    handler: Handler

    def enqueue(self, project_id: int, **arguments: Any) -> Job:
        """Queue a job, or return the same one that is already waiting."""
        request = json.dumps([self.name, project_id, arguments], sort_keys=True)
        with transaction.atomic():
            # The lock keeps a waiting twin from starting before the caller's changes are visible.
            job, created = Job.objects.select_for_update().get_or_create(
                key=hashlib.sha256(request.encode()).hexdigest(),
                state=Job.State.QUEUED,
                attempts=0,
                defaults={
                    "kind": self.name,
                    "queue": self.queue,
                    "project_id": project_id,
                    "arguments": arguments,
                },
            )
            if created:
                transaction.on_commit(partial(announce, job), robust=True)
        return job


KINDS: dict[str, JobKind] = {}


def job_kind(name: str, queue: Queue = Queue.DEFAULT) -> Callable[[Handler], JobKind]:
    """Register a handler. It may run again after a crash, so it must be safe to repeat."""

    def register(handler: Handler) -> JobKind:
        KINDS[name] = JobKind(name, queue, handler)
        return KINDS[name]

    return register


def announce(job: Job) -> bool:
    """Tell the workers. If the broker is down the job waits, and the sweeper tries again."""
    try:
        broker.send(job.pk, job.queue)
    except Exception as error:
        logger.warning("The broker did not take job %s: %s", job.pk, error)
        return False
    Job.objects.filter(pk=job.pk).update(sent_at=timezone.now())
    return True


def cancel_all(jobs: QuerySet[Job]) -> int:
    """Returns how many were unfinished. A running job stops when it next reports progress."""
    return jobs.filter(state__in=Job.UNFINISHED).update(
        state=Job.State.CANCELLED, message="Cancelled.", finished_at=timezone.now()
    )


def cancel(job: Job) -> None:
    if not cancel_all(Job.objects.filter(pk=job.pk)):
        raise Conflict("This job has already ended.")
    job.refresh_from_db()
