from django.urls import path

from annotator.accounts import api

urlpatterns = [
    path("session/", api.SessionView.as_view()),
    path("links/check/", api.LinkCheckView.as_view()),
    path("links/use/", api.LinkUseView.as_view()),
    path("password/", api.PasswordView.as_view()),
    path("tokens/", api.TokensView.as_view()),
    path("tokens/<int:token_id>/", api.TokenView.as_view()),
]
