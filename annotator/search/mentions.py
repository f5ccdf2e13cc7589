"""Finding labels and disagreements, and showing them in context, as far as `blindness` allows."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from django.db.models import Exists, OuterRef, Q, QuerySet, TextField, Value
from django.db.models.functions import Cast, Concat

from annotator.adjudication import blindness
from annotator.adjudication.models import Appearance, Confusion, Disagreement, PendingAudit
from annotator.adjudication.rules import NOBODY
from annotator.corpus import text
from annotator.corpus.cast import MergeMap
from annotator.corpus.labels import pack, stored_labels, unpack
from annotator.corpus.models import Entity, Label, Member, Project, Scene
from models_ml.scenes import Span

Row = TypeVar("Row", Label, Disagreement)


def labels(
    member: Member,
    *,
    entity: int | None = None,
    kind: str = "",
    plural: bool | None = None,
    **wanted: Any,
) -> QuerySet[Label]:
    rows = Label.objects.filter(project_id=member.project_id)
    rows = rows.filter(~Q(scene__in=blindness.closed_to(member).values("pk")) | blindness.GIVEN)
    if entity is not None:
        entity = MergeMap(member.project).one(entity)
        scenes = Appearance.objects.filter(entity_id=entity, labels__gt=0).values("scene_id")
        rows = rows.filter(scene__in=scenes, entities__contains=pack([entity]))
    if kind:
        packed = Concat(
            Value(","), Cast("entity_id", TextField()), Value(","), output_field=TextField()
        )
        present = Appearance.objects.filter(scene=OuterRef("scene"), entity__kind=kind)
        named = present.alias(label=Cast(OuterRef("entities"), TextField()))
        rows = rows.filter(Exists(named.filter(label__contains=packed)))
    if plural is not None:
        rows = rows.filter(plural=plural)
    return _narrowed(rows, **wanted)


def disagreements(
    member: Member, *, confused: str = "", disputed: bool | None = None, **wanted: Any
) -> QuerySet[Disagreement]:
    rows = Disagreement.objects.filter(project_id=member.project_id)
    rows = rows.exclude(scene__in=blindness.closed_to(member).values("pk"))
    if confused:
        first, second = map(int, confused.split(":"))
        here = {name: OuterRef(name) for name in ("scene_id", *Span._fields)}
        rows = rows.filter(Exists(Confusion.objects.filter(first=first, second=second, **here)))
    if disputed is not None:
        is_open = Q(decided=False) & ~Disagreement.settled_under(member.project.plural_policy)
        rows = rows.filter(is_open if disputed else ~is_open)
    return _narrowed(rows, **wanted)


def _narrowed(
    rows: QuerySet[Row], word: str = "", state: str = "", episode: str = "", **exact: Any
) -> QuerySet[Row]:
    if word := " ".join(word.lower().split()):
        stem = word.removesuffix("*")
        rows = rows.filter(words=word) if stem == word else rows.filter(words__startswith=stem)
    if state:
        rows = rows.filter(scene__state=state)
    if episode:
        rows = rows.filter(scene__episode=episode)
    # A stale scene may be about to draw an audit, or to open again.
    rows = rows.filter(~PendingAudit.at_same_span(), **exact).exclude(
        scene__in=Scene.objects.filter(stale=True).values("pk")
    )
    return rows.order_by("scene_id", *Span._fields)


def reveal(member: Member, rows: Sequence[Label | Disagreement]) -> list[dict[str, Any]]:
    """Records that they have seen these rows, and describes them."""
    scenes = Scene.objects.select_related("text").in_bulk({row.scene_id for row in rows})
    rows = [row for row in rows if _is_current(row, scenes[row.scene_id])]
    found = _describe(member.project, rows, scenes)
    seen = [
        (row.scene_id, row.span)
        for row, each in zip(rows, found, strict=True)
        if not blindness.is_given(each["how"], scenes[row.scene_id])
    ]
    blindness.record_spans(member, seen)
    return found


def _is_current(row: Label | Disagreement, scene: Scene) -> bool:
    """A correction may have come in since the row was read."""
    lines, span = scene.text.utterances, row.span
    return text.has_span(lines, span) and text.words(lines, span).lower()[:100] == row.words


def _describe(
    project: Project, rows: Sequence[Label | Disagreement], scenes: Mapping[int, Scene]
) -> list[dict[str, Any]]:
    settled = stored_labels([row.scene_id for row in rows if isinstance(row, Disagreement)])
    merges = MergeMap(project)
    nameable = Entity.objects.filter(Q(scene=None) | Q(scene__in=scenes), project=project)
    names = dict(nameable.values_list("id", "name"))

    def named(entities: Iterable[int]) -> list[str]:
        return sorted(names[entity] for entity in entities)

    found = []
    for row in rows:
        scene = scenes[row.scene_id]
        resolve = merges.within(scene.episode)
        if isinstance(row, Label):
            entities, how, answers = unpack(row.entities), row.how, []
        else:
            entities, how = settled[scene.pk].get(row.span) or (NOBODY, _why_no_label(row))
            answers = row.answers
        found.append(
            {
                "scene": text.heading(scene),
                "state": scene.state,
                "span": list(row.span),
                **text.context(scene.text.utterances, row.span),
                "speakers": named(resolve(scene.text.utterances[row.utterance]["speakers"])),
                "label": named(entities),
                "how": how,
                "answers": list(map(named, answers)),
            }
        )
    return found


def _why_no_label(row: Disagreement) -> str:
    if row.decided:
        return Label.How.EXPERT
    # Only a majority settles differing answers under every policy.
    return Label.How.MAJORITY if row.strictest_policy == Project.PluralPolicy.EXPERT else "disputed"
