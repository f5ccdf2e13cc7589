from django.db import models
from django.utils import timezone

from annotator.corpus.models import Entity


class GroupChange(models.Model):
    """What an entity was before its members changed. An undo puts that back, and deletes this."""

    entity = models.ForeignKey(Entity, models.CASCADE, related_name="+")
    #: These three are as `Entity` had them.
    group = models.BooleanField()
    members = models.JSONField()
    all_known = models.BooleanField()
    created_at = models.DateTimeField(default=timezone.now)
