"""Which version is active, and how a new one takes over."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Max

from annotator.corpus import history
from annotator.corpus.models import Member, Project
from annotator.corpus.reading import StoredScene
from annotator.learning import evaluation, store, suggesting
from annotator.learning.models import STARTER, Champion, Choice, ModelVersion, champion_of
from annotator.learning.seen import Seen
from annotator.lib.errors import Conflict, Refused
from models_ml.model import Prediction, Progress, no_progress

#: With fewer held-out mentions a comparison is noise, and with fewer than `_ENOUGH` it is rough.
MIN_MENTIONS = 30
_ENOUGH = 300


@dataclass(frozen=True)
class Comparison:
    """A new version against the model that was active."""

    against: Choice
    #: None if there was too little to go by.
    won: bool | None
    explanation: str


def compare(
    project: Project, dev: Sequence[StoredScene], linked: Sequence[Prediction], progress: Progress
) -> Comparison:
    """`linked` holds the new version's predictions. The active one gets the same scenes."""
    against = rival = champion_of(project).choice
    try:
        active, warning = store.load(project, rival), ""
    except Refused:
        rival, warning = STARTER, "The active version cannot be read. "
        active = store.load(project, rival)
    # Splits change, and the starter has learned from a public corpus.
    seen = Seen.by(rival)
    fair = [pair for pair in zip(dev, linked, strict=True) if pair[0].row.text not in seen]
    if rival.source:
        fair = _where_labelled(rival, project, fair)
        warning = f"Only the mentions that {rival.name} has labelled are compared. "
    scenes = [gold for gold, _ in fair]
    mentions = sum(len(gold.scene.mentions) for gold in scenes)
    if mentions < MIN_MENTIONS:
        explanation = (
            f"There are too few held-out mentions to tell whether it is better ({mentions}, "
            f"where {MIN_MENTIONS} are needed)."
        )
        if rival.source:
            explanation = warning + explanation
        elif left_out := len(dev) - len(fair):
            explanation += (
                f" That leaves out {history.count(left_out, 'scene')} that {rival.name} has "
                "learned from."
            )
        return Comparison(against, None, explanation)
    by_active = evaluation.predictions(active, project, scenes, progress)
    new = evaluation.score(scenes, [own for _, own in fair]).exact or 0
    old = evaluation.score(scenes, by_active).exact or 0
    explanation = (
        f"{warning}It gets {new:.1%} of {mentions:,} held-out mentions exactly right, against "
        f"{old:.1%} for {rival.name}"
        f"{', a rough comparison on so few' if mentions < _ENOUGH else ''}."
    )
    return Comparison(against, new >= old, explanation)


def _where_labelled(
    source: Choice, project: Project, scored: Sequence[tuple[StoredScene, Prediction]]
) -> list[tuple[StoredScene, Prediction]]:
    """A version is given the real spans, and a source had to find its own."""
    scenes = evaluation.covered(source, [gold for gold, _ in scored])
    found = evaluation.predictions(store.load(project, source), project, scenes, no_progress)
    spans = {
        gold.row.pk: {mention.span for mention in prediction.mentions}
        for gold, prediction in zip(scenes, found, strict=True)
    }
    return [
        evaluation.only_at(spans[gold.row.pk], gold, own)
        for gold, own in scored
        if spans.get(gold.row.pk)
    ]


@transaction.atomic
def add(version: ModelVersion, comparison: Comparison) -> bool:
    """Stores a new version, and says whether it took over."""
    project = version.project
    champion = lock(project)
    version.number = next_number(project)
    chosen = champion.pinned or champion.choice != comparison.against
    takes_over = bool(comparison.won) and not chosen
    if takes_over:
        ending = "It now makes the suggestions."
    elif comparison.won:
        ending = "It was not activated, because an admin has chosen the active version."
    else:
        ending = "It was not activated."
    version.verdict = f"{comparison.explanation} {ending}"
    version.save()
    history.record(project, "models", f"Stored version {version.number}. {ending}")
    if takes_over:
        champion.choose(Choice(version))
        suggesting.refresh(project)
    _prune(project, champion.choice.number)
    return takes_over


@transaction.atomic
def activate(by: Member, choice: Choice, pinned: bool) -> None:
    champion = lock(by.project)
    if choice.version:
        now = by.project.versions.filter(pk=choice.version.pk).first()
        if now is None:
            raise Conflict("That source has been removed.")
        if now.pruned:
            raise Conflict(f"The files of {choice.name} have been pruned.")
    champion.pinned = pinned
    champion.choose(choice)
    suggesting.refresh(by.project)
    history.record(by, "models", f"{'Pinned' if pinned else 'Activated'} {choice.name}.")


def lock(project: Project) -> Champion:
    return Champion.objects.select_for_update().get_or_create(project=project)[0]


def next_number(project: Project) -> int:
    """Hold the `lock` until it is stored."""
    return project.versions.aggregate(last=Max("number", default=0))["last"] + 1


def _prune(project: Project, active: int) -> None:
    """Old versions lose their files, but keep their scores for the chart."""
    project.refresh_from_db(fields=["checking_model"])
    for version in project.versions.exclude(file="").order_by("-number")[project.keep_versions :]:
        if version.number not in (active, project.checking_model):
            transaction.on_commit(partial(default_storage.delete, version.file), robust=True)
            ModelVersion.objects.filter(pk=version.pk).update(file="")
