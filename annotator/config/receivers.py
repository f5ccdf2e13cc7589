"""Every call from an app to one that it may not import.

Each signal has one receiver, so what follows from it runs in the order written here.
"""

from collections.abc import Sequence
from typing import Any

from django.db.backends.signals import connection_created
from django.dispatch import receiver

from annotator.accounts.links import link_opened
from annotator.accounts.models import Link
from annotator.adjudication import queue
from annotator.adjudication.settle import settle
from annotator.annotation import faults, leases, slots, threads
from annotator.corpus import signals
from annotator.corpus.models import Correction, Member, Project, Scene
from annotator.crowd import password_resets, pausing, scores
from annotator.learning import doubts, suggesting, training
from annotator.learning.llm import calibrating
from annotator.lib import write_queue
from annotator.search import text_index

connection_created.connect(write_queue.install)


@receiver(signals.scenes_changed)
def scenes_changed(project: Project, scene_ids: Sequence[int], **_: Any) -> None:
    """The central write path. Settling reads the number of answers that `recount` stores."""
    slots.recount(project, scene_ids)
    settle(project, scene_ids)
    scores.invalidate(project, scene_ids)


@receiver(signals.text_corrected)
def text_corrected(
    project: Project, scene_ids: Sequence[int], corrections: Sequence[Correction], **_: Any
) -> None:
    faults.on_corrected(project, corrections)
    threads.on_corrected(scene_ids)
    doubts.on_corrected(scene_ids)
    text_index.refresh(scene_ids)
    suggesting.suggest_job.enqueue(project.pk)


@receiver(signals.scenes_completed)
def scenes_completed(project: Project, **_: Any) -> None:
    training.on_scenes_completed(project)
    calibrating.refresh(project)


@receiver(signals.overlap_changed)
def overlap_changed(project: Project, **_: Any) -> None:
    slots.count_extras(project, Scene.objects.filter(project=project))


@receiver([signals.cast_changed, signals.lexicon_changed])
def words_changed(project: Project, **_: Any) -> None:
    suggesting.refresh(project)


@receiver(signals.checks_added)
def checks_added(project: Project, scene_ids: Sequence[int], **_: Any) -> None:
    suggesting.on_checks_added(project, scene_ids)


@receiver(signals.check_answered)
def check_answered(member: Member, **_: Any) -> None:
    pausing.on_check_answered(member)


@receiver(signals.role_changed)
def role_changed(member: Member, **_: Any) -> None:
    if not member.active:
        leases.release(member)
    queue.on_role_changed(member)


@receiver(signals.pause_edited)
def pause_edited(member: Member, by: Member, paused: bool, **_: Any) -> None:
    (pausing.pause if paused else pausing.resume)(member, by)


@receiver(link_opened)
def check_link(link: Link, **_: Any) -> None:
    password_resets.on_link_opened(link)
