"""The payment sheet: a row for each submission on a crowd platform, and for each other annotator.

Check scenes, excluded answers and removed scenes are in it: they took as long as any other.
"""

from collections.abc import Mapping
from datetime import datetime

from annotator.annotation.models import Answer
from annotator.corpus.models import Project
from annotator.crowd import measures, quality, scores, seats
from annotator.crowd.measures import Counts
from annotator.crowd.models import Seat, TurnedAway
from annotator.crowd.quality import Annotator, Work
from annotator.lib.spreadsheets import Cell, write_csv

_MEASURES = {
    "checks": "check_accuracy",
    "peers": "peer_agreement",
    "experts": "expert_agreement",
    "confirmed_wrong": "wrong_suggestions_confirmed",
}
_HEADINGS = [
    *("username", "pseudonym", "status", "study", "participant_id", "study_id", "session_id"),
    *("consented_at", "ended_at", "outcome", "completion_code"),
    *("scenes", "check_scenes", "mentions", "active_minutes", "tutorial_minutes"),
    *(heading for name in _MEASURES.values() for heading in (name, f"{name}_n")),
    *("flags", "same_browser_as", "same_network_as", "note"),
]
#: Only in a sheet that has any.
_PARTIAL = ["partial_scenes", "partial_mentions"]

Row = dict[str, Cell]


def sheet(project: Project) -> bytes:
    """A scene belongs to the seat in which it was submitted, and time to that in which it ran."""
    of_workers = Answer.objects.filter(project=project, member__user__guest=True)
    counts = scores.totals(project, of_workers, seats.submitted_in(), whole=True)
    work = quality.work_done(project, seats.submitted_in())
    pending = seats.pending_outcomes(project)
    rows = []
    for person in sorted(quality.annotators(project, whole=True), key=lambda each: each.member.pk):
        tutorial = person.profile.tutorial_seconds or 0
        if not person.seats:
            rows.append(_person(person) | _work(person.work, person.counts, tutorial))
        # It is taken once, in the first study that asks for it.
        first = min(person.seats, key=lambda seat: not seat.study.tutorial, default=None)
        ends = [*(seat.seconds_before for seat in person.seats[1:]), person.work.seconds]
        for seat, seconds_after in zip(person.seats, ends, strict=False):
            work[seat.pk].seconds = max(seconds_after - seat.seconds_before, 0)
            done = _work(work[seat.pk], counts[seat.pk], tutorial if seat == first else 0)
            rows.append(_person(person) | done | _seat(seat, pending))
    turned_away = TurnedAway.objects.filter(study__project=project).select_related("study")
    rows += map(_turned_away, turned_away.order_by("id"))
    headings = _HEADINGS + (_PARTIAL if any(row["partial_scenes"] for row in rows) else [])
    return write_csv(headings, ([row.get(name, "") for name in headings] for row in rows))


def _person(person: Annotator) -> Row:
    return {
        "username": person.member.user.username,
        "pseudonym": person.member.pseudonym,
        "status": person.status,
        "flags": " ".join(person.alerts),
        "same_browser_as": str(person.same_browser),
        "same_network_as": str(person.same_network),
    }


def _work(work: Work, counts: Counts, tutorial_seconds: float) -> Row:
    row: Row = {
        "scenes": work.scenes,
        "check_scenes": work.check_scenes,
        "mentions": counts["mentions"] + work.removed_mentions,
        "partial_scenes": work.partial_scenes,
        "partial_mentions": counts["partial_mentions"] + work.removed_partial_mentions,
        "active_minutes": round(work.seconds / 60, 1),
        "tutorial_minutes": round(tutorial_seconds / 60, 1),
    }
    for measure, name in _MEASURES.items():
        share = measures.share(counts, measure)
        row[name] = "" if share.value is None else round(share.value, 3)
        row[f"{name}_n"] = share.total
    return row


def _submission(submission: Seat | TurnedAway) -> Row:
    return {
        "study": submission.study.name,
        "participant_id": submission.participant,
        "study_id": submission.platform_study,
        "session_id": submission.platform_session,
        "outcome": submission.outcome,
        "completion_code": submission.code,
    }


def _seat(seat: Seat, pending: Mapping[int, str]) -> Row:
    note = f"Was given the screened-out code {seat.earlier_code}, and then let carry on."
    return _submission(seat) | {
        "consented_at": _time(seat.created_at),
        "ended_at": _time(seat.ended_at),
        "outcome": seat.outcome or pending.get(seat.pk, "unfinished"),
        "note": note if seat.earlier_code else "",
    }


def _turned_away(visit: TurnedAway) -> Row:
    row = _submission(visit) | _work(Work(), Counts(), 0) | {"ended_at": _time(visit.created_at)}
    return row | {"status": "turned_away", "note": visit.get_reason_display()}


def _time(time: datetime | None) -> str:
    return time.isoformat(timespec="seconds") if time else ""
