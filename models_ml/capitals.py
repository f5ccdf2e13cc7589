"""How much a capital letter tells in one scene."""

from functools import cached_property
from itertools import pairwise

from models_ml.lexicon import Lexicon, Trait
from models_ml.scenes import Scene

#: Verse has about one "And" or "That" inside a sentence for every 25 tokens, and prose none.
_VERSE_TOKENS, _VERSE_LEAST = 300, 2


def is_caseless(word: str) -> bool:
    """Whether it starts with a letter of a script that has no capitals."""
    letter = word[:1]
    return letter.isalpha() and not letter.islower() and not letter.isupper()


class Capitals:
    def __init__(self, scene: Scene, lexicon: Lexicon) -> None:
        self._turns = [turn.sentences for turn in scene.utterances if any(turn.sentences)]
        self._lexicon = lexicon

    def absent(self, word: str) -> bool:
        """Whether a name would be written like this word, without a capital."""
        return self._unused if word[:1].islower() else is_caseless(word)

    @cached_property
    def _unused(self) -> bool:
        """As in a chat, or a speech recogniser's output."""
        firsts = [next(filter(None, sentences))[0] for sentences in self._turns]
        return 2 * sum(word.islower() for word in firsts) > len(firsts)

    @cached_property
    def mislead(self) -> bool:
        """Whether ordinary words have capitals inside a sentence: nouns, or starts of verses."""
        if Trait.CAPITALISED_NOUNS in self._lexicon.traits:
            return True
        openers = {word.title() for word in self._lexicon.cue("opens_verse")}
        sentences = [words for own in self._turns for words in own]
        count = sum(
            word in openers and (before in ",;" or before.islower())
            for words in sentences
            if not openers.isdisjoint(words[2:])
            for before, word in pairwise(words[1:])
        )
        return count >= max(_VERSE_LEAST, sum(map(len, sentences)) / _VERSE_TOKENS)

    def is_ordinary(self, word: str) -> bool:
        """Whether the scene has the same word in lower case too."""
        return not self._unused and word.lower() in self._tokens and not is_caseless(word)

    @cached_property
    def _tokens(self) -> set[str]:
        return {word for sentences in self._turns for words in sentences for word in words}
