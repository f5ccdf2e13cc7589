"""Assigning scenes to train, dev and test by hand."""

from copy import copy
from dataclasses import replace

from django.db import transaction
from django.db.models import QuerySet

from annotator.adjudication.preview import (
    Difference,
    annotated_scenes,
    say_reopened,
    say_states,
)
from annotator.annotation.models import Answer
from annotator.corpus import changes, guidelines, history
from annotator.corpus.effects import Effects
from annotator.corpus.models import Member, Project, Scene
from annotator.corpus.splits import with_other_parts
from annotator.learning.models import champion_of
from annotator.learning.seen import Seen
from annotator.learning.suggesting import suggest_job


def preview(project: Project, scenes: QuerySet[Scene], split: str) -> Effects:
    moving = with_other_parts(project, scenes).exclude(split=split)
    ids = set(moving.values_list("id", flat=True))
    effects = Effects()
    effects.add("scenes", len(ids), "scene", f"{{}} will move to {split}.")
    parts = moving.exclude(pk__in=scenes.values("pk")).count()
    sentence = "That includes {} that you did not choose: the parts of a long scene share a split."
    effects.add("other_parts", parts, "other part", sentence)
    if not ids:
        effects.say(f"These scenes are all in {split} already.")
    elif split == Scene.Split.TRAIN:
        effects.say("The next model trains on them, and annotators get suggestions for them.")
    else:
        effects.say("No new model trains on them, and their suggestions name nobody.")
        trained = len(Seen.by(champion_of(project).choice).among(moving))
        sentence = (
            "The active model has trained on {} here, and is never scored on what it has seen."
        )
        effects.add("trained_on", trained, "scene", sentence)
        helped = Answer.objects.filter(
            scene__in=moving, standing=Answer.Standing.COUNTED, assisted_by__isnull=False
        )
        sentence = "Annotators saw suggestions in {}, so scores there may flatter a model."
        effects.add("assisted", helped.values("scene").distinct().count(), "scene", sentence)
        sentence = (
            "The guidelines have quoted {} here, so annotators were taught from what would be "
            "held out."
        )
        if quoted := moving.filter(guidelines.QUOTED).count():
            effects.add("quoted", quoted, "scene", sentence)
    _say_checked(effects, project, moving, split)
    staying = Scene.objects.filter(project=project).exclude(pk__in=moving.values("pk"))
    for emptied, harm in (
        ("train", "nothing can be trained"),
        ("dev", "models cannot be compared"),
    ):
        if moving.filter(split=emptied).exists() and not staying.filter(split=emptied).exists():
            effects.say(f"No scene will be left in {emptied}, so {harm}.")
    return effects


def _say_checked(effects: Effects, project: Project, moving: QuerySet[Scene], split: str) -> None:
    if project.checking == Project.Checking.NONE:
        return
    found = Difference()
    for before in annotated_scenes(project, moving.filter(model_check__isnull=False)):
        scene = copy(before.scene)
        scene.split = split
        found.add(before, replace(before, scene=scene))
    say_reopened(effects, found, project)
    sentence = "{} that the checking model had settled will go to the experts."
    effects.add("disputed", found.new_disputes, "disagreement", sentence)
    effects.add("settled", found.settled, "open scene", "{} will be settled with the model's help.")
    say_states(effects, found)


@transaction.atomic
def assign(by: Member, scenes: QuerySet[Scene], split: str) -> None:
    moving = with_other_parts(by.project, scenes).exclude(split=split)
    if changes.lock_all(moving):
        history.record(by, "scenes", f"Moved {history.scenes(moving)} to {split}.")
        # The checking model has no say in a held-out scene.
        moving.filter(model_check__isnull=False).update(stale=True)
        moving.update(split=split)
        changes.settle_stale(by.project)
        suggest_job.enqueue(by.project_id)
