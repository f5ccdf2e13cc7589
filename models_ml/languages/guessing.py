"""Which shipped language a text is in, by the short words that are typical of each."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import regex

from models_ml.languages import LANGUAGES, load
from models_ml.lexicon import normal
from models_ml.scenes import Scene
from models_ml.unspaced import UNSPACED

#: In tokens. A shorter text that fits no language may only be too short to tell.
LONG_ENOUGH = 300
_WORD = regex.compile(rf"(?V1)[{UNSPACED}]|[[\p{{L}}\p{{M}}\u200c]--[{UNSPACED}]]+")
_HAN = regex.compile(r"\p{Han}")
_SCENES, _TURNS, _CHARACTERS = 20, 30, 400
#: A language's typical words are about a quarter of its text, and a few percent of a neighbour's.
_LEAST_SHARE = 0.1


def guess(scenes: Sequence[Scene]) -> str | None:
    """A code of `LANGUAGES`, or None if none of them fits. It reads a sample of bounded size."""
    return guess_from(_sample(scenes))


def guess_from(texts: Iterable[str]) -> str | None:
    """The same for plain texts, of which it reads the first few hundred."""
    sample = (normal(text[:_CHARACTERS]) for text in islice(texts, _SCENES * _TURNS))
    words = Counter(word for text in sample for word in _WORD.findall(text))
    hits = Counter({code: sum(words[w] for w in load(code).cue("typical")) for code in LANGUAGES})
    (best, most), (_, second) = hits.most_common(2)
    if most > second and most >= _LEAST_SHARE * words.total():
        return best
    # Formal Chinese has few of its typical words. Japanese is never nearly all Han characters.
    han = sum(count for word, count in words.items() if _HAN.match(word))
    return "zh" if han >= max(10, 0.8 * words.total()) else None


def _sample(scenes: Sequence[Scene]) -> Iterator[str]:
    for scene in scenes[:: len(scenes) // _SCENES + 1]:
        for turn in scene.utterances[:: len(scene.utterances) // _TURNS + 1]:
            tokens = (word for words in turn.sentences[:10] for word in words[:_CHARACTERS])
            yield " ".join(tokens)
