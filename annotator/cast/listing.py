"""The cast, the GENERIC people and the merges, with how much each is used."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from django.db.models import Count, F, Q, QuerySet, Sum

from annotator.adjudication import blindness
from annotator.adjudication.models import Appearance
from annotator.cast import editing
from annotator.corpus import text
from annotator.corpus.cast import (
    MergeMap,
    cast_members,
    fold,
    in_work,
    merged_entities,
    with_merged_members,
    with_merged_names,
)
from annotator.corpus.labels import pack
from annotator.corpus.models import Entity, Member, Project
from annotator.search import mentions
from models_ml.scenes import plain_name

#: Like search, the counts leave out the labels that wait for an audit.
_SHOWN = F("labels") - F("hidden")
UNUSED = {"scenes": 0, "mentions": 0, "utterances": 0}


def usage(appearances: QuerySet[Appearance], by: str) -> dict[Any, dict[str, int]]:
    rows = appearances.values_list(by).annotate(
        scenes=Count("id", filter=Q(turns__gt=0) | Q(labels__gt=F("hidden"))),
        mentions=Sum(_SHOWN),
        utterances=Sum("turns"),
    )
    return {key: dict(zip(UNUSED, counts, strict=True)) for key, *counts in rows}


def named(entities: Iterable[Entity]) -> list[dict[str, Any]]:
    rows = sorted(entities, key=lambda entity: fold(entity.name))
    return [{"id": row.pk, "name": row.name, "group": row.group} for row in rows]


def cast(
    project: Project,
    search: str = "",
    kind: str = "",
    work: str | None = None,
    group: bool | None = None,
) -> list[dict[str, Any]]:
    """Primary characters first, then the most mentioned."""
    members = cast_members(project).filter(kind__in=[kind] if kind else Entity.CAST)
    if work is not None:
        members = members.filter(in_work(work))
    if group is not None:
        members = members.filter(group=group)
    counts = usage(Appearance.objects.filter(entity__in=members), "entity_id")
    merged = _merged_names(project)
    members_of, groups_of = _memberships(project)
    rows = []
    for row in members.values(
        *("id", "name", "kind", "aliases", "description", "work", "shared"),
        *("group", "all_known", "colour"),
    ):
        own = {fold(name) for name in (row["name"], *row["aliases"])}
        if any(fold(search) in name for name in (*own, *merged[row["id"]])):
            others = [name for folded, name in merged[row["id"]].items() if folded not in own]
            more = {"merged_names": others, "plain_name": plain_name(row["name"], row["work"])}
            more |= {
                "members": sorted(member.pk for member in members_of[row["id"]]),
                "member_names": [member["name"] for member in named(members_of[row["id"]])],
                "group_names": [holder["name"] for holder in named(groups_of[row["id"]])],
            }
            shown = {**row, **counts.get(row["id"], UNUSED), **more}
            rows.append(shown | {"work": None} if shown.pop("shared") else shown)
    return sorted(
        rows, key=lambda r: (r["kind"], -r["mentions"], -r["utterances"], fold(r["name"]))
    )


def _memberships(project: Project) -> tuple[dict[int, list[Entity]], dict[int, list[Entity]]]:
    """The members of each of the cast's groups, and the groups of each member."""
    groups = with_merged_members(project, list(cast_members(project).filter(group=True)))
    members = Entity.objects.in_bulk({pk for group in groups for pk in group.members})
    members_of, groups_of = defaultdict(list), defaultdict(list)
    for group in groups:
        for pk in group.members:
            members_of[group.pk].append(members[pk])
            groups_of[pk].append(group)
    return members_of, groups_of


def _merged_names(project: Project) -> dict[int, dict[str, str]]:
    """For each entity, the names and aliases of those merged into it, by their folded form."""
    resolve = MergeMap(project)
    found: dict[int, dict[str, str]] = defaultdict(dict)
    merged = merged_entities(project).order_by("id")
    for pk, name, aliases in merged.values_list("id", "name", "aliases"):
        for each in (name, *aliases):
            found[resolve.one(pk)].setdefault(fold(each), each)
    return found


def known_people(member: Member) -> QuerySet[Appearance]:
    """The GENERIC people whom this member may know of, each in their one scene."""
    from_answers = ~Q(scene__in=blindness.closed_to(member).values("pk")) & (
        Q(hidden=0) | Q(labels__gt=F("hidden"))
    )
    return Appearance.objects.filter(
        Q(imported=True) | from_answers,
        entity__project_id=member.project_id,
        entity__kind=Entity.Kind.GENERIC,
        entity__merged_into=None,
    )


def generic_names(member: Member, search: str = "") -> list[dict[str, Any]]:
    """GENERIC people by name, whatever its case, and apart from them the groups.

    Those in the most scenes come first.
    """
    found = defaultdict(list)
    people = known_people(member).order_by("scene_id", "entity_id")
    for person in people.values(
        "entity_id",
        "scene_id",
        "turns",
        name=F("entity__name"),
        group=F("entity__group"),
        work=F("scene__work"),
        shown=_SHOWN,
    ):
        if fold(search) in fold(person["name"]):
            found[fold(person["name"]), person["group"]].append(person)
    known: dict[tuple[str, bool, str | None], Entity] = {}
    for each in with_merged_names(member.project, list(cast_members(member.project))):
        work = None if each.shared else each.work
        for alias in each.aliases:
            known.setdefault((fold(alias), each.group, work), each)
        known[fold(plain_name(each.name, each.work)), each.group, work] = each
    rows = []
    for (folded, group), same in found.items():
        work = editing.work_among(person["work"] for person in same)
        match = known.get((folded, group, work)) or known.get((folded, group, None))
        rows.append(
            {
                "name": same[0]["name"],
                "group": group,
                "ids": [person["entity_id"] for person in same],
                "scenes": len({person["scene_id"] for person in same}),
                "mentions": sum(person["shown"] for person in same),
                "utterances": sum(person["turns"] for person in same),
                "match": match and {"id": match.pk, "name": match.name},
            }
        )
    return sorted(rows, key=lambda row: (-row["scenes"], -row["mentions"], fold(row["name"])))


def ids_called(member: Member, name: str, group: bool | None = None) -> list[int]:
    people = known_people(member).order_by("scene_id", "entity_id")
    if group is not None:
        people = people.filter(entity__group=group)
    rows = people.values_list("entity_id", "entity__name")
    return [entity for entity, typed in rows if fold(typed) == fold(name)]


def reveal_people(member: Member, ids: Sequence[int]) -> list[dict[str, Any]]:
    """Each person with a line that shows who they are. It records the mentions as seen."""
    people = Entity.objects.select_related("scene__text").in_bulk(ids)
    merges = MergeMap(member.project)
    rows, seen = [], []
    for person in (people[pk] for pk in ids):
        assert person.scene
        resolve = merges.within(person.scene.episode)
        utterances, named = person.scene.text.utterances, pack([person.pk])
        label = mentions.labels(member, scene=person.scene).filter(entities__contains=named).first()
        differing = mentions.disagreements(member, scene=person.scene)
        place = label or next((d for d in differing if person.pk in chain(*d.answers)), None)
        spoken = (turn["text"] for turn in utterances if person.pk in resolve(turn["speakers"]))
        line = {"before": next(spoken, "")[:200], "words": "", "after": ""}
        others = known_people(member).filter(scene=person.scene, entity__group=person.group)
        others = others.exclude(entity=person)
        if place and not (label and blindness.is_given(label.how, person.scene)):
            seen.append((person.scene.pk, place.span))
        else:
            # They can still annotate this scene, so they must not learn who its answers name.
            others = others.filter(imported=True)
        names = others.order_by("entity_id").values_list("entity_id", "entity__name")
        rows.append(
            {
                "id": person.pk,
                "name": person.name,
                "group": person.group,
                "scene": text.heading(person.scene),
                "span": place and list(place.span),
                **(text.context(utterances, place.span) if place else line),
                "others": [{"id": pk, "name": name} for pk, name in names],
            }
        )
    blindness.record_spans(member, seen)
    return rows


def merges(project: Project) -> list[dict[str, Any]]:
    """GENERIC people of one name who became the same entity make one row."""
    merged = merged_entities(project).order_by("id")
    rows: dict[tuple[Any, ...], dict[str, Any]] = {}
    for pk, name, group, scene, target, into in merged.values_list(
        "id", "name", "group", "scene_id", "merged_into_id", "merged_into__name"
    ):
        row = {"name": name, "generic": scene is not None, "group": group, "into": into, "ids": []}
        rows.setdefault((fold(into), fold(name), target, scene is None), row)["ids"].append(pk)
    return [rows[key] for key in sorted(rows)]
