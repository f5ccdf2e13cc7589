"""What the text shows of who is a man and who a woman, where no label says so."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise

from models_ml import rules
from models_ml.lexicon import Gender, Kind, normal
from models_ml.ranker.candidates import ParsedScene

Evidence = Iterator[tuple[str, Gender, float]]

#: Each sort of evidence counts about the log-odds of its being right in television dialogue.
_BESIDE_NAME, _SAID_OF, _CALLED, _AMONG_NAMES = 1.5, 1.4, 0.9, 0.3
#: For a "he" or "she" after a single name, by the number of sentences between them.
_AFTER_NAME = (1.1, 2.5, 2.0, 1.0, 0.5)


def genders_in_text(scenes: Iterable[ParsedScene]) -> dict[str, float]:
    """From -1 (surely female) to 1. One episode seldom tells, so give it all that there is."""
    male, total = defaultdict[str, float](float), defaultdict[str, float](float)
    for parsed in scenes:
        for name, gender, weight in (*_from_nouns(parsed), *_from_pronouns(parsed)):
            male[name] += weight if gender is Gender.MALE else -weight
            total[name] += weight
    return {name: math.tanh(male[name] / (1 + total[name] ** 0.5)) for name in total}


def _from_nouns(parsed: ParsedScene) -> Evidence:
    """As in "my sister Nell", "Yes, sir" and "I am your father"."""
    scene, lexicon = parsed.scene, parsed.lexicon
    for use in parsed.name_uses:
        before = scene.sentence(use.span)[max(0, use.span.begin - 2) : use.span.begin]
        word = [each for each in before if each not in (".", ",")][-1:]
        is_noun = word and not lexicon.pronoun(word[0])
        if is_noun and (gender := lexicon.gender_of(word)):
            yield use.name, gender, _BESIDE_NAME
    for span, words, kind in zip(parsed.spans, parsed.words, parsed.kinds, strict=True):
        if kind is not Kind.NOUN or not (gender := lexicon.gender_of(words)):
            continue
        hearers = rules.addressees(scene, span.utterance)
        if parsed.is_vocative(span):
            yield from ((name, gender, _CALLED) for name in hearers)
        parties = {Kind.FIRST: rules.turn_speakers(scene, span.utterance), Kind.SECOND: hearers}
        for subject, verb in pairwise(scene.sentence(span)[max(0, span.begin - 5) : span.begin]):
            if normal(verb) in lexicon.cue("copula"):
                meant = parties.get(lexicon.kind_of([subject]), ())
                yield from ((name, gender, _SAID_OF) for name in meant)


def _from_pronouns(parsed: ParsedScene) -> Evidence:
    """A name counts for the first "he" and the first "she" after it."""
    turns = parsed.scene.utterances
    starts = [0, *accumulate(len(turn.sentences) for turn in turns)]
    uses = [use for use in reversed(parsed.name_uses) if not use.vocative]
    # For each gender, the names since its last pronoun, with the number of their sentence.
    waiting: dict[Gender, dict[str, int]] = {gender: {} for gender in Gender}
    for span, words, kind in zip(parsed.spans, parsed.words, parsed.kinds, strict=True):
        while uses and uses[-1].span < span:
            use = uses.pop()
            for names in waiting.values():
                names[use.name] = starts[use.span.utterance] + use.span.sentence
        gender = parsed.lexicon.gender_of(words)
        if kind is Kind.NOUN and not parsed.is_vocative(span):
            # After "Nell's father", a "he" says nothing of Nell.
            waiting |= {each: {} for each in Gender if gender in (each, None)}
        elif kind in (Kind.HE, Kind.SHE) and gender:
            now, speakers = starts[span.utterance] + span.sentence, turns[span.utterance].speakers
            gaps = {n: now - at for n, at in waiting[gender].items() if n not in speakers}
            near = {name: gap for name, gap in gaps.items() if gap < len(_AFTER_NAME)}
            for name, gap in near.items():
                yield name, gender, _AFTER_NAME[gap] if len(near) == 1 else _AMONG_NAMES
            waiting[gender] = {}
