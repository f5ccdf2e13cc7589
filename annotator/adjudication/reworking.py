"""Changes to many scenes at once: reopening, removing, and new rules. Each has its preview."""

from collections import Counter
from collections.abc import Sequence

from django.db import transaction
from django.db.models import Count, F, QuerySet

from annotator.adjudication.dashboard.disagreements import settled_under
from annotator.adjudication.models import Decision, Disagreement
from annotator.annotation.models import Answer
from annotator.batches import batches
from annotator.corpus import casting, changes, history
from annotator.corpus.effects import Effects
from annotator.corpus.models import Label, Member, Project, Role, Scene
from annotator.errors import Conflict
from annotator.jobs.queue import job_kind
from annotator.jobs.run import Run

#: Scenes removed in one transaction.
_BATCH = 50
_KEPT = "No answer and no expert's decision is deleted."


def _reopenable(scenes: QuerySet[Scene]) -> QuerySet[Scene]:
    found = scenes.filter(final=False).exclude(state=Scene.State.OPEN)
    if not found.exists():
        raise Conflict(
            "None of these scenes can be reopened: each is open, or was imported as final."
        )
    return found


def preview_reopening(scenes: QuerySet[Scene]) -> Effects:
    reopened = _reopenable(scenes)
    effects = Effects()
    effects.add(
        "scenes", reopened.count(), "scene", "{} will get one more answer, from a new annotator."
    )
    _add_unsettled(effects, reopened)
    skipped = scenes.count() - effects.counts["scenes"]
    effects.add("skipped", skipped, "scene", "Nothing changes for {}, open or imported as final.")
    effects.say(_KEPT)
    return effects


def _add_unsettled(effects: Effects, scenes: QuerySet[Scene]) -> None:
    by_rules = Label.objects.filter(scene__in=scenes).exclude(
        how__in=[Label.How.IMPORTED, Label.How.EXPERT]
    )
    sentence = "{} will be unsettled until those answers are in, and exports leave such scenes out."
    effects.add("labels", by_rules.count(), "label", sentence)
    checks = scenes.filter(is_check=True).count()
    effects.add("checks", checks, "check scene", "{} will be out of use until then.")


@transaction.atomic
def reopen(by: Member, scenes: QuerySet[Scene]) -> None:
    changes.lock_all(scenes)
    ids = list(_reopenable(scenes).values_list("id", flat=True))
    reopened = Scene.objects.filter(pk__in=ids)
    history.record(by, "scenes", f"Reopened {history.scenes(reopened)} for one more answer.")
    reopened.update(closed=False, min_answers=F("counted") + 1)
    changes.changed_many(by.project, reopened)


def preview_removal(scenes: QuerySet[Scene]) -> Effects:
    answers = Answer.objects.filter(scene__in=scenes)
    effects = Effects()
    effects.add("scenes", scenes.count(), "scene", "{} will be deleted for good, with the text.")
    submitted = answers.filter(latest__isnull=False).count()
    sentence = "{} will be deleted, and no longer count towards anyone's pay, quota or quality."
    effects.add("answers", submitted, "submitted answer", sentence)
    effects.add(
        "labels", Label.objects.filter(scene__in=scenes).count(), "label", "{} will be deleted."
    )
    decisions = Decision.objects.filter(scene__in=scenes, entities__isnull=False).count()
    effects.add("decisions", decisions, "expert decision", "{} will be deleted.")
    drafts = answers.filter(latest=None, skipped=False).count()
    effects.add(
        "drafts", drafts, "unfinished answer", "{} will be lost, even if someone is at work."
    )
    checks = scenes.filter(is_check=True).count()
    effects.add("checks", checks, "check scene", "This includes {}.")
    effects.say("This cannot be undone. To keep a copy, export the project's archive first.")
    return effects


@transaction.atomic
def remove(by: Member, scenes: QuerySet[Scene]) -> None:
    """A few go at once, the rest by a job."""
    casting.lock(by.project)
    history.record(by, "scenes", f"Removed {history.scenes(scenes)}.")
    ids = list(scenes.order_by("id").values_list("id", flat=True))
    delete_scenes(ids[:_BATCH])
    if rest := ids[_BATCH:]:
        Scene.objects.filter(pk__in=rest).update(free_slots=0)
        remove_job.enqueue(by.project_id, scenes=rest)


@transaction.atomic
def delete_scenes(ids: Sequence[int]) -> None:
    scenes = Scene.with_hidden.filter(pk__in=ids)
    changes.lock_all(scenes)
    scenes.delete()


def delete_in_batches(ids: Sequence[int], run: Run) -> None:
    for done, some in enumerate(batches(ids, _BATCH)):
        run.progress(done * _BATCH / len(ids), "Deleting scenes")
        delete_scenes(some)


@job_kind("remove_scenes")
def remove_job(run: Run) -> None:
    delete_in_batches(run.job.arguments["scenes"], run)


def preview_rules(project: Project, overlap: int | None, plural_policy: str | None) -> Effects:
    """With both, the policy's figures are of the answers that count today."""
    effects = Effects()
    if overlap not in (None, project.overlap):
        _add_overlap(effects, project, Project(overlap=overlap))
    if plural_policy and plural_policy != project.plural_policy:
        _add_policy(effects, project, plural_policy)
    if effects.lines:
        effects.say(f"{_KEPT} You can change it back.")
    return effects


def _add_overlap(effects: Effects, project: Project, then: Project) -> None:
    answers = Answer.objects.filter(project=project)
    extras = answers.filter(standing=Answer.Standing.EXTRA).values_list("scene_id", flat=True)
    leases = answers.filter(lease_until__isnull=False, is_check=False)
    spare, leased = Counter(extras), Counter(leases.values_list("scene_id", flat=True))
    reopened = []
    more = fewer = taken = ready = needless = 0
    for scene in Scene.objects.filter(project=project, final=False, closed=False):
        before = max(scene.wanted(project) - scene.counted, 0)
        lacking = max(scene.wanted(then) - scene.counted, 0)
        filled = min(spare[scene.pk], max(lacking - leased[scene.pk], 0))
        after = lacking - filled
        taken += filled
        more, fewer = more + max(after - before, 0), fewer + max(before - after, 0)
        ready += before > 0 and not after
        needless += max(min(leased[scene.pk], before) - after, 0)
        reopened += [scene.pk] if after and not before else []
    effects.add("more_answers", more, "more answer", "{} will be needed.")
    effects.add("fewer_answers", fewer, "answer", "{} will no longer be needed.")
    effects.add("extras", taken, "extra answer", "{} will now count.")
    effects.add("settled", ready, "open scene", "{} will be settled with the answers so far.")
    effects.add("needless", needless, "answer", "{} in progress will be kept, but only as extra.")
    effects.add("reopened", len(reopened), "settled scene", "{} will open again.")
    _add_unsettled(effects, Scene.objects.filter(pk__in=reopened))
    annotators = project.members.filter(active=True, paused=False, role=Role.ANNOTATOR).count()
    if more and annotators < then.overlap:
        effects.say(
            f"Each scene needs {then.overlap} different people, and the project has "
            f"{history.count(annotators, 'active annotator')}."
        )


def _add_policy(effects: Effects, project: Project, policy: str) -> None:
    now, then = settled_under(project.plural_policy), settled_under(policy)
    undecided = Disagreement.objects.filter(project=project, decided=False)
    scenes = undecided.values("scene_id").annotate(
        before=Count("id", filter=~now), after=Count("id", filter=~then)
    )
    open_spans = list(scenes.values_list("before", "after"))
    disputed, united = undecided.filter(now, ~then), undecided.filter(then, ~now)
    effects.add(
        "disputed", disputed.count(), "union label", "{} will go to the experts as disputed."
    )
    effects.add("united", united.count(), "open dispute", "{} will be settled by union.")
    incomplete = sum(not before and after > 0 for before, after in open_spans)
    effects.add("incomplete", incomplete, "complete scene", "{} will wait for an expert again.")
    complete = sum(before > 0 and not after for before, after in open_spans)
    effects.add("complete", complete, "scene", "{} will become complete.")
