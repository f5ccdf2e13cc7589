from dataclasses import dataclass

from annotator.corpus import changes
from annotator.corpus.models import Project, Scene
from annotator.corpus.reading import read_scenes
from models_ml import corpus_json
from models_ml.scenes import Corpus

FORMATS = ["json"]


@dataclass(frozen=True)
class Export:
    content: bytes
    scenes: int
    #: Scenes that are not complete, and were not asked for.
    left_out: int


def export_corpus(project: Project, include_open: bool = False) -> Export:
    changes.refresh(project.pk)
    every = Scene.objects.filter(project=project)
    chosen = every if include_open else every.filter(state=Scene.State.COMPLETE)
    scenes = [reading.scene for reading in read_scenes(project, chosen)]
    # A later import may have added scenes to an earlier episode.
    episodes = {episode: place for place, episode in enumerate({s.episode: 0 for s in scenes})}
    scenes.sort(key=lambda scene: episodes[scene.episode])
    content = corpus_json.dumps(Corpus(project.slug, tuple(scenes))).encode()
    return Export(content, len(scenes), every.count() - len(scenes))
