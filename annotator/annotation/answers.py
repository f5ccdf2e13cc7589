"""Saving, submitting and skipping."""

from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone

from annotator.annotation import carrying, content, leases, partial, read_only, threads
from annotator.annotation.content import Content
from annotator.annotation.models import Answer, AnswerVersion
from annotator.corpus import changes, guidelines
from annotator.corpus.cast import MergeMap
from annotator.corpus.groups import resolved, stored_groups
from annotator.corpus.models import Member, Project
from annotator.corpus.signals import check_answered
from annotator.corpus.text_versions import TextVersion
from annotator.lib.errors import Conflict, NotFound


@dataclass(frozen=True, kw_only=True)
class Write:
    """What comes with any request from the editor. `shapes` describes the fields."""

    tab: str = ""
    sequence: int | None = None
    active_seconds: float = 0
    seconds_before: float | None = None


@dataclass(frozen=True)
class Edit(Write):
    content: Content
    #: The revision that the editor last heard of.
    revision: int
    text_version: int | None = None


def own(member: Member, answer_id: int) -> Answer:
    """Only ever the member's own, whatever their role."""
    try:
        return Answer.objects.select_related("scene__text").get(pk=answer_id, member=member)
    except Answer.DoesNotExist:
        raise NotFound("There is no such answer of yours in this project.") from None


def note_text_sent(answer: Answer, version: int) -> None:
    if version != answer.text_sent:
        Answer.objects.filter(pk=answer.pk).update(text_sent=version)


def _text_of(edit: Edit, answer: Answer) -> TextVersion:
    """An edit is stored against the text that its author saw, so no correction can race it."""
    version = answer.text_sent if edit.text_version is None else edit.text_version
    return TextVersion.of(answer.scene.text, version)


def _on_newer_text(answer: Answer, text: TextVersion) -> Content | None:
    """What another tab has stored since a correction that this one has not seen."""
    stored = answer.draft or (answer.latest.content if answer.latest else None)
    return stored if stored and content.text_version(stored) > text.number else None


def save_draft(answer: Answer, member: Member, edit: Edit) -> Answer:
    resolve = MergeMap(member.project).within(answer.scene.episode)
    text = _text_of(edit, answer)
    draft = content.checked(edit.content, answer, text, resolve, final=False)
    with transaction.atomic():
        answer = _lock(answer)
        if _is_outdated(answer, edit):
            return answer
        _check_edit(answer, member, edit, unchanged=answer.draft == draft)
        if newer := _on_newer_text(answer, text):
            text = TextVersion.of(answer.scene.text, text.number)
            draft = carrying.onto(newer, draft, text)
        # Undoing back to what was submitted leaves no revision in progress.
        answer.draft = None if answer.latest and answer.latest.content == draft else draft
        _record(answer, edit)
        _renew(answer, member)
    return answer


@transaction.atomic
def record_time(answer: Answer, member: Member, write: Write, at_work: bool) -> Answer:
    """Leaves the draft and its revision alone, so it conflicts with no other tab."""
    answer = _lock(answer)
    _check_editable(answer, member)
    _add_time(answer, write)
    answer.save(update_fields=["active_seconds"])
    if at_work:
        _renew(answer, member)
    return answer


def _renew(answer: Answer, member: Member) -> None:
    if not (member.paused or member.excluded):
        leases.renew(answer, member.project)


def submit(answer: Answer, member: Member, edit: Edit) -> Answer:
    project = member.project
    resolve = MergeMap(project).within(answer.scene.episode)
    text = _text_of(edit, answer)
    final = content.checked(edit.content, answer, text, resolve, final=True)
    groups = resolved(stored_groups(project, [answer.scene_id])[answer.scene_id], resolve)
    if not answer.standing and answer.lease_until is None:
        leases.release_lapsed(project)
    with transaction.atomic():
        answer = _lock(answer)
        repeated = answer.latest is not None and answer.latest.content == final
        if repeated and answer.draft is None:
            if edit.tab == answer.tab and not _is_outdated(answer, edit):
                # A save that this has overtaken must not start a revision.
                Answer.objects.filter(pk=answer.pk).update(sequence=edit.sequence or 0)
            return answer
        _check_not_outdated(answer, edit)
        _check_edit(answer, member, edit)
        if _on_newer_text(answer, text):
            raise Conflict(
                "The text has been corrected, and you worked on it in another tab. Look over the "
                "new text, then submit again.",
                "corrected",
            )
        if not repeated:
            if answer.latest or threads.flags_of(final):
                threads.follow_flags(answer.pk, final, TextVersion.of(answer.scene.text))
            shown = carrying.suggestions(answer.shown, text)
            answer.latest = AnswerVersion.objects.create(
                answer=answer,
                content=final,
                guidelines_version=guidelines.followed(member, answer.created_at),
                outcomes=content.outcomes(shown, final, resolve, groups),
            )
        if not answer.standing:
            answer.standing = _standing(answer, project)
            answer.submitted_at = timezone.now()
        answer.draft = answer.lease_until = None
        _record(answer, edit, "latest", "standing", "submitted_at", "lease_until")
        if not answer.is_check:
            changes.changed(project, [answer.scene_id])
    if answer.is_check:
        check_answered.send(Answer, member=member)
    return answer


def _standing(answer: Answer, project: Project) -> Answer.Standing:
    if answer.is_check:
        return Answer.Standing.CHECK
    # As read under the scene's lock, which an exclusion takes too.
    if Member.objects.filter(pk=answer.member_id, excluded=True).exists():
        return Answer.Standing.EXCLUDED
    scene = answer.scene
    if answer.asked is not None and partial.to_ask(scene, project) is None:
        # Any slot that is left takes a full answer.
        return Answer.Standing.EXTRA
    # Even a lease counts for nothing if the scene has come to need fewer answers.
    leased = answer.lease_until is not None and scene.counted < scene.wanted(project)
    return Answer.Standing.COUNTED if leased or scene.free_slots > 0 else Answer.Standing.EXTRA


@transaction.atomic
def discard_revision(answer: Answer, write: Write) -> Answer:
    answer = _lock(answer)
    if not answer.standing:
        raise Conflict("This scene has not been submitted, so there is no version to go back to.")
    _check_not_outdated(answer, write)
    answer.draft = None
    _record(answer, write)
    return answer


def skip(answer: Answer, member: Member, reason: str, write: Write) -> None:
    with transaction.atomic():
        answer = _lock(answer)
        if answer.standing:
            raise Conflict("You have already submitted this scene.", "submitted")
        if not answer.skipped:
            _check_not_outdated(answer, write)
            answer.skipped, answer.skip_reason, answer.lease_until = True, reason, None
            _add_time(answer, write)
            answer.save(update_fields=["skipped", "skip_reason", "lease_until", "active_seconds"])
            changes.changed(member.project, [answer.scene_id])
    if answer.is_check:
        check_answered.send(Answer, member=member)


def _lock(answer: Answer) -> Answer:
    """The answer as it is now, with its scene's row held."""
    scene = changes.lock(answer.scene_id)
    answer = Answer.objects.get(pk=answer.pk)
    answer.scene = scene
    return answer


def _is_outdated(answer: Answer, write: Write) -> bool:
    """Whether a later write from the same tab has overtaken it."""
    same_tab = bool(write.tab) and write.tab == answer.tab
    return same_tab and write.sequence is not None and write.sequence < answer.sequence


def _check_not_outdated(answer: Answer, write: Write) -> None:
    """The editor gave this request up, said so, and the annotator has carried on since."""
    if _is_outdated(answer, write):
        raise Conflict("This request came late, and the answer has been saved since.", "outdated")


def _check_editable(answer: Answer, member: Member) -> None:
    if reason := read_only.reason(answer, member):
        raise Conflict(reason.message, reason.code)


def _check_edit(answer: Answer, member: Member, edit: Edit, unchanged: bool = False) -> None:
    _check_editable(answer, member)
    same_tab = bool(edit.tab) and edit.tab == answer.tab
    if edit.revision != answer.revision and not same_tab and not unchanged:
        raise Conflict("This scene was changed in another tab or window.")


def _record(answer: Answer, write: Write, *more: str) -> None:
    answer.revision += 1
    answer.tab, answer.sequence = write.tab, write.sequence or 0
    _add_time(answer, write)
    answer.save(update_fields=["draft", "revision", "tab", "sequence", "active_seconds", *more])


def _add_time(answer: Answer, write: Write) -> None:
    before = answer.active_seconds if write.seconds_before is None else write.seconds_before
    # The browser's clock is believed only as far as ours allows.
    elapsed = (timezone.now() - answer.created_at).total_seconds()
    answer.active_seconds = max(answer.active_seconds, min(before + write.active_seconds, elapsed))
