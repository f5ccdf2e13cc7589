"""Corpus JSON, the layout of the Emory Character Identification corpus."""

import json
import logging
import math
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar

from models_ml import groups_json
from models_ml.errors import InputError
from models_ml.groups import NO_GROUPS, Groups
from models_ml.scenes import Corpus, Mention, Scene, Span, Utterance, cast_groups, is_generic_name

logger = logging.getLogger(__name__)

T = TypeVar("T")

#: A key of an utterance, shaped like "character_entities", with tags in place of entities.
TAGS = "mention_tags"
_SCENE_KEYS = {"scene_id", "utterances", "people", "singular_only", groups_json.KEY}
_UTTERANCE_KEYS = {"utterance_id", "speakers", "transcript", "tokens", "character_entities", TAGS}
_KINDS: dict[type, str] = {dict: "an object", list: "a list", str: "text"}
#: An escaped backslash or a whole pair is passed over; the group is a null or half a character.
_ESCAPE = re.compile(r"(?i)\\(?:\\|ud[89ab]..\\ud[c-f]..|(u0000|ud[89a-f]..))")
MAX_NESTING = 50
_TITLE_LENGTH, _PART_OF_LENGTH, _WORK_LENGTH = 200, 300, 100
#: Thirty years. A larger number is a date, and no time in a recording.
_MAX_SECONDS = 10**9
#: In place of an entity: the span, or a member of its set, is yet to be labelled.
_BLANK = ""
_NO_TAGS: frozenset[str] = frozenset()
#: How Python's messages start, and what they mean.
_SYNTAX_ERRORS = {
    "Expecting ','": "a comma or a closing bracket is missing, or a quotation mark inside a text "
    "lacks its backslash",
    "Expecting ':'": "a colon is missing",
    "Expecting property": "a key in double quotation marks is missing, or a comma is left over",
    "Expecting value": "a value is missing, is a comment, or lacks its double quotation marks",
    "Illegal trailing comma": "a comma is left over",
    "Invalid control": "a text holds a line break or a tab, or lacks its closing quotation mark",
    "Invalid \\": "a backslash in a text must be doubled",
    "Extra data": "something follows the last closing bracket",
}


def load(path: str | Path) -> Corpus:
    try:
        corpus = loads(Path(path).read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if blank := sum(len(scene.blank_spans) for scene in corpus.scenes):
        logger.warning("%s: spans with an empty entity count as unmarked (%s in all).", path, blank)
    return corpus


def loads(source: str | bytes) -> Corpus:
    return parse(decode(source))


def decode(source: str | bytes) -> Any:
    """Parse JSON, refusing what no database could store or no other tool read back."""
    try:
        if isinstance(source, bytes):
            source = source.decode(json.detect_encoding(source))
        document = json.loads(source, parse_constant=lambda _: None)
    except json.JSONDecodeError as error:
        raise InputError(
            f"Not valid JSON at line {error.lineno}, column {error.colno}: {_cause(error)}."
        ) from None
    except RecursionError:
        raise InputError("The JSON is nested too deeply to be a corpus.") from None
    except UnicodeDecodeError:
        raise InputError("This is not Unicode text. Save the file as UTF-8.") from None
    except ValueError:
        raise InputError("A number is too large.") from None
    if found := next((escape for escape in _ESCAPE.finditer(source) if escape[1]), None):
        before = source[max(0, found.start() - 30) : found.start()]
        raise InputError(f"There is a null or half a character after {before!r}.")
    return document


def _cause(error: json.JSONDecodeError) -> str:
    if error.msg.startswith("Unterminated") or not error.doc[error.pos :].strip():
        return "it ends too early. It may have been cut off while it was saved or copied"
    known = (words for start, words in _SYNTAX_ERRORS.items() if error.msg.startswith(start))
    return next(known, "this character does not belong here")


def parse(document: object) -> Corpus:
    """Check a decoded file. An error names the scene, the utterance and the cause."""
    top = _expect(document, dict, "The file")
    try:
        groups = NO_GROUPS.plus(groups_json.read(top.get(groups_json.KEY, [])))
        groups_json.check(groups)
    except InputError as error:
        raise InputError(f"The cast: {error}") from None
    scenes = list(_scenes(top, groups))
    repeated = [key for key, count in Counter(s.id for s in scenes).items() if count > 1]
    if repeated:
        raise InputError(f"Scene {repeated[0]} occurs more than once.")
    mentions = [mention for scene in scenes for mention in scene.mentions]
    if mentions and not any(m.plural for m in mentions) and top.get("plurals_marked") is not True:
        scenes = [replace(scene, singular_only=True) for scene in scenes]
    cast = groups_json.as_cast(groups, scenes)
    return Corpus(str(top.get("season_id") or ""), tuple(scenes), cast)


def dumps(corpus: Corpus) -> str:
    return "".join(pieces(corpus.name, corpus.scenes, cast_groups(corpus.cast)))


def pieces(name: str, scenes: Iterable[Scene], cast: Groups[str] = NO_GROUPS) -> Iterator[str]:
    """The text of a corpus, a scene at a time. The scenes add to the `cast`'s groups."""
    listing = groups_json.Listing(cast)
    encode = json.JSONEncoder(ensure_ascii=False).encode
    plural, singular_only = False, True
    yield f'{{"season_id": {encode(name)}, "episodes": ['
    for number, (episode, its_scenes) in enumerate(groupby(scenes, key=lambda s: s.episode)):
        yield f'{", " if number else ""}{{"episode_id": {encode(episode)}, "scenes": ['
        for position, scene in enumerate(its_scenes):
            # Not `Mention.plural`: a reader that knows no groups needs "plurals_marked" too.
            plural = plural or any(len(mention.entities) > 1 for mention in scene.mentions)
            singular_only = singular_only and scene.singular_only
            yield (", " if position else "") + encode(_write_scene(scene, listing.own(scene)))
        yield "]}"
    groups = listing.cast
    yield f'], "{groups_json.KEY}": {encode(groups_json.write(groups))}' if groups else "]"
    # Without this, a few fully labelled scenes would be read back as singular-only.
    yield "}\n" if plural else f', "plurals_marked": {encode(not singular_only)}}}\n'


def with_title(scene: Scene, raw: Mapping[str, Any]) -> Scene:
    """Takes "title", "part_of" and "cast_of" where they are text: a file may mean other things."""
    title, part_of = raw.get("title"), raw.get("part_of")
    if isinstance(title, str):
        scene = replace(scene, title=" ".join(title.split())[:_TITLE_LENGTH].rstrip())
    if isinstance(part_of, str) and len(part_of) <= _PART_OF_LENGTH:
        scene = replace(scene, part_of=part_of)
    if isinstance(work := raw.get("cast_of"), str) and len(work) <= _WORK_LENGTH:
        scene = replace(scene, work=" ".join(work.split()))
    return scene


def title_keys(scene: Scene) -> dict[str, str]:
    """What `with_title` reads."""
    keys = {"title": scene.title, "part_of": scene.part_of, "cast_of": scene.work}
    return {key: value for key, value in keys.items() if value}


def seconds(value: Any) -> float | None:
    return float(value) if type(value) in (int, float) and abs(value) < _MAX_SECONDS else None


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


def _scenes(top: Mapping[str, Any], cast: Groups[str]) -> Iterator[Scene]:
    for number, raw in enumerate(_expect(top.get("episodes"), list, 'The list "episodes"'), 1):
        episode = _expect(raw, dict, f"Episode {number}")
        key = _id(episode, "episode_id", f"Episode {number}")
        scenes = _expect(episode.get("scenes"), list, f'Episode {key}: "scenes"')
        for position, scene in enumerate(scenes, 1):
            where = f"Episode {key}, scene {position}"
            yield _scene(_expect(scene, dict, where), key, where, cast)


def _scene(raw: Mapping[str, Any], episode: str, where: str, cast: Groups[str]) -> Scene:
    key = _id(raw, "scene_id", where)
    utterances = []
    sets: dict[Span, frozenset[str]] = {}
    tags: dict[Span, frozenset[str]] = {}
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
            for span, names in _tags(turn.get(TAGS), index, sets):
                tags[span] = tags.get(span, _NO_TAGS) | names
        except InputError as error:
            raise InputError(f"Scene {key}, utterance {turn_id}: {error}") from None
        utterances.append(utterance)
    scene = Scene(
        id=key,
        episode=episode,
        utterances=tuple(utterances),
        mentions=tuple(
            Mention(span, sets[span], tags.get(span, _NO_TAGS))
            for span in sorted(sets)
            if _BLANK not in sets[span]
        ),
        blank_spans=tuple(span for span in sorted(sets) if _BLANK in sets[span]),
        people=frozenset(_names(raw.get("people", []), f'Scene {key}: "people"')),
        singular_only=raw.get("singular_only") is True,
        extra=_extra(raw, _SCENE_KEYS),
    )
    try:
        own = groups_json.read(raw.get(groups_json.KEY, []))
        return with_title(groups_json.with_groups(scene, cast, own), raw)
    except InputError as error:
        raise InputError(f"Scene {key}: {error}") from None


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
        start=seconds(raw.get("start")),
        end=seconds(raw.get("end")),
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
            given = [name for name in names if not isinstance(name, str) or name.strip()]
            blank = [_BLANK] if len(given) < len(names) else []
            yield Span(index, number, begin, end), frozenset(_names(given, what) + blank)


def _tags(
    raw: object, index: int, marked: Container[Span]
) -> Iterator[tuple[Span, frozenset[str]]]:
    for number, row in enumerate([] if raw is None else _expect(raw, list, f'"{TAGS}"')):
        for entry in _expect(row, list, f"the tags of sentence {number + 1}"):
            if not isinstance(entry, list) or [*map(type, entry[:2])] != [int, int]:
                raise InputError(
                    f"the tags {json.dumps(entry)[:80]} must be [begin, end, tag, ...]."
                )
            begin, end, *names = entry
            if (span := Span(index, number, begin, end)) not in marked:
                raise InputError(
                    f'[{begin}, {end}] of sentence {number + 1} is in "{TAGS}", but is no mention. '
                    "Give its tags the mention's span, or remove them."
                )
            yield span, frozenset(_names(names, f"the tags of the mention [{begin}, {end}]"))


def by_sentence(scene: Scene, values: Mapping[Span, Iterable[Any]]) -> dict[int, list[list[Any]]]:
    """For each utterance that has any, its spans' values laid out as in "character_entities"."""
    rows: dict[int, list[list[Any]]] = {}
    for span in sorted(values):
        if span.utterance not in rows:
            rows[span.utterance] = [[] for _ in scene.utterances[span.utterance].sentences]
        rows[span.utterance][span.sentence].append([span.begin, span.end, *values[span]])
    return rows


def _write_scene(scene: Scene, groups: groups_json.Named) -> dict[str, Any]:
    tags = by_sentence(
        scene, {each.span: sorted(each.tags) for each in scene.mentions if each.tags}
    )
    rows: list[list[list[Any]]] = [[[] for _ in turn.sentences] for turn in scene.utterances]
    sets = {span: [_BLANK] for span in scene.blank_spans}
    sets |= {mention.span: sorted(mention.entities) for mention in scene.mentions}
    for (utterance, sentence, begin, end), names in sorted(sets.items()):
        rows[utterance][sentence].append([begin, end, *names])
    written: dict[str, Any] = {"scene_id": scene.id, **_filled(scene.extra, title_keys(scene))}
    if people := sorted(name for name in scene.people if not is_generic_name(name)):
        written["people"] = people
    if groups:
        written[groups_json.KEY] = groups_json.write(groups)
    if scene.singular_only:
        written["singular_only"] = True
    written["utterances"] = [
        {
            "utterance_id": turn.id,
            "speakers": turn.speakers,
            "transcript": turn.text,
            "tokens": turn.sentences,
            "character_entities": row,
            **({TAGS: tags[index]} if index in tags else {}),
            **_filled(turn.extra, {"start": turn.start, "end": turn.end}),
        }
        for index, (turn, row) in enumerate(zip(scene.utterances, rows, strict=True))
    ]
    return written


def _filled(extra: Mapping[str, Any], values: Mapping[str, Any]) -> dict[str, Any]:
    """A file's own title or time stays among its extra keys, and so goes back as it came."""
    return {**extra, **{k: v for k, v in values.items() if v is not None and k not in extra}}
