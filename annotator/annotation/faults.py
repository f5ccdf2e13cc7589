"""Annotators' reports of faults in the text."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from annotator.annotation.models import Answer, FaultReport
from annotator.corpus import changes, episodes, history, text
from annotator.corpus.models import Correction, Member, Project, Scene
from annotator.corpus.text_versions import TextVersion
from annotator.lib.errors import Refused

#: One annotator's open reports on one scene.
MOST_OPEN = 50


def waiting(project: Project) -> QuerySet[FaultReport]:
    return FaultReport.objects.filter(
        scene__project=project, member__excluded=False, dismissed=False, correction=None
    ).order_by("id")


@transaction.atomic
def report(answer: Answer, utterance: int, note: str, text_version: int | None = None) -> None:
    scene = changes.lock(answer.scene_id)
    version = answer.text_sent if text_version is None else text_version
    lines = TextVersion.of(scene.text, version).lines
    if utterance >= len(lines):
        raise Refused(f"This scene has no line {utterance + 1}.")
    values = {"scene": scene, "member_id": answer.member_id}
    mine = FaultReport.objects.filter(**values, dismissed=False, correction=None)
    earlier, place = list(mine.values_list("place", "note")), lines[utterance]["place"]
    if (place, note) in earlier:
        return
    if len(earlier) >= MOST_OPEN:
        raise Refused(
            f"You have reported {MOST_OPEN} faults in this scene. Skip it, and say why there."
        )
    FaultReport.objects.create(**values, place=place, note=note)


@transaction.atomic
def dismiss(fault: FaultReport, by: Member) -> None:
    if FaultReport.objects.filter(pk=fault.pk, dismissed=False).update(dismissed=True):
        what = f"Dismissed the report of a fault in {history.place(fault.scene)}."
        history.record(by, "corrections", what, fault.scene)


def answered_by(project: Project, correction: Correction) -> list[FaultReport]:
    """The open reports about the lines that it changes. Where a line has several, it is not known
    which was meant, so they stay unless the line goes."""
    places = [line["place"] for line in correction.old_lines]
    reports = waiting(project).filter(scene_id=correction.scene_id)
    found = [fault for fault in reports if fault.place in places]
    on_line = Counter(tuple(fault.place) for fault in found)
    return [each for each in found if on_line[tuple(each.place)] == 1 or not correction.new_lines]


def on_corrected(project: Project, corrections: Sequence[Correction]) -> None:
    for correction in corrections:
        for fault in answered_by(project, correction):
            fault.correction = correction
            fault.save(update_fields=["correction"])
        if correction.undoes:
            FaultReport.objects.filter(correction=correction.undoes).update(correction=None)


def describe(project: Project, faults: Sequence[FaultReport]) -> list[dict[str, Any]]:
    """Without their authors: experts judge answers without knowing whose they are."""
    scenes = Scene.objects.select_related("text").in_bulk({fault.scene_id for fault in faults})
    texts = {pk: TextVersion.of(scene.text) for pk, scene in scenes.items()}
    lines = {pk: episodes.lines(project, [scene])[0]["lines"] for pk, scene in scenes.items()}
    found = []
    for fault in faults:
        utterance = texts[fault.scene_id].line_at(fault.place)
        gone = {"speakers": [], "text": ""}
        found.append(
            {
                "id": fault.pk,
                "scene": text.heading(scenes[fault.scene_id]),
                "text_version": texts[fault.scene_id].number,
                "utterance": utterance,
                **(gone if utterance is None else lines[fault.scene_id][utterance]),
                "note": fault.note,
                "created_at": fault.created_at,
            }
        )
    return found
