"""What a scene's readers call its people."""

from collections.abc import Iterable

from django.db.models import Q

from annotator.corpus.cast import MergeMap, plain_names
from annotator.corpus.models import Entity, Project, Scene


class Names:
    """For the stored ids of these scenes, whether they speak or are in a label."""

    def __init__(self, project: Project, scenes: Iterable[Scene]) -> None:
        scenes = list(scenes)
        self._merges = MergeMap(project)
        nameable = Entity.objects.filter(Q(scene=None) | Q(scene__in=scenes), project=project)
        self._full = dict(nameable.values_list("id", "name"))
        self._plain = {work: plain_names(project.pk, work) for work in {s.work for s in scenes}}

    def __call__(self, scene: Scene, ids: Iterable[int]) -> list[str]:
        resolved = dict.fromkeys(map(self._merges.within(scene.episode).one, ids))
        return [self._plain[scene.work].get(pk) or self._full[pk] for pk in resolved]
