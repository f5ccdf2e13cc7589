from django.db import models

from annotator.corpus.models import Project, Scene
from annotator.learning.models import ModelVersion


class LanguageModel(models.Model):
    """A project's server, and what it has cost. The row stays when it is turned off."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    address = models.CharField(max_length=500, blank=True)
    model = models.CharField(max_length=200, blank=True)
    #: These three are as in `Server`.
    context = models.PositiveIntegerField(default=0)
    timeout = models.PositiveIntegerField(default=300)
    parallel = models.PositiveSmallIntegerField(default=4)
    #: See `keys`. Without that file it is off.
    key_file = models.CharField(max_length=100, blank=True)
    #: Whether that file holds a key, which a local server may not need.
    has_key = models.BooleanField(default=False)
    #: This model at this address has labelled a scene in a try.
    tried = models.BooleanField(default=False)

    token_limit = models.PositiveBigIntegerField(default=0)
    #: Of every request so far, tries and bad replies included.
    tokens = models.PositiveBigIntegerField(default=0)
    #: The arguments of a job that stopped at the limit, and goes on when that is raised.
    stopped_job = models.JSONField(null=True)
    #: The fields of a `Calibration`.
    calibration = models.JSONField(default=dict)


class Reply(models.Model):
    """A scene has been paid for. Its prediction, if it got one, is the source's."""

    source = models.ForeignKey(ModelVersion, models.CASCADE, related_name="+")
    scene = models.OneToOneField(Scene, models.CASCADE, related_name="llm_reply")
    #: Of the text that was sent. After a correction the scene can be sent again.
    text_version = models.PositiveIntegerField()
    #: Why it got no labels, as a `Reason` of the library; empty if it did.
    failure = models.CharField(max_length=16, blank=True)
    #: An admin has asked for the scene to be sent again.
    outdated = models.BooleanField(default=False)
    tokens = models.PositiveIntegerField()
    #: What was expected, so that later estimates can be corrected.
    estimated = models.PositiveIntegerField()
    #: For each mention of the prediction, whether the model was sure.
    sure = models.JSONField(default=list)
    #: The mentions of `shapes.LlmTrial`, if this was the newest try.
    trial = models.JSONField(null=True)


def language_model_of(project: Project) -> LanguageModel:
    return LanguageModel.objects.filter(project=project).first() or LanguageModel(project=project)
