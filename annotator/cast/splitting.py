"""Splitting a cast member by episode, and undoing that.

Like a merge, a split rewrites nothing: the new member says from whom and where they were split,
and `MergeMap` reads the old id as theirs in those episodes.
"""

import secrets
from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import Min, QuerySet

from annotator.adjudication.models import Appearance
from annotator.annotation.models import Answer
from annotator.cast import editing, listing, merging, reach, wording
from annotator.cast.planning import Plan
from annotator.corpus import history
from annotator.corpus.cast import MergeMap, cast_members, split_members
from annotator.corpus.effects import Effects
from annotator.corpus.models import Entity, Member, Project, Scene
from annotator.lib.errors import Conflict, NotFound, Refused


def episodes(member: Entity) -> list[dict[str, Any]]:
    """Those in which the member can be, with how much they are used there."""
    used = listing.usage(Appearance.objects.filter(entity=member), "scene__episode")
    rows: list[dict[str, Any]] = [
        {"episode": episode, **used.get(episode, listing.UNUSED)} for episode in _episodes(member)
    ]
    return sorted(rows, key=lambda row: not row["scenes"])


def preview(by: Member, member: Entity, chosen: Collection[str], name: str) -> Effects:
    source, new = _checked(member, chosen, name)
    new.pk, name = reach.NEW_MEMBER, new.name
    resolve = MergeMap(by.project).split(source.pk, new.pk, chosen)
    plan = Plan(by.project, resolve, [new] if new.group else [])
    effects = _effects(plan, source, new.episodes, name)
    if new.group:
        effects.say(f"{name} will be a group too, and starts with the same members.")
    listed = _listed(new.episodes)
    effects.say(f"In {listed}, annotators are offered {name} in place of {source.name}.")
    effects.say(wording.UNDO)
    return effects


@transaction.atomic
def split(by: Member, member: Entity, chosen: Collection[str], name: str) -> None:
    editing.lock_with_scenes(by.project)
    source, new = _checked(member, chosen, name)
    history.record(by, "cast", f"Split {new.name} from {source.name}, in {_listed(new.episodes)}.")
    new.save()
    scenes = Scene.objects.filter(project=by.project, episode__in=new.episodes)
    reach.settle_again(
        by.project, scenes | reach.of_groups(by.project, [new] if new.all_known else [])
    )


def preview_undoing(by: Member, member: Entity) -> Effects:
    member, source, resolve = _undoable(by.project, member)
    effects = _effects(Plan(by.project, resolve), member, None, source.name)
    effects.lines.insert(0, f"{member.name} leaves the cast, and is {source.name} again.")
    effects.say(f"Answers and decisions made since the split will name {source.name} too.")
    return effects


@transaction.atomic
def undo(by: Member, member: Entity) -> None:
    editing.lock_with_scenes(by.project)
    member, source, _ = _undoable(by.project, member)
    history.record(by, "cast", f"Undid the split of {member.name} from {source.name}.")
    # A name that nobody can choose frees theirs.
    name = f"#undone {secrets.token_hex(8)}#"
    Entity.objects.filter(pk=member.pk).update(
        merged_into=source, episodes=[], undone=True, name=name
    )
    reach.settle_again(by.project, reach.of_merge(by.project, [member, source], None))


def _scenes(member: Entity) -> QuerySet[Scene]:
    scenes = Scene.objects.filter(project_id=member.project_id)
    return scenes if member.shared else scenes.filter(work=member.work or "")


def _episodes(member: Entity) -> list[str]:
    resolve = MergeMap(member.project)
    rows = _scenes(member).values_list("episode").annotate(first=Min("position")).order_by("first")
    return [episode for episode, _ in rows if resolve.within(episode).one(member.pk) == member.pk]


def _checked(member: Entity, chosen: Collection[str], name: str) -> tuple[Entity, Entity]:
    """The member as they are now, and the unsaved one who is split from them."""
    source = cast_members(member.project).filter(pk=member.pk).first()
    if source is None:
        raise NotFound(f"{member.name} has just been merged or deleted.")
    possible, wanted = _episodes(source), set(chosen)
    if others := wanted.difference(possible):
        raise Refused(
            f"{source.name} cannot be in {min(others)}: it is no episode of their work, or they "
            "have been split there already."
        )
    if len(wanted) == len(possible):
        raise Refused(f"That leaves {source.name} no episode. To rename them, use Edit.")
    works = _scenes(source).filter(episode__in=wanted).values_list("work", flat=True)
    work = editing.work_among(works.distinct())
    return source, Entity(
        project=source.project,
        name=editing.free_name(source.project, name, work),
        kind=source.kind,
        work=work,
        shared=work is None,
        split_from=source,
        episodes=[episode for episode in possible if episode in wanted],
        group=source.group,
        members=source.members,
        all_known=source.all_known,
    )


def _undoable(project: Project, member: Entity) -> tuple[Entity, Entity, MergeMap]:
    """The member as they are now, whom they were split from, and how ids would then be read."""
    now = split_members(project).filter(pk=member.pk).first()
    if now is None or now.split_from is None:
        raise Conflict("They are not split from anyone. Someone may have undone it already.")
    if later := split_members(project).filter(split_from=now).first():
        raise Conflict(f"{later.name} was split from {now.name} since. Undo that split first.")
    source = now.split_from
    resolve = MergeMap(project).split(source.pk, now.pk, ()).repointed([now.pk], source.pk)
    if now.merged_into_id or resolve.has_cycle():
        merged = now if now.merged_into_id else source
        raise Conflict(f"{merged.name} has been merged since. Undo that merge first.")
    merging.check_alike([now, source])
    Plan(project, resolve).check("Take the one out of the other's members first.")
    return now, source, resolve


def _effects(plan: Plan, member: Entity, within: list[str] | None, name: str) -> Effects:
    """Of reading the member as `name`, in these episodes or in all."""
    scenes = reach.naming([member.pk]) | reach.through_groups(plan.project, [member])
    scenes = scenes if within is None else scenes.filter(episode__in=within)
    agreement = wording.MEASURED_AGAIN if within is None else "agreement stays as it is"
    more = reach.of_groups(plan.project, [row for row in plan.rows if row.all_known])
    effects = plan.effects(scenes | more, name, agreement)
    answers = Answer.objects.filter(scene__in=scenes, skipped=False).count()
    effects.add("answers", answers, "answer", "{} to those scenes will follow, drafts included.")
    return effects


def _listed(chosen: list[str]) -> str:
    return wording.listed([history.episode_name(episode) for episode in chosen], 5)
