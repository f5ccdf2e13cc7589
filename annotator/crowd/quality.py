"""Each annotator's figures, for the admin's table and for payment."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median
from typing import Any

from annotator.annotation import checks
from annotator.annotation.models import Answer
from annotator.corpus.models import Member, Project, Role
from annotator.crowd import measures, scores
from annotator.crowd.measures import Counts, Typical, share
from annotator.crowd.models import Profile, Seat
from annotator.crowd.scores import Scored

STATUSES = ["working", "qualifying", "pilot", "done", "paused", "failed", "excluded", "removed"]

#: Fewer people than this have no typical member.
_MIN_TEAM = 3


@dataclass
class Annotator:
    member: Member
    profile: Profile
    #: Oldest first.
    seats: list[Seat]
    answers: list[Scored]
    counts: Counts
    flags: list[str]
    status: str
    skipped: int


def annotators(project: Project) -> list[Annotator]:
    """Whoever annotates or ever did. Those who are flagged and still count come first."""
    answers = Answer.objects.filter(project=project)
    scored = defaultdict(list)
    for each in scores.read(project, answers):
        scored[each.member_id].append(each)
    totals = {member_id: scores.total(own) for member_id, own in scored.items()}
    typical = _typical(totals.values())
    skips = list(answers.filter(skipped=True).values_list("member_id", flat=True))
    ordinary = answers.filter(is_check=False, latest__isnull=False)
    at_work = set(ordinary.values_list("member_id", flat=True).distinct())
    found = []
    for member in project.members.select_related("user", "profile").prefetch_related(
        "seats__study"
    ):
        seats = sorted(member.seats.all(), key=lambda seat: seat.pk)
        if member.pk in totals or seats or (member.active and member.role == Role.ANNOTATOR):
            counts = totals.get(member.pk, Counts())
            found.append(
                Annotator(
                    member,
                    getattr(member, "profile", Profile()),
                    seats,
                    scored[member.pk],
                    counts,
                    measures.flags(counts, project.min_accuracy, typical),
                    _status(member, counts["scenes"], member.pk in at_work),
                    skips.count(member.pk),
                )
            )
    return sorted(
        found, key=lambda a: (a.member.excluded, not a.flags, a.member.user.username.casefold())
    )


def _typical(totals: Iterable[Counts]) -> Typical:
    settled_in = [counts for counts in totals if counts["scenes"] >= measures.MIN_SCENES]

    def middle(values: Iterable[float | None]) -> float | None:
        known = [value for value in values if value is not None]
        return median(known) if len(known) >= _MIN_TEAM else None

    return Typical(
        middle(share(counts, "changed").value for counts in settled_in),
        middle(map(measures.seconds_per_mention, settled_in)),
    )


def _status(member: Member, submitted: int, at_work: bool) -> str:
    holds = {
        "excluded": member.excluded,
        "removed": not member.active,
        "failed": member.paused and member.qualified is False and not at_work,
        "paused": member.paused,
        "done": member.quota is not None and submitted >= member.quota,
        "pilot": member.in_pilot,
        "qualifying": checks.must_qualify(member, at_work),
    }
    return next((status for status, is_so in holds.items() if is_so), "working")


def describe(annotator: Annotator) -> dict[str, Any]:
    member, counts = annotator.member, annotator.counts
    seat = annotator.seats[-1] if annotator.seats else None
    shares = {measure: share(counts, measure) for measure in measures.MEASURES}
    return {
        "id": member.pk,
        "username": member.user.username,
        "participant": seat and seat.participant,
        "outcome": (seat and seat.outcome) or None,
        "status": annotator.status,
        "paused": member.paused,
        "paused_because": annotator.profile.stopped_because if member.paused else "",
        "flags": annotator.flags,
        "tutorial_done": annotator.profile.tutorial_seconds is not None,
        "last_submitted_at": max((each.submitted_at for each in annotator.answers), default=None),
        "skipped": annotator.skipped,
        "seconds_per_mention": measures.seconds_per_mention(counts),
        **{
            n: counts[n]
            for n in ("scenes", "check_scenes", "mentions", "seconds", "timed_mentions")
        },
        **{n: {"value": s.value, "hits": s.hits, "total": s.total} for n, s in shares.items()},
    }
