"""Groups: several people under one name. Entities are names in files, and ids in the app."""

from collections.abc import Collection, Container, Hashable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

E = TypeVar("E", bound=Hashable)


def is_plural(entities: Collection[E], groups: Container[E] = ()) -> bool:
    """Two or more entities, or one that is a group."""
    return len(entities) > 1 or any(entity in groups for entity in entities)


@dataclass(frozen=True)
class Group(Generic[E]):
    #: Those who are known to belong. They may be groups.
    members: frozenset[E] = frozenset()
    #: Nobody else belongs, so the group and the set of its members mean the same.
    all_known: bool = False


class Groups(Mapping[E, Group[E]]):
    """The groups that a scene can name. Of two with the same members, the first is preferred."""

    def __init__(self, groups: Mapping[E, Group[E]] | None = None) -> None:
        self._groups = dict(groups or {})

    def __getitem__(self, entity: E) -> Group[E]:
        return self._groups[entity]

    def __contains__(self, entity: object) -> bool:
        return entity in self._groups

    def __iter__(self) -> Iterator[E]:
        return iter(self._groups)

    def __len__(self) -> int:
        return len(self._groups)

    def __hash__(self) -> int:
        return hash(frozenset(self._groups))

    def __repr__(self) -> str:
        return f"Groups({self._groups!r})"

    def plus(self, more: Mapping[E, Group[E]]) -> "Groups[E]":
        return Groups({**self._groups, **more}) if more else self

    def without(self, gone: Collection[E]) -> "Groups[E]":
        """A group that loses a member no longer has them all known."""
        if not (self and gone):
            return self
        return Groups(
            {
                entity: Group(each.members.difference(gone)) if each.members & {*gone} else each
                for entity, each in self._groups.items()
                if entity not in gone
            }
        )

    def within(self, group: E) -> frozenset[E]:
        """Its known members, theirs, and so on."""
        found: set[E] = set()
        waiting = [group]
        while waiting:
            new = self._groups.get(waiting.pop(), NO_MEMBERS).members - found
            found |= new
            waiting += new
        return frozenset(found)

    def holding(self, entity: E) -> frozenset[E]:
        """The groups that it is known to belong to, however indirectly."""
        return frozenset(group for group in self if entity in self.within(group))

    def containing_itself(self) -> E | None:
        return next((group for group in self if group in self.within(group)), None)

    def expanded(self, entities: frozenset[E]) -> frozenset[E]:
        """With its members in place of each group whose members are all known.

        Two sets are the same answer if this makes them equal.
        """
        if self._expansions.keys().isdisjoint(entities):
            return entities
        return frozenset().union(*(self._expansions.get(each, (each,)) for each in entities))

    def named(self, entities: frozenset[E]) -> frozenset[E]:
        """The same answer as a label has it: the set of a group's members is that group."""
        if not self._expansions or len(entities) < 2:
            return entities
        everyone = self.expanded(entities)
        for group in self._with_members.get(everyone, ()):
            if group in entities:
                return frozenset([group])
        if everyone in self._with_members:
            return frozenset(self._with_members[everyone][:1])
        known = [self._expansions[each] for each in entities if each in self._expansions]
        return entities.difference(*known)

    @cached_property
    def _expansions(self) -> dict[E, frozenset[E]]:
        known = Groups({e: g for e, g in self._groups.items() if g.all_known and g.members})
        found = {group: known.within(group).difference(known) for group in known}
        # A merge can leave a group with one member, whose own mentions must stay singular.
        return {group: people for group, people in found.items() if is_plural(people, self)}

    @cached_property
    def _with_members(self) -> dict[frozenset[E], list[E]]:
        found: dict[frozenset[E], list[E]] = {}
        for group, people in self._expansions.items():
            found.setdefault(people, []).append(group)
        return found


NO_MEMBERS: Group[Any] = Group()
NO_GROUPS: Groups[Any] = Groups()
