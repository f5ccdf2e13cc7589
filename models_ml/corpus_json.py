"""Corpus JSON, the layout of the Emory Character Identification corpus."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar

from models_ml.errors import InputError
from models_ml.scenes import Corpus, Mention, Scene, Span, Utterance, is_generic_name

T = TypeVar("T")

_SCENE_KEYS = {"scene_id", "utterances", "people", "singular_only"}
_UTTERANCE_KEYS = {"utterance_id", "speakers", "transcript", "tokens", "character_entities"}
_KINDS: dict[type, str] = {dict: "an object", list: "a list", str: "text"}
_SUSPECT_ESCAPE = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")
_NOT_A_CHARACTER = re.compile(r"\\u0000|[\ud800-\udfff]")
MAX_NESTING = 50


def load(path: str | Path) -> Corpus:
    try:
        return loads(Path(path).read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def loads(source: str | bytes) -> Corpus:
    return parse(decode(source))


def decode(source: str | bytes) -> Any:
    """Parse JSON, refusing what no database could store or no other tool read back."""
    try:
        if isinstance(source, bytes):
            source = source.decode(json.detect_encoding(source))
        document = json.loads(source, parse_constant=lambda _: None)
        if _SUSPECT_ESCAPE.search(source):
            _check_characters(json.dumps(document, ensure_ascii=False))
    except json.JSONDecodeError as error:
        raise InputError(
            f"Not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}."
        ) from None
    except RecursionError:
        raise InputError("The JSON is nested too deeply to be a corpus.") from None
    except ValueError as error:
        raise InputError(f"Not readable as JSON: {error}.") from None
    return document


def _check_characters(text: str) -> None:
    if found := _NOT_A_CHARACTER.search(text.replace("\\\\", "")):
        before = found.string[max(0, found.start() - 30) : found.start()]
        raise ValueError(f"there is a null or half a character after {before!r}")


def parse(document: object) -> Corpus:
    """Check a decoded file. An error names the scene, the utterance and the cause."""
    top = _expect(document, dict, "The file")
    scenes = list(_scenes(top))
    repeated = [key for key, count in Counter(s.id for s in scenes).items() if count > 1]
    if repeated:
        raise InputError(f"Scene {repeated[0]} occurs more than once.")
    mentions = [mention for scene in scenes for mention in scene.mentions]
    if mentions and not any(m.plural for m in mentions) and top.get("plurals_marked") is not True:
        scenes = [replace(scene, singular_only=True) for scene in scenes]
    return Corpus(str(top.get("season_id") or ""), tuple(scenes))


def dumps(corpus: Corpus) -> str:
    document: dict[str, Any] = {"season_id": corpus.name}
    if not any(mention.plural for scene in corpus.scenes for mention in scene.mentions):
        # Without this, a few fully labelled scenes would be read back as singular-only.
        document["plurals_marked"] = not all(scene.singular_only for scene in corpus.scenes)
    document["episodes"] = [
        {"episode_id": episode, "scenes": [_write_scene(scene) for scene in scenes]}
        for episode, scenes in groupby(corpus.scenes, key=lambda scene: scene.episode)
    ]
    return json.dumps(document, ensure_ascii=False) + "\n"


def _expect(value: object, kind: type[T], what: str) -> T:
    if not isinstance(value, kind):
        problem = "is missing" if value is None else f"must be {_KINDS[kind]}"
        raise InputError(f"{what} {problem}.")
    return value


def _id(parent: Mapping[str, Any], key: str, where: str) -> str:
    value = parent.get(key)
    if type(value) is int:
        return str(value)
    if not _expect(value, str, f'{where}: "{key}"').strip():
        raise InputError(f'{where}: "{key}" is empty.')
    return str(value)


def _names(value: object, what: str) -> list[str]:
    names = _expect(value, list, what)
    if len(names) == 1 and type(names[0]) is str and (name := " ".join(names[0].split())):
        return [name]  # Nearly every mention and utterance.
    if not all(isinstance(name, str) and name.strip() for name in names):
        raise InputError(f"{what} must be names, but are {json.dumps(names)[:80]}.")
    return list(dict.fromkeys(" ".join(name.split()) for name in names))


def _extra(raw: Mapping[str, Any], known: set[str]) -> dict[str, Any]:
    if raw.keys() <= known:
        return {}
    extra = {name: value for name, value in raw.items() if name not in known}
    level = list(extra.values())
    for _ in range(MAX_NESTING):
        if not level:
            return extra
        if any(type(value) is float and math.isinf(value) for value in level):
            raise InputError("A number is too large.")
        nested = (v.values() if type(v) is dict else v for v in level if type(v) in (dict, list))
        level = [item for items in nested for item in items]
    raise InputError(f"A value is nested more than {MAX_NESTING} deep.")


def _scenes(top: Mapping[str, Any]) -> Iterator[Scene]:
    for number, raw in enumerate(_expect(top.get("episodes"), list, 'The list "episodes"'), 1):
        episode = _expect(raw, dict, f"Episode {number}")
        key = _id(episode, "episode_id", f"Episode {number}")
        scenes = _expect(episode.get("scenes"), list, f'Episode {key}: "scenes"')
        for position, scene in enumerate(scenes, 1):
            where = f"Episode {key}, scene {position}"
            yield _scene(_expect(scene, dict, where), key, where)


def _scene(raw: Mapping[str, Any], episode: str, where: str) -> Scene:
    key = _id(raw, "scene_id", where)
    utterances = []
    sets: dict[Span, frozenset[str]] = {}
    for index, item in enumerate(
        _expect(raw.get("utterances"), list, f'Scene {key}: "utterances"')
    ):
        turn = _expect(item, dict, f"Scene {key}, utterance {index + 1}")
        turn_id = _id(turn, "utterance_id", f"Scene {key}, utterance {index + 1}")
        try:
            utterance = _utterance(turn, turn_id)
            for span, names in _mentions(turn.get("character_entities"), index, utterance):
                # Some files list a plural as one entry for each of its members.
                sets[span] = sets[span] | names if span in sets else names
        except InputError as error:
            raise InputError(f"Scene {key}, utterance {turn_id}: {error}") from None
        utterances.append(utterance)
    scene = Scene(
        id=key,
        episode=episode,
        utterances=tuple(utterances),
        mentions=tuple(Mention(span, sets[span]) for span in sorted(sets)),
        singular_only=raw.get("singular_only") is True,
        extra=_extra(raw, _SCENE_KEYS),
    )
    listed = _names(raw.get("people", []), f'Scene {key}: "people"')
    people = (name for name in scene.names() if name in listed or is_generic_name(name))
    return replace(scene, people=frozenset(people))


def _utterance(raw: Mapping[str, Any], key: str) -> Utterance:
    sentences = _expect(raw.get("tokens"), list, '"tokens"')
    for sentence in sentences:
        if not isinstance(sentence, list) or not {*map(type, sentence)} <= {str}:
            raise InputError('"tokens" must hold one list of words for each sentence.')
    text = raw.get("transcript")
    if text is None:
        text = " ".join(word for sentence in sentences for word in sentence)
    return Utterance(
        id=key,
        speakers=tuple(_names(raw.get("speakers") or [], '"speakers"')),
        text=_expect(text, str, '"transcript"'),
        sentences=tuple(map(tuple, sentences)),
        extra=_extra(raw, _UTTERANCE_KEYS),
    )


def _mentions(
    raw: object, index: int, utterance: Utterance
) -> Iterator[tuple[Span, frozenset[str]]]:
    if raw is None or raw == []:
        return
    rows = _expect(raw, list, '"character_entities"')
    if len(rows) != len(utterance.sentences):
        raise InputError(
            f'"character_entities" has {len(rows)} lists for {len(utterance.sentences)} sentences.'
        )
    for number, (row, words) in enumerate(zip(rows, utterance.sentences, strict=True)):
        if row == []:
            continue
        for entry in _expect(row, list, f"the mentions of sentence {number + 1}"):
            if not isinstance(entry, list) or [*map(type, entry[:2])] != [int, int]:
                raise InputError(
                    f"the mention {json.dumps(entry)[:80]} must be [begin, end, entity, ...]."
                )
            begin, end, *names = entry
            if not 0 <= begin < end <= len(words):
                raise InputError(
                    f"the mention [{begin}, {end}] is not a span of sentence {number + 1}, "
                    f"which has {len(words)} tokens."
                )
            if not names:
                raise InputError(f"the mention [{begin}, {end}] names no entity.")
            what = f"the entities of the mention [{begin}, {end}]"
            yield Span(index, number, begin, end), frozenset(_names(names, what))


def _write_scene(scene: Scene) -> dict[str, Any]:
    rows: list[list[list[Any]]] = [[[] for _ in turn.sentences] for turn in scene.utterances]
    for mention in scene.mentions:
        utterance, sentence, begin, end = mention.span
        rows[utterance][sentence].append([begin, end, *sorted(mention.entities)])
    written: dict[str, Any] = {"scene_id": scene.id, **scene.extra}
    if people := sorted(name for name in scene.people if not is_generic_name(name)):
        written["people"] = people
    if scene.singular_only:
        written["singular_only"] = True
    written["utterances"] = [
        {
            "utterance_id": turn.id,
            "speakers": turn.speakers,
            "transcript": turn.text,
            "tokens": turn.sentences,
            "character_entities": row,
            **turn.extra,
        }
        for turn, row in zip(scene.utterances, rows, strict=True)
    ]
    return written
