"""Qualifying newcomers, and pausing people by hand or by their check scenes."""

from django.db import transaction
from django.utils import timezone

from annotator.adjudication.first_person import FirstPerson
from annotator.annotation import checks, leases, workload
from annotator.annotation.models import Answer
from annotator.corpus import history
from annotator.corpus.language import lexicon_of
from annotator.corpus.models import Member
from annotator.crowd import measures, scores, seats
from annotator.crowd.measures import Counts, share
from annotator.crowd.models import Profile

_REASONS = {
    "inaccurate": ("checks", "got {} of {} mentions right in check scenes"),
    "confirms": ("confirmed_wrong", "confirmed {} of {} wrong suggestions in check scenes"),
    "speaker": ("speaker", "chose the speaker for {} of {} mentions other than {}"),
}


@transaction.atomic
def pause(member: Member, by: Member) -> None:
    leases.lock_member(member)
    if not member.paused:
        Member.objects.filter(pk=member.pk).update(paused=True)
        leases.release(member)
        history.record(by, "crowd", f"Paused {member.user.username}.")


@transaction.atomic
def resume(member: Member, by: Member) -> None:
    """This also lets in someone who failed the qualification, and resumes a screened-out seat."""
    leases.lock_member(member)
    if seats.resume(member) or member.paused:
        Member.objects.filter(pk=member.pk).update(paused=False)
        Profile.objects.filter(member=member).update(stopped_because="")
        history.record(by, "crowd", f"Let {member.user.username} carry on.")


@transaction.atomic
def on_check_answered(member: Member) -> None:
    leases.lock_member(member)
    project = member.project
    answers = Answer.objects.filter(member=member, is_check=True)
    scores.store(project, answers)
    qualifying = checks.must_qualify(member, checks.ordinary_answers(member))
    if member.paused or not (qualifying or project.auto_pause):
        return
    profile, _ = Profile.objects.get_or_create(member=member)
    if profile.stopped_at:
        # An admin who lets someone carry on has seen the earlier ones.
        answers = answers.filter(submitted_at__gt=profile.stopped_at)
    counts = scores.totals(project, answers)[member.pk]
    reason = _qualify(member, counts) if qualifying else _reason(member, counts)
    if reason:
        Member.objects.filter(pk=member.pk).update(paused=True)
        profile.stopped_at, profile.stopped_because = timezone.now(), reason
        profile.save(update_fields=["stopped_at", "stopped_because"])
        history.record(project, "crowd", f"Paused {member.user.username}, who {reason}.")


def _reason(member: Member, counts: Counts) -> str:
    for alert in measures.alerts(counts, member.project.min_accuracy):
        measure, words = _REASONS[alert]
        first_person = FirstPerson.of(lexicon_of(member.project)).in_short()
        return words.format(counts[measure], share(counts, measure).total, first_person)
    return ""


def _qualify(member: Member, counts: Counts) -> str:
    """Decides, once they have done enough check scenes or all they can. Says why they failed."""
    project = member.project
    enough = counts["check_scenes"] >= project.qualification_scenes
    if not (enough or workload.at_quota(member)) and checks.unseen_by(member).exists():
        return ""
    accuracy = share(counts, "checks")
    if accuracy.value is None:
        given = member.answers.filter(is_check=True)
        if given.filter(skipped=False).exists() or not given.filter(scene__is_check=True).exists():
            # What they were given has been withdrawn or reopened, which says nothing about them.
            return ""
        reason = "skipped every scene"
    elif accuracy.value < project.pass_mark:
        reason = _REASONS["inaccurate"][1].format(accuracy.hits, accuracy.total)
    else:
        # With a good model, confirming everything reaches the pass mark.
        reason = _reason(member, counts)
    Member.objects.filter(pk=member.pk).update(qualified=not reason)
    return reason and f"failed the qualification: {reason}"
