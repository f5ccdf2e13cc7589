from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.api import UserEndpoint
from annotator.corpus import projects
from annotator.corpus.api import shapes
from annotator.corpus.api.base import ProjectEndpoint, allow
from annotator.corpus.models import Project, Role
from annotator.lib.api import Shape
from annotator.lib.errors import Forbidden
from models_ml.registry import TRAINABLE


class ProjectSummary(shapes.ProjectName):
    role = serializers.ChoiceField(Role.values, help_text="The caller's.")
    archived = serializers.BooleanField(help_text="It is read-only.")


class NewProject(Shape):
    name = serializers.CharField(max_length=100)


class Settings(serializers.ModelSerializer[Project]):
    model = serializers.ChoiceField(TRAINABLE)

    class Meta:
        model = Project
        fields = [
            *("model", "name", "guidelines"),
            *("overlap", "lease_minutes", "order"),
            *("plural_policy", "union_audit", "agreed_audit", "self_review", "feedback"),
            *("checking", "double_share", "model_audit"),
            *("suggest_to", "mark_spans", "threshold", "encoder", "retrain_after", "keep_versions"),
            *("check_rate", "newcomer_check_rate", "qualification_scenes"),
            *("pass_mark", "min_accuracy", "auto_pause"),
        ]


def _summary(project: Project, role: str) -> dict[str, Any]:
    return {"slug": project.slug, "name": project.name, "role": role, "archived": project.archived}


class ProjectsView(UserEndpoint):
    @extend_schema(responses=ProjectSummary(many=True), summary="My projects")
    def get(self, request: Request) -> Response:
        roles = dict(self.user.memberships.filter(active=True).values_list("project_id", "role"))
        mine = Project.objects.order_by("name", "id")
        if not self.user.site_admin:
            mine = mine.filter(pk__in=roles)
        return self.page(mine, lambda page: [_summary(p, roles.get(p.pk, "admin")) for p in page])

    @extend_schema(
        request=NewProject,
        responses={201: ProjectSummary},
        summary="Create a project (site admins)",
    )
    def post(self, request: Request) -> Response:
        if not self.user.site_admin:
            raise Forbidden("Only a site admin can create a project.")
        project = projects.create_project(self.read(NewProject)["name"], self.user)
        return Response(_summary(project, Role.ADMIN), 201)


class ProjectView(ProjectEndpoint):
    @allow(Role.ANNOTATOR, "A project, and my role in it", responses=ProjectSummary)
    def get(self, request: Request) -> Response:
        return Response(_summary(self.project, self.member.role))


class SettingsView(ProjectEndpoint):
    @allow(Role.ADMIN, "The settings and guidelines", responses=Settings)
    def get(self, request: Request) -> Response:
        return Response(Settings(self.project).data)

    @allow(Role.ADMIN, "Change settings or guidelines", request=Settings, responses=Settings)
    def patch(self, request: Request) -> Response:
        values = self.read(Settings, partial=True)
        return Response(Settings(projects.update_project(self.project, values, self.member)).data)
