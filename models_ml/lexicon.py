"""A language's words for people, as one value. It holds no names: the cast is the project's."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Any, Self

import regex

from models_ml.errors import InputError


class Kind(StrEnum):
    """What sort of mention a span is, judged by its words alone."""

    FIRST = "I"
    SECOND = "you"
    FIRST_PLURAL = "we"
    HE = "he"
    SHE = "she"
    THEY = "they"
    IT = "it"
    NAME = "name"
    NOUN = "noun"


class Gender(StrEnum):
    MALE = "male"
    FEMALE = "female"


#: A form may be in several of these lists, and the first decides for the rules. That is the third
#: person, so that they name nobody for "su" or "ihr" where they might name the wrong one.
PRONOUN_LISTS = {
    "i": Kind.FIRST,
    "we": Kind.FIRST_PLURAL,
    "he": Kind.HE,
    "she": Kind.SHE,
    "they": Kind.THEY,
    "you": Kind.SECOND,
    "it": Kind.IT,
}
#: Every list of a lexicon. docs/languages.md says what each is for.
LISTS = (
    *PRONOUN_LISTS,
    "male",
    "female",
    "relatives",
    "endearments",
    "people",
    "unmarked",
    "plurals",
    "plural_endings",
    "titles",
    "particles",
    "common",
    "greetings",
    "clitics",
)
#: For a character class of `regex`: the scripts that put no spaces between words.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー"

_UNSPACED_WORD = regex.compile(f"[{UNSPACED}]+")
_MAY_BE_PLURAL = frozenset({Kind.SECOND, Kind.FIRST_PLURAL, Kind.THEY})
_GENDERS = {Kind.HE: Gender.MALE, Kind.SHE: Gender.FEMALE}

WordLists = Mapping[str, Sequence[str]]


def normal(word: str) -> str:
    """The form in which words are looked up."""
    return word.casefold().replace("’", "'")


class Lexicon:
    """`words` holds the `LISTS`. `cues` holds function words, by the role that the ranker knows."""

    def __init__(self, language: str, name: str, words: WordLists, cues: WordLists) -> None:
        if unknown := sorted(words.keys() - set(LISTS)):
            raise InputError(f"A lexicon has no list {unknown[0]}.")
        self.language, self.name = language, name
        self.words = {key: tuple(words.get(key, ())) for key in LISTS}
        self.cues = {role: tuple(own) for role, own in cues.items()}
        self._cues = {role: _normal_set(own) for role, own in cues.items()}
        self._pronouns, self._capitalised = _readings(self.words)
        listed = {key: _normal_set(own) for key, own in self.words.items()}
        self.male, self.female = listed["male"], listed["female"]
        self.relatives, self.endearments = listed["relatives"], listed["endearments"]
        self.titles, self.particles = listed["titles"], listed["particles"]
        self.common, self.greetings = listed["common"], listed["greetings"]
        self._clitics = listed["clitics"]
        nouns = self.male | self.female | self.relatives | self.endearments | listed["people"]
        self.person_nouns = nouns - listed["unmarked"]
        regular = (noun + end for noun in self.person_nouns for end in listed["plural_endings"])
        self.plural_nouns = listed["plurals"].union(regular)
        self.vocabulary = self.plural_nouns.union(*listed.values(), *self._cues.values())

    def to_json(self) -> dict[str, Any]:
        return {
            "language": self.language,
            "name": self.name,
            "words": {key: list(own) for key, own in self.words.items() if own},
            "cues": {role: list(own) for role, own in self.cues.items()},
        }

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        return cls(str(saved["language"]), str(saved["name"]), saved["words"], saved["cues"])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lexicon) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash(self.language)

    def edited(self, lists: WordLists) -> "Lexicon":
        """With these lists in place of its own."""
        return Lexicon(self.language, self.name, {**self.words, **lists}, self.cues)

    def cue(self, role: str) -> frozenset[str]:
        return self._cues.get(role, frozenset())

    def joined(self, words: Sequence[str]) -> Sequence[str]:
        """As one word, if the tokens spell a listed word of a script without spaces."""
        if len(words) > 1 and (whole := "".join(words)) in self.vocabulary:
            return (whole,) if _UNSPACED_WORD.fullmatch(whole) else words
        return words

    def head(self, words: Sequence[str]) -> str:
        """A mention's last word, in its normal form."""
        return normal(self.joined(words)[-1])

    def pronoun(self, word: str) -> Kind | None:
        """The pronoun in a token, also where a tokeniser left "I'm" in one piece."""
        return next(iter(self._pronoun_readings(word)), None)

    def _pronoun_readings(self, word: str) -> tuple[Kind, ...]:
        if found := self._capitalised.get(word) or self._pronouns.get(word := normal(word)):
            return found
        stem, _, clitic = word.partition("'")
        return self._pronouns.get(stem, ()) if clitic in self._clitics else ()

    def readings(self, words: Sequence[str], opens: bool = False) -> tuple[Kind, ...]:
        """Every kind that a mention can have. Where it `opens` a sentence, "Sie" may be "sie"."""
        words = self.joined(words)
        first, last = normal(words[0]), normal(words[-1]).rstrip(".")
        if len(words) == 1:
            if first == "'s" and first in self.cue("let_us"):  # Alone, it is that of "let's".
                return (Kind.FIRST_PLURAL,)
            if found := self._pronoun_readings(words[0]):
                return tuple(dict.fromkeys(found + self._pronouns.get(first, ()) * opens))
        elif first in self.cue("leads_group") and first in self._pronouns:  # "you guys"
            return self._pronouns[first]
        elif _MAY_BE_PLURAL.intersection(found := self._pronouns.get(last, ())):  # "both of you"
            return found
        if last in self.person_nouns or last in self.plural_nouns:
            return (Kind.NOUN,)
        return (Kind.NAME if any(word[:1].isupper() for word in words[-2:]) else Kind.NOUN,)

    def kind_of(self, words: Sequence[str]) -> Kind:
        """The kind of a mention with these words: "you guys" is SECOND, "your friend" a NOUN."""
        return self.readings(words)[0]

    def gender_of(self, words: Sequence[str]) -> Gender | None:
        """What the words themselves show, as in "she", "waiter" or "Mrs. Hale"."""
        words = self.joined(words)
        if len(words) == 1 and (kinds := self._pronoun_readings(words[0].rstrip("."))):
            genders = [_GENDERS[kind] for kind in kinds if kind in _GENDERS]
            return genders[0] if len(genders) == 1 else None
        for word in (normal(word).rstrip(".") for word in (words[-1], words[0])):
            if word in self.male:
                return Gender.MALE
            if word in self.female:
                return Gender.FEMALE
        return None

    def may_be_plural(self, words: Sequence[str]) -> bool:
        return (
            not _MAY_BE_PLURAL.isdisjoint(self.readings(words))
            or self.head(words) in self.plural_nouns
            or not self.cue("and").isdisjoint(words)
        )

    def is_vocative(self, sentence: Sequence[str], begin: int, end: int) -> bool:
        """Whether the tokens stand apart from their sentence, as in "Sit down, Nell."."""
        while begin and (sentence[begin - 1] == "." or self.is_title(sentence[begin - 1])):
            begin -= 1
        before = normal(sentence[begin - 1]) if begin else ""
        after = sentence[end] if end < len(sentence) else ""
        opens = not before[-1:].isalnum() or before in self.greetings
        return opens and not after[-1:].isalnum()

    def is_title(self, word: str) -> bool:
        return normal(word).rstrip(".") in self.titles


def _normal_set(words: Iterable[str]) -> frozenset[str]:
    return frozenset(map(normal, words))


def _readings(words: WordLists) -> tuple[dict[str, tuple[Kind, ...]], dict[str, tuple[Kind, ...]]]:
    """By normal form; and as written, for a form that a capital gives another meaning ("Sie")."""
    forms = [(form, kind) for key, kind in PRONOUN_LISTS.items() for form in words[key]]
    small = {normal(form) for form, _ in forms if not form.istitle()}
    plain: dict[str, tuple[Kind, ...]] = {}
    capitalised: dict[str, tuple[Kind, ...]] = {}
    for form, kind in forms:
        differs = form.istitle() and normal(form) in small
        table, key = (capitalised, form) if differs else (plain, normal(form))
        table[key] = tuple(dict.fromkeys((*table.get(key, ()), kind)))
    return plain, capitalised
