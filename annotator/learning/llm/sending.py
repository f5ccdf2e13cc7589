"""Sending a project's scenes, within its limit and only on request."""

import time
from collections import Counter
from collections.abc import Iterator

from django.db import transaction
from django.db.models import Max, QuerySet

from annotator.corpus import history
from annotator.corpus.history import count
from annotator.corpus.models import Member, Project, Scene
from annotator.jobs import queue
from annotator.jobs.models import Job, Queue
from annotator.jobs.queue import job_kind
from annotator.jobs.run import Run, Stopped
from annotator.learning.llm import calibrating, setup, wanted
from annotator.learning.llm.models import LanguageModel, Reply, language_model_of
from annotator.learning.llm.prompts import Asked, Briefing
from annotator.learning.llm.replies import Ledger
from annotator.learning.llm.wanted import Scope
from annotator.learning.models import LLM
from annotator.learning.sources.editing import find_or_add_source, put_to_use
from annotator.lib.errors import Conflict
from models_ml.llm.labeller import Labeller
from models_ml.llm.outcomes import LimitReached, Reason
from models_ml.llm.question import Question

#: Scenes that are read at a time, with the cast, the guidelines and the examples of that moment.
_BATCH_SIZE = 8
#: After so long, it lets a job that waits for the same worker go first.
TURN_SECONDS = 30
#: How long a cancelled job waits for the replies that are under way.
_GRACE_SECONDS = 60
#: Between two updates of the suggestions and scores.
_PUBLISH_SECONDS = 20
_WHY: dict[str, str] = {
    Reason.BAD_REPLY: "got a bad reply twice",
    Reason.CUT_OFF: "got a cut-off reply twice",
    Reason.REFUSED: "got a refusal from the server",
    Reason.TOO_LONG: "did not fit the model's context",
    Reason.TIMED_OUT: "timed out",
    Reason.SERVER_FAULT: "met a fault of the server",
}


@transaction.atomic
def start(by: Member, scope: Scope, token_limit: int | None = None) -> Job:
    project, row = by.project, setup.lock(by.project)
    setup.check_can_send(row)
    if not row.tried:
        raise Conflict("Try the language model on one scene first.", "not_tried")
    if token_limit is not None:
        _set_limit(by, row, token_limit)
    if row.token_limit <= row.tokens:
        raise Conflict(f"Set a limit above the {count(row.tokens, 'token')} used so far.", "limit")
    offered = wanted.offered(project, scope)
    if not (total := offered.count()):
        raise Conflict("There is no such scene to send.", "no_scene")
    newest = offered.aggregate(last=Max("id"))["last"]
    wanted.paid_for(project).filter(scene__in=offered).update(outdated=True)
    history.record(by, "models", f"Asked to send {count(total, 'scene')} to the language model.")
    return _enqueue(row, {"scope": scope, "up_to": newest, "total": total})


@transaction.atomic
def set_limit(by: Member, token_limit: int) -> None:
    """A job that had stopped at the old limit goes on."""
    row = setup.lock(by.project)
    raised = token_limit > max(row.token_limit, row.tokens)
    _set_limit(by, row, token_limit)
    if raised and row.stopped_job:
        setup.check_can_send(row)
        _enqueue(row, row.stopped_job)


def _set_limit(by: Member, row: LanguageModel, token_limit: int) -> None:
    if token_limit != row.token_limit:
        row.token_limit = token_limit
        row.save(update_fields=["token_limit"])
        history.record(by, "models", f"Limited the language model to {token_limit:,} tokens.")


def _enqueue(row: LanguageModel, arguments: dict[str, object]) -> Job:
    row.stopped_job = None
    row.save(update_fields=["stopped_job"])
    return send_job.enqueue(row.project_id, **arguments)


def _keep_unsent_replies(job: Job) -> None:
    """Those that a cancelled job was to replace still count as paid for."""
    others = Job.objects.filter(project_id=job.project_id, kind=job.kind, state__in=Job.UNFINISHED)
    stopped = LanguageModel.objects.filter(project_id=job.project_id, stopped_job__isnull=False)
    if not (others.exclude(pk=job.pk).exists() or stopped.exists()):
        Reply.objects.filter(source__project_id=job.project_id, outdated=True).update(
            outdated=False
        )


@job_kind("llm_send", Queue.LLM, clean_up=_keep_unsent_replies)
def send_job(run: Run) -> None:
    """Each reply is stored as it comes, so another attempt goes on where this one ended."""
    sending = _Sending(run)
    while sending.left().exists():
        run.check()
        sending.project.refresh_from_db()
        sending.project.check_writable()
        if sending.has_had_its_turn():
            queue.step_aside(run)
        row = language_model_of(sending.project)
        try:
            sending.send(row)
        except LimitReached:
            with transaction.atomic():
                now = setup.lock(sending.project)
                if now.token_limit == row.token_limit:
                    now.stopped_job = run.job.arguments
                    now.save(update_fields=["stopped_job"])
                    sending.finish(stopped_at=now.token_limit)
                    return
    sending.finish()


class _Sending:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.project = Project.objects.get(pk=run.job.project_id)
        self.source = find_or_add_source(self.project, LLM)
        self.total = run.job.arguments["total"]
        self.done, self.cancelled = 0, 0.0
        self.started = self.published = time.monotonic()

    def left(self) -> QuerySet[Scene]:
        """Scenes that were imported since it was asked for were not in the estimate."""
        arguments = self.run.job.arguments
        scenes = wanted.left(self.project, Scope(arguments["scope"]))
        return scenes.filter(pk__lte=arguments["up_to"])

    def has_had_its_turn(self) -> bool:
        is_late = time.monotonic() - self.started > TURN_SECONDS
        return bool(self.done) and is_late and queue.others_wait(self.run)

    def send(self, row: LanguageModel) -> None:
        """Until none is left, its turn is over, or an admin changes the limit or the key."""
        labeller = Labeller(setup.server_of(row), limit=max(row.token_limit - row.tokens, 0))
        taken: dict[int, tuple[Asked, int]] = {}

        def questions() -> Iterator[Question]:
            for position, asked in enumerate(self._next_scenes(row, taken)):
                taken[position] = asked, labeller.estimate([asked.question]).total
                yield asked.question

        before, stored = max(self.total - self.left().count(), 0), 0

        def progress(*_: object) -> None:
            done = min(before + stored, self.total)
            try:
                self.run.progress(done / self.total, f"{done:,} of {count(self.total, 'scene')}")
            except Stopped:
                if not self._may_wait_for_replies(row):
                    raise

        try:
            with Ledger(self.source, labeller) as ledger:
                for position, outcome in labeller.label_all(questions(), progress):
                    asked, estimated = taken.pop(position)
                    ledger.store(asked, outcome, estimated)
                    stored, self.done = stored + 1, self.done + 1
                    if time.monotonic() - self.published > _PUBLISH_SECONDS:
                        self._publish()
        finally:
            if stored:
                self._publish()

    def _may_wait_for_replies(self, row: LanguageModel) -> bool:
        """After a cancel: those under way will be charged for. A retry could send text, though."""
        self.cancelled = self.cancelled or time.monotonic()
        allowed = LanguageModel.objects.filter(
            pk=row.pk, key_file=row.key_file, project__archived=False
        )
        return time.monotonic() - self.cancelled < _GRACE_SECONDS and allowed.exists()

    def _next_scenes(
        self, row: LanguageModel, taken: dict[int, tuple[Asked, int]]
    ) -> Iterator[Asked]:
        same = LanguageModel.objects.filter(
            pk=row.pk, token_limit=row.token_limit, key_file=row.key_file, project__archived=False
        )
        while True:
            self.project.refresh_from_db()
            briefing = Briefing.now(self.project)
            briefing.record(self.source)
            waiting = self.left().exclude(pk__in=[each.stored.row.pk for each, _ in taken.values()])
            if not (batch := briefing.ask(wanted.first(self.project, waiting, _BATCH_SIZE))):
                return
            for asked in batch:
                if not (self.run.row.exists() and same.exists()) or self.has_had_its_turn():
                    return
                if not briefing.holds():
                    break
                yield asked

    def _publish(self) -> None:
        self.published = time.monotonic()
        put_to_use(self.source)
        calibrating.refresh(self.project)

    def finish(self, stopped_at: int | None = None) -> None:
        left, paid = self.left().count(), wanted.paid_for(self.project)
        failures = Counter(wanted.failed(self.project).values_list("failure", flat=True))
        labelled, failed = paid.filter(failure="").count(), failures.total()
        said = [f"The language model has labelled {count(labelled, 'scene')} in all."]
        if failed:
            why = ", ".join(f"{n:,} {_WHY.get(each, each)}" for each, n in failures.most_common())
            said.append(f"{count(failed, 'scene')} kept the earlier suggestions: {why}.")
        if stopped_at is not None:
            said.append(
                f"It stopped at the limit of {stopped_at:,} tokens, with "
                f"{count(left, 'scene')} to go. Raise the limit to go on."
            )
        self.run.finish(" ".join(said), labelled=labelled, failed=failed, left=left)
