from django.db import models

from annotator.corpus.models import AtSpan, Member, Project, Scene


class Decision(AtSpan):
    """An expert's word on a span. Rows are only ever added; the newest for a span holds."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="decisions")
    #: Empty for "not a mention"; null withdraws the earlier decision.
    entities = models.JSONField(null=True)
    note = models.CharField(max_length=1000, blank=True)
    #: If it was made blind, for an audit: {route, label, intersection} as they stood then.
    audit = models.JSONField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)


class Settlement(models.Model):
    """What settling a scene found, kept so that reports and the queue only add up."""

    scene = models.OneToOneField(Scene, models.CASCADE, primary_key=True, related_name="settlement")
    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    #: {"answer id:person id": [entity id, typed name]}: who each added person became.
    people = models.JSONField(default=dict)
    #: One `agreement.PairCounts` for each pair of counted answers.
    pairs = models.JSONField(default=list)
    #: Some counted answer was shown suggestions that named someone.
    assisted = models.BooleanField(default=False)
    #: How many spans took each route: every `Label.How`, and "disputed".
    routes = models.JSONField(default=dict)
    audits = models.PositiveIntegerField(default=0)
    flags = models.PositiveIntegerField(default=0)

    # The expert's side, which settling leaves alone.
    flags_seen = models.PositiveIntegerField(default=0)
    held_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    held_until = models.DateTimeField(null=True)
