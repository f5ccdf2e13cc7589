import time
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from annotator.jobs.models import Job


class Stopped(Exception):
    """The job was cancelled, or handed to another worker."""


class Run:
    """One attempt at a job, as its handler sees it."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._reported = 0.0

    @property
    def row(self) -> QuerySet[Job]:
        """The job's row for as long as this attempt owns it."""
        return Job.objects.filter(
            pk=self.job.pk, state=Job.State.RUNNING, attempts=self.job.attempts
        )

    def progress(self, share: float, step: str) -> None:
        if time.monotonic() - self._reported > 0.5:
            self._reported = time.monotonic()
            self._write(progress=share, message=step)

    def check(self) -> None:
        """Stops at once if it was cancelled, before a step that costs more than time."""
        self._write()

    def store_result(self, **result: Any) -> None:
        """For a job with work left after it has stored its outcome. Call it in that transaction.

        An earlier cancel then undoes the transaction, a later one is refused, and another attempt
        finds `job.result`.
        """
        self._write(result=result)
        self.job.result = result

    def finish(self, message: str = "", **result: Any) -> None:
        """Call it inside the transaction that stores the outcome: then that happens only once."""
        self._write(
            state=Job.State.DONE,
            progress=1,
            message=message,
            result=result,
            finished_at=timezone.now(),
        )

    def fail(self, message: str) -> None:
        self.row.update(state=Job.State.FAILED, message=message, finished_at=timezone.now())

    def _write(self, **fields: Any) -> None:
        if not self.row.update(heartbeat_at=timezone.now(), **fields):
            raise Stopped
