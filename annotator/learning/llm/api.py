from rest_framework.request import Request
from rest_framework.response import Response

from annotator.corpus.api.base import ProjectEndpoint, allow
from annotator.corpus.api.jobs import JobSerializer, job_response
from annotator.corpus.models import Role
from annotator.learning.llm import estimates, sending, setup, shapes, status, trying
from annotator.learning.llm.wanted import Scope

_QUEUED = {202: JobSerializer}


class LlmEndpoint(ProjectEndpoint):
    def status(self) -> Response:
        return Response(shapes.LlmStatus(status.describe(self.member)).data)


class StatusView(LlmEndpoint):
    @allow(Role.EXPERT, "The language model, and what it has cost", responses=shapes.LlmStatus)
    def get(self, request: Request) -> Response:
        return self.status()


class ServerView(LlmEndpoint):
    #: So that a key can always be deleted.
    open_when_archived = True

    @allow(
        Role.ADMIN,
        "Say where the language model is (site admins)",
        request=shapes.LlmServer,
        responses=shapes.LlmStatus,
    )
    def put(self, request: Request) -> Response:
        self.project.check_writable()
        setup.check_site_admin(self.member)
        setup.turn_on(self.member, **self.read(shapes.LlmServer))
        return self.status()

    @allow(Role.ADMIN, "Turn it off and delete its key (site admins)", responses={204: None})
    def delete(self, request: Request) -> Response:
        setup.turn_off(self.member)
        return Response(status=204)


class LimitView(LlmEndpoint):
    @allow(
        Role.ADMIN,
        "Set the token limit; a job that had stopped at it goes on",
        request=shapes.LlmLimit,
        responses=shapes.LlmStatus,
    )
    def put(self, request: Request) -> Response:
        sending.set_limit(self.member, **self.read(shapes.LlmLimit))
        return self.status()


class TryView(ProjectEndpoint):
    @allow(
        Role.ADMIN,
        "The result of the try; I can no longer annotate or audit its scene",
        responses=shapes.LlmTrial,
    )
    def get(self, request: Request) -> Response:
        return Response(shapes.LlmTrial(trying.reveal(self.member)).data)

    @allow(Role.ADMIN, "Send one scene to the language model", responses=_QUEUED)
    def post(self, request: Request) -> Response:
        return job_response(trying.request(self.member), 202)


class SendView(ProjectEndpoint):
    @allow(
        Role.ADMIN,
        "The tokens that sending would take",
        parameters=[shapes.LlmScope],
        responses=shapes.LlmEstimate,
    )
    def get(self, request: Request) -> Response:
        scope = Scope(self.query(shapes.LlmScope).get("scenes", Scope.NEW))
        return Response(estimates.estimate(self.project, scope)._asdict())

    @allow(
        Role.ADMIN,
        "Send scenes to the language model",
        request=shapes.LlmSending,
        responses=_QUEUED,
    )
    def post(self, request: Request) -> Response:
        body = self.read(shapes.LlmSending)
        scope = Scope(body.get("scenes", Scope.NEW))
        return job_response(sending.start(self.member, scope, body.get("token_limit")), 202)
