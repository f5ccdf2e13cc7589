"""The `csv` export: a row for each mention, for a spreadsheet or a data frame."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from annotator.exchange.formats import model_mark
from annotator.lib.spreadsheets import Cell, csv_lines
from models_ml.scenes import Scene, Span

_CONTEXT = 15
_HEADINGS = [
    *("scene", "episode", "split", "utterance", "speakers", "sentence", "begin", "end"),
    *("before", "mention", "after", "entities", "entity_count", "how_settled"),
]
_ANSWER_HEADINGS = ("annotator", "standing", "answer")
#: After the answers, so that a script which counts columns still finds those.
_LAST_HEADINGS = ["title", "part_of", "start_seconds", "end_seconds"]


@dataclass(frozen=True)
class ExportedAnswer:
    annotator: str
    standing: str
    sets: Mapping[Span, Collection[str]]


@dataclass(frozen=True)
class ExportedScene:
    scene: Scene
    split: str
    how: Mapping[Span, str]
    answers: Sequence[ExportedAnswer]


def write(scenes: Iterable[ExportedScene], most: int) -> Iterator[str]:
    """`most` is the largest number of answers that a scene has."""
    answers = [f"{name}_{n}" for n in range(1, most + 1) for name in _ANSWER_HEADINGS]
    rows = (row for settled in scenes for row in _rows(settled, most))
    return csv_lines(_HEADINGS + answers + _LAST_HEADINGS, rows)


def write_model_labelled(scenes: Iterable[Scene], model: str) -> Iterator[str]:
    """The same columns without any answers, and then the confidence."""

    def rows(scene: Scene) -> Iterator[list[Cell]]:
        confidences = model_mark.confidences(scene)
        how = dict.fromkeys(confidences, f"model-labelled by {model}")
        own = _rows(ExportedScene(scene, "", how, ()), 0)
        return ([*row, number] for row, number in zip(own, confidences.values(), strict=True))

    headings = [*_HEADINGS, *_LAST_HEADINGS, "confidence"]
    return csv_lines(headings, (row for scene in scenes for row in rows(scene)))


def _rows(settled: ExportedScene, most: int) -> Iterator[list[Cell]]:
    scene = settled.scene
    for mention in scene.mentions:
        span = mention.span
        turn = scene.utterances[span.utterance]
        # Bounded, so that a long monologue does not take quadratic time.
        earlier = turn.sentences[max(0, span.sentence - _CONTEXT) : span.sentence]
        later = turn.sentences[span.sentence + 1 : span.sentence + 1 + _CONTEXT]
        words = turn.sentences[span.sentence]
        before = [w for s in (*earlier, words[: span.begin]) for w in s[-_CONTEXT:]]
        after = [w for s in (words[span.end :], *later) for w in s[:_CONTEXT]]
        row: list[Cell] = [scene.id, scene.episode, settled.split, turn.id]
        row += ["; ".join(turn.speakers), span.sentence, span.begin, span.end]
        row += map(" ".join, (before[-_CONTEXT:], scene.words(span), after[:_CONTEXT]))
        row += [_names(mention.entities), len(mention.entities), settled.how[span]]
        for answer in settled.answers:
            row += [answer.annotator, answer.standing, _names(answer.sets.get(span, ()))]
        row += [""] * len(_ANSWER_HEADINGS) * (most - len(settled.answers))
        row += [scene.title, scene.part_of]
        row += ["" if time is None else time for time in (turn.start, turn.end)]
        yield row


def _names(entities: Iterable[str]) -> str:
    return "; ".join(sorted(entities))
