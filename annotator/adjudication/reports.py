"""A project's progress and agreement, added up from what settling stored."""

from collections import Counter
from typing import Any

from django.db.models import Count, Q, Sum

from annotator.adjudication.agreement import Tally
from annotator.adjudication.models import Settlement
from annotator.corpus.models import Label, Project, Scene

ROUTES = [*Label.How.values, "disputed"]


def agreement(project: Project) -> dict[str, Any]:
    tallies = {True: Tally(), False: Tally()}
    scenes: Counter[bool] = Counter()
    routes: Counter[str] = Counter()
    rows = Settlement.objects.filter(project=project).order_by("scene_id")
    for pairs, assisted, counts in rows.values_list("pairs", "assisted", "routes").iterator():
        routes.update(counts)
        scenes[assisted] += bool(pairs)
        for pair in pairs:
            tallies[assisted].add(pair)
    return {
        "scenes": scenes.total(),
        **(tallies[True] + tallies[False]).report(),
        "assisted": {"scenes": scenes[True], **tallies[True].report()},
        "unassisted": {"scenes": scenes[False], **tallies[False].report()},
        "resolution": {route: routes[route] for route in ROUTES},
    }


def progress(project: Project) -> dict[str, Any]:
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
