from django.urls import path

from annotator.learning.llm import api

urlpatterns = [
    path("llm/", api.StatusView.as_view()),
    path("llm/server/", api.ServerView.as_view()),
    path("llm/limit/", api.LimitView.as_view()),
    path("llm/try/", api.TryView.as_view()),
    path("llm/send/", api.SendView.as_view()),
]
