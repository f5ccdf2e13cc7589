"""What a change would do to scenes, found by settling each in memory with and without it.

Nothing is written and no lock is held, so a large preview holds no annotator up.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.db.models import Exists, QuerySet

from annotator.adjudication import extras, queue
from annotator.adjudication.annotated_scenes import AnnotatedScene, load_annotated
from annotator.corpus.effects import Effects
from annotator.corpus.models import Project, Scene
from annotator.lib.batches import batches

_BATCH = 200


def annotated_scenes(project: Project, scenes: QuerySet[Scene]) -> Iterator[AnnotatedScene]:
    for ids in batches(list(scenes.values_list("id", flat=True)), _BATCH):
        for annotated in load_annotated(project, ids):
            # As settling would have it: a stale scene's own count may be out of date.
            annotated.scene.counted = len(annotated.answers)
            yield annotated


def stale(project: Project) -> QuerySet[Scene]:
    """What is stored about these cannot tell whether a change reaches them."""
    return Scene.objects.filter(project=project, stale=True)


@dataclass
class Difference:
    """Added up over scenes."""

    #: Scenes that come to lack answers, and the labels that they lose meanwhile.
    reopened: int = 0
    unsettled_labels: int = 0
    #: Open scenes that come to have all their answers.
    settled: int = 0
    #: In the scenes that have all their answers afterwards.
    new_labels: int = 0
    lost_labels: int = 0
    new_disputes: int = 0
    ended_disputes: int = 0
    #: Scenes that become complete, and complete ones that become disputed.
    complete: int = 0
    incomplete: int = 0
    #: Check scenes that stop being complete.
    checks: int = 0
    more_answers: int = 0
    fewer_answers: int = 0
    #: Extra answers that fill a slot which the checking model opens.
    extras: int = 0
    #: For each scene that needs more answers than before, how many it lacks.
    missing: dict[int, int] = field(default_factory=dict)

    def add(self, before: AnnotatedScene, after: AnnotatedScene) -> AnnotatedScene:
        """Returns `after` with the extra answers that would come to count."""
        given = len(after.answers)
        after = extras.counted_in(after) if after.model_check else after
        self.extras += len(after.answers) - given
        lost = len(before.labels.keys() - after.labels.keys())
        if after.ready:
            self.settled += not before.ready
            self.lost_labels += lost
            self.new_labels += len(after.labels.keys() - before.labels.keys())
            self.new_disputes += len(after.disputes - before.disputes)
            self.ended_disputes += len(before.disputes - after.disputes)
        else:
            self.reopened += before.ready
            self.unsettled_labels += lost
        was, will_be = (annotated.state == Scene.State.COMPLETE for annotated in (before, after))
        self.complete += will_be and not was
        self.incomplete += was and after.state == Scene.State.DISPUTED
        self.checks += before.scene.is_check and was and not will_be
        self.more_answers += max(after.missing - before.missing, 0)
        self.fewer_answers += max(before.missing - after.missing, 0)
        if after.missing > before.missing:
            self.missing[after.scene.pk] = after.missing
        return after


def say_states(effects: Effects, found: Difference) -> None:
    effects.add("complete", found.complete, "scene", "{} will become complete.")
    sentence = "{} will become disputed, and stay out of exports until an expert has decided."
    effects.add("incomplete", found.incomplete, "complete scene", sentence)
    effects.add("checks", found.checks, "check scene", "{} will be out of use until complete.")


def say_reopened(effects: Effects, found: Difference, project: Project) -> None:
    """For a change that alters what scenes need only through the checking model."""
    if found.more_answers:
        sentence = "{} will be needed, where the checking model no longer stands in for a person."
        effects.add("more_answers", found.more_answers, "more answer", sentence)
        effects.add("reopened", found.reopened, "settled scene", "{} will open again.")
        say_missing_answers(effects, found, project)


def say_missing_answers(effects: Effects, found: Difference, project: Project) -> None:
    sentence = "{} will be unsettled until those answers are in, and exports leave such scenes out."
    effects.add("labels", found.unsettled_labels, "label", sentence)
    sentence = (
        "Too few annotators are left to finish {}: it takes someone who has not answered, skipped "
        "or seen the scene. Add annotators, or an expert must settle it with the answers it has."
    )
    effects.add("stranded", _short_of_annotators(project, found.missing), "scene", sentence)


def _short_of_annotators(project: Project, missing: dict[int, int]) -> int:
    alike = defaultdict(list)
    for scene_id, answers in missing.items():
        alike[answers].append(scene_id)
    annotators = queue.possible_annotators(project)
    return sum(
        Scene.objects.filter(~Exists(annotators[answers - 1 :]), pk__in=ids).count()
        for answers, scene_ids in alike.items()
        for ids in batches(scene_ids, _BATCH)
    )
