from functools import partial
from typing import Any

from rest_framework.request import Request
from rest_framework.response import Response

from annotator.annotation import answers, choosing, faults, leases, shapes, suggestions, work
from annotator.annotation.models import Answer, FaultReport
from annotator.corpus import episodes
from annotator.corpus.api.base import ProjectEndpoint, allow, find
from annotator.corpus.models import Role
from annotator.corpus.text_versions import TextVersion


class AnswerEndpoint(ProjectEndpoint):
    def answer(self, answer_id: int) -> Answer:
        return answers.own(self.member, answer_id)

    def edit(self) -> answers.Edit:
        return answers.Edit(**self.read(shapes.Edit))

    def work(self, answer: Answer, text_version: int | None = None) -> dict[str, Any]:
        text = TextVersion.of(answer.scene.text, text_version)
        described = work.describe(answer, self.member, text)
        answers.note_text_sent(answer, text.number)
        return described


class AnswersView(ProjectEndpoint):
    @allow(Role.ANNOTATOR, "My answers, newest first", responses=shapes.AnswerSummary(many=True))
    def get(self, request: Request) -> Response:
        mine = Answer.objects.filter(member=self.member).select_related("scene", "latest")
        return self.page(mine.order_by("-id"), partial(work.summaries, self.member))


class NextView(AnswerEndpoint):
    open_when_archived = True

    @allow(
        Role.ANNOTATOR,
        "Resume my open scene, or take the next",
        parameters=[shapes.NextOptions],
        responses=shapes.NextWork,
    )
    def post(self, request: Request) -> Response:
        outcome = leases.next_answer(self.member, **self.query(shapes.NextOptions))
        reply = {"answer": None, "reason": None, "archived": self.project.archived}
        if isinstance(outcome, Answer):
            return Response({**reply, "answer": self.work(outcome)})
        return Response({**reply, "reason": outcome})


class ChosenView(AnswerEndpoint):
    @allow(Role.EXPERT, "Annotate this scene, or resume my answer to it", responses=shapes.Work)
    def post(self, request: Request, scene_id: int) -> Response:
        answer = choosing.take(self.member, self.scene(scene_id))
        return Response(self.work(answer))


class AnswerView(AnswerEndpoint):
    @allow(
        Role.ANNOTATOR,
        "One of my answers, with its scene",
        parameters=[shapes.WantedText],
        responses=shapes.Work,
    )
    def get(self, request: Request, answer_id: int) -> Response:
        answer = self.answer(answer_id)
        # The scene may have been handed out before its suggestions were ready.
        suggestions.choose(answer, self.project)
        return Response(self.work(answer, **self.query(shapes.WantedText)))


class DraftView(AnswerEndpoint):
    @allow(Role.ANNOTATOR, "Save a draft", request=shapes.Edit, responses=shapes.Saved)
    def put(self, request: Request, answer_id: int) -> Response:
        answer = answers.save_draft(self.answer(answer_id), self.member, self.edit())
        return Response(work.progress(answer, self.member))

    @allow(
        Role.ANNOTATOR,
        "Go back to the version I submitted",
        parameters=[shapes.Order],
        responses={200: shapes.Work},
    )
    def delete(self, request: Request, answer_id: int) -> Response:
        write = answers.Write(**self.query(shapes.Order))
        answer = answers.discard_revision(self.answer(answer_id), write)
        return Response(self.work(answer))


class TimeView(AnswerEndpoint):
    @allow(Role.ANNOTATOR, "Add time spent", request=shapes.TimeReport, responses=shapes.Saved)
    def post(self, request: Request, answer_id: int) -> Response:
        answer, body = self.answer(answer_id), self.read(shapes.TimeReport)
        at_work = body.pop("at_work")
        answer = answers.record_time(answer, self.member, answers.Write(**body), at_work)
        return Response(work.progress(answer, self.member))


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
        answer, body = self.answer(answer_id), self.read(shapes.Skip)
        reason = body.pop("reason")
        answers.skip(answer, self.member, reason, answers.Write(**body))
        return Response(status=204)


class ReportFaultView(AnswerEndpoint):
    @allow(
        Role.ANNOTATOR, "Report a fault in a line", request=shapes.NewFault, responses={204: None}
    )
    def post(self, request: Request, answer_id: int) -> Response:
        faults.report(self.answer(answer_id), **self.read(shapes.NewFault))
        return Response(status=204)


class FaultsView(ProjectEndpoint):
    @allow(
        Role.EXPERT,
        "The reported faults that wait, oldest first",
        parameters=[shapes.FaultFilter],
        responses=shapes.Fault(many=True),
    )
    def get(self, request: Request) -> Response:
        waiting = faults.waiting(self.project).filter(**self.query(shapes.FaultFilter))
        return self.page(waiting, partial(faults.describe, self.project))


class FaultView(ProjectEndpoint):
    @allow(Role.EXPERT, "Dismiss a reported fault", responses={204: None})
    def delete(self, request: Request, fault_id: int) -> Response:
        reports = FaultReport.objects.filter(scene__project=self.project)
        faults.dismiss(find(reports, fault_id, "report"), self.member)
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
