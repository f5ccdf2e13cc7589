"""A model on text of a kind that it was not trained on: another show, a play and a meeting."""

from collections import Counter
from dataclasses import replace

from models_ml import corpus_json, languages
from models_ml.groups import NO_GROUPS
from models_ml.lexicon import Kind
from models_ml.metrics.protocols import entity_sets, expanded, pair_people
from models_ml.names import cast_of
from models_ml.scenes import RESERVED, unlabelled
from tests.data import REAL_DATA

SHOW_FILES = {"en": "english.json", "zh": "chinese.json"}
#: A new project's setting: a suggestion with less confidence names nobody.
THRESHOLD = 0.3
SURE = 0.8


def new_show(model, language):
    """The % of labelled pronouns but "I" that it finds itself and links rightly; of he and she."""
    scenes = corpus_json.load(REAL_DATA / "new-show" / SHOW_FILES[language]).scenes
    lexicon, blind = languages.load(language), [unlabelled(scene) for scene in scenes]
    model.use(lexicon)
    right = {"all": [], "he, she": []}
    for scene, found in zip(scenes, model.predict(blind, cast_of(blind)), strict=True):
        for mention in scene.mentions:
            kind = lexicon.kind_of(scene.words(mention.span))
            if kind is not Kind.FIRST:
                right["all"].append(mention in found.mentions)
            if kind in (Kind.HE, Kind.SHE):
                right["he, she"].append(mention in found.mentions)
    return {name: 100 * sum(own) / len(own) for name, own in right.items()}


def on_sample(model, corpus):
    """Counts of the labels, and of the suggestions that name someone, as a new project has them."""
    blind, counts = [unlabelled(scene) for scene in corpus.scenes], Counter()
    model.use(languages.load("en"))
    predictions = model.predict(blind, cast_of(blind, corpus.cast))
    for scene, found in zip(corpus.scenes, predictions, strict=True):
        labels = entity_sets(scene.mentions)
        paired, _ = pair_people(scene, entity_sets(found.mentions), found.people, found.groups)
        counts["labels"] += len(labels)
        for mention, confidence in zip(found.mentions, found.confidences, strict=True):
            right = paired[mention.span] == labels.get(mention.span)
            counts["right"] += right
            if confidence >= THRESHOLD and mention.entities - RESERVED:
                counts.update({"naming": 1, "naming, right": right, "confidence": confidence})
                counts.update({"sure": 1, "sure, right": right} if confidence >= SURE else {})
    return counts


def on_groups(model, corpus, as_people=False):
    """Counts of labels found and right, and of wrong groups. `as_people` hides which are groups."""
    blind, cast, counts = [unlabelled(scene) for scene in corpus.scenes], corpus.cast, Counter()
    if as_people:
        blind = [replace(scene, groups=NO_GROUPS) for scene in blind]
        cast = [replace(member, group=None) for member in cast]
    model.use(languages.load("en"))
    for scene, found in zip(corpus.scenes, model.predict(blind, cast), strict=True):
        labels = expanded(entity_sets(scene.mentions), scene.groups)
        paired, _ = pair_people(scene, entity_sets(found.mentions), found.people, found.groups)
        for span, entities in entity_sets(scene.mentions).items():
            kinds = ["all", "groups"] if entities & scene.groups.keys() else ["all"]
            counts.update(
                kinds + [f"{k}, right" for k in kinds if paired.get(span) == labels[span]]
            )
        counts["wrong groups"] += sum(
            paired[m.span] != labels.get(m.span)
            for m in found.mentions
            if m.entities & scene.groups.keys()
        )
    return counts
