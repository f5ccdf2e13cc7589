"""What a project's suggestions should be made from, and the scenes where they were not."""

import hashlib
import json
from dataclasses import dataclass
from typing import Self

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from annotator.annotation import leases
from annotator.annotation.models import Answer
from annotator.corpus.language import lexicon_of
from annotator.corpus.models import Entity, Project, Scene
from annotator.learning.models import RULES, STARTER, Choice, champion_of
from annotator.learning.seen import Seen

_CAST_COLUMNS = (
    *("id", "name", "kind", "aliases", "description", "work", "shared"),
    *("merged_into", "split_from", "episodes"),
)


@dataclass(frozen=True)
class Basis:
    """Stored suggestions carry its digest. So no edit is missed, and ten cost one run."""

    project: Project
    active: Choice
    #: Of the cast and the lexicon, and of whether the rules suggest or only stand in.
    digest: str

    @classmethod
    def now(cls, project_id: int) -> Self:
        project = Project.objects.get(pk=project_id)
        active = champion_of(project).choice
        cast = Entity.objects.filter(Q(scene=None) | Q(merged_into__isnull=False), project=project)
        rows = list(cast.order_by("id").values_list(*_CAST_COLUMNS))
        # Apart, so that a cast without groups keeps the digest that its suggestions carry.
        groups = cast.filter(group=True).order_by("id").values_list("id", "members", "all_known")
        described = json.dumps([rows, lexicon_of(project).to_json(), active == RULES, *groups])
        return cls(project, active, hashlib.sha256(described.encode()).hexdigest()[:16])

    def holds(self) -> bool:
        return self == self.now(self.project.pk)

    def served(self) -> QuerySet[Scene]:
        """The scenes that annotators may get, the next one first."""
        served = Q(state=Scene.State.OPEN, final=False) | Q(is_check=True)
        scenes = Scene.objects.filter(served, project=self.project)
        return scenes.order_by(*leases.serving_order(self.project.least_sure_first))

    def unmarked(self) -> QuerySet[Scene]:
        """Those that wait for the rules.

        A corrected scene starts over, unless it would lose a model's suggestions for good.
        """
        corrected = Q(suggestions__text_version__lt=F("text__version"))
        by_rules = Q(suggestions__version=0, suggestions__starter=False)
        stale = corrected | ~Q(suggestions__spans_digest=self.digest)
        replaceable = Q(is_check=True) | ~_opened()
        wanted = Q(suggestions=None) | (corrected & by_rules) | (stale & replaceable)
        return self.served().filter(wanted)

    def outdated(self, choice: Choice) -> QuerySet[Scene]:
        """Those that wait for this model: the active one or, for some check scenes, the starter."""
        scenes = self.served().filter(split=Scene.Split.TRAIN)
        if self.active == RULES or choice not in (self.active, STARTER):
            return scenes.none()
        scenes = self._without(scenes, self.active)
        checks = scenes.filter(is_check=True)
        check_ids = set(checks.values_list("id", flat=True))
        known = Seen.by(self.active).among(checks) if check_ids else set()
        if choice != self.active:
            # Its suggestions look like a version's, where the rules' would give the check away.
            left = self._without(checks.filter(pk__in=known), STARTER)
            fair = set(left.values_list("id", flat=True)) - Seen.by(STARTER).among(left)
            return left.filter(pk__in=fair)
        # A reopened scene must not get its earlier answers back as suggestions.
        answered = scenes.filter(is_check=False, counted__gt=0).values_list("id", flat=True)
        reopened = set(answered).intersection(choice.version.scenes if choice.version else ())
        ordinary = Q(is_check=False) & ~_opened() & ~Q(pk__in=reopened)
        return scenes.filter(ordinary | Q(pk__in=check_ids - known))

    def _without(self, scenes: QuerySet[Scene], choice: Choice) -> QuerySet[Scene]:
        done = Q(
            suggestions__version=choice.number,
            suggestions__starter=choice.starter,
            suggestions__content_digest=self.digest,
            suggestions__text_version=F("text__version"),
        )
        return scenes.filter(Q(suggestions=None) | ~done)


def _opened() -> Exists:
    """Someone was shown its suggestions. An imported answer was shown none."""
    return Exists(Answer.objects.filter(scene=OuterRef("pk"), skipped=False, shown__isnull=False))
