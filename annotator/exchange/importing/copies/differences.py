"""How an import's files differ from the stored text, and what the admin has said about that."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field

from annotator.corpus.models import Correction, TextAsRead
from annotator.exchange.importing.copies.merging import Side
from annotator.exchange.importing.copies.rereading import Difference, Shown


@dataclass(frozen=True)
class UpdateChoices:
    #: Differences are applied as corrections.
    update: bool = False
    #: Who wins each conflict, by its id, and who wins the others.
    conflicts: Mapping[str, Side] = field(default_factory=dict)
    prefer: Side | None = None
    #: The `Differences.digest` of the preview, if there was one.
    previewed: str = ""


@dataclass(frozen=True)
class Change:
    #: Its first line's number in the stored scene, from 1. 0 for the title.
    line: int
    before: list[Shown]
    after: list[Shown]
    #: An id, if the app has corrected these lines in another way.
    conflict: str = ""
    chosen: Side | None = None

    @property
    def is_applied(self) -> bool:
        return not self.conflict or self.chosen == Side.FILE


@dataclass
class SceneUpdate:
    """What a file does to one stored scene."""

    id: int
    key: str
    #: As the pages name it.
    place: str
    #: Of the text that it was compared with.
    version: int
    changes: list[Change]
    #: Of the file from the text as read, also where the app has made the same correction.
    differences: list[Difference]
    retitled: bool
    #: Both unsaved. In the correction's lines, a speaker who is new stands as a name.
    correction: Correction | None
    as_read: TextAsRead

    @property
    def new_speakers(self) -> list[str]:
        lines = self.correction.new_lines if self.correction else ()
        return list(dict.fromkeys(s for x in lines for s in x["speakers"] if isinstance(s, str)))


@dataclass
class Differences:
    #: By key, in the files' order. One without changes only records that it was read.
    scenes: dict[str, SceneUpdate] = field(default_factory=dict)
    #: The keys of those whose file is as it was, and is only read differently.
    reread: set[str] = field(default_factory=set)
    #: And the new scenes that such a reading finds, which wait for an update.
    waiting: set[str] = field(default_factory=set)
    #: The stored scenes of the files' episodes that the files lack, and those that they have a
    #: part of, or in another order.
    lacking: list[int] = field(default_factory=list)
    partial: list[int] = field(default_factory=list)
    reordered: bool = False
    #: How many of their scenes have been corrected in the app since they were last read.
    kept: int = 0
    #: For each scene with labels, the version of its text that they are about, unless that is 0.
    text_versions: dict[str, int] = field(default_factory=dict)
    #: Mentions that fit no version.
    left_out: int = 0

    @property
    def changed(self) -> list[SceneUpdate]:
        return [scene for scene in self.scenes.values() if scene.changes]

    @property
    def corrections(self) -> list[Correction]:
        return [scene.correction for scene in self.scenes.values() if scene.correction]

    @property
    def needs_update(self) -> bool:
        return any(scene.key not in self.reread for scene in self.changed)

    @property
    def open_conflicts(self) -> int:
        return sum(bool(c.conflict and not c.chosen) for s in self.changed for c in s.changes)

    @property
    def digest(self) -> str:
        """Of all that was shown, whoever wins the conflicts."""
        shown = [
            (scene.id, scene.version, [(c.line, c.before, c.after) for c in scene.changes])
            for scene in self.changed
        ]
        return hashlib.sha256(repr(shown).encode()).hexdigest()[:32]
