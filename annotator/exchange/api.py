from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.corpus.api.base import ProjectEndpoint, allow
from annotator.corpus.api.jobs import JobSerializer, job_response
from annotator.corpus.models import Role
from annotator.exchange.exporting import writing
from annotator.exchange.formats.parsed_file import Source
from annotator.exchange.importing import source_view, uploads
from annotator.exchange.importing.choices import as_choices
from annotator.exchange.importing.file_import import FileImport
from annotator.exchange.importing.multipart import UploadParser
from annotator.exchange.importing.predictions.prediction_import import PredictionImport
from annotator.exchange.importing.predictions.preview import preview_predictions
from annotator.exchange.importing.preview import preview
from annotator.exchange.importing.shapes import (
    ImportPreview,
    SourceRequest,
    SourceView,
    Upload,
)
from annotator.lib import downloads
from annotator.lib.api import Shape

_SCENE_COUNTS = [
    OpenApiParameter(name, int, "header", description=description, response=[200])
    for name, description in [
        ("Scenes-Written", "How many scenes the file holds."),
        ("Scenes-Left-Out", "How many were left out because they are not complete."),
    ]
]


class ExportOptions(Shape):
    format = serializers.ChoiceField(list(writing.FORMATS), default="json")
    include_open = serializers.BooleanField(
        default=False, help_text="Adds incomplete scenes, without their disputed spans."
    )
    by_split = serializers.BooleanField(default=False, help_text="A zip file, with one for each.")
    real_names = serializers.BooleanField(default=False, help_text="In place of pseudonyms.")
    with_notes = serializers.BooleanField(
        default=True, help_text="Annotators' and experts'. A project file always has them."
    )


class ImportsView(ProjectEndpoint):
    parser_classes = [UploadParser]

    @allow(Role.ADMIN, "Import files, as a job", request=Upload, responses={202: JobSerializer})
    def post(self, request: Request) -> Response:
        form = self.read(Upload)
        job = uploads.queue_import(self.member, form.pop("files"), form)
        return job_response(job, 202)


class PreviewView(ProjectEndpoint):
    parser_classes = [UploadParser]

    @allow(Role.ADMIN, "What an import would do", request=Upload, responses=ImportPreview)
    def post(self, request: Request) -> Response:
        form = self.read(Upload)
        sources = (Source(file.name, file.read()) for file in form["files"])
        choices = as_choices(form)
        if choices.source:
            result = preview_predictions(PredictionImport(self.project, sources, choices))
        else:
            result = preview(self.project, FileImport(self.project, sources, choices))
        return Response(ImportPreview(result).data)


class SourceLinesView(ProjectEndpoint):
    parser_classes = [UploadParser]

    @allow(Role.ADMIN, "A raw file's lines as read", request=SourceRequest, responses=SourceView)
    def post(self, request: Request) -> Response:
        form = self.read(SourceRequest)
        sources = (Source(file.name, file.read()) for file in form["files"])
        place = form["name"], form["line"], form["find"]
        view = source_view.view(self.project, sources, as_choices(form), *place)
        return Response(SourceView(view).data)


class ExportView(ProjectEndpoint):
    @allow(
        Role.ADMIN,
        "Download the corpus",
        parameters=[ExportOptions, *_SCENE_COUNTS, downloads.NOTES],
        responses={(200, "application/octet-stream"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request) -> FileResponse:
        export = writing.download(self.member, **self.query(ExportOptions))
        response = downloads.download(export.as_one_file(), export.name, export.remarks)
        response["Scenes-Written"] = export.scenes
        response["Scenes-Left-Out"] = export.left_out
        return response
