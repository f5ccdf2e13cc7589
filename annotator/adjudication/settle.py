"""Stores what the rules make of scenes. Running it again changes nothing."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any

from django.utils import timezone

from annotator import memory
from annotator.adjudication import findings
from annotator.adjudication.agreement import count_pairs
from annotator.adjudication.cases import Case, load_cases
from annotator.adjudication.models import Settlement
from annotator.corpus import text
from annotator.corpus.labels import Labels, store_labels
from annotator.corpus.models import Project, Scene
from annotator.corpus.signals import scenes_completed

_DERIVED = ["people", "pairs", "assisted", "routes", "audits", "flags", "findings", "digest"]


def settle(project: Project, scene_ids: Sequence[int], **signal: Any) -> None:
    cases = load_cases(project, scene_ids)
    settled = {case.scene.pk: labels(case) for case in cases}
    store_labels([case.scene for case in cases], settled)
    settlements = list(map(_settlement, cases))
    findings.store(cases, settled)
    Settlement.objects.bulk_create(
        settlements,
        update_conflicts=True,
        update_fields=_DERIVED,
        unique_fields=["scene"],
    )
    moved = defaultdict(list)
    for case in cases:
        if (now := standing(case)) != (case.scene.state, case.scene.disputes):
            moved[now].append(case.scene.pk)
    for (state, disputes), ids in moved.items():
        completed_at = timezone.now() if state == Scene.State.COMPLETE else None
        Scene.objects.filter(pk__in=ids).update(
            state=state, disputes=disputes, completed_at=completed_at
        )
    if (Scene.State.COMPLETE, 0) in moved:
        scenes_completed.send(Scene, project=project)
    memory.release(case.scene for case in cases)


def labels(case: Case) -> Labels:
    return {span: (o.entities, o.how) for span, o in case.outcomes.items() if o.entities and o.how}


def standing(case: Case) -> tuple[Scene.State, int]:
    """The scene's state, and its open disputes; overlapping spans make one."""
    disputes = len({o.dispute for o in case.outcomes.values() if o.disputed})
    if not case.ready:
        return Scene.State.OPEN, 0
    return Scene.State.DISPUTED if disputes else Scene.State.COMPLETE, disputes


def _settlement(case: Case) -> Settlement:
    settlement = case.settlement
    members = [answer.member_id for answer in case.answers]
    words = partial(text.words, case.scene.text.utterances)
    settlement.pairs = count_pairs(case.sets, members, words)
    settlement.assisted = any(answer.assisted_by is not None for answer in case.answers)
    settlement.routes = Counter(outcome.how or "disputed" for outcome in case.outcomes.values())
    settlement.audits = len(case.pending_audits)
    settlement.flags = len(case.flags) if case.ready else 0
    return settlement
