"""Reports are kept until the project changes. A large project's are then redone by a worker,
while the last ones are still shown: with a crowd at work, no report stays current for long."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q, QuerySet, Sum
from django.utils import timezone

from annotator.adjudication.models import Report, Settlement
from annotator.corpus.models import Event, Project, Scene
from annotator.dashboard import agreement, audit, budget, disagreements, pace, statistics
from annotator.jobs.models import Job, served_queues
from annotator.jobs.queue import job_kind
from annotator.jobs.run import Run

#: Up to this many scenes, a request computes what it needs itself.
SMALL = 500
#: Raise it when a report's shape changes, so that no stored one is served.
FORMAT = 4

#: What can change a report without changing any scene's settlement.
_TOPICS = (Event.Topic.SETTINGS, Event.Topic.CAST, Event.Topic.SCENES, Event.Topic.IMPORTS)


@dataclass(frozen=True)
class CachedReport:
    name: str
    compute: Callable[..., Any]
    #: In seconds, for a report that also depends on the clock.
    lifetime: int | None = None
    #: The first request computes it whatever the project's size, so that a reply always has one.
    never_missing: bool = False
    #: It estimates the work to come, which depends on more than what is settled.
    looks_ahead: bool = False

    def refresh(self, project: Project, *, fresh: bool = False, **options: Any) -> dict[str, Any]:
        """Computes it if it is outdated, or has a worker do so. Replies as `shapes.stored`."""
        agreement.check_version(project, options.get("guidelines_version"))
        scenes, marker = self._state(project)
        stored = Report.objects.filter(project=project, key=self._key(options)).first()
        if stored and stored.marker == marker:
            return _reply(stored, updating=False)
        fresh = fresh or (self.never_missing and not stored)
        if fresh or scenes <= SMALL or report_job.queue not in served_queues():
            return _reply(self._store(project, marker, options), updating=False)
        arguments = {"name": self.name, "options": options}
        under_way = _jobs(project.pk).filter(state__in=Job.UNFINISHED)
        if arguments not in under_way.values_list("arguments", flat=True):
            report_job.enqueue(project.pk, **arguments)
        return _reply(stored, updating=True)

    def _key(self, options: dict[str, Any]) -> str:
        return json.dumps([FORMAT, self.name, options], sort_keys=True)

    def _state(self, project: Project) -> tuple[int, str]:
        """How many scenes there are, and the marker. Neither reads any JSON."""
        scenes, digests = (
            Settlement.objects.filter(project=project)
            .aggregate(scenes=Count("*"), digests=Sum("digest"))
            .values()
        )
        events = project.events.filter(topic__in=_TOPICS).count()
        period = self.lifetime and int(time.time() // self.lifetime)
        ahead = _ahead(project) if self.looks_ahead else ""
        return scenes, f"{scenes} {digests} {events} {period} {ahead}"

    def _store(self, project: Project, marker: str, options: dict[str, Any]) -> Report:
        # The marker was read first, so a change made meanwhile outdates this at once.
        row = Report(project=project, key=self._key(options), marker=marker)
        row.computed_at, row.content = timezone.now(), self.compute(project, **options)
        Report.objects.bulk_create(
            [row],
            update_conflicts=True,
            update_fields=["marker", "computed_at", "content"],
            unique_fields=["project", "key"],
        )
        return row


SUMMARY = CachedReport("summary", agreement.summary, never_missing=True)
PACE = CachedReport("pace", pace.report, lifetime=300, looks_ahead=True)
BUDGET = CachedReport("budget", budget.report, lifetime=300, looks_ahead=True)
AGREEMENT = CachedReport("agreement", agreement.in_depth)
PAIRS = CachedReport("pairs", agreement.by_pair)
DISAGREEMENTS = CachedReport("disagreements", disagreements.report)
AUDIT = CachedReport("audit", audit.report)
STATISTICS = CachedReport("statistics", statistics.report)
_BY_NAME = {
    each.name: each
    for each in (SUMMARY, PACE, BUDGET, AGREEMENT, PAIRS, DISAGREEMENTS, AUDIT, STATISTICS)
}


def _ahead(project: Project) -> str:
    counts = Scene.objects.filter(project=project).aggregate(
        marked=Count("suggestions"),
        checked=Count("model_check"),
        check_scenes=Count("id", filter=Q(is_check=True)),
        training=Count("id", filter=Q(split=Scene.Split.TRAIN)),
    )
    return " ".join(map(str, counts.values()))


def _reply(row: Report | None, updating: bool) -> dict[str, Any]:
    return {
        "report": row and row.content,
        "computed_at": row and row.computed_at,
        "updating": updating,
    }


def _jobs(project_id: int) -> QuerySet[Job]:
    return Job.objects.filter(project_id=project_id, kind=report_job.name)


# The dashboard says itself when its figures are being updated.
@job_kind("report", listed=False, cancel_refusal="The dashboard is waiting for this report.")
def report_job(run: Run) -> None:
    # Every visit to the dashboard makes some, and they are no news to anyone.
    _jobs(run.job.project_id).filter(state=Job.State.DONE).delete()
    project = Project.objects.get(pk=run.job.project_id)
    report = _BY_NAME[run.job.arguments["name"]]
    report.refresh(project, fresh=True, **run.job.arguments["options"])
