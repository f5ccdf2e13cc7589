from django.urls import path

from annotator.feedback import api

urlpatterns = [
    path("inbox/", api.InboxView.as_view()),
    path("threads/", api.ThreadsView.as_view()),
    path("threads/<int:thread_id>/open/", api.OpenThreadView.as_view()),
    path("threads/<int:thread_id>/answer/", api.AnswerThreadView.as_view()),
    path("threads/<int:thread_id>/reply/", api.ReplyView.as_view()),
    path("messages/", api.MessagesView.as_view()),
    path("messages/open/", api.OpenMessagesView.as_view()),
    path("members/<int:member_id>/messages/", api.MemberMessagesView.as_view()),
    path("members/<int:member_id>/messages/open/", api.OpenMemberMessagesView.as_view()),
    path("feedback/", api.FeedbackListView.as_view()),
    path("answers/<int:answer_id>/feedback/", api.FeedbackView.as_view()),
]
