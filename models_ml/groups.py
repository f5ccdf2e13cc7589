"""Groups: several people under one name. Entities are names in files, and ids in the app."""

from collections import ChainMap
from collections.abc import (
    Callable,
    Collection,
    Container,
    Hashable,
    Iterable,
    Iterator,
    Mapping,
    MutableMapping,
)
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, filterfalse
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
        self._own = dict(groups or {})
        #: What `plus` has laid `_own` over: a cast's groups, which many scenes share.
        self._base: Groups[E] | None = None
        self._shared: Mapping[E, Group[E]] = {}

    def __getitem__(self, entity: E) -> Group[E]:
        return self._own.get(entity) or self._shared[entity]

    def __contains__(self, entity: object) -> bool:
        return entity in self._own or entity in self._shared

    def __iter__(self) -> Iterator[E]:
        return chain(self._shared, self._own)

    def __len__(self) -> int:
        return len(self._shared) + len(self._own)

    def __eq__(self, other: object) -> bool:
        return self is other or super().__eq__(other)

    def __hash__(self) -> int:
        return hash(frozenset(self))

    def __repr__(self) -> str:
        return f"Groups({dict(self)!r})"

    def plus(self, more: Mapping[E, Group[E]]) -> "Groups[E]":
        """These are neither copied nor expanded again, unless `more` changes what they mean."""
        if not more:
            return self
        base, added = self.layers
        if not (base and base._involved.isdisjoint(more)):
            return Groups({**self._shared, **self._own, **more})
        layered = Groups({**added, **more})
        layered._base, layered._shared = base, base._own
        return layered

    @property
    def layers(self) -> "tuple[Groups[E], Mapping[E, Group[E]]]":
        """Those that other scenes may share, and those that `plus` has laid over them."""
        return (self, {}) if self._base is None else (self._base, self._own)

    def among(self, entities: Iterable[E]) -> frozenset[E]:
        """Those of these that are groups."""
        return frozenset(entity for entity in entities if entity in self)

    def without(self, gone: Collection[E]) -> "Groups[E]":
        """A group that loses a member no longer has them all known."""
        if not (self and gone):
            return self
        return Groups(
            {
                entity: Group(each.members.difference(gone)) if each.members & {*gone} else each
                for entity, each in self.items()
                if entity not in gone
            }
        )

    def within(self, group: E, through: Callable[[E], bool] | None = None) -> frozenset[E]:
        """Its known members, theirs, and so on, but only `through` the groups that pass."""
        found: set[E] = set()
        waiting = [group]
        while waiting:
            if (each := waiting.pop()) in self and (through is None or through(each)):
                new = self[each].members - found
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

    def _is_closed(self, entity: E) -> bool:
        return entity in self and self[entity].all_known and bool(self[entity].members)

    @cached_property
    def _involved(self) -> frozenset[E]:
        return frozenset(self).union(*(each.members for each in self.values()))

    @cached_property
    def _own_expansions(self) -> dict[E, frozenset[E]]:
        closed = self._is_closed
        found = {
            group: frozenset(filterfalse(closed, self.within(group, closed)))
            for group in filter(closed, self._own)
        }
        # A merge can leave a group with one member, whose own mentions must stay singular.
        return {group: people for group, people in found.items() if is_plural(people, self)}

    @cached_property
    def _expansions(self) -> Mapping[E, frozenset[E]]:
        if self._base is None:
            return self._own_expansions
        return ChainMap(self._own_expansions, self._base._own_expansions)

    @cached_property
    def _with_members(self) -> MutableMapping[frozenset[E], list[E]]:
        found: MutableMapping[frozenset[E], list[E]] = (
            {} if self._base is None else ChainMap({}, self._base._with_members)
        )
        for group, people in self._own_expansions.items():
            found[people] = [*found.get(people, ()), group]
        return found


NO_MEMBERS: Group[Any] = Group()
NO_GROUPS: Groups[Any] = Groups()
