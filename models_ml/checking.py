"""Uses a model to check the corpus that it would be trained on."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from models_ml.errors import InputError
from models_ml.model import Model, Prediction, Progress, no_progress, part_of, with_step
from models_ml.names import cast_of
from models_ml.scenes import Character, Scene, unlabelled


def out_of_fold(
    create: Callable[[], Model],
    scenes: Sequence[Scene],
    cast: Sequence[Character] = (),
    folds: int = 3,
    progress: Progress = no_progress,
) -> list[Prediction]:
    """For each scene, its labelled spans as linked by a model that was trained without it.

    Trains up to `folds` models from `create`, each without one run of neighbouring scenes.
    """
    folds = min(folds, len(scenes))
    if folds < 2:
        raise InputError("Checking labels needs at least two scenes and two folds.")
    cast = cast_of(scenes, cast)
    predictions: list[Prediction] = []
    runs = _runs(scenes, folds)
    folds = len(runs)
    for fold, (begin, end) in enumerate(runs):
        part = part_of(progress, fold / folds, (fold + 1) / folds)
        report, held_out = with_step(part, f"Part {fold + 1} of {folds}: {{}}"), scenes[begin:end]
        model = create()
        model.fit([*scenes[:begin], *scenes[end:]], cast, part_of(report, 0, 0.9))
        blind, spans = list(map(unlabelled, held_out)), [scene.spans() for scene in held_out]
        predictions += model.predict(blind, cast, spans, part_of(report, 0.9, 1))
    return predictions


def _runs(scenes: Sequence[Scene], folds: int) -> list[tuple[int, int]]:
    """Of about equal length. The parts of a scene stay together, unless there is no other scene."""
    every = range(1, len(scenes))
    between = [
        n for n in every if not scenes[n].part_of or scenes[n].part_of != scenes[n - 1].part_of
    ]
    even = (len(scenes) * fold // folds for fold in range(1, folds))
    cuts = {min(between or every, key=lambda n: abs(n - wanted)) for wanted in even}
    return list(pairwise([0, *sorted(cuts), len(scenes)]))
