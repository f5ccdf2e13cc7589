"""A project's groups, as each of its scenes can name them."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from django.db.models import Q

from annotator.corpus.cast import MergeMap
from annotator.corpus.models import Entity, Project
from models_ml.groups import NO_GROUPS, Group, Groups

#: By id, as they are stored: before merges and splits.
StoredGroups = Mapping[int, Group[int]]


def stored_groups(project: Project, scene_ids: Collection[int]) -> dict[int, StoredGroups]:
    """For each of these scenes, the cast's groups and then its own."""
    rows = Entity.objects.filter(
        Q(scene=None) | Q(scene__in=scene_ids), project=project, group=True
    )
    found: dict[int | None, dict[int, Group[int]]] = defaultdict(dict)
    for pk, scene_id, members, all_known in rows.order_by("id").values_list(
        "id", "scene_id", "members", "all_known"
    ):
        found[scene_id][pk] = Group(frozenset(members), all_known)
    return {pk: found[None] | found[pk] if pk in found else found[None] for pk in scene_ids}


def resolved(stored: StoredGroups, resolve: MergeMap) -> Groups[int]:
    """A group that was merged into another has that one's members."""
    groups = {
        pk: Group(resolve(group.members), group.all_known)
        for pk, group in stored.items()
        if resolve.one(pk) == pk
    }
    return Groups(groups) if groups else NO_GROUPS
