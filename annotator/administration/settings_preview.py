"""What other rules for settling would do to the work so far."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import Any

from django.db.models import Q, QuerySet

from annotator.adjudication.annotated_scenes import AnnotatedScene
from annotator.adjudication.counted_answers import load_answers
from annotator.adjudication.extras import with_answers
from annotator.adjudication.models import Disagreement
from annotator.adjudication.preview import (
    Difference,
    annotated_scenes,
    say_missing_answers,
    say_states,
    stale,
)
from annotator.administration.reopening import KEPT
from annotator.annotation import slots
from annotator.annotation.models import Answer
from annotator.corpus import projects
from annotator.corpus.effects import Effects
from annotator.corpus.models import Label, Project, Scene
from models_ml.scenes import Span

_CHECKING = {"checking", "double_share"}
#: Each audited share, and the labels that it draws from.
_AUDITED = {
    "union_audit": Label.How.UNION,
    "agreed_audit": Label.How.AGREED,
    "model_audit": Label.How.MODEL,
}


def preview(project: Project, values: Mapping[str, Any]) -> Effects:
    then, effects = copy(project), Effects()
    vars(then).update(values)
    projects.check_rules(then.overlap, then.checking)
    new = {name for name, value in values.items() if getattr(project, name) != value}
    if not new:
        return effects
    fitting = slots.extras_that_fit(then, project.scenes.all()) if "overlap" in new else []
    extras = load_answers(Answer.objects.filter(pk__in=fitting))
    leases = project.answers.filter(lease_until__isnull=False, is_check=False)
    leased = defaultdict(list)
    for scene_id, asked in leases.values_list("scene_id", "asked"):
        leased[scene_id].append(asked is not None)
    found, needless, gained, lost = Difference(), 0, 0, 0
    drawn, withdrawn = 0, 0
    for before in annotated_scenes(project, _reached(project, then, new)):
        after = with_answers(replace(before, project=then), extras[before.scene.pk])
        after = found.add(before, after)
        own = leased[before.scene.pk]
        needless += max(_will_count(own, before) - _will_count(own, after), 0)
        gained += len(_by_model(after) - _by_model(before))
        lost += len(_by_model(before) - _by_model(after))
        if new & _AUDITED.keys():
            drawn += len(after.pending_audits - before.pending_audits)
            withdrawn += len(before.pending_audits - after.pending_audits)

    if new & _CHECKING:
        effects.add("by_model", gained, "label", "{} will rest on the checking model.")
        effects.add("not_by_model", lost, "label", "{} will no longer rest on the model.")
    if new & {"overlap", *_CHECKING}:
        effects.add("more_answers", found.more_answers, "more answer", "{} will be needed.")
        effects.add("fewer_answers", found.fewer_answers, "answer", "{} will no longer be needed.")
        effects.add("extras", len(fitting) + found.extras, "extra answer", "{} will now count.")
        sentence = "{} will be settled with the answers so far."
        effects.add("settled", found.settled, "open scene", sentence)
        sentence = "{} in progress will be kept, but only as extra."
        effects.add("needless", needless, "answer", sentence)
        effects.add("reopened", found.reopened, "settled scene", "{} will open again.")
        say_missing_answers(effects, found, project)
        effects.add("disputed", found.new_disputes, "new dispute", "{} will go to the experts.")
        effects.add("united", found.ended_disputes, "open dispute", "{} will end.")
    elif "plural_policy" in new:
        sentence = "{} will go to the experts as disputed."
        effects.add("disputed", found.new_disputes, "union label", sentence)
        effects.add("united", found.ended_disputes, "open dispute", "{} will be settled by union.")
    if new & _AUDITED.keys():
        sentence = "{} will go to the experts for an audit. Complete scenes stay complete."
        effects.add("more_audits", drawn, "settled label", sentence)
        sentence = "{} will leave the experts' queue. Finished audits still count."
        effects.add("fewer_audits", withdrawn, "waiting audit", sentence)
    say_states(effects, found)
    if effects.lines:
        effects.say(f"{KEPT} You can change it back.")
    return effects


def _reached(project: Project, then: Project, new: set[str]) -> QuerySet[Scene]:
    """Leaves out the scenes that cannot change, to save time."""
    was, will = (Disagreement.settled_under(each.plural_policy) for each in (project, then))
    moved = was & ~will | will & ~was
    differing = Disagreement.objects.filter(moved, project=project, decided=False)
    scenes = Scene.objects.filter(pk__in=differing.values("scene_id")) | stale(project)
    if "overlap" in new:
        short = Q(state=Scene.State.OPEN) | Q(counted__lt=then.overlap) | Q(needs__isnull=False)
        scenes |= Scene.objects.filter(short, project=project, final=False, closed=False)
    if new & _CHECKING:
        scenes |= Scene.objects.filter(project=project, model_check__isnull=False)
    for share in new & _AUDITED.keys():
        labels = project.labels.filter(how=_AUDITED[share])
        if getattr(then, share) < getattr(project, share):
            labels = labels.filter(scene__settlement__audits__gt=0)
        scenes |= Scene.objects.filter(pk__in=labels.values("scene_id"))
    return scenes


def _will_count(partial: Sequence[bool], annotated: AnnotatedScene) -> int:
    """Of the answers in progress, each given as whether it is partial."""
    of_use = len(partial) if annotated.to_ask else partial.count(False)
    return min(of_use, annotated.missing)


def _by_model(annotated: AnnotatedScene) -> set[Span]:
    return {span for span, (_, how) in annotated.labels.items() if how == Label.How.MODEL}
