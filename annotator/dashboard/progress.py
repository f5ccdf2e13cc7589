"""How far a project is, and how its labels were settled."""

from collections import Counter
from typing import Any

from django.db.models import Count, Q, Sum

from annotator.adjudication.models import ROUTES
from annotator.adjudication.scene_counts import stored_counts
from annotator.annotation.models import Answer
from annotator.corpus.models import Label, Project, Scene


def resolution(project: Project) -> dict[str, int]:
    """How many labels were settled in each way, and how many disputes are open."""
    found = Counter(project.scenes.aggregate(disputed=Sum("disputes", default=0)))
    for counts in stored_counts(project):
        found.update(counts.labels)
    checked = project.checking != Project.Checking.NONE
    return {r: found[r] for r in ROUTES if r != Label.How.MODEL or checked or found[r]}


def partial_answers(project: Project) -> dict[str, int]:
    """A report's field of that name, which a project without a checking model lacks."""
    counted = Answer.objects.filter(project=project, standing=Answer.Standing.COUNTED)
    count = counted.filter(asked__isnull=False).count()
    return {"partial_answers": count} if count or project.checking != Project.Checking.NONE else {}


def report(project: Project) -> dict[str, Any]:
    is_open = Q(state=Scene.State.OPEN)
    return {
        **Scene.objects.filter(project=project).aggregate(
            scenes=Count("id"),
            unanswered=Count("id", filter=is_open & Q(counted=0)),
            partly_answered=Count("id", filter=is_open & Q(counted__gt=0)),
            disputed=Count("id", filter=Q(state=Scene.State.DISPUTED)),
            complete=Count("id", filter=Q(state=Scene.State.COMPLETE)),
            settling=Count("id", filter=Q(stale=True)),
            answers=Sum("counted", default=0),
            open_disputes=Sum("disputes", default=0),
            pending_audits=Sum("settlement__audits", default=0),
        ),
        **project.labels.aggregate(
            labels=Count("id"), plural_labels=Count("id", filter=Q(plural=True))
        ),
    }
