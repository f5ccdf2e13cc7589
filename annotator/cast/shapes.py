from rest_framework import serializers

from annotator.corpus.api import shapes
from annotator.corpus.models import Entity
from annotator.lib.api import Shape

_KINDS = [str(kind) for kind in Entity.CAST]


class NameFilter(Shape):
    search = serializers.CharField(default="", help_text="Part of a name.")


class CastFilter(NameFilter):
    kind = serializers.ChoiceField(_KINDS, required=False)
    work = serializers.CharField(
        required=False, allow_blank=True, help_text="Its own members, and those who are shared."
    )


class GroupName(Shape):
    name = serializers.CharField()


class Character(Shape):
    name = serializers.CharField(max_length=200)
    kind = serializers.ChoiceField(_KINDS)
    aliases = serializers.ListField(
        child=serializers.CharField(max_length=200), max_length=100, required=False
    )
    description = serializers.CharField(max_length=500, allow_blank=True, required=False)
    work = serializers.CharField(
        allow_blank=True,
        allow_null=True,
        required=False,
        help_text="One of `works/`. Null, as for a new member by default, is all of them.",
    )


class NamedWork(Shape):
    name = serializers.CharField(help_text="Empty for the scenes that are in no separate work.")


class Usage(Shape):
    scenes = serializers.IntegerField()
    mentions = serializers.IntegerField(help_text="Labels, less those that wait for an audit.")
    utterances = serializers.IntegerField()


class CastMember(shapes.Entity, Usage):
    merged_names = shapes.strings(help_text="Of those merged into them. `search` finds these too.")
    plain_name = serializers.CharField(help_text="The name without its work.")
    work = serializers.CharField(allow_null=True, help_text="Null if all works share them.")


class EpisodeUsage(Usage):
    episode = serializers.CharField()


class Split(shapes.Previewed):
    episodes = shapes.strings(min_length=1, max_length=10_000)
    name = serializers.CharField(max_length=200, help_text="Of the person in those episodes.")


class SplitMember(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    original = serializers.CharField(help_text="Whom they were split from.")
    episodes = shapes.strings()


class Namesake(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()


class GenericGroup(Usage):
    name = serializers.CharField()
    ids = shapes.integers()
    match = Namesake(allow_null=True, help_text="The cast member with this name or alias.")


class GenericPerson(Namesake):
    scene = shapes.SceneHeading()
    span = shapes.integers(allow_null=True, help_text="Null if `before` is a line that they speak.")
    before = serializers.CharField()
    words = serializers.CharField()
    after = serializers.CharField()
    others = Namesake(many=True, help_text="GENERIC people of that scene, to merge them into.")


class MergedGroup(Shape):
    name = serializers.CharField()
    generic = serializers.BooleanField()
    into = serializers.CharField()
    ids = shapes.integers()


class ChosenEntities(shapes.Previewed):
    entities = serializers.ListField(child=shapes.id_field(), min_length=1, max_length=10_000)


class Merge(ChosenEntities):
    into = shapes.id_field()


class Promotion(ChosenEntities):
    name = serializers.CharField(max_length=200)
    kind = serializers.ChoiceField(_KINDS, default="secondary")
