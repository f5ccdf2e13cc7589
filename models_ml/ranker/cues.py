"""Cues: the features of a mention that hold for every candidate. Their order is fixed too."""

import math
from collections.abc import Collection, Sequence

from models_ml.lexicon import Gender, Kind, normal
from models_ml.ranker.candidates import ParsedScene
from models_ml.scenes import ALL

KINDS = list(Kind)
PERSONAL_KINDS = (Kind.FIRST, Kind.SECOND, Kind.FIRST_PLURAL, Kind.HE, Kind.SHE)

# Where the ranker looks for words of each role. The roles are the `cues` of a language's file.
_FORMS = ("possessive", "object", "reflexive", "casual_you", "let_us", "one")
_SEVERAL = ("many", "two")
_FURTHER_BEFORE = ("condition", "indefinite", "definite", "my", "your", "his")
_BEFORE = (*_FURTHER_BEFORE, "other_owner", "and", "of", "thank", "auxiliary")
_AFTER = (*_SEVERAL, "and", "know", "is", "are", "past", "modal", "who")
_IN_TURN = (*_SEVERAL, "question", "exclamation", "quote")
_IN_SENTENCE = (*_IN_TURN, "if_when", "like", "said")
_IN_EARLIER_TURN = (*_SEVERAL, "we")


def mention_cues(parsed: ParsedScene, at: int) -> dict[str, float]:
    span, words, kind = parsed.spans[at], parsed.words[at], parsed.kinds[at]
    turns, number, lexicon = parsed.scene.utterances, span.utterance, parsed.lexicon
    readings, head = parsed.names.readings(words, opens=span.begin == 0), lexicon.head(words)
    sentence = [normal(word) for word in parsed.scene.sentence(span)]
    before = sentence[max(0, span.begin - 3) : span.begin]
    gender, speakers = lexicon.gender_of(words), turns[number].speakers
    nearby = {name for turn in turns[max(0, number - 3) : number + 4] for name in turn.speakers}
    follows = at > 0 and parsed.spans[at - 1].sentence_id == span.sentence_id
    earlier_turns = parsed.turn_words[max(0, number - 4) : number][::-1]

    def holds(where: str, found: Collection[str], roles: Sequence[str]) -> dict[str, bool]:
        return {f"{where}: {role}": not lexicon.cue(role).isdisjoint(found) for role in roles}

    return {
        **{f"kind: {each}": each in readings for each in KINDS},
        **{f"gender: {each}": gender is each for each in Gender},
        **holds("last word", [head], _FORMS),
        "last word: a relative": head in lexicon.relatives,
        "last word: an endearment": head in lexicon.endearments,
        "last word: a plural noun": head in lexicon.plural_nouns,
        **holds("word before", before[-1:], _BEFORE),
        **holds("two words before that", before[:-1], _FURTHER_BEFORE),
        **holds("word after", sentence[span.end : span.end + 1], _AFTER),
        **holds("sentence", sentence, _IN_SENTENCE),
        **holds("turn", parsed.turn_words[number], _IN_TURN),
        **{f"earlier turn: {n}": _recency(earlier_turns, lexicon.cue(n)) for n in _IN_EARLIER_TURN},
        **{f"follows: {each}": follows and parsed.kinds[at - 1] is each for each in PERSONAL_KINDS},
        "follows a copula": not lexicon.cue("copula").isdisjoint(before),
        "is vocative": parsed.is_vocative(span),
        "is capitalised inside the sentence": words[-1][:1].isupper() and span.begin > 0,
        "has several words": len(words) > 1,
        "starts the sentence": span.begin == 0,
        "near the turn's start": 1 / (1 + span.sentence),
        "near the turn's end": 1 / (len(turns[number].sentences) - span.sentence),
        "sentence length": math.log(len(sentence)) / 3,
        "near the scene's start": 1 / (1 + number),
        "near the scene's end": 1 / (len(turns) - number),
        "has several speakers": len(speakers) > 1 or ALL in speakers,
        "has no speaker": not speakers,
        "speakers in the scene": min(len(parsed.speakers), 8) / 6,
        "the scene has two speakers": len(parsed.speakers) == 2,
        "speakers nearby": min(len(nearby), 8) / 4,
        "name match": parsed.names.strength(words) / 5 if kind in (Kind.NAME, Kind.NOUN) else 0,
    }


def _recency(latest_first: list[set[str]], group: frozenset[str]) -> float:
    return next((1 / n for n, words in enumerate(latest_first, 1) if group & words), 0)
