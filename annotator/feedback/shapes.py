from rest_framework import serializers

from annotator.annotation.shapes import Message
from annotator.corpus.api import shapes
from annotator.lib.api import Shape


def _locks() -> serializers.BooleanField:
    return serializers.BooleanField(help_text="Opening it ends my right to revise the scene.")


class Inbox(Shape):
    replies = serializers.IntegerField(help_text="My threads with a reply that I have not opened.")
    messages = serializers.IntegerField(help_text="Admins' messages that I have not opened.")
    answered = shapes.integers(help_text="For an admin: the members whose answer is unread.")
    has_messages = serializers.BooleanField(help_text="I have had a reply or a message.")
    feedback = serializers.BooleanField(help_text="Feedback is on for me.")


class Opening(Shape):
    lock = serializers.BooleanField(
        default=False,
        help_text="I accept that I can no longer revise the scene. Without it, the reply is 409 "
        "with the code `would_lock` while I still could.",
    )


class NewMessage(Shape):
    text = serializers.CharField(max_length=1000)


class NewReply(Shape):
    text = serializers.CharField(
        max_length=1000, allow_blank=True, help_text="Empty: their answer needs no reply."
    )


class ThreadSummary(Shape):
    id = serializers.IntegerField()
    scene = shapes.SceneHeading()
    words = serializers.CharField()
    question = serializers.CharField()
    unread = serializers.BooleanField()
    written_at = serializers.DateTimeField()
    locks = _locks()


class FlaggedLine(Shape):
    speakers = shapes.strings()
    before = serializers.CharField()
    words = serializers.CharField()
    after = serializers.CharField()


class OwnThread(Shape):
    id = serializers.IntegerField()
    answer = serializers.IntegerField()
    scene = shapes.SceneHeading()
    line = FlaggedLine()
    question = serializers.CharField()
    mine = shapes.strings(help_text="Whom I chose.")
    settled = shapes.strings(
        allow_null=True, help_text="Whom the expert chose: empty for no mention, null if undecided."
    )
    messages = Message(many=True)
    closed = serializers.CharField(help_text="Why I cannot answer. Empty if I can.")


class DirectMessages(Shape):
    messages = Message(many=True, help_text="The newest 200, oldest first.")


class FeedbackFilter(Shape):
    new = serializers.BooleanField(default=False, help_text="Only those that I have not opened.")


class FeedbackSummary(Shape):
    id = serializers.IntegerField(help_text="The answer's.")
    scene = shapes.SceneHeading()
    submitted_at = serializers.DateTimeField()
    seen = serializers.BooleanField()
    locks = _locks()


class FeedbackDifference(Shape):
    span = shapes.span_field()
    mine = shapes.strings(help_text="Whom I chose. Empty if I left it unmarked.")
    settled = shapes.strings(help_text="The label. Empty for no mention.")
    only_tags = serializers.BooleanField(help_text="Both mean the same people.")
    my_tags = shapes.strings()
    settled_tags = shapes.strings()
    note = serializers.CharField(help_text="The expert's.")


class Feedback(Shape):
    scene = shapes.SceneText()
    speakers = serializers.ListField(child=shapes.strings(), help_text="The names, for each line.")
    differences = FeedbackDifference(many=True, help_text="In reading order.")
