from functools import partial
from typing import Any

from rest_framework.request import Request
from rest_framework.response import Response

from annotator.annotation import answers, leases, shapes, work
from annotator.annotation.models import Answer
from annotator.corpus import episodes, text
from annotator.corpus.api.base import ProjectEndpoint, allow
from annotator.corpus.models import Role


class AnswerEndpoint(ProjectEndpoint):
    def answer(self, answer_id: int) -> Answer:
        return answers.own(self.member, answer_id)

    def edit(self) -> answers.Edit:
        return answers.Edit(**self.read(shapes.Edit))


class AnswersView(ProjectEndpoint):
    @allow(Role.ANNOTATOR, "My answers, newest first", responses=shapes.AnswerSummary(many=True))
    def get(self, request: Request) -> Response:
        mine = Answer.objects.filter(member=self.member).select_related("scene", "latest")
        return self.page(mine.order_by("-id"), lambda page: list(map(self._summary, page)))

    def _summary(self, answer: Answer) -> dict[str, Any]:
        content = answer.latest.content if answer.latest else answer.draft or {"mentions": []}
        return {
            "id": answer.pk,
            "scene": text.heading(answer.scene),
            "status": work.status(answer),
            "editable": answers.is_editable(answer, self.member),
            "mentions": sum(mention.get("confirmed", True) for mention in content["mentions"]),
            "submitted_at": answer.submitted_at,
        }


class NextView(ProjectEndpoint):
    open_when_archived = True

    @allow(Role.ANNOTATOR, "Resume my open scene, or take the next", responses=shapes.NextWork)
    def post(self, request: Request) -> Response:
        outcome = leases.next_answer(self.member)
        if isinstance(outcome, Answer):
            return Response({"answer": work.describe(outcome, self.member), "reason": None})
        return Response({"answer": None, "reason": outcome})


class AnswerView(AnswerEndpoint):
    @allow(Role.ANNOTATOR, "One of my answers, with its scene", responses=shapes.Work)
    def get(self, request: Request, answer_id: int) -> Response:
        return Response(work.describe(self.answer(answer_id), self.member))


class DraftView(AnswerEndpoint):
    @allow(Role.ANNOTATOR, "Save a draft", request=shapes.Edit, responses=shapes.Saved)
    def put(self, request: Request, answer_id: int) -> Response:
        answer = answers.save_draft(self.answer(answer_id), self.member, self.edit())
        return Response({"revision": answer.revision, "status": work.status(answer)})

    @allow(Role.ANNOTATOR, "Go back to the version I submitted", responses={200: shapes.Work})
    def delete(self, request: Request, answer_id: int) -> Response:
        answer = answers.discard_revision(self.answer(answer_id))
        return Response(work.describe(answer, self.member))


class SubmitView(AnswerEndpoint):
    @allow(Role.ANNOTATOR, "Submit an answer", request=shapes.Edit, responses=shapes.Submitted)
    def post(self, request: Request, answer_id: int) -> Response:
        answer = answers.submit(self.answer(answer_id), self.member, self.edit())
        # Whether an answer was excluded, or was a check, is not the annotator's to know.
        standing = "extra" if answer.standing == Answer.Standing.EXTRA else "counted"
        return Response({"revision": answer.revision, "standing": standing})


class SkipView(AnswerEndpoint):
    @allow(Role.ANNOTATOR, "Skip a scene for good", request=shapes.Skip, responses={204: None})
    def post(self, request: Request, answer_id: int) -> Response:
        answers.skip(self.answer(answer_id), self.member, self.read(shapes.Skip)["reason"])
        return Response(status=204)


class AnswerEpisodeView(AnswerEndpoint):
    @allow(Role.ANNOTATOR, "The text of its episode", responses=shapes.SceneLines(many=True))
    def get(self, request: Request, answer_id: int) -> Response:
        scenes = episodes.episode_of(self.answer(answer_id).scene)
        return self.page(scenes, partial(episodes.lines, self.project))


class SceneEpisodeView(ProjectEndpoint):
    @allow(Role.EXPERT, "The text of its episode", responses=shapes.SceneLines(many=True))
    def get(self, request: Request, scene_id: int) -> Response:
        scenes = episodes.episode_of(self.scene(scene_id))
        return self.page(scenes, partial(episodes.lines, self.project))
