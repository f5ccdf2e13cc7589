"""Where the checking model has a say, and how many answers a scene then needs."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from annotator.annotation.models import ModelCheck
from annotator.corpus.models import Project, Scene
from annotator.lib.hashing import draw
from models_ml.scenes import Span


class ModelName(NamedTuple):
    """A model that suggests or checks. Version 0 is the starter, or else the rules."""

    version: int
    starter: bool = False
    source: str = ""

    @property
    def is_rules(self) -> bool:
        return not (self.version or self.starter)

    def is_related_to(self, other: "ModelName") -> bool:
        """Trained versions are versions of one model, and may all descend from the starter."""
        return self.source == other.source and self.is_rules == other.is_rules


def has_say(
    check: ModelCheck, scene: Scene, project: Project, shown: Sequence[ModelName | None]
) -> bool:
    """`shown` has the model whose entities each counted answer was shown."""
    own = ModelName(check.version, check.starter, check.source)
    unseen = not any(each and own.is_related_to(each) for each in shown)
    is_on = project.checking != Project.Checking.NONE
    return is_on and unseen and not (scene.held_out or scene.final)


def may_be_second(scene: Scene, project: Project) -> bool:
    """The other scenes get full answers, from which agreement is measured."""
    doubled = scene.in_pilot or draw("doubled", scene.key) < project.double_share
    return project.checking == Project.Checking.SECOND and not doubled


def needs(
    full: int, partial: int, overlap: int, second: bool, unanswered: Collection[Span]
) -> int | None:
    """`Scene.needs`, given the counted answers and the open spans that no second person has had."""
    if second:
        return full + partial + (not full or bool(unanswered))
    return overlap + partial if partial else None
