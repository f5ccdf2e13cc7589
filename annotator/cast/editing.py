"""Adding cast members, and changing them."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db import transaction
from django.utils import timezone

from annotator.adjudication.models import Appearance
from annotator.corpus import changes, history, projects
from annotator.corpus.cast import MergeMap, cast_members, fold, single_spaced, works_of
from annotator.corpus.models import Entity, Import, Member, Project, Scene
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


def lock_with_scenes(project: Project) -> None:
    """For a change that settles scenes again."""
    lock(project)
    # A scene being settled just now, by the old cast, must be done before we look for it.
    changes.lock_all(Scene.objects.filter(project=project))


def checked_name(name: str) -> str:
    name = single_spaced(name)
    if not name or (name.startswith("#") and name.endswith("#")):
        raise Refused("A name cannot be empty, or stand between two # signs.")
    return name


def free_name(project: Project, name: str, work: str | None, but: Entity | None = None) -> str:
    """The full name. Files know people by name alone, so no two may differ only in case."""
    if len(name := full_name(checked_name(name), work)) > _NAME_LENGTH:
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
    member = new_member(by.project, name, kind, aliases, description, work)
    history.record(by, "cast", f"Added {member.name} to the cast, as {kind}.")
    cast_changed.send(Entity, project=by.project)
    member.save()
    return member


def new_member(
    project: Project,
    name: str,
    kind: str,
    aliases: Iterable[str] = (),
    description: str = "",
    work: str | None = None,
) -> Entity:
    """Checked, but not saved."""
    work = _checked_work(project, work)
    name = free_name(project, name, work)
    return Entity(
        project=project,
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
    _check_groups(member, work)
    return {"work": work, "shared": work is None}


def _check_groups(member: Entity, work: str | None) -> None:
    """A work's group holds only that work's members, and shared ones."""
    resolve = MergeMap(member.project)
    members = Entity.objects.filter(pk__in=resolve(member.members), shared=False)
    if member.all_known and not members.exists():
        raise Conflict(
            f"Labels in several works can be {member.name}, and would change. Under Members, say "
            "that not all are known first.",
            "in_use",
        )
    if work is None:
        return
    if other := members.exclude(work=work).first():
        raise Conflict(f"Its member {other.name} is of another work.", "in_use")
    groups = Entity.objects.filter(project=member.project, group=True, merged_into=None)
    for group in groups.exclude(shared=True).select_related("scene"):
        if (group.scene or group).work != work and member.pk in resolve(group.members):
            raise Conflict(f"{member.name} is in a group of another work.", "in_use")
