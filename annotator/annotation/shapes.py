from rest_framework import serializers

from annotator.annotation.models import Answer, BaseMessage
from annotator.annotation.work import STATUSES
from annotator.corpus.api import shapes
from annotator.lib.api import MAX_ID, Shape


class Person(Shape):
    id = serializers.IntegerField(
        min_value=-MAX_ID, max_value=-1, help_text="Negative, and private to the answer."
    )
    name = serializers.CharField(max_length=100)
    group = serializers.BooleanField(required=False, help_text="True for a group, or else absent.")


class DraftMention(shapes.Mention):
    confirmed = serializers.BooleanField(default=True)
    unsure = serializers.BooleanField(default=False)
    note = serializers.CharField(max_length=1000, allow_blank=True, default="")
    tags = shapes.tag_ids(required=False, help_text="Absent if it has none.")


class Draft(Shape):
    mentions = DraftMention(many=True)
    people = serializers.ListField(child=Person(), max_length=1000, default=list)


class Suggestion(shapes.Mention):
    confidence = serializers.FloatField()


class Suggested(Shape):
    mentions = Suggestion(many=True)
    people = Person(many=True)


class Saved(Shape):
    revision = serializers.IntegerField()
    status = serializers.ChoiceField(STATUSES)
    notice = serializers.CharField(
        help_text="Why it cannot be changed, or why its scene is not held. Empty otherwise."
    )
    active_seconds = serializers.FloatField(help_text="All the time spent on it so far.")
    newest_text_version = serializers.IntegerField(help_text="It rises when the text is corrected.")


class OfferedCast(Shape):
    work = serializers.CharField()
    episode = serializers.CharField()


def offered_cast() -> OfferedCast:
    return OfferedCast(help_text="The parameters with which `cast/` lists this scene's cast.")


class Work(Saved):
    id = serializers.IntegerField(help_text="The answer's.")
    project = shapes.ProjectName()
    scene = shapes.SceneText()
    entities = shapes.Entity(many=True, help_text="GENERAL, OTHER, and all that this reply uses.")
    cast = offered_cast()
    tags = shapes.Tag(many=True, help_text="The project's.")
    asked = serializers.ListField(
        child=shapes.span_field(),
        allow_null=True,
        help_text="The only spans that a partial answer may mark. Null for a full answer.",
    )
    given = shapes.Mention(many=True)
    suggested = Suggested()
    content = Draft(
        allow_null=True,
        help_text="The draft, or else the last submitted version. That comes first once the "
        "answer cannot be changed.",
    )
    carried = serializers.CharField(
        help_text="What a correction of the text has done to it. Empty if there has been none."
    )
    guidelines_changed = serializers.BooleanField(
        help_text="Before this scene, show what has changed since the version that I last read."
    )
    editable = serializers.BooleanField()
    versions = serializers.IntegerField()


class NextOptions(Shape):
    wait = serializers.BooleanField(
        default=False, help_text="Just after an import, wait up to 15 seconds for suggestions."
    )


class NextWork(Shape):
    answer = Work(allow_null=True)
    reason = serializers.ChoiceField(["no_work", "paused", "quota"], allow_null=True)
    archived = serializers.BooleanField(help_text="The project is, so there is no work.")


class Order(Shape):
    tab = serializers.CharField(
        max_length=64,
        required=False,
        help_text="Names the writer. Its own earlier writes never count as a conflict.",
    )
    sequence = serializers.IntegerField(
        min_value=0,
        max_value=MAX_ID,
        required=False,
        help_text="Rises with each write of a tab. One that comes after a higher one does nothing.",
    )


class Time(Shape):
    active_seconds = serializers.FloatField(
        min_value=0, required=False, help_text="Time spent since the last acknowledged write."
    )
    seconds_before = serializers.FloatField(
        min_value=0,
        required=False,
        help_text="The answer's time as of that write. With it, a repeated request adds nothing.",
    )


class WantedText(Shape):
    text_version = shapes.index_field(required=False, help_text="By default, the newest.")


class SeenText(Shape):
    text_version = shapes.index_field(
        required=False,
        help_text="Of the text that this is about, even if that has been corrected since. By "
        "default, the one that came with the answer when it was last fetched.",
    )


class NewFault(SeenText):
    utterance = shapes.index_field()
    note = serializers.CharField(max_length=1000)


class Edit(Order, Time, SeenText):
    content = Draft()
    revision = serializers.IntegerField(
        min_value=0, max_value=MAX_ID, help_text="The last one seen; an older one gives 409."
    )


class TimeReport(Time):
    at_work = serializers.BooleanField(default=True, help_text="If so, the lease is renewed.")


class Submitted(Shape):
    revision = serializers.IntegerField()
    standing = serializers.ChoiceField([Answer.Standing.COUNTED, Answer.Standing.EXTRA])


class Skip(Order, Time):
    reason = serializers.CharField(max_length=500, allow_blank=True, default="")


class AnswerSummary(Shape):
    id = serializers.IntegerField()
    scene = shapes.SceneHeading()
    status = serializers.ChoiceField(STATUSES)
    editable = serializers.BooleanField()
    is_partial = serializers.BooleanField(help_text="It was asked for some spans only.")
    mentions = serializers.IntegerField()
    submitted_at = serializers.DateTimeField(allow_null=True)


class Line(Shape):
    speakers = shapes.strings()
    text = serializers.CharField()


class SceneLines(shapes.SceneHeading):
    lines = Line(many=True)


class FaultFilter(Shape):
    scene = shapes.id_field(required=False)


class Fault(Line):
    id = serializers.IntegerField()
    scene = shapes.SceneHeading()
    text_version = serializers.IntegerField()
    utterance = serializers.IntegerField(allow_null=True, help_text="Null if the line is gone.")
    note = serializers.CharField()
    created_at = serializers.DateTimeField()


class Message(Shape):
    kind = serializers.ChoiceField(
        BaseMessage.Kind.values, help_text="Who wrote it. A decision's text is its note."
    )
    text = serializers.CharField()
    created_at = serializers.DateTimeField()
