"""Which characters a name in the text could mean."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import lru_cache

from models_ml.lexicon import Lexicon, normal
from models_ml.scenes import RESERVED, Character, Scene, is_generic_name

_WORD = re.compile(r"\w+(?:'\w+)*")


class Match(IntEnum):
    """How well some words fit a name. Higher is better."""

    NONE = 0
    #: "Gwenny" for Gwyneth, or a slip of the pen.
    SOUND = 1
    #: "Gwyn" for Gwyneth.
    SHORT = 2
    #: A surname, or any other later word of the name.
    PART = 3
    FIRST = 4
    #: The whole name, or an alias.
    FULL = 5


def name_words(text: str, lexicon: Lexicon) -> tuple[str, ...]:
    """The words that identify someone: no titles, case, accents or final "'s"."""
    letters = unicodedata.normalize("NFKD", normal(text))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    words = _WORD.findall(re.sub(r" ?'s?$", "", plain))
    words = [word for word in words if word not in lexicon.particles] or words
    return tuple([word for word in words if word not in lexicon.titles] or words)


@lru_cache(maxsize=65_536)
def _sound(word: str) -> str:
    """The first letter and the consonants, without doubles or a pet name's ending."""
    return re.sub(r"(.)\1+", r"\1", word[0] + re.sub(r"[aeiouy]|s$", "", word[1:]))


class NameIndex:
    """Looks up words among the names and aliases of a cast."""

    def __init__(self, cast: Iterable[Character], lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._whole: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self._by_initial: dict[str, list[tuple[str, str, bool]]] = defaultdict(list)
        self._seen: dict[tuple[str, ...], dict[str, Match]] = {}
        self.members: dict[str, Character] = {}
        for character in cast:
            self.members[character.name] = character
            if character.name in RESERVED or is_generic_name(character.plain_name):
                continue
            for form in (character.plain_name, *character.aliases):
                words = name_words(form, lexicon)
                self._whole[words].append(character.name)
                for position, word in enumerate(words):
                    # "Nell's father" is not Nell.
                    if not word.endswith("'s") and f"{word}' " not in normal(form):
                        self._by_initial[word[0]].append((word, character.name, position == 0))

    def matches(self, words: Sequence[str]) -> dict[str, Match]:
        """Everyone whom the words could name, in the order of the cast."""
        key = tuple(words)
        if key not in self._seen:
            self._seen[key] = self._look_up(name_words(" ".join(words), self.lexicon))
        return self._seen[key]

    def _look_up(self, words: tuple[str, ...]) -> dict[str, Match]:
        if not words:
            return {}
        fits = [self._fits(word) for word in words]
        found = {
            name: match
            for name, match in fits[0].items()
            # Every word must fit: "Nell Ward" is not Nell Hale.
            if all(name in others for others in fits[1:])
        }
        if len(words) > 1:
            found |= {n: Match.SHORT for n in self._whole.get(words[:1], ()) if n not in found}
        return found | dict.fromkeys(self._whole.get(words, ()), Match.FULL)

    def _fits(self, word: str) -> dict[str, Match]:
        found: dict[str, Match] = {}
        nouns = self.lexicon.person_nouns
        for known, name, first in self._by_initial.get(word[0], ()):
            if word == known:
                match = Match.FIRST if first else Match.PART
            elif not first or min(len(word), len(known)) < 3 or word in nouns:
                continue
            elif known.startswith(word) or (word.startswith(known) and len(word) < len(known) + 3):
                match = Match.SHORT
            elif len(_sound(word)) >= 3 and _sound(known).startswith(_sound(word)):
                match = Match.SOUND
            else:
                continue
            found[name] = max(match, found.get(name, Match.NONE))
        return found


def speakers_of(scene: Scene) -> list[str]:
    """The people who speak, in order of their first turn."""
    names = (name for turn in scene.utterances for name in turn.speakers)
    return [name for name in dict.fromkeys(names) if name not in RESERVED]


class SceneNames:
    """The names that can be meant in one scene: its speakers' and those of its work's cast."""

    def __init__(self, scene: Scene, cast: NameIndex) -> None:
        self._scene, self._members, self._speakers = scene, cast.members, speakers_of(scene)
        self.lexicon = cast.lexicon
        self._indexes = (NameIndex(map(self.character, self._speakers), cast.lexicon), cast)

    def character(self, name: str) -> Character:
        """Without their aliases."""
        member = self._members.get(name)
        return Character(name, work=member.work if member else self._scene.work)

    def allows(self, name: str) -> bool:
        """False for a member of another work's cast."""
        member = self._members.get(name) or Character(name)
        return member.can_be_in(self._scene) or name in self._speakers or name in RESERVED

    def matches(self, words: Sequence[str]) -> dict[str, Match]:
        own, cast = (index.matches(words) for index in self._indexes)
        allowed = filter(self.allows, own | cast)
        return {n: max(own.get(n, Match.NONE), cast.get(n, Match.NONE)) for n in allowed}

    def strength(self, words: Sequence[str]) -> Match:
        return max(self.matches(words).values(), default=Match.NONE)

    def bearer(self, words: Sequence[str]) -> str | None:
        """The best fit. Someone who speaks in the scene is likelier than someone who does not."""
        found = self.matches(words)
        return max(found, key=lambda n: found[n] + 1.5 * (n in self._speakers), default=None)


def cast_of(scenes: Iterable[Scene], cast: Sequence[Character] = ()) -> list[Character]:
    """The given cast, then everyone else whom the scenes name and who outlasts a scene."""
    known = {character.name: character for character in cast}
    found: dict[str, Character] = {}
    for scene in scenes:
        for name in scene.names():
            if name in known or name in RESERVED or name in scene.people:
                continue
            member = found.setdefault(name, Character(name, work=scene.work))
            if member.work != scene.work:
                work = scene.work if name.endswith(f" ({scene.work})") else member.work
                found[name] = replace(member, work=work, shared=True)
    return [*known.values(), *found.values()]
