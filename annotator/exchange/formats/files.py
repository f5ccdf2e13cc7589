"""Reading a batch of files, whatever their formats."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from annotator.exchange.formats import (
    cast_list,
    conll,
    corefud,
    detection,
    json_records,
    jsonlines,
    limits,
    raw_text,
    rows,
    speakers,
    subtitles,
    table,
    zip_files,
)
from annotator.exchange.formats.decoding import decode
from annotator.exchange.formats.documents import pdf, web_page, word
from annotator.exchange.formats.parsed_file import FORMATS, Options, ParsedFile, Source
from annotator.exchange.formats.plain_text import reading
from models_ml import corpus_json
from models_ml.errors import InputError
from models_ml.scenes import Character, Corpus

#: What else people call the formats.
SYNONYMS = {"csv": "table", "tsv": "table", "xlsx": "table", "webvtt": "vtt", "conllu": "corefud"}
SYNONYMS |= {"text": "transcript", "txt": "transcript", "screenplay": "transcript", "auto": ""}
SYNONYMS |= {"jsonl": "jsonlines"}
RAW = {"transcript", "prose", "table", "vtt", "srt", "ass", "sbv"}
_NAME_LISTS = {"cast", "entities"}


def read(
    sources: Iterable[Source],
    options: Options | None = None,
    per_file: Mapping[str, Options] | None = None,
) -> list[ParsedFile]:
    """A result for each file. One that cannot be used has its `error` set; none raises."""
    parsed_files: list[ParsedFile] = []
    opened: list[tuple[ParsedFile, Any]] = []
    budget = limits.Budget()
    for source, error in _unpacked(sources, budget):
        chosen = (per_file or {}).get(source.name) or options or Options()
        parsed_files.append(parsed := ParsedFile(source.name, chosen, error=error))
        try:
            if not error:
                opened.append((parsed, _open(source.data, parsed, budget)))
        except InputError as problem:
            parsed.error = str(problem)

    # Cast lists and entity names go first, since the other files are read with their help.
    has_conll = any(parsed.format in ("conll", "semeval") for parsed in parsed_files)
    for parsed, content in opened:
        is_text = parsed.format in ("transcript", "table") and isinstance(content, str)
        if has_conll and is_text and conll.lists_entities(content):
            parsed.format = "entities"
    entities: dict[str, str] = {}
    members: tuple[Character, ...] = ()
    lists = [(parsed, content) for parsed, content in opened if parsed.format in _NAME_LISTS]
    others = [(parsed, content) for parsed, content in opened if parsed.format not in _NAME_LISTS]
    for parsed, content in lists + others:
        parsed.options = replace(parsed.options, cast=parsed.options.cast + members)
        try:
            if parsed.format == "entities":
                entities = _entities(content, parsed, entities, has_conll)
            elif parsed.format != "archive":
                parsed.corpus = _checked(_parse(content, parsed, entities, budget), parsed)
                members += parsed.corpus.cast
        except InputError as problem:
            parsed.error = str(problem)
    raw = [parsed for parsed in parsed_files if parsed.format in RAW]
    _unify_letter_case(raw)
    _tell_episodes_apart(raw)
    return parsed_files


def _unpacked(sources: Iterable[Source], budget: limits.Budget) -> Iterator[tuple[Source, str]]:
    for source in sources:
        try:
            limits.check_size(len(source.data))
            if zip_files.kind(source.data) == "zip":
                budget.check_room(zip_files.size_to_read(source.data))
                inside = sorted(zip_files.members(source), key=lambda s: natural_order(s.name))
                if not inside:
                    raise InputError("The zip file is empty.")
                yield from ((member, "") for member in inside)
            else:
                yield source, ""
        except InputError as error:
            yield source, str(error)


def natural_order(name: str) -> str:
    """A sort key that puts "ep2" before "ep10"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold())


def _open(data: bytes, parsed: ParsedFile, budget: limits.Budget) -> Any:
    """Decides the format. Returns text, a workbook's sheets, or nothing for a project file."""
    chosen = SYNONYMS.get(parsed.options.format.lower(), parsed.options.format.lower())
    if chosen and chosen not in FORMATS:
        raise InputError(f'"{chosen}" is not a format. Choose from {", ".join(FORMATS)}.')
    detection.refuse_unreadable(data)
    container = zip_files.kind(data)
    if container == "zip":
        raise InputError("This is a zip file inside a zip file. Unpack it first.")
    if container == "archive":
        parsed.format, parsed.project_file = "archive", data
        return None
    if chosen == "archive":
        raise InputError("This is not a Dramatis project file.")
    budget.add_file(zip_files.size_to_read(data))
    if container == "xlsx":
        sheets = rows.workbook(data, parsed)
        parsed.format = chosen if chosen in ("cast", "table") else ""
        parsed.format = parsed.format or detection.table_kind(sheets, parsed)
        return sheets
    text = _unfenced(_text(data, container, parsed))
    if not text.strip():
        raise InputError("The file is empty.")
    parsed.format = chosen or detection.detect(text, parsed)
    return text


def _text(data: bytes, container: str, parsed: ParsedFile) -> str:
    if container == "docx":
        return word.text(data, parsed)
    if data.startswith(b"%PDF"):
        return pdf.text(data, parsed)
    text = decode(data, parsed)
    return web_page.text(text, parsed) if web_page.is_page(text, parsed) else text


def _unfenced(text: str) -> str:
    """Text copied from a chat or a web page may come in a Markdown code fence."""
    if text[:100].lstrip().startswith("```") and text[-100:].rstrip().endswith("```"):
        return re.sub(r"(?m)^ *```\w* *$", "", text)
    return text


def _entities(
    text: str, parsed: ParsedFile, earlier: dict[str, str], has_conll: bool
) -> dict[str, str]:
    if not has_conll:
        raise InputError("These are entity names. Import them together with their CoNLL file.")
    names = conll.read_entities(text, parsed)
    if any(earlier.get(number, name) != name for number, name in names.items()):
        raise InputError("Another entity file gives these numbers other names. Import them apart.")
    return earlier | names


def _parse(
    content: Any, parsed: ParsedFile, entities: dict[str, str], budget: limits.Budget
) -> Corpus:
    is_json = isinstance(content, str) and re.match(r"\s*(?:\{|\[\s*\{)", content[:1000])
    if parsed.format in (*RAW, "cast"):
        budget.add_raw_text(*_extent(content))
    match parsed.format:
        case "json" | "jsonlines":
            return _parse_json(content, parsed, budget)
        case "table" | "cast":
            if is_json:
                content = [json_records.as_sheet(json_records.read(content))]
            elif isinstance(content, str):
                score = partial(detection.heading_score, parsed=parsed)
                content = [rows.delimited(content, score, parsed)]
            if parsed.format == "cast":
                return cast_list.read(content, parsed)
            return raw_text.corpus(table.read(content, parsed), parsed)
        case "vtt" | "srt" | "ass" | "sbv":
            return raw_text.corpus(subtitles.read(content, parsed), parsed)
        case "corefud":
            return corefud.read(content, parsed)
        case "conll" | "semeval":
            if parsed.format == "semeval" and not entities:
                raise InputError("A SemEval-2018 file needs its entity file. Import both together.")
            parsed.format = "semeval" if entities else "conll"
            return conll.read(content, parsed, entities)
    return raw_text.corpus(reading.read(content, parsed), parsed)


def _extent(content: str | list[rows.Sheet]) -> tuple[int, int]:
    """Its bytes and its lines."""
    if isinstance(content, str):
        return len(content.encode()), content.count("\n") + 1
    lines = [row.cells for sheet in content for row in sheet.rows]
    return sum(len(cell.encode()) + 1 for cells in lines for cell in cells), len(lines)


def _parse_json(text: str, parsed: ParsedFile, budget: limits.Budget) -> Corpus:
    records = json_records.read(text)
    first = records[0].value if records and isinstance(records[0].value, dict) else {}
    if parsed.format == "jsonlines" or "sentences" in first:
        parsed.format = "jsonlines"
        return jsonlines.read(records, parsed)
    if "episodes" not in first and detection.heading_score(list(first), parsed):
        sheet = json_records.as_sheet(records)
        budget.add_raw_text(*_extent([sheet]))
        dialogue = table.heading_score(sheet.rows[0].cells, parsed.options.columns)
        parsed.format = "table" if dialogue else "cast"
        if dialogue:
            return raw_text.corpus(table.read([sheet], parsed), parsed)
        return cast_list.read([sheet], parsed)
    if len(records) > 1 and "episodes" in first:
        raise InputError("The file holds several corpora. Save each in a file of its own.")
    if len(records) != 1:
        raise InputError('A JSON list must hold objects with a "text", or for a cast a "name".')
    return corpus_json.parse(records[0].value)


def _checked(corpus: Corpus, parsed: ParsedFile) -> Corpus:
    if not corpus.scenes and not corpus.cast:
        raise InputError("There is no text to annotate in this file.")
    limits.check_corpus(corpus)
    for scene in corpus.scenes:
        for _ in scene.blank_spans:
            parsed.notes.count(
                "Spans with an empty entity are not labelled yet, and stay unmarked. The labels "
                "of their scenes cannot be final",
                example=scene.id,
            )
    return corpus


def _unify_letter_case(parsed_files: list[ParsedFile]) -> None:
    counts = speakers.count_lines(scene for r in parsed_files for scene in r.corpus.scenes)
    spellings = speakers.usual_spellings(counts)
    for parsed in parsed_files:
        speakers.respell(parsed, spellings, "Speakers were given their usual spelling")


def _tell_episodes_apart(parsed_files: list[ParsedFile]) -> None:
    """A file's name is its episode, but "s1/pilot.txt" and "s2/pilot.txt" are two."""
    stems = Counter(parsed.stem for parsed in parsed_files)
    for parsed in parsed_files:
        folder = PurePosixPath(parsed.name).parent.name[:40]
        if stems[parsed.stem] > 1 and folder:
            scenes = (replace(s, episode=f"{folder} {s.episode}") for s in parsed.corpus.scenes)
            parsed.corpus = replace(parsed.corpus, scenes=tuple(scenes))
