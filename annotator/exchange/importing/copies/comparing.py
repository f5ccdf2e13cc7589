"""Sets each scene of an import that the project has already against its text as read."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise, takewhile

from annotator.corpus.cast import characters
from annotator.corpus.language import lexicon_of
from annotator.corpus.models import Entity, Project, Scene
from annotator.corpus.text_versions import TextVersion
from annotator.exchange.importing.copies import as_read, mentions, rereading
from annotator.exchange.importing.copies.as_read import Known
from annotator.exchange.importing.copies.differences import Differences, SceneUpdate, UpdateChoices
from annotator.exchange.importing.copies.recognition import Copy
from annotator.exchange.importing.copies.scene_merge import SceneMerge
from annotator.exchange.importing.copies.speakers import Cast, SceneSpeakers
from annotator.lib.batches import batches
from annotator.lib.errors import Conflict, Refused
from models_ml import scenes as plain
from models_ml.model import Progress
from models_ml.names import NameIndex

_BATCH = 100
_STEP = "Comparing scenes"


class Comparison:
    def __init__(
        self,
        project: Project,
        known: Mapping[str, Known],
        listed: Sequence[plain.Character],
        copies: Collection[Copy],
        choices: UpdateChoices,
    ) -> None:
        """`known` has all of the project's scenes, and `listed` is the files' cast."""
        self._project, self._known, self._choices, self._copies = project, known, choices, copies
        self._copy_of = {key: copy for copy in copies for key in copy.known}
        if any(known.get(key) != copy.known[key] for key, copy in self._copy_of.items()):
            raise Conflict("The project's scenes changed while the files were read. Try again.")
        self.cast = Cast(project, listed)
        self.differences = Differences()

    def run(
        self,
        scenes: Sequence[plain.Scene],
        digests: Mapping[str, str],
        labelled: Collection[str],
        are_answers: bool,
        progress: Progress,
    ) -> list[plain.Scene]:
        """Returns them with their people's present names, and their mentions in stored text."""
        stored = [scene for scene in scenes if scene.id in self._known]
        differing = [
            scene
            for scene in stored
            if (known := self._known[scene.id]).digest != digests[scene.id]
            or scene.title not in ("", known.title)
            or (known.version and scene.id in labelled)
        ]
        self._check_ids(differing, digests)
        self._find_renamed(stored, differing, progress)
        placed = {}
        for row, scene, speakers in self._loaded(differing, progress):
            known, copy = self._known[scene.id], self._copy_of.get(scene.id)
            beyond = copy.beyond.get(scene.id, (0, 0)) if copy else None
            merge, newest = SceneMerge(row, known, scene, speakers, beyond), row.text.version
            # An export is about the text of its day, and so are answers that were made on one.
            earliest = 0 if are_answers and scene.id in labelled else known.version
            is_export = not copy and merge.is_version(range(newest, earliest - 1, -1))
            version = merge.text
            if not is_export and (update := merge.update(self._choices, self._name_index)):
                self.differences.scenes[scene.id] = update
                version = version.after(update.correction) if update.correction else version
            if scene.id in labelled and (version.number or scene.tokens_only):
                placed[scene.id] = self._placed(scene, merge, version)
        self._find_reread()
        self._find_lacking(stored)
        return [self.cast.with_present_names(placed.get(scene.id, scene)) for scene in scenes]

    @cached_property
    def _name_index(self) -> NameIndex:
        return NameIndex(characters(self._project), lexicon_of(self._project))

    def _check_ids(self, scenes: Sequence[plain.Scene], digests: Mapping[str, str]) -> None:
        """Ids that were counted anew would give each scene's answers to its neighbour's text."""
        rows = [self._known[scene.id] for scene in scenes if scene.id not in self._copy_of]
        changed = {row.digest: row.key for row in rows if row.digest != digests[row.key]}
        for key in changed.values():
            if other := changed.get(digests[key]):
                raise Refused(
                    f"Scene {key} has the text that is stored as {other}. Scenes match by id: "
                    "leave each stored scene its own, and give a new scene a new one."
                )

    def _loaded(
        self, scenes: Sequence[plain.Scene], progress: Progress
    ) -> Iterator[tuple[Scene, plain.Scene, SceneSpeakers]]:
        for done, some in enumerate(batches(scenes, _BATCH)):
            progress(done * _BATCH / len(scenes), _STEP)
            ids = [self._known[scene.id].id for scene in some]
            rows = Scene.objects.select_related("text", "as_read").in_bulk(ids)
            people: defaultdict[int, dict[int, str]] = defaultdict(dict)
            own = Entity.objects.filter(scene_id__in=ids).values_list("scene_id", "id", "name")
            for scene_id, pk, name in own:
                people[scene_id][pk] = name
            for pk, scene in zip(ids, some, strict=True):
                if not (row := rows.get(pk)):
                    raise Conflict("A scene was removed while the files were read. Try again.")
                spoke = TextVersion.of(row.text).speakers_ever()
                spoke |= self.cast.resolve(spoke)
                speaking = {who: name for who, name in people[pk].items() if who in spoke}
                speakers = SceneSpeakers(self.cast, scene, row.episode, speaking)
                speakers.find_renamed(as_read.lines_of(row), self._known[scene.id].digest)
                yield row, scene, speakers

    def _find_renamed(
        self, stored: Sequence[plain.Scene], differing: Sequence[plain.Scene], progress: Progress
    ) -> None:
        """For each name that nobody has, a scene or two that were read with it."""
        changed = {scene.id for scene in differing}
        witnesses: defaultdict[str, list[plain.Scene]] = defaultdict(list)
        for scene in sorted(stored, key=lambda scene: scene.id in changed):
            for name in {name for turn in scene.utterances for name in turn.speakers}:
                if name not in scene.people and not self.cast.id_of(name):
                    witnesses[name].append(scene)
        scenes = {scene.id: scene for some in witnesses.values() for scene in some[:2]}
        for _ in self._loaded(list(scenes.values()), progress):
            pass

    def _placed(self, scene: plain.Scene, merge: SceneMerge, newest: TextVersion) -> plain.Scene:
        versions = [merge.said(newest.at(n).utterances) for n in range(newest.number + 1)]
        lexicon = lexicon_of(self._project)
        version, found = mentions.place(merge.mentions, merge.file, versions, lexicon)
        self.differences.text_versions[scene.id] = version
        self.differences.left_out += len(scene.mentions) - len(found)
        return replace(scene, mentions=found)

    def _find_reread(self) -> None:
        for copy in self._copies:
            found = (self.differences.scenes.get(key) for key in copy.known)
            updates = [update for update in found if update]
            if updates and _is_only_reread(copy, updates):
                self.differences.reread |= {update.key for update in updates}
                if not self._choices.update:
                    self.differences.waiting |= set(_found_by_rereading(copy, updates))

    def _find_lacking(self, stored: Sequence[plain.Scene]) -> None:
        held = {scene.id: self._known[scene.id] for scene in stored}
        episodes = {(row.episode, row.work) for row in held.values()}
        others = (row for key, row in self._known.items() if key not in held)
        found = self.differences
        found.lacking = [row.id for row in others if (row.episode, row.work) in episodes]
        found.kept = sum(row.corrected_since for row in held.values())
        found.partial = [
            copy.known[key].id
            for copy in self._copies
            for key, counts in copy.beyond.items()
            if any(counts)
        ]
        order = {key: n for n, key in enumerate(self._known)}
        found.reordered = any(
            a.episode == b.episode and order[a.key] > order[b.key]
            for a, b in pairwise(held.values())
        )


def _found_by_rereading(copy: Copy, updates: Sequence[SceneUpdate]) -> Iterator[str]:
    """The keys of new scenes that the file may well have had all along."""
    if any(row.sha256 == copy.parsed.sha256 for row in copy.known.values()):
        yield from (key for key in copy.keys if key not in copy.known)
    elif not all(rereading.is_cosmetic(each) for update in updates for each in update.differences):
        # The first release left out what came before the first name that it recognised.
        yield from takewhile(lambda key: key not in copy.known, copy.keys)


def _is_only_reread(copy: Copy, updates: Sequence[SceneUpdate]) -> bool:
    unrecorded: list[rereading.Difference] = []
    for update in updates:
        known = copy.known[update.key]
        differences = [each for each in update.differences if not rereading.is_cosmetic(each)]
        if known.sha256 is None and not known.version:
            is_first = update.key == next(iter(copy.known))
            unrecorded += (each._replace(leads=each.leads and is_first) for each in differences)
        elif known.sha256 != copy.parsed.sha256 and (differences or update.retitled):
            return False
    return not unrecorded or rereading.is_first_releases(unrecorded, copy)
