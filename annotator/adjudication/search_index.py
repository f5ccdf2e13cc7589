"""The rows that settling keeps beside a scene's labels, for search and the cast to look up."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, product
from typing import Any

from django.db.models import Model

from annotator.adjudication.annotated_scenes import AnnotatedScene
from annotator.adjudication.models import (
    Appearance,
    Confusion,
    Disagreement,
    NamedByModel,
    PendingAudit,
)
from annotator.adjudication.rules import NOBODY, EntitySet
from annotator.corpus import text
from annotator.corpus.models import Label, Project

#: The values of its fields, less the scene.
Row = dict[str, Any]


def rows(annotated: AnnotatedScene, generic: Collection[int]) -> dict[type[Model], list[Row]]:
    """`generic` has the scene's GENERIC people, if its answers differ."""
    # The dashboard names the entities of a confusion, which would give a hidden label away.
    confusions = [
        {**span._asdict(), "project_id": annotated.project.pk, "first": first, "second": second}
        for span in sorted(annotated.differing - annotated.pending_audits)
        for first, second in sorted(_confused(annotated.sets_at(span), generic))
    ]
    return {
        Appearance: _appearances(annotated),
        NamedByModel: [{"entity": entity} for entity in sorted(annotated.named_by_model)],
        Disagreement: list(_disagreements(annotated)),
        Confusion: confusions,
        PendingAudit: [span._asdict() for span in sorted(annotated.pending_audits)],
    }


def _appearances(annotated: AnnotatedScene) -> list[Row]:
    utterances, resolve = annotated.text.utterances, annotated.resolve
    labels = {span: entities for span, (entities, _) in annotated.labels.items()}
    turns = Counter(who for turn in utterances for who in resolve(turn["speakers"]))
    named = Counter(entity for entities in labels.values() for entity in entities)
    hidden = Counter(e for span in annotated.pending_audits for e in labels.get(span, ()))
    from_file = text.speakers(utterances).union(*annotated.imported_as_stored.sets.values())
    stored = from_file.union(
        annotated.people.values(),
        *(decision.entities or () for decision in annotated.history),
        *(m["entities"] for answer in annotated.answers for m in answer.content["mentions"]),
    )
    # Ids as stored, too: they tell which scenes the undoing of a merge reaches.
    ids = {entity for entity in stored if entity > 0}
    imported = resolve(from_file)
    # A set of members can stand for a group that nobody has named.
    if groups := annotated.groups:
        ids |= groups.among(annotated.named_at(annotated.marked.union(labels)))
        imported = imported.union(*map(groups.named, annotated.imported.values()))
    return [
        {"entity_id": e, "turns": turns[e], "labels": named[e], "hidden": hidden[e]}
        | {"imported": e in imported}
        for e in sorted(ids | resolve(ids))
    ]


def _disagreements(annotated: AnnotatedScene) -> Iterator[Row]:
    differing = annotated.differing
    only = [{span: sets[span] for span in differing if span in sets} for sets in annotated.sets]
    settled = {
        span: (policy, outcome.how)
        for policy in Project.PluralPolicy.values
        for span, outcome in annotated.by_rules(only, policy).items()
        if outcome.how
    }
    for span in sorted(differing):
        sets = annotated.sets_at(span)
        strictest, how = settled.get(span, ("", None))
        yield {
            **span._asdict(),
            "project_id": annotated.project.pk,
            "words": annotated.search_words(span),
            "answers": sorted(map(sorted, sets), reverse=True),
            "unmarked": NOBODY in sets,
            "strictest_policy": strictest,
            "by_model": how == Label.How.MODEL,
            "decided": span in annotated.decisions,
        }


def _confused(sets: Sequence[EntitySet], generic: Collection[int]) -> set[tuple[int, int]]:
    def only(one: EntitySet, another: EntitySet) -> list[int]:
        ids = [Confusion.GENERIC if entity in generic else entity for entity in one - another]
        return ids or [Confusion.LEFT_OUT]

    return {
        (max(pair), min(pair))
        for a, b in combinations(set(sets) - {NOBODY}, 2)
        for pair in product(only(a, b), only(b, a))
    }
