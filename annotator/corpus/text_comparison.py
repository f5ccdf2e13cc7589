"""Two versions of a text side by side: where a span has gone, and what puts it in doubt."""

from collections.abc import Iterator
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from annotator.corpus.text import Utterances, has_span
from annotator.corpus.token_alignment import Tokens
from models_ml.lexicon import Kind, Lexicon, normal
from models_ml.scenes import Span
from models_ml.unspaced import is_unspaced

_COUNTABLE = frozenset({Kind.SECOND, Kind.FIRST_PLURAL, Kind.THEY})
#: As in "you lot". No list of the lexicon has them.
_ALSO_HOW_MANY = {"en": ("lot", "four")}


class Recheck(StrEnum):
    """Why what was said about a span in one version may not hold in another."""

    SPEAKER = "speaker"
    #: A "you" beside a line whose speaker has changed.
    ADDRESSEE = "addressee"
    WORDS = "words"
    NEW = "new"


class Followed(NamedTuple):
    span: Span
    recheck: Recheck | None = None


def tokens_of(lines: Utterances) -> Tokens:
    return Tokens([sentence for line in lines for sentence in line["sentences"]])


class IndexedText:
    """Lines with their `token_ids` and `place`."""

    def __init__(self, lines: Utterances) -> None:
        self.lines, self.tokens = lines, tokens_of(lines)
        #: By token id, in reading order.
        self.spans = {
            token: Span(utterance, sentence, at, at + 1)
            for utterance, line in enumerate(lines)
            for sentence, ids in enumerate(line["token_ids"])
            for at, token in enumerate(ids)
        }

    def ids(self, span: Span) -> list[int]:
        return self.lines[span.utterance]["token_ids"][span.sentence][span.begin : span.end]

    def speakers(self, utterance: int) -> set[int]:
        return set(self.lines[utterance]["speakers"])

    def words(self, span: Span) -> list[str]:
        return self._sentence(span)[span.begin : span.end]

    def phrase(self, span: Span, lexicon: Lexicon) -> list[str]:
        """Its words, with the next if that tells whom it means: "you" of "you guys"."""
        sentence, words = self._sentence(span), self.words(span)
        after = "".join(sentence[span.end : span.end + 1])
        kinds = lexicon.readings(words, opens=not span.begin)
        if is_unspaced(whole := "".join(words) + after) and whole in lexicon.vocabulary:  # "你 们"
            belongs = True
        elif Kind.NAME in kinds:
            belongs = after.istitle() and len(after) > 1 and normal(after) not in lexicon.common
        else:
            belongs = not _COUNTABLE.isdisjoint(kinds) and _tells_how_many(normal(after), lexicon)
        return [normal(word) for word in sentence[span.begin : span.end + belongs]]

    def speeches_beside(self, utterance: int) -> Iterator[int | None]:
        """The one before and the one after, past any stage direction."""
        for others in (reversed(range(utterance)), range(utterance + 1, len(self.lines))):
            yield next((n for n in others if self.lines[n]["sentences"]), None)

    def _sentence(self, span: Span) -> list[str]:
        return self.lines[span.utterance]["sentences"][span.sentence]


def _tells_how_many(word: str, lexicon: Lexicon) -> bool:
    lists = lexicon.plural_nouns, lexicon.cue("many"), lexicon.cue("two")
    return any(word in each for each in (*lists, _ALSO_HOW_MANY.get(lexicon.language, ())))


class Comparison:
    """The lexicon decides what is in doubt, and never where a span is: an admin can edit it."""

    def __init__(self, then: IndexedText, now: IndexedText, lexicon: Lexicon) -> None:
        self._then, self._now, self._lexicon = then, now, lexicon

    def follow(self, was: Span) -> Followed | None:
        """None if all its words are gone."""
        ids = self._then.ids(was) if has_span(self._then.lines, was) else []
        left = [self._now.spans[token] for token in ids if token in self._now.spans]
        if not left:
            return None
        # A mention lies in one sentence. If that was cut, it stays with its first words.
        together = [each for each in left if each.sentence_id == left[0].sentence_id]
        span = min(together)._replace(end=max(together).end)
        return Followed(span, self._recheck(was, span))

    def has_other_words(self, was: Span, span: Span) -> bool:
        return [*map(normal, self._then.words(was))] != [*map(normal, self._now.words(span))]

    def _recheck(self, was: Span, span: Span) -> Recheck | None:
        then, now, lexicon = self._then, self._now, self._lexicon
        reworded = now.phrase(span, lexicon) != then.phrase(was, lexicon)
        if reworded or not self._uncertain.isdisjoint(now.ids(span)):
            return Recheck.WORDS
        if now.speakers(span.utterance) != then.speakers(was.utterance):
            return Recheck.SPEAKER
        beside = now.speeches_beside(span.utterance)
        kinds = lexicon.readings(now.words(span), opens=not span.begin)
        if Kind.SECOND in kinds and not self._respoken.isdisjoint(beside):
            return Recheck.ADDRESSEE
        return None

    @cached_property
    def _uncertain(self) -> set[int]:
        """Tokens that may be another use of the same word: they changed places, or have a twin."""
        then, now = self._then, self._now
        order = [token for token in now.spans if token in then.spans]
        before = [token for token in then.spans if token in now.spans]
        moved = {token for token, other in zip(order, before, strict=True) if token != other}
        return moved.union(_twins(now, then), _twins(then, now))

    @cached_property
    def _respoken(self) -> set[int]:
        """The lines that someone else spoke before, wholly or in part."""
        then, now = self._then, self._now
        places = {tuple(line["place"]): n for n, line in enumerate(then.lines) if line["sentences"]}
        pairs = {(n, places.get(tuple(line["place"]))) for n, line in enumerate(now.lines)}
        pairs |= {
            (span.utterance, then.spans[token].utterance)
            for token, span in now.spans.items()
            if token in then.spans
        }
        return {n for n, m in pairs if m is not None and now.speakers(n) != then.speakers(m)}


def _twins(text: IndexedText, other: IndexedText) -> Iterator[int]:
    """Tokens beside words that only `text` has, which might as well be those words."""
    ids = list(text.spans)
    kept = {index for index, token in enumerate(ids) if token in other.spans}
    for run in text.tokens.runs_without(kept):
        if not text.tokens.are_sentences(run):
            yield from (ids[index] for swaps in text.tokens.twins(run, kept) for index in swaps)
