"""Which scenes are held out. The parts of one long scene always share a split."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Q, QuerySet

from annotator.corpus.models import GuidelinesExample, Import, Project, Scene
from annotator.lib.batches import batches
from annotator.lib.hashing import draw

DEV_SHARE = 0.1
#: A project of at least this many scenes has at least that many to choose models on.
SMALL_PROJECT, MIN_DEV = 10, 2
#: An import holds out a scene's parts only where this many train for each one in dev.
TRAIN_FOR_EACH_DEV = 2
NO_DEV = (
    "No scene is held out to compare models on: the parts of a long scene share a split, and "
    "that would leave too little to train on. Import more, or assign a split under Corpus."
)


def initial_split(key: str) -> Scene.Split:
    return Scene.Split.DEV if draw("split", key) < DEV_SHARE else Scene.Split.TRAIN


def with_other_parts(project: Project, scenes: QuerySet[Scene]) -> QuerySet[Scene]:
    cut = scenes.exclude(part_of="").values("part_of")
    # A scene that was whole at first is the one that its later parts name.
    together = Q(part_of__in=cut) | Q(key__in=cut) | Q(part_of__in=scenes.values("key"))
    return Scene.objects.filter(Q(pk__in=scenes.values("pk")) | together, project=project)


@dataclass
class _Group:
    """A scene, or all the parts of one."""

    key: str
    in_parts: bool
    #: All of it came with the newest import, so no model has trained on it.
    new: bool
    split: str
    #: The split that each of its rows has in the database.
    stored: dict[int, str] = field(default_factory=dict)

    @property
    def size(self) -> int:
        return len(self.stored)


def top_up_dev(project: Project, newest: Import) -> str:
    """Corrects what an import's scenes drew. Returns a warning if dev must stay empty."""
    groups = _groups(project, newest)
    _return_to_train(groups)
    small = sum(group.size for group in groups) < SMALL_PROJECT
    if not small:
        examples = GuidelinesExample.objects.filter(scene__project=project)
        _move_to_dev(groups, quoted=set(examples.values_list("scene_id", flat=True)))
    for split in Scene.Split.values:
        rows = (row for group in groups if group.split == split for row in group.stored.items())
        for ids in batches((pk for pk, stored in rows if stored != split), 5000):
            moved = Scene.with_hidden.filter(pk__in=ids)
            moved.update(split=split)
            if project.checking != Project.Checking.NONE:
                # The checking model has no say in a held-out scene.
                moved.update(stale=True)
    only_train = _count(groups, Scene.Split.TRAIN) and not _count(groups, Scene.Split.DEV)
    return NO_DEV if only_train and not small else ""


def _groups(project: Project, newest: Import) -> list[_Group]:
    scenes = Scene.with_hidden.filter(project=project).order_by("position")
    groups: dict[str, _Group] = {}
    # Oldest first, so that a part that comes late takes the split of those that were here.
    for pk, key, part_of, split, hidden_by in scenes.values_list(
        "id", "key", "part_of", "split", "hidden_by"
    ):
        first = _Group(part_of or key, bool(part_of), hidden_by == newest.pk, split)
        groups.setdefault(part_of or key, first).stored[pk] = split
    return list(groups.values())


def _count(groups: Sequence[_Group], split: str) -> int:
    return sum(group.size for group in groups if group.split == split)


def _return_to_train(groups: Sequence[_Group]) -> None:
    """One draw for a whole act can hold out most of a play."""
    train, dev = _count(groups, Scene.Split.TRAIN), _count(groups, Scene.Split.DEV)
    drawn = [g for g in groups if g.new and g.in_parts and g.split == Scene.Split.DEV]
    for group in sorted(drawn, key=lambda group: -group.size):
        if train < TRAIN_FOR_EACH_DEV * dev:
            group.split = Scene.Split.TRAIN
            train, dev = train + group.size, dev - group.size


def _move_to_dev(groups: Sequence[_Group], quoted: set[int]) -> None:
    """A scene that the guidelines have quoted is never held out."""
    train, dev = _count(groups, Scene.Split.TRAIN), _count(groups, Scene.Split.DEV)
    if dev >= MIN_DEV:
        return
    training = (g for g in groups if g.split == Scene.Split.TRAIN and quoted.isdisjoint(g.stored))
    for group in sorted(training, key=lambda g: (g.size, not g.new, draw("split", g.key))):
        leaves_enough = train - group.size >= TRAIN_FOR_EACH_DEV * (dev + group.size)
        if dev < MIN_DEV and (leaves_enough or not group.in_parts):
            group.split = Scene.Split.DEV
            train, dev = train - group.size, dev + group.size
