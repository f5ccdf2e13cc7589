"""The entities that a reply may name, and how a prompt lists them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from models_ml.groups import NO_MEMBERS
from models_ml.scenes import GENERAL, OTHER, RESERVED, Character, Scene, cast_groups
from models_ml.unspaced import has_unspaced

#: Of a larger cast, a prompt lists those most likely to be meant.
MAX_LISTED = 150
_MAX_LISTED_BRIEFLY = 30
_MAX_ALIASES = 8
_MAX_MEMBERS = 20
_MAX_DESCRIPTION = 200


class Roster:
    def __init__(self, scene: Scene, cast: Sequence[Character]) -> None:
        """`scene` has no labels."""
        self._scene = scene
        self._speakers = dict.fromkeys(name for name in scene.names() if name not in RESERVED)
        own = {name: Character(name, group=scene.groups.get(name)) for name in self._speakers}
        allowed = (
            member
            for member in cast
            if (member.can_be_in(scene) or member.name in own)
            and member.name not in RESERVED
            and member.name not in scene.people
        )
        self._cast = {member.name: member for member in allowed}
        self._cast |= {name: member for name, member in own.items() if name not in self._cast}
        self.names = frozenset({GENERAL, OTHER, *self._cast})
        groups = cast_groups(self._cast.values()).plus(scene.groups)
        members = {name for group in groups.values() for name in group.members}
        self.groups = groups.without((groups.keys() | members) - self.names)

    def named(self, name: str, aliases: bool = True) -> str | None:
        """The one entity that has this name, in any case."""
        if name in self.names:
            return name
        wanted = name.strip().casefold()
        if (reserved := f"#{wanted.strip('#').upper()}#") in (GENERAL, OTHER):
            return reserved
        bearers = [
            member.name
            for member in self._cast.values()
            if wanted in map(str.casefold, _forms(member) if aliases else [member.plain_name])
        ]
        return bearers[0] if len(bearers) == 1 else None

    def listed(self, briefly: bool, new: Mapping[str, bool]) -> list[dict[str, Any]]:
        """`new` says of each name that an earlier part of the scene added whether it is a group."""
        room = _MAX_LISTED_BRIEFLY if briefly else MAX_LISTED
        kept = self._likeliest(room) if len(self._cast) > room else self._cast.keys()
        added = (Character(name, group=NO_MEMBERS if new[name] else None) for name in new)
        members = [*(member for member in self._cast.values() if member.name in kept), *added]
        return [self._entry(member, briefly) for member in members]

    def _entry(self, member: Character, briefly: bool) -> dict[str, Any]:
        entry: dict[str, Any] = {"name": member.name}
        if member.aliases:
            entry["aliases"] = member.aliases[:_MAX_ALIASES]
        if member.description and not briefly:
            entry["description"] = member.description[:_MAX_DESCRIPTION]
        if group := self.groups.get(member.name, member.group):
            entry["group"] = True
            if group.members:
                is_whole = group.all_known and len(group.members) <= _MAX_MEMBERS
                entry["members" if is_whole else "includes"] = sorted(group.members)[:_MAX_MEMBERS]
        return entry

    def _likeliest(self, room: int) -> set[str]:
        """Speakers, then those whose rarest name word is in the text, then the main cast."""
        bearers = defaultdict(set)
        for member in self._cast.values():
            for word in _words(_forms(member)):
                bearers[word].add(member.name)
        text = " ".join(turn.text for turn in self._scene.utterances).casefold()
        said = _words([text])
        score: Counter[str] = Counter()
        for word, names in bearers.items():
            is_said = word in said or (has_unspaced(word) and word in text)
            if is_said and len(names) <= room:
                score |= Counter(dict.fromkeys(names, room // len(names)))
        ranked = sorted(self._cast.values(), key=lambda m: (-score[m.name], not m.primary))
        return {*self._speakers, *(member.name for member in ranked[:room])}


def _forms(member: Character) -> tuple[str, ...]:
    return member.plain_name, *member.aliases


def _words(texts: Iterable[str]) -> set[str]:
    return set(re.findall(r"\w+", " ".join(texts).casefold()))
