from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.corpus.api import shapes
from annotator.corpus.api.base import ProjectEndpoint, allow
from annotator.corpus.models import Role
from annotator.exchange.project import archiving, deleting


class Archiving(shapes.Previewed):
    archived = serializers.BooleanField(help_text="False brings it back.")


class Deletion(shapes.Previewed):
    name = serializers.CharField(
        allow_blank=True, default="", help_text="The project's name, to be sure."
    )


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
