from collections.abc import Mapping, Sequence

from annotator.corpus.cast import characters
from annotator.corpus.models import Project, Scene
from annotator.corpus.reading import Reading, read_scenes
from models_ml.model import Model, Prediction, Progress, no_progress
from models_ml.scenes import Span


def predict(
    model: Model,
    project: Project,
    scenes: Sequence[Scene],
    spans: Mapping[int, Sequence[Span]] | None = None,
    progress: Progress = no_progress,
) -> dict[int, tuple[Reading, Prediction]]:
    """By scene id. The model reads whole episodes, for context, and never a label."""
    episodes = Scene.objects.filter(project=project, episode__in={s.episode for s in scenes})
    readings = list(read_scenes(project, episodes, labelled=False))
    predictions = model.predict(
        [reading.scene for reading in readings],
        characters(project),
        None if spans is None else [spans.get(reading.row.pk, ()) for reading in readings],
        progress,
    )
    found = {r.row.pk: (r, p) for r, p in zip(readings, predictions, strict=True)}
    return {scene.pk: found[scene.pk] for scene in scenes if scene.pk in found}
