import secrets
from typing import Any, ClassVar

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from annotator.accounts.models import User
from annotator.corpus.models.staging import Stageable, Visible
from annotator.lib.errors import Conflict
from models_ml.ranker import DEFAULT_ENCODER


def between(low: float, high: float) -> list[Any]:
    return [MinValueValidator(low), MaxValueValidator(high)]


class Undeleted(Visible["Project"]):
    def get_queryset(self) -> models.QuerySet["Project"]:
        return super().get_queryset().filter(deleted=False)


class Project(Stageable):
    class PluralPolicy(models.TextChoices):
        UNION = "union"
        CAUTIOUS = "cautious"
        EXPERT = "expert"

    class Checking(models.TextChoices):
        """The say that the checking model has."""

        NONE = "none"
        TIES = "ties"
        SECOND = "second"

    class Order(models.TextChoices):
        STORY = "story"
        LEAST_SURE = "least_sure"

    class SuggestTo(models.TextChoices):
        ALL = "all"
        FIRST = "first"
        NONE = "none"

    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=100)
    guidelines = models.TextField(blank=True, max_length=200_000, help_text="Markdown.")
    guidelines_version = models.PositiveIntegerField(default=1)
    created_at = models.DateTimeField(auto_now_add=True)
    #: Read-only.
    archived = models.BooleanField(default=False)
    #: It waits for a job to clear it away.
    deleted = models.BooleanField(default=False)
    #: A code such as "de". Empty until it is guessed or chosen, and read as English meanwhile.
    language = models.CharField(max_length=35, blank=True, default="")
    #: The lists that an admin has edited, by name. They replace the language's shipped ones.
    word_lists = models.JSONField(default=dict)
    #: See `tags.Tag`.
    tags = models.JSONField(default=list)

    overlap = models.PositiveSmallIntegerField(
        default=2, validators=between(1, 10), help_text="How many annotators label each scene."
    )
    lease_minutes = models.PositiveIntegerField(
        default=60,
        validators=between(1, 10_080),
        help_text="After this long without activity, a scene can go to someone else.",
    )
    order = models.CharField(max_length=16, choices=Order, default=Order.STORY)
    plural_policy = models.CharField(
        max_length=16, choices=PluralPolicy, default=PluralPolicy.UNION
    )
    union_audit = models.FloatField(
        default=0.1, validators=between(0, 1), help_text="The share of unions that experts check."
    )
    agreed_audit = models.FloatField(
        default=0.02,
        validators=between(0, 1),
        help_text="The share of agreed labels that experts check.",
    )
    checking = models.CharField(
        max_length=16,
        choices=Checking,
        default=Checking.NONE,
        help_text="Whether the checking model breaks ties, or is the second annotator.",
    )
    #: The number of the version or source that checks; 0 for the starter.
    checking_model = models.PositiveIntegerField(null=True)
    double_share = models.FloatField(
        default=0.1,
        validators=between(0, 1),
        help_text="The share of scenes that get full answers although a model is the second.",
    )
    model_audit = models.FloatField(
        default=0.1,
        validators=between(0, 1),
        help_text="The share of the labels that rest on the model that experts check.",
    )
    self_review = models.BooleanField(
        default=False, help_text="Lets one person annotate and adjudicate the same scene."
    )
    feedback = models.BooleanField(
        default=True, help_text="Annotators can see where their answers differ from the labels."
    )

    suggest_to = models.CharField(max_length=16, choices=SuggestTo, default=SuggestTo.ALL)
    mark_spans = models.BooleanField(
        default=True, help_text="Those who get no suggestions still see likely mentions marked."
    )
    threshold = models.FloatField(
        default=0.3,
        validators=between(0, 1),
        help_text="A suggestion with less confidence marks its span, but names nobody.",
    )
    model = models.CharField(max_length=32, default="ranker")
    encoder = models.CharField(
        max_length=500,
        blank=True,
        default=DEFAULT_ENCODER,
        help_text="A hub name or a folder; empty for none. Only a site admin can change it.",
    )
    retrain_after = models.PositiveIntegerField(
        default=25,
        validators=between(0, 100_000),
        help_text="Retrain after this many newly completed scenes; 0 for never.",
    )
    keep_versions = models.PositiveSmallIntegerField(
        default=5, validators=between(1, 100), help_text="How many models keep their files."
    )

    check_rate = models.FloatField(
        default=0.1,
        validators=between(0, 1),
        help_text="The share of an annotator's scenes that are check scenes.",
    )
    newcomer_check_rate = models.FloatField(
        default=0.4, validators=between(0, 1), help_text="The same, in their first ten scenes."
    )
    qualification_scenes = models.PositiveSmallIntegerField(
        default=0,
        validators=between(0, 20),
        help_text="How many check scenes a new annotator must pass first; 0 for none.",
    )
    pass_mark = models.FloatField(
        default=0.7, validators=between(0, 1), help_text="The accuracy that qualifies."
    )
    min_accuracy = models.FloatField(
        default=0.6,
        validators=between(0, 1),
        help_text="Someone whose accuracy on check scenes is clearly lower is flagged.",
    )
    auto_pause = models.BooleanField(
        default=False, help_text="Pauses whoever their check scenes flag."
    )

    objects: ClassVar[Undeleted] = Undeleted()

    @property
    def least_sure_first(self) -> bool:
        return self.order == self.Order.LEAST_SURE

    def check_writable(self) -> None:
        if self.archived:
            raise Conflict(
                "This project is archived, so nothing in it can change. An admin can bring it "
                "back in its settings.",
                "archived",
            )


class Role(models.TextChoices):
    """Each role may do what those before it may."""

    ANNOTATOR = "annotator"
    EXPERT = "expert"
    ADMIN = "admin"


def new_pseudonym() -> str:
    return f"annotator-{secrets.token_hex(4)}"


class Member(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=16, choices=Role)
    #: False after removal. The row stays, since answers and exports refer to it.
    active = models.BooleanField(default=True)
    #: Stands for the person in exports.
    pseudonym = models.CharField(max_length=40, default=new_pseudonym)
    paused = models.BooleanField(default=False, help_text="Gets no scenes for now.")
    quota = models.PositiveIntegerField(
        null=True, validators=between(0, 1_000_000), help_text="The most scenes they may submit."
    )
    #: Their answers count for nothing, and they get no scenes.
    excluded = models.BooleanField(default=False)
    #: Gets the pilot's scenes, and only those.
    in_pilot = models.BooleanField(default=False)
    #: Null unless they have passed or failed the qualification.
    qualified = models.BooleanField(null=True)
    #: The newest version of the guidelines that they were shown. See `guidelines.last_read`.
    guidelines_read = models.PositiveIntegerField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="member_once")]

    def is_at_least(self, role: Role) -> bool:
        return Role.values.index(self.role) >= Role.values.index(role)
