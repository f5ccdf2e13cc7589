"""Who changed what. Only ever added to."""

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import groupby
from typing import Any

from django.db.models import QuerySet

from annotator.corpus.models import Event, Member, Project, Scene

_MAX_VALUE_LENGTH = 100
_MAX_EPISODES = 10
#: A title such as "4", "12A" or "4.5 (2 of 3)", which needs the word "scene" before it.
_NUMBERED = re.compile(r"\d[\d.]*[A-Za-z]?(?: \(.*)?", re.ASCII)
#: The settings whose own names would not be understood.
_NAMES = {
    "checking": "the checking model's part",
    "double_share": "the share of doubled scenes",
    "model_audit": "the audited share of the model's labels",
}
_CHECKING = {"none": "no say", "ties": "breaking ties", "second": "second annotator"}


def record(by: Member | Project, topic: str, text: str, scene: Scene | None = None) -> None:
    """Call it in the write's transaction. A project stands for Dramatis itself, or a command.

    `topic` is an `Event.Topic`. `text` is a sentence without its subject ("Paused kim."). It must
    give away no label or answer, since its readers may annotate too.
    """
    member = by if isinstance(by, Member) else None
    Event.objects.create(
        project_id=member.project_id if member else by.pk,
        member=member,
        topic=Event.Topic(topic),
        text=text,
        scene=scene,
    )


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def episode_name(name: str) -> str:
    return f"episode {name}" if name.isdecimal() else name


def _scene(number: int, title: str) -> str:
    return title if title and not _NUMBERED.fullmatch(title) else f"scene {title or number}"


def place(scene: Scene) -> str:
    """As the pages name it: "episode 1, scene 2", "hamlet, scene 4.5" or "ferry, FIRST ACT"."""
    return f"{episode_name(scene.episode)}, {_scene(scene.number, scene.title)}"


def places(rows: QuerySet[Scene]) -> str:
    """As "episode 1, scenes 1–3, 7; episode 2, scene 4"."""
    titles: dict[str, dict[int, str]] = defaultdict(dict)
    in_order = rows.order_by("position")
    for episode, number, title in in_order.values_list("episode", "number", "title"):
        titles[episode][number] = title
    named = [
        f"{episode_name(episode)}, {_ranges(some)}"
        for episode, some in list(titles.items())[:_MAX_EPISODES]
    ]
    if more := len(titles) - len(named):
        named.append(f"and scenes of {count(more, 'more episode')}")
    return "; ".join(named)


def _ranges(titles: Mapping[int, str]) -> str:
    """`titles` has the scenes of one episode, by number."""
    consecutive = groupby(enumerate(sorted(titles)), key=lambda pair: pair[1] - pair[0])
    runs = ([number for _, number in run] for _, run in consecutive)
    ends = [sorted({run[0], run[-1]}) for run in runs]
    if any(titles.values()):
        return ", ".join(" to ".join(_scene(n, titles[n]) for n in pair) for pair in ends)
    numbers = ", ".join("–".join(map(str, pair)) for pair in ends)
    return f"{'scenes' if len(titles) > 1 else 'scene'} {numbers}"


def scenes(rows: QuerySet[Scene]) -> str:
    """As "12 scenes of e1, e2", or the one scene's place."""
    found = list(rows.order_by("position").values_list("episode", flat=True))
    if len(found) == 1:
        return place(rows.get())
    episodes = list(dict.fromkeys(map(episode_name, found)))
    more = f" and {len(episodes) - 5:,} more" if len(episodes) > 5 else ""
    return f"{count(len(found), 'scene')} of {', '.join(episodes[:5])}{more}"


def differences(row: Any, values: Mapping[str, Any]) -> str:
    """As "overlap from 2 to 3". Call it before the values are set; empty if none is new."""
    return ", ".join(
        f"{_NAMES.get(name, name.replace('_', ' '))} from {_shown(name, getattr(row, name))} "
        f"to {_shown(name, value)}"
        for name, value in sorted(values.items())
        if getattr(row, name) != value
    )


def _shown(name: str, value: Any) -> str:
    if name == "checking":
        return _CHECKING[value]
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list):
        value = ", ".join(map(str, value))
    if value is None or value == "":
        return "none"
    return f"“{value[:_MAX_VALUE_LENGTH]}”" if isinstance(value, str) else str(value)
