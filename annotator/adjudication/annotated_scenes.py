"""Everything that bears on a scene's labels, loaded for many scenes at once."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from django.db.models import F, QuerySet

from annotator.adjudication import model_say, rechecks
from annotator.adjudication.alignment import (
    AddedPerson,
    AlignedPerson,
    UnalignedAnswer,
    align_people,
)
from annotator.adjudication.model_say import ModelName
from annotator.adjudication.models import Decision, Settlement
from annotator.adjudication.rules import (
    NOBODY,
    Asked,
    Check,
    EntitySet,
    Outcome,
    Rules,
    asked_for,
    in_one_form,
    settle_spans,
    settle_tags,
)
from annotator.annotation import partial
from annotator.annotation.carrying import carried
from annotator.annotation.content import Content, text_version
from annotator.annotation.models import Answer, ModelCheck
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
    #: The model whose entities its author was shown.
    assisted_by: ModelName | None
    asked: partial.Asked | None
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
    model_check: ModelCheck | None

    @property
    def wanted(self) -> int:
        return self.scene.wanted_with(self.needs or self.project.overlap)

    @property
    def missing(self) -> int:
        """How many more answers it needs."""
        return max(self.wanted - len(self.answers), 0)

    @property
    def ready(self) -> bool:
        return not self.missing

    @cached_property
    def asked(self) -> Asked:
        """Empty if every answer is a full one."""
        found = [partial.asked_in(answer.asked, self.text) for answer in self.answers]
        return found if any(each is not None for each in found) else ()

    @cached_property
    def full(self) -> list[int]:
        """The indexes of the answers that are not partial."""
        return [index for index, answer in enumerate(self.answers) if answer.asked is None]

    @cached_property
    def _model_content(self) -> Content | None:
        """The checking model's prediction, if it has a say."""
        check, shown = self.model_check, [answer.assisted_by for answer in self.answers]
        if check and model_say.has_say(check, self.scene, self.project, shown):
            return check.content
        return None

    @property
    def _model_is_second(self) -> bool:
        has_say = self._model_content is not None
        return has_say and model_say.may_be_second(self.scene, self.project)

    @cached_property
    def check(self) -> Check | None:
        if self._model_content is None:
            return None
        sets, read = self._compared[-1], text_version(self._model_content)
        void = {span for span in self.marked if self.text.changed_since(span, read)}
        return Check(sets, void, self._model_is_second)

    @cached_property
    def unanswered(self) -> set[Span]:
        """Where the only full answer and the model differ, and no second person has been asked."""
        if not (self._model_is_second and self.check and len(self.full) == 1):
            return set()
        [index] = self.full
        first, check = self.sets[index], self.check
        # What was corrected since either of them read it goes to the experts instead.
        written = text_version(self.answers[index].content)
        read = text_version(self._model_content or {})
        return {
            span
            for span in (first.keys() | check.sets.keys()) - self.decisions.keys()
            if not check.agrees(span, first.get(span, NOBODY))
            and not self.text.changed_since(span, written)
            and (span in first or not self.text.changed_since(span, read))
            and len(self.sets_at(span)) == 1
        }

    @cached_property
    def needs(self) -> int | None:
        full, overlap = len(self.full), self.project.overlap
        partials = len(self.answers) - full
        return model_say.needs(full, partials, overlap, self._model_is_second, self.unanswered)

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
        """The answers, and then the model's if it has a say."""
        found, model = [], self._model_content
        for content in [*self._contents, *([carried(model, self.text)] if model else [])]:
            sets = read_sets(content["mentions"], self.resolve)
            own = {span: ids for span, ids in sets.items() if span not in self.imported}
            found.append(UnalignedAnswer.of(own, content["people"]))
        return found

    @cached_property
    def _aligned_with_model(self) -> list[AlignedPerson]:
        # A partial answer shares few spans with the first, and is often paired through the model.
        model = range(len(self.answers), len(self._unaligned))
        partials = [index for index in range(len(self.answers)) if index not in self.full]
        return align_people(self._unaligned, [*self.full, *model, *partials])

    @cached_property
    def aligned(self) -> list[AlignedPerson]:
        """The people whom annotators added."""
        if self._model_content is None:
            return self._aligned_with_model
        found = (
            replace(each, members=[m for m in each.members if m.answer_index < len(self.answers)])
            for each in self._aligned_with_model
        )
        return [each for each in found if each.members]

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
    def sets(self) -> Sequence[Sets]:
        """The answers, in terms that can be compared."""
        return self._compared[: len(self.answers)]

    @cached_property
    def _compared(self) -> Sequence[Sets]:
        people = dict(self.people)
        for number, each in enumerate(self._aligned_with_model, len(self.aligned)):
            # Someone whom only the model has added is never stored, and equals nobody.
            entity = next((people[m] for m in each.members if m in people), -1 - number)
            people |= dict.fromkeys(each.members, entity)
        answers = [
            {
                span: self.resolve(people[AddedPerson(index, e)] if e < 0 else e for e in ids)
                for span, ids in answer.sets.items()
            }
            if answer.people
            else answer.sets
            for index, answer in enumerate(self._unaligned)
        ]
        return in_one_form(answers, self.groups)

    def sets_at(self, span: Span) -> list[EntitySet]:
        """Of the answers that do not abstain there."""
        return [sets.get(span, NOBODY) for sets in asked_for(span, self.sets, self.asked)]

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
        found = {span for sets in others for span, _ in sets.items() ^ self.sets[0].items()}
        return {span for span in found if len(set(self.sets_at(span))) > 1} if self.asked else found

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
        return Rules(
            policy, self.resolve.general, self.resolve.other, unpaired, self.groups, self.check
        )

    def by_rules(self, sets: Sequence[Sets], policy: str) -> dict[Span, Outcome]:
        """What would become of these answers under a policy, if no expert had decided."""
        return settle_spans(sets, {}, {}, self._rules(policy), self.asked)

    @cached_property
    def outcomes(self) -> dict[Span, Outcome]:
        rules = self._rules(self.project.plural_policy)
        answers, asked = (self.sets, self.asked) if self.ready else ((), ())
        return settle_spans(answers, self.imported, self.decided, rules, asked)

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
        tags = settle_tags(self.answers_tags, self.asked) if self.ready else {}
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
        return self._drawn({span: how for span, (_, how) in self.labels.items()})

    @cached_property
    def hidden(self) -> set[Span]:
        """The pending audits or, while answers are missing, the spans that may yet become one."""
        if self.ready:
            return self.pending_audits
        plural = {s for sets in self.sets for s, ids in sets.items() if is_plural(ids, self.groups)}
        agreed, united = dict.fromkeys(self.marked, "agreed"), dict.fromkeys(plural, "union")
        backed = dict.fromkeys(self.marked if self.check else (), "model")
        return self._drawn(agreed) | self._drawn(united) | self._drawn(backed)

    def _drawn(self, routes: Mapping[Span, str | None]) -> set[Span]:
        project = self.project
        shares = {
            "union": project.union_audit,
            "agreed": project.agreed_audit,
            "model": project.model_audit,
        }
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
        *("scene_id", "id", "member_id", "asked", "submitted_at"),
        *("assisted_by", "assisted_by_starter", "assisted_by_source"),
        content=F("latest__content"),
        guidelines_version=F("latest__guidelines_version"),
    ):
        values: dict[str, Any] = dict(row)
        model = ModelName(
            *(values.pop(f"assisted_by{part}") for part in ("", "_starter", "_source"))
        )
        values["assisted_by"] = None if row["assisted_by"] is None else model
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
            getattr(scene, "model_check", None),
        )
        for scene in Scene.objects.filter(pk__in=scene_ids).select_related(
            "text", "settlement", "model_check"
        )
    ]
