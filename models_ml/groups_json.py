"""Groups as files hold them: [{"name": "Crew", "members": ["Mara"], "all_known": false}]."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import Any

from models_ml.errors import InputError
from models_ml.groups import NO_GROUPS, Group, Groups
from models_ml.scenes import (
    MAX_SET,
    RESERVED,
    Character,
    Scene,
    is_generic_name,
    plain_name,
)

KEY = "character_groups"
#: The most groups in one list.
MAX_GROUPS = 2_000

Named = Mapping[str, Group[str]]


def write(groups: Named) -> list[dict[str, Any]]:
    """In their order, which decides between two that have the same members."""
    return [
        {"name": name, "members": sorted(group.members), "all_known": group.all_known}
        for name, group in groups.items()
    ]


def read(raw: object) -> dict[str, Group[str]]:
    if not isinstance(raw, list):
        raise InputError(f'"{KEY}" must be a list.')
    if len(raw) > MAX_GROUPS:
        raise InputError(f'"{KEY}" has {len(raw):,} groups, and the limit is {MAX_GROUPS:,}.')
    groups: dict[str, Group[str]] = {}
    for number, entry in enumerate(raw, 1):
        if not (isinstance(entry, dict) and (name := _name(entry.get("name")))):
            raise InputError(f'entry {number} of "{KEY}" must be an object with a "name".')
        group = _group(entry, f"the group “{name[:60]}”")
        if reserved := RESERVED & {name, *group.members}:
            raise InputError(f"{min(reserved)} can be neither a group nor a member of one.")
        if groups.setdefault(name, group) != group:
            raise InputError(f"the group “{name[:60]}” is listed twice, with different members.")
    return groups


def _name(value: object) -> str:
    return " ".join(value.split()) if isinstance(value, str) else ""


def _group(entry: Mapping[str, Any], which: str) -> Group[str]:
    members, all_known = entry.get("members", []), entry.get("all_known", False)
    if not (isinstance(members, list) and all(map(_name, members))):
        raise InputError(f'the "members" of {which} must be a list of names.')
    if not isinstance(all_known, bool):
        raise InputError(f'"all_known" of {which} must be true or false.')
    if len(members) > MAX_SET:
        raise InputError(f"{which} has {len(members):,} members, and the limit is {MAX_SET}.")
    return Group(frozenset(map(_name, members)), all_known and bool(members))


def circle(groups: Named) -> list[str]:
    """Groups of which each contains the next, and the last is the first. Empty if none do."""
    try:
        TopologicalSorter({name: sorted(each.members) for name, each in groups.items()}).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []


def in_words(circle: list[str]) -> str:
    through = f", through “{'”, “'.join(circle[1:-1][:5])}”" if circle[2:] else ""
    return f"the group “{circle[0]}” would contain itself{through}"


def check(groups: Named) -> None:
    if found := circle(groups):
        raise InputError(f"{in_words(found)}.")


def own(
    groups: Named, people: Container[str], cast: dict[str, Group[str]]
) -> dict[str, Group[str]]:
    """Those of a scene's groups that it has to list itself. The others are added to `cast`."""
    return {
        name: group
        for name, group in groups.items()
        if name in people or cast.setdefault(name, group) != group
    }


class Listing:
    """The cast's groups while a file is written. Scenes add those that it was not given."""

    def __init__(self, cast: Named) -> None:
        self.cast = dict(cast)
        #: Groups that scenes share, and that have been found to be the cast's.
        self._agreed: Groups[str] = NO_GROUPS

    def own(self, scene: Scene) -> dict[str, Group[str]]:
        shared, added = scene.groups.layers
        if shared is self._agreed and not shared.among(scene.people):
            return own(added, scene.people, self.cast)
        found = own(scene.groups, scene.people, self.cast)
        if not shared.among(found):
            self._agreed = shared
        return found


def with_groups(scene: Scene, cast: Groups[str], listed: Named) -> Scene:
    """`listed` has the scene's groups, and those of the cast whose members differ there.

    The scene's `people` may list names that it does not use, which are dropped.
    """
    named = {
        *scene.names(),
        *listed,
        *(name for group in listed.values() for name in group.members),
    }
    people = frozenset(name for name in named if name in scene.people or is_generic_name(name))
    groups = cast.without([name for name in people if name in cast]).plus(listed)
    if listed:
        check(groups)
    return replace(scene, people=people, groups=groups)


def as_in_cast(scenes: Iterable[Scene], cast: Groups[str]) -> Iterator[Scene]:
    """The scenes, with the cast's version of each group. Where a split gave one other members,
    its mentions name those people instead, and so mean what they did."""
    listing = Listing(cast)
    for scene in scenes:
        other = cast.among(listing.own(scene) if cast else ()) - scene.people
        yield _regrouped(scene, scene.groups.plus({n: cast[n] for n in other})) if other else scene


def _regrouped(scene: Scene, groups: Groups[str]) -> Scene:
    def meant(name: str) -> frozenset[str]:
        alone = frozenset([name])
        here = scene.groups.expanded(alone)
        return alone if here == groups.expanded(alone) else here

    sets = ((m, frozenset[str]().union(*map(meant, m.entities))) for m in scene.mentions)
    mentions = (replace(m, entities=names) if len(names) <= MAX_SET else m for m, names in sets)
    return replace(scene, mentions=tuple(mentions), groups=groups)


def as_cast(groups: Named, scenes: Iterable[Scene]) -> tuple[Character, ...]:
    works = {scene.work for scene in scenes}
    cast = []
    for name, group in groups.items():
        work = next((each for each in sorted(works) if plain_name(name, each) != name), "")
        cast.append(Character(name, work=work, shared=not work and any(works), group=group))
    return tuple(cast)
