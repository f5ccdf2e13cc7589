from collections.abc import Iterable

from django.db import models
from django.db.models import Q

from annotator.corpus.models import Correction, Member, Project, Scene, Stageable
from annotator.corpus.text_versions import TextVersion
from models_ml.scenes import Span


class Answer(Stageable):
    """One annotator's work on one scene: the lease, the draft, and what was submitted."""

    class Standing(models.TextChoices):
        NONE = "", "Not submitted"
        COUNTED = "counted"
        #: It came when the scene had no free slot.
        EXTRA = "extra"
        EXCLUDED = "excluded"
        CHECK = "check"

    project = models.ForeignKey(Project, models.CASCADE, related_name="answers")
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="answers", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="answers")
    created_at = models.DateTimeField(auto_now_add=True)

    #: Handed out as a check scene, so it takes no slot. No reply to its author may show this.
    is_check = models.BooleanField(default=False)
    #: Set while it holds one of the scene's slots without having been submitted.
    lease_until = models.DateTimeField(null=True)
    skipped = models.BooleanField(default=False)
    skip_reason = models.CharField(max_length=500, blank=True)

    #: {mentions, people}: what was suggested, exactly as this annotator was shown it.
    shown = models.JSONField(null=True)
    #: The model version behind the entities in `shown`; null if it has none.
    assisted_by = models.PositiveIntegerField(null=True)
    #: With `assisted_by` at 0: they are the starter's, not the rules'.
    assisted_by_starter = models.BooleanField(default=False)
    #: See `Suggestions.source`.
    assisted_by_source = models.CharField(max_length=100, blank=True, default="")
    #: {spans, text_version}: all that a partial answer was asked for. It abstains on the rest.
    asked = models.JSONField(null=True)

    #: See `content.Content`.
    draft = models.JSONField(null=True)
    revision = models.PositiveIntegerField(default=0)
    #: Who wrote last, so that a browser tab that missed a reply does not conflict with itself.
    tab = models.CharField(max_length=64, blank=True)
    sequence = models.PositiveIntegerField(default=0)
    active_seconds = models.FloatField(default=0)
    #: The version of the text that its author was last sent, for a request that names none.
    text_sent = models.PositiveIntegerField(default=0)

    standing = models.CharField(max_length=16, choices=Standing, default=Standing.NONE, blank=True)
    #: While it is excluded: whether it was counted before, for an undo.
    was_counted = models.BooleanField(default=False)
    #: When it last went from extra to counted, which is later than it was submitted.
    promoted_at = models.DateTimeField(null=True)
    #: An expert had settled the scene short with it, until an exclusion opened the scene again.
    settled_with = models.BooleanField(default=False)
    #: Of the first version: it fixes the order of a scene's answers.
    submitted_at = models.DateTimeField(null=True)
    latest = models.OneToOneField("AnswerVersion", models.RESTRICT, null=True, related_name="+")
    #: An expert has decided on the scene, so it can no longer be revised.
    locked = models.BooleanField(default=False)
    #: Either ends revising too. They are apart from `locked`, which check answers imitate.
    saw_feedback = models.BooleanField(default=False)
    saw_reply = models.BooleanField(default=False)

    class Meta(Stageable.Meta):
        constraints = [
            models.UniqueConstraint(fields=["scene", "member"], name="answer_once"),
            models.CheckConstraint(
                condition=Q(standing="", latest=None)
                | (~Q(standing="") & Q(latest__isnull=False, lease_until=None, skipped=False)),
                name="standing_means_submitted",
            ),
        ]
        indexes = [
            *Stageable.Meta.indexes,
            models.Index(
                fields=["project", "lease_until"],
                condition=Q(lease_until__isnull=False),
                name="answer_leases",
            ),
            models.Index(fields=["member", "standing"], name="answer_unfinished"),
        ]


class AnswerVersion(Stageable):
    """What was submitted. Never changed afterwards."""

    answer = models.ForeignKey(Answer, models.CASCADE, related_name="versions")
    #: See `content.Content`.
    content = models.JSONField()
    guidelines_version = models.PositiveIntegerField()
    #: What became of the suggestions that named someone: {confirmed, changed, rejected}.
    outcomes = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)


class RemovedAnswer(models.Model):
    """What is kept of an answer whose scene was removed: the work that it took."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    is_check = models.BooleanField()
    partial = models.BooleanField(default=False)
    skipped = models.BooleanField()
    submitted_at = models.DateTimeField(null=True)
    mentions = models.PositiveIntegerField()
    active_seconds = models.FloatField()


class ClientHash(models.Model):
    """A crowd worker's browser or network. Two workers who share one never get the same scene."""

    class Kind(models.TextChoices):
        BROWSER = "browser"
        NETWORK = "network"

    member = models.ForeignKey(Member, models.CASCADE, related_name="client_hashes", db_index=False)
    kind = models.CharField(max_length=16, choices=Kind)
    #: Keyed with the server's secret. No address is stored.
    digest = models.CharField(max_length=64, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "digest"], name="client_hash_once")
        ]


class Exposure(models.Model):
    """This member has seen the scene's answers or labels, and can no longer label it blind."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="+", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    #: The spans that they were shown, and so cannot audit. A fifth number is the text's version.
    spans = models.JSONField(default=list)
    #: They have a file with all of it.
    whole = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scene", "member"], name="exposed_once")]

    def unseen(self, spans: Iterable[Span], text: TextVersion) -> set[Span]:
        if self.whole:
            return set()
        seen = (text.follow(Span(*each[:4]), each[4] if each[4:] else 0) for each in self.spans)
        return set(spans) - {now.span for now in seen if now}


class Suggestions(models.Model):
    """What the best model proposes for a scene, computed ahead of time."""

    scene = models.OneToOneField(
        Scene, models.CASCADE, primary_key=True, related_name="suggestions"
    )
    #: The model version's number in its project; 0 for the rules and the starter.
    version = models.PositiveIntegerField()
    starter = models.BooleanField(default=False)
    #: The name of the source, if they come from outside or from a language model.
    source = models.CharField(max_length=100, blank=True, default="")
    #: {mentions: [{span, entities, confidence}], people}. Without mentions, `spans` are shown.
    content = models.JSONField()
    #: The rules' spans, for annotators who get no help with entities.
    spans = models.JSONField()
    #: The mean over its mentions; null if there are none.
    confidence = models.FloatField(null=True)
    #: Of the text that `content` and `spans` are about.
    text_version = models.PositiveIntegerField(default=0)
    #: Of the cast and the lexicon that each was made with; see `learning.basis`. The first is
    #: empty while the rules stand in for the starter, which is worth waiting for.
    content_digest = models.CharField(max_length=16, blank=True)
    spans_digest = models.CharField(max_length=16, blank=True)


class ModelCheck(models.Model):
    """The checking model's prediction. Once the scene has been opened it is never replaced."""

    scene = models.OneToOneField(
        Scene, models.CASCADE, primary_key=True, related_name="model_check"
    )
    #: Which model, as in `Suggestions`.
    version = models.PositiveIntegerField()
    starter = models.BooleanField(default=False)
    source = models.CharField(max_length=100, blank=True)
    #: As an answer's: see `content.Content`. No annotator may see it.
    content = models.JSONField()
    #: Of the cast and the lexicon that it was made with; see `learning.basis`.
    digest = models.CharField(max_length=16, blank=True)
    #: Derived: the `Answer.asked` of the next answer. Null if that must be a full one.
    to_ask = models.JSONField(null=True)


class FaultReport(models.Model):
    """An annotator's word that a line is wrong. It waits until it is corrected or dismissed."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    #: The line's; see `text_versions.Line`.
    place = models.JSONField()
    note = models.CharField(max_length=1000)
    created_at = models.DateTimeField(auto_now_add=True)
    dismissed = models.BooleanField(default=False)
    correction = models.ForeignKey(Correction, models.SET_NULL, null=True, related_name="+")


class Thread(models.Model):
    """A flag in a submitted answer, and what its author and the experts wrote after it."""

    answer = models.ForeignKey(Answer, models.CASCADE, related_name="threads")
    span = models.JSONField()
    #: Of the text that `span` is about.
    text_version = models.PositiveIntegerField(default=0)
    #: The flag's note.
    question = models.CharField(max_length=1000, blank=True)
    #: An expert has decided on its words since they were flagged.
    decided = models.BooleanField(default=False)
    #: A correction has removed its words.
    gone = models.BooleanField(default=False)

    def span_in(self, text: TextVersion) -> Span | None:
        now = text.follow(Span(*self.span), self.text_version)
        return now.span if now else None


class BaseMessage(models.Model):
    class Kind(models.TextChoices):
        ANNOTATOR = "annotator"
        EXPERT = "expert"
        #: Stands for an expert's decision. Its text is the decision's note.
        DECISION = "decision"
        ADMIN = "admin"

    author = models.ForeignKey(Member, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=16, choices=Kind)
    text = models.CharField(max_length=1000, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    #: The other side has opened it. For the experts that takes a reply or a decision.
    read = models.BooleanField(default=False)

    class Meta:
        abstract = True


class Message(BaseMessage):
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="messages")


class DirectMessage(BaseMessage):
    """Between one member and the project's admins."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="direct_messages")
