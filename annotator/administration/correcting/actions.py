"""What each of an expert's actions makes of a scene's lines."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from annotator.administration.correcting.speakers import Speakers
from annotator.administration.correcting.wording import Wording
from annotator.corpus.text_versions import Line
from annotator.corpus.token_alignment import equal_items
from annotator.exchange.formats.decoding import clean_line
from annotator.lib.errors import Refused

_QUOTED = 60


@dataclass(frozen=True)
class Request:
    """`shapes.NewCorrection` describes the fields."""

    action: str
    utterance: int = 0
    text: str | None = None
    speakers: Sequence[str] | None = None
    direction: bool | None = None
    at: int = 0
    title: str | None = None


class Replacement(NamedTuple):
    """For the lines from the request's on."""

    old_lines: int
    #: As `corrections.to_lines` takes them.
    new_lines: list[Line]
    description: str


def _edit(request: Request, lines: Sequence[Line], speakers: Speakers) -> Replacement:
    line = _line(lines, request.utterance)
    old = Wording.of(line)
    text = old.text if request.text in (None, old.text) else _cleaned(request.text)
    if not old.tokens if request.direction is None else request.direction:
        new = Wording(text)
    elif old.tokens:
        new = old if text == old.text else old.reworded(text)
    else:
        new = Wording.spoken(text)
        new = new if new.tokens else Wording.spoken(text, brackets_too=True)
    who = line["speakers"]
    if request.speakers is not None:
        who = speakers.ids(request.speakers, who)
    done = [_rewording(old.text, text)] if text != old.text else []
    if bool(old.tokens) != bool(new.tokens):
        done.append("made it speech" if new.tokens else "made it a stage direction")
    if who != line["speakers"]:
        was, now = (
            " and ".join(speakers.names(ids)) or "nobody" for ids in (line["speakers"], who)
        )
        done.append(f"changed the speaker from {was} to {now}")
    changed = {**(line if new == old else _reworded(line, new)), "speakers": who}
    return Replacement(1, [changed], f"In line {request.utterance + 1}, {'; '.join(done)}.")


def _insert(request: Request, lines: Sequence[Line], speakers: Speakers) -> Replacement:
    if request.utterance:
        _line(lines, request.utterance - 1)
    text = _cleaned(request.text)
    new = Wording(text) if request.direction else Wording.spoken(text)
    line = {"speakers": speakers.ids(request.speakers or ()), **new.fields()}
    return Replacement(0, [line], f"Inserted line {request.utterance + 1}, {_quoted(text)}.")


def _delete(request: Request, lines: Sequence[Line], speakers: Speakers) -> Replacement:
    text = _line(lines, request.utterance)["text"]
    return Replacement(1, [], f"Deleted line {request.utterance + 1}, {_quoted(text)}.")


def _split(request: Request, lines: Sequence[Line], speakers: Speakers) -> Replacement:
    line = _line(lines, request.utterance)
    first, second = Wording.of(line).split(request.at)
    who = line["speakers"]
    if request.speakers is not None:
        who = speakers.ids(request.speakers, who)
    # Nobody knows when the second half began, so both keep the whole line's times.
    times: Line = {key: line[key] for key in ("start", "end") if key in line}
    halves = [_reworded(line, first), {"speakers": who, **second.fields(), **times}]
    what = f"Split line {request.utterance + 1} before {_quoted(second.text)}."
    return Replacement(1, halves, what)


def _join(request: Request, lines: Sequence[Line], speakers: Speakers) -> Replacement:
    number = request.utterance + 1
    first, second = _line(lines, request.utterance), _line(lines, number)
    who = first["speakers"] if first["sentences"] or not second["sentences"] else second["speakers"]
    if request.speakers is not None:
        who = speakers.ids(request.speakers, who)
    line = _reworded(first, Wording.of(first).joined(Wording.of(second)))
    # The later place, so that what is inserted after it stays after both if the join is undone.
    line["speakers"], line["place"] = who, second["place"]
    if "end" in second:
        line["end"] = second["end"]
        line["extra"] = {key: value for key, value in line["extra"].items() if key != "end"}
    return Replacement(2, [line], f"Joined lines {number} and {number + 1}.")


LINE_ACTIONS: dict[str, Callable[[Request, Sequence[Line], Speakers], Replacement]] = {
    "edit": _edit,
    "insert": _insert,
    "delete": _delete,
    "split": _split,
    "join": _join,
}


def _line(lines: Sequence[Line], index: int) -> Line:
    if index >= len(lines):
        raise Refused(f"This scene has no line {index + 1}.")
    return lines[index]


def _cleaned(text: str | None) -> str:
    """Line breaks stay: they are those of verse."""
    if cleaned := "\n".join(filter(None, map(clean_line, (text or "").splitlines()))):
        return cleaned
    raise Refused("A line needs some text. To be rid of one, delete it.")


def _reworded(line: Line, wording: Wording) -> Line:
    """A file's own keys stay, but for those that ran parallel to the old tokens."""
    new = {key: value for key, value in line.items() if key != "token_ids"} | wording.fields()
    shape = list(map(len, line["sentences"]))
    extra = line.get("extra", {})
    if shape and new["sentences"] != line["sentences"]:
        extra = {key: value for key, value in extra.items() if not _is_parallel(value, shape)}
    return {**new, "extra": extra}


def _is_parallel(value: object, shape: list[int]) -> bool:
    rows = value if isinstance(value, list) else []
    return [len(row) if isinstance(row, list) else None for row in rows] == shape


def _rewording(old: str, new: str) -> str:
    """Names the words from the first that differs to the last."""
    before, after = old.split(), new.split()
    same = equal_items(before, after)
    removed, added = _between(before, set(same.values())), _between(after, set(same))
    if removed and added:
        return f"changed {_quoted(removed)} to {_quoted(added)}"
    if removed or added:
        return f"removed {_quoted(removed)}" if removed else f"added {_quoted(added)}"
    return "changed the line breaks"


def _between(words: Sequence[str], same: set[int]) -> str:
    others = [index for index in range(len(words)) if index not in same]
    return " ".join(words[others[0] : others[-1] + 1]) if others else ""


def _quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text[:_QUOTED]}{'…' if len(text) > _QUOTED else ''}”"
