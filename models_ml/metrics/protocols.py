"""How entity sets are read before they are compared."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Literal, get_args

from models_ml.groups import NO_GROUPS, Groups
from models_ml.scenes import GENERAL, OTHER, Mention, Scene, Span

Protocol = Literal["project", "paper"]
PROTOCOLS: tuple[Protocol, ...] = get_args(Protocol)
PROTOCOL_HELP = "paper: score the Friends corpus as Zhou and Choi (2018) did"

Sets = Mapping[Span, frozenset[str]]

#: The one class under which a project's scene-only people are reported.
GENERIC = "#GENERIC#"

#: The columns of Table 9 in Zhou and Choi (2018). Only scoring may use these names.
PAPER_CLASSES = (
    "Ross Geller",
    "Rachel Green",
    "Chandler Bing",
    "Monica Geller",
    "Joey Tribbiani",
    "Phoebe Buffay",
    "Emily Waltham",
    "Richard Burke",
    "Carol Willick",
    "Ben Geller",
    "Peter Becker",
    "Judy Geller",
    "Barry Farber",
    "Jack Geller",
    "Kate Miller",
    OTHER,
    GENERAL,
)


def entity_sets(mentions: Iterable[Mention]) -> Sets:
    return {mention.span: mention.entities for mention in mentions}


def anchor_plurals(sets: Sets) -> Sets:
    """In a set of several, GENERAL and anyone with no mention of their own become OTHER."""
    anchored = {name for names in sets.values() if len(names) == 1 for name in names} - {GENERAL}
    return {
        span: frozenset(name if name in anchored else OTHER for name in names)
        if len(names) > 1
        else names
        for span, names in sets.items()
    }


def paper_classes(sets: Sets) -> Sets:
    return {
        span: frozenset(name if name in PAPER_CLASSES else OTHER for name in names)
        for span, names in sets.items()
    }


def clusters_of(sets: Sets) -> tuple[frozenset[Span], ...]:
    """One cluster an entity. Mentions of OTHER or GENERAL do not corefer, so each stands alone."""
    clusters: defaultdict[object, set[Span]] = defaultdict(set)
    for span, names in sets.items():
        for name in sorted(names):
            clusters[span if name in (OTHER, GENERAL) else name].add(span)
    return tuple(dict.fromkeys(map(frozenset, clusters.values())))


def expanded(sets: Sets, groups: Groups[str]) -> Sets:
    """What the sets mean: a group whose members are all known is those members."""
    return {span: groups.expanded(names) for span, names in sets.items()} if groups else sets


def system_groups(scene: Scene, people: frozenset[str], groups: Groups[str]) -> Groups[str]:
    """The groups of a system whose scene-only names are `people`.

    It decides what its made-up names mean, and the gold scene what all others do.
    """
    made_up = people - _speakers(scene)
    return groups.plus({name: each for name, each in scene.groups.items() if name not in made_up})


def pair_people(
    scene: Scene, system: Sets, people: frozenset[str], groups: Groups[str] = NO_GROUPS
) -> tuple[Sets, frozenset[str]]:
    """Give the system's scene-only people the names of those in `scene` whom they match best.

    Such names are made up, so the two sides are paired one to one to share the most spans: people
    with people, and groups with groups. Someone who speaks is not paired: the text names them.
    Returns the renamed sets, `expanded`, and the scene-only names of both sides.
    """
    ours, theirs = scene.people - _speakers(scene), people - _speakers(scene)
    groups = system_groups(scene, people, groups)
    gold, system = entity_sets(scene.mentions), expanded(system, groups)
    our_groups, their_groups = ours.intersection(scene.groups), theirs.intersection(groups)
    # No entity's name holds a line break, so an unpaired person matches nobody.
    renamed = {name: f"{name}\n" for name in theirs}
    meant = expanded(gold, scene.groups)
    renamed |= _best_pairs(_shared(meant, system, ours - our_groups, theirs - their_groups))
    if their_groups:
        as_groups = {span: scene.groups.named(names) for span, names in gold.items()}
        renamed |= _best_pairs(_shared(as_groups, system, our_groups, their_groups))
    sets = {span: frozenset(renamed.get(n, n) for n in names) for span, names in system.items()}
    return expanded(sets, scene.groups), scene.people | frozenset(renamed.values())


def _speakers(scene: Scene) -> set[str]:
    return {name for utterance in scene.utterances for name in utterance.speakers}


def _shared(
    gold: Sets, system: Sets, ours: frozenset[str], theirs: frozenset[str]
) -> Counter[tuple[str, str]]:
    shared: Counter[tuple[str, str]] = Counter()
    for span, entities in gold.items():
        names = system.get(span, frozenset())
        # Among pairings that share as many spans, the one in which sets of one match wins,
        # so that the made-up names cannot decide how many sets are exact.
        tie_break = len(names) == len(entities) == 1
        for pair in ((a, b) for a in names & theirs for b in entities & ours):
            shared[pair] += len(gold) + 1 + tie_break
    return shared


def _best_pairs(weights: Counter[tuple[str, str]]) -> dict[str, str]:
    from scipy.optimize import linear_sum_assignment

    if not weights:
        return {}
    left, right = (sorted(set(names)) for names in zip(*weights, strict=True))
    rows, columns = linear_sum_assignment(
        [[weights[a, b] for b in right] for a in left], maximize=True
    )
    pairs = ((left[row], right[column]) for row, column in zip(rows, columns, strict=True))
    return {a: b for a, b in pairs if weights[a, b]}
