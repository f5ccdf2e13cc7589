from django.db import models

from annotator.corpus.models import Scene


class SearchText(models.Model):
    """A scene's current text, as a search scans it. Both columns have a row for each line."""

    scene = models.OneToOneField(Scene, models.CASCADE, primary_key=True, related_name="+")
    #: See `terms.fold_lines`.
    words = models.TextField()
    #: The stored ids, as `labels.pack` writes them.
    speakers = models.TextField()
