from collections.abc import Iterable
from typing import Any

from rest_framework.request import Request
from rest_framework.response import Response

from annotator.administration.correcting import actions, applying, shapes
from annotator.administration.correcting.speakers import Speakers
from annotator.administration.correcting.wording import Wording
from annotator.corpus import text
from annotator.corpus.api.base import ProjectEndpoint, allow, find
from annotator.corpus.api.shapes import Effects, Previewed
from annotator.corpus.models import Correction, Role
from annotator.corpus.text_versions import Line


def _editable(lines: Iterable[Line], speakers: Speakers) -> list[dict[str, Any]]:
    return [
        {
            "speakers": speakers.names(line["speakers"]),
            "text": Wording.of(line).text,
            "direction": not text.has_speech([line]),
        }
        for line in lines
    ]


def _describe(correction: Correction, speakers: Speakers) -> dict[str, Any]:
    return {
        "id": correction.pk,
        "created_at": correction.created_at,
        "username": correction.member and correction.member.user.username,
        "description": correction.description,
        "before": _editable(correction.old_lines, speakers),
        "after": _editable(correction.new_lines, speakers),
        "undone": hasattr(correction, "undone_by"),
    }


class TextView(ProjectEndpoint):
    @allow(Role.EXPERT, "A scene's lines, to correct them", responses=shapes.EditableText)
    def get(self, request: Request, scene_id: int) -> Response:
        scene = self.scene(scene_id)
        speakers = Speakers(self.project, scene)
        return Response(
            {
                "scene": text.heading(scene),
                "text_version": scene.text.version,
                "lines": _editable(scene.text.utterances, speakers),
                "names": speakers.offered,
            }
        )


class CorrectionsView(ProjectEndpoint):
    @allow(
        Role.EXPERT, "A scene's corrections, newest first", responses=shapes.Correction(many=True)
    )
    def get(self, request: Request, scene_id: int) -> Response:
        scene = self.scene(scene_id)
        speakers = Speakers(self.project, scene)
        rows = scene.corrections.select_related("member__user", "undone_by").order_by("-version")
        return self.page(rows, lambda page: [_describe(each, speakers) for each in page])

    @allow(Role.EXPERT, "Correct a scene's text", request=shapes.NewCorrection, responses=Effects)
    def post(self, request: Request, scene_id: int) -> Response:
        scene, fields = self.scene(scene_id), self.read(shapes.NewCorrection)
        body = {name: fields.pop(name, None) for name in ("preview", "text_version", "fault")}
        version, wanted = body["text_version"], actions.Request(**fields)
        return self.act(
            body,
            lambda: applying.preview(self.project, scene, version, wanted),
            lambda: applying.correct(self.member, scene, version, wanted, body["fault"]),
        )


class UndoView(ProjectEndpoint):
    @allow(Role.EXPERT, "Undo a correction", request=Previewed, responses=Effects)
    def post(self, request: Request, correction_id: int) -> Response:
        rows = Correction.objects.filter(scene__project=self.project)
        done = find(rows.select_related("scene__text"), correction_id, "correction")
        return self.act(
            self.read(Previewed),
            lambda: applying.preview_undo(self.project, done),
            lambda: applying.undo(self.member, done),
        )
