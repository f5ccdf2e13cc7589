"""Uses a model to check the corpus that it would be trained on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from models_ml.errors import InputError
from models_ml.model import Model, Prediction, Progress, no_progress
from models_ml.names import cast_of, speakers_of
from models_ml.scenes import OTHER, Character, Scene, Span


@dataclass(frozen=True, slots=True)
class Contradiction:
    scene: str
    span: Span
    labelled: frozenset[str]
    predicted: frozenset[str]
    confidence: float


def unlabelled(scene: Scene) -> Scene:
    """The scene as it was before anyone labelled it."""
    return replace(scene, mentions=(), people=scene.people.intersection(speakers_of(scene)))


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
        model.fit([*scenes[:begin], *scenes[end:]], cast, lambda x, step: report(0.9 * x, step))
        predictions += model.predict(
            [unlabelled(scene) for scene in scenes[begin:end]],
            cast,
            [[mention.span for mention in scene.mentions] for scene in scenes[begin:end]],
            lambda x, step: report(0.9 + 0.1 * x, step),
        )
    return predictions


def contradictions(
    scenes: Sequence[Scene], predictions: Sequence[Prediction], confidence: float = 0.9
) -> list[Contradiction]:
    """Labels that a prediction of at least this confidence disagrees with, surest first."""
    found = []
    for scene, prediction in zip(scenes, predictions, strict=True):
        labels = {mention.span: mention.entities for mention in scene.mentions}
        # People who do not speak have made-up names, so two of them cannot be told apart.
        made_up = (scene.people | prediction.people).difference(speakers_of(scene))
        for mention, belief in zip(prediction.mentions, prediction.confidences, strict=True):
            labelled, predicted = labels.get(mention.span), mention.entities
            if labelled and belief >= confidence:
                a, b = ({OTHER if n in made_up else n for n in s} for s in (labelled, predicted))
                if a != b:
                    found.append(Contradiction(scene.id, mention.span, labelled, predicted, belief))
    return sorted(found, key=lambda contradiction: -contradiction.confidence)
