"""Asking for background work."""

import hashlib
import json
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NoReturn

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from annotator.jobs import broker
from annotator.jobs.models import Job, Queue, Worker
from annotator.jobs.run import Run, Stopped
from annotator.lib.errors import Conflict

logger = logging.getLogger(__name__)

Handler = Callable[[Run], None]


@dataclass(frozen=True)
class JobKind:
    name: str
    queue: Queue
    handler: Handler
    #: Whether admins see such jobs.
    listed: bool = True
    #: Why such a job cannot be cancelled. Empty if it can.
    cancel_refusal: str = ""
    #: Removes what a job kept for its handler, however the job ended.
    clean_up: Callable[[Job], None] | None = None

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
                transaction.on_commit(lambda: notify_workers(job), robust=True)
        return job


KINDS: dict[str, JobKind] = {}


def job_kind(
    name: str,
    queue: Queue = Queue.DEFAULT,
    *,
    listed: bool = True,
    cancel_refusal: str = "",
    clean_up: Callable[[Job], None] | None = None,
) -> Callable[[Handler], JobKind]:
    """Register a handler. It may run again after a crash, so it must be safe to repeat."""

    def register(handler: Handler) -> JobKind:
        KINDS[name] = JobKind(name, queue, handler, listed, cancel_refusal, clean_up)
        return KINDS[name]

    return register


def notify_workers(job: Job) -> bool:
    """Tell the workers. If the broker is down the job waits, and `recovery` tries again."""
    try:
        broker.send(job.pk, job.queue)
    except Exception as error:
        logger.warning("The broker did not take job %s: %s", job.pk, error)
        return False
    Job.objects.filter(pk=job.pk).update(sent_at=timezone.now())
    return True


def others_wait(run: Run) -> bool:
    """Whether a job is waiting that this job's worker could take."""
    own = Worker.objects.filter(name=run.job.worker).values_list("queues", flat=True).first()
    waiting = Job.objects.filter(state=Job.State.QUEUED, queue__in=own or [run.job.queue])
    return waiting.exists()


def step_aside(run: Run) -> NoReturn:
    """Puts a job that can resume at the back of its queue. That does not count as a crash."""
    if run.row.update(state=Job.State.QUEUED, worker="", sent_at=None, stops=F("stops") + 1):
        notify_workers(run.job)
    raise Stopped


def listed(jobs: QuerySet[Job]) -> QuerySet[Job]:
    return jobs.exclude(kind__in=[kind.name for kind in KINDS.values() if not kind.listed])


def cancellable(jobs: QuerySet[Job]) -> QuerySet[Job]:
    """Those that can still stop without having changed anything. See `Run.store_result`."""
    refusing = [kind.name for kind in KINDS.values() if kind.cancel_refusal]
    return jobs.filter(state__in=Job.UNFINISHED, result={}).exclude(kind__in=refusing)


def cancel(job: Job) -> None:
    cancelled = cancel_all(cancellable(Job.objects.filter(pk=job.pk)))
    job.refresh_from_db()
    if cancelled:
        return
    if job.state not in Job.UNFINISHED:
        raise Conflict("This job has already ended.")
    raise Conflict(
        KINDS[job.kind].cancel_refusal
        or "It is too late to cancel: everything is stored already, and the job will end shortly."
    )


@transaction.atomic
def cancel_all(jobs: QuerySet[Job]) -> int:
    """Returns how many were unfinished. A running job stops when it next reports progress."""
    unfinished = jobs.filter(state__in=Job.UNFINISHED)
    ids = list(unfinished.values_list("pk", flat=True))
    transaction.on_commit(lambda: clean_up(ids), robust=True)
    return unfinished.update(
        state=Job.State.CANCELLED, message="Cancelled.", finished_at=timezone.now()
    )


def clean_up(job_ids: Sequence[int]) -> None:
    """Call it after ending jobs. One that is to run again keeps what it has."""
    for job in Job.objects.filter(pk__in=job_ids).exclude(state__in=Job.UNFINISHED):
        if (kind := KINDS.get(job.kind)) and kind.clean_up:
            kind.clean_up(job)
