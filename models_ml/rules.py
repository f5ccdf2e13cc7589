"""The speaker rules: "I" is the speaker, "you" the other party, "we" both, a name its bearer."""

from collections.abc import Container, Sequence
from pathlib import Path
from typing import Self

from models_ml.lexicon import Kind, Lexicon
from models_ml.mention_rules import rule_spans
from models_ml.model import Model, Prediction, Progress, no_progress
from models_ml.names import NameIndex, SceneNames, cast_of, speakers_of
from models_ml.scenes import ALL, OTHER, RESERVED, Character, Mention, Scene, Span, unlabelled
from models_ml.storage import read_manifest, reporting_damage

#: Roughly how often each rule gives the whole set in television dialogue.
CONFIDENCE = {Kind.FIRST: 0.97, Kind.SECOND: 0.65, Kind.FIRST_PLURAL: 0.35, Kind.NAME: 0.85}
#: A guess. Groups' names are made of common words, so they mislead more often than people's.
_GROUP_NAME = 0.7
_UNSURE = 0.5
_NO_RULE = 0.05


def turn_speakers(scene: Scene, utterance: int) -> frozenset[str]:
    """Who says the utterance. ALL stands for everyone who speaks in the scene."""
    speakers = scene.utterances[utterance].speakers
    return frozenset(speakers_of(scene) if ALL in speakers else speakers) - RESERVED


def addressees(scene: Scene, utterance: int) -> frozenset[str]:
    """The previous other speaker or, at the start of a scene, the next one."""
    own = RESERVED.union(scene.utterances[utterance].speakers)
    for order in (range(utterance - 1, -1, -1), range(utterance + 1, len(scene.utterances))):
        for other in order:
            if found := frozenset(scene.utterances[other].speakers) - own:
                return found
    return frozenset()


def link_by_speaker(
    scene: Scene, span: Span, lexicon: Lexicon, groups: Container[str] = ()
) -> frozenset[str]:
    """The set for "I", "you", "we" or an endearment. Empty if the rules have no answer."""
    words = scene.words(span)
    kind = lexicon.kind_of(words)
    if kind is Kind.FIRST:
        return turn_speakers(scene, span.utterance)
    if kind is Kind.SECOND or lexicon.head(words) in lexicon.endearments:
        return addressees(scene, span.utterance)
    if kind is Kind.FIRST_PLURAL and (speakers := turn_speakers(scene, span.utterance)):
        if any(name in groups for name in speakers):
            return speakers
        return speakers | (addressees(scene, span.utterance) or {OTHER})
    return frozenset()


def link_by_name(scene: Scene, span: Span, names: SceneNames) -> frozenset[str]:
    """The bearer of a name. Empty if the span is no name, or nobody's."""
    if groups := names.groups_named(span):
        return frozenset(groups[:1])
    words, lexicon = scene.words(span), names.lexicon
    kind, capitalised = names.kind_of(words), not words[-1][:1].islower()
    bearer = None
    if lexicon.first_release:
        bearer = names.bearer(words) if kind in (Kind.NAME, Kind.NOUN) and capitalised else None
    elif kind is Kind.NAME or (kind is Kind.NOUN and capitalised):
        before = scene.sentence(span)[max(0, span.begin - 2) : span.begin]
        titles = [word for word in before if word != "."][-1:]
        gender = lexicon.gender_of(titles) if any(map(lexicon.is_title, titles)) else None
        bearer = names.bearer(words, gender)
    return frozenset([bearer] if bearer else [])


class SpeakerRules(Model):
    """Needs no labels. A mention that no rule covers gets OTHER, with a low confidence."""

    name = "rules"

    def fit(
        self,
        scenes: Sequence[Scene],
        cast: Sequence[Character] = (),
        progress: Progress = no_progress,
    ) -> None:
        progress(1.0, "The rules need no training")

    def predict(
        self,
        scenes: Sequence[Scene],
        cast: Sequence[Character] = (),
        spans: Sequence[Sequence[Span]] | None = None,
        progress: Progress = no_progress,
    ) -> list[Prediction]:
        index = NameIndex(cast or cast_of(map(unlabelled, scenes)), self.lexicon)
        predictions = []
        for number, scene in enumerate(scenes):
            progress(number / len(scenes), "Applying the speaker rules")
            names = SceneNames(scene, index)
            own = rule_spans(scene, names) if spans is None else sorted(spans[number])
            linked = [_link(scene, span, names) for span in own]
            mentions = tuple(mention for mention, _ in linked)
            named = {name for mention in mentions for name in mention.entities}
            confidences = tuple(confidence for _, confidence in linked)
            found = Prediction(mentions, confidences, scene.people & named)
            predictions.append(found.with_groups(names.groups))
        return predictions

    def save(self, folder: Path) -> None:
        self._write_manifest(folder)

    @classmethod
    def load(cls, folder: Path) -> Self:
        model, manifest = cls(), read_manifest(folder, cls.name)
        with reporting_damage(folder):
            model._read_manifest(manifest)
        return model


def _link(scene: Scene, span: Span, names: SceneNames) -> tuple[Mention, float]:
    lexicon, words = names.lexicon, scene.words(span)
    kind = names.kind_of(words)
    by_name = link_by_name(scene, span, names)
    if not by_name.isdisjoint(names.groups):
        return Mention(span, by_name), _GROUP_NAME
    by_speaker = link_by_speaker(scene, span, lexicon, names.groups)
    # In a script without spaces, a name may hold a pronoun.
    entities = (by_name if kind is not lexicon.kind_of(words) else by_speaker) or by_name
    if not entities:
        return Mention(span, frozenset({OTHER})), _NO_RULE
    return Mention(span, entities), CONFIDENCE.get(kind, _UNSURE)
