"""Check scenes and the pilot."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Count, F, Q, QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.annotation.models import Answer
from annotator.corpus import text
from annotator.corpus.api import shapes
from annotator.corpus.api.base import ProjectEndpoint, allow
from annotator.corpus.api.scenes import searched
from annotator.corpus.api.shapes import SceneSearch
from annotator.corpus.models import Label, Role, Scene
from annotator.crowd import checks, measures, pilot, scores
from annotator.crowd.api.quality import Measured
from annotator.lib.api import Shape


def _ids() -> serializers.ListField:
    return serializers.ListField(child=shapes.id_field(), min_length=1, max_length=500)


class SceneOpening(shapes.SceneHeading):
    opening = serializers.CharField(help_text="The start of its text.")
    utterances = serializers.IntegerField()


class CheckScene(SceneOpening):
    labels = serializers.IntegerField()
    plural_labels = serializers.IntegerField()
    held_out = serializers.BooleanField(help_text="It suggests nobody, like any held-out scene.")
    complete = serializers.BooleanField(help_text="It is handed out only while it is.")
    answers = serializers.IntegerField(help_text="From those who had it as a check scene.")
    accuracy = Measured()


class NewChecks(Shape):
    scenes = _ids()


class PickChecks(Shape):
    count = serializers.IntegerField(min_value=1, max_value=100)


class PilotScene(SceneOpening):
    answers = serializers.IntegerField()
    wanted = serializers.IntegerField()
    state = serializers.ChoiceField(Scene.State.values)


class PilotMember(Shape):
    id = serializers.IntegerField()
    username = serializers.CharField()
    submitted = serializers.IntegerField()


class Pilot(Shape):
    members = PilotMember(many=True, help_text="Empty if no pilot is running.")
    scenes = PilotScene(many=True)
    guidelines_version = serializers.IntegerField()


class NewPilot(Shape):
    scenes = _ids()
    members = _ids()
    everyone = serializers.BooleanField(
        default=True, help_text="Each labels every scene; otherwise the overlap applies."
    )


def _opening(scene: Scene) -> dict[str, Any]:
    utterances = len(scene.text.utterances)
    return {**text.heading(scene), "opening": text.opening(scene), "utterances": utterances}


class SceneListEndpoint(ProjectEndpoint):
    def searched(self, scenes: QuerySet[Scene]) -> QuerySet[Scene]:
        return searched(scenes, **self.query(SceneSearch))

    def as_checks(self, scenes: Sequence[Scene]) -> list[dict[str, Any]]:
        labels = Label.objects.filter(scene__in=scenes).values_list("scene_id")
        sizes = dict(labels.annotate(Count("id")))
        plurals = dict(labels.filter(plural=True).annotate(Count("id")))
        answers = Answer.objects.filter(scene__in=scenes, is_check=True)
        scored = scores.totals(self.project, answers, F("scene_id"))
        return [
            {
                **_opening(scene),
                "labels": sizes.get(scene.pk, 0),
                "plural_labels": plurals.get(scene.pk, 0),
                "held_out": scene.held_out,
                "complete": scene.state == Scene.State.COMPLETE and not scene.rechecks,
                "answers": scored[scene.pk]["scenes"],
                "accuracy": Measured(measures.share(scored[scene.pk], "checks")).data,
            }
            for scene in scenes
        ]


class ChecksView(SceneListEndpoint):
    @allow(
        Role.EXPERT, "The check scenes", parameters=[SceneSearch], responses=CheckScene(many=True)
    )
    def get(self, request: Request) -> Response:
        return self.page(self.searched(self.project.scenes.filter(is_check=True)), self.as_checks)

    @allow(Role.EXPERT, "Make scenes check scenes", request=NewChecks, responses={204: None})
    def post(self, request: Request) -> Response:
        checks.add(self.member, self.read(NewChecks)["scenes"])
        return Response(status=204)


class CheckCandidatesView(SceneListEndpoint):
    @allow(
        Role.EXPERT,
        "The scenes that could be check scenes",
        parameters=[SceneSearch],
        responses=CheckScene(many=True),
    )
    def get(self, request: Request) -> Response:
        return self.page(self.searched(checks.candidates(self.project)), self.as_checks)


class PickChecksView(ProjectEndpoint):
    @allow(Role.EXPERT, "Have check scenes picked", request=PickChecks, responses={204: None})
    def post(self, request: Request) -> Response:
        checks.pick(self.member, self.read(PickChecks)["count"])
        return Response(status=204)


class CheckView(ProjectEndpoint):
    @allow(Role.EXPERT, "Stop using a check scene", responses={204: None})
    def delete(self, request: Request, scene_id: int) -> Response:
        checks.remove(self.scene(scene_id), self.member)
        return Response(status=204)


class PilotView(ProjectEndpoint):
    @allow(Role.ADMIN, "The running pilot", responses=Pilot)
    def get(self, request: Request) -> Response:
        project = self.project
        done = Count(
            "answers", filter=Q(answers__scene__in_pilot=True, answers__latest__isnull=False)
        )
        people = project.members.filter(in_pilot=True).values("id", username=F("user__username"))
        scenes = project.scenes.filter(in_pilot=True).select_related("text").order_by("position")
        return Response(
            {
                "members": list(people.annotate(submitted=done).order_by("username")),
                "scenes": [
                    _opening(s)
                    | {"answers": s.counted, "wanted": s.wanted(project), "state": s.state}
                    for s in scenes
                ],
                "guidelines_version": project.guidelines_version,
            }
        )

    @allow(Role.ADMIN, "Start a pilot", request=NewPilot, responses={204: None})
    def post(self, request: Request) -> Response:
        pilot.start(self.member, **self.read(NewPilot))
        return Response(status=204)

    @allow(Role.ADMIN, "End the pilot; its answers stay", responses={204: None})
    def delete(self, request: Request) -> Response:
        pilot.end(self.member)
        return Response(status=204)


class PilotCandidatesView(SceneListEndpoint):
    @allow(
        Role.ADMIN,
        "The scenes that a pilot could reserve",
        parameters=[SceneSearch],
        responses=SceneOpening(many=True),
    )
    def get(self, request: Request) -> Response:
        scenes = self.searched(pilot.untouched(self.project))
        return self.page(scenes, lambda page: list(map(_opening, page)))
