"""WebVTT and SRT, from films and from meeting tools.

Both are a time line with text under it. They are scanned here because webvtt-py drops a cue with
a mistyped time without a word, and knows no line numbers; the tests compare the two on good files.
"""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from annotator.exchange.formats import speaker_labels, tokens
from annotator.exchange.formats.decoding import clean_line
from annotator.exchange.formats.paragraphs import Paragraph, Role
from annotator.exchange.formats.parsed_file import ParsedFile, at_line
from annotator.exchange.formats.speaker_labels import ALONE, COLON
from models_ml.errors import InputError

_TIME = r"(?:(\d{1,4}):)?(\d\d?):(\d\d?)(?:[.,:](\d{1,3}))?"
TIMING = re.compile(rf"{_TIME} ?(?:-{{1,2}}|[–—]) ?> ?{_TIME}(?: .*)?")
_BROKEN_TIMING = re.compile(r"[\d:.,Oo ]{0,20}\d:[\w:., ]{1,20}--?>.{0,80}")
_VOICE = re.compile(r"<v(?:\.[^ <>]{0,80})? ([^<>]{1,200})>", re.IGNORECASE)
_MARKUP = re.compile(
    r"<rt>[^<]{0,80}|</?(?:[ibuscv]|font|lang|ruby|rt|span)(?:[ .][^<>]{0,200})?>|<[\d:.]{5,14}>"
    r"|\{\\[^{}]{0,80}\}",
    re.IGNORECASE,
)
_NEW_SPEAKER = re.compile(r"(?:[-–—](?![-\d])|>>+) ?")
#: A turn that runs on is ended here, so that a lecture can still be cut into scenes.
_LONG_TURN = 800
_LONG_PAUSE = 4


@dataclass
class Turn:
    line: int
    label: str
    text: str
    pause: float = 0


class CueLine(NamedTuple):
    number: int
    text: str


class _Piece(NamedTuple):
    """A line or a voice of a cue."""

    turn: Turn
    #: A dash marks it as another speaker's.
    changed: bool


@dataclass
class Cue:
    start: float
    end: float
    lines: list[CueLine] = field(default_factory=list)


def detect(lines: list[str], parsed: ParsedFile) -> str:
    """The subtitle format that a file with these first lines is in, if any."""
    if lines and lines[0][:6].upper() == "WEBVTT":
        return "vtt"
    timed = parsed.suffix in (".srt", ".vtt") or any(map(TIMING.fullmatch, lines[:10]))
    return "srt" if timed else ""


def read(text: str, parsed: ParsedFile) -> list[Paragraph]:
    found = list(cues(text, parsed))
    if not found:
        raise InputError('There are no subtitles: no line looks like "00:01,000 --> 00:04,000".')
    if re.search(r"\d><c>", text):
        _drop_rolled_lines(found, parsed)
    _join_name_lines(found)
    pieces = [list(_pieces(cue)) for cue in found]
    named = [[speaker_labels.find(COLON, piece.turn.text) for piece in cue] for cue in pieces]
    known = speaker_labels.recurring(name for cue in named for name in cue)
    firsts = [name for cue in named for name in cue[:1] if name]
    if len(firsts) > 0.8 * len(found):  # A meeting, where every cue has a name.
        known |= {name.key for name in firsts if speaker_labels.is_plain_name(name.label)}
    turns: list[Turn] = []
    end = found[0].start
    for cue, parts in zip(found, pieces, strict=True):
        for index, (turn, changed) in enumerate(parts):
            turn.pause = 0 if index else max(0, cue.start - end)
            last = turns[-1] if turns else None
            mid_sentence = last is not None and not tokens.ends_sentence(last.text)
            if not turn.label:
                _take_label(turn, known, fresh=changed or not index or not mid_sentence)
            if last and _joins(last, turn, changed, same_cue=index > 0):
                last.text = f"{last.text} {turn.text}".strip()
            else:
                if last and not (turn.label or changed) and (index or _runs_on(last, turn)):
                    turn.label = last.label
                turns.append(turn)
        end = cue.end
    for turn in turns:
        if not turn.label and not tokens.is_direction(turn.text):
            parsed.notes.count("Subtitles without a name have no speaker", turn.line)
    return [Paragraph(turn.line, Role.SPEECH, turn.text, turn.label) for turn in turns]


def cues(text: str, parsed: ParsedFile) -> Iterator[Cue]:
    lines = [clean_line(line) for line in text.split("\n")]
    webvtt = text.lstrip()[:6].upper() == "WEBVTT"
    cue: Cue | None = None
    comment = False
    for index, line in enumerate(lines):
        opens_block = index == 0 or not lines[index - 1]
        before_timing = index + 1 < len(lines) and TIMING.fullmatch(lines[index + 1])
        if timing := TIMING.fullmatch(line):
            if cue:
                yield cue
            cue = Cue(_seconds(*timing.groups()[:4]), _seconds(*timing.groups()[4:]))
            comment = False
        elif not line:
            comment = False
        elif comment or (
            webvtt and opens_block and re.match(r"(NOTE|STYLE|REGION|WEBVTT)\b", line)
        ):
            comment = True
        elif _BROKEN_TIMING.fullmatch(line):
            raise at_line(index + 1, f'"{line}" is not a start and an end time.')
        elif before_timing and (line.isdigit() or (webvtt and opens_block)):
            continue  # The cue's number or name.
        elif cue is None:
            parsed.notes.count("Lines above the first subtitle were left out", index + 1, line)
        elif opens_block and line.isdigit() and cue.lines:
            if not any(lines[index + 1 : index + 2]):
                continue  # The number of the next cue, in a file with a blank after every line.
            if not _BROKEN_TIMING.fullmatch(lines[index + 1]):
                raise at_line(index + 2, f"subtitle {line} has no start and end time.")
        else:
            cue.lines.append(CueLine(index + 1, line))
    if cue:
        yield cue


def _seconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> float:
    return int(hours or 0) * 3600 + int(minutes) * 60 + float(f"{seconds}.{fraction or 0}")


def _plain(text: str) -> str:
    return clean_line(html.unescape(_MARKUP.sub("", text).replace("\\N", " ")))


def _drop_rolled_lines(found: list[Cue], parsed: ParsedFile) -> None:
    """Automatic captions scroll: each cue repeats the line before."""
    last = ""
    for cue in found:
        if cue.lines and _plain(cue.lines[0].text) == last:
            repeated = cue.lines.pop(0)
            parsed.notes.count("Lines repeated by rolling captions were left out", repeated.number)
        last = _plain(cue.lines[-1].text) if cue.lines else last


def _join_name_lines(found: list[Cue]) -> None:
    """Teams puts the name above the text, in every cue."""
    names = [speaker_labels.find(ALONE, cue.lines[0].text) for cue in found if len(cue.lines) > 1]
    if len(names) == len(found) and all(names) and speaker_labels.recurring(names):
        for cue in found:
            name, said = cue.lines[:2]
            cue.lines[:2] = [CueLine(said.number, f"<v {name.text}>{said.text}")]


def _pieces(cue: Cue) -> Iterator[_Piece]:
    for number, line in cue.lines:
        first, *rest = _VOICE.split(line)
        for voice, said in [("", first), *zip(rest[::2], rest[1::2], strict=True)]:
            text = _plain(said)
            dash = _NEW_SPEAKER.match(text)
            text = text[dash.end() :] if dash else text
            if text or voice:
                name, _ = speaker_labels.take_asides(_plain(voice))
                yield _Piece(Turn(number, name or _plain(voice), text), bool(dash))


def _take_label(turn: Turn, known: set[str], *, fresh: bool) -> None:
    found = speaker_labels.find(COLON, turn.text)
    if not found:
        return
    plain = speaker_labels.is_capitalised(found.label) and not speaker_labels.is_clause(found.label)
    if found.key in known or (plain and (fresh or found.label.isupper())):
        turn.label, turn.text = found


def _runs_on(last: Turn, turn: Turn) -> bool:
    trails = last.text.endswith(("...", "…")) and turn.text.lstrip(".… ")[:1].islower()
    unfinished = trails or not tokens.ends_sentence(last.text)
    return unfinished and turn.pause < _LONG_PAUSE and not tokens.is_direction(turn.text)


def _joins(last: Turn, turn: Turn, changed: bool, *, same_cue: bool) -> bool:
    if len(last.text) > (_LONG_TURN if tokens.ends_sentence(last.text) else 2 * _LONG_TURN):
        return False
    if turn.label:
        return turn.label.casefold() == last.label.casefold() and turn.pause < _LONG_PAUSE
    # Subtitles name a speaker only when the picture does not, so a new sentence is nobody's.
    return not changed and (same_cue or _runs_on(last, turn))
