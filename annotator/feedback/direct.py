"""Messages between one member and the project's admins."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from annotator.annotation import leases, threads
from annotator.annotation.models import DirectMessage
from annotator.corpus.models import Member, Project
from annotator.lib.errors import Conflict

Kind = DirectMessage.Kind

#: From one side, before the other has opened any of them.
MOST_UNREAD = 10
#: The newest that are shown.
MOST_SHOWN = 200


def unread(member: Member) -> QuerySet[DirectMessage]:
    return member.direct_messages.filter(kind=Kind.ADMIN, read=False)


def answered(project: Project) -> list[int]:
    """The members whose answer no admin has opened."""
    new = DirectMessage.objects.filter(member__project=project, kind=Kind.ANNOTATOR, read=False)
    return sorted(set(new.values_list("member_id", flat=True)))


def read(member: Member, side: DirectMessage.Kind) -> dict[str, Any]:
    """`side` is the reader's. The other's messages count as read from now on."""
    shown = list(member.direct_messages.order_by("-id")[:MOST_SHOWN])
    if new := [each.pk for each in shown if each.kind != side and not each.read]:
        DirectMessage.objects.filter(pk__in=new).update(read=True)
    return {"messages": threads.describe(shown)}


@transaction.atomic
def write(member: Member, author: Member, side: DirectMessage.Kind, text: str) -> dict[str, Any]:
    leases.lock_member(member)
    last = member.direct_messages.order_by("id").last()
    if not member.active:
        raise Conflict("They have been removed from this project, and could not read it.")
    if side == Kind.ANNOTATOR and not last:
        raise Conflict("No admin has written to you. To ask about a mention, flag it.")
    if not threads.repeats(last, author, side, text):
        if member.direct_messages.filter(kind=side, read=False).count() >= MOST_UNREAD:
            raise Conflict(
                f"{MOST_UNREAD} messages are still unread. Write again once they have been read.",
                "full",
            )
        member.direct_messages.create(author=author, kind=side, text=text)
    return read(member, side)
