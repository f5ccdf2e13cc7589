"""Finds a raw file in the project by its words.

A scene's id follows its text as it was read. Another release, another choice in the preview or
another file name gives the same words other ids and other cuts, and must not store them again.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from annotator.corpus.models import Project, Scene, SceneText
from annotator.exchange.formats import files, segmentation
from annotator.exchange.formats.parsed_file import ParsedFile
from annotator.exchange.importing import stored_text
from annotator.exchange.importing.stored_text import DISTINCTIVE, State, StoredText
from annotator.lib.batches import batches
from models_ml import scenes as plain

_RAW_KEY = re.compile(r"_[0-9a-f]{8}(?:_\d+)?$")
#: The shares of an episode's words that make it a copy. Two episodes may well share a scene.
_NEARLY_ALL, _MOST = 0.8, 0.6
#: In words. Fewer new ones inside stored text are a correction, and no scene of their own.
_SHORTEST_INSERTION = 50


class _Row(NamedTuple):
    id: int
    key: str
    episode: str
    work: str
    title: str
    part_of: str


@dataclass
class Copy:
    """What the project has of one file."""

    #: The stored scenes of its episodes.
    rows: list[_Row] = field(default_factory=list)
    #: For each scene that is stored under other ids, the runs of its lines that are new.
    new_lines: dict[str, list[range]] = field(default_factory=dict)

    def without_stored(self, corpus: plain.Corpus) -> plain.Corpus:
        # New lines of a stored scene are a part of it, and so share its split.
        wholes = {_whole(row.title): row.part_of or row.key for row in self.rows if row.title}
        scenes = [
            replace(each, part_of=wholes.get(_whole(each.title), each.part_of))
            if each.part_of or each is not scene
            else each
            for scene in corpus.scenes
            for each in self._new(scene)
        ]
        return replace(corpus, scenes=tuple(scenes), cast=corpus.cast if scenes else ())

    def _new(self, scene: plain.Scene) -> list[plain.Scene]:
        runs = self.new_lines.get(scene.id)
        return [scene] if runs is None else [segmentation.excerpt(scene, run) for run in runs]


def _whole(title: str) -> str:
    return re.sub(r" \(\d+ of \d+\)$", "", title)


class _Episode:
    """Of a file."""

    def __init__(self, parsed: ParsedFile, scenes: list[plain.Scene]) -> None:
        self.parsed, self.scenes, self.name = parsed, scenes, scenes[0].episode
        self.turns = [turn for scene in scenes for turn in scene.utterances]
        self.sizes = [
            len(stored_text.words(turn.text)) * bool(turn.sentences) for turn in self.turns
        ]
        self.states = [State.NEW] * len(self.turns)
        self.rows: list[_Row] = []

    def openings(self) -> set[int]:
        said = (each for turn in self.turns for each in stored_text.sentences(turn.text))
        return {hash(each[:DISTINCTIVE]) for each in said if len(each) >= DISTINCTIVE}

    def compare(self, rows: list[_Row]) -> None:
        if all(state == State.STORED for state in self.states):
            return
        stored = StoredText(_texts(rows))
        states = stored.compare([stored_text.sentences(turn.text) for turn in self.turns])
        held = [n for n, state in enumerate(states) if state == State.STORED]
        of_file = sum(self.sizes[n] for n in held) / max(1, sum(self.sizes))
        of_stored = sum(len(stored_text.words(self.turns[n].text)) for n in held) / (
            len(stored.words) or 1
        )
        named = rows[0].episode == self.name
        grown = of_stored >= _NEARLY_ALL and (named or of_file >= 0.5)
        if of_file >= _NEARLY_ALL or grown or (named and min(of_file, of_stored) >= _MOST):
            self.states = list(map(max, self.states, states))
            self.rows += rows


def find(project: Project | None, parsed_files: Sequence[ParsedFile]) -> dict[int, Copy]:
    """By the `id` of each file that is a copy. Its notes and doubts say what is left out."""
    stored: defaultdict[str, list[_Row]] = defaultdict(list)
    for values in (
        Scene.objects.filter(project=project).order_by("position").values_list(*_Row._fields)
    ):
        if _RAW_KEY.search((row := _Row(*values)).key):
            stored[row.episode].append(row)
    keys = {row.key for rows in stored.values() for row in rows}
    episodes = [
        _Episode(parsed, scenes)
        for parsed in parsed_files
        if keys and parsed.format in files.RAW
        for scenes in (list(some) for _, some in groupby(parsed.corpus.scenes, lambda s: s.episode))
        if any(scene.id not in keys for scene in scenes)
    ]
    for episode, rows in _candidates(episodes, stored):
        episode.compare(rows)
    copies: defaultdict[int, Copy] = defaultdict(Copy)
    for episode in episodes:
        if episode.rows:
            copies[id(episode.parsed)].rows += episode.rows
            copies[id(episode.parsed)].new_lines |= _new_lines(episode, keys)
    return dict(copies)


def _candidates(
    episodes: list[_Episode], stored: dict[str, list[_Row]]
) -> Iterator[tuple[_Episode, list[_Row]]]:
    """Those of one name, and then those where two scenes from the middle have much in common."""
    yield from ((each, stored[each.name]) for each in episodes if each.name in stored)
    with_opening: defaultdict[int, list[_Episode]] = defaultdict(list)
    for episode in episodes:
        for opening in episode.openings():
            with_opening[opening].append(episode)
    for name, rows in stored.items() if with_opening else ():
        text = " ".join(_texts(list({rows[len(rows) // 3], rows[len(rows) * 2 // 3]})))
        said = stored_text.words(text)
        runs = {hash(said[at : at + DISTINCTIVE]) for at in range(len(said))}
        shared = Counter(episode for run in runs for episode in with_opening.get(run, ()))
        enough = sum(len(each) >= DISTINCTIVE for each in stored_text.sentences(text)) / 5
        yield from ((e, rows) for e, count in shared.items() if count > enough and e.name != name)


def _texts(rows: list[_Row]) -> Iterator[str]:
    for ids in batches([row.id for row in rows], 200):
        texts = dict(SceneText.objects.filter(pk__in=ids).values_list("pk", "utterances"))
        yield from (turn["text"] for pk in ids for turn in texts.get(pk, ()))


def _new_lines(episode: _Episode, keys: set[str]) -> dict[str, list[range]]:
    found, end = {}, 0
    notes, doubts = episode.parsed.notes, episode.parsed.doubts
    for scene in episode.scenes:
        start, end = end, end + len(scene.utterances)
        states, sizes = episode.states[start:end], episode.sizes[start:end]
        spoken = [n for n, turn in enumerate(scene.utterances) if turn.sentences]
        if scene.id in keys or all(states[n] == State.NEW for n in spoken):
            continue
        found[scene.id] = runs = list[range]()
        notes.count(
            f"Scenes that are here already, in “{episode.rows[0].episode}”, stay as they are"
        )
        for is_new, group in groupby(spoken, key=lambda n: states[n] == State.NEW):
            run = list(group)
            # Lines that go on in a new scene, or end the episode, are an addition however few.
            edge = run[-1] == spoken[-1] and _next_is_new(episode, end)
            if is_new and (edge or sum(sizes[n] for n in run) >= _SHORTEST_INSERTION):
                runs.append(range(run[0], run[-1] + 1))
                continue
            for n in run:
                if states[n] != State.STORED:
                    message = "Lines that differ from the stored text are not imported"
                    doubts.count(message, example=" ".join(scene.utterances[n].text.split()))
    return found


def _next_is_new(episode: _Episode, end: int) -> bool:
    later = (n for n in range(end, len(episode.turns)) if episode.turns[n].sentences)
    return next((episode.states[n] == State.NEW for n in later), True)
