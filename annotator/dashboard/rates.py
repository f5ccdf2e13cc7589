"""How often a mention takes more than its first answers: here so far, or else in a simulation."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, Q

from annotator.adjudication.models import Disagreement
from annotator.annotation.models import Answer
from annotator.corpus.models import Project, Scene
from annotator.dashboard.sizes import ArrayLength, Sizes

#: A rate is the project's own once it rests on this many mentions.
MIN_MENTIONS = 300
#: Of the ties that two full answers would have, those in which the first differs from the model.
#: The others never come up where the model is the second annotator.
TIES_IF_SECOND = 0.5
_POLICIES = Project.PluralPolicy.values


@dataclass(frozen=True)
class Differences:
    """The shares of mentions on which the answers differ, by what becomes of them."""

    #: By the strictest plural policy that settles them; "" for those that none does.
    by_policy: dict[str, float]
    #: Ties that the checking model breaks. They are not in `by_policy`.
    by_model: float = 0
    own: bool = False

    @property
    def total(self) -> float:
        return sum(self.by_policy.values()) + self.by_model

    def disputed(self, policy: str) -> float:
        unsettled = ["", *_POLICIES[: _POLICIES.index(policy)]]
        return sum(self.by_policy.get(each, 0) for each in unsettled)

    def united(self, policy: str) -> float:
        return self.disputed(Project.PluralPolicy.EXPERT) - self.disputed(policy)


@dataclass(frozen=True)
class Rates:
    without_model: Differences
    with_model: Differences
    #: The share of mentions that a second person is asked for, where the model is the second.
    open: float
    own_open: bool = False


#: What `scripts/bench effort worked-out` finds, with a large language model checking.
SIMULATED = Rates(
    Differences({"": 0.118, "union": 0.008, "cautious": 0.022}),
    Differences({"": 0.019, "union": 0.004, "cautious": 0.008}, by_model=0.112),
    open=0.204,
)


def rates_of(project: Project, sizes: Sizes) -> Rates:
    scenes = Scene.objects.filter(project=project, final=False)
    compared = scenes.exclude(state=Scene.State.OPEN).filter(
        Q(counted__gt=1) | Q(needs__isnull=False, counted=1)
    )
    second = Q(needs__isnull=False)
    checked = Q(model_check__isnull=False, split=Scene.Split.TRAIN)
    if project.checking == Project.Checking.NONE:
        checked = Q(pk=None)

    def size(chosen: Q) -> float:
        return sum(
            sizes.mentions.get(pk, 0) for pk in compared.filter(chosen).values_list("id", flat=True)
        )

    def differences(chosen: Q, simulated: Differences) -> Differences:
        if (mentions := size(chosen)) < MIN_MENTIONS:
            return simulated
        rows = Disagreement.objects.filter(scene__in=compared.filter(chosen))
        found: Counter[str] = Counter()
        for policy, by_model, n in rows.values_list("strictest_policy", "by_model").annotate(
            Count("id")
        ):
            found["model" if by_model else policy] += n
        by_policy = {policy: found[policy] / mentions for policy in ["", *_POLICIES]}
        in_full = mentions - (1 - TIES_IF_SECOND) * size(chosen & second)
        return Differences(by_policy, found["model"] / in_full, own=True)

    answers = Answer.objects.filter(
        scene__in=compared.filter(second), standing=Answer.Standing.COUNTED, asked__isnull=False
    )
    asked = sum(answers.values_list(ArrayLength("asked__spans"), flat=True))
    own_open = (mentions := size(second)) >= MIN_MENTIONS
    return Rates(
        differences(~checked, SIMULATED.without_model),
        differences(checked, SIMULATED.with_model),
        min(asked / mentions, 1) if own_open else SIMULATED.open,
        own_open,
    )
