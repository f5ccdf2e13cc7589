"""What a scene's readers call its people and its tags."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import Q

from annotator.corpus.cast import MergeMap, plain_names
from annotator.corpus.models import Entity, Project, Scene
from annotator.corpus.tags import tags_of


class Names:
    """For the stored ids of these scenes, whether they speak or are in a label."""

    def __init__(self, project: Project, scenes: Iterable[Scene]) -> None:
        scenes = list(scenes)
        self._merges = MergeMap(project)
        nameable = Entity.objects.filter(Q(scene=None) | Q(scene__in=scenes), project=project)
        rows = nameable.values("id", "name", "kind", "group", "colour")
        self._entities = {row["id"]: row for row in rows}
        self._plain = {work: plain_names(project.pk, work) for work in {s.work for s in scenes}}

    def __call__(self, scene: Scene, ids: Iterable[int]) -> list[str]:
        return [entity["name"] for entity in self.entities(scene, ids)]

    def entities(self, scene: Scene, ids: Iterable[int]) -> list[dict[str, Any]]:
        """Each once, in the order given."""
        resolved = dict.fromkeys(map(self._merges.within(scene.episode).one, ids))
        rows, plain = (self._entities[pk] for pk in resolved), self._plain[scene.work]
        return [{**row, "name": plain.get(row["id"]) or row["name"]} for row in rows]


def tag_names(project: Project, ids: Collection[int]) -> list[str]:
    """In the project's order, without those that it has removed."""
    return [tag.name for tag in tags_of(project).values() if tag.id in ids] if ids else []
