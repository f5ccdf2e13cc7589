"""An expert's reply in a thread."""

from typing import Any

from django.db import transaction

from annotator.adjudication import blindness, decisions, review
from annotator.adjudication import threads as reviewed
from annotator.adjudication.annotated_scenes import load_annotated
from annotator.annotation import threads
from annotator.annotation.models import Message, Thread
from annotator.corpus.models import Member
from annotator.lib.errors import NotFound


@transaction.atomic
def reply(thread: Thread, member: Member, text: str) -> dict[str, Any]:
    """Without text it only takes the asker's answer off the queue."""
    scene = decisions.take(thread.answer.scene, member)
    [annotated] = load_annotated(member.project, [scene.pk])
    span = thread.span_in(annotated.text)
    here = reviewed.by_span(annotated).get(span, []) if span else []
    if not span or thread not in here or span in blindness.hidden_from(member, annotated):
        raise NotFound("There is no such thread in this project.")
    thread = here[here.index(thread)]
    blindness.record(member, {scene.pk: [span]})
    if text:
        threads.write(thread, member, Message.Kind.EXPERT, text)
    reviewed.mark_read(thread)
    # A check scene's words may have been decided on long before they were flagged.
    uncounted = all(each.id != thread.answer_id for each in annotated.answers)
    if uncounted and not thread.decided and span in annotated.decisions:
        reviewed.pass_on(thread, annotated.decisions[span])
    fresh = Thread.objects.get(pk=thread.pk)
    return review.describe_threads(annotated, member, [fresh])[thread.pk]
