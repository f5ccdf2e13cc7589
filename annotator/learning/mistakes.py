"""Where a model goes wrong: by kind of mention and by character, with examples."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from annotator.adjudication import blindness
from annotator.corpus import text
from annotator.corpus.models import Member
from annotator.corpus.reading import StoredScene
from annotator.lib.hashing import draw
from models_ml.lexicon import Lexicon
from models_ml.metrics.protocols import entity_sets, pair_people
from models_ml.model import Prediction
from models_ml.scenes import Span

SCENE_ONLY = "GENERIC people"
_EXAMPLES = 5
_CHARACTERS = 30


@dataclass(frozen=True)
class ComparedMention:
    stored: StoredScene
    span: Span
    label: frozenset[str]
    predicted: frozenset[str]
    confidence: float

    @property
    def wrong(self) -> bool:
        groups = self.stored.scene.groups
        return groups.expanded(self.label) != groups.expanded(self.predicted)

    def example(self) -> dict[str, Any]:
        return {
            "scene": text.heading(self.stored.row),
            "span": list(self.span),
            "text_version": self.stored.row.text.version,
            "speakers": list(self.stored.scene.utterances[self.span.utterance].speakers),
            **text.context(self.stored.row.text.utterances, self.span),
            "label": sorted(self.label),
            "predicted": sorted(self.predicted),
            "confidence": self.confidence,
        }


def compare(
    gold: Sequence[StoredScene], predictions: Sequence[Prediction]
) -> Iterator[ComparedMention]:
    for stored, prediction in zip(gold, predictions, strict=True):
        scene, found = stored.scene, entity_sets(prediction.mentions)
        sets, _ = pair_people(scene, found, prediction.people, prediction.groups)
        spans = (mention.span for mention in prediction.mentions)
        confidences = dict(zip(spans, prediction.confidences, strict=True))
        for mention in scene.mentions:
            span = mention.span
            predicted = scene.groups.named(sets.get(span, frozenset()))
            yield ComparedMention(
                stored, span, mention.entities, predicted, confidences.get(span, 0)
            )


def summarise(
    gold: Sequence[StoredScene], predictions: Sequence[Prediction], lexicon: Lexicon
) -> dict[str, Any]:
    kinds: dict[str, list[ComparedMention]] = defaultdict(list)
    characters: dict[str, list[ComparedMention]] = defaultdict(list)
    for each in compare(gold, predictions):
        scene = each.stored.scene
        kinds[str(lexicon.kind_of(scene.words(each.span)))].append(each)
        for name in {SCENE_ONLY if name in scene.people else name for name in each.label}:
            characters[name].append(each)
    return {"by_kind": _rows(kinds), "by_character": _rows(characters)[:_CHARACTERS]}


def reveal(member: Member, summary: dict[str, Any]) -> dict[str, Any]:
    """Keeps the examples whose labels the member may see today, and records those as seen."""
    every = [each for rows in summary.values() for row in rows for each in row["examples"]]
    shown = set(map(id, blindness.reveal_examples(member, every)))
    return {
        name: [row | {"examples": [e for e in row["examples"] if id(e) in shown]} for row in rows]
        for name, rows in summary.items()
    }


def _rows(by_name: dict[str, list[ComparedMention]]) -> list[dict[str, Any]]:
    rows = []
    for name, mentions in sorted(by_name.items(), key=lambda item: (-len(item[1]), item[0])):
        wrong = [each for each in mentions if each.wrong]
        # Drawn from all scenes, so that the first scene does not supply every example.
        sample = sorted(wrong, key=lambda each: draw(each.stored.row.key, each.span))[:_EXAMPLES]
        examples = [each.example() for each in sample]
        rows.append(
            {"name": name, "mentions": len(mentions), "wrong": len(wrong), "examples": examples}
        )
    return rows
