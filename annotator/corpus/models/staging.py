from datetime import timedelta
from typing import TypeVar

from django.db import models
from django.db.models import Q

M = TypeVar("M", bound=models.Model)


class Import(models.Model):
    """An import in progress. Its rows point at it, and stay hidden until it lets go of them."""

    #: A live import touches its row with every batch, so one that is this quiet has died.
    ABANDONED_AFTER = timedelta(seconds=45)

    #: Unique, so that a project takes one import at a time.
    slug = models.SlugField(unique=True)
    #: The process that runs it; see `jobs.models.worker_name`.
    owner = models.CharField(max_length=300, blank=True)
    touched_at = models.DateTimeField(auto_now=True)


class Visible(models.Manager[M]):
    def get_queryset(self) -> models.QuerySet[M]:
        return super().get_queryset().filter(hidden_by=None)


class Stageable(models.Model):
    """A row that an import can write ahead of showing it. `objects` never sees it until then."""

    hidden_by = models.ForeignKey(
        Import, models.CASCADE, null=True, related_name="+", db_index=False
    )

    objects = Visible()
    with_hidden = models.Manager()  # noqa: DJ012

    class Meta:
        abstract = True
        indexes = [
            models.Index(
                fields=["hidden_by"], condition=Q(hidden_by__isnull=False), name="hidden_%(class)s"
            )
        ]
