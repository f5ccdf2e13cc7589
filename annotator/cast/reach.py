"""Which scenes a change to the cast can reach, and settling them again."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from django.db.models import Q, QuerySet

from annotator.adjudication.models import Appearance, NamedByModel
from annotator.annotation.models import Answer
from annotator.corpus import changes
from annotator.corpus.cast import MergeMap
from annotator.corpus.models import MERGED_OR_SPLIT, Entity, Project, Scene
from annotator.corpus.signals import cast_changed

#: In a preview, the first of the cast members whom a change would add.
NEW_MEMBER = 2**63

_Links = Mapping[int, set[int]]


def settle_again(project: Project, scenes: QuerySet[Scene]) -> None:
    # Appearances know the counted answers alone, but the others are scored too.
    uncounted = project.answers.exclude(
        standing__in=[Answer.Standing.NONE, Answer.Standing.COUNTED]
    )
    scored = Scene.objects.filter(pk__in=uncounted.values("scene_id"))
    changes.changed_many(project, scenes | scored)
    cast_changed.send(Entity, project=project)


def naming(ids: Iterable[int]) -> QuerySet[Scene]:
    stored = [pk for pk in ids if pk < NEW_MEMBER]
    by_people = Appearance.objects.filter(entity_id__in=stored).values("scene_id")
    by_model = NamedByModel.objects.filter(entity__in=stored).values("scene_id")
    return Scene.objects.filter(Q(pk__in=by_people) | Q(pk__in=by_model))


def of_merge(project: Project, sources: Sequence[Entity], into: int | None) -> QuerySet[Scene]:
    """Of merging these or, with None, of undoing that. Ask before the pointers change."""
    scenes = naming(MergeMap(project).behind(source.pk for source in sources))
    return scenes | through_groups(project, sources, into)


def through_groups(
    project: Project, sources: Sequence[Entity], into: int | None = None
) -> QuerySet[Scene]:
    """Those whose labels a group may change once these entities mean someone else."""
    links, ids = _GroupLinks(project), {source.pk for source in sources}
    if not links.bear_on(ids):
        return Scene.objects.none()
    return _narrowed(sources, links.around({*ids, into} if into else ids))


def matters(before: Entity, after: Entity) -> bool:
    """Members who are not all known have no say in settling."""
    return before.group != after.group or before.all_known or after.all_known


def of_groups(project: Project, rows: Sequence[Entity]) -> QuerySet[Scene]:
    """Of a change between what is stored and these rows, whichever of the two is the newer."""
    if not rows:
        return Scene.objects.none()
    return _narrowed(rows, _GroupLinks(project, rows).around({row.pk for row in rows}))


def _narrowed(changed: Sequence[Entity], ids: Iterable[int]) -> QuerySet[Scene]:
    """No other scene can name a scene's people, or a group that holds them."""
    own = [entity.scene_id for entity in changed if entity.scene_id]
    return naming(ids) if len(own) < len(changed) else Scene.objects.filter(pk__in=set(own))


class _GroupLinks:
    """Who is in which group. Only those whose members are all known can change a label."""

    def __init__(self, project: Project, more: Sequence[Entity] = ()) -> None:
        self._members: dict[int, set[int]] = defaultdict(set)
        self._holders: dict[int, set[int]] = defaultdict(set)
        #: Merges and splits, in both directions.
        self._same: dict[int, set[int]] = defaultdict(set)
        for row in (*Entity.objects.filter(project=project, group=True, all_known=True), *more):
            for member in row.members if row.all_known else ():
                self._members[row.pk].add(member)
                self._holders[member].add(row.pk)
        pointers = Entity.objects.filter(MERGED_OR_SPLIT, project=project)
        for pk, *others in pointers.values_list("id", "merged_into_id", "split_from_id"):
            for other in filter(None, others):
                self._same[pk].add(other)
                self._same[other].add(pk)

    def bear_on(self, ids: Collection[int]) -> bool:
        return not _followed(ids, self._same).isdisjoint([*self._members, *self._holders])

    def around(self, ids: Collection[int]) -> set[int]:
        """These, whoever is in them, and every group that holds any of those."""
        return _followed(_followed(ids, self._same, self._members), self._same, self._holders)


def _followed(ids: Collection[int], *links: _Links) -> set[int]:
    found, new = set(ids), set(ids)
    while new := {to for pk in new for link in links for to in link.get(pk, ())} - found:
        found |= new
    return found
