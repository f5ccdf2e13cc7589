"""Which characters a name in the text could mean."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import cached_property, lru_cache

from models_ml.aliases import Aliases
from models_ml.capitals import Capitals, is_caseless
from models_ml.group_names import GroupNames, GroupUse
from models_ml.groups import NO_GROUPS, Groups
from models_ml.lexicon import Gender, Kind, Lexicon, normal
from models_ml.name_parts import Role, name_parts, name_words
from models_ml.scenes import (
    RESERVED,
    Character,
    Scene,
    Span,
    cast_groups,
    full_name,
    is_generic_name,
)
from models_ml.unspaced import Dictionary, has_unspaced, is_unspaced, segment, spelled_out


class Match(IntEnum):
    """How well some words fit a name. Higher is better."""

    NONE = 0
    #: "Gwenny" for Gwyneth, a slip of the pen, or "France" for the King of France.
    SOUND = 1
    #: "Gwyn" for Gwyneth.
    SHORT = 2
    #: A surname, or any other later word of the name, or a rank.
    PART = 3
    FIRST = 4
    #: The whole name, or an alias.
    FULL = 5


_EXACT = {
    Role.FIRST: Match.FIRST,
    Role.LATER: Match.PART,
    Role.SEAT: Match.FIRST,
    Role.REALM: Match.SOUND,
}


@lru_cache(maxsize=65_536)
def _sound(word: str) -> str:
    """The first letter and the consonants, without doubles or a pet name's ending."""
    return re.sub(r"(.)\1+", r"\1", word[0] + re.sub(r"[aeiouy]|s$", "", word[1:]))


class NameIndex:
    """Looks up words among the names and aliases of a cast's people. Its groups are kept apart."""

    def __init__(self, cast: Iterable[Character], lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._whole: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self._by_initial: dict[str, list[tuple[str, str, Role]]] = defaultdict(list)
        self._seen: dict[tuple[str, ...], dict[str, Match]] = {}
        self._others: dict[Lexicon, NameIndex] = {}
        self.members: dict[str, Character] = {}
        #: The words after "of" in titles.
        self.places: set[str] = set()
        for character in cast:
            self.members[character.name] = character
            if (
                character.group
                or character.name in RESERVED
                or is_generic_name(character.plain_name)
            ):
                continue
            for form in (character.plain_name, *character.aliases):
                self._whole[name_words(form, lexicon)].append(character.name)
                for word, role in name_parts(form, lexicon):
                    self._by_initial[word[0]].append((word, character.name, role))
                    if role in (Role.SEAT, Role.REALM):
                        self.places.add(word)
        self._words = {word for own in self._by_initial.values() for word, _, _ in own}

    def with_lexicon(self, lexicon: Lexicon) -> "NameIndex":
        if lexicon not in self._others:
            self._others[lexicon] = NameIndex(self.members.values(), lexicon)
        return self._others[lexicon]

    @cached_property
    def aliases(self) -> Aliases:
        return Aliases((each for each in self.members.values() if not each.group), self.lexicon)

    @cached_property
    def groups(self) -> Groups[str]:
        return cast_groups(self.members.values())

    @cached_property
    def group_names(self) -> GroupNames:
        return GroupNames(self.members.values(), self.lexicon)

    @cached_property
    def dictionary(self) -> Dictionary:
        return Dictionary(self._words)

    def matches(self, words: Sequence[str]) -> dict[str, Match]:
        """Everyone whom the words could name, in the order of the cast."""
        key = tuple(words)
        if key not in self._seen:
            words = words if self.lexicon.first_release else spelled_out(words)
            found = self._look_up(name_words(" ".join(words), self.lexicon))
            if Match.FULL not in found.values() and not self.lexicon.first_release:
                if has_unspaced("".join(words)):
                    name = " ".join(self._unspaced_name(words))
                    found = self._look_up(name_words(name, self.lexicon))
                found |= self._holders(words)
            self._seen[key] = found
        return self._seen[key]

    def _unspaced_name(self, tokens: Sequence[str]) -> list[str]:
        """The name among what the tokens hold: "小明" in "小明说", but not in "小明妈妈"."""
        lexicon = self.lexicon
        pieces = [piece.text for piece in segment(tokens, lexicon.dictionary, self.dictionary)]
        pieces = [piece for piece in pieces if piece not in lexicon.titles] or pieces
        pieces = [piece for piece in pieces if piece not in lexicon.cue("before_surname")]
        if len(pieces) < 2 or pieces[-1] in lexicon.person_nouns:
            return pieces
        return [each for each in pieces if not is_unspaced(each) or self._is_long_name(each)]

    def _is_long_name(self, word: str) -> bool:
        return len(word) > 1 and word in self._words

    def _holders(self, words: Sequence[str]) -> dict[str, Match]:
        """Those whom "Lord of York" or "brother of France" can mean, or "Duke of York" as YORK."""
        lexicon = self.lexicon
        if len(words) != 3 or normal(words[1]) not in lexicon.cue("of"):
            return {}
        head, place = normal(words[0]), "".join(name_words(words[2], lexicon))
        holders: list[str] = []
        if head not in lexicon.female and (head in lexicon.ranks or head in lexicon.titles):
            holders += self._whole.get((place,), ())
        if place in self.places and (head in lexicon.titles or head in lexicon.relatives):
            holders += (name for word, name, _ in self._by_initial[place[0]] if word == place)
        return dict.fromkeys(holders, Match.FIRST)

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
            found |= {n: Match.SHORT for n in self._known_by_one(words) if n not in found}
        return found | dict.fromkeys(self._whole.get(words, ()), Match.FULL)

    def _known_by_one(self, words: tuple[str, ...]) -> Sequence[str]:
        """Those whom the cast knows by one of the words alone: "John Falstaff" as FALSTAFF."""
        if words[0] in self.lexicon.ranks:  # The King of Scots is not KING.
            return ()
        by_first = self._whole.get(words[:1], ())
        if by_first or self.lexicon.first_release or words[0] in self.lexicon.person_nouns:
            return by_first
        return self._whole.get(words[1:], ()) if len(words) == 2 else ()

    def _may_fit_loosely(self, word: str, known: str) -> bool:
        # "France" is no pet name for the FRENCH KING.
        is_common = known in self.lexicon.common and not self.lexicon.first_release
        return min(len(word), len(known)) >= 3 and not is_common

    def _fits(self, word: str) -> dict[str, Match]:
        found: dict[str, Match] = {}
        lexicon = self.lexicon
        exact = word in lexicon.person_nouns or (is_caseless(word) and not lexicon.first_release)
        for known, name, role in self._by_initial.get(word[0], ()):
            if word == known:
                match = _EXACT[role]
            elif exact or role is not Role.FIRST or not self._may_fit_loosely(word, known):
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
        #: The cast's groups that can be in the scene, and those that speak. No label adds one.
        self.groups = self._groups(cast.groups.plus(scene.groups))
        self._indexes = (NameIndex(map(self.character, self._speakers), cast.lexicon), cast)
        self._strengths: dict[tuple[str, ...], Match] = {}
        self._group_uses: dict[tuple[str, ...], list[GroupUse]] = {}

    def _groups(self, every: Groups[str]) -> Groups[str]:
        every = every.without(self._scene.people.difference(self._speakers))
        known = (name for name in every if name in self._members or name in self._speakers)
        return NO_GROUPS.plus({name: every[name] for name in known if self.allows(name)})

    def group_uses(self, words: Sequence[str]) -> list[GroupUse]:
        """Where a sentence names groups: the longest names first, then groups that speak."""
        if not self.groups:
            return []
        if (key := tuple(words)) not in self._group_uses:
            found = dict.fromkeys(
                use
                for index in self._indexes
                for use in index.group_names.find(words)
                if use.name in self.groups
                and self.strength(words[use.begin : use.end]) < Match.FULL
            )
            self._group_uses[key] = sorted(found, key=lambda use: use.lead - use.end)
        return self._group_uses[key]

    def groups_named(self, span: Span) -> list[str]:
        """Those whose name the span is, or is the last words of, with or without its article."""
        uses = [
            use
            for use in self.group_uses(self._scene.sentence(span))
            if use.end == span.end
            and use.lead <= span.begin + 1
            # "Nell", in "the friends of Nell".
            and (span.begin == use.begin or self.strength(self._scene.words(span)) < Match.PART)
        ]
        return list(dict.fromkeys(use.name for use in uses if use.lead == uses[0].lead))

    @cached_property
    def capitals(self) -> Capitals:
        return Capitals(self._scene, self.lexicon)

    @property
    def dictionaries(self) -> list[Dictionary]:
        """The words of the lexicon and of the names, for a script without spaces."""
        return [self.lexicon.dictionary, *(index.dictionary for index in self._indexes)]

    def with_lexicon(self, lexicon: Lexicon) -> "SceneNames":
        return SceneNames(self._scene, self._indexes[1].with_lexicon(lexicon))

    def alias_end(self, words: Sequence[str], begin: int) -> int:
        """Where the alias that starts at `begin` ends; `begin` itself if none does."""
        found = self._indexes[1].aliases.at(words, begin)
        return max((end for end, name in found if self.allows(name)), default=begin)

    def character(self, name: str) -> Character:
        """Without their aliases."""
        member = self._members.get(name)
        work = member.work if member else self._scene.work
        return Character(name, work=work, group=self.groups.get(name))

    def allows(self, name: str) -> bool:
        """False for a member of another work's cast."""
        member = self._members.get(name) or Character(name)
        return member.can_be_in(self._scene) or name in self._speakers or name in RESERVED

    def matches(self, words: Sequence[str]) -> dict[str, Match]:
        own, cast = (index.matches(words) for index in self._indexes)
        allowed = filter(self.allows, own | cast)
        return {n: max(own.get(n, Match.NONE), cast.get(n, Match.NONE)) for n in allowed}

    def strength(self, words: Sequence[str]) -> Match:
        key = tuple(words)
        if key not in self._strengths:
            self._strengths[key] = max(self.matches(words).values(), default=Match.NONE)
        return self._strengths[key]

    def is_place(self, word: str) -> bool:
        """Whether the word is the place in someone's title."""
        places = [index.places for index in self._indexes if index.places]
        return any("".join(name_words(word, self.lexicon)) in own for own in places)

    def readings(self, words: Sequence[str], opens: bool = False) -> tuple[Kind, ...]:
        """As the lexicon's, but it knows the cast's names also where no capital shows them."""
        lexicon = self.lexicon
        found = lexicon.readings(words, opens)
        if lexicon.first_release or found == (Kind.NAME,):
            return found
        if self.alias_end(words, 0) == len(words):
            return (Kind.NAME,)
        if has_unspaced("".join(words)):  # A name may hold a listed word, or lie beside a pronoun.
            pieces = (piece.text for piece in segment(words, *self.dictionaries))
            words = [piece for piece in pieces if not lexicon.is_person_word(piece)] and words
        elif found != (Kind.NOUN,) or lexicon.is_person_word(lexicon.head(words)):
            return found
        is_name = words and self.capitals.absent(words[-1]) and self.strength(words) >= Match.PART
        return (Kind.NAME,) if is_name else found

    def kind_of(self, words: Sequence[str]) -> Kind:
        return self.readings(words)[0]

    def bearer(self, words: Sequence[str], gender: Gender | None = None) -> str | None:
        """The best fit. Someone who speaks in the scene is likelier than someone who does not.

        `gender` is that of a title before the words, which tells Mr Ford from Mrs Ford.
        """
        found = self.matches(words)
        scores = {name: match + 1.5 * (name in self._speakers) for name, match in found.items()}
        for name in found if gender else ():
            if own := self.lexicon.gender_of(self.character(name).plain_name.split()):
                scores[name] += 2 if own is gender else -2
        return max(scores, key=lambda name: scores[name], default=None)


def cast_of(scenes: Iterable[Scene], cast: Sequence[Character] = ()) -> list[Character]:
    """The given cast, then everyone else whom the scenes know and who outlasts a scene."""
    known = {character.name: character for character in cast}
    found: dict[str, Character] = {}
    for scene in scenes:
        # A scene knows the groups of other works too.
        groups = (name for name in scene.groups if name == full_name(name, scene.work))
        for name in (*scene.names(), *groups):
            if name in known or name in RESERVED or name in scene.people:
                continue
            new = Character(name, work=scene.work, group=scene.groups.get(name))
            member = found.setdefault(name, new)
            if member.work != scene.work:
                work = scene.work if name.endswith(f" ({scene.work})") else member.work
                found[name] = replace(member, work=work, shared=True)
    return [*known.values(), *found.values()]
