"""A model of known quality, so that the loop's decisions can be tested apart from any learning."""

import pytest

from annotator.exchange.importing.plan import Mode
from models_ml import model_classes, starter
from models_ml.model import Prediction, no_progress
from models_ml.rules import SpeakerRules
from models_ml.scenes import OTHER, Mention
from models_ml.storage import read_manifest
from tests.builders import make_scene


class Parrot(SpeakerRules):
    """Gives each word the set that it first had in training. With an odd seed it learns nothing."""

    name = "ranker"
    trained_on = []

    def __init__(self, seed=0, start=None):
        super().__init__(seed)
        self.start = start

    def fit(self, scenes, cast=(), progress=no_progress):
        progress(0.5, "Learning")
        Parrot.started_from = self.start and self.start.name
        self.seen = starter.seen() if self.start else frozenset()
        Parrot.trained_on = [scene.id for scene in scenes]
        self.sets = {
            scene.words(mention.span)[0]: sorted(mention.entities)
            for scene in reversed(scenes if self.seed % 2 == 0 else [])
            for mention in scene.mentions
        }

    def predict(self, scenes, cast=(), spans=None, progress=no_progress):
        assert not any(scene.mentions for scene in scenes)
        predictions = []
        for scene, found in zip(scenes, super().predict(scenes, cast, spans), strict=True):
            sets = [self.sets.get(scene.words(m.span)[0], ["#GENERAL#"]) for m in found.mentions]
            mentions = tuple(map(Mention, (m.span for m in found.mentions), map(frozenset, sets)))
            confidences = tuple(0.2 if each == ["#GENERAL#"] else 0.95 for each in sets)
            predictions.append(Prediction(mentions, confidences, frozenset({"Woman"})))
        return predictions

    def save(self, folder):
        self._write_manifest(folder, sets=self.sets)

    @classmethod
    def load(cls, folder):
        model, manifest = cls(), read_manifest(folder)
        model._read_manifest(manifest)
        model.sets = manifest["sets"]
        return model


class FakeStarter(SpeakerRules):
    """The rules, except that whoever they cannot name is Theo."""

    name = "starter"

    def predict(self, scenes, cast=(), spans=None, progress=no_progress):
        theo = frozenset({"Theo"})
        return [
            Prediction(
                tuple(Mention(m.span, theo) if OTHER in m.entities else m for m in found.mentions),
                tuple(max(confidence, 0.5) for confidence in found.confidences),
            )
            for found in super().predict(scenes, cast, spans, progress)
        ]


@pytest.fixture
def starter_saw(monkeypatch):
    """Puts a `FakeStarter` in. The test adds the fingerprints that it has seen."""
    seen = set()
    monkeypatch.setitem(model_classes._CLASSES, "starter", f"{__name__}:FakeStarter")
    monkeypatch.setattr(starter, "seen", lambda: frozenset(seen))
    return seen


@pytest.fixture
def parrot(monkeypatch, starter_saw):
    monkeypatch.setitem(model_classes._CLASSES, "ranker", f"{__name__}:Parrot")
    return Parrot


@pytest.fixture
def labelled(world, parrot):
    """Three gold scenes to train on, five in dev, and the open scenes s9 and s10."""
    world.load(*(make_scene(f"s{number}") for number in range(1, 9)), mode=Mode.GOLD)
    world.add_scenes(2)
    world.project.scenes.update(split="train")
    world.project.scenes.filter(position__range=(4, 8)).update(split="dev")
    return world
