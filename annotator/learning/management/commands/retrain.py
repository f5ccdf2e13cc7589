import os
import time
from argparse import ArgumentParser
from typing import Any

from annotator.corpus import projects
from annotator.jobs import recovery, supervisor
from annotator.jobs.models import ALWAYS_SERVED, Job, served_queues
from annotator.learning import suggesting, training
from annotator.lib.commands import DramatisCommand
from annotator.lib.errors import Refused
from models_ml.registry import TRAINABLE


class Command(DramatisCommand):
    help = "Queue a training run."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("project")
        parser.add_argument("--model", choices=TRAINABLE, help="default: the project's")
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument(
            "--wait",
            action="store_true",
            help="follow it until the new suggestions are stored; starts workers if none run",
        )

    def handle(
        self, project: str, model: str | None, seed: int, wait: bool, **options: Any
    ) -> None:
        if not 0 <= seed < 2**31:
            raise Refused("The seed must be a number from 0 to 2147483647.")
        job = training.retrain(projects.find(project), model, seed)
        if not wait:
            self.stdout.write(f"Queued training as job {job.pk}.")
            if job.queue not in served_queues():
                self.stdout.write("No worker is running. It will start with `dramatis serve`.")
            return
        self._follow(job)
        job.refresh_from_db()
        if job.state != Job.State.DONE:
            raise Refused(job.message)
        self.stdout.write(job.message)

    def _follow(self, job: Job) -> None:
        workers = [supervisor.worker(q) for q in ALWAYS_SERVED if q not in served_queues()]
        unfinished = Job.objects.filter(project_id=job.project_id, state__in=Job.UNFINISHED)
        following = [suggesting.suggest_job.name, suggesting.pre_annotate_job.name]
        mine = unfinished.filter(pk=job.pk) | unfinished.filter(kind__in=following)
        try:
            while current := mine.order_by("-state", "id").first():
                for worker in workers:
                    worker.keep_running(os.environ)
                # `serve`, whose task this is, may not be running.
                recovery.recover_jobs()
                self.progress(current.progress, current.message or "Waiting for a worker")
                time.sleep(0.5)
        finally:
            supervisor.stop(workers)
