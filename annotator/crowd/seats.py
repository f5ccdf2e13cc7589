"""A crowd worker's way from the study link to a completion code."""

import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, OuterRef, QuerySet
from django.utils import timezone

from annotator.accounts import users
from annotator.annotation import leases
from annotator.annotation.models import Answer
from annotator.corpus import members, projects
from annotator.corpus.models import Member, Project, Role, Scene
from annotator.crowd import studies
from annotator.crowd.models import Seat, Study
from annotator.errors import Conflict, Forbidden, NotFound, Refused

#: Rules out a placeholder that the platform did not fill in, which all workers would share.
_ID = re.compile(r"[A-Za-z0-9][\w.@:+=-]{0,99}", re.ASCII)


@dataclass(frozen=True)
class Visitor:
    """What a study link says. It proves nothing."""

    study: Study
    participant: str
    platform_study: str
    platform_session: str


@dataclass(frozen=True)
class Ending:
    outcome: str
    code: str
    return_url: str


def read_link(token: str, query: Mapping[str, str]) -> Visitor:
    study = (
        Study.objects.select_related("project").filter(token=token, project__deleted=False).first()
    )
    if study is None:
        raise NotFound("There is no such study. Check that the whole link was copied.")
    keys = (study.participant_key, study.study_key, study.session_key)
    ids = [value if _ID.fullmatch(value := query.get(key, "").strip()) else "" for key in keys]
    if not ids[0]:
        raise Refused(
            f"This link lacks your participant id ({study.participant_key}). Open the study from "
            "the site where you found it, which fills that in.",
            "no_participant",
        )
    return Visitor(study, *ids)


def seat_of(visitor: Visitor) -> Seat | None:
    return visitor.study.seats.filter(participant=visitor.participant).first()


def turned_away(visitor: Visitor) -> Ending | None:
    """The ending for a newcomer whom the study cannot take, before they spend any time on it."""
    study = visitor.study
    member = _known_member(visitor)
    if member and _is_stopped(member):
        return _ending(visitor, Seat.Outcome.SCREENED_OUT)
    leases.release_lapsed(study.project)
    free = Scene.objects.filter(project=study.project, free_slots__gt=0, in_pilot=False)
    closed = not study.is_open or study.project.archived
    if closed or study.seats.count() >= study.places or not free.exists():
        return _ending(visitor, Seat.Outcome.NO_WORK)
    return None


@transaction.atomic
def enter(visitor: Visitor, consents: bool) -> Seat | Ending:
    # Two tabs must end up in one seat, and two newcomers may not share the last place.
    projects.lock(visitor.study.project)
    seat = seat_of(visitor)
    if seat is None:
        if ending := turned_away(visitor):
            return ending
        if not consents:
            raise Refused("You need to agree before you can take part.", "no_consent")
        seat = _seat(visitor)
    member = seat.member
    # Nothing in Dramatis can raise a guest's rights, but an edit of the database could.
    user = member.user
    if user.site_admin or user.memberships.exclude(pk=member.pk, role=Role.ANNOTATOR).exists():
        raise Forbidden("A study link can no longer open this account. Tell the researcher.")
    if seat.outcome or not member.active:
        return _end(seat, Seat.Outcome.SCREENED_OUT)
    return seat


def _known_member(visitor: Visitor) -> Member | None:
    """As two members, one person could give a scene both of its answers."""
    seated = Member.objects.filter(seats__participant=visitor.participant)
    return seated.filter(project_id=visitor.study.project_id).first()


def _seat(visitor: Visitor) -> Seat:
    study = visitor.study
    member = _known_member(visitor)
    if member is None:
        user = users.create_user(f"worker-{secrets.token_hex(5)}", guest=True)
        member = members.join(study.project, user, Role.ANNOTATOR)
    elif unfinished := member.seats.filter(outcome="").first():
        _end(unfinished, Seat.Outcome.NO_WORK)
    done = submitted(member)
    Member.objects.filter(pk=member.pk).update(quota=done + study.scenes)
    return Seat.objects.create(
        study=study,
        member=member,
        participant=visitor.participant,
        platform_study=visitor.platform_study,
        platform_session=visitor.platform_session,
        consent=study.consent,
        done_before=done,
    )


def current(member: Member) -> Seat | None:
    return member.seats.select_related("study").order_by("-id").first()


def submitted(member: Member) -> int:
    return Answer.objects.filter(member=member, latest__isnull=False).count()


def uncollected(project: Project) -> QuerySet[Seat]:
    """They did all their scenes, and left before the code was shown. They have finished."""
    mine = Answer.objects.filter(member=OuterRef("member"), latest__isnull=False)
    done = mine.values("member").annotate(done=Count("id")).values("done")
    return Seat.objects.filter(study__project=project, outcome="", member__quota__lte=done)


def progress(member: Member) -> dict[str, int] | None:
    seat = current(member)
    if seat is None:
        return None
    scenes = seat.study.scenes if member.quota is None else member.quota - seat.done_before
    return {"submitted": submitted(member) - seat.done_before, "scenes": max(scenes, 0)}


def _is_stopped(member: Member) -> bool:
    return member.paused or member.excluded or not member.active


def finish(member: Member) -> Ending | None:
    """None while there is still a scene for them, so that no code is given early."""
    seat = current(member)
    if seat is None:
        raise Conflict("You did not come by a study link, so there is no completion code.")
    if not seat.outcome and isinstance(leases.next_answer(member), Answer):
        return None
    return _end(seat, Seat.Outcome.SCREENED_OUT if _is_stopped(member) else Seat.Outcome.NO_WORK)


@transaction.atomic
def _end(seat: Seat, if_short: Seat.Outcome) -> Ending:
    """A seat ends once, and keeps its code. Whoever did all their scenes has finished."""
    member = Member.objects.select_for_update(no_key=True).get(pk=seat.member_id)
    seat.refresh_from_db()
    visitor = Visitor(seat.study, seat.participant, seat.platform_study, seat.platform_session)
    if not seat.outcome:
        done = submitted(member)
        all_done = member.quota is not None and done >= member.quota
        seat.outcome = Seat.Outcome.FINISHED if all_done else if_short
        seat.code, seat.ended_at = _ending(visitor, seat.outcome).code, timezone.now()
        seat.save(update_fields=["outcome", "code", "ended_at"])
        # Any further scene would be unpaid.
        Member.objects.filter(pk=member.pk).update(quota=done)
    return _ending(visitor, seat.outcome, seat.code)


def _ending(visitor: Visitor, outcome: str, code: str = "") -> Ending:
    code = code or getattr(visitor.study, f"{outcome}_code")
    address = studies.return_url(
        visitor.study,
        code=code,
        participant=visitor.participant,
        study=visitor.platform_study,
        session=visitor.platform_session,
    )
    return Ending(str(outcome), code, address)
