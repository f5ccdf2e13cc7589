from collections import Counter, defaultdict
from functools import partial
from typing import Any

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.adjudication import blindness
from annotator.annotation.models import Answer
from annotator.corpus.api.base import ProjectEndpoint, allow
from annotator.corpus.api.jobs import JobSerializer, job_response
from annotator.corpus.api.shapes import Effects
from annotator.corpus.models import Role
from annotator.learning import (
    doubts,
    mistakes,
    shapes,
    sharing,
    splits,
    training,
    versions,
)
from annotator.learning.models import STARTER, Choice, ModelVersion, champion_of
from annotator.learning.sources.editing import remove_source
from annotator.lib import downloads
from annotator.lib.api import MAX_ID
from annotator.lib.errors import Forbidden, NotFound

_QUEUED = {202: JobSerializer}
_FILE = {
    "parameters": [downloads.NOTES],
    "responses": {(200, "application/zip"): OpenApiTypes.BINARY},
}


class VersionEndpoint(ProjectEndpoint):
    def numbered(self, number: int) -> ModelVersion:
        if number <= MAX_ID and (version := self.project.versions.filter(number=number).first()):
            return version
        raise NotFound("There is no such model version in this project.")

    def file_of(self, choice: Choice) -> FileResponse:
        file, name, notes = sharing.download(self.member, choice)
        return downloads.download(file, name, notes, "application/zip")


class VersionsView(ProjectEndpoint):
    @allow(Role.EXPERT, "Model versions, newest first", responses=shapes.Version(many=True))
    def get(self, request: Request) -> Response:
        return self.page_of(self.project.versions.order_by("-number"), shapes.Version)


class VersionView(VersionEndpoint):
    @allow(
        Role.EXPERT,
        "A version and its mistakes; I can no longer annotate the scenes shown",
        responses=shapes.VersionDetail,
    )
    def get(self, request: Request, number: int) -> Response:
        version = self.numbered(number)
        version.mistakes = mistakes.reveal(self.member, version.mistakes)
        return Response(shapes.VersionDetail(version).data)

    @allow(Role.ADMIN, "Remove a source that nothing needs", responses={204: None})
    def delete(self, request: Request, number: int) -> Response:
        remove_source(self.member, self.numbered(number))
        return Response(status=204)


class ScoreTestView(VersionEndpoint):
    @allow(Role.ADMIN, "Score a version on the test split", responses=_QUEUED)
    def post(self, request: Request, number: int) -> Response:
        return job_response(training.request_test_scores(self.member, self.numbered(number)), 202)


class RetrainView(ProjectEndpoint):
    @allow(Role.ADMIN, "Train a new version", request=shapes.Retrain, responses=_QUEUED)
    def post(self, request: Request) -> Response:
        job = training.request_training(self.member, **self.read(shapes.Retrain))
        return job_response(job, 202)


class BorrowView(ProjectEndpoint):
    @allow(
        Role.ADMIN, "Start from another project's model", request=shapes.Borrow, responses=_QUEUED
    )
    def post(self, request: Request) -> Response:
        there = self.member_of(self.read(shapes.Borrow)["project"])
        if not there.is_at_least(Role.ADMIN):
            raise Forbidden("Only an admin of that project can take its model.")
        return job_response(sharing.request_borrowing(self.member, there.project), 202)


class UploadView(ProjectEndpoint):
    parser_classes = [MultiPartParser]

    @allow(Role.ADMIN, "Add a model from a file", request=shapes.ModelUpload, responses=_QUEUED)
    def post(self, request: Request) -> Response:
        return job_response(sharing.upload(self.member, **self.read(shapes.ModelUpload)), 202)


class VersionFileView(VersionEndpoint):
    @allow(Role.ADMIN, "Download a version; I can no longer annotate what it learned", **_FILE)
    def get(self, request: Request, number: int) -> FileResponse:
        return self.file_of(Choice(self.numbered(number)))


class StarterFileView(VersionEndpoint):
    @allow(Role.ADMIN, "Download the starter", **_FILE)
    def get(self, request: Request) -> FileResponse:
        return self.file_of(STARTER)


class ChampionView(VersionEndpoint):
    @allow(Role.EXPERT, "Which version makes the suggestions", responses=shapes.Champion)
    def get(self, request: Request) -> Response:
        champion = champion_of(self.project)
        return _active(champion.choice, champion.pinned)

    @allow(
        Role.ADMIN, "Activate or pin a version", request=shapes.Champion, responses=shapes.Champion
    )
    def put(self, request: Request) -> Response:
        body = self.read(shapes.Champion)
        version = self.numbered(body["number"]) if body["number"] else None
        # A number wins, since a program may send back what it got with only that changed.
        choice = Choice(version, body.get("starter", False) and not version)
        versions.activate(self.member, choice, body["pinned"])
        return _active(choice, body["pinned"])


def _active(choice: Choice, pinned: bool) -> Response:
    return Response({"number": choice.number, **_if_starter(choice.starter), "pinned": pinned})


def _if_starter(starter: bool) -> dict[str, bool]:
    """Every other reply stays exactly as the first release gave it."""
    return {"starter": True} if starter else {}


class DoubtsView(ProjectEndpoint):
    @allow(
        Role.EXPERT,
        "Labels that the model contradicts; I can no longer annotate the scenes shown",
        responses=shapes.Example(many=True),
    )
    def get(self, request: Request) -> Response:
        found = doubts.open_doubts(self.project).exclude(scene__in=blindness.closed_to(self.member))
        return self.page(
            found.values_list("example", flat=True), partial(blindness.reveal_examples, self.member)
        )

    @allow(Role.ADMIN, "Check the training labels again", responses=_QUEUED)
    def post(self, request: Request) -> Response:
        return job_response(doubts.request_check(self.member), 202)


class OutcomesView(ProjectEndpoint):
    @allow(Role.EXPERT, "What people did with suggestions", responses=shapes.Outcomes(many=True))
    def get(self, request: Request) -> Response:
        answers = Answer.objects.filter(project=self.project, standing=Answer.Standing.COUNTED)
        totals: dict[Any, Counter[str]] = defaultdict(Counter)
        assisted = answers.filter(assisted_by__isnull=False)
        columns = "assisted_by", "assisted_by_starter", "latest__outcomes"
        for version, starter, outcomes in assisted.values_list(*columns):
            totals[version, starter].update(outcomes, answers=1)
        keys = ("answers", "confirmed", "changed", "rejected")
        rows = [
            {"version": version, **_if_starter(starter), **{key: counts[key] for key in keys}}
            for (version, starter), counts in sorted(totals.items())
        ]
        return self.page(rows, list)


class SplitView(ProjectEndpoint):
    @allow(Role.ADMIN, "Assign scenes to a split", request=shapes.NewSplit, responses=Effects)
    def post(self, request: Request) -> Response:
        body = self.read(shapes.NewSplit)
        scenes = self.chosen_scenes(body)
        return self.act(
            body,
            lambda: splits.preview(self.project, scenes, body["split"]),
            lambda: splits.assign(self.member, scenes, body["split"]),
        )
