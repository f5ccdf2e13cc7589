"""An import from start to end: plan it, write it hidden, then show it all at once."""

import logging
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager

from django.db import OperationalError, transaction

from annotator.accounts import users
from annotator.accounts.models import User
from annotator.cast import colours
from annotator.corpus import changes, members, projects
from annotator.corpus.models import Member, Project, Role
from annotator.exchange.importing import lock
from annotator.exchange.importing.committing import commit
from annotator.exchange.importing.copies.differences import UpdateChoices
from annotator.exchange.importing.copies.recognition import Copy
from annotator.exchange.importing.plan import Mode, make_plan
from annotator.exchange.importing.staging import Staging
from annotator.exchange.importing.summary import Imported
from models_ml.model import Progress, no_progress, part_of
from models_ml.scenes import Corpus

logger = logging.getLogger(__name__)


def import_corpora(
    project: Project | str,
    corpora: Sequence[Corpus],
    mode: Mode = Mode.GOLD,
    annotator: str = "",
    progress: Progress = no_progress,
    on_stored: Callable[[Staging], None] = lambda _: None,
    copies: Collection[Copy] = (),
    choices: UpdateChoices | None = None,
    language: str = "",
) -> Imported:
    """All or nothing. A name in place of a project creates that project. A `language` is set.

    `on_stored` ends the transaction that shows the import. It is the last chance to cancel, by
    raising: whatever stops the work after it, everything is stored.
    """
    slug = project.slug if isinstance(project, Project) else projects.free_slug(project)
    with lock.acquire(slug) as import_lock:

        def planning(share: float, step: str) -> None:
            lock.touch(import_lock)
            progress(share / 10, step)

        known = project if isinstance(project, Project) else None
        plan = make_plan(known, corpora, mode, annotator, planning, copies, choices)
        plan.language = language
        if isinstance(project, str):
            project = projects.create_project(project, hidden_by=import_lock)
        plan.check_differences(project)
        with _author(project, annotator) as author:
            staging = Staging(import_lock, project, plan, author)
            staging.write(part_of(progress, 0.1, 0.5))
            commit(staging, on_stored)
    settle(project.pk, progress)
    return staging.imported


def settle(project_id: int, progress: Progress) -> None:
    """The import is whole without this, as the commit has queued a job that does the same."""
    try:
        changes.refresh(project_id, part_of(progress, 0.5, 1))
        colours.assign(project_id)
    except OperationalError as error:
        logger.warning("The import is stored, and a worker will settle its scenes: %s", error)


@contextmanager
def _author(project: Project, name: str) -> Iterator[Member | None]:
    """The member whose answers these are. What is made for them goes again if the import fails."""
    if not name:
        yield None
        return
    known_user = User.objects.named(name)
    user = known_user or users.create_user(name)
    known_member = Member.objects.filter(project=project, user=user).first()
    member = known_member or _add_author(project, user, active=not known_user)
    try:
        yield member
    except BaseException:
        if not known_member:
            (member if known_user else user).delete()
        raise


@transaction.atomic
def _add_author(project: Project, user: User, active: bool) -> Member:
    """An account that already has the name may be a stranger's, so it gains no access."""
    member = members.join(project, user, Role.ANNOTATOR)
    return members.update_member(member, {"active": active})
