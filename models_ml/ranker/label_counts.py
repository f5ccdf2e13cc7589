"""What earlier labels say about the cast: counts by name, kept apart from the learned weights.

A key is saved with the model. `mentions` counts all labels; the others count the scenes in which:

    scenes                      (every scene)
    in NAME                     NAME speaks or is mentioned
    speaks NAME, absent NAME    NAME speaks, or is only mentioned
    with SPEAKER NAME           both speak
    male NAME, female NAME      a word of that gender means NAME
    word WORD [NAME]            a name or noun ends in WORD [and means NAME]
    says SPEAKER WORD [NAME]    the same, when SPEAKER says it
    we SPEAKER [NAME]           SPEAKER says "we" [and includes NAME]
    about SPEAKER NAME          SPEAKER mentions NAME, who does not speak
    group NAME                  NAME speaks or is mentioned, and is a group
    scene's group WORD          a noun that ends in WORD means a group of that scene only
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Self

from models_ml.lexicon import Kind, Lexicon
from models_ml.names import speakers_of
from models_ml.scenes import RESERVED, Scene

Key = tuple[str, ...]

#: With fewer episodes than this, leaving one out would leave too little.
_MIN_EPISODES = 5
_RECENT_EPISODES = 3


class LabelCounts:
    def __init__(
        self,
        counts: Mapping[Key, int],
        episodes: Mapping[str, Sequence[str]],
        left_out: Mapping[Key, int] | None = None,
    ) -> None:
        self._counts = counts
        self._episodes = episodes
        self._left_out = left_out or {}

    @classmethod
    def of(cls, scenes: Sequence[Scene], lexicon: Lexicon) -> Self:
        episodes: defaultdict[str, set[str]] = defaultdict(set)
        for scene in scenes:
            episodes[scene.episode] |= set(scene.names()) - scene.people - RESERVED
        return cls(_count(scenes, lexicon), {key: sorted(names) for key, names in episodes.items()})

    def without(self, scenes: Sequence[Scene], lexicon: Lexicon) -> "LabelCounts":
        """As if these scenes had no labels yet, which is how new scenes will look."""
        return LabelCounts(self._counts, self._episodes, _count(scenes, lexicon))

    def count(self, *key: str) -> int:
        return self._counts.get(key, 0) - self._left_out.get(key, 0)

    def recent(self, episode: str) -> list[Sequence[str]]:
        """Who was in the labelled episodes just before this one, latest first."""
        earlier = [key for key in self._episodes if _natural(key) < _natural(episode)]
        earlier.sort(key=_natural, reverse=True)
        return [self._episodes[key] for key in earlier[:_RECENT_EPISODES]]

    def names(self) -> list[str]:
        return [key[1] for key in self._counts if key[0] == "in"]

    def to_json(self) -> dict[str, Any]:
        return {"counts": [[*k, n] for k, n in self._counts.items()], "episodes": self._episodes}

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        counts = {tuple(key): int(count) for *key, count in saved["counts"]}
        return cls(counts, {**saved["episodes"]})


def folds(scenes: Sequence[Scene]) -> list[list[int]]:
    """Positions of the scenes that are left out together: an episode, or in a small corpus one."""
    episodes: defaultdict[str, list[int]] = defaultdict(list)
    for number, scene in enumerate(scenes):
        episodes[scene.episode].append(number)
    if len(episodes) >= _MIN_EPISODES:
        return list(episodes.values())
    return [[number] for number in range(len(scenes))]


@lru_cache(maxsize=4096)
def _natural(text: str) -> list[str]:
    """Sorts "episode 9" before "episode 10"."""
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", text)]


def _count(scenes: Sequence[Scene], lexicon: Lexicon) -> Counter[Key]:
    """Each fact counts once a scene, so that one long talk about someone does not outweigh all."""
    counts = Counter(key for scene in scenes for key in sorted(set(_facts(scene, lexicon))))
    counts["mentions",] = sum(len(scene.mentions) for scene in scenes)
    return counts


def _facts(scene: Scene, lexicon: Lexicon) -> Iterable[Key]:
    speakers = speakers_of(scene)
    yield ("scenes",)
    for name in set(scene.names()) - scene.people - RESERVED:
        yield ("in", name)
        yield ("speaks" if name in speakers else "absent", name)
        if name in scene.groups:
            yield ("group", name)
        if name in speakers:
            yield from (("with", other, name) for other in speakers)
    for mention in scene.mentions:
        words = scene.words(mention.span)
        kind, word = lexicon.kind_of(words), lexicon.head(words)
        gender = None if mention.plural else lexicon.gender_of(words)
        said_by = scene.utterances[mention.span.utterance].speakers
        if kind in (Kind.NAME, Kind.NOUN):
            yield ("word", word)
            yield from (("says", speaker, word) for speaker in said_by)
            if any(name in scene.groups for name in mention.entities & scene.people):
                yield ("scene's group", word)
        meant = scene.groups.named(mention.entities) | scene.groups.expanded(mention.entities)
        for name in meant - scene.people:
            if gender and name not in RESERVED:
                yield (gender.value, name)
            if kind in (Kind.NAME, Kind.NOUN):
                yield ("word", word, name)
                yield from (("says", speaker, word, name) for speaker in said_by)
            if kind is Kind.FIRST_PLURAL:
                yield from (("we", speaker, name) for speaker in said_by)
                yield from (("we", speaker) for speaker in said_by)
            elif name not in speakers:
                yield from (("about", speaker, name) for speaker in said_by)
