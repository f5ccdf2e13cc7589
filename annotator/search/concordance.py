"""Finding words in the text. It reads no label, so `blindness` has nothing to ask or record."""

from collections.abc import Iterator
from functools import cached_property
from itertools import compress, islice
from typing import Any, NamedTuple

from django.db.models import Q, Value
from django.db.models.functions import StrIndex

from annotator.corpus import text
from annotator.corpus.cast import MergeMap
from annotator.corpus.labels import pack
from annotator.corpus.models import Project, Scene
from annotator.lib.errors import Refused
from annotator.search.models import SearchText
from annotator.search.names import Names
from annotator.search.terms import Phrase

#: On each side of a hit.
_CONTEXT_CHARACTERS = 70
#: With more ids behind a speaker, asking the database for each costs more than it saves.
_MOST_IDS_ASKED = 8


class _SceneHits(NamedTuple):
    position: int
    scene_id: int
    hits: int


class _Hit(NamedTuple):
    utterance: int
    start: int
    end: int


class _Speaks(dict[str, bool]):
    """For a row of `SearchText.speakers`, whether it has one of these ids. Few rows differ."""

    def __init__(self, ids: frozenset[int]) -> None:
        self.packed = [pack([pk]) for pk in ids]

    def __missing__(self, row: str) -> bool:
        self[row] = any(each in row for each in self.packed)
        return self[row]


class _Speaker:
    """One person, under whichever stored ids mean them after merges and splits."""

    def __init__(self, project: Project, entity_id: int) -> None:
        self._merges = MergeMap(project)
        self._entity_id = self._merges.one(entity_id)
        self.ids = self._merges.behind([self._entity_id])
        self._by_ids: dict[frozenset[int], _Speaks] = {}
        self._by_episode: dict[str, _Speaks] = {}

    def within(self, episode: str) -> _Speaks:
        if episode not in self._by_episode:
            resolve = self._merges.within(episode)
            ids = frozenset(pk for pk in self.ids if resolve.one(pk) == self._entity_id)
            self._by_episode[episode] = self._by_ids.setdefault(ids, _Speaks(ids))
        return self._by_episode[episode]


class Concordance:
    """Every hit in story order, for a paginator to count and slice. Without words, a line is a hit.

    The index gives each scene's count, and only the scenes of a slice are read as written.
    """

    def __init__(
        self, project: Project, words: str = "", speaker: int | None = None, episode: str = ""
    ) -> None:
        self._project, self._episode = project, episode
        phrase = Phrase(words)
        self._phrase = phrase if phrase.literal else None
        self._speaker = _Speaker(project, speaker) if speaker else None
        if not (self._phrase or self._speaker):
            raise Refused("Type some words to look for, or choose a speaker.")

    def __len__(self) -> int:
        return sum(scene.hits for scene in self._scenes)

    def __getitem__(self, wanted: slice) -> list[dict[str, Any]]:
        bounds, passed = {}, 0
        for _, scene_id, hits in self._scenes:
            if max(passed, wanted.start) < min(passed + hits, wanted.stop):
                bounds[scene_id] = max(wanted.start - passed, 0), min(wanted.stop - passed, hits)
            passed += hits
        # One that was corrected or removed since it was counted may give fewer.
        scenes = Scene.objects.filter(pk__in=bounds).select_related("text").order_by("position")
        names = Names(self._project, scenes)
        return [
            _describe(scene, hit, names)
            for scene in scenes
            for hit in islice(self._hits(scene), *bounds[scene.pk])
        ]

    @cached_property
    def _scenes(self) -> list[_SceneHits]:
        rows = SearchText.objects.filter(scene__project=self._project, scene__hidden_by=None)
        if self._episode:
            rows = rows.filter(scene__episode=self._episode)
        if self._phrase:
            # Quicker than LIKE.
            rows = rows.alias(at=StrIndex("words", Value(self._phrase.literal))).filter(at__gt=0)
        if self._speaker and len(self._speaker.ids) <= _MOST_IDS_ASKED:
            speaks = Q()
            for pk in self._speaker.ids:
                speaks |= Q(speakers__contains=pack([pk]))
            rows = rows.filter(speaks)
        columns = ["words"] if self._phrase else []
        columns += ["scene__episode", "speakers"] if self._speaker else []
        found = rows.values_list("scene__position", "scene_id", *columns, named=True)
        return sorted(
            _SceneHits(row.scene__position, row.scene_id, hits)
            for row in found.iterator(2000)
            if (hits := self._count(row))
        )

    def _count(self, row: Any) -> int:
        if not self._speaker:
            return self._phrase.count(row.words) if self._phrase else 0
        speaks = self._speaker.within(row.scene__episode)
        theirs = map(speaks.__getitem__, row.speakers.split("\n"))
        if not self._phrase:
            return sum(theirs)
        return self._phrase.count("\n".join(compress(row.words.split("\n"), theirs)))

    def _hits(self, scene: Scene) -> Iterator[_Hit]:
        for index, turn in enumerate(scene.text.utterances):
            if self._speaker and not self._speaker.within(scene.episode)[pack(turn["speakers"])]:
                continue
            for start, end in self._phrase.places(turn["text"]) if self._phrase else [(0, 0)]:
                yield _Hit(index, start, end)


def _describe(scene: Scene, hit: _Hit, names: Names) -> dict[str, Any]:
    turn = scene.text.utterances[hit.utterance]
    written = turn["text"].replace("\n", " ")
    room = _CONTEXT_CHARACTERS * (1 if hit.end else 3)
    before, after = written[max(hit.start - room, 0) : hit.start], written[hit.end : hit.end + room]
    # Cut between words, where the script has spaces.
    if hit.start > room:
        before = "… " + (before.partition(" ")[2] or before)
    if hit.end + room < len(written):
        after = (after.rpartition(" ")[0] or after) + " …"
    return {
        "scene": text.heading(scene),
        "utterance": hit.utterance,
        "speakers": names(scene, turn["speakers"]),
        "before": before,
        "words": written[hit.start : hit.end],
        "after": after,
    }
