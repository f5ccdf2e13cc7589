"""Everything the adjudication page is sent. Answers appear as A and B, never by name."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import transaction
from django.db.models import Q

from annotator.adjudication import blindness, decisions, queue, replaced, threads
from annotator.adjudication.annotated_scenes import AnnotatedScene, load_annotated
from annotator.adjudication.compared_answers import UNKNOWN, StoredPerson
from annotator.adjudication.rules import NOBODY, EntitySet, Outcome
from annotator.annotation.models import Answer, Thread
from annotator.corpus import cast, tags, text
from annotator.corpus.models import Entity, Member, Scene
from annotator.lib.hashing import draw
from models_ml.scenes import Span


def reveal(scene: Scene, member: Member) -> dict[str, Any]:
    """Records that they have seen what they may see of the scene, and describes that."""
    with transaction.atomic():
        decisions.open_scene(scene, member)
        [annotated] = load_annotated(member.project, [scene.pk])
        flagged = threads.by_span(annotated)
        spans = annotated.marked.union(annotated.outcomes, annotated.rechecks, flagged)
        shown = spans - blindness.hidden_from(member, annotated)
        blindness.record(member, {scene.pk: shown})
    return describe(annotated, member, sorted(spans), shown, flagged)


def letters(annotated: AnnotatedScene) -> dict[int, str]:
    """Of the counted answers, by their index, in the order of the alphabet."""
    answers = annotated.answers
    order = sorted(range(len(answers)), key=lambda i: draw(annotated.scene.key, answers[i].id))
    return {index: chr(ord("A") + place) for place, index in enumerate(order)}


def describe_threads(
    annotated: AnnotatedScene, member: Member, found: Sequence[Thread]
) -> dict[int, Any]:
    by_id = {annotated.answers[index].id: letter for index, letter in letters(annotated).items()}
    return threads.describe(member, found, by_id)


def describe(
    annotated: AnnotatedScene,
    member: Member,
    spans: Sequence[Span],
    shown: set[Span],
    flagged: Mapping[Span, Sequence[Thread]],
) -> dict[str, Any]:
    project, scene = member.project, annotated.scene
    items = _Items(annotated, member, spans, flagged)
    holder = queue.holder(annotated.settlement)
    held_by = holder.user.username if holder and holder != member else None
    reason = _why_not(annotated, member, held_by)
    skips = Answer.objects.filter(scene=scene, skipped=True).order_by("id")
    return {
        "project": {"slug": project.slug, "name": project.name},
        "scene": text.describe(scene, scene.text.utterances, scene.text.version, annotated.resolve),
        "state": scene.state,
        "entities": _entities(annotated, shown, items.replaced.values()),
        "cast": cast.offered_in(scene, annotated.resolve),
        "tags": tags.describe(project),
        "answers": list(items.letters.values()),
        "wanted": annotated.wanted,
        "items": [items.shown(span) if span in shown else _hidden(span) for span in spans],
        "revision": annotated.revision,
        "expert": member.user.username,
        "held_by": held_by,
        "skips": list(skips.values_list("skip_reason", flat=True)),
        "can_decide": not reason,
        "reason": reason,
        "can_reopen": not reason and decisions.reopenable(project.scenes.all()).contains(scene),
        "can_close": not reason and decisions.can_close(scene, member),
    }


def _hidden(span: Span) -> dict[str, Any]:
    return {
        "span": list(span),
        "entities": None,
        "how": None,
        "dispute": None,
        "audit": "pending",
        "answers": [],
        "not_asked": [],
        "model": None,
        "tags": [],
        "tags_decided": False,
        "answers_tags": [],
        "flags": [],
        "threads": [],
        "recheck": None,
        "note": "",
        "by": None,
        "replaced": None,
    }


class _Items:
    """Looks up once what each span needs, since a scene can have thousands."""

    def __init__(
        self,
        annotated: AnnotatedScene,
        member: Member,
        spans: Sequence[Span],
        flagged: Mapping[Span, Sequence[Thread]],
    ) -> None:
        self.annotated, self.flagged = annotated, flagged
        self.letters = letters(annotated)
        # Their own are read as an annotator's, which locks their answer.
        others = [t for some in flagged.values() for t in some if t.answer.member_id != member.pk]
        self.threads = describe_threads(annotated, member, others)
        self.tags = tags.tags_of(annotated.project)
        self.places = {span: place for place, span in enumerate(spans)}
        history = annotated.followed_history
        self.audited = {decision.span for decision in history if decision.audit}
        self.replaced = replaced.in_scene(history, member, annotated.resolve)
        experts = Member.objects.filter(pk__in={each.member_id for each in annotated.history})
        self.names = dict(experts.values_list("id", "user__username"))

    def shown(self, span: Span) -> dict[str, Any]:
        annotated = self.annotated
        outcome = annotated.outcomes.get(span) or Outcome()
        dispute, decision = outcome.dispute, annotated.decisions.get(span)
        answers = [sorted(annotated.sets[index].get(span, ())) for index in self.letters]
        tagged = [self._in_use(annotated.answers_tags[index], span) for index in self.letters]
        model = self._model(span)
        return {
            "span": list(span),
            "entities": None if outcome.entities is None else sorted(outcome.entities),
            "how": outcome.how,
            "dispute": dispute
            and {"group": self.places.get(dispute.first, 0), "reason": dispute.reason},
            "audit": "done" if span in self.audited else None,
            "answers": answers if any(answers) or (model and outcome.dispute) else [],
            "not_asked": self._not_asked(span),
            "model": model,
            "tags": self._in_use(annotated.tags, span),
            "tags_decided": bool(decision and decision.tags is not None),
            "answers_tags": tagged if any(tagged) else [],
            "flags": self._flags(span) if span in annotated.flags else [],
            "threads": self._threads(span),
            "recheck": annotated.rechecks.get(span),
            "note": decision.note if decision else "",
            "by": self.names[decision.member_id] if decision else None,
            "replaced": self._replaced(span) if span in self.replaced else None,
        }

    def _not_asked(self, span: Span) -> list[str]:
        asked = dict(enumerate(self.annotated.asked))
        return [
            letter
            for index, letter in self.letters.items()
            if (own := asked.get(index)) is not None and span not in own
        ]

    def _model(self, span: Span) -> dict[str, Any] | None:
        annotated = self.annotated
        if (ids := _models_set(annotated, span)) is None:
            return None
        names = {UNKNOWN: "someone unknown", **annotated.models_own_people}
        others = sorted(names[entity] for entity in ids if entity in names)
        return {"entities": sorted(ids - names.keys()), "others": others}

    def _in_use(self, tagged: tags.Tagged, span: Span) -> list[int]:
        return [tag for tag in self.tags if tag in tagged.get(span, ())]

    def _flags(self, span: Span) -> list[dict[str, Any]]:
        flags = sorted((self.letters[index], note) for index, note in self.annotated.flags[span])
        is_open = span in self.annotated.open_flags
        return [{"answer": letter, "note": note, "open": is_open} for letter, note in flags]

    def _threads(self, span: Span) -> list[dict[str, Any]]:
        found = filter(None, (self.threads.get(each.pk) for each in self.flagged.get(span, ())))
        return sorted(found, key=lambda thread: (not thread["answer"], thread["answer"]))

    def _replaced(self, span: Span) -> dict[str, Any]:
        mine, theirs = self.replaced[span]
        entities = sorted(self.annotated.resolve(mine.entities or []))
        return {"by": self.names[theirs.member_id], "entities": entities, "note": mine.note}


def _models_set(annotated: AnnotatedScene, span: Span) -> EntitySet | None:
    """None where the checking model has no say."""
    check = annotated.check
    if check is None or not annotated.answers or span in check.void or span in annotated.imported:
        return None
    return check.sets.get(span, NOBODY)


def _entities(
    annotated: AnnotatedScene, shown: set[Span], replacements: Iterable[replaced.Replacement]
) -> list[Any]:
    resolve = annotated.resolve
    used = resolve(text.speakers(annotated.scene.text.utterances)).union(
        (resolve.general, resolve.other),
        annotated.named_at(shown),
        *(_models_set(annotated, span) or () for span in shown),
        *(resolve(each.mine.entities or []) for each in replacements),
    )
    # People whom an expert added are offered too, but not those left over from older versions.
    from_answers = [StoredPerson(*each).entity for each in annotated.settlement.people.values()]
    added = Q(scene=annotated.scene, merged_into=None) & ~Q(pk__in=from_answers)
    return cast.describe(Entity.objects.filter(Q(pk__in=used) | added), annotated.scene)


def _why_not(annotated: AnnotatedScene, member: Member, held_by: str | None) -> str:
    if annotated.project.archived:
        return "This project is archived."
    if blindness.has_annotated(annotated.scene, member):
        return blindness.OWN_SCENE
    return f"{held_by} is working on this scene." if held_by else ""
