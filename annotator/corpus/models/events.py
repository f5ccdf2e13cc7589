from django.db import models
from django.utils import timezone

from annotator.corpus.models.projects import Member, Project
from annotator.corpus.models.scenes import Scene


class Event(models.Model):
    """An entry in a project's history."""

    class Topic(models.TextChoices):
        SETTINGS = "settings"
        MEMBERS = "members"
        CROWD = "crowd"
        DECISIONS = "decisions"
        SCENES = "scenes"
        CORRECTIONS = "corrections"
        CAST = "cast"
        IMPORTS = "imports"
        MODELS = "models"

    project = models.ForeignKey(Project, models.CASCADE, related_name="events")
    #: Null for Dramatis itself, or a command.
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    topic = models.CharField(max_length=16, choices=Topic)
    text = models.TextField()
    scene = models.ForeignKey(Scene, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
