"""How the installation is doing: for monitors, and for its admin."""

from collections.abc import Sequence
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.api import UserEndpoint
from annotator.corpus.api.jobs import JobSerializer, describe_jobs
from annotator.corpus.api.shapes import ProjectName, strings
from annotator.corpus.models import Project
from annotator.jobs import broker
from annotator.jobs.models import ALWAYS_SERVED, Job, Worker, served_queues, stale_before
from annotator.lib import disk
from annotator.lib.api import Endpoint, Shape
from annotator.lib.errors import DiskFull, Forbidden


class Health(Shape):
    ok = serializers.BooleanField()


class Readiness(Health):
    broker = serializers.BooleanField(help_text="Without it jobs wait, but annotation goes on.")
    workers = serializers.BooleanField(help_text="The default and training queues have one.")


class WorkerSerializer(Shape):
    name = serializers.CharField()
    queues = strings()
    heartbeat_at = serializers.DateTimeField()
    job = serializers.IntegerField(allow_null=True, help_text="The one it is running.")


class ProjectJob(JobSerializer):
    project = ProjectName(allow_null=True)


class OpenEndpoint(Endpoint):
    authentication_classes = []
    permission_classes = [AllowAny]


class HealthView(OpenEndpoint):
    @extend_schema(responses=Health, summary="Whether the web process runs")
    def get(self, request: Request) -> Response:
        return Response({"ok": True})


class ReadyView(OpenEndpoint):
    @extend_schema(
        responses=Readiness,
        summary="Whether it can serve; 503 without the database, 507 on a full disk",
    )
    def get(self, request: Request) -> Response:
        if not disk.has_space():
            raise DiskFull
        workers = served_queues() >= set(ALWAYS_SERVED)
        return Response({"ok": True, "broker": broker.is_reachable(), "workers": workers})


class SiteEndpoint(UserEndpoint):
    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        if not self.user.site_admin:
            raise Forbidden("Only a site admin can see this.")


class WorkersView(SiteEndpoint):
    @extend_schema(responses=WorkerSerializer(many=True), summary="Living workers (site admins)")
    def get(self, request: Request) -> Response:
        running = dict(Job.objects.filter(state=Job.State.RUNNING).values_list("worker", "id"))
        alive = Worker.objects.filter(heartbeat_at__gte=stale_before()).order_by("name")
        rows = [{**vars(worker), "job": running.get(worker.name)} for worker in alive]
        return self.page_of(rows, WorkerSerializer)


class AllJobsView(SiteEndpoint):
    @extend_schema(
        responses=ProjectJob(many=True),
        summary="Every project's jobs, newest first (site admins)",
        operation_id="all_jobs_list",
    )
    def get(self, request: Request) -> Response:
        return self.page(Job.objects.order_by("-id"), _with_projects)


def _with_projects(jobs: Sequence[Job]) -> list[dict[str, Any]]:
    projects = Project.objects.filter(pk__in=[job.project_id for job in jobs])
    names = {project.pk: ProjectName(project).data for project in projects}
    return [
        {**shown, "project": names.get(job.project_id)}
        for job, shown in zip(jobs, describe_jobs(jobs), strict=True)
    ]
