"""Whom a file's speakers are in the project, where people may have been renamed or merged."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice, product

from annotator.corpus import text
from annotator.corpus.cast import MergeMap, characters, fold
from annotator.corpus.models import Entity, Project
from annotator.corpus.text_versions import Line
from annotator.exchange.formats import speakers
from annotator.exchange.importing import cast_lists
from annotator.exchange.importing.copies.alignment import align
from annotator.exchange.importing.copies.merging import Speaker
from models_ml import scenes as plain

_GUESSES = 64


class Cast:
    def __init__(self, project: Project, listed: Sequence[plain.Character]) -> None:
        self.resolve = MergeMap(project)
        members = Entity.objects.filter(project=project, scene=None)
        self.names: dict[int, str] = dict(members.values_list("id", "name"))
        ids = {name: pk for pk, name in self.names.items()}
        ids |= {name: entity.pk for name, entity in cast_lists.match(project, listed).items()}
        aliases = cast_lists.aliases([*characters(project, merged_names=False), *listed])
        ids = {alias: ids[name] for alias, name in aliases.items() if name in ids} | ids
        self.ids = {fold(name): pk for name, pk in ids.items()} | ids
        #: Names that were read last time as a member who no longer has them.
        self.renamed: dict[str, int] = {}

    def id_of(self, name: str) -> int | None:
        return self.renamed.get(name) or self.ids.get(name) or self.ids.get(fold(name))

    def with_present_names(self, scene: plain.Scene) -> plain.Scene:
        names = {old: self.names[pk] for old, pk in self.renamed.items() if old not in scene.people}
        renamed = names and names.keys() & speakers.every_name(scene)
        return speakers.rename_in(scene, names) if renamed else scene


class SceneSpeakers:
    """Of one stored scene, and the file's copy of it."""

    def __init__(self, cast: Cast, scene: plain.Scene, episode: str, own: dict[int, str]) -> None:
        """`own` has those of the scene's GENERIC people who speak in it."""
        self._cast, self._scene, self._own = cast, scene, own
        self._resolve = cast.resolve.within(episode)
        self._ids = {fold(name): pk for pk, name in sorted(own.items(), reverse=True)}
        for name in scene.people:
            # An export numbers a person who has a cast member's name.
            bare, _, number = name.rpartition(" ")
            if number.isdecimal() and bare in cast.ids and fold(bare) in self._ids:
                self._ids.setdefault(fold(name), self._ids[fold(bare)])

    def id_of(self, speaker: Speaker) -> Speaker:
        if isinstance(speaker, int):
            return speaker
        in_cast = None if speaker in self._scene.people else self._cast.id_of(speaker)
        return self._ids.get(fold(speaker)) or in_cast or speaker

    def who(self, speakers: Iterable[Speaker]) -> frozenset[Speaker]:
        found = map(self.id_of, speakers)
        return frozenset(self._resolve.one(s) if isinstance(s, int) else fold(s) for s in found)

    def names(self, speakers: Iterable[Speaker]) -> list[str]:
        found = (self._resolve.one(s) if isinstance(s, int) else s for s in speakers)
        return list(dict.fromkeys(map(self._name, found)))

    def _name(self, speaker: Speaker) -> str:
        if isinstance(speaker, str):
            return speaker
        return self._own.get(speaker) or self._cast.names.get(speaker, "")

    def find_renamed(self, as_read: Sequence[Line], digest: str) -> None:
        """A name that now stands on someone's lines may be a correction, or what the file always
        called them. The digest was made with the names as read, so it can tell."""
        spoke = {s for line in as_read for s in line["speakers"]}
        named = {name for turn in self._scene.utterances for name in turn.speakers}
        if self.who(named) == self.who(spoke) and not self._has_other_speakers(as_read):
            return
        guesses = {speaker: {self._name(speaker): None} for speaker in spoke}
        for speaker, names in self._in_their_place(as_read).items():
            likely = (n for name, _ in names.most_common(2) for n in (name, name.title()))
            if self.who([names.most_common(1)[0][0]]) != self.who([speaker]):
                guesses[speaker] = dict.fromkeys(likely) | guesses[speaker]
        if all(len(names) == 1 for names in guesses.values()):
            return
        turns = [plain.Utterance("", (), line["text"], line["sentences"]) for line in as_read]
        for choice in islice(product(*guesses.values()), _GUESSES):
            called = dict(zip(guesses, choice, strict=True))
            said = (
                replace(turn, speakers=tuple(called[s] for s in line["speakers"]))
                for turn, line in zip(turns, as_read, strict=True)
            )
            if text.digest(plain.Scene("", "", tuple(said))) == digest:
                self._note({fold(name): speaker for speaker, name in called.items()}, named)
                return

    def _has_other_speakers(self, as_read: Sequence[Line]) -> bool:
        both = zip(as_read, self._scene.utterances, strict=False)
        return any(self.who(line["speakers"]) != self.who(turn.speakers) for line, turn in both)

    def _in_their_place(self, as_read: Sequence[Line]) -> dict[Speaker, Counter[str]]:
        turns = self._scene.utterances
        pairs = align([line["text"] for line in as_read], [turn.text for turn in turns]).pairs
        found: dict[Speaker, Counter[str]] = defaultdict(Counter)
        for j, i in pairs.items():
            for speaker, name in zip(as_read[i]["speakers"], turns[j].speakers, strict=False):
                found[speaker][name] += 1
        return found

    def _note(self, as_read: dict[str, Speaker], named: set[str]) -> None:
        for name in named:
            pk = as_read.get(fold(name))
            if isinstance(pk, int) and self.who([name]) != self.who([pk]):
                self._ids[fold(name)] = pk
                if pk in self._cast.names and name not in self._scene.people:
                    self._cast.renamed[name] = pk
