"""Merging entities, and undoing a merge or a promotion.

A merge sets a pointer and rewrites nothing. The scenes that it reaches are settled again.
"""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.db.models.functions import Coalesce

from annotator.adjudication.models import Appearance
from annotator.cast import editing, listing, membership, reach, wording
from annotator.cast.planning import Plan
from annotator.corpus import history
from annotator.corpus.cast import MergeMap, cast_members, fold, merged_entities, split_members
from annotator.corpus.effects import Effects
from annotator.corpus.models import Entity, Member, Project
from annotator.lib.errors import Conflict, NotFound, Refused


def preview(by: Member, ids: Collection[int], into: int) -> Effects:
    sources, target = _checked(by, ids, into)
    effects = _effects(by.project, sources, target)
    if target.group:
        own = f"keeps its own members: {membership.in_words(target)}"
        effects.say(f"{target.name} {own if target.members else 'still has no known members'}.")
    if with_members := [source for source in sources if source.members]:
        effects.say(f"The members of {named(with_members)} are set aside until this is undone.")
    if not target.shared and _joins_works(target, sources):
        effects.say(f"{target.name} will be shared: every work is offered them.")
    if any(source.scene_id is None for source in sources):
        effects.say(
            f"Annotators are offered only {target.name}, and find them by the old name too."
        )
    effects.say(wording.UNDO)
    return effects


@transaction.atomic
def merge(by: Member, ids: Collection[int], into: int) -> None:
    editing.lock_with_scenes(by.project)
    sources, target = _checked(by, ids, into)
    history.record(by, "cast", f"Merged {named(sources)} into {target.name}.")
    _point(by.project, sources, target)


def preview_undoing(by: Member, ids: Collection[int]) -> Effects:
    sources = _merged(by.project, ids)
    effects = _effects(by.project, sources, None)
    effects.lines.insert(0, f"{named(sources)} will stand apart again.")
    effects.say("Answers and decisions made since the merge keep the entity that they chose.")
    return effects


@transaction.atomic
def undo(by: Member, ids: Collection[int]) -> None:
    editing.lock_with_scenes(by.project)
    sources = _merged(by.project, ids)
    history.record(by, "cast", f"Undid the merge of {named(sources)}.")
    _point(by.project, sources, None)


def _point(project: Project, sources: Sequence[Entity], target: Entity | None) -> None:
    scenes = reach.of_merge(project, sources, target.pk if target else None)
    Entity.objects.filter(pk__in=[source.pk for source in sources]).update(merged_into=target)
    ids = {target.pk} if target else {each.merged_into_id or 0 for each in sources}
    reach.settle_again(project, scenes | reach.of_groups(project, _share(project, ids)))


def _joins_works(target: Entity, sources: Sequence[Entity]) -> bool:
    rows = Entity.objects.filter(pk__in=[source.pk for source in sources])
    works = rows.values_list(Coalesce("scene__work", "work"), "shared")
    return not target.scene_id and any(shared or work != target.work for work, shared in works)


def _share(project: Project, ids: Collection[int]) -> list[Entity]:
    """Says anew whether these members are shared, and those whom they were merged into.

    Returns the groups that come to be labels in other works, or stop being so.
    """
    groups = []
    for member in Entity.objects.filter(pk__in=ids, scene=None).exclude(work=None):
        shared = _joins_works(member, list(merged_entities(project).filter(merged_into=member)))
        groups += [member] if member.all_known and shared != member.shared else []
        member.shared = shared
        member.save(update_fields=["shared"])
        groups += _share(project, [member.merged_into_id] if member.merged_into_id else [])
    return groups


def _shared_anew(sources: Sequence[Entity], target: Entity | None) -> list[Entity]:
    """What `_share` would return."""
    ids = {target.pk} if target else {source.merged_into_id or 0 for source in sources}
    groups = []
    for group in Entity.objects.filter(pk__in=ids, scene=None, all_known=True).exclude(work=None):
        merged = set(merged_entities(group.project).filter(merged_into=group))
        if (
            _joins_works(
                group, list(merged.union(sources) if target else merged.difference(sources))
            )
            != group.shared
        ):
            group.shared = not group.shared
            groups.append(group)
    return groups


def named(sources: Sequence[Entity]) -> str:
    names = list({fold(source.name): source.name for source in sources[::-1]}.values())
    listed = ", ".join(sorted(names)[:5]) + (" and more" if len(names) > 5 else "")
    scenes = {source.scene_id for source in sources} - {None}
    return f"{listed} (GENERIC in {history.count(len(scenes), 'scene')})" if scenes else listed


def usable(by: Member, ids: Collection[int]) -> list[Entity]:
    """Merged entities are not among them, which is why no merge can make a cycle."""
    people = listing.known_people(by).filter(entity_id__in=ids).values("entity_id")
    found = [*cast_members(by.project).filter(pk__in=ids), *Entity.objects.filter(pk__in=people)]
    if len(found) < len(set(ids)):
        raise NotFound(
            "Only cast members and the listed GENERIC people can be merged. One of these is "
            "neither, or has just been merged or deleted."
        )
    return sorted(found, key=lambda entity: entity.pk)


def check_alike(entities: Sequence[Entity]) -> None:
    one_of = {entity.group: entity.name for entity in entities}
    if len(one_of) > 1:
        raise Refused(
            f"{one_of[True]} is a group and {one_of[False]} is one person, so they cannot be the "
            f"same. Make {one_of[False]} a group first, or a member of {one_of[True]}.",
            "group_and_person",
        )


def _checked(by: Member, ids: Collection[int], into: int) -> tuple[list[Entity], Entity]:
    if into in ids:
        raise Refused("An entity cannot be merged into itself.")
    sources, [target] = usable(by, ids), usable(by, [into])
    check_alike([*sources, target])
    if target.scene_id is None:
        _check_splits(by.project, sources, target)
    else:
        _check_scene(sources, target)
    _plan(by.project, sources, target).check("Take the one out of the other's members first.")
    return sources, target


def _check_scene(sources: Sequence[Entity], target: Entity) -> None:
    if any(source.scene_id != target.scene_id for source in sources):
        raise Refused(
            f"{target.name} exists in one scene only, so only people of that scene can be merged "
            "into them. Promote them into the cast first."
        )
    imported = Appearance.objects.filter(scene=target.scene, imported=True)
    if imported.filter(entity__in=sources).exists() and not imported.filter(entity=target).exists():
        raise Refused(
            f"{target.name} comes from an answer or a decision, which other annotators must not "
            "see. Merge the other way round."
        )


def _check_splits(project: Project, sources: Sequence[Entity], target: Entity) -> None:
    if MergeMap(project).repointed((source.pk for source in sources), target.pk).has_cycle():
        raise Conflict(f"One of these was split from {target.name}. Undo the split instead.")
    present = Appearance.objects.filter(entity__in=sources)
    for other in split_members(project).filter(split_from=target):
        if found := present.filter(scene__episode__in=other.episodes).first():
            raise Conflict(
                f"In {found.scene.episode}, {target.name} was split off as {other.name}. Merge "
                f"into {other.name}, or undo the split first."
            )


def _merged(project: Project, ids: Collection[int]) -> list[Entity]:
    found = list(merged_entities(project).filter(pk__in=ids).order_by("id"))
    if len(found) < len(set(ids)):
        raise Conflict("One of these is not merged. Someone may have undone it already.")
    _plan(project, found, None).check("Take it out of the group that it used to hold first.")
    return found


def _plan(project: Project, sources: Sequence[Entity], target: Entity | None) -> Plan:
    resolve = MergeMap(project).repointed(
        (source.pk for source in sources), target.pk if target else None
    )
    return Plan(project, resolve, _shared_anew(sources, target))


def _effects(project: Project, sources: Sequence[Entity], target: Entity | None) -> Effects:
    """Of `_point`."""
    plan = _plan(project, sources, target)
    scenes = reach.of_merge(project, sources, target.pk if target else None)
    return plan.effects(
        scenes | reach.of_groups(project, plan.rows), target.name if target else "them"
    )
