"""The rules that turn answers into labels. Pure."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import TypeVar

from models_ml.groups import NO_GROUPS, Groups, is_plural
from models_ml.scenes import MAX_SET, Span

EntitySet = frozenset[int]
Sets = Mapping[Span, EntitySet]
Tags = Mapping[Span, frozenset[int]]
T = TypeVar("T")

NOBODY: EntitySet = frozenset()
REASONS = ["sets", "unmarked", "overlap", "general", "policy", "size", "group", "model"]


#: For each answer, the spans that it was asked for; None for a full one.
Asked = Sequence[Collection[Span] | None]


@dataclass(frozen=True)
class Check:
    """The checking model's prediction, in a scene where it has a say."""

    sets: Sets
    #: The spans that were corrected after it had read them.
    void: Collection[Span] = ()
    #: It is the second annotator, and does not only break ties.
    second: bool = False

    def agrees(self, span: Span, entities: EntitySet) -> bool:
        return span not in self.void and self.sets.get(span, NOBODY) == entities


@dataclass(frozen=True)
class Rules:
    #: "union", "cautious" or "expert".
    plural_policy: str
    general: int
    other: int
    #: Added people whom only one answer has.
    unpaired: EntitySet = NOBODY
    groups: Groups[int] = NO_GROUPS
    check: Check | None = None


@dataclass(frozen=True)
class Dispute:
    reason: str
    #: The first of the spans that are disputed together.
    first: Span


@dataclass(frozen=True)
class Outcome:
    #: Empty for "not a mention"; None while it is unsettled.
    entities: EntitySet | None = None
    how: str | None = None
    #: Stays when an expert has decided, so that the page can still say what it was about.
    dispute: Dispute | None = None

    @property
    def disputed(self) -> bool:
        return self.dispute is not None and self.how is None


def in_one_form(answers: Sequence[Sets], groups: Groups[int]) -> list[dict[Span, EntitySet]]:
    """Answers that name a group where others name all its members, made to name the group."""
    if not groups:
        return [dict(answer) for answer in answers]
    named = [{span: groups.named(ids) for span, ids in answer.items()} for answer in answers]
    forms: dict[tuple[Span, EntitySet], list[EntitySet]] = defaultdict(list)
    for answer in named:
        for span, ids in answer.items():
            forms[span, groups.expanded(ids)].append(ids)
    best = {key: min(found, key=len) for key, found in forms.items()}
    return [{s: best[s, groups.expanded(ids)] for s, ids in answer.items()} for answer in named]


def asked_for(span: Span, answers: Sequence[T], asked: Asked) -> Sequence[T]:
    """Without the partial answers that abstain on the span."""
    if not asked:
        return answers
    return [a for a, own in zip(answers, asked, strict=True) if own is None or span in own]


def settle_tags(answers: Sequence[Tags], asked: Asked = ()) -> dict[Span, frozenset[int]]:
    """The tags that at least half of the answers gave, for the spans that have any."""
    given = Counter((span, tag) for each in answers for span, tags in each.items() for tag in tags)
    found = defaultdict(set)
    for (span, tag), count in given.items():
        if count * 2 >= len(asked_for(span, answers, asked)):
            found[span].add(tag)
    return {span: frozenset(tags) for span, tags in found.items()}


def settle_spans(
    answers: Sequence[Sets], imported: Sets, decisions: Sets, rules: Rules, asked: Asked = ()
) -> dict[Span, Outcome]:
    """The outcome of every marked span. Pass the answers `in_one_form`, once they are all in."""
    rivals = _rivals(answers, asked)
    unbacked = _unbacked(rivals, answers, rules.check)
    outcomes = {
        span: Outcome(rules.groups.named(entities), "imported")
        for span, entities in imported.items()
    }
    marked = {span for answer in answers for span in answer}
    for span in (marked | _only_the_models(answers, asked, rules.check)) - imported.keys():
        sets = [answer.get(span, NOBODY) for answer in asked_for(span, answers, asked)]
        own = replace(rules, check=None) if span in unbacked else rules
        outcomes[span] = _settle(span, sets, rivals.get(span), own)
    for span, entities in decisions.items():
        outcomes[span] = replace(outcomes.get(span, Outcome()), entities=entities, how="expert")
    return outcomes


def _only_the_models(answers: Sequence[Sets], asked: Asked, check: Check | None) -> set[Span]:
    """A second annotator's spans that only one person has had, who may have overlooked them."""
    spans = check.sets.keys() - set(check.void) if check and check.second else ()
    return {span for span in spans if len(asked_for(span, answers, asked)) == 1}


def _unbacked(
    rivals: Mapping[Span, Span], answers: Sequence[Sets], check: Check | None
) -> set[Span]:
    """The model settles overlapping spans only by siding with one answer on all of them."""
    together = defaultdict(list)
    for span, first in rivals.items():
        together[first].append(span)
    return {
        span
        for spans in together.values()
        if check and not any(all(check.agrees(s, a.get(s, NOBODY)) for s in spans) for a in answers)
        for span in spans
    }


def _settle(span: Span, sets: Sequence[EntitySet], rival: Span | None, rules: Rules) -> Outcome:
    check = rules.check
    backed = next((each for each in sets if check and check.agrees(span, each)), None)
    if len(sets) == 1:
        if not (check and check.second) or span in check.void:
            return Outcome(sets[0], "single")
        return Outcome(backed, "model") if backed else Outcome(dispute=Dispute("model", span))
    if sets.count(sets[0]) == len(sets):
        return Outcome(sets[0], "agreed")
    commonest = max(sets, key=sets.count)
    if sets.count(commonest) * 2 > len(sets):
        return Outcome(commonest, "majority")
    if backed is not None:
        return Outcome(backed, "model")
    if rival is not None:
        return Outcome(dispute=Dispute("overlap", rival))
    if reason := _against_union(sets, rules):
        return Outcome(dispute=Dispute(reason, span))
    return Outcome(rules.groups.named(NOBODY.union(*sets)), "union")


def _against_union(sets: Sequence[EntitySet], rules: Rules) -> str | None:
    marked = set(sets) - {NOBODY}
    # The French army and the English army must not become both.
    groups = {rules.groups.among(entities) for entities in marked}
    if len(groups) > 1:
        return "group"
    singular = {entities for entities in marked if not is_plural(entities, rules.groups)}
    # Uniting two singulars would invent a plural.
    if len(singular) > 1:
        return "sets"
    if singular == marked or (any(groups) and NOBODY in sets):
        return "unmarked"
    if frozenset([rules.general]) in sets:
        return "general"
    if len(NOBODY.union(*sets)) > MAX_SET:
        return "size"
    risky = rules.plural_policy == "cautious" and any(
        _is_risky(one, another, rules) for one, another in permutations(set(sets), 2)
    )
    return "policy" if risky or rules.plural_policy == "expert" else None


def _is_risky(one: EntitySet, another: EntitySet, rules: Rules) -> bool:
    """They share nobody, or a vague member of one may be someone whom only the other names."""
    named = another - {rules.general, rules.other}
    vague = one & (rules.unpaired | {rules.general, rules.other})
    return not one & named or bool(vague and named - one)


def _rivals(answers: Sequence[Sets], asked: Asked) -> dict[Span, Span]:
    """Spans like "you" and "you guys", each marked in place of the other: span -> first of them."""
    markers: dict[Span, set[int]] = defaultdict(set)
    for index, answer in enumerate(answers):
        for span in answer:
            if not all(span in other for other in asked_for(span, answers, asked)):
                markers[span].add(index)
    rivals: dict[Span, list[Span]] = defaultdict(list)
    # In reading order, a span is compared only with those that have not ended before it.
    unended: list[Span] = []
    for span in sorted(markers):
        unended = [earlier for earlier in unended if earlier.overlaps(span)]
        for earlier in unended:
            if markers[span] - markers[earlier] and markers[earlier] - markers[span]:
                rivals[span].append(earlier)
                rivals[earlier].append(span)
        unended.append(span)
    firsts: dict[Span, Span] = {}
    for first in sorted(rivals):
        reached = [first]
        while reached:
            if (span := reached.pop()) not in firsts:
                firsts[span] = first
                reached += rivals[span]
    return firsts
