"""Stores what the rules make of scenes. Running it again changes nothing."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from django.db.models import Model
from django.utils import timezone

from annotator.adjudication import extras, search_index
from annotator.adjudication.annotated_scenes import AnnotatedScene, load_annotated
from annotator.adjudication.answer_pairs import compare_answers
from annotator.adjudication.compared_answers import StoredPerson
from annotator.adjudication.first_person import FirstPerson
from annotator.adjudication.models import (
    Appearance,
    Confusion,
    Disagreement,
    NamedByModel,
    PendingAudit,
    Settlement,
)
from annotator.adjudication.rechecks import seen_differently
from annotator.adjudication.scene_counts import SceneCounts, count_scene
from annotator.annotation import slots
from annotator.annotation.models import Answer, ModelCheck
from annotator.corpus.labels import label_rows, store_labels
from annotator.corpus.language import lexicon_of
from annotator.corpus.models import Entity, Project, Scene
from annotator.corpus.signals import scenes_completed
from models_ml.groups import NO_MEMBERS

_DERIVED = ["people", "pairs", "assisted", "audits", "flags", "counts", "digest"]


def settle(project: Project, scene_ids: Sequence[int]) -> None:
    scenes = load_annotated(project, scene_ids)
    if _count_extras(project, scenes):
        scenes = load_annotated(project, scene_ids)
    _store_people(project, scenes)
    labels = {each.scene.pk: label_rows(each.labels, each.groups, each.tags) for each in scenes}
    store_labels([each.scene for each in scenes], labels)
    _store_settlements(scenes, FirstPerson.of(lexicon_of(project)))
    _store_needs(project, scenes)
    moved = defaultdict(list)
    for each in scenes:
        if (now := (each.state, len(each.disputes))) != (each.scene.state, each.scene.disputes):
            moved[now].append(each.scene.pk)
    for (state, disputes), ids in moved.items():
        completed_at = timezone.now() if state == Scene.State.COMPLETE else None
        Scene.objects.filter(pk__in=ids).update(
            state=state, disputes=disputes, completed_at=completed_at
        )
    for each in scenes:
        if len(each.rechecks) != each.scene.rechecks:
            Scene.objects.filter(pk=each.scene.pk).update(rechecks=len(each.rechecks))
    if (Scene.State.COMPLETE, 0) in moved:
        scenes_completed.send(Scene, project=project)


def _store_needs(project: Project, scenes: Sequence[AnnotatedScene]) -> None:
    alike = defaultdict(list)
    for each in scenes:
        if each.needs != each.scene.needs:
            alike[each.needs].append(each.scene.pk)
        if each.model_check and each.model_check.to_ask != each.to_ask:
            ModelCheck.objects.filter(scene=each.scene).update(to_ask=each.to_ask)
    for needs, ids in alike.items():
        Scene.objects.filter(pk__in=ids).update(needs=needs)
        slots.recount(project, ids)


def _count_extras(project: Project, scenes: Sequence[AnnotatedScene]) -> bool:
    """Says whether any scene has more answers now."""
    checked = [each.scene.pk for each in scenes if each.model_check and each.answers]
    extra = Answer.objects.filter(scene__in=checked, standing=Answer.Standing.EXTRA)
    having = set(extra.values_list("scene_id", flat=True))
    # Copies, since a scene's sets must not be read before its people are stored.
    copies = (replace(each) for each in scenes if each.scene.pk in having)
    filled = [now for each in copies if (now := extras.counted_in(each)) is not each]
    if filled:
        slots.promote([answer.id for each in filled for answer in each.answers])
        slots.recount(project, [each.scene.pk for each in filled])
    return bool(filled)


def _store_people(project: Project, scenes: Sequence[AnnotatedScene]) -> None:
    """Gives each aligned person their GENERIC entity. Call it before reading `sets`."""
    entities = []
    for annotated in scenes:
        for person, stored in zip(annotated.aligned, annotated.stored_people(), strict=True):
            name = annotated.typed_name(person)
            entity = Entity(
                project=project,
                scene=annotated.scene,
                kind="generic",
                name=name,
                group=person.group,
            )
            entities.append((entity, annotated, annotated.person_keys(person)))
            if stored:
                entity.pk = stored.entity
            if stored and stored.typed_name != name:
                # Only while it still bears the typed name: an expert may have given it another.
                unchanged = Entity.objects.filter(scene=annotated.scene, name=stored.typed_name)
                unchanged.filter(pk=stored.entity).update(name=name)
    new = Entity.objects.bulk_create([entity for entity, _, _ in entities if entity.pk is None])
    new_groups = {entity for entity in new if entity.group}
    for entity, annotated, keys in entities:
        annotated.settlement.people |= dict.fromkeys(keys, StoredPerson(entity.pk, entity.name))
        if entity in new_groups:
            annotated.groups_as_stored = {**annotated.groups_as_stored, entity.pk: NO_MEMBERS}


def _store_settlements(scenes: Sequence[AnnotatedScene], first_person: FirstPerson) -> None:
    """With the search index, whose rows are written only for a scene whose digest has changed."""
    differing = [each.scene.pk for each in scenes if each.differing]
    generic = set(Entity.objects.filter(scene_id__in=differing).values_list("id", flat=True))
    outdated = defaultdict(list)
    new: dict[type[Model], list[Model]] = defaultdict(list)
    for annotated in scenes:
        settlement, scene_id = annotated.settlement, annotated.scene.pk
        filled = _tables_with_rows(settlement) + [NamedByModel] * bool(annotated.model_check)
        _recount(annotated, first_person)
        rows = search_index.rows(annotated, generic)
        counts = (settlement.pairs, settlement.assisted, len(annotated.disputes), settlement.counts)
        digest = _digest([scene_id, annotated.ready, *counts, *rows.values()])
        if digest != settlement.digest:
            settlement.digest = digest
            for table in filled:
                outdated[table].append(scene_id)
            for table, found in rows.items():
                new[table] += [table(scene_id=scene_id, **row) for row in found]
    for table, instances in new.items():
        if outdated[table]:
            table._default_manager.filter(scene_id__in=outdated[table]).delete()
        table._default_manager.bulk_create(instances)
    Settlement.objects.bulk_create(
        [each.settlement for each in scenes],
        update_conflicts=True,
        update_fields=_DERIVED,
        unique_fields=["scene"],
    )


def _tables_with_rows(settlement: Settlement) -> list[type[Model]]:
    """Those that may hold rows from the last settling, so that a submit clears no others."""
    compared = SceneCounts.from_json(settlement.counts).words
    tables: list[type[Model]] = [Disagreement, Confusion] if compared else []
    tables += [Appearance] if settlement.digest else []
    return [*tables, PendingAudit] if settlement.audits else tables


def _recount(annotated: AnnotatedScene, first_person: FirstPerson) -> None:
    settlement = annotated.settlement
    # Partial answers have only the hard spans, and would lower every figure.
    members = [annotated.answers[index].member_id for index in annotated.full]
    contents = [annotated.answers[index].content for index in annotated.full]
    full = [annotated.sets[index] for index in annotated.full]
    resolve, groups = annotated.resolve, annotated.groups
    answers = [{s: groups.expanded(ids) for s, ids in sets.items()} for sets in full]
    plural: Collection[int] = groups
    if resolve.has_splits:
        # Annotators never had to tell the two apart, so a split must not lower chance agreement.
        answers = [{s: resolve.before_splits(ids) for s, ids in sets.items()} for sets in answers]
        plural = resolve.before_splits(frozenset(groups))
    if unfair := seen_differently(annotated.text, annotated.marked, contents):
        answers = [{s: ids for s, ids in sets.items() if s not in unfair} for sets in answers]
    pairs = compare_answers(
        answers, members, lambda span: annotated.words(span) in first_person, plural
    )
    settlement.pairs = [pair._asdict() for pair in pairs]
    settlement.assisted = any(annotated.answers[i].assisted_by is not None for i in annotated.full)
    settlement.audits = len(annotated.pending_audits)
    settlement.flags = len(annotated.open_flags) if annotated.ready else 0
    settlement.counts = vars(count_scene(annotated))


def _digest(values: Any) -> int:
    """Never zero, and small enough that a database can add up millions."""
    encoded = json.dumps(values, sort_keys=True).encode()
    return 1 + int.from_bytes(hashlib.blake2b(encoded, digest_size=5).digest())
