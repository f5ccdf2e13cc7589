"""An episode as running text, a page at a time. Its labels are those that a search would show."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import Any

from django.db import transaction
from django.db.models import Min, QuerySet

from annotator.adjudication import blindness
from annotator.annotation import choosing
from annotator.corpus import changes, text
from annotator.corpus.labels import unpack
from annotator.corpus.models import Label, Member, Project, Scene
from annotator.corpus.spelling import DIRECTION
from annotator.search import mentions
from annotator.search.names import Names, tag_names

PAGE_SCENES = 30
#: The page of a project without scenes.
EMPTY: Mapping[str, Any] = {
    "episode": "",
    "episodes": [],
    "contents": [],
    "earlier": None,
    "later": None,
    "scenes": [],
}


def page(member: Member, at: Scene, with_labels: bool) -> dict[str, Any]:
    """The page of its episode that holds this scene."""
    story = Scene.objects.filter(project_id=member.project_id).order_by("position")
    contents = list(story.filter(episode=at.episode).values("id", "number", "title", "position"))
    start = sum(each["position"] < at.position for each in contents) // PAGE_SCENES * PAGE_SCENES
    ids = [each["id"] for each in contents]
    shown = story.filter(pk__in=ids[start : start + PAGE_SCENES])
    scenes, labels, withheld = _reveal(member, shown) if with_labels else (_read(shown), {}, {})
    names, offers = Names(member.project, scenes), choosing.offers(member, scenes)
    firsts = story.values_list("episode").annotate(first=Min("position")).order_by("first")
    return {
        "episode": at.episode,
        "episodes": [episode for episode, _ in firsts],
        "contents": [{k: each[k] for k in ("id", "number", "title")} for each in contents],
        "earlier": ids[start - PAGE_SCENES] if start else None,
        "later": next(iter(ids[start + PAGE_SCENES :]), None),
        "scenes": [
            {
                **text.heading(scene),
                "text_version": scene.text.version,
                "lines": _lines(member.project, scene, labels.get(scene.pk, []), names),
                "entities": _entities(scene, labels.get(scene.pk, []), names),
                "withheld": withheld.get(scene.pk),
                "rechecks": scene.rechecks,
                "annotate": offers.get(scene.pk),
            }
            for scene in scenes
        ],
    }


def _read(scenes: QuerySet[Scene]) -> list[Scene]:
    return list(scenes.select_related("text"))


@transaction.atomic
def _reveal(
    member: Member, wanted: QuerySet[Scene]
) -> tuple[list[Scene], dict[int, list[Label]], dict[int, str]]:
    """The scenes, the labels that are now recorded as seen, and why some scenes have none.

    The scenes are held, so no correction comes between the text, its labels and the record.
    """
    ids = changes.lock_all(wanted)
    scenes = {scene.pk: scene for scene in _read(wanted)}
    labels = defaultdict(list)
    for label in mentions.labels(member).filter(scene_id__in=ids):
        labels[label.scene_id].append(label)
    seen = (
        (scene_id, label.span)
        for scene_id in labels
        for label in labels[scene_id]
        if not blindness.is_given(label.how, scenes[scene_id])
    )
    blindness.record_spans(member, seen)
    closed = blindness.closed_to(member).filter(pk__in=ids).values_list("id", flat=True)
    withheld = {pk: "settling" for pk, scene in scenes.items() if scene.stale}
    return list(scenes.values()), labels, withheld | dict.fromkeys(closed, "open")


def _entities(scene: Scene, labels: Sequence[Label], names: Names) -> list[dict[str, Any]]:
    """Only from the labels on show: a scene's other people would tell of its answers."""
    speakers = [who for turn in scene.text.utterances for who in turn["speakers"]]
    named = [entity for label in labels for entity in sorted(unpack(label.entities))]
    return names.entities(scene, speakers + named) if labels else []


def _lines(
    project: Project, scene: Scene, labels: Sequence[Label], names: Names
) -> list[dict[str, Any]]:
    by_line = defaultdict(list)
    for label in labels:
        by_line[label.utterance].append(label)
    lines = []
    for index, turn in enumerate(scene.text.utterances):
        written, offsets = text.as_shown(turn) if by_line[index] else (turn["text"], [])
        placed = [
            {
                "span": list(label.span),
                "start": offsets[label.sentence][label.begin][0],
                "end": offsets[label.sentence][label.end - 1][1],
                **_named(names.entities(scene, unpack(label.entities))),
                "tags": tag_names(project, unpack(label.tags) if label.tags else ()),
            }
            for label in by_line[index]
        ]
        lines.append(
            {
                "speakers": names(scene, turn["speakers"]),
                "text": written,
                "direction": not any(turn["sentences"]),
                "inline_directions": inline_directions(turn),
                "labels": placed,
            }
        )
    return lines


def _named(entities: Sequence[Mapping[str, Any]]) -> dict[str, list[Any]]:
    in_order = sorted(entities, key=itemgetter("name"))
    return {"names": [e["name"] for e in in_order], "entities": [e["id"] for e in in_order]}


def inline_directions(turn: Mapping[str, Any]) -> list[tuple[int, int]]:
    """Brackets that hold tokens are spoken."""
    brackets = [found.span() for found in DIRECTION.finditer(turn["text"])]
    starts = sorted(start for row in turn["offsets"] or () for start, _ in row) if brackets else []
    return [
        (start, end)
        for start, end in brackets
        if starts and bisect_left(starts, start) == bisect_left(starts, end)
    ]
