"""Making a release: both bundles are written from one snapshot, and stored in one transaction."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from annotator.corpus import history, projects
from annotator.corpus.models import Member, Project
from annotator.exchange.exporting.snapshot import reported_apart, snapshot
from annotator.exchange.models import Release, check_release_name
from annotator.exchange.releases import bundle, released, storing
from annotator.jobs.models import Job
from annotator.jobs.queue import job_kind
from annotator.jobs.run import Run
from annotator.lib.errors import Conflict, Refused
from models_ml.model import Progress, no_progress


def start(by: Member, name: str) -> Job:
    check(by.project, name)
    return release_job.enqueue(by.project_id, name=name, member=by.pk)


@job_kind("release")
def release_job(run: Run) -> None:
    def finish(release: Release) -> None:
        scenes = history.count(release.scene_count, "scene")
        run.finish(f"Release {release.name} is frozen, with {scenes}.", name=release.name)

    by = Member.objects.select_related("project").get(pk=run.job.arguments["member"])
    freeze(by, run.job.arguments["name"], run.progress, finish)


def check(project: Project, name: str) -> None:
    project.check_writable()
    try:
        check_release_name(name)
    except ValidationError as error:
        raise Refused(error.messages[0], field="name") from None
    if taken := storing.named(project, name):
        raise Conflict(
            f"Release {taken.name} is frozen already, and never changes. Choose another name.",
            field="name",
        )
    _check_labelled(project)


def _check_labelled(project: Project) -> None:
    if not released.labels(project).exists():
        raise Refused("No scene is labelled and complete yet, so there is nothing to release.")


def freeze(
    by: Member | Project,
    name: str,
    progress: Progress = no_progress,
    on_stored: Callable[[Release], None] = lambda _: None,
) -> Release:
    """A project stands for a command. `on_stored` is called in the transaction."""
    project = by.project if isinstance(by, Member) else by
    check(project, name)
    with tempfile.TemporaryDirectory() as scratch:
        folders = bundle.Folders(Path(scratch, "with-text"), Path(scratch, "without-text"))
        with reported_apart(progress) as report, snapshot(project) as frozen:
            _check_labelled(frozen)
            scenes, now = released.scenes(frozen), timezone.now()
            release = Release(
                project=project,
                name=name,
                created_at=now,
                scenes=list(scenes.order_by("id").values_list("id", flat=True)),
                scene_count=scenes.count(),
                mention_count=released.labels(frozen).count(),
            )
            bundle.write(frozen, scenes, name, now.date(), folders, report)
        progress(0.95, "Storing the files")
        packed = {folder == folders.with_text: storing.pack(folder) for folder in folders}
        with transaction.atomic():
            check(projects.lock(project), name)
            release.save()
            for with_text, path in packed.items():
                storing.store(release, with_text, path)
            history.record(by, "imports", f"Froze release {name}.")
            on_stored(release)
    return release
