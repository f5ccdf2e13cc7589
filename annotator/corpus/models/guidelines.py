from django.db import models

from annotator.corpus.models.labels import AtSpan
from annotator.corpus.models.projects import Member, Project


class GuidelinesVersion(models.Model):
    """One saved text. The first release kept none but the last, which has a row once replaced."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveIntegerField()
    markdown = models.TextField(blank=True)
    #: What made it, unless that was an admin's edit.
    summary = models.TextField(blank=True)
    #: Null for the text that a project starts with. Both are null where they were not recorded.
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    saved_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "number"], name="guidelines_version_once")
        ]


class GuidelinesExample(AtSpan):
    """A decision that was quoted. The row outlasts the quotation, which old versions still show."""

    #: Of the text that its span is about.
    text_version = models.PositiveIntegerField()
    #: The version of the guidelines that it made.
    version = models.PositiveIntegerField()
    #: As it was added. It is an example for as long as the guidelines hold this.
    markdown = models.TextField()
