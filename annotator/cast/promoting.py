"""Promoting GENERIC people or groups: they are merged into a new member of the cast.

A group of the cast holds only cast members, so a scene's group brings its scene's people along.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from annotator.cast import editing, groups, membership, merging, reach, wording
from annotator.cast.planning import Plan
from annotator.corpus import history
from annotator.corpus.cast import MergeMap, fold
from annotator.corpus.effects import Effects
from annotator.corpus.models import Entity, Member, Project, Scene
from annotator.lib.errors import Conflict, Refused


class _Promotion(NamedTuple):
    #: Unsaved, with an id from `NEW_MEMBER` on.
    member: Entity
    people: list[Entity]


def preview(by: Member, ids: Collection[int], name: str) -> Effects:
    promotions, plan = _planned(by, ids, name, Entity.Kind.SECONDARY)
    member, *along = (each.member for each in promotions)
    keeps_name = any(fold(person.name) == fold(name) for person in promotions[0].people)
    one = "the new cast member" if keeps_name else member.name
    effects = plan.effects(_reached(promotions, plan), "the new cast members" if along else one)
    scenes = f"every scene of {member.work}" if member.work else "every scene"
    effects.say(f"{member.name} joins the cast, and is offered to annotators in {scenes}.")
    if member.group:
        names = {each.pk: each.name for each in along}
        effects.say(f"It will be a group with {membership.in_words(member, names)}.")
    if along:
        people = merging.named([person for each in promotions[1:] for person in each.people])
        effects.say(
            f"A group of the cast holds only cast members, so these are promoted with it, one "
            f"for each name: {people}."
        )
    effects.say(wording.UNDO)
    return effects


@transaction.atomic
def promote(by: Member, ids: Collection[int], name: str, kind: str) -> None:
    editing.lock_with_scenes(by.project)
    promotions, plan = _planned(by, ids, name, kind)
    scenes, stored = _reached(promotions, plan), {}
    for member, people in promotions:
        said = f"Promoted {merging.named(people)} into the cast, as {member.name}."
        history.record(by, "cast", said)
        planned, member.pk = member.pk, None
        member.save()
        stored[planned] = member.pk
        Entity.objects.filter(pk__in=[each.pk for each in people]).update(merged_into=member)
    for member in (each.member for each in promotions if each.member.members):
        groups.remember(Entity(pk=member.pk, group=True))
        member.members = sorted(stored.get(pk, pk) for pk in member.members)
        member.save(update_fields=["members"])
    reach.settle_again(by.project, scenes)


def _reached(promotions: Sequence[_Promotion], plan: Plan) -> QuerySet[Scene]:
    people = [person for each in promotions for person in each.people]
    known = [row for row in plan.rows if row.all_known]
    return reach.of_merge(plan.project, people, None) | reach.of_groups(plan.project, known)


def _planned(
    by: Member, ids: Collection[int], name: str, kind: str
) -> tuple[list[_Promotion], Plan]:
    """The promotion that was asked for comes first."""
    project, people = by.project, merging.usable(by, ids)
    if known := next((person for person in people if person.scene_id is None), None):
        raise Refused(f"{known.name} is in the cast already.")
    resolve = MergeMap(project)
    promotions = [_promotion(project, people, name, kind)]
    for namesakes in _scene_members(people, resolve):
        promotions.append(_along(project, namesakes, promotions[0].member))
    for number, (member, sources) in enumerate(promotions):
        member.pk = reach.NEW_MEMBER + number
        resolve = resolve.repointed((source.pk for source in sources), member.pk)
    for member, sources in promotions:
        _take_members(member, sources, resolve)
    plan = Plan(project, resolve, [each.member for each in promotions if each.member.group])
    plan.check("Untick the group that is a member of another.")
    return promotions, plan


def _promotion(project: Project, people: list[Entity], name: str, kind: str) -> _Promotion:
    merging.check_alike(people)
    scenes = Scene.objects.filter(people__in=people)
    work = editing.work_among(scenes.values_list("work", flat=True))
    member = Entity(
        project=project,
        name=editing.free_name(project, name, work),
        kind=kind,
        work=work,
        shared=work is None,
        group=people[0].group,
    )
    return _Promotion(member, people)


def _along(project: Project, namesakes: list[Entity], group: Entity) -> _Promotion:
    name = namesakes[0].name
    try:
        promotion = _promotion(project, namesakes, name, Entity.Kind.SECONDARY)
    except Refused as refusal:
        raise Conflict(
            f"Its member {name} would be promoted with it, but cannot be under that name. Merge "
            f"or promote {name} first.",
            refusal.code,
        ) from None
    if fold(promotion.member.name) == fold(group.name):
        raise Conflict(f"Its member {name} is promoted with it. Choose another name.", "name_taken")
    return promotion


def _scene_members(groups: Sequence[Entity], resolve: MergeMap) -> list[list[Entity]]:
    """The scenes' own people in these groups, however indirectly, by name."""
    seen, by_name = {group.pk for group in groups}, defaultdict(list)
    while ids := resolve(pk for group in groups for pk in group.members) - seen:
        seen |= ids
        groups = list(Entity.objects.filter(pk__in=ids, scene__isnull=False).order_by("id"))
        for member in groups:
            by_name[fold(member.name)].append(member)
    return list(by_name.values())


def _take_members(group: Entity, sources: Sequence[Entity], resolve: MergeMap) -> None:
    """It has all of theirs. They are all known if all that list any agree on that, and on who."""
    listed = {(resolve(each.members), each.all_known) for each in sources if each.members}
    group.members = sorted({pk for members, _ in listed for pk in members})
    group.all_known = [all_known for _, all_known in listed] == [True]
    if len(group.members) > membership.MAX_MEMBERS:
        raise Refused(f"A group can have at most {membership.MAX_MEMBERS} members. Untick some.")
