"""A project's groups, as each of its scenes can name them."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from django.db.models import Q

from annotator.corpus.cast import MergeMap
from annotator.corpus.models import Entity, Project, Scene
from models_ml.groups import NO_GROUPS, Group, Groups

#: By id, as they are stored: before merges and splits.
StoredGroups = Mapping[int, Group[int]]


def stored_groups(project: Project, scene_ids: Collection[int]) -> dict[int, StoredGroups]:
    """For each of these scenes, the cast's groups and then its own."""
    here = Q(scene=None) | Q(scene__in=scene_ids)
    rows = list(Entity.objects.filter(here, project=project, group=True).order_by("id"))
    if not rows:
        return {pk: {} for pk in scene_ids}
    cast = [row for row in rows if not row.scene_id]
    own: dict[int, dict[int, Group[int]]] = defaultdict(dict)
    for row in rows:
        if row.scene_id:
            own[row.scene_id][row.pk] = _group(row)
    works = dict(Scene.with_hidden.filter(pk__in=scene_ids).values_list("id", "work"))
    of_work = {work: {row.pk: _group(row, work) for row in cast} for work in set(works.values())}
    return {pk: of_work[works[pk]] | own[pk] if pk in works else {} for pk in scene_ids}


def _group(row: Entity, work: str | None = None) -> Group[int]:
    """People whom two works share must not turn into a group that this work is not offered."""
    offered = work is None or row.shared or row.work == work
    return Group(frozenset(row.members), row.all_known and offered)


def resolved(stored: StoredGroups, resolve: MergeMap) -> Groups[int]:
    """A group that was merged into another has that one's members."""
    groups = {
        pk: Group(resolve(group.members), group.all_known)
        for pk, group in stored.items()
        if resolve.one(pk) == pk
    }
    return Groups(groups) if groups else NO_GROUPS
