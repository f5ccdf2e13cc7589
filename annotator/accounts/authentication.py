from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.db.models import QuerySet
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed

from annotator.accounts.models import Token, User, fingerprint
from annotator.prepared import prepared


@prepared
def _user(user_id: int) -> QuerySet[User]:
    return User.objects.filter(pk=user_id)


class Backend(ModelBackend):
    """Django's own, with the lookup that every request makes prepared."""

    def get_user(self, user_id: int) -> User | None:
        return next(filter(self.user_can_authenticate, _user(user_id)), None)


class TokenAuthentication(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        token = Token.objects.select_related("user").filter(fingerprint=fingerprint(key)).first()
        if token is None:
            raise AuthenticationFailed("This token is unknown or has been revoked.")
        return token.user, token


class TokenScheme(OpenApiAuthenticationExtension):
    target_class = TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
