"""The requests and replies of the reading view and the concordance."""

from typing import Any

from rest_framework import serializers

from annotator.corpus.api import shapes
from annotator.corpus.models import Entity
from annotator.lib.api import Shape


class TextFilter(Shape):
    words = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=300,
        help_text="Whole words in order. A word that ends in “*” is any that starts so.",
    )
    speaker = shapes.id_field(required=False, help_text="Without `words`, each line of theirs.")
    episode = serializers.CharField(default="", allow_blank=True, trim_whitespace=False)


class Hit(Shape):
    scene = shapes.SceneHeading()
    utterance = serializers.IntegerField(help_text="The line's index, from 0.")
    speakers = shapes.strings()
    before = serializers.CharField()
    words = serializers.CharField()
    after = serializers.CharField()


class ReadingPlace(Shape):
    scene = shapes.id_field(required=False, help_text="The page that holds it.")
    episode = serializers.CharField(
        default="",
        allow_blank=True,
        trim_whitespace=False,
        help_text="Without `scene`: its first page. By default, the story's.",
    )
    labels = serializers.BooleanField(
        default=False, help_text="I can no longer annotate a scene whose labels are shown."
    )


class PlacedLabel(Shape):
    span = shapes.span_field()
    start = serializers.IntegerField(help_text="In the line's `text`, in code points.")
    end = serializers.IntegerField()
    names = shapes.strings()


class ReadingLabel(PlacedLabel):
    entities = shapes.integers(help_text="The id behind each of `names`.")
    tags = shapes.strings()


class ReadingEntity(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    kind = serializers.ChoiceField(Entity.Kind.values)
    group = serializers.BooleanField()
    colour = serializers.IntegerField(allow_null=True)


class ReadingLine(Shape):
    speakers = shapes.strings()
    text = serializers.CharField()
    direction = serializers.BooleanField(help_text="All of it is a stage direction.")
    inline_directions = serializers.ListField(
        child=shapes.integers(), help_text="The [start, end] of each one inside a speech."
    )
    labels: serializers.BaseSerializer[Any] = ReadingLabel(many=True)


class ReadingScene(shapes.SceneHeading):
    text_version = serializers.IntegerField()
    lines = ReadingLine(many=True)
    entities = ReadingEntity(
        many=True, help_text="Its speakers, then whom its labels name. Empty without labels."
    )
    withheld = serializers.ChoiceField(
        ["open", "settling"], allow_null=True, help_text="Why labels that I asked for are left out."
    )
    rechecks = serializers.IntegerField(help_text="Spans that a correction has put in doubt.")
    annotate = serializers.ChoiceField(
        ["start", "resume"], allow_null=True, help_text="Null if I cannot annotate it now."
    )


class ContentsEntry(Shape):
    id = serializers.IntegerField()
    number = serializers.IntegerField()
    title = serializers.CharField()


class ReadingPage(Shape):
    episode = serializers.CharField()
    episodes = shapes.strings(help_text="All of the project's, in story order.")
    contents = ContentsEntry(many=True, help_text="All the scenes of this episode.")
    earlier = serializers.IntegerField(
        allow_null=True, help_text="The first scene of the page before, in this episode."
    )
    later = serializers.IntegerField(allow_null=True, help_text="That of the page after.")
    scenes = ReadingScene(many=True)
