"""Everything that bears on a scene's labels, loaded for many scenes at once."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from django.db.models import F, QuerySet

from annotator.adjudication import rechecks
from annotator.adjudication.alignment import (
    AddedPerson,
    AlignedPerson,
    UnalignedAnswer,
    align_people,
)
from annotator.adjudication.models import Decision, Settlement
from annotator.adjudication.rules import (
    NOBODY,
    EntitySet,
    Outcome,
    Rules,
    in_one_form,
    settle_spans,
    settle_tags,
)
from annotator.annotation.carrying import carried
from annotator.annotation.content import Content
from annotator.annotation.models import Answer
from annotator.corpus.cast import MergeMap
from annotator.corpus.groups import StoredGroups, resolved, stored_groups
from annotator.corpus.labels import ImportedSets, Labels, Sets, imported_sets, read_sets
from annotator.corpus.models import Project, Scene
from annotator.corpus.tags import Tagged, read_tags
from annotator.corpus.text import words
from annotator.corpus.text_comparison import Recheck
from annotator.corpus.text_versions import TextVersion
from annotator.lib.hashing import draw
from models_ml.groups import NO_MEMBERS, Groups, is_plural
from models_ml.scenes import Span


@dataclass(frozen=True)
class CountedAnswer:
    """A counted answer, as last submitted."""

    id: int
    member_id: int
    content: Content
    assisted_by: int | None
    guidelines_version: int
    submitted_at: datetime


class StoredPerson(NamedTuple):
    """A value of `Settlement.people`: the GENERIC entity that an added person became."""

    entity: int
    typed_name: str


@dataclass
class AnnotatedScene:
    """`dataclasses.replace` gives the same scene under other settings, merges, answers or text.

    Its fields are as they were stored. Everything else is about `text`.
    """

    project: Project
    scene: Scene
    resolve: MergeMap
    settlement: Settlement
    text: TextVersion
    imported_as_stored: ImportedSets
    #: In the order submitted.
    answers: list[CountedAnswer]
    #: Oldest first, withdrawn ones included.
    history: list[Decision]
    groups_as_stored: StoredGroups

    @property
    def missing(self) -> int:
        """How many more answers it needs."""
        return max(self.scene.wanted(self.project) - len(self.answers), 0)

    @property
    def ready(self) -> bool:
        return not self.missing

    @cached_property
    def imported(self) -> Sets:
        return self.imported_as_stored.in_text(self.text, self.resolve)

    @cached_property
    def groups(self) -> Groups[int]:
        """With those that answers have added, and that `settle` has yet to store."""
        added = (self.people[each.members[0]] for each in self.aligned if each.group)
        return resolved(self.groups_as_stored, self.resolve).plus(
            {pk: NO_MEMBERS for pk in added if pk < 0}
        )

    @cached_property
    def _contents(self) -> list[Content]:
        return [carried(answer.content, self.text) for answer in self.answers]

    @cached_property
    def followed_history(self) -> list[Decision]:
        marks = (rechecks.Marks.of(answer.content) for answer in self.answers)
        return rechecks.follow_decisions(self.history, self.text, chain(marks, [self._from_file]))

    @property
    def _from_file(self) -> rechecks.Marks:
        return rechecks.Marks(self.imported_as_stored.sets, self.imported_as_stored.text_version)

    @property
    def revision(self) -> int:
        return len(self.history) + self.text.number

    @cached_property
    def rechecks(self) -> dict[Span, Recheck]:
        """What corrections have put in doubt, once the scene has its answers."""
        if not (self.text.number and self.ready):
            return {}
        stored = [rechecks.Marks.of(answer.content) for answer in self.answers]
        return rechecks.find(self.text, stored, self._from_file, self.scene.final, self.history)

    @cached_property
    def _unaligned(self) -> list[UnalignedAnswer]:
        found = []
        for content in self._contents:
            sets = read_sets(content["mentions"], self.resolve)
            own = {span: ids for span, ids in sets.items() if span not in self.imported}
            found.append(UnalignedAnswer.of(own, content["people"]))
        return found

    @cached_property
    def aligned(self) -> list[AlignedPerson]:
        return align_people(self._unaligned)

    def typed_name(self, person: AlignedPerson) -> str:
        first = person.members[0]
        return self._unaligned[first.answer_index].people[first.id]

    def person_keys(self, person: AlignedPerson) -> list[str]:
        """Its members' keys in `Settlement.people`."""
        # A person who becomes a group in a later version is another entity.
        kind = "g" if person.group else ""
        return [f"{self.answers[each.answer_index].id}:{each.id}{kind}" for each in person.members]

    def stored_people(self) -> list[StoredPerson | None]:
        """For each of `aligned`, an entity that it had, so that decisions keep their meaning."""
        decided = {e for decision in self.decisions.values() for e in decision.entities or []}
        stored, taken = self.settlement.people, set()
        found: list[StoredPerson | None] = []
        for aligned in self.aligned:
            had = (StoredPerson(*stored[key]) for key in self.person_keys(aligned) if key in stored)
            free = (person for person in had if person.entity not in taken)
            found.append(person := max(free, key=lambda p: p.entity in decided, default=None))
            taken.add(person and person.entity)
        return found

    @cached_property
    def people(self) -> dict[AddedPerson, int]:
        """The entity of each. It is negative until `settle` has stored one."""
        return {
            member: person.entity if person else -1 - number
            for number, person in enumerate(self.stored_people())
            for member in self.aligned[number].members
        }

    @cached_property
    def sets(self) -> list[Sets]:
        """The answers, in terms that can be compared."""
        answers = [
            {
                span: self.resolve(self.people[AddedPerson(index, e)] if e < 0 else e for e in ids)
                for span, ids in answer.sets.items()
            }
            if answer.people
            else answer.sets
            for index, answer in enumerate(self._unaligned)
        ]
        return in_one_form(answers, self.groups)

    def sets_at(self, span: Span) -> list[EntitySet]:
        return [sets.get(span, NOBODY) for sets in self.sets]

    @cached_property
    def marked(self) -> set[Span]:
        """By any answer."""
        return {span for sets in self.sets for span in sets}

    def words(self, span: Span) -> str:
        return words(self.text.utterances, span)

    def search_words(self, span: Span) -> str:
        return self.words(span).lower()[:100]

    @cached_property
    def differing(self) -> set[Span]:
        """The spans on which the answers differ, once it has them all."""
        others = self.sets[1:] if self.ready else []
        return {span for sets in others for span, _ in sets.items() ^ self.sets[0].items()}

    @cached_property
    def decisions(self) -> dict[Span, Decision]:
        newest = {decision.span: decision for decision in self.followed_history}
        return {span: d for span, d in newest.items() if d.entities is not None}

    @cached_property
    def decided(self) -> Sets:
        sets = {span: self.resolve(d.entities or []) for span, d in self.decisions.items()}
        return {span: self.groups.named(ids) for span, ids in sets.items()}

    def _rules(self, policy: str) -> Rules:
        alone = (self.people[each.members[0]] for each in self.aligned if len(each.members) == 1)
        # Once merged into someone known, a person is no longer vague.
        unpaired = frozenset(entity for entity in alone if self.resolve.one(entity) == entity)
        return Rules(policy, self.resolve.general, self.resolve.other, unpaired, self.groups)

    def by_rules(self, sets: Sequence[Sets], policy: str) -> dict[Span, Outcome]:
        """What would become of these answers under a policy, if no expert had decided."""
        return settle_spans(sets, {}, {}, self._rules(policy))

    @cached_property
    def outcomes(self) -> dict[Span, Outcome]:
        rules = self._rules(self.project.plural_policy)
        return settle_spans(self.sets if self.ready else [], self.imported, self.decided, rules)

    @cached_property
    def labels(self) -> Labels:
        outcomes = self.outcomes.items()
        return {span: (o.entities, o.how) for span, o in outcomes if o.entities and o.how}

    @cached_property
    def answers_tags(self) -> list[Tagged]:
        return [read_tags(content["mentions"]) for content in self._contents]

    @cached_property
    def tags(self) -> Tagged:
        """What each span's label carries, or will once it is settled."""
        tags = settle_tags(self.answers_tags) if self.ready else {}
        tags |= dict.fromkeys(self.imported, frozenset())
        tags |= self.imported_as_stored.tags_in_text(self.text)
        tags |= {
            span: frozenset(d.tags) for span, d in self.decisions.items() if d.tags is not None
        }
        return {span: ids for span, ids in tags.items() if ids}

    @cached_property
    def disputes(self) -> set[Span]:
        """The open ones, each by its first span: overlapping spans make one."""
        return {o.dispute.first for o in self.outcomes.values() if o.dispute and o.disputed}

    @property
    def state(self) -> Scene.State:
        if not self.ready:
            return Scene.State.OPEN
        return Scene.State.DISPUTED if self.disputes else Scene.State.COMPLETE

    def named_at(self, spans: Iterable[Span]) -> set[int]:
        """Everyone in these spans' labels and answers."""
        labels = {span: outcome.entities or frozenset() for span, outcome in self.outcomes.items()}
        return {e for span in spans for sets in (labels, *self.sets) for e in sets.get(span, ())}

    @cached_property
    def pending_audits(self) -> set[Span]:
        return self._drawn({span: outcome.how for span, outcome in self.outcomes.items()})

    @cached_property
    def hidden(self) -> set[Span]:
        """The pending audits or, while answers are missing, the spans that may yet become one."""
        if self.ready:
            return self.pending_audits
        plural = {s for sets in self.sets for s, ids in sets.items() if is_plural(ids, self.groups)}
        agreed, united = dict.fromkeys(self.marked, "agreed"), dict.fromkeys(plural, "union")
        return self._drawn(agreed) | self._drawn(united)

    def _drawn(self, routes: Mapping[Span, str | None]) -> set[Span]:
        shares = {"union": self.project.union_audit, "agreed": self.project.agreed_audit}
        # An audit measures the annotators, who had another text where a correction raised doubt.
        exempt = {decision.span for decision in self.followed_history}.union(self.rechecks)
        return {
            span
            for span, route in routes.items()
            if route in shares
            and span not in exempt
            and draw("audit", self.scene.key, *self.text.origin(span)) < shares[route]
        }

    @cached_property
    def flags(self) -> dict[Span, list[tuple[int, str]]]:
        """(index of the answer, its note) for each span that someone was unsure of."""
        flags = defaultdict(list)
        for index, content in enumerate(self._contents):
            for mention in content["mentions"]:
                if mention.get("unsure") or mention.get("note"):
                    flags[Span(*mention["span"])].append((index, mention.get("note", "")))
        return dict(flags)

    @cached_property
    def open_flags(self) -> set[Span]:
        """The flagged spans that no expert has decided on since the flag was raised."""
        return {
            span
            for span, flags in self.flags.items()
            if span not in self.decisions
            or any(self.answers[i].submitted_at > self.decisions[span].created_at for i, _ in flags)
        }


def load_answers(answers: QuerySet[Answer]) -> dict[int, list[CountedAnswer]]:
    """Submitted answers as they would count, by scene."""
    found = defaultdict(list)
    for row in answers.order_by("submitted_at", "id").values(
        *("scene_id", "id", "member_id", "assisted_by", "submitted_at"),
        content=F("latest__content"),
        guidelines_version=F("latest__guidelines_version"),
    ):
        values: dict[str, Any] = dict(row)
        found[values.pop("scene_id")].append(CountedAnswer(**values))
    return found


def load_annotated(project: Project, scene_ids: Sequence[int]) -> list[AnnotatedScene]:
    resolve = MergeMap(project)
    imported = imported_sets(scene_ids)
    answers = load_answers(
        Answer.objects.filter(scene_id__in=scene_ids, standing=Answer.Standing.COUNTED)
    )
    groups = stored_groups(project, scene_ids)
    history = defaultdict(list)
    for decision in Decision.objects.filter(scene_id__in=scene_ids).order_by("id"):
        history[decision.scene_id].append(decision)
    return [
        AnnotatedScene(
            project,
            scene,
            resolve.within(scene.episode),
            getattr(scene, "settlement", None) or Settlement(scene=scene, project=project),
            TextVersion.of(scene.text),
            imported[scene.pk],
            answers[scene.pk],
            history[scene.pk],
            groups[scene.pk],
        )
        for scene in Scene.objects.filter(pk__in=scene_ids).select_related("text", "settlement")
    ]
