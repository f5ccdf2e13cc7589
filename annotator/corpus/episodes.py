from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from annotator.corpus import text
from annotator.corpus.cast import MergeMap, plain_names
from annotator.corpus.models import Entity, Project, Scene


def episode_of(scene: Scene) -> QuerySet[Scene]:
    together = Scene.objects.filter(project_id=scene.project_id, episode=scene.episode)
    return together.select_related("text").order_by("position")


def lines(project: Project, scenes: Sequence[Scene]) -> list[dict[str, Any]]:
    """Scenes of one episode, for context: speakers and text, and nothing that anyone labelled."""
    resolve = MergeMap(project).within(scenes[0].episode if scenes else "")
    ids = resolve(who for scene in scenes for who in text.speakers(scene.text.utterances))
    names = dict(Entity.objects.filter(pk__in=ids).values_list("id", "name"))
    for work in {scene.work for scene in scenes}:
        names |= plain_names(project.pk, work)
    return [
        {
            **text.heading(scene),
            "lines": [
                {
                    "speakers": [names[resolve.one(s)] for s in turn["speakers"]],
                    "text": turn["text"],
                }
                for turn in scene.text.utterances
            ],
        }
        for scene in scenes
    ]
