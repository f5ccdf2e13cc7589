from collections.abc import Sequence
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.corpus import guidelines, guidelines_comparison, projects
from annotator.corpus.api.base import ProjectEndpoint, allow
from annotator.corpus.api.shapes import id_field
from annotator.corpus.markdown import MARKDOWN
from annotator.corpus.models import Project, Role
from annotator.lib.api import Shape
from annotator.lib.errors import NotFound


class Markdown(Shape):
    markdown = serializers.CharField(allow_blank=True, max_length=guidelines.MAX_LENGTH)


class Rendered(Shape):
    html = serializers.CharField()


class GuidelinesText(Shape):
    markdown = serializers.CharField()
    html = serializers.CharField()
    version = serializers.IntegerField()


class Guidelines(GuidelinesText):
    first_kept = serializers.IntegerField(help_text="The texts of earlier versions were not kept.")
    read = serializers.IntegerField(allow_null=True, help_text="The version that I last read.")


class NewGuidelines(Markdown):
    base_version = id_field(required=False, help_text="Refused if this is no longer the latest.")


class GuidelinesVersion(Shape):
    version = serializers.IntegerField()
    kept = serializers.BooleanField(help_text="Its text can be read.")
    summary = serializers.CharField(help_text="What made it; empty for an admin's edit.")
    by = serializers.CharField(allow_null=True, help_text="Null for annotators, and if unknown.")
    saved_at = serializers.DateTimeField(allow_null=True, help_text="Null if unknown.")


class ComparedVersions(Shape):
    old = id_field(required=False, help_text="By default, the version that I last read.")
    new = id_field(required=False, help_text="By default, the latest.")


class ComparedPiece(Shape):
    text = serializers.CharField()
    change = serializers.ChoiceField(guidelines_comparison.CHANGES)
    bold = serializers.BooleanField()


class ComparedPassage(Shape):
    section = serializers.CharField(help_text="The heading above it.")
    difference = serializers.ChoiceField(["changed", "added", "removed"])
    pieces = ComparedPiece(many=True)


class GuidelinesComparison(Shape):
    old = serializers.IntegerField()
    new = serializers.IntegerField(allow_null=True, help_text="Null for a text that is not saved.")
    passages = ComparedPassage(many=True, help_text="The paragraphs that differ.")
    shortened = serializers.BooleanField(help_text="More differ than are listed.")
    whole_html = serializers.CharField(
        allow_null=True, help_text="All of the new text, if the old one was not kept."
    )


class ReadVersion(Shape):
    version = id_field()


def _kept_text(project: Project, number: int) -> str:
    if (markdown := guidelines.text_of(project, number)) is None:
        raise NotFound(f"The text of version {number} was not kept.", "not_kept")
    return markdown


def _text(project: Project, number: int) -> dict[str, Any]:
    markdown = _kept_text(project, number)
    return {"markdown": markdown, "html": MARKDOWN.render(markdown), "version": number}


class GuidelinesView(ProjectEndpoint):
    @allow(Role.ANNOTATOR, "The guidelines, to read", responses=Guidelines)
    def get(self, request: Request) -> Response:
        return Response(
            {
                **_text(self.project, self.project.guidelines_version),
                "first_kept": guidelines.first_kept(self.project),
                "read": guidelines.last_read(self.member),
            }
        )

    @allow(Role.ADMIN, "Save a new version", request=NewGuidelines, responses=GuidelinesText)
    def put(self, request: Request) -> Response:
        project = projects.save_guidelines(self.member, **self.read(NewGuidelines))
        return Response(_text(project, project.guidelines_version))


class PreviewView(ProjectEndpoint):
    @allow(Role.ADMIN, "How guidelines would look, unsaved", request=Markdown, responses=Rendered)
    def post(self, request: Request) -> Response:
        return Response({"html": MARKDOWN.render(self.read(Markdown)["markdown"])})


class DefaultView(ProjectEndpoint):
    @allow(Role.ADMIN, "The guidelines that a new project starts with", responses=Markdown)
    def get(self, request: Request) -> Response:
        return Response({"markdown": guidelines.default_text()})


class VersionsView(ProjectEndpoint):
    @allow(
        Role.ANNOTATOR,
        "The versions of the guidelines, newest first",
        responses=GuidelinesVersion(many=True),
        operation_id="guidelines_versions_list",
    )
    def get(self, request: Request) -> Response:
        return self.page(range(self.project.guidelines_version, 0, -1), self._described)

    def _described(self, numbers: Sequence[int]) -> list[dict[str, Any]]:
        first_kept, named = (
            guidelines.first_kept(self.project),
            self.member.is_at_least(Role.EXPERT),
        )
        return [
            {
                "version": row.number,
                "kept": row.number >= first_kept,
                "summary": row.summary,
                "by": row.member.user.username if row.member and named else None,
                "saved_at": row.saved_at,
            }
            for row in guidelines.versions(self.project, numbers)
        ]


class VersionView(ProjectEndpoint):
    @allow(Role.ANNOTATOR, "One version of the guidelines", responses=GuidelinesText)
    def get(self, request: Request, number: int) -> Response:
        return Response(_text(self.project, number))


class ComparisonView(ProjectEndpoint):
    @allow(
        Role.ANNOTATOR,
        "What changed between two versions of the guidelines",
        parameters=[ComparedVersions],
        responses=GuidelinesComparison,
    )
    def get(self, request: Request) -> Response:
        asked = self.query(ComparedVersions)
        new = asked.get("new", self.project.guidelines_version)
        old = asked.get("old") or guidelines.last_read(self.member) or new
        return self._compared(old, new, _kept_text(self.project, new))

    @allow(
        Role.ADMIN,
        "What saving this text would change",
        request=Markdown,
        responses=GuidelinesComparison,
    )
    def post(self, request: Request) -> Response:
        markdown = self.read(Markdown)["markdown"]
        return self._compared(self.project.guidelines_version, None, markdown)

    def _compared(self, old: int, new: int | None, markdown: str) -> Response:
        reply = {"old": old, "new": new, "shortened": False, "whole_html": None}
        if (before := guidelines.text_of(self.project, old)) is None:
            return Response({**reply, "passages": [], "whole_html": MARKDOWN.render(markdown)})
        found = guidelines_comparison.compare(before, markdown)
        return Response(GuidelinesComparison({**reply, **found._asdict()}).data)


class ReadView(ProjectEndpoint):
    @allow(
        Role.ANNOTATOR,
        "Say that I have read a version of the guidelines",
        request=ReadVersion,
        responses={204: None},
    )
    def post(self, request: Request) -> Response:
        guidelines.mark_read(self.member, self.read(ReadVersion)["version"])
        return Response(status=204)
