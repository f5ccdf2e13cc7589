from rest_framework import serializers

from annotator.adjudication.rules import REASONS
from annotator.annotation.shapes import Message, offered_cast
from annotator.corpus.api import shapes
from annotator.corpus.models import Label, Scene
from annotator.corpus.text_comparison import Recheck
from annotator.lib.api import Shape
from models_ml.scenes import MAX_SET


class Dispute(Shape):
    group = serializers.IntegerField(
        help_text="Spans with the same number are one dispute. It is no entity."
    )
    reason = serializers.ChoiceField(REASONS)


class Flag(Shape):
    answer = serializers.CharField()
    note = serializers.CharField()
    open = serializers.BooleanField(help_text="No expert has decided on the span since.")


class ReviewThread(Shape):
    id = serializers.IntegerField()
    answer = serializers.CharField(help_text="Its letter. Empty for a check or an extra answer.")
    question = serializers.CharField(help_text="The flag's note.")
    messages = Message(many=True)
    waiting = serializers.BooleanField(help_text="It needs an expert, apart from an open flag.")
    full = serializers.BooleanField(help_text="It takes no more messages.")


class Replaced(Shape):
    by = serializers.CharField()
    entities = shapes.integers()
    note = serializers.CharField()


def recheck_field() -> serializers.ChoiceField:
    return serializers.ChoiceField(
        [reason.value for reason in Recheck],
        allow_null=True,
        help_text="Why a correction of the text has put it in doubt. A decision ends that.",
    )


class ModelSet(Shape):
    entities = shapes.integers()
    others = shapes.strings(help_text="Those whom it names, and whom no answer or cast has.")


class Item(Shape):
    span = shapes.span_field()
    entities = shapes.integers(
        allow_null=True, help_text="The label: empty for no mention, null if unsettled or hidden."
    )
    how = serializers.ChoiceField(Label.How.values, allow_null=True)
    dispute = Dispute(allow_null=True, help_text="It is open while `how` is null.")
    audit = serializers.ChoiceField(
        ["pending", "done"],
        allow_null=True,
        help_text="While pending, the label and the answers are hidden until a decision is made.",
    )
    answers = serializers.ListField(child=shapes.integers(), help_text="Empty sets are unmarked.")
    not_asked = shapes.strings(help_text="The letters of the partial answers that abstain here.")
    model = ModelSet(allow_null=True, help_text="The checking model's, where it has a say.")
    tags = shapes.tag_ids(help_text="Those that the label carries, or will once it is settled.")
    tags_decided = serializers.BooleanField(help_text="An expert chose them.")
    answers_tags = serializers.ListField(
        child=shapes.tag_ids(), help_text="Each answer's. Empty if none has any."
    )
    flags = Flag(many=True)
    threads = ReviewThread(many=True)
    recheck = recheck_field()
    note = serializers.CharField()
    by = serializers.CharField(allow_null=True, help_text="The expert whose decision stands.")
    replaced = Replaced(allow_null=True, help_text="My decision, if another expert replaced it.")


class Review(Shape):
    project = shapes.ProjectName()
    scene = shapes.SceneText()
    state = serializers.ChoiceField(Scene.State.values)
    entities = shapes.Entity(many=True)
    cast = offered_cast()
    tags = shapes.Tag(many=True, help_text="The project's.")
    answers = shapes.strings(help_text="A letter for each counted answer, shuffled per scene.")
    wanted = serializers.IntegerField()
    items = Item(many=True, help_text="In reading order.")
    revision = serializers.IntegerField(help_text="Grows with every decision and correction.")
    expert = serializers.CharField(help_text="My user name.")
    held_by = serializers.CharField(allow_null=True, help_text="Another expert who has the scene.")
    skips = shapes.strings(help_text="The reasons of those who skipped it.")
    can_decide = serializers.BooleanField()
    reason = serializers.CharField(help_text="Why not.")
    can_reopen = serializers.BooleanField()
    can_close = serializers.BooleanField()


class NextReview(Shape):
    review = Review(allow_null=True)


class After(Shape):
    after = shapes.id_field(required=False, help_text="The scene just left.")


class Decision(Shape):
    span = shapes.span_field()
    entities = shapes.integers(
        allow_null=True,
        max_length=MAX_SET,
        help_text="Empty for no mention; null to withdraw.",
    )
    tags = shapes.tag_ids(
        required=False,
        allow_null=True,
        help_text="Null leaves them to the answers. Without this field, they stay as they are.",
    )
    note = serializers.CharField(
        max_length=1000, allow_blank=True, required=False, help_text="In place of the request's."
    )


class Decisions(Shape):
    decisions = serializers.ListField(child=Decision(), min_length=1, max_length=1000)
    note = serializers.CharField(max_length=1000, allow_blank=True, default="")
    revision = serializers.IntegerField(
        min_value=0,
        required=False,
        help_text="The review's. After a later decision or correction, the reply is 409 with the "
        "code `changed`, and nothing is stored. Without it, these decisions replace any others.",
    )


class OldSpans(Shape):
    text_version = shapes.index_field()
    spans = serializers.ListField(child=shapes.span_field(), max_length=10_000)


class FollowedSpan(Shape):
    span = shapes.span_field(allow_null=True)
    recheck = recheck_field()


class FollowedSpans(Shape):
    text_version = serializers.IntegerField()
    spans = FollowedSpan(many=True, help_text="In the order asked. Null if the words are gone.")


class PersonName(Shape):
    name = serializers.CharField(max_length=100)
    group = serializers.BooleanField(required=False)


class QueueFilter(Shape):
    audits = serializers.BooleanField(default=False, help_text="Only scenes with a pending audit.")


class Waiting(Shape):
    scene = shapes.SceneHeading()
    disputes = serializers.IntegerField()
    audits = serializers.IntegerField()
    flags = serializers.IntegerField()
    questions = serializers.IntegerField(
        help_text="Threads that the asker has answered, and flags in check or extra answers."
    )
    rechecks = serializers.IntegerField(help_text="Spans that a correction has put in doubt.")
    stranded = serializers.BooleanField(
        help_text="It lacks answers, and nobody is left to take it."
    )
    held_by = serializers.CharField(allow_null=True)


class ReplacedInScene(Shape):
    scene = shapes.SceneHeading()
    span = shapes.span_field()
    words = serializers.CharField()
    by = serializers.CharField()
    more = serializers.IntegerField(help_text="How many others there are in the scene.")
