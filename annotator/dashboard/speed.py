"""How long the project's answers have taken, for their size."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from annotator.annotation.models import Answer
from annotator.corpus.models import Project
from annotator.dashboard.sizes import ArrayLength, Sizes

#: With fewer answers than this, an estimate would be a guess.
MIN_ANSWERS = 5
#: A guess: the share of a full answer's time that goes to reading, which a partial one takes too.
READING = 1 / 3


def partial_work(mentions: float, asked: float) -> float:
    """Work is counted in mentions of a full answer."""
    return READING * mentions + asked


class TimedAnswer(NamedTuple):
    submitted_at: float
    member: int
    seconds: float
    work: float
    partial: bool


def timed_answers(project: Project, sizes: Sizes) -> list[TimedAnswer]:
    # Imported answers record no working time, and say nothing about pace.
    worked = Answer.objects.filter(
        project=project, standing=Answer.Standing.COUNTED, active_seconds__gt=0
    )
    columns = "submitted_at", "member", "active_seconds", "scene", ArrayLength("asked__spans")
    found = []
    for at, member, seconds, scene, asked in worked.values_list(*columns):
        if at and (size := sizes.mentions.get(scene)):
            work = size if asked is None else partial_work(size, asked)
            found.append(TimedAnswer(at.timestamp(), member, seconds, work, asked is not None))
    return found


@dataclass(frozen=True)
class Speed:
    """Seconds for each mention's worth of work, in each kind of answer."""

    full: float
    partial: float

    @classmethod
    def of(cls, answers: Sequence[TimedAnswer]) -> Self | None:
        """None without a full answer. Partial ones go at that speed until they have their own."""
        full, partial = ([a for a in answers if a.partial == kind] for kind in (False, True))
        if not full:
            return None
        return cls(_speed(full), _speed(partial if len(partial) >= MIN_ANSWERS else full))


def _speed(answers: Sequence[TimedAnswer]) -> float:
    return sum(each.seconds for each in answers) / sum(each.work for each in answers)
