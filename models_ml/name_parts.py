"""Takes a written name apart."""

import re
import unicodedata
from collections.abc import Iterator
from enum import Enum, auto

import regex

from models_ml.capitals import is_caseless
from models_ml.lexicon import TO_PERSIAN, Lexicon, normal
from models_ml.unspaced import is_unspaced

_FIRST_RELEASE_WORD = re.compile(r"\w+(?:'\w+)*")
#: This `\w` has the vowel signs of Indic scripts and Thai.
_WORD = regex.compile(r"\w+(?:'\w+)*")
#: Those of Latin, Greek and Cyrillic letters, and the optional vowels of Hebrew and Arabic.
_ACCENTS = regex.compile(r"[\u0300-\u036f\u0591-\u05bd\u064b-\u0655]")
_POSSESSIVE = re.compile(r" ?'s?$")


class Role(Enum):
    """What a word is in a name."""

    FIRST = auto()
    #: A surname or a rank.
    LATER = auto()
    #: A place that its holder is called by: the Duke of York is "York".
    SEAT = auto()
    #: A place that mostly means the place: the King of France, the Mayor of Leeds.
    REALM = auto()


def name_words(text: str, lexicon: Lexicon) -> tuple[str, ...]:
    """The words that identify someone: no titles, particles, case, accents or final "'s"."""
    words = _plain_words(text, lexicon)
    kept = [word for word in words if word not in lexicon.particles]
    if kept and words[-1] in lexicon.particles and not lexicon.first_release:  # "Minh Le"
        kept.append(words[-1])
    words = kept or words
    return tuple([word for word in words if word not in lexicon.titles] or words)


def name_parts(name: str, lexicon: Lexicon) -> Iterator[tuple[str, Role]]:
    """Each word by which the bearer may be called."""
    words, places = name_words(name, lexicon), _places(name, lexicon)
    first = next((at for at, word in enumerate(words) if word not in lexicon.ranks), 0)
    for at, word in enumerate(words):
        # "Nell's father" is not Nell.
        if not word.endswith("'s") and f"{word}' " not in normal(name):
            yield word, places.get(word, Role.FIRST if at == first else Role.LATER)
        for cut in (2, 1):
            if word[:cut] in lexicon.cue("surnames") and cut < len(word) <= cut + 2:  # 王小明
                yield word[:cut], Role.LATER
                yield word[cut:], Role.FIRST
                break


def _plain_words(text: str, lexicon: Lexicon) -> list[str]:
    letters = unicodedata.normalize("NFKD", normal(text))
    if lexicon.first_release:
        plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
        return _FIRST_RELEASE_WORD.findall(_POSSESSIVE.sub("", plain))
    words = []
    for written in _WORD.findall(_POSSESSIVE.sub("", unicodedata.normalize("NFC", letters))):
        word = lexicon.bare(written)
        if word != written:
            words.append(written.removesuffix(word))
        words += _without_title(_without_accents(word, lexicon), lexicon)
    return [word for word in words if word]


def _without_accents(word: str, lexicon: Lexicon) -> str:
    """A listed word stays as it is listed, so that "señor" is still a title."""
    if word.isascii() or word in lexicon.vocabulary:
        return word
    plain = _ACCENTS.sub("", unicodedata.normalize("NFD", word))
    return unicodedata.normalize("NFC", plain).translate(TO_PERSIAN)


def _without_title(word: str, lexicon: Lexicon) -> list[str]:
    """Cuts "王先生" in two."""
    if is_caseless(word) and is_unspaced(word):
        for cut in range(max(1, len(word) - 4), len(word) - 1):
            if word[cut:] in lexicon.titles:
                return [word[:cut], word[cut:]]
    return [word]


def _places(name: str, lexicon: Lexicon) -> dict[str, Role]:
    words = [] if lexicon.first_release else _plain_words(name, lexicon)
    for at, word in enumerate(words[1:], 1):
        if word in lexicon.cue("of"):
            head = words[at - 1]
            is_office = head in lexicon.ranks or head in lexicon.person_nouns
            is_peer = head in lexicon.cue("peer") or head in lexicon.titles
            role = Role.REALM if is_office and not is_peer else Role.SEAT
            return dict.fromkeys(words[at + 1 :], role)
    return {}
