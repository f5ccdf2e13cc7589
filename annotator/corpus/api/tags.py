from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.corpus import tag_editing, tags
from annotator.corpus.api import shapes
from annotator.corpus.api.base import ProjectEndpoint, allow
from annotator.corpus.models import Member, Project, Role
from annotator.lib.api import Shape


class ProjectTags(Shape):
    tags = shapes.Tag(many=True, help_text="Those in use, in the order that pages list them.")
    removed = shapes.Tag(many=True, help_text="Empty unless I am an admin.")
    limit = serializers.IntegerField(help_text="How many can be in use.")


class NewTag(Shape):
    name = serializers.CharField(max_length=tag_editing.MAX_NAME_LENGTH)
    key = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=1,
        help_text="A letter from A to Z, or a digit. Empty takes a free one.",
    )
    help = serializers.CharField(
        required=False, allow_blank=True, max_length=tag_editing.MAX_HELP_LENGTH
    )


class TagChange(NewTag):
    removed = serializers.BooleanField(help_text="Answers and labels keep it, but do not show it.")
    position = serializers.IntegerField(
        min_value=0, max_value=tags.MAX_TAGS - 1, help_text="Among those in use, from 0."
    )


def _describe(project: Project, member: Member) -> dict[str, Any]:
    removed = [tag for tag in project.tags if tag["removed"] and member.is_at_least(Role.ADMIN)]
    found = {"tags": tags.describe(project), "removed": removed, "limit": tags.MAX_TAGS}
    return ProjectTags(found).data


class TagsView(ProjectEndpoint):
    @allow(Role.ANNOTATOR, "The tags that mentions can have", responses=ProjectTags)
    def get(self, request: Request) -> Response:
        return Response(_describe(self.project, self.member))

    @allow(Role.ADMIN, "Add a tag, at the end", request=NewTag, responses={201: ProjectTags})
    def post(self, request: Request) -> Response:
        project = tag_editing.save_tag(self.member, None, self.read(NewTag))
        return Response(_describe(project, self.member), 201)


class TagView(ProjectEndpoint):
    @allow(
        Role.ADMIN,
        "Change, move, remove or bring back a tag",
        request=TagChange,
        responses=ProjectTags,
    )
    def patch(self, request: Request, tag_id: int) -> Response:
        project = tag_editing.save_tag(self.member, tag_id, self.read(TagChange, partial=True))
        return Response(_describe(project, self.member))
