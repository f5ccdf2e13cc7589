"""What the open scenes will still take, under the project's way of labelling or another."""

from copy import copy
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, Q

from annotator.adjudication import model_say
from annotator.annotation import checks
from annotator.annotation.models import Answer
from annotator.corpus.models import Project, Role, Scene
from annotator.dashboard.rates import rates_of
from annotator.dashboard.sizes import ArrayLength, sizes_of
from annotator.dashboard.speed import Speed, partial_work


@dataclass
class Work:
    """Expected values, so not whole numbers."""

    full_answers: float = 0
    partial_answers: float = 0
    #: In mentions of a full answer; see `speed`.
    full: float = 0
    partial: float = 0
    #: The spans that partial answers are asked for.
    asked: float = 0
    #: Check scenes that are mixed in, each as much work as the mean answer.
    check_answers: float = 0
    #: The mentions that will be settled by two or more people alone, by them with the model
    #: breaking ties, and with the model as the second annotator.
    by_people: float = 0
    with_ties: float = 0
    with_second: float = 0

    @property
    def with_checks(self) -> float:
        """The factor by which check scenes add to the work."""
        answers = self.full_answers + self.partial_answers
        return 1 + self.check_answers / answers if answers else 1

    def seconds(self, speed: Speed) -> float:
        return (self.full * speed.full + self.partial * speed.partial) * self.with_checks


class OpenScenes:
    """Read once, for any number of estimates."""

    def __init__(self, project: Project) -> None:
        self.project, self.sizes = project, sizes_of(project)
        self.rates = rates_of(project, self.sizes)
        partial = Q(answers__standing=Answer.Standing.COUNTED, answers__asked__isnull=False)
        waiting = Scene.objects.filter(project=project, state=Scene.State.OPEN)
        self.partials = dict(waiting.filter(partial).values_list("id").annotate(Count("answers")))
        self.scenes: list[Any] = list(
            waiting.annotate(
                checked=F("model_check__version"),
                to_ask=ArrayLength("model_check__to_ask__spans"),
            )
        )
        self.check_scenes = checks.usable(project).count()

    @property
    def missing_answers(self) -> int:
        """Without the partial ones that first answers have yet to call for."""
        return sum(max(scene.wanted(self.project) - scene.counted, 0) for scene in self.scenes)

    def work(self, checking: str, assume_model: bool = False) -> Work:
        """With `assume_model`, as if every unanswered scene will have a model check in time."""
        then, work = copy(self.project), Work()
        then.checking = checking
        if checking != Project.Checking.NONE:
            then.overlap = max(then.overlap, 2)
        for scene in self.scenes:
            has_check = scene.checked is not None or (assume_model and not scene.counted)
            has_say = has_check and checking != Project.Checking.NONE and not scene.held_out
            self._add(work, scene, then, has_say)
        work.check_answers = self._check_answers(work.full_answers + work.partial_answers)
        return work

    def _add(self, work: Work, scene: Any, then: Project, has_say: bool) -> None:
        size = self.sizes.mentions.get(scene.pk, 1)
        done = scene.counted - self.partials.get(scene.pk, 0)
        second = has_say and model_say.may_be_second(scene, then)
        partial, asked = 0.0, 0.0
        if scene.counted and then.checking == self.project.checking:
            # Settling has already worked out what it needs.
            second, full = scene.needs is not None and second, scene.wanted(then) - scene.counted
            if second and scene.to_ask:
                full, partial, asked = full - 1, 1, scene.to_ask
        elif second and scene.min_answers < 2:
            full = 1 - done
            partial, asked = 1 - (1 - self.rates.open) ** size, self.rates.open * size
        else:
            full = scene.wanted_with(then.overlap) - done
        work.full_answers += max(full, 0)
        work.full += max(full, 0) * size
        work.partial_answers += partial
        work.partial += partial_work(partial * size, asked)
        work.asked += asked
        if second:
            work.with_second += size
        elif has_say:
            work.with_ties += size
        elif scene.wanted_with(then.overlap) > 1:
            work.by_people += size

    def _check_answers(self, answers: float) -> float:
        """Nobody gets a check scene twice, so a few of them run out."""
        if not (self.check_scenes and answers):
            return 0
        project = self.project
        members = project.members.filter(
            role=Role.ANNOTATOR, active=True, excluded=False, paused=False, in_pilot=False
        ).annotate(
            done=Count("answers", filter=Q(answers__latest__isnull=False)),
            had=Count("answers", filter=Q(answers__is_check=True)),
        )
        people = list(members.values_list("done", "had")) or [(0, 0)] * project.overlap
        early_rate, rate = (min(r, 0.99) for r in (project.newcomer_check_rate, project.check_rate))
        total, share = 0.0, answers / len(people)
        for done, had in people:
            early = min(share, max(checks.NEWCOMER_SCENES - done, 0) * (1 - early_rate))
            due = early * early_rate / (1 - early_rate) + (share - early) * rate / (1 - rate)
            due += 0 if done else project.qualification_scenes
            total += min(due, max(self.check_scenes - had, 0))
        return total
