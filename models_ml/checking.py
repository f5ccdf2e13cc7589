"""Uses a model to check the corpus that it would be trained on."""

from collections.abc import Callable, Sequence

from models_ml.errors import InputError
from models_ml.model import Model, Prediction, Progress, no_progress, part_of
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

    Trains `folds` models from `create`, each without one run of neighbouring scenes.
    """
    folds = min(folds, len(scenes))
    if folds < 2:
        raise InputError("Checking labels needs at least two scenes and two folds.")
    cast = cast_of(scenes, cast)
    predictions: list[Prediction] = []
    for fold in range(folds):
        begin, end = (len(scenes) * n // folds for n in (fold, fold + 1))

        def report(share: float, step: str, fold: int = fold) -> None:
            progress((fold + share) / folds, f"Part {fold + 1} of {folds}: {step}")

        model = create()
        model.fit([*scenes[:begin], *scenes[end:]], cast, part_of(report, 0, 0.9))
        predictions += model.predict(
            [unlabelled(scene) for scene in scenes[begin:end]],
            cast,
            [[mention.span for mention in scene.mentions] for scene in scenes[begin:end]],
            part_of(report, 0.9, 1),
        )
    return predictions
