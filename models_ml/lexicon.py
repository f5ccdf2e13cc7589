"""A language's words for people, as one value. It holds no names: the cast is the project's."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Any, Self

from models_ml.errors import InputError
from models_ml.phrases import Phrases
from models_ml.unspaced import Dictionary, is_unspaced, segment, spelled_out
from models_ml.word_lists import LISTS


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


class Trait(StrEnum):
    """What the rules must know beyond the words."""

    #: As in German, where a capital is no sign of a name.
    CAPITALISED_NOUNS = "capitalised_nouns"
    #: Mentions and names are read as the first release read them, for the models that it stored.
    FIRST_RELEASE = "first_release"


#: A form may be in several of these lists, and the first decides for the rules. That is the third
#: person, so that they name nobody for "su" or "ihr" where they might name the wrong one.
PRONOUN_LISTS = {
    "he": Kind.HE,
    "she": Kind.SHE,
    "they": Kind.THEY,
    "i": Kind.FIRST,
    "we": Kind.FIRST_PLURAL,
    "you": Kind.SECOND,
    "it": Kind.IT,
}
#: Persian is typed with the Arabic forms of two letters too, and without its zero-width non-joiner.
TO_PERSIAN = str.maketrans("يك", "یک", "\u200c")
_TO_ARABIC = str.maketrans("یک", "يك")
_MAY_BE_PLURAL = frozenset({Kind.SECOND, Kind.FIRST_PLURAL, Kind.THEY})
_GENDERS = {Kind.HE: Gender.MALE, Kind.SHE: Gender.FEMALE}

WordLists = Mapping[str, Sequence[str]]


def normal(word: str) -> str:
    """The form in which words are looked up."""
    return word.casefold().replace("’", "'")


class Lexicon:
    """`words` holds the `LISTS`. `cues` holds function words, by the role that the ranker knows."""

    def __init__(
        self,
        language: str,
        name: str,
        words: WordLists,
        cues: WordLists,
        traits: Iterable[str] = (),
    ) -> None:
        if unknown := sorted(words.keys() - set(LISTS)):
            raise InputError(f"A lexicon has no list {unknown[0]}.")
        self.language, self.name = language, name
        self.traits = frozenset(map(Trait, traits))
        self.first_release = Trait.FIRST_RELEASE in self.traits
        self.words = {key: tuple(words.get(key, ())) for key in LISTS}
        self.cues = {role: tuple(own) for role, own in cues.items()}
        self._cues = {role: _normal_set(own) for role, own in cues.items()}
        self._pronouns, self._capitalised = _readings(self.words)
        listed = {key: _normal_set(own) for key, own in self.words.items()}
        self.male, self.female = listed["male"], listed["female"]
        self.relatives, self.endearments = listed["relatives"], listed["endearments"]
        self.titles, self.particles = listed["titles"], listed["particles"]
        self.common, self.greetings = listed["common"], listed["greetings"]
        self.ranks, self.homonyms = listed["ranks"], listed["homonyms"]
        self.unmarked = listed["unmarked"]
        self._clitics = listed["clitics"]
        self._elisions = {word.rstrip("'") for word in listed["elisions"]}
        self.ignored = Phrases(self.words["ignored"], lambda word: _spellings(self.bare(word)))
        listed["ignored"] = frozenset(self.ignored.words)
        nouns = self.male | self.female | self.relatives | self.endearments | listed["people"]
        self.person_nouns = nouns - listed["unmarked"]
        regular = (noun + end for noun in self.person_nouns for end in listed["plural_endings"])
        self.plural_nouns = listed["plurals"].union(regular)
        self.vocabulary = self.plural_nouns.union(*listed.values(), *self._cues.values())
        self.may_start_mention = self.person_nouns.union(self._pronouns, self.titles, self.ranks)
        self.dictionary = Dictionary(self.plural_nouns.union(*listed.values()))

    def to_json(self) -> dict[str, Any]:
        return {
            "language": self.language,
            "name": self.name,
            "words": {key: list(own) for key, own in self.words.items() if own},
            "cues": {role: list(own) for role, own in self.cues.items()},
            "traits": sorted(trait.value for trait in self.traits),
        }

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        language, name = str(saved["language"]), str(saved["name"])
        return cls(language, name, saved["words"], saved["cues"], saved.get("traits", ()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lexicon) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash(self.language)

    def edited(self, lists: WordLists) -> "Lexicon":
        """With these lists in place of its own."""
        return Lexicon(self.language, self.name, {**self.words, **lists}, self.cues, self.traits)

    def cue(self, role: str) -> frozenset[str]:
        return self._cues.get(role, frozenset())

    def bare(self, word: str) -> str:
        """Without a shortened word at its front: "qu'il" is "il"."""
        if self._elisions:
            front, _, rest = word.replace("’", "'").partition("'")
            if rest and front.casefold() in self._elisions:
                return rest
        return word

    def is_person_word(self, word: str) -> bool:
        return word in self.person_nouns or word in self.plural_nouns or word in self._pronouns

    def joined(self, words: Sequence[str]) -> Sequence[str]:
        """A mention's words as the lists have them, whatever else its tokens hold.

        That is "homme" for "l'homme", and "我们" for "我", "们" as for "我们的".
        """
        if self.first_release:
            return words
        words = spelled_out(words) if len(words) > 1 else words
        if words[0].isascii() and not self._elisions:
            return words
        if is_unspaced(whole := "".join(words)):
            for piece in reversed(list(segment(words, self.dictionary))):
                if self.is_person_word(piece.text):
                    rest = words[piece.end :]  # "我", "的", "书" is a book.
                    return (piece.text if self.common.issuperset(rest) else whole,)
            return (whole,)
        bare = self.bare(words[0])
        keeps_pronoun = bare.islower() and not self.is_person_word(normal(bare))
        return words if keeps_pronoun else (bare, *words[1:])

    def head(self, words: Sequence[str]) -> str:
        """A mention's last word, in its normal form."""
        return normal(self.joined(words)[-1])

    def pronoun(self, word: str) -> Kind | None:
        """The pronoun in a token, also where a tokeniser left "I'm" or "j'ai" in one piece."""
        return next(iter(self._pronoun_readings(word)), None)

    def _pronoun_readings(self, word: str) -> tuple[Kind, ...]:
        if found := self._capitalised.get(word) or self._pronouns.get(word := normal(word)):
            return found
        stem, apostrophe, rest = word.partition("'")
        if not apostrophe:
            return ()
        if rest in self._clitics:
            return self._pronouns.get(stem, ())
        if stem in self._elisions and (found := self._pronoun_readings(rest[:12])):  # "qu'il"
            return found
        return self._pronouns.get(stem + apostrophe, ())  # "j'ai"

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
        # Bounded, so that a sentence of titles alone takes linear time.
        limit = 0 if self.first_release else max(0, begin - 6)
        while begin > limit and self._leads_name(sentence[begin - 1]):
            begin -= 1
        before = normal(sentence[begin - 1]) if begin else ""
        after = sentence[end] if end < len(sentence) else ""
        opens = not before[-1:].isalnum() or before in self.greetings
        return opens and not after[-1:].isalnum()

    def _leads_name(self, word: str) -> bool:
        return word == "." or self.is_title(word) or normal(word) in self.ranks

    def is_title(self, word: str) -> bool:
        return normal(word).rstrip(".") in self.titles


def _spellings(word: str) -> set[str]:
    """The normal forms that a listed word may have in a text."""
    word = normal(word)
    forms = {word, word.translate(TO_PERSIAN)}
    return forms | {form.translate(_TO_ARABIC) for form in forms}


def _normal_set(words: Iterable[str]) -> frozenset[str]:
    return frozenset(form for word in words for form in _spellings(word))


def _readings(words: WordLists) -> tuple[dict[str, tuple[Kind, ...]], dict[str, tuple[Kind, ...]]]:
    """By normal form; and as written, for a form that a capital gives another meaning ("Sie")."""
    forms = [(form, kind) for key, kind in PRONOUN_LISTS.items() for form in words[key]]
    small = {normal(form) for form, _ in forms if not form.istitle()}
    plain: dict[str, tuple[Kind, ...]] = {}
    capitalised: dict[str, tuple[Kind, ...]] = {}
    for form, kind in forms:
        differs = form.istitle() and normal(form) in small
        table, keys = (capitalised, {form}) if differs else (plain, _spellings(form))
        for key in keys:
            table[key] = tuple(dict.fromkeys((*table.get(key, ()), kind)))
    return plain, capitalised
