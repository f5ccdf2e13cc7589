"""Adding a group, changing its members or whether it is one, and undoing that."""

from collections.abc import Collection, Mapping
from copy import copy
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from annotator.cast import editing, listing, membership, reach, wording
from annotator.cast.models import GroupChange
from annotator.cast.planning import Plan
from annotator.corpus import changes, history, text
from annotator.corpus.cast import MergeMap, cast_members
from annotator.corpus.effects import Effects
from annotator.corpus.models import Entity, Member, Project, Scene
from annotator.corpus.signals import cast_changed
from annotator.lib.errors import Conflict, NotFound, Refused
from models_ml.groups import Group

_FIELDS = ("group", "members", "all_known")


def editable(by: Member) -> QuerySet[Entity]:
    people = listing.known_people(by).values("entity_id")
    return Entity.objects.filter(Q(pk__in=cast_members(by.project)) | Q(pk__in=people))


def preview_adding(
    by: Member, character: Mapping[str, Any], members: Collection[int], all_known: bool
) -> Effects:
    before, after = _new(by, character, members, all_known)
    after.pk = reach.NEW_MEMBER
    effects = _effects(before, after)
    effects.lines[0] = f"{after.name} joins the cast as a group, with {membership.in_words(after)}."
    if after.all_known:
        effects.say(wording.UNDO)
    return effects


@transaction.atomic
def add(
    by: Member, character: Mapping[str, Any], members: Collection[int], all_known: bool
) -> None:
    editing.lock_with_scenes(by.project)
    before, after = _new(by, character, members, all_known)
    history.record(by, "cast", f"Added {after.name} to the cast, as {_in_history(after)}.")
    after.save()
    before.pk = after.pk
    if after.members:
        remember(before)
    _settle(before, after)


def _new(
    by: Member, character: Mapping[str, Any], members: Collection[int], all_known: bool
) -> tuple[Entity, Entity]:
    """The group without its members, and with them."""
    empty = editing.new_member(by.project, **character)
    empty.group = True
    return empty, _with(empty, True, membership.checked(by, empty, members, all_known), all_known)


def preview(
    by: Member, entity: Entity, group: bool, members: Collection[int], all_known: bool
) -> Effects:
    effects = _effects(*_changed(by, entity, group, members, all_known))
    effects.say(wording.UNDO)
    return effects


@transaction.atomic
def change(
    by: Member, entity: Entity, group: bool, members: Collection[int], all_known: bool
) -> None:
    editing.lock_with_scenes(by.project)
    before, after = _changed(by, entity, group, members, all_known)
    history.record(by, "cast", f"Made {_named(after)} {_in_history(after)}.")
    remember(before)
    after.save(update_fields=_FIELDS)
    _settle(before, after)


def _changed(
    by: Member, entity: Entity, group: bool, members: Collection[int], all_known: bool
) -> tuple[Entity, Entity]:
    before = editable(by).filter(pk=entity.pk).first()
    if before is None:
        raise NotFound(f"{entity.name} has just been merged or deleted.")
    if not group and (members or all_known):
        raise Refused("Only a group can have members.")
    after = _with(before, group, membership.checked(by, before, members, all_known), all_known)
    if (before.group, set(before.members), before.all_known) == (
        group,
        {*after.members},
        all_known,
    ):
        raise Refused("That would change nothing.", "unchanged")
    _plan(after).check("Leave out the member that is this group, or holds it.")
    return before, after


def preview_undoing(by: Member, change_id: int) -> Effects:
    return _effects(*_undone(by, change_id))


@transaction.atomic
def undo(by: Member, change_id: int) -> None:
    editing.lock_with_scenes(by.project)
    before, after = _undone(by, change_id)
    history.record(by, "cast", f"Undid a change of {_named(after)}: now {_in_history(after)}.")
    GroupChange.objects.filter(pk=change_id).delete()
    after.save(update_fields=_FIELDS)
    _settle(before, after)


def _undone(by: Member, change_id: int) -> tuple[Entity, Entity]:
    done = _changes(by).filter(pk=change_id).first()
    if done is None:
        raise Conflict("There is no such change. Someone may have undone it already.")
    before = done.entity
    if before.merged_into_id:
        raise Conflict(f"{before.name} has been merged since. Undo that merge first.")
    if GroupChange.objects.filter(entity=before, pk__gt=done.pk).exists():
        raise Conflict(f"{before.name} has been changed since. Undo the later change first.")
    after = _with(before, done.group, done.members, done.all_known)
    resolve = membership.merges_for(before)
    returning = resolve(after.members) - resolve(before.members)
    membership.check_work(after, Entity.objects.filter(pk__in=returning))
    _plan(after).check("Take it out of the group that it used to hold first.")
    return before, after


def _changes(by: Member) -> QuerySet[GroupChange]:
    known = Q(entity__in=editable(by)) | Q(entity__merged_into__isnull=False, entity__undone=False)
    rows = GroupChange.objects.filter(known, entity__project=by.project)
    return rows.select_related("entity__scene", "entity__project")


def undoable(by: Member) -> QuerySet[GroupChange]:
    """Newest first."""
    return _changes(by).order_by("-id")


def describe(done: GroupChange) -> dict[str, Any]:
    entity = done.entity
    later = GroupChange.objects.filter(entity=entity, pk__gt=done.pk).order_by("id").first()
    now = later or entity
    return {
        "id": done.pk,
        "name": entity.name,
        "scene": entity.scene and text.heading(entity.scene),
        "before": _in_words(_with(entity, done.group, done.members, done.all_known)),
        "after": _in_words(_with(entity, now.group, now.members, now.all_known)),
        "latest": later is None,
        "created_at": done.created_at,
    }


def settle_imported(project: Project, before: Mapping[int, Group[int] | None]) -> None:
    """For an import that has saved these entities' members, in its transaction.

    `before` has what each had: None if it was a person.
    """
    changes.lock_all(Scene.objects.filter(project=project))
    Plan(project, MergeMap(project)).check("Change the members in the file, or in the cast.")
    changed = []
    for now in Entity.objects.filter(project=project, pk__in=before).order_by("id"):
        had = before[now.pk]
        members, all_known = (had.members, had.all_known) if had else (frozenset(), False)
        old = _with(now, had is not None, sorted(members), all_known)
        if (old.group, members, all_known) != (now.group, set(now.members), now.all_known):
            remember(old)
            changed += [old] if reach.matters(old, now) else []
    if changed:
        reach.settle_again(project, reach.of_groups(project, changed))
    elif before:
        cast_changed.send(Entity, project=project)


def remember(before: Entity) -> None:
    GroupChange.objects.create(entity=before, **{name: getattr(before, name) for name in _FIELDS})


def _with(entity: Entity, group: bool, members: list[int], all_known: bool) -> Entity:
    changed = copy(entity)
    changed.group, changed.members, changed.all_known = group, members, all_known
    return changed


def _plan(after: Entity) -> Plan:
    return Plan(after.project, MergeMap(after.project), [after])


def _settle(before: Entity, after: Entity) -> None:
    """Once `after` is saved."""
    if reach.matters(before, after):
        reach.settle_again(after.project, reach.of_groups(after.project, [before]))
    else:
        cast_changed.send(Entity, project=after.project)


def _effects(before: Entity, after: Entity) -> Effects:
    scenes = reach.of_groups(after.project, [after] if reach.matters(before, after) else [])
    effects = _plan(after).effects(scenes)
    effects.lines.insert(0, f"{after.name} will be {_in_words(after)}.")
    if not effects.counts["scenes"]:
        effects.say("No label changes.")
    return effects


def _in_words(entity: Entity) -> str:
    return f"a group with {membership.in_words(entity)}" if entity.group else "one person"


def _in_history(entity: Entity) -> str:
    if not (entity.scene_id and entity.members):
        return _in_words(entity)
    # Their names may come from answers.
    known = "all known" if entity.all_known else "among others"
    return f"a group with {history.count(len(entity.members), 'member')}, {known}"


def _named(entity: Entity) -> str:
    return f"{entity.name} (GENERIC in 1 scene)" if entity.scene_id else entity.name
