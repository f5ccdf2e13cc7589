"""Finding labels and disagreements, and showing them in context without ending anyone's blindness.

Nothing is found that waits for an audit, or in a scene that the reader is annotating. A scene that
still takes answers shows only what its annotators see. Whoever is shown more of any other scene is
recorded as having seen it, as when they open it.
"""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from django.db.models import Exists, OuterRef, Q, QuerySet, TextField, Value
from django.db.models.functions import Cast, Concat

from annotator.adjudication import queue
from annotator.adjudication.dashboard.disagreements import settled_under
from annotator.adjudication.models import Appearance, Disagreement, PendingAudit
from annotator.annotation.models import Answer, Exposure
from annotator.corpus import text
from annotator.corpus.cast import Resolver
from annotator.corpus.labels import pack, stored_labels, unpack
from annotator.corpus.models import AtSpan, Entity, Label, Member, Scene
from models_ml.scenes import Span

Row = TypeVar("Row", Label, Disagreement)
#: {scene: its heading, span, ...}
Example = dict[str, Any]

#: Tokens on each side of a mention.
CONTEXT = 14
_GIVEN = Q(how=Label.How.IMPORTED, scene__final=False)


def closed_to(member: Member) -> QuerySet[Scene]:
    """The scenes whose answers, and the labels settled from them, a search keeps from them."""
    scenes = Scene.objects.filter(project_id=member.project_id)
    if member.project.self_review:
        return scenes.none()
    unfinished = queue.own_answers(member).filter(standing=Answer.Standing.NONE)
    seen = Exposure.objects.filter(member=member)
    return scenes.filter(
        Q(pk__in=unfinished.values("scene_id"))
        | Q(state=Scene.State.OPEN) & ~Q(pk__in=seen.values("scene_id"))
    )


def is_given(how: str, scene: Scene) -> bool:
    """Annotators see such a label too."""
    return how == Label.How.IMPORTED and not scene.final


def expose(member: Member, scene_ids: Iterable[int]) -> None:
    ids = set(scene_ids)
    seen = Exposure.objects.filter(member=member, scene_id__in=ids)
    new = ids.difference(seen.values_list("scene_id", flat=True))
    Exposure.objects.bulk_create(
        [Exposure(member=member, scene_id=scene_id) for scene_id in sorted(new)],
        ignore_conflicts=True,
    )


def showable(member: Member, examples: Sequence[Example]) -> list[Example]:
    """Those of these copies of labels that a search would show now. They count as seen."""
    ids = {example["scene"]["id"] for example in examples}
    scenes = Scene.objects.filter(project_id=member.project_id, pk__in=ids, stale=False)
    allowed = set(scenes.exclude(pk__in=closed_to(member)).values_list("id", flat=True))
    audits = PendingAudit.objects.filter(scene_id__in=allowed)
    pending = set(audits.values_list("scene_id", *Span._fields))
    shown = [
        example
        for example in examples
        if (scene_id := example["scene"]["id"]) in allowed
        and (scene_id, *example["span"]) not in pending
    ]
    expose(member, (example["scene"]["id"] for example in shown))
    return shown


def labels(
    member: Member,
    *,
    entity: int | None = None,
    kind: str = "",
    plural: bool | None = None,
    **wanted: Any,
) -> QuerySet[Label]:
    rows = Label.objects.filter(project_id=member.project_id)
    rows = rows.filter(~Q(scene__in=closed_to(member).values("pk")) | _GIVEN)
    if entity is not None:
        entity = Resolver(member.project).one(entity)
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
    rows = rows.exclude(scene__in=closed_to(member).values("pk"))
    if confused:
        rows = rows.filter(confused__contains=f",{confused},")
    if disputed is not None:
        is_open = Q(decided=False) & ~settled_under(member.project.plural_policy)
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


def in_context(member: Member, rows: Sequence[Label | Disagreement]) -> list[dict[str, Any]]:
    scenes = Scene.objects.select_related("text").in_bulk({row.scene_id for row in rows})
    settled = stored_labels([row.scene_id for row in rows if isinstance(row, Disagreement)])
    resolve = Resolver(member.project)
    found: list[dict[str, Any]] = []
    for row in rows:
        scene = scenes[row.scene_id]
        if isinstance(row, Label):
            entities, how, answers = unpack(row.entities), row.how, []
        else:
            entities, how = settled[scene.pk].get(row.span) or _unlabelled(row, member)
            answers = [unpack(each) if each else frozenset() for each in row.sets.split("|")]
        speakers = resolve(scene.text.utterances[row.utterance]["speakers"])
        sets = {"speakers": speakers, "label": entities}
        found.append({**_place(scene, row), "how": how, "sets": sets, "answers": answers})
    ids = {e for each in found for ids in (*each["sets"].values(), *each["answers"]) for e in ids}
    names = dict(Entity.objects.filter(pk__in=ids).values_list("id", "name"))

    def named(entities: Iterable[int]) -> list[str]:
        return sorted(names[entity] for entity in entities)

    for each in found:
        each |= {key: named(entities) for key, entities in each.pop("sets").items()}
        each["answers"] = list(map(named, each["answers"]))
    shown = ((each["how"], scenes[each["scene"]["id"]]) for each in found)
    expose(member, (scene.pk for how, scene in shown if not is_given(how, scene)))
    return found


def _unlabelled(row: Disagreement, member: Member) -> tuple[frozenset[int], str]:
    """It is settled as no mention, or not at all."""
    if row.decided:
        return frozenset(), Label.How.EXPERT
    by_rules = member.project.plural_policy in row.settled_under.split(",")
    return frozenset(), Label.How.MAJORITY if by_rules else "disputed"


def _place(scene: Scene, row: AtSpan) -> dict[str, Any]:
    return {
        "scene": text.heading(scene),
        "state": scene.state,
        "span": list(row.span),
        **around(scene.text.utterances, row.span),
    }


def around(utterances: text.Utterances, span: Span) -> dict[str, str]:
    """The mention and its neighbours, as written where the tokens spell the text."""
    turn = utterances[span.utterance]
    tokens = [token for sentence in turn["sentences"] for token in sentence]
    begin = sum(map(len, turn["sentences"][: span.sentence])) + span.begin
    end = begin + span.end - span.begin
    first, last = max(begin - CONTEXT, 0), min(end + CONTEXT, len(tokens))
    if turn["offsets"]:
        written, places = turn["text"], [at for sentence in turn["offsets"] for at in sentence]
    else:
        written, places, at = " ".join(tokens), [], 0
        for token in tokens:
            places.append([at, at + len(token)])
            at += len(token) + 1
    start, stop = places[begin][0], places[end - 1][1]
    return {
        "before": ("… " if first else "") + written[places[first][0] : start],
        "words": written[start:stop],
        "after": written[stop : places[last - 1][1]] + (" …" if last < len(tokens) else ""),
    }
