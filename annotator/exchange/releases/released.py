"""What a release would hold now."""

from typing import NamedTuple

from django.db.models import Count, QuerySet

from annotator.corpus.models import Label, Project, Scene


class Size(NamedTuple):
    split: str
    scenes: int
    mentions: int


def scenes(project: Project) -> QuerySet[Scene]:
    return project.scenes.filter(state=Scene.State.COMPLETE)


def labels(project: Project) -> QuerySet[Label]:
    return Label.objects.filter(project=project, scene__in=scenes(project))


def by_split(project: Project) -> list[Size]:
    held = dict(scenes(project).values_list("split").annotate(Count("id")))
    mentions = dict(labels(project).values_list("scene__split").annotate(Count("id")))
    return [Size(each, held.get(each, 0), mentions.get(each, 0)) for each in Scene.Split.values]
