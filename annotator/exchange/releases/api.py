from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.corpus.api.base import ProjectEndpoint, allow
from annotator.corpus.api.jobs import JobSerializer, job_response
from annotator.corpus.models import Role
from annotator.exchange import details
from annotator.exchange.releases import freezing, released, review, shapes, stored_files, storing
from annotator.exchange.releases.without_text import recipe
from annotator.lib import downloads


class DetailsView(ProjectEndpoint):
    @allow(Role.ADMIN, "What releases say of the corpus", responses=shapes.CorpusDetails)
    def get(self, request: Request) -> Response:
        return Response(shapes.CorpusDetails(details.of(self.project)).data)

    @allow(
        Role.ADMIN,
        "Change what later releases say of the corpus",
        request=shapes.DetailsChange,
        responses=shapes.CorpusDetails,
    )
    def patch(self, request: Request) -> Response:
        saved = details.save(self.member, self.read(shapes.DetailsChange, partial=True))
        return Response(shapes.CorpusDetails(saved).data)


class ReviewView(ProjectEndpoint):
    @allow(
        Role.ADMIN,
        "What a release would hold and leave out, and what is weak",
        parameters=[shapes.ReviewQuery],
        responses=shapes.ReleaseReview,
    )
    def get(self, request: Request) -> Response:
        if name := self.query(shapes.ReviewQuery).get("name"):
            freezing.check(self.project, name)
        found = {
            "settling": self.project.scenes.filter(stale=True).count(),
            "splits": released.by_split(self.project),
            "findings": review.findings(self.project),
        }
        return Response(shapes.ReleaseReview(found).data)


class WordsToInsertView(ProjectEndpoint):
    @allow(
        Role.ADMIN,
        "The words that a release without text would hold",
        responses=shapes.InsertedWords(many=True),
    )
    def get(self, request: Request) -> Response:
        complete = released.scenes(self.project)
        return self.page_of(recipe.inserted_words(self.project, complete), shapes.InsertedWords)


class ReleasesView(ProjectEndpoint):
    @allow(Role.ADMIN, "The releases, newest first", responses=shapes.ReleaseSummary(many=True))
    def get(self, request: Request) -> Response:
        releases = self.project.releases.defer("scenes").prefetch_related("bundles")
        return self.page_of(releases.order_by("-created_at", "-id"), shapes.ReleaseSummary)

    @allow(
        Role.ADMIN,
        "Freeze a release, as a job. It can never be changed or deleted",
        request=shapes.NewRelease,
        responses={202: JobSerializer},
    )
    def post(self, request: Request) -> Response:
        return job_response(freezing.start(self.member, self.read(shapes.NewRelease)["name"]), 202)


class ReleaseView(ProjectEndpoint):
    @allow(Role.ADMIN, "A release and its citation", responses=shapes.CitedRelease)
    def get(self, request: Request, name: str) -> Response:
        return Response(shapes.CitedRelease(storing.find(self.project, name)).data)


class InsertedWordsView(ProjectEndpoint):
    @allow(
        Role.ADMIN,
        "The words that a release holds even without text",
        responses=shapes.InsertedWords(many=True),
    )
    def get(self, request: Request, name: str) -> Response:
        release = storing.find(self.project, name)
        return self.page_of(stored_files.inserted_words(release), shapes.InsertedWords)


class ReleaseFileView(ProjectEndpoint):
    @allow(
        Role.ADMIN,
        "Download a release as a zip file, always the same bytes",
        parameters=[shapes.BundleChoice, downloads.NOTES],
        responses={(200, "application/octet-stream"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, name: str) -> FileResponse:
        release = storing.find(self.project, name)
        with_text = not self.query(shapes.BundleChoice)["without_text"]
        file = storing.opened(release, with_text)  # First, since a failure shows them nothing.
        notes = storing.record_download(self.member, release)
        return downloads.download(file, storing.file_name(release, with_text), notes)
