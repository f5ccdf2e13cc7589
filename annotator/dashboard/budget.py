"""The hours that the rest of the project will take, under each way of labelling it."""

from typing import Any

from django.db.models import Sum

from annotator.corpus.models import Project, Scene
from annotator.dashboard.periods import HOUR
from annotator.dashboard.rates import TIES_IF_SECOND, Rates
from annotator.dashboard.speed import MIN_ANSWERS, READING, Speed, timed_answers
from annotator.dashboard.work_left import OpenScenes, Work

#: Guesses, from quick to slow: nobody was timed. Both include reading the text.
SECONDS_PER_MENTION = (4.0, 10.0)
SECONDS_PER_DECISION = (15.0, 45.0)


def report(project: Project) -> dict[str, Any]:
    left = OpenScenes(project)
    timed = timed_answers(project, left.sizes)
    own = Speed.of(timed) if sum(not each.partial for each in timed) >= MIN_ANSWERS else None
    speeds = [own, own] if own else [Speed(each, each) for each in SECONDS_PER_MENTION]
    waiting = Scene.objects.filter(project=project).aggregate(
        disputes=Sum("disputes", default=0), audits=Sum("settlement__audits", default=0)
    )
    options = []
    for checking in Project.Checking.values:
        work = left.work(checking, assume_model=True)
        for policy in Project.PluralPolicy.values:
            decisions = waiting["disputes"] + _disputes(work, left.rates, policy)
            audits = waiting["audits"] + _audits(work, left.rates, policy, project)
            expert_hours = [(decisions + audits) * each / HOUR for each in SECONDS_PER_DECISION]
            options.append(
                {
                    "checking": checking,
                    "plural_policy": policy,
                    "full_answers": round(work.full_answers),
                    "partial_answers": round(work.partial_answers),
                    "check_answers": round(work.check_answers),
                    "judgements": round((work.full + work.asked) * work.with_checks),
                    "decisions": round(decisions),
                    "audits": round(audits),
                    "annotator_hours": [work.seconds(speed) / HOUR for speed in speeds],
                    "expert_hours": expert_hours,
                }
            )
    ids = [scene.pk for scene in left.scenes]
    return {
        "scenes": len(ids),
        "mentions": round(sum(left.sizes.mentions.get(pk, 0) for pk in ids)),
        "guessed_scenes": len(left.sizes.guessed.intersection(ids)),
        "unmarked_scenes": len(left.sizes.unmarked.intersection(ids)),
        "check_scenes": left.check_scenes,
        "seconds_per_mention": [speed.full for speed in speeds],
        "seconds_per_decision": list(SECONDS_PER_DECISION),
        "reading_share": READING,
        "open_share": left.rates.open,
        "measured": {
            "speed": own is not None,
            "disputes": left.rates.without_model.own,
            "disputes_with_model": left.rates.with_model.own,
            "open_share": left.rates.own_open,
        },
        "options": options,
    }


def _disputes(work: Work, rates: Rates, policy: str) -> float:
    checked = work.with_ties + work.with_second
    without, with_model = rates.without_model.disputed(policy), rates.with_model.disputed(policy)
    return work.by_people * without + checked * with_model


def _audits(work: Work, rates: Rates, policy: str, project: Project) -> float:
    alone, helped = rates.without_model, rates.with_model
    checked = work.with_ties + work.with_second
    united = work.by_people * alone.united(policy) + checked * helped.united(policy)
    ties = helped.by_model * TIES_IF_SECOND
    by_model = work.with_ties * helped.by_model + work.with_second * (1 - rates.open + ties)
    agreed = (
        work.by_people * max(1 - alone.total, 0)
        + work.with_ties * max(1 - helped.total, 0)
        + work.with_second * max(rates.open - ties - sum(helped.by_policy.values()), 0)
    )
    return (
        united * project.union_audit
        + by_model * project.model_audit
        + agreed * project.agreed_audit
    )
