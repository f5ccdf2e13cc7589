"""A project's entities."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from copy import copy
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import Any

from django.db.models import Q, QuerySet

from annotator.corpus.models import MERGED_OR_SPLIT, Entity, Project, Scene
from models_ml.groups import Group
from models_ml.scenes import ALL, GENERAL, OTHER, Character, plain_name

EntitySet = frozenset[int]

RESERVED_KINDS = {GENERAL: Entity.Kind.GENERAL, OTHER: Entity.Kind.OTHER, ALL: Entity.Kind.ALL}
_UNNAMED = (Entity.Kind.GENERAL, Entity.Kind.OTHER)


class MergeMap:
    """Stored ids are never rewritten by a merge or a split, so every reader passes them through
    here. A split holds in some episodes only, so whoever reads a scene goes by `within`."""

    def __init__(self, project: Project) -> None:
        self._project_id = project.pk
        self._merged_into: dict[int, int] = {}
        #: For each episode, whom each member who was split means there.
        self._splits: dict[str, dict[int, int]] = {}
        self._here: dict[int, int] = {}
        rows = Entity.objects.filter(MERGED_OR_SPLIT, project=project)
        for pk, into, source, episodes in rows.values_list(
            "id", "merged_into_id", "split_from_id", "episodes"
        ):
            if into:
                self._merged_into[pk] = into
            for episode in episodes if source else ():
                self._splits.setdefault(episode, {})[source] = pk

    def within(self, episode: str) -> "MergeMap":
        if not self._here and episode not in self._splits:
            return self
        changed = copy(self)
        changed._here = self._splits.get(episode, {})
        return changed

    @property
    def has_splits(self) -> bool:
        """In the episode that it is `within`."""
        return bool(self._here)

    def reads_as(self, other: "MergeMap") -> bool:
        """Both have the same merges, and the same splits in the episodes that they are `within`."""
        return (self._merged_into, self._here) == (other._merged_into, other._here)

    def one(self, entity_id: int) -> int:
        while target := self._here.get(entity_id) or self._merged_into.get(entity_id):
            entity_id = target
        return entity_id

    def __call__(self, ids: Iterable[int]) -> EntitySet:
        return frozenset(map(self.one, ids) if self._merged_into or self._here else ids)

    def before_splits(self, ids: EntitySet) -> EntitySet:
        """Resolved ids, with those who were split off here under the id that they had."""
        sources = {new: source for source, new in self._here.items()}
        while not ids.isdisjoint(sources):
            ids = frozenset(sources.get(entity, entity) for entity in ids)
        return ids

    def repointed(self, ids: Iterable[int], into: int | None) -> "MergeMap":
        """As it would be if these were merged into `into`, or with None, no longer merged."""
        changed, moved = copy(self), set(ids)
        changed._merged_into = {e: to for e, to in self._merged_into.items() if e not in moved}
        if into is not None:
            changed._merged_into |= dict.fromkeys(moved, into)
        return changed

    def split(self, source: int, new: int, episodes: Collection[str]) -> "MergeMap":
        """As it would be if `source` meant `new` in these episodes, and in no others."""
        changed = copy(self)
        changed._splits = {
            episode: {e: to for e, to in self._splits.get(episode, {}).items() if to != new}
            | ({source: new} if episode in episodes else {})
            for episode in {*self._splits, *episodes}
        }
        return changed

    def _pointers(self) -> set[tuple[int, int]]:
        return set(self._merged_into.items()).union(*(s.items() for s in self._splits.values()))

    def behind(self, ids: Iterable[int]) -> set[int]:
        """These entities, and all that may stand for them, however indirectly."""
        found, pointers = set(ids), self._pointers()
        while more := {e for e, into in pointers if into in found} - found:
            found |= more
        return found

    def has_cycle(self) -> bool:
        graph: TopologicalSorter[int] = TopologicalSorter()
        for pointer in self._pointers():
            graph.add(*pointer)
        try:
            graph.prepare()
        except CycleError:
            return True
        return False

    @cached_property
    def _unnamed(self) -> dict[str, int]:
        unnamed = Entity.objects.filter(project_id=self._project_id, kind__in=_UNNAMED)
        return dict(unnamed.values_list("kind", "id"))

    @property
    def general(self) -> int:
        return self._unnamed[Entity.Kind.GENERAL]

    @property
    def other(self) -> int:
        return self._unnamed[Entity.Kind.OTHER]


def fold(name: str) -> str:
    return single_spaced(name).casefold()


def single_spaced(name: str) -> str:
    return " ".join(name.split())


def cast_members(project: Project) -> QuerySet[Entity]:
    return Entity.objects.filter(project=project, kind__in=Entity.CAST, merged_into=None)


def merged_entities(project: Project) -> QuerySet[Entity]:
    return Entity.objects.filter(project=project, merged_into__isnull=False, undone=False)


def split_members(project: Project) -> QuerySet[Entity]:
    """Those who were split off from someone."""
    return Entity.objects.filter(project=project, split_from__isnull=False, undone=False)


def in_work(work: str) -> Q:
    """The entities, other than a scene's own people, that a scene of this work may name."""
    return Q(scene=None) & (Q(work=work) | Q(shared=True) | ~Q(kind__in=Entity.CAST))


def works_of(project: Project) -> list[str]:
    """Empty unless it has separate works. Then "" is among them if some scenes have no work."""
    scenes = Scene.objects.filter(project=project).values_list("work", flat=True)
    works = sorted(scenes.distinct())
    return works if any(works) else []


def offered(project: Project, work: str | None = None, episode: str = "") -> QuerySet[Entity]:
    """The whole cast, or those who can be in a work and an episode."""
    members = cast_members(project).order_by("id")
    if episode:
        splits = split_members(project).values_list("split_from", "episodes")
        members = members.exclude(pk__in=[pk for pk, episodes in splits if episode in episodes])
    return members if work is None else members.filter(in_work(work))


def offered_in(scene: Scene, resolve: MergeMap) -> dict[str, str]:
    """The arguments of `offered` for a scene. Most scenes have the same, so browsers keep it."""
    return {"work": scene.work, "episode": scene.episode if resolve.has_splits else ""}


def plain_names(project_id: int, work: str | None) -> dict[int, str]:
    """What a work's readers call its cast. Two who would read the same keep their full names."""
    if not work:
        return {}
    members = Entity.objects.filter(in_work(work), project_id=project_id, merged_into=None)
    names = {pk: plain_name(n, own) for pk, n, own in members.values_list("id", "name", "work")}
    bearers = Counter(map(fold, names.values()))
    return {pk: name for pk, name in names.items() if bearers[fold(name)] == 1}


def with_merged_names(project: Project, members: Sequence[Entity]) -> Sequence[Entity]:
    """Adds to these rows' aliases the names of cast members who were merged into them, or whom
    they were split from, so they must not be saved.

    A GENERIC person's name stays out: it may be an annotator's own.
    """
    rows = Entity.objects.filter(MERGED_OR_SPLIT, project=project, scene=None, undone=False)
    if others := list(rows.select_related("split_from").order_by("id")):
        resolve, by_id = MergeMap(project), {member.pk: member for member in members}
        for other in others:
            if member := by_id.get(resolve.one(other.pk)):
                names = [*member.aliases, plain_name(other.name, other.work), *other.aliases]
                if source := other.split_from:
                    names.append(plain_name(source.name, source.work))
                own = plain_name(member.name, member.work)
                member.aliases = [alias for alias in dict.fromkeys(names) if alias != own]
    return members


def characters(project: Project, *, merged_names: bool = True) -> list[Character]:
    """An import goes without `merged_names`: it stores the merged entity, which an undo needs."""
    members = list(cast_members(project).order_by("id"))
    not_in: dict[int, tuple[str, ...]] = defaultdict(tuple)
    for source, episodes in split_members(project).values_list("split_from", "episodes"):
        not_in[source] += tuple(episodes)
    groups = _named_groups(project, members)
    return [
        Character(
            member.name,
            tuple(member.aliases),
            member.kind == Entity.Kind.PRIMARY,
            member.description,
            member.work or "",
            member.shared,
            not_in[member.pk],
            groups.get(member.pk),
        )
        for member in (with_merged_names(project, members) if merged_names else members)
    ]


def _named_groups(project: Project, cast: Sequence[Entity]) -> dict[int, Group[str]]:
    names = {member.pk: member.name for member in cast}
    return {
        row.pk: Group(frozenset(names[pk] for pk in row.members if pk in names), row.all_known)
        for row in with_merged_members(project, [row for row in cast if row.group])
    }


def with_merged_members(project: Project, rows: Sequence[Entity]) -> Sequence[Entity]:
    """Passes these rows' members through the merges, so they must not be saved."""
    if groups := [row for row in rows if row.members]:
        resolve = MergeMap(project)
        for row in groups:
            row.members = sorted(resolve(row.members))
    return rows


def describe(entities: QuerySet[Entity], scene: Scene) -> list[Any]:
    """Entities as the API shows them in a scene."""
    names = plain_names(scene.project_id, scene.work)
    rows = entities.order_by("id").values(
        *("id", "name", "kind", "aliases", "description", "colour"),
        *("group", "members", "all_known"),
    )
    if groups := [row for row in rows if row["members"]]:
        resolve = MergeMap(scene.project).within(scene.episode)
        for row in groups:
            row["members"] = sorted(resolve(row["members"]))
    return [{**row, "name": names.get(row["id"], row["name"])} for row in rows]


def describe_with_unnamed(scene: Scene, ids: Collection[int]) -> list[Any]:
    """These entities, and the project's GENERAL and OTHER."""
    unnamed = Q(project_id=scene.project_id, kind__in=_UNNAMED)
    return describe(Entity.objects.filter(Q(pk__in=ids) | unnamed), scene)
