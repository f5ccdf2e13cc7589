"""Deleting a cast member. It is refused while anything but a suggestion names them."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db import transaction
from django.db.models import Max, Q, QuerySet

from annotator.adjudication.models import Appearance
from annotator.annotation.models import Answer, AnswerVersion, Suggestions
from annotator.cast import editing
from annotator.corpus import changes, history, text
from annotator.corpus.effects import Effects
from annotator.corpus.models import Correction, Entity, ImportedMentions, Member, Scene
from annotator.corpus.signals import cast_changed
from annotator.lib.batches import batches
from annotator.lib.errors import Conflict


def preview(entity: Entity) -> Effects:
    _check_unused(entity)
    effects = Effects()
    effects.say(f"No text, answer, label or decision names {entity.name}.")
    suggested = len(_suggesting(entity))
    effects.add("suggestions", suggested, "scene", "Suggestions will stop naming them in {}.")
    return effects


def delete(entity: Entity, by: Member) -> None:
    # The slow part comes first, so that the transaction only looks at what is newer.
    read_up_to = AnswerVersion.objects.aggregate(last=Max("id", default=0))["last"]
    _check_unused(entity)
    for ids in batches(_suggesting(entity), 200):
        _unsuggest(entity, ids)
    with transaction.atomic():
        editing.lock(by.project)
        changes.lock_all(Scene.objects.filter(project=by.project))
        _check_unused(entity, read_up_to)
        history.record(by, "cast", f"Deleted {entity.name} from the cast.")
        entity.delete()
        cast_changed.send(Entity, project=by.project)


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
        "a line that was corrected had them as its speaker": _spoke_before(entity),
        "an annotator's draft names them": _naming(answers, "draft", entity),
        "an earlier or uncounted answer names them": _naming(versions, "content", entity),
        "an earlier import names them": _naming(imported, "mentions", entity),
        "an answer records that they were suggested": _naming(answers, "shown", entity),
    }
    for use, rows in uses.items():
        if any(rows):
            raise Conflict(
                f"{entity.name} cannot be deleted, because {use}. Merge them into someone else "
                "instead.",
                "in_use",
            )


@transaction.atomic
def _unsuggest(entity: Entity, scene_ids: list[int]) -> None:
    """The span stays marked, and names nobody: the rest of a plural would be a wrong guess."""
    for row in Suggestions.objects.select_for_update().filter(pk__in=scene_ids).order_by("pk"):
        for mention in row.content["mentions"]:
            if entity.pk in mention["entities"]:
                mention["entities"] = []
        row.save(update_fields=["content"])
