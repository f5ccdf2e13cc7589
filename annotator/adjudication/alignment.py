"""Which of one annotator's added people is which of another's. Pure."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from models_ml.scenes import Span

#: What the editor calls someone who was added without a name.
_NUMBERED = re.compile(r"(person|group) \d+")


@dataclass(frozen=True)
class UnalignedAnswer:
    #: A negative id is one of `people`.
    sets: Mapping[Span, frozenset[int]]
    people: Mapping[int, str]
    #: Those of `people` that are groups. A group is never paired with a person.
    groups: Collection[int] = ()
    #: The spans of a partial answer.
    asked: Collection[Span] | None = None

    @classmethod
    def of(cls, sets: Mapping[Span, frozenset[int]], people: Sequence[Mapping[str, Any]]) -> Self:
        """`people` are as an answer stores them."""
        groups = {person["id"] for person in people if person.get("group")}
        return cls(sets, {person["id"]: person["name"] for person in people}, groups)


class AddedPerson(NamedTuple):
    answer_index: int
    id: int


@dataclass
class AlignedPerson:
    """Added people of several answers who are taken to be one."""

    #: Earliest answer first.
    members: list[AddedPerson]
    spans: set[Span]
    names: set[str]
    group: bool


def align_people(
    answers: Sequence[UnalignedAnswer], order: Sequence[int] = ()
) -> list[AlignedPerson]:
    """Each answer, as submitted or in this `order`, is paired against the people aligned so far."""
    aligned: list[AlignedPerson] = []
    for index in order or range(len(answers)):
        people = _people(index, answers[index])
        partners = _best_pairs(people, aligned, answers[index].asked)
        for number, person in enumerate(people):
            if number in partners:
                known = aligned[partners[number]]
                known.members += person.members
                known.spans |= person.spans
                known.names |= person.names
            else:
                aligned.append(person)
    return aligned


def pair_with_stored(
    answer: UnalignedAnswer,
    reference: Mapping[Span, frozenset[int]],
    people: Collection[int],
    groups: Collection[int],
) -> dict[int, int]:
    """For each person whom the answer adds, the one of `people` who is on the same mentions."""
    sets = {span: frozenset(-e for e in ids if e in people) for span, ids in reference.items()}
    stored = UnalignedAnswer(sets, {-e: "" for e in people}, {-e for e in groups})
    pairs = (each.members for each in align_people([stored, answer]) if len(each.members) == 2)
    return {own.id: -known.id for known, own in pairs}


def _people(index: int, answer: UnalignedAnswer) -> list[AlignedPerson]:
    spans = defaultdict(set)
    for span in sorted(answer.sets):
        for entity in sorted(answer.sets[span], reverse=True):
            if entity < 0:
                spans[entity].add(span)
    return [
        AlignedPerson(
            [AddedPerson(index, p)], spans[p], {answer.people[p].casefold()}, p in answer.groups
        )
        for p in spans
    ]


def _possible(
    person: AlignedPerson, aligned: Sequence[AlignedPerson], asked: Collection[Span]
) -> Collection[int]:
    """A partial answer lacks the other spans that tell people apart, so a shared one is too little.

    It takes their name, or else that all their mentions were asked for.
    """
    telling = {name for name in person.names if not _NUMBERED.fullmatch(name)}
    namesakes = {column for column, known in enumerate(aligned) if telling & known.names}
    return namesakes or {c for c, known in enumerate(aligned) if known.spans.issubset(asked)}


def _best_pairs(
    people: Sequence[AlignedPerson],
    aligned: Sequence[AlignedPerson],
    asked: Collection[Span] | None,
) -> dict[int, int]:
    """One to one, sharing the most spans; ties go to equal names, then the earliest mention."""
    columns_at = defaultdict(list)
    for column, known in enumerate(aligned):
        for span in known.spans:
            columns_at[span].append(column)
    shared: dict[tuple[int, int], list[Span]] = defaultdict(list)
    for row, person in enumerate(people):
        possible = range(len(aligned)) if asked is None else _possible(person, aligned, asked)
        for span in person.spans:
            for column in columns_at[span]:
                if column in possible and person.group == aligned[column].group:
                    shared[row, column].append(span)
    if len(shared) == len({row for row, _ in shared}) == len({column for _, column in shared}):
        # Nobody has a rival, as in most scenes, so the web process need not load scipy.
        return dict(shared.keys())

    import numpy as np
    from scipy.optimize import linear_sum_assignment

    # Each criterion's whole range is worth less than one step of the one before it.
    most = min(len(people), len(aligned)) + 1
    earliest = sorted(shared, key=lambda pair: (min(shared[pair]), pair))
    weights = np.zeros((len(people), len(aligned)))
    for rank, (row, column) in enumerate(earliest):
        same_name = bool(people[row].names & aligned[column].names)
        weights[row, column] = len(shared[row, column]) * most + same_name + 1 / (rank + 1) / most
    rows, columns = linear_sum_assignment(weights, maximize=True)
    return {int(r): int(c) for r, c in zip(rows, columns, strict=True) if weights[r, c]}
