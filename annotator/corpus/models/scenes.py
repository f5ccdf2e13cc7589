from django.db import models
from django.db.models import Q

from annotator.corpus.models.projects import Member, Project
from annotator.corpus.models.staging import Stageable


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
    #: In place of the overlap, where a model is the second annotator or an answer is partial.
    needs = models.PositiveSmallIntegerField(null=True)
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
        return self.wanted_with(self.needs or project.overlap)

    def wanted_with(self, needs: int) -> int:
        if self.final or self.closed:
            return self.counted
        return max(needs, self.min_answers)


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
