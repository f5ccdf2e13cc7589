"""What sending some scenes would cost."""

from typing import NamedTuple

from django.db.models import Sum

from annotator.corpus.models import Project
from annotator.learning.llm import setup, wanted
from annotator.learning.llm.models import Reply, language_model_of
from annotator.learning.llm.prompts import Briefing
from models_ml.llm.labeller import Labeller

#: So many scenes are read, from all through the story: a request must stay quick.
_SAMPLE = 30


class Estimate(NamedTuple):
    scenes: int
    tokens: int


def estimate(project: Project, scope: wanted.Scope) -> Estimate:
    """It contacts nothing."""
    labeller = Labeller(setup.server_of(language_model_of(project)))
    ids = list(wanted.offered(project, scope).order_by("position").values_list("id", flat=True))
    size = min(_SAMPLE, len(ids))
    sample = [ids[int((place + 0.5) * len(ids) / size)] for place in range(size)]
    asked = Briefing.now(project).ask(sample)
    if not asked:
        return Estimate(0, 0)
    each = labeller.estimate([one.question for one in asked]).total / len(asked)
    return Estimate(len(ids), round(each * len(ids) * _correction(project)))


def _correction(project: Project) -> float:
    """Models cut text into tokens in different ways, and some think before they answer."""
    replies = Reply.objects.filter(scene__project=project, tokens__gt=0, estimated__gt=0)
    sums = replies.aggregate(paid=Sum("tokens"), expected=Sum("estimated"))
    return sums["paid"] / sums["expected"] if sums["expected"] else 1
