"""Choosing check scenes."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from annotator.corpus import changes, guidelines, history
from annotator.corpus.models import ImportedMentions, Label, Member, Project, Scene
from annotator.corpus.signals import checks_added
from annotator.crowd import scores
from annotator.lib.errors import Conflict, NotFound


def _mostly_given(project: Project) -> bool:
    to_label = Scene.objects.filter(project=project, final=False)
    given = to_label.filter(Exists(ImportedMentions.objects.filter(scene=OuterRef("pk"))))
    return given.count() * 2 > to_label.count()


def _rules(project: Project) -> list[tuple[Q, str]]:
    """What a check scene must be, and what is said of one that is not."""
    labels = Label.objects.filter(scene=OuterRef("pk"))
    own_labels = Q(Exists(labels.exclude(how=Label.How.IMPORTED))) | Q(Exists(labels), final=True)
    rules = [
        (Q(state=Scene.State.COMPLETE), "is not settled yet"),
        (own_labels, "has no label for an annotator to find"),
        (
            Q(final=False) | Q(singular_only=False),
            "came from a file without plurals, so a right “we” would count as a mistake",
        ),
        (
            ~guidelines.QUOTED,
            "has been quoted in the guidelines, where annotators can read a label",
        ),
    ]
    if _mostly_given(project):
        rules.append((Q(final=False), "would stand out, as it shows no fixed labels and most do"))
    return rules


def candidates(project: Project) -> QuerySet[Scene]:
    rules = (rule for rule, _ in _rules(project))
    return Scene.objects.filter(*rules, project=project, is_check=False)


@transaction.atomic
def add(by: Member, scene_ids: Sequence[int]) -> None:
    scenes = Scene.objects.filter(project=by.project, pk__in=scene_ids)
    if len(changes.lock_all(scenes)) < len(set(scene_ids)):
        raise NotFound("There is no such scene in this project.")
    for rule, problem in _rules(by.project):
        if unfit := scenes.exclude(pk__in=scenes.filter(rule)).first():
            raise Conflict(f"{unfit.key} cannot be a check scene: it {problem}.")
    new = list(scenes.filter(is_check=False))
    for scene in new:
        history.record(by, "crowd", f"Made a check scene of {history.place(scene)}.", scene)
    if new_ids := [scene.pk for scene in new]:
        scenes.update(is_check=True)
        scores.invalidate(by.project, new_ids)
        checks_added.send(Scene, project=by.project, scene_ids=new_ids)


def pick(by: Member, count: int) -> None:
    """Adds scenes from all through the story, each with a plural if there are enough such."""
    fit = candidates(by.project)
    plural = Exists(Label.objects.filter(scene=OuterRef("pk"), plural=True))
    # Held-out scenes suggest nobody, so they cannot show who merely confirms.
    preferred = fit.filter(plural, split=Scene.Split.TRAIN)
    pool = preferred if preferred.count() >= count else fit
    ids = list(pool.order_by("position").values_list("id", flat=True))
    if not ids:
        raise Conflict("No further scene can be a check scene yet. Settle some first.")
    count = min(count, len(ids))
    add(by, [ids[int((place + 0.5) * len(ids) / count)] for place in range(count)])


@transaction.atomic
def remove(scene: Scene, by: Member) -> None:
    """Its check answers stay, and no longer count for or against anyone."""
    if Scene.objects.filter(pk=scene.pk, is_check=True).update(is_check=False):
        scores.invalidate(by.project, [scene.pk])
        history.record(by, "crowd", f"Stopped checking with {history.place(scene)}.", scene)
