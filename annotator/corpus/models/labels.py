from django.db import models

from annotator.corpus.models.projects import Project
from annotator.corpus.models.scenes import Scene
from annotator.corpus.models.staging import Stageable
from models_ml.scenes import Span


class ImportedMentions(Stageable):
    """A file's mentions: all of a final scene's labels, or the given ones. The newest row holds."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="imported")
    #: [{span, entities, tags}], without `tags` where there are none.
    mentions = models.JSONField()
    #: Of the text that the spans are about.
    text_version = models.PositiveIntegerField(default=0)


class AtSpan(models.Model):
    """A row about one span of a scene."""

    scene = models.ForeignKey(Scene, models.CASCADE)
    utterance = models.PositiveIntegerField()
    sentence = models.PositiveIntegerField()
    begin = models.PositiveIntegerField()
    end = models.PositiveIntegerField()

    class Meta:
        abstract = True

    @property
    def span(self) -> Span:
        return Span(self.utterance, self.sentence, self.begin, self.end)

    @classmethod
    def at_same_span(cls) -> models.Exists:
        """For filtering another such table: this one has a row for the same span."""
        same = {name: models.OuterRef(name) for name in ("scene_id", *Span._fields)}
        return models.Exists(cls._base_manager.filter(**same))


class Label(AtSpan):
    """A settled mention. Always derived, from imported mentions, answers and decisions."""

    class How(models.TextChoices):
        AGREED = "agreed"
        UNION = "union"
        MAJORITY = "majority"
        EXPERT = "expert"
        IMPORTED = "imported"
        SINGLE = "single"
        #: The checking model gave the same set as a person.
        MODEL = "model"

    project = models.ForeignKey(Project, models.CASCADE, related_name="labels", db_index=False)
    #: Its tokens in lower case, for search.
    words = models.CharField(max_length=100)
    #: See `labels.pack`.
    entities = models.TextField()
    plural = models.BooleanField()
    #: The ids of its tags, packed likewise; empty without any.
    tags = models.TextField(blank=True, default="")
    how = models.CharField(max_length=16, choices=How)

    class Meta:
        # With `plural`, counting the labels reads the index alone.
        indexes = [models.Index(fields=["project", "words", "plural"], name="label_words")]
