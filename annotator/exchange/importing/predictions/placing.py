"""Where a file's mentions are in a stored scene that has the same words."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from annotator.corpus.models import SceneText
from annotator.corpus.text_versions import TextVersion
from models_ml.scenes import Scene, Span

#: For each line, the tokens of its sentences.
Tokens = Sequence[Sequence[Sequence[str]]]
#: Column formats write a space in a token as an underscore.
_GAPS = re.compile(r"[\s_]+")


class Placed(NamedTuple):
    text_version: int
    #: The stored span of each of the file's. One that does not fit the stored tokens is missing.
    spans: dict[Span, Span]
    #: It has the same lines, and gives some of them to other people.
    other_speakers: bool


def place(
    scene: Scene, text: SceneText, same_speakers: Callable[[Sequence[str], Sequence[int]], bool]
) -> Placed | None:
    """In the newest version with these words, and if possible these speakers. None if none has."""
    theirs: Tokens = [turn.sentences for turn in scene.utterances]
    newest, letters = TextVersion.of(text), _letters(theirs)
    versions = (newest.at(number) for number in range(text.version, -1, -1))
    alike = [version for version in versions if _letters(_tokens(version)) == letters]
    if not alike:
        return None

    def has_its_speakers(version: TextVersion) -> bool:
        lines = version.utterances
        return len(lines) == len(scene.utterances) and all(
            same_speakers(turn.speakers, line["speakers"])
            for turn, line in zip(scene.utterances, lines, strict=True)
        )

    same = next(filter(has_its_speakers, alike), None)
    version = same or alike[0]
    others = not same and len(version.utterances) == len(scene.utterances)
    spans = [*scene.spans(), *scene.blank_spans]
    return Placed(version.number, _moved(spans, theirs, _tokens(version)), others)


def _tokens(version: TextVersion) -> Tokens:
    return [tuple(map(tuple, line["sentences"])) for line in version.utterances]


def _letters(tokens: Tokens) -> str:
    return "".join(_letters_of(word) for line in tokens for words in line for word in words)


def _letters_of(word: str) -> str:
    return _GAPS.sub("", unicodedata.normalize("NFD", word))


def _moved(spans: Iterable[Span], theirs: Tokens, ours: Tokens) -> dict[Span, Span]:
    """Another tool may have cut the same letters into other lines, sentences and tokens."""
    if theirs == ours:
        return {span: span for span in spans}
    offsets = {token: (begin, end) for token, begin, end in _offsets(theirs)}
    spoken = [(token, begin, end) for token, begin, end in _offsets(ours) if begin < end]
    starting = {begin: token for token, begin, _ in spoken}
    ending = {end: token for token, _, end in spoken}
    moved = {}
    for span in spans:
        first = starting.get(offsets[span._replace(end=span.begin + 1)][0])
        last = ending.get(offsets[span._replace(begin=span.end - 1)][1])
        if first and last and first.sentence_id == last.sentence_id and first <= last:
            moved[span] = first._replace(end=last.end)
    return moved


def _offsets(tokens: Tokens) -> Iterator[tuple[Span, int, int]]:
    """Each token, and where it begins and ends among the `_letters`."""
    end = 0
    for line, sentences in enumerate(tokens):
        for sentence, words in enumerate(sentences):
            for index, word in enumerate(words):
                begin, end = end, end + len(_letters_of(word))
                yield Span(line, sentence, index, index + 1), begin, end
