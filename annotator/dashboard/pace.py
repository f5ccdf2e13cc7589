"""How fast answers come in, and how long the rest will take."""

from collections import Counter
from statistics import fmean
from typing import Any

from django.utils import timezone

from annotator.corpus.models import Project
from annotator.dashboard.periods import HOUR, WEEK, Periods
from annotator.dashboard.speed import MIN_ANSWERS, Speed, timed_answers
from annotator.dashboard.work_left import OpenScenes

#: A burst of answers within seconds says nothing about an hour.
_LEAST_WINDOW = 600


def report(project: Project) -> dict[str, Any]:
    now, left = timezone.now().timestamp(), OpenScenes(project)
    answers, work = timed_answers(project, left.sizes), left.work(project.checking)
    times = [each.submitted_at for each in answers]
    since = max(min(times, default=now), now - WEEK)
    recent = [each for each in answers if each.submitted_at >= since]
    window = max(now - since, _LEAST_WINDOW) / HOUR
    recent_full = sum(not each.partial for each in recent)
    work_per_hour = sum(each.work for each in recent) / window if len(recent) >= MIN_ANSWERS else 0
    seconds, speed = [each.seconds for each in answers if not each.partial], Speed.of(answers)
    periods = Periods.covering(times)
    counts = Counter(map(periods.number, times))
    return {
        "missing_answers": left.missing_answers,
        "missing_mentions": round(work.full + work.asked),
        "partial_answers_left": round(work.partial_answers),
        "recent_answers": recent_full,
        "recent_partial_answers": len(recent) - recent_full,
        "recent_annotators": len({each.member for each in recent}),
        "window_hours": window,
        "answers_per_hour": recent_full / window if recent_full >= MIN_ANSWERS else None,
        "hours_left": (work.full + work.partial) / work_per_hour if work_per_hour else None,
        "seconds_per_answer": fmean(seconds) if seconds else None,
        "seconds_per_mention": speed and speed.full,
        "work_hours_left": speed and work.seconds(speed) / HOUR,
        "unit": periods.unit,
        "periods": [
            {"start": periods.start(number), "answers": counts[number]}
            for number in range(min(counts, default=0), max(counts, default=-1) + 1)
        ],
    }
