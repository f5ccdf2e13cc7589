"""The base class that the paper's models and the classic resolvers share."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, ClassVar, Self

from models_ml.errors import InputError
from models_ml.group_labels import with_groups, with_members
from models_ml.groups import Group
from models_ml.mentions import MentionFinder
from models_ml.model import Model, Prediction, Progress, no_progress, part_of
from models_ml.names import NameIndex, SceneNames, cast_of
from models_ml.scenes import Character, Scene, Span, fingerprint, unlabelled
from models_ml.storage import read_manifest, reporting_damage


class Resolver(Model):
    """A model that reads one scene at a time, and leaves finding mentions to `MentionFinder`."""

    #: The fewest labelled mentions that it can learn from. At 0 it also works without `fit`.
    min_mentions: ClassVar[int] = 0

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self._finder = MentionFinder()
        self._cast: list[Character] = []
        self._ready = not self.min_mentions

    def fit(
        self,
        scenes: Sequence[Scene],
        cast: Sequence[Character] = (),
        progress: Progress = no_progress,
    ) -> None:
        count = sum(len(scene.mentions) for scene in scenes)
        if count < self.min_mentions:
            raise InputError(
                f"The model {self.name} needs at least {self.min_mentions} labelled mentions, "
                f"and there are {count}. Label more scenes, or use sieves, which needs none."
            )
        self.notes, self._ready = [], False
        self._cast = cast_of(scenes, cast)
        labelled = [with_members(each) for each in with_groups(scenes, cast) if each.mentions]
        self._learn(labelled, part_of(progress, 0, 0.9))
        progress(0.9, "Learning to find mentions")
        self._finder.fit(scenes, cast, self.lexicon)
        self.seen = frozenset(map(fingerprint, scenes))
        self._ready = True
        progress(1.0, "Trained")

    def predict(
        self,
        scenes: Sequence[Scene],
        cast: Sequence[Character] = (),
        spans: Sequence[Sequence[Span]] | None = None,
        progress: Progress = no_progress,
    ) -> list[Prediction]:
        self._require_training()
        scenes = [unlabelled(scene) for scene in scenes]
        cast = cast or cast_of(scenes, self._cast)
        index = NameIndex(cast, self.lexicon)
        found = self._finder.find(scenes, cast, self.lexicon) if spans is None else spans
        predictions: list[Prediction] = []
        for scene, own in zip(scenes, found, strict=True):
            progress(len(predictions) / len(scenes), "Linking mentions")
            if own:
                names = SceneNames(scene, index)
                linked = self._resolve(scene, sorted(set(own)), names)
                predictions.append(linked.with_groups(names.groups))
            else:
                predictions.append(Prediction((), ()))
        progress(1.0, "Linked")
        return predictions

    def save(self, folder: Path) -> None:
        self._require_training()
        self._finder.save(folder)
        cast = [_to_json(character) for character in self._cast]
        own = self._write(folder)
        self._write_manifest(folder, seed=self.seed, notes=self.notes, cast=cast, **own)

    @classmethod
    def load(cls, folder: Path) -> Self:
        manifest = read_manifest(folder, cls.name)
        with reporting_damage(folder):
            model = cls(manifest["seed"])
            model._read_manifest(manifest)
            model.notes = list(manifest["notes"])
            model._cast = [_from_json(saved) for saved in manifest["cast"]]
            model._finder = MentionFinder.load(folder)
            model._read(folder, manifest)
        model._ready = True
        return model

    def _require_training(self) -> None:
        if not self._ready:
            raise InputError(f"The model {self.name} has not been trained yet.")

    @abstractmethod
    def _learn(self, scenes: Sequence[Scene], progress: Progress) -> None:
        """Learn from scenes that each have a mention."""

    @abstractmethod
    def _resolve(self, scene: Scene, spans: Sequence[Span], names: SceneNames) -> Prediction:
        """Link one or more spans, which are in reading order."""

    @abstractmethod
    def _write(self, folder: Path) -> Mapping[str, object]:
        """Write the model's own files, and return what it adds to the manifest."""

    @abstractmethod
    def _read(self, folder: Path, manifest: Mapping[str, Any]) -> None:
        """Undo `_write`."""


def _to_json(character: Character) -> dict[str, Any]:
    saved = asdict(character)
    if group := saved.pop("group"):
        saved["group"] = group | {"members": sorted(group["members"])}
    return saved


def _from_json(saved: dict[str, Any]) -> Character:
    own: dict[str, Any] = {key: tuple(saved.get(key, ())) for key in ("aliases", "not_in")}
    if group := saved.get("group"):
        own["group"] = Group(frozenset(map(str, group["members"])), bool(group["all_known"]))
    return Character(**saved | own)
