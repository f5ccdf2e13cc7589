"""Extra answers fill the slots that the checking model opens, before anyone new is asked."""

from dataclasses import replace

from annotator.adjudication.annotated_scenes import AnnotatedScene
from annotator.adjudication.counted_answers import CountedAnswer, load_answers
from annotator.annotation import partial
from annotator.annotation.models import Answer


def with_answers(annotated: AnnotatedScene, more: list[CountedAnswer]) -> AnnotatedScene:
    answers = sorted([*annotated.answers, *more], key=lambda each: (each.submitted_at, each.id))
    return replace(annotated, answers=answers)


def counted_in(annotated: AnnotatedScene) -> AnnotatedScene:
    """With the extra answers that it has a use for, if what it needs is not what is stored."""
    if not (annotated.answers and annotated.missing and _needs_have_changed(annotated)):
        return annotated
    answers = Answer.objects.filter(scene=annotated.scene)
    extra = answers.filter(standing=Answer.Standing.EXTRA)
    extra = extra.exclude(pk__in=[each.id for each in annotated.answers])
    # Full ones first: after one of those, no span is open.
    waiting = sorted(load_answers(extra)[annotated.scene.pk], key=lambda a: a.asked is not None)
    leased = answers.filter(lease_until__isnull=False, is_check=False).count() if waiting else 0
    for answer in waiting:
        if annotated.missing > leased and not annotated.sent_back and _helps(answer, annotated):
            annotated = with_answers(annotated, [answer])
    return annotated


def _needs_have_changed(annotated: AnnotatedScene) -> bool:
    check = annotated.model_check
    asks_for_others = check is not None and check.to_ask != annotated.to_ask
    return asks_for_others or annotated.needs != annotated.scene.needs


def _helps(answer: CountedAnswer, annotated: AnnotatedScene) -> bool:
    asked = partial.asked_in(answer.asked, annotated.text)
    return asked is None or not asked.isdisjoint(annotated.unanswered)
