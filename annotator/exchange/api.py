from django.http import HttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api import Shape
from annotator.corpus import history
from annotator.corpus.api.base import ProjectEndpoint, allow
from annotator.corpus.api.jobs import JobSerializer, job_response
from annotator.corpus.models import Role
from annotator.exchange import exporting, uploads
from annotator.exchange.plan import Mode


class Upload(Shape):
    files = serializers.ListField(child=serializers.FileField(), min_length=1)
    mode = serializers.ChoiceField([Mode.GOLD, Mode.GIVEN, Mode.TEXT], default=Mode.GOLD)
    annotator = serializers.CharField(
        max_length=150, allow_blank=True, default="", help_text="Makes them this person's answers."
    )


class ExportOptions(Shape):
    format = serializers.ChoiceField(exporting.FORMATS, default="json")
    include_open = serializers.BooleanField(default=False)


class ImportsView(ProjectEndpoint):
    parser_classes = [MultiPartParser]

    @allow(Role.ADMIN, "Import files, as a job", request=Upload, responses={202: JobSerializer})
    def post(self, request: Request) -> Response:
        job = uploads.queue_import(self.project, **self.read(Upload))
        names = ", ".join(name for name, _ in job.arguments["files"])
        history.record(self.member, "imports", f"Uploaded {names} to import.")
        return job_response(job, 202)


class ExportView(ProjectEndpoint):
    @allow(
        Role.ADMIN,
        "Download the corpus",
        parameters=[ExportOptions],
        responses={(200, "application/octet-stream"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request) -> HttpResponse:
        export = exporting.export_corpus(self.project, self.query(ExportOptions)["include_open"])
        headers = {
            "Content-Disposition": content_disposition_header(True, f"{self.project.slug}.json"),
            "Scenes-Left-Out": export.left_out,
        }
        return HttpResponse(export.content, "application/octet-stream", headers=headers)
