"""Labelled scenes written as lines of dialogue, and models small enough for a test."""

from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from unittest.mock import patch

from models_ml import corpus_json, languages
from models_ml.acnn.settings import Settings
from models_ml.groups import Group, Groups
from models_ml.registry import create_model
from models_ml.scenes import Mention, Scene, Span, Utterance
from tests.data import FIXTURES

PLAY = FIXTURES / "demo" / "play.json"
ENGLISH = languages.load("en")
SMALL = Settings(filters=24, epochs=6, linker_epochs=120, rate=5e-3, dropout=0)


@cache
def play():
    return corpus_json.load(PLAY).scenes


@contextmanager
def brief_training():
    """The ranker trains for a fraction of its usual epochs and trees."""
    with (
        patch("models_ml.ranker.training._EPOCHS", (2, 2)),
        patch("models_ml.ranker.boosting._ROUNDS", 10),
    ):
        yield


def small_model(name, encoder="", **options):
    """Trains quickly, and needs no download."""
    if name in ("acnn", "czc"):
        options |= {"vectors": "random", "settings": SMALL}
    model = create_model(name, encoder=encoder, **options)
    if name == "ranker":
        model.fit = brief_training()(model.fit)
    return model


def dialogue(*lines, key="scene"):
    """A line is "Ada: I/Ada think we/Ada+Bo agree", and is one sentence."""
    utterances, mentions = [], []
    for number, line in enumerate(lines):
        speaker, _, text = line.partition(": ")
        tokens = [token.partition("/") for token in text.split()]
        words = tuple(word for word, _, _ in tokens)
        utterances.append(Utterance(str(number), (speaker,), " ".join(words), (words,)))
        mentions += [
            Mention(Span(number, 0, place, place + 1), frozenset(names.split("+")))
            for place, (_, _, names) in enumerate(tokens)
            if names
        ]
    return Scene(key, "episode", tuple(utterances), tuple(mentions))


def group(members=""):
    """Its members are written "Ada+Bo" if all are known, and otherwise "Ada+Bo+"."""
    names = members.split("+")
    return Group(frozenset(filter(None, names)), all(names))


def grouped(scene, own=(), **members):
    """With these groups. Those in `own` are the scene's, as are any people there."""
    groups = Groups({name: group(written) for name, written in members.items()})
    return replace(scene, people=scene.people | {*own}, groups=groups)


def spans_of(scenes):
    return [[mention.span for mention in scene.mentions] for scene in scenes]


def answer(model, scene, cast=()):
    """The model's set for each mention, written as "Ada+Bo"."""
    [prediction] = model.predict([scene], cast, spans_of([scene]))
    return ["+".join(sorted(mention.entities)) for mention in prediction.mentions]


def labels(scene):
    return ["+".join(sorted(mention.entities)) for mention in scene.mentions]
