"""Merging entities, promoting GENERIC people into the cast, and undoing either.

A merge sets a pointer and rewrites nothing. The scenes that it reaches are settled again.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from annotator.adjudication.annotated_scenes import AnnotatedScene
from annotator.adjudication.models import Appearance
from annotator.adjudication.preview import Difference, annotated_scenes, say_states, stale
from annotator.annotation.models import Answer
from annotator.cast import editing, listing
from annotator.corpus import changes, history
from annotator.corpus.cast import MergeMap, cast_members, fold, merged_entities, split_members
from annotator.corpus.effects import Effects
from annotator.corpus.models import Entity, Member, Project, Scene
from annotator.corpus.signals import cast_changed
from annotator.lib.errors import Conflict, NotFound, Refused

_UNDO = "No answer or decision is rewritten, so you can undo this under Cast, Merges."
#: In a preview, the cast member whom a promotion or a split would add.
NEW_MEMBER = 2**63


def preview(by: Member, ids: Collection[int], into: int) -> Effects:
    sources, target = _checked(by, ids, into)
    effects = _effects(by.project, sources, target.pk, target.name)
    if not target.shared and _joins_works(target, sources):
        effects.say(f"{target.name} will be shared: every work is offered them.")
    if any(source.scene_id is None for source in sources):
        effects.say(
            f"Annotators are offered only {target.name}, and find them by the old name too."
        )
    effects.say(_UNDO)
    return effects


@transaction.atomic
def merge(by: Member, ids: Collection[int], into: int) -> None:
    lock(by.project)
    sources, target = _checked(by, ids, into)
    history.record(by, "cast", f"Merged {_named(sources)} into {target.name}.")
    _point(by.project, sources, target)


def preview_promotion(by: Member, ids: Collection[int], name: str) -> Effects:
    people = _people(by, ids)
    work = _work_of(people)
    name = editing.free_name(by.project, name, work)
    effects = _effects(by.project, people, NEW_MEMBER, name)
    scenes = f"every scene of {work}" if work else "every scene"
    effects.say(f"{name} joins the cast, and is offered to annotators in {scenes}.")
    effects.say(_UNDO)
    return effects


@transaction.atomic
def promote(by: Member, ids: Collection[int], name: str, kind: str) -> None:
    lock(by.project)
    people = _people(by, ids)
    work = _work_of(people)
    name = editing.free_name(by.project, name, work)
    history.record(by, "cast", f"Promoted {_named(people)} into the cast, as {name}.")
    member = Entity.objects.create(
        project=by.project, name=name, kind=kind, work=work, shared=work is None
    )
    _point(by.project, people, member)


def _work_of(people: Sequence[Entity]) -> str | None:
    scenes = Scene.objects.filter(people__in=people)
    return editing.work_among(scenes.values_list("work", flat=True))


def preview_undoing(by: Member, ids: Collection[int]) -> Effects:
    sources = _merged(by.project, ids)
    effects = _effects(by.project, sources, None, "them")
    effects.lines.insert(0, f"{_named(sources)} will stand apart again.")
    effects.say("Answers and decisions made since the merge keep the entity that they chose.")
    return effects


@transaction.atomic
def undo(by: Member, ids: Collection[int]) -> None:
    lock(by.project)
    sources = _merged(by.project, ids)
    history.record(by, "cast", f"Undid the merge of {_named(sources)}.")
    _point(by.project, sources, None)


def lock(project: Project) -> None:
    editing.lock(project)
    # A scene being settled just now, by the old pointers, must be done before we look for it.
    changes.lock_all(Scene.objects.filter(project=project))


def _point(project: Project, sources: Sequence[Entity], target: Entity | None) -> None:
    Entity.objects.filter(pk__in=[source.pk for source in sources]).update(merged_into=target)
    _share(project, {target.pk} if target else {each.merged_into_id or 0 for each in sources})
    settle_again(project, reached(project, sources))


def _joins_works(target: Entity, sources: Sequence[Entity]) -> bool:
    rows = Entity.objects.filter(pk__in=[source.pk for source in sources])
    works = rows.values_list(Coalesce("scene__work", "work"), "shared")
    return not target.scene_id and any(shared or work != target.work for work, shared in works)


def _share(project: Project, ids: Collection[int]) -> None:
    """Says anew whether these members are shared, and those whom they were merged into."""
    for member in Entity.objects.filter(pk__in=ids, scene=None).exclude(work=None):
        sources = list(merged_entities(project).filter(merged_into=member))
        member.shared = _joins_works(member, sources)
        member.save(update_fields=["shared"])
        _share(project, [member.merged_into_id] if member.merged_into_id else [])


def settle_again(project: Project, scenes: QuerySet[Scene]) -> None:
    # Appearances know the counted answers alone, but the others are scored too.
    uncounted = project.answers.exclude(
        standing__in=[Answer.Standing.NONE, Answer.Standing.COUNTED]
    )
    scored = Scene.objects.filter(pk__in=uncounted.values("scene_id"))
    changes.changed_many(project, scenes | scored)
    cast_changed.send(Entity, project=project)


def reached(project: Project, sources: Sequence[Entity]) -> QuerySet[Scene]:
    family = MergeMap(project).behind(source.pk for source in sources)
    appearances = Appearance.objects.filter(entity_id__in=family)
    return Scene.objects.filter(pk__in=appearances.values("scene_id"))


def _named(sources: Sequence[Entity]) -> str:
    names = list({fold(source.name): source.name for source in sources[::-1]}.values())
    listed = ", ".join(sorted(names)[:5]) + (" and more" if len(names) > 5 else "")
    scenes = {source.scene_id for source in sources} - {None}
    return f"{listed} (GENERIC in {history.count(len(scenes), 'scene')})" if scenes else listed


def _usable(by: Member, ids: Collection[int]) -> list[Entity]:
    """Merged entities are not among them, which is why no merge can make a cycle."""
    people = listing.known_people(by).filter(entity_id__in=ids).values("entity_id")
    found = [*cast_members(by.project).filter(pk__in=ids), *Entity.objects.filter(pk__in=people)]
    if len(found) < len(set(ids)):
        raise NotFound(
            "Only cast members and the listed GENERIC people can be merged. One of these is "
            "neither, or has just been merged or deleted."
        )
    return sorted(found, key=lambda entity: entity.pk)


def _people(by: Member, ids: Collection[int]) -> list[Entity]:
    people = _usable(by, ids)
    if known := next((person for person in people if person.scene_id is None), None):
        raise Refused(f"{known.name} is in the cast already.")
    return people


def _checked(by: Member, ids: Collection[int], into: int) -> tuple[list[Entity], Entity]:
    if into in ids:
        raise Refused("An entity cannot be merged into itself.")
    sources, [target] = _usable(by, ids), _usable(by, [into])
    if target.scene_id is None:
        _check_splits(by.project, sources, target)
        return sources, target
    if any(source.scene_id != target.scene_id for source in sources):
        raise Refused(
            f"{target.name} exists in one scene only, so only people of that scene can be merged "
            "into them. Promote them into the cast first."
        )
    imported = Appearance.objects.filter(scene_id=target.scene_id, imported=True)
    if imported.filter(entity__in=sources).exists() and not imported.filter(entity=target).exists():
        raise Refused(
            f"{target.name} comes from an answer or a decision, which other annotators must not "
            "see. Merge the other way round."
        )
    return sources, target


def _check_splits(project: Project, sources: Sequence[Entity], target: Entity) -> None:
    if MergeMap(project).repointed((source.pk for source in sources), target.pk).has_cycle():
        raise Conflict(f"One of these was split from {target.name}. Undo the split instead.")
    present = Appearance.objects.filter(entity__in=sources)
    for other in split_members(project).filter(split_from=target):
        if found := present.filter(scene__episode__in=other.episodes).first():
            raise Conflict(
                f"In {found.scene.episode}, {target.name} was split off as {other.name}. Merge "
                f"into {other.name}, or undo the split first."
            )


def _merged(project: Project, ids: Collection[int]) -> list[Entity]:
    found = list(merged_entities(project).filter(pk__in=ids).order_by("id"))
    if len(found) < len(set(ids)):
        raise Conflict("One of these is not merged. Someone may have undone it already.")
    return found


def _effects(project: Project, sources: Sequence[Entity], into: int | None, name: str) -> Effects:
    """Of `_point`. `name` is whom the labels and utterances will name."""
    resolve = MergeMap(project).repointed((source.pk for source in sources), into)
    return effects_of(project, resolve, reached(project, sources), name, "agreement follows")


def effects_of(
    project: Project, resolve: MergeMap, scenes: QuerySet[Scene], name: str, agreement: str
) -> Effects:
    """What becomes of these scenes when their ids are resolved in this way."""
    settling, naming = Difference(), _Naming()
    for before in annotated_scenes(project, scenes | stale(project)):
        after = replace(before, resolve=resolve.within(before.scene.episode))
        settling.add(before, after)
        naming.add(before, after)
    effects = Effects()
    effects.add("labels", naming.labels, "label", f"{{}} will name {name} instead.")
    effects.add("utterances", naming.utterances, "utterance", f"{{}} will be spoken by {name}.")
    effects.add("singular", naming.singular, "plural label", "{} will become singular.")
    effects.add("plural", naming.plural, "singular label", "{} will become plural.")
    effects.add("agreements", naming.agreements, "disagreement", "{} between answers will vanish.")
    effects.add("disputes", settling.ended_disputes, "open dispute", "{} will end.")
    effects.add("new_labels", settling.new_labels, "new label", "{} will be settled.")
    sentence = "{} will be withdrawn, since the answers no longer settle it."
    effects.add("lost_labels", settling.lost_labels, "label", sentence)
    effects.add("disputed", settling.new_disputes, "new dispute", "{} will go to the experts.")
    say_states(effects, settling)
    effects.add("scenes", scenes.count(), "scene", f"{{}} will be settled again, and {agreement}.")
    if naming.audits:
        effects.say("Labels that wait for an audit may change too, but are not counted as renamed.")
    return effects


@dataclass
class _Naming:
    """What comes to name someone else. It leaves out the spans that wait for an audit."""

    labels: int = 0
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
            self.labels += old != new
            self.singular += len(old) > 1 and len(new) == 1
            self.plural += len(old) == 1 and len(new) > 1
        self.agreements += len(before.differing - after.differing - hidden)
        self.utterances += sum(
            before.resolve(turn["speakers"]) != after.resolve(turn["speakers"])
            for turn in before.scene.text.utterances
        )
