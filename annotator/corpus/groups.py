"""A project's groups, as each of its scenes can name them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain

from django.db.models import Q

from annotator.corpus.cast import MergeMap
from annotator.corpus.models import Entity, Project, Scene
from models_ml.groups import NO_GROUPS, Group, Groups

#: By id, as they are stored: before merges and splits.
StoredGroups = Mapping[int, Group[int]]


class OfWork:
    """The cast's groups as one work's scenes have them. It is resolved once for all of those."""

    def __init__(self, cast: Sequence[Entity], work: str) -> None:
        self.offered = {row.pk for row in cast if row.shared or row.work == work}
        # People whom two works share must not turn into a group that this work is not offered.
        self.stored = {
            row.pk: Group(frozenset(row.members), row.all_known and row.pk in self.offered)
            for row in cast
        }
        self._resolved: list[tuple[MergeMap, Groups[int]]] = []

    def resolved(self, resolve: MergeMap) -> Groups[int]:
        for earlier, groups in self._resolved:
            if resolve.reads_as(earlier):
                return groups
        self._resolved.append((resolve, groups := resolved(self.stored, resolve)))
        return groups


class OfScene(StoredGroups):
    """The cast's groups, and then the scene's own."""

    def __init__(self, cast: OfWork, own: StoredGroups) -> None:
        self.cast, self.own = cast, own

    def __getitem__(self, pk: int) -> Group[int]:
        return self.own.get(pk) or self.cast.stored[pk]

    def __iter__(self) -> Iterator[int]:
        return chain(self.cast.stored, self.own)

    def __len__(self) -> int:
        return len(self.cast.stored) + len(self.own)


class OfProject:
    """From groups' rows, which need not be saved."""

    def __init__(self, rows: Iterable[Entity]) -> None:
        self._cast: list[Entity] = []
        self._own: dict[int, dict[int, Group[int]]] = defaultdict(dict)
        self._works: dict[str, OfWork] = {}
        # The first of two equal groups is preferred.
        for row in sorted(rows, key=lambda row: row.pk):
            if row.scene_id:
                self._own[row.scene_id][row.pk] = stored_group(row)
            else:
                self._cast.append(row)

    def in_scene(self, scene_id: int, work: str) -> OfScene:
        if work not in self._works:
            self._works[work] = OfWork(self._cast, work)
        return OfScene(self._works[work], self._own.get(scene_id, {}))


def stored_group(row: Entity) -> Group[int]:
    return Group(frozenset(row.members), row.all_known)


def stored_groups(project: Project, scene_ids: Collection[int]) -> dict[int, OfScene]:
    here = Q(scene=None) | Q(scene__in=scene_ids)
    needed = Entity.objects.only("scene", "members", "all_known", "work", "shared")
    rows = list(needed.filter(here, project=project, group=True))
    groups = OfProject(rows)
    scenes = Scene.with_hidden.filter(pk__in=scene_ids)
    works = dict(scenes.values_list("id", "work")) if rows else {}
    return {pk: groups.in_scene(pk, works.get(pk, "")) for pk in scene_ids}


def resolved(stored: StoredGroups, resolve: MergeMap) -> Groups[int]:
    """A group that was merged into another has that one's members."""
    if isinstance(stored, OfScene):
        return stored.cast.resolved(resolve).plus(resolved(stored.own, resolve))
    groups = {
        pk: Group(resolve(group.members), group.all_known)
        for pk, group in stored.items()
        if resolve.one(pk) == pk
    }
    return Groups(groups) if groups else NO_GROUPS
