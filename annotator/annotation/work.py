"""An answer as the editor is sent it. This module reads no other answer and no label."""

from collections.abc import Sequence
from typing import Any

from annotator.annotation import carrying, content, partial, read_only
from annotator.annotation.models import Answer, AnswerVersion
from annotator.corpus import cast, guidelines, tags, text
from annotator.corpus.labels import given_sets, write_sets
from annotator.corpus.models import Member
from annotator.corpus.text_versions import TextVersion
from models_ml.scenes import Span

STATUSES = ["open", "lapsed", "submitted", "revising", "skipped"]


def _status(answer: Answer, reason: read_only.Reason | None) -> str:
    if answer.skipped:
        return "skipped"
    if answer.standing:
        return "submitted" if answer.draft is None or reason else "revising"
    return "open" if answer.lease_until else "lapsed"


def _notice(answer: Answer, member: Member, reason: read_only.Reason | None) -> str:
    if answer.standing:
        return f"{reason.message} This is the version that you submitted." if reason else ""
    if reason:
        return reason.message
    kept = "All your changes are here, and are kept when you submit."
    if member.paused or member.excluded:
        return f"Your work in this project is paused, so this scene may go to others. {kept}"
    # It does not say why: a pause that has ended also leaves a scene without a lease.
    if not answer.lease_until:
        return f"This scene is no longer held for you, and was offered to others. {kept}"
    return ""


def progress(
    answer: Answer, member: Member, reason: read_only.Reason | None = None
) -> dict[str, Any]:
    """The part of `describe` that a save can change."""
    return {
        "revision": answer.revision,
        "status": _status(answer, reason),
        "notice": _notice(answer, member, reason),
        "active_seconds": answer.active_seconds,
        "newest_text_version": answer.scene.text.version,
    }


def summaries(member: Member, answers: Sequence[Answer]) -> list[dict[str, Any]]:
    reasons = read_only.reasons(answers, member)
    return [_summary(answer, reasons.get(answer.pk)) for answer in answers]


def _summary(answer: Answer, reason: read_only.Reason | None) -> dict[str, Any]:
    stored = answer.latest.content if answer.latest else answer.draft or {"mentions": []}
    return {
        "id": answer.pk,
        "scene": text.heading(answer.scene),
        "status": _status(answer, reason),
        "editable": not reason,
        "is_partial": answer.asked is not None,
        "mentions": sum(mention.get("confirmed", True) for mention in stored["mentions"]),
        "submitted_at": answer.submitted_at,
    }


def describe(answer: Answer, member: Member, version: TextVersion) -> dict[str, Any]:
    project, scene = member.project, answer.scene
    resolve = cast.MergeMap(project).within(scene.episode)
    given = given_sets(scene, version, resolve)
    asked = partial.asked_in(answer.asked, version)
    shown = carrying.suggestions(answer.shown, version, asked)
    suggested = [
        {**mention, "entities": sorted(resolve(mention["entities"]))}
        for mention in shown["mentions"]
        if Span(*mention["span"]) not in given
    ]
    reason = read_only.reason(answer, member)
    stored = (
        answer.latest.content if answer.latest and (reason or not answer.draft) else answer.draft
    )
    own = None
    if stored:
        own = (
            carrying.carried(stored, version) if reason else carrying.draft(stored, version, asked)
        )
        own = content.describe(own, resolve, given)
    last_seen = content.text_version(stored) if stored else answer.text_sent
    corrected = not reason and last_seen < version.number
    mentions = [*suggested, *(own["mentions"] if own else [])]
    ids = resolve(text.speakers(version.utterances)).union(
        *given.values(),
        *(mention["entities"] for mention in mentions),
    )
    entities = cast.describe_with_unnamed(scene, ids)
    deleted = {each for each in ids if each > 0} - {entity["id"] for entity in entities}
    for mention in suggested:
        if deleted.intersection(mention["entities"]):
            mention["entities"] = []
    return {
        "id": answer.pk,
        "project": {"slug": project.slug, "name": project.name},
        "scene": text.describe(scene, version.utterances, version.number, resolve),
        "entities": entities,
        "cast": cast.offered_in(scene, resolve),
        "tags": tags.describe(project),
        "asked": None if asked is None else [list(span) for span in sorted(asked - given.keys())],
        "given": write_sets(given),
        "suggested": {"mentions": suggested, "people": shown["people"]},
        "content": own,
        "carried": carrying.news(stored, version, asked) if corrected else "",
        "guidelines_changed": (
            not (reason or stored) and guidelines.has_news(member, answer.created_at)
        ),
        **progress(answer, member, reason),
        "editable": not reason,
        "versions": AnswerVersion.objects.filter(answer=answer).count() if answer.standing else 0,
    }
