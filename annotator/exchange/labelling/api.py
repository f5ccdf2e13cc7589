"""Each member has one transcript at a time, so no route can name another's."""

import io
from typing import Any

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.corpus.api.base import ProjectEndpoint, allow
from annotator.corpus.api.jobs import describe_jobs
from annotator.corpus.models import Role
from annotator.exchange.formats.writers import SUFFIXES
from annotator.exchange.labelling import jobs, lines, shapes
from annotator.jobs.models import Job
from annotator.lib import downloads


def _describe(job: Job) -> dict[str, Any]:
    return {
        "job": describe_jobs([job])[0],
        "names": job.arguments["names"],
        "expires_at": jobs.expiry(job),
        "result": _summary(job) if job.state == Job.State.DONE else None,
    }


def _summary(job: Job) -> Any:
    labelled = jobs.result(job)
    unsure = [mention.confidence < lines.UNSURE_BELOW for mention in labelled.mentions()]
    counts = {"scenes": len(labelled.corpus.scenes), "mentions": len(unsure), "unsure": sum(unsure)}
    return shapes.LabellingResult(vars(labelled) | counts).data


class LabellingView(ProjectEndpoint):
    parser_classes = [MultiPartParser]
    open_when_archived = True

    @allow(Role.EXPERT, "My transcript, and how far its labelling is", responses=shapes.MyLabelling)
    def get(self, request: Request) -> Response:
        job = jobs.current(self.member)
        return Response({"labelling": job and _describe(job)})

    @allow(
        Role.EXPERT,
        "Have the active model label a transcript, in place of my last one",
        request=shapes.TranscriptUpload,
        responses={202: shapes.Labelling},
    )
    def post(self, request: Request) -> Response:
        job = jobs.start(self.member, self.read(shapes.TranscriptUpload)["files"])
        return Response(_describe(job), 202)

    @allow(Role.EXPERT, "Stop labelling my transcript, and delete it", responses={204: None})
    def delete(self, request: Request) -> Response:
        jobs.discard(self.member)
        return Response(status=204)


class LabelledScenesView(ProjectEndpoint):
    @allow(
        Role.EXPERT,
        "My transcript's scenes, model-labelled",
        responses=shapes.ModelLabelledScene(many=True),
    )
    def get(self, request: Request) -> Response:
        scenes = jobs.result(jobs.current(self.member)).corpus.scenes
        return self.page(scenes, lambda page: [*map(lines.describe, page)])


class LabelledFileView(ProjectEndpoint):
    @allow(
        Role.EXPERT,
        "Download my transcript, model-labelled",
        parameters=[shapes.LabellingFormat, downloads.NOTES],
        responses={(200, "application/octet-stream"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request) -> FileResponse:
        format = self.query(shapes.LabellingFormat)["format"]
        text, notes = jobs.result(jobs.current(self.member)).as_text(format)
        name = f"model-labelled{SUFFIXES[format]}"
        return downloads.download(io.BytesIO(text.encode()), name, notes)
