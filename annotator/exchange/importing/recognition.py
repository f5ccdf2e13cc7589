"""Finds a raw file's scenes in the project by their words.

A scene's id follows its text as it was read. Another release, another choice in the preview or
another file name gives the same words other ids and other cuts, and must not store them again.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from annotator.corpus.models import Project, Scene, SceneText
from annotator.corpus.spelling import blank_directions
from annotator.exchange.formats import segmentation
from annotator.lib.batches import batches
from models_ml import scenes as plain

_WORD = re.compile(r"[\u2e80-\u9fff]|[^\W_\u2e80-\u9fff]+")
_SENTENCE_END = re.compile(r"[.!?…。！？]")
_RAW_KEY = re.compile(r"_[0-9a-f]{8}(?:_\d+)?$")
#: In words. Shorter sentences are in every work.
_SHORTEST = 3
#: Under another name, this share of the file, or of a stored episode, makes it the same work.
#: Two episodes may well share a scene.
_SAME_WORK = 0.8
#: In words: what follows the stored text of a file that has grown, as against a changed line.
_SHORTEST_ADDITION = 20

Words = tuple[str, ...]


@dataclass
class Recognised:
    #: What is left to import.
    corpora: list[plain.Corpus]
    scenes: int = 0
    #: Sentences of those scenes that the stored text lacks.
    differing: list[str] = field(default_factory=list)


class _Sentences:
    """The sentences of some files, to be looked for in stored text whatever stands between them:
    an earlier reading may have left names, times and line numbers there."""

    def __init__(self, files: dict[int, Iterable[plain.Scene]]) -> None:
        self.files: defaultdict[int, set[int]] = defaultdict(set)
        self.file_sizes: Counter[int] = Counter()
        self._lengths: defaultdict[int, set[int]] = defaultdict(set)
        for number, scenes in files.items():
            for words in (w for s in scenes for turn in s.utterances for w in _sentences(turn)):
                self.file_sizes[number] += len(words) * (number not in self.files[hash(words)])
                self.files[hash(words)].add(number)
                self._lengths[hash(words[:_SHORTEST])].add(len(words))

    def find(self, scene_ids: Sequence[int]) -> tuple[dict[int, int], int]:
        """The length of each one that these scenes hold, and that of all their distinct ones."""
        found: dict[int, int] = {}
        stored: dict[int, int] = {}
        for ids in batches(scene_ids, 200):
            texts = SceneText.objects.filter(pk__in=ids).values_list("utterances", flat=True)
            for text in ("\n".join(turn["text"] for turn in turns) for turns in texts):
                spoken = [w for turn in text.split("\n") for w in _words(blank_directions(turn))]
                for words in {_words(text), tuple(w for w in spoken if not w.isdigit())}:
                    found |= self._in(words)
                stored |= {hash(words): len(words) for words in _split(blank_directions(text))}
        return found, sum(stored.values())

    def _in(self, words: Words) -> dict[int, int]:
        return {
            key: length
            for at in range(len(words))
            for length in self._lengths.get(hash(words[at : at + _SHORTEST]), ())
            if (key := hash(words[at : at + length])) in self.files
        }


def _words(text: str) -> Words:
    return tuple(_WORD.findall(text.casefold()))


def _split(text: str) -> Iterator[Words]:
    return (w for w in map(_words, _SENTENCE_END.split(text)) if len(w) >= _SHORTEST)


def _sentences(turn: plain.Utterance) -> Iterator[Words]:
    return _split(blank_directions(turn.text) if turn.sentences else "")


def recognise(
    project: Project, corpora: Sequence[plain.Corpus], heartbeat: Callable[[], None]
) -> Recognised:
    episodes: defaultdict[str, list[int]] = defaultdict(list)
    keys = set()
    rows = Scene.objects.filter(project=project).order_by("position")
    for pk, key, episode in rows.values_list("id", "key", "episode"):
        if _RAW_KEY.search(key):
            episodes[episode].append(pk)
            keys.add(key)
    files = {
        number: corpus.scenes
        for number, corpus in enumerate(corpora)
        if keys and _is_raw(corpus) and any(scene.id not in keys for scene in corpus.scenes)
    }
    result = Recognised(list(corpora))
    for number, stored in _stored_sentences(files, episodes, heartbeat).items():
        scenes = tuple(_new_scenes(files[number], keys, stored, result))
        cast = corpora[number].cast if scenes else ()
        result.corpora[number] = replace(corpora[number], scenes=scenes, cast=cast)
    return result


def _is_raw(corpus: plain.Corpus) -> bool:
    return all(
        not scene.mentions and segmentation.id_follows_text(scene) for scene in corpus.scenes
    )


def _stored_sentences(
    files: dict[int, tuple[plain.Scene, ...]],
    episodes: dict[str, list[int]],
    heartbeat: Callable[[], None],
) -> dict[int, set[int]]:
    """For each file that the project has a copy of, those of its sentences that the copy holds."""
    if not files:
        return {}
    sentences = _Sentences(dict(files))
    named = {(number, scene.episode) for number, scenes in files.items() for scene in scenes}
    names = {episode for _, episode in named}
    stored: defaultdict[int, set[int]] = defaultdict(set)
    for episode, ids in episodes.items():
        heartbeat()
        if episode not in names:  # Two scenes from its middle show whether it is worth reading.
            found, size = sentences.find(list({ids[len(ids) // 3], ids[len(ids) * 2 // 3]}))
            if sum(found.values()) <= size / 5:
                continue
        found, size = sentences.find(ids)
        shared: Counter[int] = Counter()
        for key, length in found.items():
            shared.update(dict.fromkeys(sentences.files[key], length))
        for number, words in shared.items():
            same = words >= _SAME_WORK * min(size, sentences.file_sizes[number])
            if same or (number, episode) in named:
                stored[number] |= found.keys()
    return stored


def _new_scenes(
    scenes: Sequence[plain.Scene], keys: set[str], stored: set[int], result: Recognised
) -> Iterator[plain.Scene]:
    """With those that match by id, which the plan knows what to do with."""
    follows_stored = False
    for scene in scenes:
        if scene.id in keys:
            follows_stored = True
            yield scene
            continue
        said = [(n, words) for n, turn in enumerate(scene.utterances) for words in _sentences(turn)]
        held = [(n, words) for n, words in said if hash(words) in stored]
        mostly = _size(held) > _size(said) / 2
        follows_stored = mostly or (follows_stored and held[:3] == said[:3])
        if not follows_stored:
            yield scene
            continue
        # A short sentence may come again by chance in what was added.
        last = max((n for n, words in held if len(words) > 5 or mostly), default=0)
        added = [(n, words) for n, words in said if n > last and hash(words) not in stored]
        cut = added[0][0] if _size(added) >= _SHORTEST_ADDITION else len(scene.utterances)
        result.scenes += 1
        result.differing += [" ".join(w) for n, w in said if n < cut and hash(w) not in stored]
        if cut < len(scene.utterances):
            yield segmentation.remainder(scene, cut)


def _size(sentences: Iterable[tuple[int, Words]]) -> int:
    return sum(len(words) for _, words in sentences)
