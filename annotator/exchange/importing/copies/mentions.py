"""The version of a corrected scene's text that a file's mentions are about."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from annotator.corpus.token_alignment import Tokens, align_tokens, gaps
from annotator.exchange.importing.copies.alignment import common
from annotator.exchange.importing.copies.merging import Said
from models_ml.lexicon import Kind, Lexicon, normal
from models_ml.scenes import Mention, Span

_BY_SPEAKER = frozenset({Kind.FIRST, Kind.FIRST_PLURAL, Kind.SECOND})


class Placed(NamedTuple):
    version: int
    #: At their spans in that version.
    mentions: tuple[Mention, ...]


def place(
    mentions: Sequence[Mention],
    file: Sequence[Said],
    versions: Sequence[Sequence[Said]],
    lexicon: Lexicon,
) -> Placed:
    """In the newest version that has the file's text. Where the file and the app each have
    corrections of their own, none has: then in the one where most of them still hold."""
    newest_first = list(enumerate(versions))[::-1]
    own = [(line.who, line.sentences) for line in file]
    for number, lines in newest_first:
        if [(line.who, line.sentences) for line in lines] == own:
            return Placed(number, tuple(mentions))
    found = (Placed(n, tuple(_moved(mentions, file, lines, lexicon))) for n, lines in newest_first)
    return max(found, key=lambda placed: len(placed.mentions))


def _moved(
    mentions: Sequence[Mention], file: Sequence[Said], lines: Sequence[Said], lexicon: Lexicon
) -> Iterator[Mention]:
    """Without those that the file gave to another pronoun, or to another speaker's."""
    places, taken = _token_places(file, lines, lexicon), set()
    for mention in mentions:
        was = mention.span
        ends = [places.get(was._replace(begin=n, end=n + 1)) for n in (was.begin, was.end - 1)]
        first, last = ends
        if not (first and last) or first.sentence_id != last.sentence_id or first > last:
            continue
        span = first._replace(end=last.end)
        old, new = _words(file, was), _words(lines, span)
        differ = [*map(normal, old)] != [*map(normal, new)]
        reworded = differ and any(map(lexicon.pronoun, (*old, *new)))
        by_speaker = not _BY_SPEAKER.isdisjoint(lexicon.readings(old, opens=not was.begin))
        respoken = file[was.utterance].who != lines[span.utterance].who
        if not (span in taken or reworded or (respoken and by_speaker)):
            taken.add(span)
            yield replace(mention, span=span)


def _words(lines: Sequence[Said], span: Span) -> Sequence[str]:
    return lines[span.utterance].sentences[span.sentence][span.begin : span.end]


def _token_places(
    file: Sequence[Said], lines: Sequence[Said], lexicon: Lexicon
) -> dict[Span, Span]:
    same = common([line.sentences for line in lines], [line.sentences for line in file])
    places = {
        span: span._replace(utterance=i) for j, i in same.items() for span in _tokens(file, [j])
    }
    for there, here in gaps(same, len(lines), len(file)):
        old = Tokens([sentence for n in there for sentence in lines[n].sentences])
        new = Tokens([sentence for n in here for sentence in file[n].sentences])
        pairs = align_tokens(old, new, lexicon)
        old_spans, new_spans = _tokens(lines, there), _tokens(file, here)
        places |= {new_spans[j]: old_spans[i] for j, i in pairs.items()}
    return places


def _tokens(lines: Sequence[Said], indexes: Sequence[int]) -> list[Span]:
    return [
        Span(n, s, at, at + 1)
        for n in indexes
        for s, sentence in enumerate(lines[n].sentences)
        for at in range(len(sentence))
    ]
