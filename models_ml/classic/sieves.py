"""The multi-pass sieve of Lee et al. (2013): precise rules first, each building on the last."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from models_ml.classic.base import Clusterer
from models_ml.classic.markables import WINDOW, Article, Markable
from models_ml.classic.partition import Clusters, Partition
from models_ml.lexicon import Kind

#: How many sentences back a pronoun looks.
_PRONOUN_REACH = 12
#: How many utterances on either side count as present, for "you two".
_PRESENT_WITHIN = 3


class _State:
    def __init__(self, markables: Sequence[Markable]) -> None:
        self.markables = markables
        self.partition = Partition(len(markables))
        #: Pairs of a plural and a mention of someone in it.
        self.members: list[tuple[int, int]] = []
        #: The first mention that a speaker rule gave to each person.
        self.anchors: dict[frozenset[str], int] = {}

    def singulars(self) -> Iterator[tuple[int, Markable]]:
        return ((number, m) for number, m in enumerate(self.markables) if not m.plural)

    def earlier(self, mention: int) -> Iterator[tuple[int, Markable]]:
        """Singular antecedents, nearest first."""
        numbers = range(mention - 1, max(mention - WINDOW, 0) - 1, -1)
        return ((n, self.markables[n]) for n in numbers if not self.markables[n].plural)

    def cluster(self, mention: int) -> list[Markable]:
        return [self.markables[member] for member in self.partition[mention]]

    def anchor(self, mention: int, names: frozenset[str]) -> None:
        if names:
            self.partition.merge(mention, self.anchors.setdefault(names, mention))

    def who(self, mention: int) -> frozenset[str]:
        cluster = self.partition[mention]
        return next((names for names, m in self.anchors.items() if m in cluster), frozenset())

    def link(self, earlier: int, later: int) -> bool:
        """Merge two clusters, unless they are different people or differ in gender."""
        one, other = self.who(earlier), self.who(later)
        if one and other:
            return one == other
        ours, theirs = ({m.gender for m in self.cluster(n)} - {None} for n in (earlier, later))
        if ours and theirs and ours.isdisjoint(theirs):
            return False
        self.partition.merge(earlier, later)
        return True

    def link_nearest(self, kind: Kind, fits: Callable[[Markable, Markable], bool]) -> None:
        for later, anaphor in self.singulars():
            if anaphor.kind is kind and anaphor.article is not Article.INDEFINITE:
                for earlier, antecedent in self.earlier(later):
                    if fits(antecedent, anaphor) and self.link(earlier, later):
                        break


def _speaker_rules(state: _State) -> None:
    for number, markable in state.singulars():
        state.anchor(number, markable.by_speaker or markable.by_name)


def _address(state: _State) -> None:
    """In "Nell, you are late" the name outranks the previous speaker."""
    called = defaultdict(list)
    for number, markable in state.singulars():
        if markable.vocative and markable.by_name - markable.speakers:
            called[markable.span.utterance].append(number)
    for number, markable in state.singulars():
        names = called[markable.span.utterance]
        if names and (markable.kind is Kind.SECOND or markable.endearment):
            name = min(names, key=lambda n: abs(state.markables[n].sentence - markable.sentence))
            if name not in state.partition[number]:
                _move(state, number, name)


def _move(state: _State, mention: int, target: int) -> None:
    names, rest = state.who(mention), state.partition[mention] - {mention}
    state.partition.detach(mention)
    state.partition.merge(mention, target)
    if rest:
        state.anchors[names] = min(rest)
    else:
        state.anchors.pop(names, None)


def _exact_string(state: _State) -> None:
    def phrase(markable: Markable) -> object:
        return markable.article, markable.owner, markable.modifiers, markable.head

    for kind in (Kind.NAME, Kind.NOUN):
        state.link_nearest(kind, lambda a, b: phrase(a) == phrase(b))


def _precise_constructs(state: _State) -> None:
    for number, markable in state.singulars():
        if markable.restates is not None:
            state.link(markable.restates, number)
        elif markable.vocative and markable.relative and not state.who(number):
            state.anchor(number, markable.addressees)


def _strict_head(state: _State) -> None:
    def fits(a: Markable, b: Markable) -> bool:
        return a.head == b.head and _same_owner(a, b) and set(b.modifiers) <= set(a.modifiers)

    state.link_nearest(Kind.NOUN, fits)


def _proper_head(state: _State) -> None:
    def fits(a: Markable, b: Markable) -> bool:
        short, long = sorted(({*a.modifiers, a.head}, {*b.modifiers, b.head}), key=len)
        return a.kind is Kind.NAME and short <= long

    state.link_nearest(Kind.NAME, fits)


def _relaxed_head(state: _State) -> None:
    state.link_nearest(Kind.NOUN, lambda a, b: a.sense == b.sense and _same_owner(a, b))


def _same_owner(a: Markable, b: Markable) -> bool:
    return a.owner == b.owner or not (a.owner and b.owner)


def _pronouns(state: _State) -> None:
    """The nearest third person of the right gender who is not speaking."""
    for later, pronoun in state.singulars():
        if pronoun.kind not in (Kind.HE, Kind.SHE):
            continue
        for earlier, antecedent in state.earlier(later):
            if pronoun.sentence - antecedent.sentence > _PRONOUN_REACH:
                break
            third = antecedent.kind not in (Kind.FIRST, Kind.SECOND, Kind.IT)
            absent = state.who(earlier).isdisjoint(pronoun.speakers)
            if third and absent and not antecedent.vocative and state.link(earlier, later):
                break


def _groups(state: _State) -> None:
    """A plural "you" is the others present; "we" and "they" take up a recent "A and B"."""
    markables = state.markables
    for number, plural in enumerate(markables):
        if not plural.plural:
            continue
        if plural.kind is Kind.SECOND:
            around = markables[max(number - WINDOW, 0) : number + WINDOW]
            near = (
                m
                for m in around
                if abs(m.span.utterance - plural.span.utterance) <= _PRESENT_WITHIN
            )
            others = {m.speakers for m in near if m.speakers.isdisjoint(plural.speakers)}
            members = [state.anchors[names] for names in others if names in state.anchors]
        else:
            members = _last_conjunction(state, number)
        state.members += [(number, member) for member in members]


def _last_conjunction(state: _State, mention: int) -> list[int]:
    plural = state.markables[mention]
    for second, markable in state.earlier(mention):
        if plural.sentence - markable.sentence > _PRONOUN_REACH:
            break
        if second and _joined_by_and(state.markables[second - 1], markable):
            includes_speaker = bool(plural.speakers & (state.who(second - 1) | state.who(second)))
            if includes_speaker == (plural.kind is Kind.FIRST_PLURAL):
                return [second - 1, second]
    return []


def _joined_by_and(a: Markable, b: Markable) -> bool:
    adjacent = a.sentence == b.sentence and a.span.end + 1 == b.span.begin
    return adjacent and a.after == "and" and not a.plural


SIEVES: Mapping[str, Callable[[_State], None]] = {
    "speaker rules": _speaker_rules,
    "address by name": _address,
    "exact string": _exact_string,
    "precise constructs": _precise_constructs,
    "strict head match": _strict_head,
    "proper head match": _proper_head,
    "relaxed head match": _relaxed_head,
    "pronouns": _pronouns,
    "groups": _groups,
}


class Sieves(Clusterer):
    """`passes` stops after that many sieves, which shows what each one adds."""

    name = "sieves"

    def __init__(self, seed: int = 0, passes: int = len(SIEVES)) -> None:
        super().__init__(seed)
        self.passes = passes

    def cluster(self, markables: Sequence[Markable]) -> Clusters:
        state = _State(markables)
        for sieve in list(SIEVES.values())[: self.passes]:
            sieve(state)
        return state.partition.clusters(state.members)

    def _write(self, folder: Path) -> Mapping[str, object]:
        return {**super()._write(folder), "passes": self.passes}

    def _read(self, folder: Path, manifest: Mapping[str, Any]) -> None:
        super()._read(folder, manifest)
        self.passes = int(manifest["passes"])
