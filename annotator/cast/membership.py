"""Who may belong to a group, and who does."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.db.models import Q, QuerySet

from annotator.adjudication.models import Appearance
from annotator.cast import listing, wording
from annotator.corpus.cast import MergeMap, cast_members, fold
from annotator.corpus.models import Entity, Member
from annotator.lib.errors import NotFound, Refused
from models_ml.groups import is_plural
from models_ml.scenes import MAX_SET

#: As many as one mention can name.
MAX_MEMBERS = MAX_SET


def merges_for(group: Entity) -> MergeMap:
    resolve = MergeMap(group.project)
    return resolve.within(group.scene.episode) if group.scene else resolve


def work_of(group: Entity) -> str | None:
    """Whose cast its members come from. None for every work's."""
    if group.scene:
        return group.scene.work
    return None if group.shared else group.work


def scene_people(by: Member, group: Entity) -> QuerySet[Entity]:
    """Those of a scene who may join its group."""
    known = listing.known_people(by).filter(scene=group.scene_id or 0).exclude(entity=group.pk)
    if Appearance.objects.filter(entity=group.pk, imported=True).exists():
        # Annotators are sent this group, and must not learn of people whom an answer added.
        known = known.filter(imported=True)
    return Entity.objects.filter(pk__in=known.values("entity_id"))


def described(by: Member, entity: Entity) -> dict[str, Any]:
    members = Entity.objects.filter(pk__in=merges_for(entity)(entity.members))
    return {
        "group": entity.group,
        "members": listing.named(members),
        "all_known": entity.all_known,
        "work": work_of(entity),
        "people": listing.named(scene_people(by, entity)),
    }


def checked(by: Member, group: Entity, chosen: Collection[int], all_known: bool) -> list[int]:
    """The ids to store. Whoever stays keeps theirs, so that a merge can still be undone."""
    resolve = merges_for(group)
    wanted = resolve(chosen)
    new = wanted - resolve(group.members) - {group.pk}
    allowed = Q(pk__in=cast_members(by.project))
    if group.scene_id:
        allowed |= Q(pk__in=scene_people(by, group))
    found = list(Entity.objects.filter(allowed, pk__in=new))
    if len(found) < len(new):
        who = "cast members, and the listed people of its scene" if group.scene else "cast members"
        raise NotFound(
            f"{group.name} can hold only {who}. One of these is not, or has just been deleted."
        )
    check_work(group, found)
    groups = Entity.objects.filter(pk__in=wanted, group=True).values_list("id", flat=True)
    if all_known and not is_plural(wanted, set(groups)):
        raise Refused("Members can be all known only if there are two or more, or one is a group.")
    staying = [pk for pk in group.members if resolve.one(pk) in wanted]
    return sorted({*staying, *(wanted - resolve(staying))})


def check_work(group: Entity, members: Iterable[Entity]) -> None:
    work = work_of(group)
    for member in members:
        if work is not None and not (member.scene_id or member.shared or member.work == work):
            raise Refused(
                f"{member.name} is of another work than {group.name}. Give one of them to all "
                "works first."
            )


def in_words(group: Entity, planned: Mapping[int, str] | None = None) -> str:
    """As "Nadia and Theo, and nobody else". `planned` names those who are not stored yet."""
    ids, planned = merges_for(group)(group.members), planned or {}
    stored = Entity.objects.filter(pk__in=ids.difference(planned)).values_list("name", flat=True)
    names = sorted([*stored, *(planned[pk] for pk in ids if pk in planned)], key=fold)
    if not names:
        return "no known members"
    listed = wording.listed(names)
    return f"{listed}, and nobody else" if group.all_known else f"{listed}, among others"
