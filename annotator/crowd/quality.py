"""Each annotator's figures, for the admin's table and for payment."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from datetime import datetime
from statistics import median
from typing import Any

from django.db.models import Count, Max, Prefetch, Q, Sum
from django.db.models.expressions import Combinable

from annotator.annotation import checks
from annotator.annotation.models import Answer, ClientHash, RemovedAnswer
from annotator.corpus.models import Member, Project, Role
from annotator.crowd import duplicates, measures, scores, seats
from annotator.crowd.duplicates import Others
from annotator.crowd.measures import Counts, Typical, share
from annotator.crowd.models import Profile, Seat

STATUSES = [
    *("working", "qualifying", "pilot", "done", "paused", "failed", "excluded", "removed"),
    *("screened_out", "no_work"),
]

#: Fewer people than this have no typical member.
_MIN_TEAM = 3


@dataclass
class Work:
    """What someone did, whatever became of it. Removed scenes count, except where noted."""

    scenes: int = 0
    check_scenes: int = 0
    partial_scenes: int = 0
    skips: int = 0
    seconds: float = 0
    last_submitted_at: datetime | None = None
    #: Submitted scenes that are still there and were no checks.
    ordinary: int = 0
    removed_scenes: int = 0
    removed_mentions: int = 0
    removed_partial_mentions: int = 0


@dataclass
class Annotator:
    member: Member
    profile: Profile
    #: Oldest first.
    seats: list[Seat]
    work: Work
    #: How well they did it: the sum of their answers' scores.
    counts: Counts
    alerts: list[str]
    same_browser: Others
    same_network: Others
    scenes_in_common: int

    @property
    def status(self) -> str:
        member, outcome = self.member, self.seats[-1].outcome if self.seats else ""
        done = member.quota is not None and self.work.scenes >= member.quota
        applies = {
            "excluded": member.excluded,
            "removed": not member.active,
            "failed": seats.failed_qualification(member, self.work.ordinary),
            "paused": member.paused,
            "screened_out": done and outcome == Seat.Outcome.SCREENED_OUT,
            "no_work": done and outcome == Seat.Outcome.NO_WORK,
            "done": done,
            "pilot": member.in_pilot,
            "qualifying": checks.must_qualify(member, self.work.ordinary),
        }
        return next((status for status, is_so in applies.items() if is_so), "working")


def annotators(project: Project, whole: bool = False) -> list[Annotator]:
    """Whoever annotates or ever did. Those who have an alert and still count come first."""
    totals = scores.totals(project, Answer.objects.filter(project=project), whole=whole)
    typical, work = _typical(totals.values()), work_done(project)
    browsers = duplicates.sharing(project, ClientHash.Kind.BROWSER)
    networks = duplicates.sharing(project, ClientHash.Kind.NETWORK)
    in_common = duplicates.scenes_in_common(browsers.keys() | networks.keys())
    in_order = Prefetch("seats", Seat.objects.order_by("id").prefetch_related("study"))
    found = [
        Annotator(
            member=member,
            profile=getattr(member, "profile", Profile()),
            seats=list(member.seats.all()),
            work=work[member.pk],
            counts=totals[member.pk],
            alerts=measures.alerts(totals[member.pk], project.min_accuracy, typical),
            same_browser=browsers.get(member.pk, Others()),
            same_network=networks.get(member.pk, Others()),
            scenes_in_common=in_common.get(member.pk, 0),
        )
        for member in project.members.select_related("user", "profile").prefetch_related(in_order)
    ]
    return sorted(filter(_is_listed, found), key=_alerts_first)


def _is_listed(person: Annotator) -> bool:
    has_worked = bool(person.work.scenes or person.work.seconds or person.seats)
    return has_worked or (person.member.active and person.member.role == Role.ANNOTATOR)


def _alerts_first(person: Annotator) -> tuple[bool, bool, str]:
    has_alert = person.alerts or person.scenes_in_common
    return person.member.excluded, not has_alert, person.member.user.username.casefold()


def work_done(project: Project, by: Combinable = scores.BY_MEMBER) -> defaultdict[int, Work]:
    sums = {
        "scenes": Count("submitted_at"),
        "check_scenes": Count("submitted_at", filter=Q(is_check=True)),
        "skips": Count("id", filter=Q(skipped=True)),
        "seconds": Sum("active_seconds"),
        "last_submitted_at": Max("submitted_at"),
    }
    found: defaultdict[int, Work] = defaultdict(Work)
    row: Any
    answers = Answer.objects.filter(project=project).values(group=by)
    partial = Q(asked__isnull=False)
    for row in answers.annotate(**sums, partial_scenes=Count("submitted_at", filter=partial)):
        group = row.pop("group")
        found[group] = Work(**row, ordinary=row["scenes"] - row["check_scenes"])
    removed = RemovedAnswer.objects.filter(member__project=project).values(group=by)
    for row in removed.annotate(
        **sums,
        removed_mentions=Sum("mentions"),
        partial_scenes=Count("submitted_at", filter=Q(partial=True)),
        partial_mentions=Sum("mentions", filter=Q(partial=True), default=0),
    ):
        work = found[row["group"]]
        work.scenes += row["scenes"]
        work.check_scenes += row["check_scenes"]
        work.partial_scenes += row["partial_scenes"]
        work.removed_partial_mentions = row["partial_mentions"]
        work.skips += row["skips"]
        work.seconds += row["seconds"]
        work.removed_scenes, work.removed_mentions = row["scenes"], row["removed_mentions"]
        times = (work.last_submitted_at, row["last_submitted_at"])
        work.last_submitted_at = max(filter(None, times), default=None)
    return found


def _typical(totals: Iterable[Counts]) -> Typical:
    experienced = [each for each in totals if measures.full_scenes(each) >= measures.MIN_SCENES]

    def middle(values: Iterable[float | None]) -> float | None:
        known = [value for value in values if value is not None]
        return median(known) if len(known) >= _MIN_TEAM else None

    return Typical(
        middle(share(counts, "changed").value for counts in experienced),
        middle(map(measures.seconds_per_mention, experienced)),
    )


def describe(annotator: Annotator) -> dict[str, Any]:
    member, counts, work = annotator.member, annotator.counts, annotator.work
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
        "flags": annotator.alerts,
        "tutorial_done": annotator.profile.tutorial_seconds is not None,
        "last_submitted_at": work.last_submitted_at,
        "scenes": work.scenes,
        "check_scenes": counts["check_scenes"],
        "unscored": max(work.scenes - work.removed_scenes - counts["scenes"], 0),
        "skipped": work.skips,
        "mentions": counts["mentions"] + work.removed_mentions,
        "partial_scenes": work.partial_scenes,
        "partial_mentions": counts["partial_mentions"] + work.removed_partial_mentions,
        "seconds": round(work.seconds),
        "seconds_per_mention": measures.seconds_per_mention(counts),
        "timed_mentions": counts["timed_mentions"],
        "scenes_in_common": annotator.scenes_in_common,
        "same_browser": asdict(annotator.same_browser),
        "same_network": asdict(annotator.same_network),
        **{n: {"value": s.value, "hits": s.hits, "total": s.total} for n, s in shares.items()},
    }
