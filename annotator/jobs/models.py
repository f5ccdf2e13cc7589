import os
import socket
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone


class Queue(models.TextChoices):
    DEFAULT = "default"
    #: Apart, so that an import never waits behind a long run.
    TRAINING = "training"
    #: Apart, since its jobs wait for another server, for hours.
    LLM = "llm"


#: Every installation needs these. The other queue needs a worker only once it is used.
ALWAYS_SERVED = (Queue.DEFAULT, Queue.TRAINING)


class Job(models.Model):
    """The truth about a piece of background work. A broker's message only carries its id."""

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    UNFINISHED = (State.QUEUED, State.RUNNING)

    kind = models.CharField(max_length=32)
    queue = models.CharField(max_length=16, choices=Queue)
    #: No foreign key, since projects belong to a later app.
    project_id = models.BigIntegerField(db_index=True)
    arguments = models.JSONField(default=dict)
    #: Equal for the same request, so that requests which pile up make one job.
    key = models.CharField(max_length=64)
    state = models.CharField(max_length=16, choices=State, default=State.QUEUED, db_index=True)
    #: Rises with each claim, so that a worker that was given up on can no longer write.
    attempts = models.PositiveSmallIntegerField(default=0)
    #: How many of the attempts ended because their worker was told to stop, or it stepped aside.
    stops = models.PositiveSmallIntegerField(default=0)
    worker = models.CharField(max_length=300, blank=True)
    progress = models.FloatField(default=0)
    #: The current step, and at the end the outcome or the cause of failure.
    message = models.TextField(blank=True)
    result = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)
    sent_at = models.DateTimeField(null=True)
    started_at = models.DateTimeField(null=True)
    heartbeat_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["key"], condition=models.Q(state="queued", attempts=0), name="one_waiting"
            )
        ]


class Worker(models.Model):
    name = models.CharField(max_length=300, unique=True)
    queues = models.JSONField()
    heartbeat_at = models.DateTimeField()


def worker_name(pid: int | None = None) -> str:
    return f"{socket.gethostname()}:{pid or os.getpid()}"


def has_ended(name: str) -> bool:
    """Whether the process of that name is known to be gone. Only its own machine can know."""
    pid = name.rpartition(":")[2]
    if not pid.isdecimal() or name != worker_name(int(pid)):
        return False
    try:
        os.kill(int(pid), 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False


def stale_before() -> datetime:
    return timezone.now() - timedelta(seconds=settings.JOB_STALE_SECONDS)


def served_queues() -> set[str]:
    """The queues that a living worker takes jobs from."""
    alive = Worker.objects.filter(heartbeat_at__gte=stale_before())
    return {queue for queues in alive.values_list("queues", flat=True) for queue in queues}
