"""What another overlap or plural policy would do to the work so far."""

from collections import Counter

from django.db.models import Count

from annotator.adjudication.dashboard.disagreements import settled_under
from annotator.adjudication.models import Disagreement
from annotator.adjudication.scenes.reopening import KEPT, add_unsettled
from annotator.annotation.models import Answer
from annotator.corpus import history
from annotator.corpus.effects import Effects
from annotator.corpus.models import Project, Role, Scene


def preview(project: Project, overlap: int | None, plural_policy: str | None) -> Effects:
    """With both, the policy's figures are of the answers that count today."""
    effects = Effects()
    if overlap not in (None, project.overlap):
        _add_overlap(effects, project, Project(overlap=overlap))
    if plural_policy and plural_policy != project.plural_policy:
        _add_policy(effects, project, plural_policy)
    if effects.lines:
        effects.say(f"{KEPT} You can change it back.")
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
    add_unsettled(effects, Scene.objects.filter(pk__in=reopened))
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
