"""What a scene's text shows of who is a man and who a woman, where no label says so."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, pairwise

from models_ml import rules
from models_ml.lexicon import Gender, Kind, normal
from models_ml.ranker.candidates import NameUse, ParsedScene

#: How much each sort of evidence counts.
_BESIDE_NAME, _SAID_OF, _CALLED = 3.0, 1.0, 0.7
#: A "he" or "she" is put down to the names within so many sentences before it.
_REACH = 4


@lru_cache(maxsize=64)  # Each scene is asked once by each of its neighbours.
def gender_evidence(parsed: ParsedScene) -> dict[tuple[str, Gender], float]:
    evidence: dict[tuple[str, Gender], float] = defaultdict(float)
    for name, gender, weight in (*_from_nouns(parsed), *_from_pronouns(parsed)):
        evidence[name, gender] += weight
    return evidence


def _from_nouns(parsed: ParsedScene) -> Iterator[tuple[str, Gender, float]]:
    """As in "my sister Nell", "Yes, sir" and "I am your father"."""
    scene, lexicon = parsed.scene, parsed.lexicon
    for use in parsed.name_uses:
        before = [word for word in scene.sentence(use.span)[: use.span.begin] if word not in ".,"]
        is_noun = before and not use.vocative and not lexicon.pronoun(before[-1])
        if is_noun and (gender := lexicon.gender_of(before[-1:])):
            yield use.name, gender, _BESIDE_NAME
    for span, words, kind in zip(parsed.spans, parsed.words, parsed.kinds, strict=True):
        if kind is not Kind.NOUN or not (gender := lexicon.gender_of(words)):
            continue
        hearers = rules.addressees(scene, span.utterance)
        if parsed.is_vocative(span):
            yield from ((name, gender, _CALLED) for name in hearers)
        before = scene.sentence(span)[max(0, span.begin - 5) : span.begin]
        for subject, verb in pairwise(before):
            if normal(verb) in lexicon.cue("copula"):
                parties = {Kind.FIRST: scene.utterances[span.utterance].speakers}
                meant = (parties | {Kind.SECOND: tuple(hearers)}).get(
                    lexicon.kind_of([subject]), ()
                )
                yield from ((name, gender, _SAID_OF) for name in meant)


def _from_pronouns(parsed: ParsedScene) -> Iterator[tuple[str, Gender, float]]:
    """A name counts for the first "he" and the first "she" after it, the more the nearer."""
    starts = [0, *accumulate(len(turn.sentences) for turn in parsed.scene.utterances)]
    uses = (use for use in parsed.name_uses if not use.vocative)
    upcoming: NameUse | None = next(uses, None)
    waiting: dict[Gender, dict[str, int]] = {gender: {} for gender in Gender}
    for span, words, kind in zip(parsed.spans, parsed.words, parsed.kinds, strict=True):
        while upcoming and upcoming.span < span:
            for names in waiting.values():
                names[upcoming.name] = starts[upcoming.span.utterance] + upcoming.span.sentence
            upcoming = next(uses, None)
        if kind in (Kind.HE, Kind.SHE) and (gender := parsed.lexicon.gender_of(words)):
            speakers = parsed.scene.utterances[span.utterance].speakers
            now = starts[span.utterance] + span.sentence
            near = {n: now - at for n, at in waiting[gender].items() if now - at <= _REACH}
            near = {name: gap for name, gap in near.items() if name not in speakers}
            yield from ((name, gender, 2 / (2 + gap) / len(near)) for name, gap in near.items())
            waiting[gender] = {}
