"""Sending many scenes back for one more answer."""

from django.db import transaction
from django.db.models import F, QuerySet

from annotator.corpus import changes, history
from annotator.corpus.effects import Effects
from annotator.corpus.models import Label, Member, Scene
from annotator.errors import Conflict

KEPT = "No answer and no expert's decision is deleted."


def _reopenable(scenes: QuerySet[Scene]) -> QuerySet[Scene]:
    found = scenes.filter(final=False).exclude(state=Scene.State.OPEN)
    if not found.exists():
        raise Conflict(
            "None of these scenes can be reopened: each is open, or was imported as final."
        )
    return found


def preview(scenes: QuerySet[Scene]) -> Effects:
    reopened = _reopenable(scenes)
    effects = Effects()
    effects.add(
        "scenes", reopened.count(), "scene", "{} will get one more answer, from a new annotator."
    )
    add_unsettled(effects, reopened)
    skipped = scenes.count() - effects.counts["scenes"]
    effects.add("skipped", skipped, "scene", "Nothing changes for {}, open or imported as final.")
    effects.say(KEPT)
    return effects


def add_unsettled(effects: Effects, scenes: QuerySet[Scene]) -> None:
    by_rules = Label.objects.filter(scene__in=scenes).exclude(
        how__in=[Label.How.IMPORTED, Label.How.EXPERT]
    )
    sentence = "{} will be unsettled until those answers are in, and exports leave such scenes out."
    effects.add("labels", by_rules.count(), "label", sentence)
    checks = scenes.filter(is_check=True).count()
    effects.add("checks", checks, "check scene", "{} will be out of use until then.")


@transaction.atomic
def reopen(by: Member, scenes: QuerySet[Scene]) -> None:
    changes.lock_all(scenes)
    ids = list(_reopenable(scenes).values_list("id", flat=True))
    reopened = Scene.objects.filter(pk__in=ids)
    history.record(by, "scenes", f"Reopened {history.scenes(reopened)} for one more answer.")
    reopened.update(closed=False, min_answers=F("counted") + 1)
    changes.changed_many(by.project, reopened)
