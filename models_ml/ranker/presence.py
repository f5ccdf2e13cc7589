"""Pair features on who is in the room, and on who a line is said to."""

from collections import Counter

import numpy as np

from models_ml.lexicon import normal
from models_ml.ranker.candidates import ParsedScene
from models_ml.ranker.distances import FAR, since, until

#: Words are compared with those of so many turns on either side.
_NEAR = 8


def presence(parsed: ParsedScene, speaks: np.ndarray) -> dict[str, np.ndarray]:
    """`speaks` and each feature are [turns, candidates]."""
    count, cue = len(speaks), parsed.lexicon.cue
    before, after = since(speaks), until(speaks)
    numbers = np.arange(count)[:, None]
    last, following = ((numbers + step).clip(0, count - 1).astype(int) for step in (-before, after))
    firsts = [turn.sentences[0][:3] if turn.sentences else () for turn in parsed.scene.utterances]
    answers = np.array([not cue("answer").isdisjoint(map(normal, own)) for own in firsts])
    greets, parts = (
        np.array([not cue(role).isdisjoint(words) for words in parsed.turn_words])
        for role in ("hello", "farewell")
    )
    # A greeting may come from either side, so the turns beside the candidate's count too.
    greets, parts = (np.convolve(marks, [0.5, 1, 0.5])[1:-1] for marks in (greets, parts))
    own_last = np.where(speaks > 0, last, 0).max(1)
    own_next = np.where(speaks > 0, following, 0).max(1)
    return {
        "left with a farewell": parts[last] * (before < FAR) * (after > _NEAR),
        "will enter with a greeting": greets[following] * (after < FAR) * (before > _NEAR),
        "silence around this turn": np.log(np.minimum(before + after, 100)) / 4,
        "next turn opens with an answer": answers[following] * (after <= 2),
        "answered the speaker's last turn": speaks[np.minimum(own_last + 1, count - 1)],
        "spoke before the speaker's last turn": speaks[np.maximum(own_last - 1, 0)],
        "speaks before the speaker's next turn": speaks[np.maximum(own_next - 1, 0)],
    }


def echoes(parsed: ParsedScene, speaks: np.ndarray) -> dict[str, np.ndarray]:
    """[mentions, candidates]: who takes up the mention's words, as in "You left?" "I left."."""
    spread = Counter(word for words in parsed.turn_words for word in words)
    content = [{w for w in own if w.isalpha()} - parsed.lexicon.common for own in parsed.turn_words]
    after_pronoun = [_after_pronouns(parsed, turn.sentences) for turn in parsed.scene.utterances]
    shared_before, shared_after, verbs = np.zeros((3, len(parsed.spans), speaks.shape[1]))
    for at, span in enumerate(parsed.spans):
        sentence = [normal(word) for word in parsed.scene.sentence(span)]
        own, words = span.utterance, content[span.utterance].intersection(sentence)
        next_words = words.intersection(sentence[span.end : span.end + 3])
        for turn in range(max(0, own - _NEAR), min(len(speaks), own + _NEAR + 1)):
            if turn != own and (shared := words & content[turn]):
                rarity = sum(1 / spread[word] for word in sorted(shared))
                (shared_before if turn < own else shared_after)[at] += rarity * speaks[turn]
                if next_words & after_pronoun[turn]:
                    verbs[at] += speaks[turn] / abs(turn - own) ** 0.5
    return {
        "said this sentence's words before": np.log1p(shared_before),
        "says this sentence's words after": np.log1p(shared_after),
        "says the next words of themself": np.log1p(verbs),
    }


def _after_pronouns(parsed: ParsedScene, sentences: tuple[tuple[str, ...], ...]) -> set[str]:
    """The three words after each "I" or "we"."""
    first_person = {*parsed.lexicon.words["i"], *parsed.lexicon.words["we"]}
    return {
        normal(following)
        for sentence in sentences
        for at, word in enumerate(sentence)
        if normal(word) in first_person
        for following in sentence[at + 1 : at + 4]
    }
