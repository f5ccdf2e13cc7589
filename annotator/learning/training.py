"""The jobs that make and score model versions, and what starts them."""

import time
from contextlib import suppress
from dataclasses import replace
from itertools import product

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Coalesce

from annotator.corpus import changes, history
from annotator.corpus.cast import characters
from annotator.corpus.models import Member, Project, Scene
from annotator.jobs.models import Job, Queue
from annotator.jobs.queue import job_kind
from annotator.jobs.run import Run
from annotator.learning import evaluation, mistakes, store, versions
from annotator.learning.models import ModelVersion, champion_of
from annotator.lib.errors import Refused
from models_ml.model import Model, Progress, part_of, with_step
from models_ml.registry import create_model


def retrain(project: Project, model: str | None = None, seed: int = 0) -> Job:
    """Asking again before the run has started gives the same job."""
    project.check_writable()
    return train_job.enqueue(project.pk, model=model or project.model, seed=seed)


@transaction.atomic
def request_training(by: Member, model: str | None = None, seed: int = 0) -> Job:
    job = retrain(by.project, model, seed)
    history.record(by, "models", f"Asked to train a model ({job.arguments['model']}).")
    return job


def on_scenes_completed(project: Project) -> None:
    if not project.retrain_after or project.archived:
        return
    # From the last run's start, however it ended: a cancelled run must not come straight back.
    runs = Job.objects.filter(project_id=project.pk, kind=train_job.name).order_by("-id")
    last = runs.values_list(Coalesce("started_at", "created_at"), flat=True).first()
    scenes = Scene.objects.filter(project=project)
    new = scenes.filter(split=Scene.Split.TRAIN, completed_at__gt=last or project.created_at)
    enough = new[: project.retrain_after].count() == project.retrain_after
    # A large import is settled in batches, and only its last should start a run.
    if enough and not scenes.filter(stale=True).exists():
        retrain(project)


@job_kind("train", Queue.TRAINING)
def train_job(run: Run) -> None:
    started = time.monotonic()
    run.progress(0, "Reading the settled scenes")
    changes.refresh(run.job.project_id)
    project = Project.objects.get(pk=run.job.project_id)
    # A model that knew a check scene's labels would hand them to annotators.
    train = [r for r in evaluation.settled(project, Scene.Split.TRAIN) if not r.row.is_check]
    if not train:
        raise Refused(
            "There is nothing to train on yet. Complete some scenes that are not held out, "
            "or import labelled ones."
        )
    name, seed = run.job.arguments["model"], run.job.arguments["seed"]
    model = create_model(name, seed, encoder=project.encoder, cache=store.cache())
    model.fit(
        [each.scene for each in train], characters(project), part_of(run.progress, 0.02, 0.85)
    )
    version = ModelVersion(
        project=project,
        model=name,
        encoder=project.encoder,
        seed=seed,
        scenes=[each.row.pk for each in train],
        mentions=sum(len(each.scene.mentions) for each in train),
        seconds=time.monotonic() - started,
        notes=model.notes,
    )
    _finish(run, version, model)


@transaction.atomic
def request_borrowing(by: Member, source: Project) -> Job:
    version = champion_of(source).version
    if version is None or version.model != "ranker" or source == by.project:
        raise Refused(
            "Choose another project whose active model is a ranker: "
            "only that model carries over to a new cast."
        )
    history.record(by, "models", f"Asked for the model of {source.name}.")
    return borrow_job.enqueue(by.project_id, version=version.pk)


@job_kind("borrow", Queue.TRAINING)
def borrow_job(run: Run) -> None:
    source = ModelVersion.objects.filter(pk=run.job.arguments["version"]).first()
    if source is None:
        raise Refused("That project has been deleted.")
    version = ModelVersion(
        project=Project.objects.get(pk=run.job.project_id),
        model=source.model,
        encoder=source.encoder,
        seed=source.seed,
        borrowed_from=source.project.name,
    )
    # The same text may be in both projects, and then it is not held out from this model.
    seen, same = Scene.objects.filter(pk__in=source.scenes), Q()
    for ours, theirs in product(("text__digest", "as_read__digest"), repeat=2):
        same |= Q(**{f"{ours}__in": seen.values(theirs)})
    known = Scene.objects.filter(same, project=version.project)
    version.scenes = list(known.values_list("id", flat=True))
    _finish(run, version, store.load(source))


def _score(version: ModelVersion, model: Model, scoring: Progress) -> versions.Comparison:
    project = version.project
    dev = evaluation.settled(project, Scene.Split.DEV, without=version.scenes)
    scores, linked = evaluation.evaluate(model, project, dev, part_of(scoring, 0, 0.6))
    if scores["mentions"]:
        version.scores, version.mistakes = scores, mistakes.summarise(dev, linked)
        version.rules_scores, _ = evaluation.evaluate(store.load(None), project, dev)
    return versions.compare(project, dev, linked, part_of(scoring, 0.6, 1))


def _finish(run: Run, version: ModelVersion, model: Model) -> None:
    """Scores the model, and stores it in the transaction that ends the job."""
    scoring = part_of(with_step(run.progress, "Scoring on held-out scenes"), 0.85, 0.99)
    comparison = None
    while comparison is None:
        with suppress(evaluation.ScenesRemoved):
            comparison = _score(version, model, scoring)
    if version.borrowed_from:
        comparison = replace(comparison, won=True)
    version.file = store.save(model)
    try:
        with transaction.atomic():
            active = versions.add(version, comparison)
            message = f"Version {version.number} is ready. {version.verdict}"
            run.finish(message, version=version.number, active=active)
    except BaseException:
        default_storage.delete(version.file)
        raise


@transaction.atomic
def request_test_scores(by: Member, version: ModelVersion) -> Job:
    history.record(by, "models", f"Asked for version {version.number}'s test scores.")
    return score_test_job.enqueue(by.project_id, version=version.pk)


@job_kind("score_test", Queue.TRAINING)
def score_test_job(run: Run) -> None:
    """Only ever on request, so that nobody comes to choose models by it."""
    version = ModelVersion.objects.get(pk=run.job.arguments["version"])
    test = evaluation.settled(version.project, Scene.Split.TEST, without=version.scenes)
    if not any(each.scene.mentions for each in test):
        raise Refused("No complete scene is in the test split. Assign some episodes to it first.")
    scores, _ = evaluation.evaluate(store.load(version), version.project, test, run.progress)
    ModelVersion.objects.filter(pk=version.pk).update(test_scores=scores)
    run.finish(f"Version {version.number} gets {scores['exact']:.1%} of the test mentions right.")
