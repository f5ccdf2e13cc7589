"""What people disagree on, and how it was settled."""

from collections import Counter
from typing import Any

from django.db.models import Count, Q

from annotator.adjudication.models import Confusion, Disagreement
from annotator.adjudication.scene_counts import stored_counts
from annotator.corpus.models import Entity, Project
from annotator.dashboard.progress import partial_answers, resolution

TOP = 25


def _united_under(policy: str) -> Q:
    """What the rules settle even with union off, they settle by majority or by the model."""
    return Disagreement.settled_under(policy) & ~Disagreement.settled_under("expert")


def report(project: Project) -> dict[str, Any]:
    marked: Counter[str] = Counter()
    overlapping = 0
    for counts in stored_counts(project):
        marked.update(counts.words)
        overlapping += counts.overlapping
    rows = Disagreement.objects.filter(project=project)
    by_word = rows.values_list("words").annotate(
        differing=Count("id"), left_unmarked=Count("id", filter=Q(unmarked=True))
    )
    united = _united_under(project.plural_policy)
    unsettled = ~Disagreement.settled_under(project.plural_policy)
    totals = rows.aggregate(
        differing=Count("id"),
        for_experts=Count("id", filter=unsettled),
        united=Count("id", filter=united),
        united_but_decided=Count("id", filter=united & Q(decided=True)),
        could_unite=Count("id", filter=_united_under("union") & unsettled),
    )
    routes = resolution(project)
    by_model = {"by_model": rows.filter(by_model=True).count()} if "model" in routes else {}
    return {
        "spans": marked.total(),
        **totals,
        "disputes": totals["for_experts"] - overlapping,
        "words": [
            {"words": words, "differing": differing, "unmarked": unmarked, "spans": marked[words]}
            for words, differing, unmarked in by_word.order_by("-differing", "words")[:TOP]
        ],
        "confused": _most_confused(project),
        "routes": routes,
        **by_model,
        **partial_answers(project),
    }


def _most_confused(project: Project) -> list[dict[str, Any]]:
    pairs = Confusion.objects.filter(project=project).values_list("first", "second")
    top = pairs.annotate(spans=Count("id")).order_by("-spans", "first", "second")[:TOP]
    entities = Entity.objects.filter(project=project, scene=None).values_list("id", "name")
    names = {Confusion.GENERIC: "#GENERIC#", **dict(entities)}
    return [
        {"pair": f"{first}:{second}", "names": [names.get(first), names.get(second)], "spans": n}
        for first, second, n in top
    ]
