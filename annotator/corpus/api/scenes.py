from collections.abc import Sequence
from typing import Any

from django.db.models import Count, Q, QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.corpus import cast, text
from annotator.corpus.api import shapes
from annotator.corpus.api.base import ProjectEndpoint, allow
from annotator.corpus.models import Label, Role, Scene
from annotator.lib.api import Shape


class SceneFilter(shapes.SceneSearch):
    state = serializers.ChoiceField(Scene.State.values, required=False)
    split = serializers.ChoiceField(Scene.Split.values, required=False)
    episode = serializers.CharField(required=False)


class SceneSummary(shapes.SceneHeading):
    opening = serializers.CharField(help_text="The start of its text.")
    state = serializers.ChoiceField(Scene.State.values)
    split = serializers.ChoiceField(Scene.Split.values)
    answers = serializers.IntegerField()
    wanted = serializers.IntegerField()
    disputes = serializers.IntegerField()
    labels = serializers.IntegerField()


def searched(scenes: QuerySet[Scene], search: str) -> QuerySet[Scene]:
    if search:
        scenes = scenes.filter(
            Q(title__icontains=search) | Q(key__icontains=search) | Q(episode__icontains=search)
        )
    return scenes.order_by("position").prefetch_related("text")


class ScenesView(ProjectEndpoint):
    @allow(
        Role.EXPERT,
        "The scenes, in story order",
        parameters=[SceneFilter],
        responses=SceneSummary(many=True),
    )
    def get(self, request: Request) -> Response:
        wanted = self.query(SceneFilter)
        search = wanted.pop("search")
        return self.page(searched(self.project.scenes.filter(**wanted), search), self._summaries)

    def _summaries(self, scenes: Sequence[Scene]) -> list[dict[str, Any]]:
        by_scene = Label.objects.filter(scene__in=scenes).values_list("scene_id")
        labels = dict(by_scene.annotate(Count("id")))
        return [
            {
                **text.heading(scene),
                "opening": text.opening(scene),
                "state": scene.state,
                "split": scene.split,
                "answers": scene.counted,
                "wanted": scene.wanted(self.project),
                "disputes": scene.disputes,
                "labels": labels.get(scene.pk, 0),
            }
            for scene in scenes
        ]


class CastScope(Shape):
    work = serializers.CharField(
        required=False, allow_blank=True, help_text="Only its cast, under their plain names."
    )
    episode = serializers.CharField(
        default="", allow_blank=True, help_text="Without those who were split off there."
    )


class CastView(ProjectEndpoint):
    @allow(Role.ANNOTATOR, "The cast", parameters=[CastScope], responses=shapes.Entity(many=True))
    def get(self, request: Request) -> Response:
        scope = self.query(CastScope)

        def describe(page: Sequence[Any]) -> Any:
            names = cast.plain_names(self.project.pk, scope.get("work"))
            for member in page:
                member.name = names.get(member.pk, member.name)
            cast.with_merged_members(self.project, cast.with_merged_names(self.project, page))
            return shapes.Entity(page, many=True).data

        return self.page(cast.offered(self.project, **scope), describe)
