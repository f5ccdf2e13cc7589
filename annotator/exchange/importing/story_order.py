"""Puts new scenes where their file has them: among the stored scenes, not after them all."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from django.db.models import F

from annotator.corpus.models import Project, Scene
from annotator.exchange.importing.copies.as_read import Known
from annotator.lib.batches import batches
from models_ml import scenes as plain


class Beside(NamedTuple):
    """A stored scene's key, and on which side of it."""

    key: str
    after: bool


def places(files: Iterable[Sequence[plain.Scene]], known: Mapping[str, Known]) -> dict[str, Beside]:
    """By key, for each new scene that does not simply come last."""
    first = {row.episode: key for key, row in reversed(list(known.items()))}
    last = {row.episode: key for key, row in known.items()}
    found = {}
    for scenes in files:
        runs = [list(run) for _, run in groupby(scenes, lambda scene: scene.id in known)]
        for n, run in enumerate(runs):
            before = known.get(runs[n - 1][-1].id) if n else None
            after = known.get(runs[n + 1][0].id) if n + 1 < len(runs) else None
            for scene in run if run[0].id not in known else ():
                if before and before.episode == scene.episode:
                    found[scene.id] = Beside(before.key, True)
                elif after and after.episode == scene.episode:
                    found[scene.id] = Beside(after.key, False)
                elif after and scene.episode not in first:
                    beside = last[before.episode] if before else first[after.episode]
                    found[scene.id] = Beside(beside, bool(before))
    return found


def move(project: Project, new: Mapping[str, Beside]) -> None:
    """The new scenes are stored, and last. The caller holds the rows of all the project's."""
    scenes = Scene.objects.filter(project=project).order_by("position")
    rows = list(scenes.only("key", "episode", "position", "number"))
    order = {row.key: n for n, row in enumerate(rows)}
    new = {key: beside for key, beside in new.items() if beside.key in order}

    def in_story(key: str) -> tuple[int, int]:
        beside = new.get(key)
        return (order[beside.key], 1 if beside.after else -1) if beside else (order[key], 0)

    shifts: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    position, numbers = 0, Counter[str]()
    for row in sorted(rows, key=lambda row: in_story(row.key)):
        # Gaps that removed scenes left are filled before anything is pushed back.
        stays = row.key not in new
        position = max(position + 1, row.position * stays)
        numbers[row.episode] = max(numbers[row.episode] + 1, row.number * stays)
        shifts[position - row.position, numbers[row.episode] - row.number].append(row.id)
    shifts.pop((0, 0), None)
    for (further, later), ids in shifts.items():
        for some in batches(ids, 5000):
            moved = {"position": F("position") + further, "number": F("number") + later}
            Scene.objects.filter(pk__in=some).update(**moved)
