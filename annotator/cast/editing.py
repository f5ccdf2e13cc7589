"""Adding cast members, and changing them."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db import transaction
from django.utils import timezone

from annotator.adjudication.models import Appearance
from annotator.corpus import history, projects
from annotator.corpus.cast import MergeMap, cast_members, fold, single_spaced, works_of
from annotator.corpus.models import Entity, Import, Member, Project
from annotator.corpus.signals import cast_changed
from annotator.lib.errors import Conflict, NotFound, Refused
from models_ml.scenes import full_name, plain_name

_NAME_LENGTH = 200


def lock(project: Project) -> None:
    """One change to a cast at a time, and none under an import, which has read it already."""
    projects.lock(project)
    alive = timezone.now() - Import.ABANDONED_AFTER
    if Import.objects.filter(slug=project.slug, touched_at__gte=alive).exists():
        raise Conflict("An import is under way. Try again when it has ended.", "busy")


def free_name(project: Project, name: str, work: str | None, but: Entity | None = None) -> str:
    """The full name. Files know people by name alone, so no two may differ only in case."""
    name = single_spaced(name)
    if not name or (name.startswith("#") and name.endswith("#")):
        raise Refused("A name cannot be empty, or stand between two # signs.")
    if len(name := full_name(name, work)) > _NAME_LENGTH:
        raise Refused(f"With its work, a name can have at most {_NAME_LENGTH} characters.")
    others = Entity.with_hidden.filter(project=project, scene=None).exclude(pk=but.pk if but else 0)
    for pk, taken, merged in others.values_list("id", "name", "merged_into"):
        if fold(taken) == fold(name):
            now = Entity.with_hidden.get(pk=MergeMap(project).one(pk)).name
            problem = f"was merged into {now}, and keeps that name" if merged else "is in the cast"
            raise Conflict(f"{taken} {problem}. Choose another name, or merge.", "name_taken")
    return name


def work_among(works: Iterable[str]) -> str | None:
    """For a new member who is in scenes of these works."""
    first, *more = set(works)
    return None if more else first


def _checked_work(project: Project, work: str | None) -> str | None:
    works = works_of(project)
    if work is not None and work not in (works or [""]):
        raise Refused(f"This project has no work called “{work}”.")
    return work if works else ""


def _aliases(aliases: Iterable[str], name: str) -> list[str]:
    distinct: dict[str, str] = {}
    for alias in aliases:
        distinct.setdefault(fold(alias), single_spaced(alias))
    return [alias for folded, alias in distinct.items() if folded not in ("", fold(name))]


@transaction.atomic
def add(
    by: Member,
    name: str,
    kind: str,
    aliases: Iterable[str] = (),
    description: str = "",
    work: str | None = None,
) -> Entity:
    lock(by.project)
    work = _checked_work(by.project, work)
    name = free_name(by.project, name, work)
    history.record(by, "cast", f"Added {name} to the cast, as {kind}.")
    cast_changed.send(Entity, project=by.project)
    return Entity.objects.create(
        project=by.project,
        name=name,
        kind=kind,
        aliases=_aliases(aliases, plain_name(name, work)),
        description=description,
        work=work,
        shared=work is None,
    )


@transaction.atomic
def update(entity: Entity, by: Member, values: Mapping[str, Any]) -> Entity:
    lock(by.project)
    current = cast_members(by.project).filter(pk=entity.pk).first()
    if current is None:
        raise NotFound(f"{entity.name} has just been merged or deleted.")
    values = dict(values)
    now = None if current.shared else current.work
    if (work := values.pop("work", now)) != now:
        values |= _moved(current, _checked_work(by.project, work))
    work = values.get("work", current.work)
    name = plain_name(values.pop("name", current.name), current.work)
    if full_name(name, work) != current.name:
        values["name"] = free_name(by.project, name, work, but=current)
    values["aliases"] = _aliases(values.get("aliases", current.aliases), name)
    if new := history.differences(current, values):
        history.record(by, "cast", f"Changed {current.name}: {new}.")
        cast_changed.send(Entity, project=by.project)
    for field, value in values.items():
        setattr(current, field, value)
    current.save(update_fields=list(values))
    return current


def _moved(member: Entity, work: str | None) -> dict[str, Any]:
    elsewhere = Appearance.objects.filter(entity=member).exclude(scene__work=work or "")
    if work is not None and elsewhere.exists():
        raise Conflict(
            f"{member.name} is in scenes of another work. Split them, or undo their merge.",
            "in_use",
        )
    return {"work": work, "shared": work is None}
