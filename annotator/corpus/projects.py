from collections.abc import Mapping
from itertools import count
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.text import slugify

from annotator.accounts.models import User
from annotator.corpus import changes, guidelines, history
from annotator.corpus.cast import RESERVED_KINDS
from annotator.corpus.models import Entity, Import, Member, Project, Role, Scene
from annotator.corpus.signals import overlap_changed
from annotator.lib.errors import Conflict, Forbidden, NotFound, Refused


def lookup(name: str) -> Project | None:
    """A project by its address or its name, as commands take it."""
    projects = Project.objects.order_by("id")
    return (
        projects.filter(slug=name).first()
        or projects.filter(name=name).first()
        or projects.filter(slug=slugify(name)).first()
    )


def find(name: str) -> Project:
    if project := lookup(name):
        return project
    known = ", ".join(Project.objects.order_by("slug").values_list("slug", flat=True)[:20])
    hint = f"The projects are: {known}." if known else "There are no projects yet."
    raise NotFound(f"There is no project called “{name}”. {hint}")


def lock(project: Project) -> Project:
    """The project as it is now. Its row comes before any member's or scene's."""
    if found := Project.objects.select_for_update(no_key=True).filter(pk=project.pk).first():
        return found
    raise NotFound("This project has been deleted.")


def free_slug(name: str) -> str:
    base = slugify(name)[:40].strip("-_") or "project"
    candidates = (f"{base}-{number}" if number > 1 else base for number in count(1))
    return next(slug for slug in candidates if not Project.objects.filter(slug=slug).exists())


def checked_name(name: str) -> str:
    if not 0 < len(name.strip()) <= 100:
        raise Refused("A project's name needs 1 to 100 characters.")
    return name.strip()


def create_project(
    name: str, admin: User | None = None, *, hidden_by: Import | None = None
) -> Project:
    try:
        with transaction.atomic():
            project = Project.with_hidden.create(
                slug=hidden_by.slug if hidden_by else free_slug(name),
                name=checked_name(name),
                guidelines=guidelines.default_text(),
                hidden_by=hidden_by,
            )
            guidelines.start(project)
            Entity.objects.bulk_create(
                Entity(project=project, name=name, kind=kind)
                for name, kind in RESERVED_KINDS.items()
            )
            if admin:
                Member.objects.create(project=project, user=admin, role=Role.ADMIN)
    except IntegrityError:
        raise Conflict("A project with this name is being created just now.") from None
    return project


def check_rules(overlap: int, checking: str) -> None:
    if overlap < 2 and checking != Project.Checking.NONE:
        raise Refused(
            "A model can check only where each scene has at least 2 annotators: that is what a "
            "scene gets where the model has no say. Ask for 2, or switch the model off."
        )


@transaction.atomic
def update_project(project: Project, values: Mapping[str, Any], by: Member) -> Project:
    project = lock(project)
    names = {name for name, value in values.items() if getattr(project, name) != value}
    check_rules(values.get("overlap", project.overlap), values.get("checking", project.checking))
    # It names a folder on the server, or something for the server to download.
    if "encoder" in names and not by.user.site_admin:
        raise Forbidden("Only a site admin can change the encoder.")
    if new := history.differences(project, {n: values[n] for n in names - {"guidelines"}}):
        history.record(by, "settings", f"Changed {new}.")
    for name in names - {"guidelines"}:
        setattr(project, name, values[name])
    if "guidelines" in names:
        guidelines.edit(project, values["guidelines"], by)
    project.save()
    if names.intersection(changes.RULES):
        scenes = Scene.objects.filter(project=project)
        changes.lock_all(scenes)
        if "overlap" in names:
            overlap_changed.send(Project, project=project)
        changes.changed_many(project, scenes)
    return project


@transaction.atomic
def save_guidelines(by: Member, markdown: str, base_version: int | None = None) -> Project:
    project = lock(by.project)
    guidelines.edit(project, markdown, by, base_version)
    return project
