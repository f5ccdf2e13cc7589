"""The payment sheet: a row for each person, or for each study that they took part in."""

from collections.abc import Iterator

from annotator.corpus.models import Project
from annotator.crowd import measures, quality, scores, seats
from annotator.crowd.models import Seat
from annotator.crowd.quality import Annotator
from annotator.spreadsheets import Cell, write_csv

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
    "flags",
]


def sheet(project: Project) -> bytes:
    people = sorted(quality.annotators(project), key=lambda each: each.member.pk)
    finished = set(seats.uncollected(project))
    return write_csv(_HEADINGS, (row for person in people for row in _rows(person, finished)))


def _rows(person: Annotator, finished: set[Seat]) -> Iterator[list[Cell]]:
    """Check scenes and excluded answers are in it: they took as long as any other."""
    member = person.member
    answers = sorted(person.answers, key=lambda each: each.submitted_at)
    starts = [seat.done_before for seat in person.seats] or [0]
    for index, (start, end) in enumerate(zip(starts, [*starts[1:], None], strict=True)):
        counts = scores.total(answers[start:end])
        tutorial = 0 if index else person.profile.tutorial_seconds or 0
        row: list[Cell] = [member.user.username, member.pseudonym, person.status]
        row += _seat(person.seats[index], finished) if person.seats else [""] * 8
        row += [counts["scenes"], counts["check_scenes"], counts["mentions"]]
        row += [round(counts["seconds"] / 60, 1), round(tutorial / 60, 1)]
        for measure in _MEASURES:
            share = measures.share(counts, measure)
            row += ["" if share.value is None else round(share.value, 3), share.total]
        yield [*row, " ".join(person.flags)]


def _seat(seat: Seat, finished: set[Seat]) -> list[Cell]:
    times = (seat.created_at, seat.ended_at)
    return [
        *(seat.study.name, seat.participant, seat.platform_study, seat.platform_session),
        *(time.isoformat(timespec="seconds") if time else "" for time in times),
        seat.outcome or ("finished" if seat in finished else "unfinished"),
        seat.code,
    ]
