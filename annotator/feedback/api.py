from functools import partial

from rest_framework.request import Request
from rest_framework.response import Response

from annotator.adjudication.shapes import ReviewThread
from annotator.annotation import answers
from annotator.annotation.models import DirectMessage, Thread
from annotator.corpus.api.base import ProjectEndpoint, allow, find
from annotator.corpus.models import Role
from annotator.feedback import asking, direct, offering, replying, shapes

Kind = DirectMessage.Kind


class InboxView(ProjectEndpoint):
    @allow(Role.ANNOTATOR, "How much I have yet to read", responses=shapes.Inbox)
    def get(self, request: Request) -> Response:
        me = self.member
        return Response(
            {
                "replies": asking.unread(me).values("thread_id").distinct().count(),
                "messages": direct.unread(me).count(),
                "answered": direct.answered(self.project) if me.is_at_least(Role.ADMIN) else [],
                "has_messages": me.direct_messages.exists() or asking.replied_to(me).exists(),
                "feedback": offering.is_on(me),
            }
        )


class ThreadsView(ProjectEndpoint):
    @allow(
        Role.ANNOTATOR,
        "My flags that have a reply, unread ones first",
        responses=shapes.ThreadSummary(many=True),
    )
    def get(self, request: Request) -> Response:
        return self.page(asking.listed(self.member), partial(asking.summaries, self.member))


class OwnThreadEndpoint(ProjectEndpoint):
    def thread(self, thread_id: int) -> Thread:
        return find(asking.replied_to(self.member), thread_id, "thread of yours")


class OpenThreadView(OwnThreadEndpoint):
    open_when_archived = True

    @allow(
        Role.ANNOTATOR,
        "Read a thread of mine; I can no longer revise its scene afterwards",
        request=shapes.Opening,
        responses=shapes.OwnThread,
    )
    def post(self, request: Request, thread_id: int) -> Response:
        thread = self.thread(thread_id)
        return Response(asking.reveal(thread, self.member, **self.read(shapes.Opening)))


class AnswerThreadView(OwnThreadEndpoint):
    @allow(Role.ANNOTATOR, "Answer a reply", request=shapes.NewMessage, responses=shapes.OwnThread)
    def post(self, request: Request, thread_id: int) -> Response:
        thread = self.thread(thread_id)
        return Response(asking.answer(thread, self.member, **self.read(shapes.NewMessage)))


class ReplyView(ProjectEndpoint):
    @allow(Role.EXPERT, "Reply in a thread", request=shapes.NewReply, responses=ReviewThread)
    def post(self, request: Request, thread_id: int) -> Response:
        threads = Thread.objects.filter(answer__project=self.project)
        thread = find(threads.exclude(answer__member=self.member), thread_id, "thread")
        return Response(replying.reply(thread, self.member, **self.read(shapes.NewReply)))


class OpenMessagesView(ProjectEndpoint):
    open_when_archived = True

    @allow(Role.ANNOTATOR, "Read what admins wrote to me", responses=shapes.DirectMessages)
    def post(self, request: Request) -> Response:
        return Response(direct.read(self.member, Kind.ANNOTATOR))


class MessagesView(ProjectEndpoint):
    @allow(
        Role.ANNOTATOR,
        "Answer the admins",
        request=shapes.NewMessage,
        responses=shapes.DirectMessages,
    )
    def post(self, request: Request) -> Response:
        body = self.read(shapes.NewMessage)
        return Response(direct.write(self.member, self.member, Kind.ANNOTATOR, **body))


class OpenMemberMessagesView(ProjectEndpoint):
    open_when_archived = True

    @allow(Role.ADMIN, "Read the messages to and from a member", responses=shapes.DirectMessages)
    def post(self, request: Request, member_id: int) -> Response:
        member = find(self.project.members.all(), member_id, "member")
        return Response(direct.read(member, Kind.ADMIN))


class MemberMessagesView(ProjectEndpoint):
    @allow(
        Role.ADMIN, "Write to a member", request=shapes.NewMessage, responses=shapes.DirectMessages
    )
    def post(self, request: Request, member_id: int) -> Response:
        member = find(self.project.members.all(), member_id, "member")
        body = self.read(shapes.NewMessage)
        return Response(direct.write(member, self.member, Kind.ADMIN, **body))


class FeedbackListView(ProjectEndpoint):
    @allow(
        Role.ANNOTATOR,
        "My answers that have feedback, newest first",
        parameters=[shapes.FeedbackFilter],
        responses=shapes.FeedbackSummary(many=True),
    )
    def get(self, request: Request) -> Response:
        mine = self.member.answers.all()
        if self.query(shapes.FeedbackFilter)["new"]:
            mine = mine.filter(saw_feedback=False)
        ids = offering.offered(self.member, mine)
        return self.page(ids, partial(offering.summaries, self.member))


class FeedbackView(ProjectEndpoint):
    open_when_archived = True

    @allow(
        Role.ANNOTATOR,
        "Where my answer differs from the labels; I can no longer revise it afterwards",
        request=shapes.Opening,
        responses=shapes.Feedback,
    )
    def post(self, request: Request, answer_id: int) -> Response:
        answer = answers.own(self.member, answer_id)
        return Response(offering.reveal(answer, self.member, **self.read(shapes.Opening)))
