from django.db import models
from django.db.models import Q

from annotator.corpus.models.projects import Project
from annotator.corpus.models.scenes import Scene
from annotator.corpus.models.staging import Stageable

MERGED_OR_SPLIT = Q(merged_into__isnull=False) | Q(split_from__isnull=False)


class Entity(Stageable):
    class Kind(models.TextChoices):
        PRIMARY = "primary"
        SECONDARY = "secondary"
        GENERIC = "generic"
        GENERAL = "general"
        OTHER = "other"
        #: "#ALL#" of some corpora: kept so that they round-trip, never offered.
        ALL = "all"

    CAST = (Kind.PRIMARY, Kind.SECONDARY)

    project = models.ForeignKey(Project, models.CASCADE, related_name="entities")
    kind = models.CharField(max_length=16, choices=Kind)
    #: A member of a work has it at the end of their name: see `models_ml.scenes.full_name`.
    name = models.CharField(max_length=200)
    aliases = models.JSONField(default=list)
    description = models.CharField(max_length=500, blank=True)
    #: Several people under one name. Its kind says whether it is of the cast or of one scene.
    group = models.BooleanField(default=False)
    #: The ids of those who are known to belong, as stored: before merges and splits.
    members = models.JSONField(default=list)
    all_known = models.BooleanField(default=False)
    #: Which of the pages' colours a cast member has, once they have spoken.
    colour = models.PositiveSmallIntegerField(null=True)
    #: The one scene that a GENERIC person exists in.
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, related_name="people")
    merged_into = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+")
    #: The `Scene.work` that a cast member belongs to. Null for one who was given to all works.
    work = models.CharField(max_length=100, blank=True, null=True, default="")  # noqa: DJ001
    #: Every work is offered them: they have none, or a merge has joined two works in them.
    shared = models.BooleanField(default=False)
    #: In `episodes`, whatever names that member means this one.
    split_from = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    episodes = models.JSONField(default=list)
    #: Their split was undone. The row stays, merged back, for the answers that name it.
    undone = models.BooleanField(default=False)

    class Meta(Stageable.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["project", "name"], condition=Q(scene=None), name="cast_name_once"
            ),
            models.CheckConstraint(
                condition=Q(kind="generic", scene__isnull=False)
                | (~Q(kind="generic") & Q(scene=None)),
                name="only_generic_has_scene",
            ),
        ]
        indexes = [
            *Stageable.Meta.indexes,
            models.Index(fields=["project"], condition=MERGED_OR_SPLIT, name="entity_redirected"),
            models.Index(fields=["project", "kind"], name="entity_kind"),
            models.Index(fields=["project", "scene"], condition=Q(group=True), name="entity_group"),
        ]
