"""Scenes as the arrays that the trees and the network read."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from models_ml.lexicon import Kind, Lexicon
from models_ml.mention_rules import rule_spans
from models_ml.names import Match, NameIndex, SceneNames, speakers_of
from models_ml.ranker.candidates import NEW, ParsedScene, SceneContext, episodes, resolve_names
from models_ml.ranker.cues import mention_cues
from models_ml.ranker.features import PairFeatures
from models_ml.ranker.genders import genders_in_text
from models_ml.ranker.label_counts import LabelCounts, folds
from models_ml.scenes import ALL, RESERVED, Character, Scene, Span


class Example:
    def __init__(self, context: SceneContext) -> None:
        self.context, self.parsed = context, context.parsed
        count, columns = len(self.parsed.spans), PairFeatures(context).columns()
        cues = [list(mention_cues(self.parsed, at).values()) for at in range(count)]
        self.cues = np.array(cues, np.float32)
        self.pairs = np.empty((count, len(context.candidates), len(columns)), np.float16)
        for number, column in enumerate(columns.values()):
            self.pairs[..., number] = column
        #: [mentions, candidates]: the speaker rules' sets.
        self.ruled = columns["chosen by the rules"]
        #: In training, each mention's entities. Empty where a singular-only scene left it unmarked.
        self.labels: Sequence[frozenset[str]] = ()
        #: The same as [mentions, candidates]. Empty too for a group that is no candidate.
        self.targets: np.ndarray = np.zeros(self.ruled.shape, bool)

    def is_right(self, chosen: np.ndarray) -> np.ndarray:
        """For each chosen set. "A new person" is wrong for a member of the cast."""
        nameable = self.parsed.scene.people.union(self.context.candidates)
        return (chosen == self.targets).all(1) & [names <= nameable for names in self.labels]


def examples_to_link(
    scenes: Sequence[Scene],
    wanted: Sequence[int],
    spans: Sequence[Sequence[Span]],
    cast: Sequence[Character],
    counts: LabelCounts,
    lexicon: Lexicon,
) -> Iterator[Example | None]:
    """For each wanted position its example, or None if that scene has no span."""
    index = NameIndex(cast, lexicon)
    # `singular_only` is a fact about the labels, so it must not sway a prediction.
    blind = (replace(scene, singular_only=False) for scene in scenes)
    text = _Text([ParsedScene(scene, own, index) for scene, own in zip(blind, spans, strict=True)])
    for number in wanted:
        yield text.example(number, cast, counts) if spans[number] else None


class _Text:
    """All the scenes that were given, as each other's context."""

    def __init__(self, parsed: Sequence[ParsedScene]) -> None:
        self._places: list[tuple[Sequence[ParsedScene], int]] = []
        for numbers in episodes([each.scene for each in parsed]):
            episode = parsed[numbers.start : numbers.stop]
            resolve_names(episode)
            self._places += ((episode, at) for at in range(len(episode)))
        self._genders = genders_in_text(parsed)

    def example(self, number: int, cast: Sequence[Character], counts: LabelCounts) -> Example:
        return Example(SceneContext(*self._places[number], cast, counts, self._genders))


def training_examples(
    scenes: Sequence[Scene], cast: Sequence[Character], counts: LabelCounts, lexicon: Lexicon
) -> Iterator[Example]:
    """Each scene as it would look if its own fold had no labels yet.

    Otherwise the model would learn that everyone who is mentioned is already well known.
    """
    speaking = {name for scene in scenes for name in speakers_of(scene)}
    counts_for: dict[int, LabelCounts] = {}
    cast_for: dict[int, tuple[Character, ...]] = {}
    for fold in folds(scenes):
        past = counts.without([scenes[number] for number in fold], lexicon)
        known = tuple(
            character
            for character in cast
            if character.name in speaking
            or character.aliases
            or character.group
            or past.count("in", character.name)
            or not counts.count("in", character.name)
        )
        for number in fold:
            counts_for[number], cast_for[number] = past, known
    numbers = range(len(scenes))
    casts, pasts = [cast_for[n] for n in numbers], [counts_for[n] for n in numbers]
    return labelled_examples(scenes, casts, pasts, lexicon)


def labelled_examples(
    scenes: Sequence[Scene],
    casts: Sequence[tuple[Character, ...]],
    counts: Sequence[LabelCounts],
    lexicon: Lexicon,
) -> Iterator[Example]:
    """For each scene that has a mention, given its own cast and counts."""
    # With few episodes each scene is a fold, and most of those know the same people.
    index_of = cache(NameIndex)
    pairs = zip(scenes, casts, strict=True)
    text = _Text([_parse_labelled(scene, index_of(cast, lexicon)) for scene, cast in pairs])
    for number, scene in enumerate(scenes):
        if scene.mentions:
            yield _labelled(text.example(number, casts[number], counts[number]))


def _parse_labelled(scene: Scene, cast: NameIndex) -> ParsedScene:
    """With the labelled spans and, where plurals are unmarked, the pronouns that must be those."""
    spans, names = scene.spans(), SceneNames(scene, cast)
    unmarked = [
        span
        for span in (rule_spans(scene, names) if scene.singular_only else ())
        if names.kind_of(scene.words(span)) not in (Kind.FIRST, Kind.NAME, Kind.NOUN)
        and not any(map(span.overlaps, spans))
    ]
    return ParsedScene(scene, spans + unmarked, cast)


def _labelled(example: Example) -> Example:
    parsed, candidates = example.parsed, example.context.candidates
    everyone = frozenset(parsed.speakers)
    sets = {
        m.span: (m.entities - {ALL}) | everyone if ALL in m.entities and everyone else m.entities
        for m in parsed.scene.mentions
    }
    groups = parsed.scene.groups
    silent = {name for name in groups if name not in candidates}
    for span, names in sets.items():
        sets[span] = (names - silent) | groups.expanded(names & silent)
    example.labels = [sets.get(span, frozenset()) for span in parsed.spans]
    written = _written_names(example.context, sets)
    for at, names in enumerate(example.labels):
        for name in names if names.isdisjoint(silent) else ():
            candidate = name if name in candidates else written.get(name, NEW)
            example.targets[at, candidates.index(candidate)] = True
    return example


def _written_names(context: SceneContext, sets: dict[Span, frozenset[str]]) -> dict[str, str]:
    """For a labelled person who is no candidate, the unknown name that the text gives them."""
    unknown_names = [name for name in context.candidates if name in context.unknown_names]
    everyone = sorted(frozenset().union(*sets.values()))
    labelled = NameIndex(map(context.parsed.names.character, everyone), context.parsed.lexicon)
    found = {
        name: unknown
        for unknown in reversed(unknown_names)
        for name, match in labelled.matches([unknown]).items()
        if match >= Match.PART
    }
    votes = Counter(
        (name, use.name)
        for use in context.parsed.name_uses
        if use.name in unknown_names and len(names := sets.get(use.span, ())) == 1
        for name in names
        if name not in RESERVED
    )
    return found | dict(pair for pair, _ in reversed(votes.most_common()))
