"""Finding the labels that name someone through a group, or that mean exactly some people."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, TextField, Value
from django.db.models.functions import Cast, Concat

from annotator.adjudication.models import Appearance
from annotator.corpus.cast import EntitySet, MergeMap, split_members
from annotator.corpus.groups import resolved
from annotator.corpus.labels import pack, unpack
from annotator.corpus.models import Entity, Label, Project
from models_ml.groups import Group, Groups


class _Stretch(NamedTuple):
    """Episodes in which every group has the same members."""

    #: For any table of a scene's rows.
    episodes: Q
    groups: Groups[int]


class Membership:
    """Who belongs to a project's groups. A split makes that differ between episodes."""

    def __init__(self, project: Project) -> None:
        self._project, self.merges = project, MergeMap(project)
        rows = Entity.objects.filter(project=project, group=True)
        self._stored = {
            pk: Group(frozenset(members), all_known)
            for pk, members, all_known in rows.order_by("id").values_list(
                "id", "members", "all_known"
            )
        }
        self._by_episode: dict[str, Groups[int]] = {}
        self._unsplit = resolved(self._stored, self.merges)

    def groups(self, episode: str) -> Groups[int]:
        resolve = self.merges.within(episode)
        if resolve.has_splits and episode not in self._by_episode:
            self._by_episode[episode] = resolved(self._stored, resolve)
        return self._by_episode.get(episode, self._unsplit)

    def naming(self, rows: QuerySet[Label], entity: int, direct: bool) -> QuerySet[Label]:
        """Those that name them or, unless `direct`, a group that they are known to belong to."""
        entity = self.merges.one(entity)
        by_name, theirs = Q(entities__contains=pack([entity])), Q()
        for episodes, groups in [] if direct else self._stretches():
            if holding := groups.holding(entity):
                theirs |= episodes & Q(entity_id__in=holding)
        rows = rows.filter(_in_scenes_of(Q(entity_id=entity) | theirs))
        return rows.filter(by_name | _names_a_group(theirs) if theirs else by_name)

    def exactly(self, rows: QuerySet[Label], entities: Iterable[int]) -> QuerySet[Label]:
        """Those that are the same answer as this set, however they put it."""
        wanted, same, present = self.merges(entities), Q(), set()
        for episodes, groups in self._stretches():
            everyone = groups.expanded(wanted)
            parts = _groups_within(everyone, groups)
            forms = {pack(everyone)}
            if parts:
                some = Q(entity_id__in=parts)
                candidates = rows.filter(_in_scenes_of(some), _names_a_group(some))
                found = candidates.order_by().values_list("entities", flat=True).distinct()
                forms |= {form for form in found if groups.expanded(unpack(form)) == everyone}
            same |= episodes & Q(entities__in=forms)
            # The newest entity tends to be in the fewest scenes.
            present |= {max(everyone), *parts}
        return rows.filter(_in_scenes_of(Q(entity_id__in=present)), same)

    def _stretches(self) -> list[_Stretch]:
        splits = split_members(self._project).values_list("episodes", flat=True)
        differing: dict[Groups[int], list[str]] = defaultdict(list)
        for episode in {episode for some in splits for episode in some} if self._stored else ():
            if self.groups(episode) != self._unsplit:
                differing[self.groups(episode)].append(episode)
        apart = [episode for some in differing.values() for episode in some]
        return [
            _Stretch(~Q(scene__episode__in=apart) if apart else Q(), self._unsplit),
            *(_Stretch(Q(scene__episode__in=some), groups) for groups, some in differing.items()),
        ]


def names_one_of(appearances: Q) -> Exists:
    """For filtering labels: it names an entity whose `Appearance` in its scene is one of these."""
    packed = Concat(
        Value(","), Cast("entity_id", TextField()), Value(","), output_field=TextField()
    )
    present = Appearance.objects.filter(appearances, scene=OuterRef("scene"))
    named = present.alias(label=Cast(OuterRef("entities"), TextField()))
    return Exists(named.filter(label__contains=packed))


def _in_scenes_of(appearances: Q) -> Q:
    return Q(scene__in=Appearance.objects.filter(appearances, labels__gt=0).values("scene_id"))


def _names_a_group(appearances: Q) -> Q:
    """The first two conditions spare most labels the subquery."""
    return Q(plural=True) & _in_scenes_of(appearances) & Q(names_one_of(appearances))


def _groups_within(everyone: EntitySet, groups: Groups[int]) -> Collection[int]:
    """Those whose members are all known, and all among these."""
    return [g for g in groups if g not in everyone and groups.expanded(frozenset([g])) <= everyone]
