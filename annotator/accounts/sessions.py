"""Django's database sessions, with the lookup that every request makes prepared."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from annotator.prepared import prepared


@prepared
def _stored(key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        for session in _stored(self.session_key or ""):
            if session.expire_date > timezone.now():
                return self.decode(session.session_data)
        # Django's way of forgetting a key that is unknown or has expired.
        return super().load()
