"""What an import would do. Every refusal comes from here, before anything is written."""

import json
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from django.db.models import Exists, F, OuterRef

from annotator.annotation.models import Answer
from annotator.corpus import text
from annotator.corpus.models import Project, Scene
from annotator.corpus.reading import read_scenes
from annotator.exchange.formats import limits, segmentation
from annotator.exchange.importing import cast_lists
from annotator.lib.batches import batches
from annotator.lib.errors import Refused
from models_ml import scenes as plain
from models_ml.model import Progress, no_progress

_ID_LENGTH = 300
_BATCH = 200
_STEP = "Checking scenes"


class Mode(StrEnum):
    """What a file's mentions become."""

    GOLD = "gold"
    GIVEN = "given"
    TEXT = "text"
    ANSWERS = "answers"


@dataclass(frozen=True)
class Known:
    """A scene that the project already has."""

    id: int
    digest: str
    final: bool
    started: bool


@dataclass
class Plan:
    mode: Mode
    #: Whose answers they are, in that mode.
    annotator: str
    #: How many scenes were left out of it, since their words are stored under other ids.
    recognised: int = 0
    scenes: list[plain.Scene] = field(default_factory=list)
    cast: list[plain.Character] = field(default_factory=list)
    digests: dict[str, str] = field(default_factory=dict)
    known: dict[str, Known] = field(default_factory=dict)
    #: Scenes from a file without any mention: they bring text alone, whatever the mode.
    unlabelled: set[str] = field(default_factory=set)

    def mode_of(self, scene: plain.Scene) -> Mode:
        if scene.id in self.unlabelled:
            return Mode.TEXT
        # As final labels they would say that the scene's blank spans are no mentions.
        return Mode.GIVEN if self.mode == Mode.GOLD and scene.blank_spans else self.mode

    @property
    def new_scenes(self) -> list[plain.Scene]:
        return [scene for scene in self.scenes if scene.id not in self.known]

    @property
    def known_scenes(self) -> int:
        return len(self.known) + self.recognised


def make_plan(
    project: Project | None,
    corpora: Sequence[plain.Corpus],
    mode: Mode,
    annotator: str = "",
    progress: Progress = no_progress,
    recognised: int = 0,
) -> Plan:
    plan = Plan(Mode.ANSWERS if annotator else mode, annotator, recognised)
    seen: dict[str, plain.Scene] = {}
    for corpus in corpora:
        plan.cast += corpus.cast
        if not any(scene.mentions for scene in corpus.scenes):
            plan.unlabelled |= {scene.id for scene in corpus.scenes}
        for scene in corpus.scenes:
            if seen.setdefault(scene.id, scene) != scene:
                raise Refused(f"Scene {scene.id} occurs in two of the files, and they differ.")
    plan.scenes, plan.cast = list(seen.values()), cast_lists.combined(plan.cast)
    if not (plan.scenes or plan.cast or recognised):
        raise Refused("There are no scenes to import.")
    for done, scenes in enumerate(batches(plan.scenes, _BATCH)):
        progress(done * _BATCH / len(plan.scenes), _STEP)
        for scene in scenes:
            _check_storable(scene)
            plan.digests[scene.id] = text.digest(scene)
    if project:
        plan.known = _known(project, seen)
        _check_same_text(project, plan, seen, progress)
    for key, known in plan.known.items():
        _check_mode(key, known, plan.mode_of(seen[key]))
    return plan


def _known(project: Project, keys: Container[str]) -> dict[str, Known]:
    started = Exists(Answer.objects.filter(scene=OuterRef("pk"), skipped=False))
    scenes = Scene.objects.filter(project=project)
    rows = scenes.values("key", "id", "final", started=started, digest=F("text__digest"))
    return {
        row["key"]: Known(row["id"], row["digest"], row["final"], row["started"])
        for row in rows
        if row["key"] in keys
    }


def _check_same_text(
    project: Project, plan: Plan, scenes: Mapping[str, plain.Scene], progress: Progress
) -> None:
    doubtful = [
        known.id
        for key, known in plan.known.items()
        if known.digest != plan.digests[key] and not segmentation.id_follows_text(scenes[key])
    ]
    # An export has the speakers' present names, which a merge or a renaming may have changed.
    for ids in batches(doubtful, _BATCH):
        progress(1, _STEP)
        for stored in read_scenes(project, Scene.objects.filter(pk__in=ids)):
            if text.digest(stored.scene) != plan.digests[stored.row.key]:
                raise Refused(
                    f"Scene {stored.row.key} is already in this project, with different text. Text "
                    "cannot change after import: give the scene another id, or use a new project."
                )


def _check_mode(key: str, known: Known, mode: Mode) -> None:
    if mode == Mode.GOLD and known.started and not known.final:
        raise Refused(
            f"Scene {key} already has annotators' work, which final labels would override. "
            "Import the file as given labels or as an annotator's answers instead."
        )


def _check_storable(scene: plain.Scene) -> None:
    if max(len(scene.id), len(scene.episode)) > _ID_LENGTH:
        raise Refused(f"Scene {scene.id[:40]}…: an id may have at most {_ID_LENGTH} characters.")
    names = scene.names()
    if long := [name for name in names if len(name) > limits.NAME_LENGTH]:
        raise Refused(f"Scene {scene.id}: the name “{long[0][:40]}…” is too long.")
    parts = [(f"utterance {u.id}", [u.id, u.text, u.sentences, u.extra]) for u in scene.utterances]
    parts.insert(0, ("its ids or names", [scene.id, scene.episode, names, scene.extra]))
    if _is_storable(parts):
        return
    for where, values in parts:
        if not _is_storable(values):
            raise Refused(
                f"Scene {scene.id!a}, {where!a}: it holds a null character, half of a Unicode "
                "character or a number that is none (NaN), which cannot be stored."
            )


def _is_storable(values: object) -> bool:
    try:
        encoded = json.dumps(values, ensure_ascii=False, allow_nan=False).encode()
    except ValueError:
        return False
    return b"\\u0000" not in encoded.replace(b"\\\\", b"")
