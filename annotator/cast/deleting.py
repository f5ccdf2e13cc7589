"""Deleting a cast member. It is refused while anything but a model names them.

They leave the groups that they were in, whose members are then no longer all known.
"""

from collections.abc import Iterable, Iterator
from copy import copy
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Max, Q, QuerySet

from annotator.adjudication.models import Appearance, Decision
from annotator.annotation.models import Answer, AnswerVersion, ModelCheck, Suggestions
from annotator.cast import editing, reach
from annotator.cast.models import GroupChange
from annotator.cast.planning import Plan
from annotator.corpus import history, text
from annotator.corpus.cast import MergeMap
from annotator.corpus.effects import Effects
from annotator.corpus.models import Correction, Entity, ImportedMentions, Member, Scene
from annotator.corpus.signals import cast_changed
from annotator.lib.batches import batches
from annotator.lib.errors import Conflict

Row = TypeVar("Row", Entity, GroupChange)


def preview(entity: Entity) -> Effects:
    _check_unused(entity)
    effects, project, holders = Effects(), entity.project, _holders_without(entity)
    if (scenes := reach.through_groups(project, [entity])).exists():
        gone = copy(entity)
        gone.group = gone.all_known = False
        plan = Plan(project, MergeMap(project), [*holders, gone])
        effects = plan.effects(scenes)
    effects.lines.insert(0, f"No text, answer, label or decision names {entity.name}.")
    for group in holders:
        if group.scene_id is None and group.merged_into_id is None:
            effects.say(f"They leave {group.name}, whose members are then not all known.")
    if own := sum(group.scene_id is not None for group in holders):
        effects.add("groups", own, "GENERIC group", "They leave {}.")
    if entity.members:
        effects.say("Its members stay in the cast.")
    suggested = len(_suggesting(entity))
    effects.add("suggestions", suggested, "scene", "Suggestions will stop naming them in {}.")
    return effects


def delete(entity: Entity, by: Member) -> None:
    # The slow part comes first, so that the transaction only looks at what is newer.
    read_up_to = AnswerVersion.objects.aggregate(last=Max("id", default=0))["last"]
    _check_unused(entity)
    for ids in batches(_suggesting(entity), 200):
        _unname(entity, Suggestions.objects.filter(pk__in=ids))
    with transaction.atomic():
        editing.lock_with_scenes(by.project)
        _check_unused(entity, read_up_to)
        history.record(by, "cast", f"Deleted {entity.name} from the cast.")
        scenes = reach.through_groups(by.project, [entity])
        Entity.objects.bulk_update(_holders_without(entity), ["members", "all_known"])
        earlier = GroupChange.objects.filter(entity__project=by.project)
        GroupChange.objects.bulk_update(_without(entity, earlier), ["members", "all_known"])
        checks = ModelCheck.objects.filter(scene__project=by.project)
        for ids in batches(list(_naming(checks, "content", entity)), 200):
            _unname(entity, checks.filter(pk__in=ids))
        entity.delete()
        if scenes.exists():
            reach.settle_again(by.project, scenes)
        else:
            cast_changed.send(Entity, project=by.project)


def _holders_without(entity: Entity) -> list[Entity]:
    return _without(entity, Entity.objects.filter(project=entity.project_id, group=True))


def _without(entity: Entity, rows: QuerySet[Row]) -> list[Row]:
    """Those of the rows that have this member, as they are without them."""
    found = [row for row in rows.order_by("id") if entity.pk in row.members]
    for row in found:
        row.members.remove(entity.pk)
        row.all_known = False
    return found


def _audited(entity: Entity) -> Iterator[bool]:
    """An audit keeps the label that it found, which may be a group that no answer names."""
    decisions = Decision.objects.filter(scene__project=entity.project_id)
    for audit in decisions.filter(audit__icontains=str(entity.pk)).values_list("audit", flat=True):
        yield any(isinstance(ids, list) and entity.pk in ids for ids in (audit or {}).values())


def _naming(rows: QuerySet[Any], column: str, entity: Entity) -> Iterator[int]:
    """The ids of the rows whose column, which holds mentions or an answer's content, names it."""
    # A row without the id's digits need not be read.
    candidates = rows.filter(**{f"{column}__icontains": str(entity.pk)})
    for pk, stored in candidates.values_list("pk", column).iterator():
        mentions = stored if column == "mentions" else stored["mentions"]
        if any(entity.pk in mention["entities"] for mention in mentions):
            yield pk


def _spoke_before(entity: Entity) -> Iterator[bool]:
    corrections = Correction.objects.filter(scene__project=entity.project_id)
    candidates = corrections.filter(old_lines__icontains=str(entity.pk))
    for lines in candidates.values_list("old_lines", flat=True).iterator():
        yield entity.pk in text.speakers(lines)


def _suggesting(entity: Entity) -> list[int]:
    suggestions = Suggestions.objects.filter(scene__project=entity.project_id)
    return list(_naming(suggestions, "content", entity))


def _check_unused(entity: Entity, read_up_to: int | None = None) -> None:
    project = entity.project_id
    if Scene.objects.filter(project=project, stale=True).exists():
        raise Conflict("Scenes are being settled. Try again in a moment.", "busy")
    answers = Answer.objects.filter(project=project)
    versions = AnswerVersion.objects.filter(answer__project=project, pk__gt=read_up_to or 0)
    imported = ImportedMentions.objects.filter(scene__project=project)
    if read_up_to is not None:
        recent = versions.values("answer_id")
        answers = answers.filter(Q(latest=None) | Q(draft__isnull=False) | Q(pk__in=recent))
        imported = imported.none()
    appearances = Appearance.objects.filter(entity=entity)
    uses: dict[str, Iterable[object]] = {
        "others were merged into them": Entity.objects.filter(merged_into=entity, undone=False),
        "someone was split from them": Entity.objects.filter(split_from=entity),
        "a scene's text, labels, answers or decisions name them": appearances[:1],
        "an audit records a label that named them": _audited(entity),
        "a line that was corrected had them as its speaker": _spoke_before(entity),
        "an annotator's draft names them": _naming(answers, "draft", entity),
        "an earlier or uncounted answer names them": _naming(versions, "content", entity),
        "an earlier import names them": _naming(imported, "mentions", entity),
        "an answer records that they were suggested": _naming(answers, "shown", entity),
    }
    for use, rows in uses.items():
        if any(rows):
            advice = "Merge them into someone else instead."
            if entity.all_known:
                advice += " If labels name it only for its members, say that not all are known."
            raise Conflict(f"{entity.name} cannot be deleted, because {use}. {advice}", "in_use")


@transaction.atomic
def _unname(entity: Entity, rows: QuerySet[Suggestions] | QuerySet[ModelCheck]) -> None:
    """The span stays marked, and names nobody: the rest of a plural would be a wrong guess."""
    for row in rows.select_for_update(of=["self"]).order_by("pk"):
        for mention in row.content["mentions"]:
            if entity.pk in mention["entities"]:
                mention["entities"] = []
        row.save(update_fields=["content"])
