"""How much each member has done, for pay and quotas. Removing scenes takes none of it away."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Count, Expression, OuterRef, Q, Subquery, Sum
from django.db.models.functions import Coalesce

from annotator.annotation.models import Answer, RemovedAnswer
from annotator.corpus.models import Member

#: Both have `member`, `is_check`, `skipped`, `submitted_at` and `active_seconds`.
TABLES = (Answer.objects, RemovedAnswer.objects)


def record_removed(scene_ids: Iterable[int]) -> None:
    """Call it before deleting these scenes, with their rows held."""
    answers = Answer.objects.filter(scene_id__in=scene_ids).select_related("latest")
    RemovedAnswer.objects.bulk_create(
        RemovedAnswer(
            member_id=answer.member_id,
            is_check=answer.is_check,
            partial=answer.asked is not None,
            skipped=answer.skipped,
            submitted_at=answer.submitted_at,
            mentions=len(answer.latest.content["mentions"]) if answer.latest else 0,
            active_seconds=answer.active_seconds,
        )
        for answer in answers.defer("shown", "draft")
    )


def submitted(member: Member, since: datetime | None = None) -> int:
    when = Q(submitted_at__gte=since) if since else Q(submitted_at__isnull=False)
    return sum(table.filter(when, member=member).count() for table in TABLES)


def submitted_by(member: str) -> Expression:
    """`submitted`, for a query in which `member` names the member's column."""
    answers, removed = (
        table.filter(member=OuterRef(member)).values("member").annotate(n=Count("submitted_at"))
        for table in TABLES
    )
    return Coalesce(Subquery(answers.values("n")), 0) + Coalesce(Subquery(removed.values("n")), 0)


def at_quota(member: Member) -> bool:
    return member.quota is not None and submitted(member) >= member.quota


def active_seconds(member: Member) -> float:
    """Skipped and unfinished scenes included."""
    sums = (table.filter(member=member).aggregate(all=Sum("active_seconds")) for table in TABLES)
    return sum(found["all"] or 0.0 for found in sums)
