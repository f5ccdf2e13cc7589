"""Comparing a scene's answers two at a time, in counts that add up to agreement. Pure."""

from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from annotator.adjudication.rules import Sets
from models_ml.groups import is_plural
from models_ml.scenes import Span


class Item(NamedTuple):
    """Spans that both annotators marked, and that are alike in all that agreement looks at."""

    #: The two answers' sets, sorted.
    first: tuple[int, ...]
    second: tuple[int, ...]
    first_person: bool
    #: How many annotators marked each span; alpha weighs its pairs by that.
    marked_by: int
    spans: int
    #: Those of the two sets' entities that are groups.
    groups: Sequence[int] = ()

    @property
    def plural(self) -> bool:
        return is_plural(self.first, self.groups) or is_plural(self.second, self.groups)


class Unmatched(NamedTuple):
    """How many spans only one of the two annotators marked."""

    all: int
    plural: int


class AnswerPair(NamedTuple):
    """An entry of `Settlement.pairs`, which stores its `_asdict()`."""

    #: The answers' authors, the first to submit first.
    members: list[int]
    items: list[Item]
    unmatched: Unmatched

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "AnswerPair":
        items = [Item(tuple(a), tuple(b), *rest) for a, b, *rest in stored["items"]]
        return cls(stored["members"], items, Unmatched(*stored["unmatched"]))


def compare_answers(
    answers: Sequence[Sets],
    members: Sequence[int],
    is_first_person: Callable[[Span], bool],
    groups: Container[int] = (),
) -> list[AnswerPair]:
    marked_by = Counter(span for answer in answers for span in answer)
    pairs = []
    for (one, a), (another, b) in combinations(zip(members, answers, strict=True), 2):
        alike = Counter(
            (a[span], b[span], is_first_person(span), marked_by[span])
            for span in sorted(a.keys() & b.keys())
        )
        items = [
            Item(
                tuple(sorted(first)),
                tuple(sorted(second)),
                first_person,
                annotators,
                spans,
                tuple(e for e in sorted(first | second) if e in groups),
            )
            for (first, second, first_person, annotators), spans in alike.items()
        ]
        alone = [a.get(span) or b[span] for span in a.keys() ^ b.keys()]
        unmatched = Unmatched(len(alone), sum(is_plural(entities, groups) for entities in alone))
        pairs.append(AnswerPair([one, another], items, unmatched))
    return pairs
