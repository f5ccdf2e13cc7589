"""The one transaction that shows everything that an import has staged."""

from collections import defaultdict
from collections.abc import Callable

from django.db import transaction
from django.db.models import Count, F, OuterRef, Q, Subquery
from django.utils import timezone

from annotator.annotation.models import Answer, AnswerVersion
from annotator.cast import groups
from annotator.corpus import changes, history, splits, tag_editing
from annotator.corpus.models import Entity, Import, ImportedMentions, Project, Scene
from annotator.corpus.signals import cast_changed, lexicon_changed
from annotator.crowd import scores
from annotator.exchange.importing import cast_groups, cast_lists, language, lock, story_order
from annotator.exchange.importing.copies import applying, report
from annotator.exchange.importing.plan import Mode, Plan
from annotator.exchange.importing.staging import Staging
from annotator.learning import suggesting
from annotator.lib.batches import batches
from annotator.lib.errors import Conflict
from models_ml.groups import Group


@transaction.atomic
def commit(staging: Staging, on_stored: Callable[[Staging], None]) -> None:
    import_lock, project, plan = staging.import_lock, staging.project, staging.plan
    imported = staging.imported
    lock.touch(import_lock)
    regroups = bool(plan.groups or staging.regrouped)
    if regroups:
        # Not `projects.lock`, since a new project is still hidden.
        Project.with_hidden.select_for_update(no_key=True).get(pk=project.pk)
    _add_tags(staging)
    new_lexicon = bool(plan.language) and language.store(project, plan.language)
    versions = AnswerVersion.with_hidden.filter(hidden_by=import_lock)
    mentions = ImportedMentions.with_hidden.filter(hidden_by=import_lock)
    touched = Scene.with_hidden.filter(
        Q(pk__in=versions.values("answer__scene_id")) | Q(pk__in=mentions.values("scene_id"))
    )
    # In one go, to keep to the order of locks: any stored scene may be corrected or pushed back.
    every = Scene.with_hidden.filter(project=project)
    changes.lock_all(every if plan.known or new_lexicon or regroups else touched)
    stored_before = Scene.objects.filter(project=project)
    if new_lexicon and stored_before.update(stale=True):
        lexicon_changed.send(Project, project=project)
    touched.update(stale=True, free_slots=0)
    applying.apply(project, list(plan.updates.values()))
    _mark_final(plan, staging.scene_ids)
    imported.extra_answers = _submit_answers(project, import_lock)
    were = _store_groups(staging, cast_lists.update(project, plan.cast))
    no_dev = splits.top_up_dev(project, import_lock)
    imported.no_dev = no_dev if imported.new_scenes else ""
    for model in lock.STAGED:
        model.with_hidden.filter(hidden_by=import_lock).update(hidden_by=None)
    if plan.places:
        story_order.move(project, plan.places)
    if were:
        groups.settle_imported(project, were)
    # In case this process dies before it has settled them itself.
    if Scene.objects.filter(project=project, stale=True).exists():
        changes.refresh_job.enqueue(project.pk)
    if imported.new_scenes:
        scores.queue_if_due(project)
        suggesting.suggest_job.enqueue(project.pk)
    elif imported.new_cast or imported.updated_cast:
        cast_changed.send(Project, project=project)
    imported.left_open = sum(
        plan.mode == Mode.GOLD and plan.mode_of(scene) == Mode.GIVEN for scene in plan.scenes
    )
    imported.corrected_scenes = sum(bool(each.correction) for each in plan.updates.values())
    imported.reread_scenes = sum(each.key not in plan.updates for each in plan.differences.changed)
    imported.remarks = report.remarks(plan.differences)
    history.record(project, "imports", imported.summary())
    on_stored(staging)


def _add_tags(staging: Staging) -> None:
    project, tags = staging.project, staging.plan.tags
    if tags and tag_editing.import_tags(project, tags) != staging.tag_ids:
        raise Conflict("The project's tags changed while the files were read. Try again.")
    staging.imported.new_tags = len(staging.plan.new_tags)


def _store_groups(staging: Staging, updated: set[int]) -> dict[int, Group[int] | None]:
    """Returns what those were whose change may reach a stored scene, or may have to be undone."""
    project = staging.project
    found = cast_groups.store(project, staging.plan.groups, staging.cast_ids)
    has_scenes = bool(found) and Scene.objects.filter(project=project).exists()
    were = {
        each.after.pk: each.before for each in found if each.after and (each.before or has_scenes)
    }
    staging.imported.groups = [*cast_groups.in_words(found), *cast_groups.advice(found)]
    staging.imported.updated_cast = len(updated | {pk for pk, row in were.items() if row})
    were |= Entity.objects.in_bulk([row.pk for row in staging.regrouped])
    Entity.objects.bulk_update(staging.regrouped, cast_groups.FIELDS, batch_size=100)
    return {pk: cast_groups.as_it_was(row) for pk, row in were.items()}


def _mark_final(plan: Plan, scene_ids: dict[str, int]) -> None:
    """Gold labels end a scene's need for answers; given ones ask for answers again."""
    kinds = defaultdict(list)
    for scene in plan.scenes:
        mode = plan.mode_of(scene)
        if mode == Mode.GOLD or (mode == Mode.GIVEN and (scene.mentions or scene.blank_spans)):
            kinds[mode == Mode.GOLD, scene.singular_only].append(scene_ids[scene.id])
    for (final, singular_only), alike in kinds.items():
        wanted = {"final": final, "singular_only": singular_only}
        for ids in batches(alike, 5000):
            Scene.with_hidden.filter(pk__in=ids).exclude(**wanted).update(**wanted, stale=True)


def _submit_answers(project: Project, import_lock: Import) -> int:
    """Returns how many of them found no free slot."""
    versions = AnswerVersion.with_hidden.filter(hidden_by=import_lock)
    answers = Answer.with_hidden.filter(pk__in=versions.values("answer_id"))
    # Not by `hidden_by`: SQLite would take that index, and scan the import once for every answer.
    newest = AnswerVersion.with_hidden.filter(answer=OuterRef("pk")).order_by("-pk")
    replaced = {
        "latest": Subquery(newest.values("pk")[:1]),
        "draft": None,
        "asked": None,
        "tab": "",
        "revision": F("revision") + 1,
    }
    answers.exclude(standing=Answer.Standing.NONE).update(**replaced)
    first = answers.filter(standing=Answer.Standing.NONE)
    submitted = {**replaced, "lease_until": None, "skipped": False, "submitted_at": timezone.now()}
    first.filter(member__excluded=True).update(**submitted, standing=Answer.Standing.EXCLUDED)
    taken = Answer.objects.filter(
        Q(standing=Answer.Standing.COUNTED) | Q(lease_until__gt=timezone.now(), is_check=False),
        project=project,
        scene_id__in=first.values("scene_id"),
    ).exclude(pk__in=first.values("pk"))
    others = dict(taken.values_list("scene_id").annotate(Count("id")))
    scenes = Scene.with_hidden.filter(pk__in=first.values("scene_id"))
    full = [s.pk for s in scenes if others.get(s.pk, 0) >= s.wanted(project)]
    for ids in batches(full, 5000):
        first.filter(scene_id__in=ids).update(**submitted, standing=Answer.Standing.EXTRA)
    first.update(**submitted, standing=Answer.Standing.COUNTED)
    return len(full)
