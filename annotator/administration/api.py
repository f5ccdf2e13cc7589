from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.administration import archiving, deleting, removing, reopening, settings_preview
from annotator.corpus.api import shapes
from annotator.corpus.api.base import ProjectEndpoint, allow
from annotator.corpus.models import Project, Role
from annotator.lib.api import Shape


class NewRules(Shape):
    overlap = serializers.IntegerField(min_value=1, max_value=10, required=False)
    plural_policy = serializers.ChoiceField(Project.PluralPolicy.values, required=False)
    checking = serializers.ChoiceField(Project.Checking.values, required=False)
    double_share = serializers.FloatField(min_value=0, max_value=1, required=False)
    union_audit = serializers.FloatField(min_value=0, max_value=1, required=False)
    agreed_audit = serializers.FloatField(min_value=0, max_value=1, required=False)
    model_audit = serializers.FloatField(min_value=0, max_value=1, required=False)


class Archiving(shapes.Previewed):
    archived = serializers.BooleanField(help_text="False brings it back.")


class Deletion(shapes.Previewed):
    name = serializers.CharField(
        allow_blank=True, default="", help_text="The project's name, to be sure."
    )


class ReopenScenesView(ProjectEndpoint):
    @allow(
        Role.ADMIN,
        "Send scenes back for one more answer",
        request=shapes.ChosenScenes,
        responses=shapes.Effects,
    )
    def post(self, request: Request) -> Response:
        body = self.read(shapes.ChosenScenes)
        scenes = self.chosen_scenes(body)
        return self.act(
            body,
            lambda: reopening.preview(self.project, scenes),
            lambda: reopening.reopen(self.member, scenes),
        )


class RemoveScenesView(ProjectEndpoint):
    @allow(
        Role.ADMIN,
        "Delete scenes, with their answers and labels",
        request=shapes.ChosenScenes,
        responses=shapes.Effects,
    )
    def post(self, request: Request) -> Response:
        body = self.read(shapes.ChosenScenes)
        scenes = self.chosen_scenes(body)
        return self.act(
            body,
            lambda: removing.preview(self.project, scenes),
            lambda: removing.remove(self.member, scenes),
        )


class SettingsPreviewView(ProjectEndpoint):
    @allow(
        Role.ADMIN,
        "What a new overlap, plural policy, audit share or say for the checking model would affect",
        parameters=[NewRules],
        responses=shapes.Effects,
    )
    def get(self, request: Request) -> Response:
        return Response(vars(settings_preview.preview(self.project, self.query(NewRules))))


class ArchiveView(ProjectEndpoint):
    open_when_archived = True

    @allow(Role.ADMIN, "Make the project read-only", request=Archiving, responses=shapes.Effects)
    def post(self, request: Request) -> Response:
        body = self.read(Archiving)
        return self.act(
            body,
            lambda: archiving.preview(self.project, body["archived"]),
            lambda: archiving.set_archived(self.member, body["archived"]),
        )


class DeleteView(ProjectEndpoint):
    open_when_archived = True

    @allow(Role.ADMIN, "Delete the project for good", request=Deletion, responses=shapes.Effects)
    def post(self, request: Request) -> Response:
        body = self.read(Deletion)
        return self.act(
            body,
            lambda: deleting.preview(self.project),
            lambda: deleting.delete(self.project, body["name"]),
        )
