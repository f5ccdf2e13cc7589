from rest_framework import serializers

from annotator.cast.membership import MAX_MEMBERS
from annotator.corpus.api import shapes
from annotator.corpus.models import Entity
from annotator.lib.api import Shape

_KINDS = [str(kind) for kind in Entity.CAST]


def _group_filter() -> serializers.BooleanField:
    return serializers.BooleanField(
        default=None, allow_null=True, help_text="Only groups, or only people."
    )


class NameFilter(Shape):
    search = serializers.CharField(default="", help_text="Part of a name.")


class CastFilter(NameFilter):
    kind = serializers.ChoiceField(_KINDS, required=False)
    work = serializers.CharField(
        required=False, allow_blank=True, help_text="Its own members, and those who are shared."
    )
    group = _group_filter()


class GenericName(Shape):
    name = serializers.CharField()
    group = _group_filter()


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
    member_names = shapes.strings(help_text="Of a group's members.")
    group_names = shapes.strings(help_text="Of the cast's groups that they are a member of.")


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
    group = serializers.BooleanField(help_text="Groups and people of one name are listed apart.")
    ids = shapes.integers()
    match = Namesake(allow_null=True, help_text="The cast member with this name or alias.")


class NamedEntity(Namesake):
    group = serializers.BooleanField()


class GenericPerson(NamedEntity):
    scene = shapes.SceneHeading()
    span = shapes.integers(allow_null=True, help_text="Null if `before` is a line that they speak.")
    before = serializers.CharField()
    words = serializers.CharField()
    after = serializers.CharField()
    others = Namesake(many=True, help_text="GENERIC people of that scene, to merge them into.")


class MergedGroup(Shape):
    name = serializers.CharField()
    generic = serializers.BooleanField()
    group = serializers.BooleanField()
    into = serializers.CharField()
    ids = shapes.integers()


class ChosenEntities(shapes.Previewed):
    entities = serializers.ListField(child=shapes.id_field(), min_length=1, max_length=10_000)


class Merge(ChosenEntities):
    into = shapes.id_field()


class Renaming(Shape):
    entities = serializers.ListField(child=shapes.id_field(), min_length=1, max_length=10_000)
    name = serializers.CharField(max_length=200)


class Promotion(ChosenEntities):
    name = serializers.CharField(max_length=200)
    kind = serializers.ChoiceField(_KINDS, default="secondary")


class Members(shapes.Previewed):
    members = serializers.ListField(child=shapes.id_field(), max_length=MAX_MEMBERS, default=list)
    all_known = serializers.BooleanField(default=False, help_text="It has no other members.")


class NewGroup(Character, Members):
    pass


class GroupEdit(Members):
    group = serializers.BooleanField(default=True, help_text="False makes it one person.")


class Membership(Shape):
    group = serializers.BooleanField()
    members = NamedEntity(many=True)
    all_known = serializers.BooleanField()
    work = serializers.CharField(allow_null=True, help_text="Whose cast may join. Null is all.")
    people = NamedEntity(many=True, help_text="The GENERIC people of its scene who may join.")


class GroupChange(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    scene = shapes.SceneHeading(allow_null=True, help_text="Null for one of the cast.")
    before = serializers.CharField(help_text="In words.")
    after = serializers.CharField()
    latest = serializers.BooleanField(help_text="Only a group's latest change can be undone.")
    created_at = serializers.DateTimeField()


class ChosenChange(shapes.Previewed):
    change = shapes.id_field()
