"""Saving, submitting and skipping."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotator.annotation import content, leases
from annotator.annotation.content import Content
from annotator.annotation.models import Answer, AnswerVersion, Exposure
from annotator.api import MAX_ID
from annotator.corpus import changes
from annotator.corpus.cast import Resolver
from annotator.corpus.models import Member, Project, Scene
from annotator.corpus.signals import check_answered
from annotator.errors import Conflict, NotFound
from annotator.prepared import prepared


@dataclass(frozen=True)
class Edit:
    content: Content
    #: The revision that the editor last heard of.
    revision: int
    tab: str = ""
    sequence: int = 0
    active_seconds: float = 0


@prepared
def _own(member_id: int, answer_id: int) -> QuerySet[Answer]:
    mine = Answer.objects.filter(member_id=member_id, pk=answer_id)
    return mine.select_related("scene__text", "latest")


def own(member: Member, answer_id: int) -> Answer:
    """Only ever the member's own, whatever their role."""
    if answer_id <= MAX_ID and (found := _own(member.pk, answer_id)):
        return found[0]
    raise NotFound("There is no such answer of yours in this project.")


def is_editable(answer: Answer, member: Member) -> bool:
    if answer.skipped or answer.locked or member.project.archived:
        return False
    if answer.standing == Answer.Standing.CHECK:
        # Experts never get round to a check scene, which would show if it alone stayed open.
        later = Answer.objects.filter(member=member, submitted_at__gt=answer.submitted_at)
        if later.filter(locked=True).exists():
            return False
    if not answer.standing or member.project.self_review:
        return True
    return not Exposure.objects.filter(scene_id=answer.scene_id, member=member).exists()


def save_draft(answer: Answer, member: Member, edit: Edit) -> Answer:
    draft = content.checked(edit.content, answer.scene, Resolver(member.project), final=False)
    with transaction.atomic():
        answer, scene = _lock(answer)
        if _is_outdated(answer, edit):
            return answer
        _check_edit(answer, member, edit, unchanged=answer.draft == draft)
        # Undoing back to what was submitted leaves no revision in progress.
        answer.draft = None if answer.latest and answer.latest.content == draft else draft
        _record(answer, edit)
        if not (member.paused or member.excluded):
            leases.renew(answer, scene, member.project)
    return answer


def submit(answer: Answer, member: Member, edit: Edit) -> Answer:
    project = member.project
    resolve = Resolver(project)
    final = content.checked(edit.content, answer.scene, resolve, final=True)
    if not answer.standing and answer.lease_until is None:
        leases.release_lapsed(project)
    with transaction.atomic():
        answer, scene = _lock(answer)
        repeated = answer.latest is not None and answer.latest.content == final
        if repeated and answer.draft is None:
            return answer
        _check_edit(answer, member, edit)
        if not repeated:
            answer.latest = AnswerVersion.objects.create(
                answer=answer,
                content=final,
                guidelines_version=project.guidelines_version,
                outcomes=content.outcomes(answer.shown, final, resolve),
            )
        if not answer.standing:
            answer.standing = _standing(answer, scene, project)
            answer.submitted_at = timezone.now()
        answer.draft = answer.lease_until = None
        _record(answer, edit, "latest", "standing", "submitted_at", "lease_until")
        if not answer.is_check:
            changes.changed(project, [scene.pk])
    if answer.is_check:
        check_answered.send(Answer, member=member)
    return answer


def _standing(answer: Answer, scene: Scene, project: Project) -> Answer.Standing:
    if answer.is_check:
        return Answer.Standing.CHECK
    # As read under the scene's lock, which an exclusion takes too.
    if answer.member.excluded:
        return Answer.Standing.EXCLUDED
    # Even a lease counts for nothing if the scene has come to need fewer answers.
    leased = answer.lease_until is not None and scene.counted < scene.wanted(project)
    return Answer.Standing.COUNTED if leased or scene.free_slots > 0 else Answer.Standing.EXTRA


@transaction.atomic
def discard_revision(answer: Answer) -> Answer:
    answer, _ = _lock(answer)
    if not answer.standing:
        raise Conflict("This scene has not been submitted, so there is no version to go back to.")
    answer.draft = None
    _record(answer, Edit({}, answer.revision))
    return answer


def skip(answer: Answer, member: Member, reason: str) -> None:
    with transaction.atomic():
        answer, scene = _lock(answer)
        if answer.standing:
            raise Conflict("You have already submitted this scene.", "submitted")
        if not answer.skipped:
            Answer.objects.filter(pk=answer.pk).update(
                skipped=True, skip_reason=reason, lease_until=None
            )
            changes.changed(member.project, [scene.pk])
    if answer.is_check:
        check_answered.send(Answer, member=member)


@prepared
def _afresh(answer_id: int) -> QuerySet[Answer]:
    return Answer.objects.select_related("latest", "member").filter(pk=answer_id)


def _lock(answer: Answer) -> tuple[Answer, Scene]:
    scene = changes.lock(answer.scene_id)
    return _afresh(answer.pk)[0], scene


def _is_outdated(answer: Answer, edit: Edit) -> bool:
    """A save that a later one from the same tab has overtaken."""
    return bool(edit.tab) and edit.tab == answer.tab and edit.sequence < answer.sequence


def _check_edit(answer: Answer, member: Member, edit: Edit, unchanged: bool = False) -> None:
    if answer.skipped:
        raise Conflict("You skipped this scene.", "skipped")
    if not is_editable(answer, member):
        raise Conflict(
            "This scene has been reviewed, so your answer can no longer change.", "locked"
        )
    same_tab = bool(edit.tab) and edit.tab == answer.tab
    if edit.revision != answer.revision and not same_tab and not unchanged:
        raise Conflict("This scene was changed in another tab or window.")


def _record(answer: Answer, edit: Edit, *more: str) -> None:
    answer.revision += 1
    answer.tab, answer.sequence = edit.tab, edit.sequence
    # The browser's clock is believed only as far as ours allows.
    elapsed = (timezone.now() - answer.created_at).total_seconds()
    answer.active_seconds = min(answer.active_seconds + edit.active_seconds, elapsed)
    answer.save(update_fields=["draft", "revision", "tab", "sequence", "active_seconds", *more])
