"""The versions of a project's guidelines, and which of them each member has read."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from django.db.models import Exists, Min, OuterRef, Q, QuerySet
from django.utils import timezone

from annotator.corpus import history
from annotator.corpus.models import GuidelinesExample, GuidelinesVersion, Member, Project
from annotator.lib.errors import Conflict, NotFound

MAX_LENGTH = 200_000
#: For filtering scenes: some version of the guidelines gives one of its labels.
QUOTED = Q(Exists(GuidelinesExample.objects.filter(scene=OuterRef("pk"))))


def default_text() -> str:
    return (Path(__file__).parent / "default_guidelines.md").read_text(encoding="utf-8")


def _stored(project: Project) -> QuerySet[GuidelinesVersion]:
    return GuidelinesVersion.objects.filter(project=project)


def first_kept(project: Project) -> int:
    """Every version from this one on has its text."""
    return _stored(project).aggregate(first=Min("number"))["first"] or project.guidelines_version


def check_number(project: Project, number: int) -> None:
    if not 1 <= number <= project.guidelines_version:
        raise NotFound(
            f"The guidelines have no version {number}: the latest is {project.guidelines_version}."
        )


def text_of(project: Project, number: int) -> str | None:
    """None if that version was not kept."""
    check_number(project, number)
    if number == project.guidelines_version:
        return project.guidelines
    return _stored(project).filter(number=number).values_list("markdown", flat=True).first()


def versions(project: Project, numbers: Sequence[int]) -> list[GuidelinesVersion]:
    """Without their texts. One of which nothing was recorded has only its number."""
    rows = _stored(project).filter(number__in=numbers).select_related("member__user")
    found = {row.number: row for row in rows.defer("markdown")}
    return [found.get(number) or GuidelinesVersion(number=number) for number in numbers]


def start(project: Project) -> None:
    """Keeps a new project's first version."""
    _keep(project, None, "The project was created.")


def save(project: Project, markdown: str, by: Member, summary: str = "") -> None:
    """Makes the next version. The caller holds the project's row."""
    # The version that it replaces has no row yet if the first release stored it.
    GuidelinesVersion.objects.update_or_create(
        project=project,
        number=project.guidelines_version,
        defaults={"markdown": project.guidelines},
    )
    project.guidelines = markdown
    project.guidelines_version += 1
    project.save(update_fields=["guidelines", "guidelines_version"])
    _keep(project, by, summary)
    saved = f"Saved version {project.guidelines_version} of the guidelines. {summary}"
    history.record(by, "settings", saved.strip())


def _keep(project: Project, by: Member | None, summary: str) -> None:
    GuidelinesVersion.objects.create(
        project=project,
        number=project.guidelines_version,
        markdown=project.guidelines,
        summary=summary,
        member=by,
        saved_at=timezone.now(),
    )


def edit(project: Project, markdown: str, by: Member, base_version: int | None = None) -> None:
    """An admin's new text, begun from `base_version`. The caller holds the project's row."""
    if markdown.strip() == project.guidelines.strip():
        return
    if base_version not in (None, project.guidelines_version):
        raise Conflict(
            f"Version {project.guidelines_version} of the guidelines was saved while you were "
            f"editing version {base_version}. Your text is not saved.",
            "changed",
        )
    save(project, markdown, by)
    _advance(by, project.guidelines_version)


def last_read(member: Member) -> int | None:
    """None for a newcomer. Until they have been shown a change, their last answer tells."""
    if member.guidelines_read is not None:
        return member.guidelines_read
    submitted = member.answers.filter(latest__isnull=False).order_by("-latest_id")
    return submitted.values_list("latest__guidelines_version", flat=True).first()


def mark_read(member: Member, number: int) -> None:
    check_number(member.project, number)
    _advance(member, number)


def _advance(member: Member, number: int) -> None:
    """Never back: a page may have been open for long."""
    Member.objects.filter(pk=member.pk).exclude(guidelines_read__gte=number).update(
        guidelines_read=number
    )


def _in_force(project: Project, time: datetime) -> int:
    later = _stored(project).filter(saved_at__gt=time).aggregate(first=Min("number"))["first"]
    return max(later - 1, 1) if later else project.guidelines_version


def _is_up_to_date(member: Member) -> bool:
    return (member.guidelines_read or 1) >= member.project.guidelines_version


def has_news(member: Member, handed_out: datetime) -> bool:
    """Whether to show them changes before a scene. One saved since it was handed out can wait."""
    if _is_up_to_date(member) or (read := last_read(member)) is None:
        return False
    project = member.project
    return read < _in_force(project, handed_out) and text_of(project, read) != project.guidelines


def followed(member: Member, handed_out: datetime) -> int:
    """The version to record with an answer: its scene's first, or a later one that they read."""
    if _is_up_to_date(member):
        return member.project.guidelines_version
    return max(_in_force(member.project, handed_out), member.guidelines_read or 1)
