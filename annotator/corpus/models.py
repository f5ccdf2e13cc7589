import secrets
from datetime import timedelta
from typing import Any, ClassVar, TypeVar

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone

from annotator.accounts.models import User
from annotator.lib.errors import Conflict
from models_ml.ranker import DEFAULT_ENCODER
from models_ml.scenes import Span

M = TypeVar("M", bound=models.Model)


def between(low: float, high: float) -> list[Any]:
    return [MinValueValidator(low), MaxValueValidator(high)]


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


class Undeleted(Visible["Project"]):
    def get_queryset(self) -> models.QuerySet["Project"]:
        return super().get_queryset().filter(deleted=False)


class Project(Stageable):
    class PluralPolicy(models.TextChoices):
        UNION = "union"
        CAUTIOUS = "cautious"
        EXPERT = "expert"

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
    self_review = models.BooleanField(
        default=False, help_text="Lets one person annotate and adjudicate the same scene."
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
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="member_once")]

    def is_at_least(self, role: Role) -> bool:
        return Role.values.index(self.role) >= Role.values.index(role)


class SourceFile(models.Model):
    """A raw file that was imported. Its scenes were last read from it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    name = models.CharField(max_length=300)
    sha256 = models.CharField(max_length=64)
    #: How it was read, as the API's `choices` would say it.
    choices = models.JSONField()
    #: [numbers, hashes] of its lines, if it has choices: they carry over to a corrected copy.
    lines = models.JSONField(default=list)


class Scene(Stageable):
    """A scene's state. Its text is kept apart, so that this row is quick to update."""

    class State(models.TextChoices):
        OPEN = "open"
        DISPUTED = "disputed"
        COMPLETE = "complete"

    class Split(models.TextChoices):
        TRAIN = "train"
        DEV = "dev"
        TEST = "test"

    project = models.ForeignKey(Project, models.CASCADE, related_name="scenes", db_index=False)
    key = models.CharField(max_length=300, help_text="The scene's id in files.")
    episode = models.CharField(max_length=300)
    number = models.PositiveIntegerField(help_text="Its place in the episode, from 1.")
    title = models.CharField(
        max_length=200, blank=True, help_text="What the work itself calls it, such as 4.5."
    )
    #: The same for all the parts that one long scene was cut into, and otherwise empty.
    part_of = models.CharField(max_length=300, blank=True)
    #: Whose cast it has. Scenes that were not imported as a separate work share the empty one.
    work = models.CharField(max_length=100, blank=True)
    source = models.ForeignKey(SourceFile, models.SET_NULL, null=True, related_name="scenes")
    #: Its place in the story.
    position = models.PositiveIntegerField()
    split = models.CharField(max_length=8, choices=Split, default=Split.TRAIN)
    #: Its labels came with it (or it has no words), so it needs no answers.
    final = models.BooleanField(default=False)
    singular_only = models.BooleanField(default=False)
    #: Raised above the overlap when the scene is reopened.
    min_answers = models.PositiveSmallIntegerField(default=0)
    #: An expert settled it with the answers it had.
    closed = models.BooleanField(default=False)
    #: While it is complete, it is handed out again to measure annotators against its labels.
    is_check = models.BooleanField(default=False)
    #: Reserved for the pilot's members.
    in_pilot = models.BooleanField(default=False)

    # Derived by later apps.
    #: A change to many scenes has not reached this one's labels yet.
    stale = models.BooleanField(default=False)
    state = models.CharField(max_length=16, choices=State, default=State.OPEN)
    disputes = models.PositiveIntegerField(default=0)
    #: The spans that corrections have put in doubt, and that wait for an expert.
    rechecks = models.PositiveIntegerField(default=0)
    completed_at = models.DateTimeField(null=True)
    counted = models.PositiveSmallIntegerField(default=0, help_text="Its counted answers.")
    free_slots = models.PositiveSmallIntegerField(default=0)
    one_short = models.BooleanField(default=False)
    #: Lower is served sooner, in least-sure order.
    priority = models.FloatField(default=1)

    class Meta(Stageable.Meta):
        constraints = [models.UniqueConstraint(fields=["project", "key"], name="scene_key_once")]
        indexes = [
            *Stageable.Meta.indexes,
            models.Index(fields=["project", "position"], name="scene_story"),
            models.Index(fields=["project", "episode"], name="scene_episode"),
            models.Index(fields=["project", "completed_at"], name="scene_completed"),
            models.Index(fields=["project"], condition=Q(stale=True), name="scene_stale"),
            models.Index(fields=["project"], condition=Q(is_check=True), name="scene_check"),
            models.Index(
                fields=["project", "-one_short", "position"],
                condition=Q(free_slots__gt=0),
                name="scene_next_in_story",
            ),
            models.Index(
                fields=["project", "-one_short", "priority", "position"],
                condition=Q(free_slots__gt=0),
                name="scene_next_least_sure",
            ),
        ]

    @property
    def held_out(self) -> bool:
        return self.split != self.Split.TRAIN

    def wanted(self, project: Project) -> int:
        """How many counted answers it needs."""
        if self.final or self.closed:
            return self.counted
        return max(project.overlap, self.min_answers)


class SceneText(models.Model):
    """The text as it is now. Only a `Correction` changes it."""

    scene = models.OneToOneField(Scene, models.CASCADE, primary_key=True, related_name="text")
    #: [{id, speakers: entity ids, text, sentences, offsets, extra}]; see also `text_versions`.
    utterances = models.JSONField()
    extra = models.JSONField(default=dict)
    #: Of version 0, with the speakers' names as read: tells whether a file brings that text.
    digest = models.CharField(max_length=64)
    #: 0 as imported, and one more with each correction.
    version = models.PositiveIntegerField(default=0)


class Correction(models.Model):
    """The step from one version of a scene's text to the next. Rows are only ever added."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="corrections", db_index=False)
    #: The version that it made.
    version = models.PositiveIntegerField()
    #: Null for an import.
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    description = models.TextField()
    #: The lines that it took out, and those that it put in. A changed line is in both.
    old_lines = models.JSONField()
    new_lines = models.JSONField()
    old_title = models.CharField(max_length=200, blank=True)
    new_title = models.CharField(max_length=200, blank=True)
    #: For each of `new_lines`, the [sentence, begin, end] of what looks like a mention.
    likely_mentions = models.JSONField()
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undone_by")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scene", "version"], name="corrected_once")]


class TextAsRead(models.Model):
    """A scene as a file last had it, once that is no longer its first version.

    The next copy is compared with this, so that it reverts no correction made in the app.
    """

    scene = models.OneToOneField(Scene, models.CASCADE, primary_key=True, related_name="as_read")
    #: [{place, speakers, text, sentences}]. Where the app's correction won, a line may have no
    #: place, and a speaker may be a name, or the id of someone who has since been deleted.
    lines = models.JSONField()
    title = models.CharField(max_length=200, blank=True)
    #: As `SceneText.digest`, and as the end of a raw scene's key.
    digest = models.CharField(max_length=64)
    text_digest = models.CharField(max_length=8)
    #: The version of the text once that file had been applied.
    version = models.PositiveIntegerField()


class ImportedMentions(Stageable):
    """A file's mentions: all of a final scene's labels, or the given ones. The newest row holds."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="imported")
    #: [{span, entities}]
    mentions = models.JSONField()
    #: Of the text that the spans are about.
    text_version = models.PositiveIntegerField(default=0)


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
        ]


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

    project = models.ForeignKey(Project, models.CASCADE, related_name="labels", db_index=False)
    #: Its tokens in lower case, for search.
    words = models.CharField(max_length=100)
    #: See `labels.pack`.
    entities = models.TextField()
    plural = models.BooleanField()
    how = models.CharField(max_length=16, choices=How)

    class Meta:
        # With `plural`, counting the labels reads the index alone.
        indexes = [models.Index(fields=["project", "words", "plural"], name="label_words")]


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
