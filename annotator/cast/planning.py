"""A change to the cast before it is made: whether it may be, and what it would do to scenes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import QuerySet

from annotator.adjudication.annotated_scenes import AnnotatedScene
from annotator.adjudication.preview import (
    Difference,
    annotated_scenes,
    say_reopened,
    say_states,
    stale,
)
from annotator.cast import wording
from annotator.corpus.cast import EntitySet, MergeMap, split_members
from annotator.corpus.effects import Effects
from annotator.corpus.groups import OfProject, resolved, stored_group
from annotator.corpus.models import Entity, Project, Scene
from annotator.lib.errors import Conflict
from models_ml.groups import is_plural


@dataclass(frozen=True)
class Plan:
    project: Project
    #: How ids would be read.
    resolve: MergeMap
    #: Unsaved: the entities that would be groups, stop being so, or have other members.
    rows: Sequence[Entity] = ()

    @cached_property
    def groups(self) -> dict[int, Entity]:
        """All of the project's, as they would be."""
        rows = [*Entity.objects.filter(project=self.project, group=True), *self.rows]
        return {pk: row for pk, row in {row.pk: row for row in rows}.items() if row.group}

    def check(self, advice: str) -> None:
        """No group may contain itself in any episode. It holds only under the project's lock."""
        stored = {pk: stored_group(row) for pk, row in self.groups.items() if row.members}
        if not stored:
            return
        splits = split_members(self.project).values_list("episodes", flat=True)
        alike = {
            frozenset(n for n, episodes in enumerate(splits) if episode in episodes): episode
            for episodes in splits
            for episode in episodes
        }
        for resolve in (self.resolve, *map(self.resolve.within, alike.values())):
            if pk := resolved(stored, resolve).containing_itself():
                raise Conflict(
                    f"{self.groups[pk].name} would contain itself. {advice}", "contains_itself"
                )

    def applied(self, before: AnnotatedScene) -> AnnotatedScene:
        resolve = self.resolve.within(before.scene.episode)
        if not self.rows:
            return replace(before, resolve=resolve)
        groups = self._planned.in_scene(before.scene.pk, before.scene.work)
        return replace(before, resolve=resolve, groups_as_stored=groups)

    @cached_property
    def _planned(self) -> OfProject:
        return OfProject(self.groups.values())

    def effects(
        self, scenes: QuerySet[Scene], name: str = "", agreement: str = wording.MEASURED_AGAIN
    ) -> Effects:
        """What becomes of these scenes. `name` is whom renamed labels and utterances will name."""
        settling, naming = Difference(), _Naming()
        for before in annotated_scenes(self.project, scenes | stale(self.project)):
            naming.add(before, settling.add(before, self.applied(before)))
        effects = Effects()
        naming.say(effects, name, groups=bool(self.groups or self.rows))
        effects.add("disputes", settling.ended_disputes, "open dispute", "{} will end.")
        effects.add("new_labels", settling.new_labels, "new label", "{} will be settled.")
        sentence = "{} will be withdrawn, since the answers no longer settle it."
        effects.add("lost_labels", settling.lost_labels, "label", sentence)
        effects.add("disputed", settling.new_disputes, "new dispute", "{} will go to the experts.")
        say_reopened(effects, settling, self.project)
        say_states(effects, settling)
        sentence = f"{{}} will be settled again, and {agreement}."
        effects.add("scenes", scenes.count(), "scene", sentence)
        if naming.audits:
            effects.say(
                "Labels that wait for an audit may change too, but are not counted as renamed."
            )
        self._say_members(effects)
        return effects

    def _say_members(self, effects: Effects) -> None:
        """The cast's groups that change with their members. A scene's may come from an answer."""
        now = MergeMap(self.project)
        for pk, row in sorted(self.groups.items()):
            if row.scene_id or row in self.rows or self.resolve.one(pk) != pk:
                continue
            members = self.resolve(row.members)
            if moved := members != now(row.members):
                effects.say(f"The members of {row.name} will follow.")
            touched = moved or any(each.pk in members for each in self.rows)
            if touched and row.all_known and not is_plural(members, self.groups):
                effects.say(
                    f"{row.name} will have one person as its only member, and stays plural."
                )


@dataclass
class _Naming:
    """What comes to name someone else. It leaves out the spans that wait for an audit."""

    labels: int = 0
    grouped: int = 0
    ungrouped: int = 0
    regrouped: int = 0
    singular: int = 0
    plural: int = 0
    utterances: int = 0
    agreements: int = 0
    audits: int = 0

    def add(self, before: AnnotatedScene, after: AnnotatedScene) -> None:
        hidden = before.pending_audits
        self.audits += len(hidden)
        for span in (before.labels.keys() & after.labels.keys()) - hidden:
            (old, _), (new, _) = before.labels[span], after.labels[span]
            if old != new:
                self._add_label(before, old, after, new)
            was, will_be = is_plural(old, before.groups), is_plural(new, after.groups)
            self.singular += was and not will_be
            self.plural += will_be and not was
        self.agreements += len(before.differing - after.differing - hidden)
        self.utterances += sum(
            before.resolve(turn["speakers"]) != after.resolve(turn["speakers"])
            for turn in before.scene.text.utterances
        )

    def _add_label(
        self, before: AnnotatedScene, old: EntitySet, after: AnnotatedScene, new: EntitySet
    ) -> None:
        gained = any(pk in after.groups for pk in new - old)
        lost = any(pk in before.groups for pk in old - new)
        if after.resolve(old) == new or before.resolve(new) == old or not (gained or lost):
            self.labels += 1
        else:
            self.grouped += gained and not lost
            self.ungrouped += lost and not gained
            self.regrouped += gained and lost

    def say(self, effects: Effects, name: str, *, groups: bool) -> None:
        sentence = f"{{}} will name {name} instead." if name else "{} will have other people."
        effects.add("labels", self.labels, "label", sentence)
        if groups:
            sentence = "{} will name a group in place of its members."
            effects.add("grouped", self.grouped, "label", sentence)
            sentence = "{} will name the members in place of a group."
            effects.add("ungrouped", self.ungrouped, "label", sentence)
            effects.add("regrouped", self.regrouped, "label", "{} will name another group.")
        effects.add("utterances", self.utterances, "line", f"{{}} will be spoken by {name}.")
        effects.add("singular", self.singular, "plural label", "{} will become singular.")
        effects.add("plural", self.plural, "singular label", "{} will become plural.")
        sentence = "{} between answers will vanish."
        effects.add("agreements", self.agreements, "disagreement", sentence)
