"""Some sentences of a scene, with the spans to ask about, and how a prompt shows them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, Self

from models_ml.scenes import Scene, Span, Utterance

#: A turn's number and its sentence's. A turn without words has one.
SentenceId = tuple[int, int]
#: Braces mark the spans, so the text's own must not pass for marks.
_NO_BRACES = str.maketrans("{}", "()")


@dataclass(frozen=True, slots=True)
class Passage:
    scene: Scene
    sentences: tuple[SentenceId, ...]
    #: In reading order, and numbered from 1. None numbers the sentences instead.
    spans: tuple[Span, ...] | None = ()

    @classmethod
    def of(cls, scene: Scene, spans: Sequence[Span] | None = ()) -> Self:
        sentences = tuple(
            (number, sentence)
            for number, turn in enumerate(scene.utterances)
            for sentence in range(len(turn.sentences) or 1)
        )
        return cls(scene, sentences, None if spans is None else tuple(sorted(set(spans))))

    def tokens(self, sentence: SentenceId) -> tuple[str, ...]:
        turn = self.scene.utterances[sentence[0]]
        return turn.sentences[sentence[1]] if turn.sentences else ()

    def length(self) -> int:
        return sum(len(self.tokens(sentence)) for sentence in self.sentences)

    def only(self, sentences: Sequence[SentenceId]) -> "Passage":
        kept = set(sentences)
        spans = self.spans and tuple(span for span in self.spans if span.sentence_id in kept)
        return Passage(self.scene, tuple(sentences), spans)

    def halves(self) -> "tuple[Passage, Passage] | None":
        if middle := len(self.sentences) // 2:
            return self.only(self.sentences[:middle]), self.only(self.sentences[middle:])
        if self.spans and (middle := len(self.spans) // 2):
            first, second = self.spans[:middle], self.spans[middle:]
            return replace(self, spans=first), replace(self, spans=second)
        return None

    def ending(self, length: int) -> "Passage":
        """Its last sentences that have at most this many tokens, without spans."""
        start = len(self.sentences)
        while start and (length := length - len(self.tokens(self.sentences[start - 1])) - 1) >= 0:
            start -= 1
        return Passage(self.scene, self.sentences[start:])

    def turns(self) -> list[dict[str, Any]]:
        numbers = {sentence: str(number) for number, sentence in enumerate(self.sentences, 1)}
        marks = defaultdict(list)
        for number, span in enumerate(self.spans or (), 1):
            marks[span.sentence_id].append((number, span))
        shown = []
        for number, group in groupby(self.sentences, key=lambda sentence: sentence[0]):
            turn, own = self.scene.utterances[number], list(group)
            entry: dict[str, Any] = {"speakers": turn.speakers} if turn.speakers else {}
            if turn.sentences and self.spans is None:
                entry["sentences"] = {numbers[each]: " ".join(self.tokens(each)) for each in own}
            elif turn.sentences:
                entry["text"] = " ".join(_marked(self.tokens(each), marks[each]) for each in own)
            if own[0][1] == 0 and (directions := " ".join(_directions(turn))):
                entry["directions"] = directions
            shown.append(entry)
        return shown


def _marked(tokens: Sequence[str], spans: Sequence[tuple[int, Span]]) -> str:
    words = [token.translate(_NO_BRACES) for token in tokens]
    for number, span in sorted(spans, key=lambda pair: pair[1].end - pair[1].begin):
        words[span.begin] = f"{{{number}:{words[span.begin]}"
        words[span.end - 1] += "}"
    return " ".join(words)


def _directions(turn: Utterance) -> Iterator[str]:
    """The text that no token covers. None if the tokens are spelled otherwise than the text."""
    gaps, at = [], 0
    for token in (token for sentence in turn.sentences for token in sentence):
        if (found := turn.text.find(token, at)) < 0:
            return
        gaps.append(turn.text[at:found])
        at = found + len(token)
    yield from (gap.strip() for gap in [*gaps, turn.text[at:]] if any(map(str.isalpha, gap)))
