"""Which lines start a speech. A mark alone would also find "Plan B: we swim" in a wrapped line,
so the file's sure speakers show where a name stands, and the others have to stand there too."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple, TypeVar

from annotator.exchange.formats import speaker_labels, stage_words, tokens
from annotator.exchange.formats.decoding import clean_line
from annotator.exchange.formats.paragraphs import Role
from annotator.exchange.formats.plain_text import marks
from annotator.exchange.formats.plain_text.lines import Line
from annotator.exchange.formats.plain_text.marks import MARKS, Found

T = TypeVar("T")

NO_MARK = "none"
#: Enough lines to tell the mark by.
_SAMPLE = 600
_ONE_WORD_SENTENCE = re.compile(
    r"(?i)yes|yeah|no|nay|ay|oh|ah|o|okay|ok|well|right|sure|good|thanks|hello|hi|sorry|please"
    r"|never|nothing|indeed|certainly|exactly|amen|exit|ja|nein|oui|non|sí|да|нет"
    r"|mrs?|ms|dr|st"
)
_LINKING_WORDS = ("and", "of", "pro", "de", "von", "y", "et", "und", "и")
_DATED = re.compile(rf"[\[(]?{speaker_labels.DATE}")


class _Place(NamedTuple):
    """A line that has the mark, and its neighbours."""

    line: Line
    found: Found
    above: Line | None
    #: The first line under it that is no direction.
    below: Line | None
    #: A blank line stands between the two.
    loose: bool

    @property
    def alone(self) -> bool:
        return not self.found.text or tokens.is_direction(self.found.text)

    @property
    def opens(self) -> bool:
        """Whether it starts a paragraph."""
        above = self.above
        return self.line.gap or not above or bool(above.heading or above.direction)


@dataclass(frozen=True)
class Naming:
    """How this file names its speakers."""

    mark: str
    #: Those that start several speeches.
    names: frozenset[str] = frozenset()
    capitals: bool = False
    #: Names start a paragraph.
    apart: bool = False
    #: The indents of a name and of a wrapped line, where they differ.
    indents: tuple[int, int] | None = None
    #: A name above its speech is set further in than the speech.
    centred: bool = False
    #: A name may have its line to itself.
    alone: bool = False
    #: No blank line stands between a name and the speech under it.
    tight: bool = False
    #: Speeches run over several lines, and end with a full stop.
    wrapped: bool = False
    #: Each speech is a message, with its date.
    chat: bool = False
    questions: bool = False

    def at_indent(self, line: Line) -> bool:
        """Whether it stands where a name would, and not where a wrapped line would."""
        name, wrapped = self.indents or (0, 0)
        return abs(line.indent - name) < abs(line.indent - wrapped)


def infer(lines: Sequence[Line], chosen: str) -> Naming:
    """By whichever mark explains most of the file."""
    if not chosen and len(lines) <= _SAMPLE:
        return _best(lines)
    if not chosen:
        # The start may be a preface, and any one stretch a long speech.
        starts = ((len(lines) - _SAMPLE) * quarter // 4 for quarter in (2, 3, 1, 0))
        found = (_best(lines[start : start + _SAMPLE]).mark for start in starts)
        chosen = next((mark for mark in found if mark != NO_MARK), NO_MARK)
    return Naming(NO_MARK) if chosen == NO_MARK else _naming(chosen, lines)


def _best(lines: Sequence[Line]) -> Naming:
    body = [line for line in lines if not (line.heading or line.direction)]
    blocks = sum(line.gap for line in body)
    paragraphs = blocks if blocks > max(1, len(body) / 20) else len(body) / 2
    best, most = Naming(NO_MARK), 0.0
    for mark in MARKS:
        naming = _naming(mark, lines)
        found = [speech for _, speech in speeches(lines, naming)]
        sure = sum(speech.key in naming.names for speech in found)
        support = sure + 0.8 * (len(found) - sure) * (MARKS[mark].distinct or naming.capitals)
        support *= 2 if naming.centred else 1  # Nothing else is set like that.
        # Where no name recurs, one "Warning:" or "THE OLD HOUSE" must not make a story a play.
        needed = min(paragraphs / 6, len(body) / 10) if naming.names else paragraphs / 2.5
        if support > most and support >= needed:
            best, most = naming, support
        if most > 0.7 * max(blocks, len(body) / 2):
            break
    return best


def _naming(mark: str, lines: Sequence[Line]) -> Naming:
    chat = mark == "colon" and _most(lines[:200], lambda line: _DATED.match(line.stamp), 0.3)
    asked = Counter(found.name for line in lines if (found := _question(line)))
    questions = asked["Q"] > 0 and asked["A"] > 0 and asked.total() > 2
    places = list(_places(lines, Naming(mark, chat=chat, questions=questions)))
    if not places:
        return Naming(mark)
    marked = {place.line.number for place in places}
    runs_on = [
        line.indent
        for above, line in pairwise(lines)
        if not (line.gap or line.heading or line.direction or line.number in marked)
        and not (above.heading or tokens.ends_sentence(above.text))
    ]
    if len(runs_on) < len(places) / 20:
        runs_on = []  # A stray line or two.
    indent = median_low(place.line.indent for place in places)
    wrapped = median_low(runs_on or [indent])
    naming = Naming(mark, indents=(indent, wrapped) if abs(wrapped - indent) > 1 else None)

    # "Thunder. Enter the witches" may recur too, but not where the names stand.
    if naming.indents and mark != "above":
        placed = [place for place in places if naming.at_indent(place.line)]
    elif runs_on and _most(places, lambda place: place.opens, 0.5):
        placed = [place for place in places if place.opens]
    else:
        placed = places
    names = speaker_labels.recurring_names(place.found.name for place in placed)
    sure = [place for place in places if place.found.key in names] or placed or places
    alone = [place for place in sure if place.alone]
    return replace(
        naming,
        names=frozenset(names),
        capitals=_most(sure, lambda place: _in_capitals(place.found.name)),
        apart=len(sure) > 1 and _most(sure, lambda place: place.opens, 0.6 if runs_on else 0.75),
        centred=_most(alone, _is_centred, 0.5),
        alone=len(alone) > len(sure) / 10,
        tight=not names or _most(alone, lambda place: not place.loose, 0.5),
        wrapped=bool(runs_on) and _most(sure, _follows_sentence, 0.5),
        chat=chat,
        questions=questions,
    )


def _most(items: Sequence[T], test: Callable[[T], object], share: float = 0.75) -> bool:
    return sum(bool(test(item)) for item in items) > share * len(items)


def speeches(lines: Sequence[Line], naming: Naming) -> Iterator[tuple[Line, Found]]:
    if naming.mark == NO_MARK:
        return
    awaited = None
    for place, following in pairwise([*_places(lines, naming), None]):
        assert place
        # The line right under a name is its speech, even if that is only "OK".
        likely = MARKS[naming.mark].distinct or place.found.key in naming.names
        if place.line is awaited and (place.alone or not likely):
            continue
        # Classical plays list those on stage under each heading.
        named_below = following and following.line is place.below and following.line.gap
        if place.alone and following and named_below and following.found.key in naming.names:
            continue
        if _fits(place, naming):
            awaited = place.below if place.alone and not place.loose else None
            yield place.line, place.found


def taught_speeches(lines: Iterable[Line], naming: Naming) -> Iterator[tuple[Line, Found]]:
    for line in lines:
        if not line.rule or line.rule.role != Role.SPEECH:
            continue
        label, text = line.rule.label_and_text(line.spaced)
        found = _find(line, naming) if naming.mark != NO_MARK else None
        named = found and (found.key in naming.names or speaker_labels.is_capitalised(found.name))
        if found and named and not line.rule.speaker:
            yield line, found
        elif found and named and text == line.spaced:  # The file names the wrong speaker.
            yield line, found._replace(label=label, name=label)
        else:
            yield line, Found(label, label, clean_line(text))


def _places(lines: Sequence[Line], naming: Naming) -> Iterator[_Place]:
    mark = MARKS[naming.mark]
    for index, line in enumerate(lines):
        if line.heading or line.direction or line.rule:
            continue
        found = _find(line, naming)
        if found and (naming.chat or _may_speak(found, mark)):
            under = lines[index + 1 : index + 4]
            below = next((each for each in under if not each.direction), None)
            above = lines[index - 1] if index else None
            yield _Place(line, found, above, below, loose=bool(under and under[0].gap))


def _find(line: Line, naming: Naming) -> Found | None:
    if naming.chat:
        return marks.sender(line.text, line.source) if line.stamp else None
    mark = MARKS[naming.mark]
    found = _question(line) if naming.questions else None
    return found or mark.find(line.spaced if mark.spaced else line.text) or _slip(line, naming)


def _question(line: Line) -> Found | None:
    return marks.QUESTION.find(line.spaced) if line.text[0] in "QA" else None


def _slip(line: Line, naming: Naming) -> Found | None:
    possible = naming.names and not naming.centred and (line.gap or not naming.apart)
    if not (possible and (found := marks.SLIP.find(line.text))):
        return None
    names = speaker_labels.split_labels([found.name])[found.name]
    return found if all(name.casefold() in naming.names for name in names) else None


def _may_speak(found: Found, mark: marks.Mark) -> bool:
    name = found.name
    if stage_words.is_shot(name) and not found.text:
        return False
    if mark.distinct or mark is MARKS["brackets"]:
        return not stage_words.is_entrance(name)
    if found.text[:1].islower() and not _in_capitals(name) and mark is MARKS["full_stop"]:
        return False
    # "Old man. Threescore and ten", if it recurs.
    described = found.text and len(name.split()) <= 3 and _is_description(name)
    named = speaker_labels.is_capitalised(name) or _in_capitals(name) or bool(described)
    return named and not name.endswith(",") and may_be_name(name)


def may_be_name(words: str) -> bool:
    return not (_ONE_WORD_SENTENCE.fullmatch(words) or stage_words.is_entrance(words))


def _in_capitals(name: str) -> bool:
    """ "McTAM", "Mr. OKONJO of Ohio" and "The SPEAKER pro tempore" too."""
    words = name.replace("Mc", "").split()
    titled = len(words) > 1 and (words[0].endswith(".") or words[0] == "The")
    name, *rest = words[titled:] or [""]
    return name.isupper() and (not rest or rest[0] == rest[0].upper() or rest[0] in _LINKING_WORDS)


def _is_centred(place: _Place) -> bool:
    return place.below is not None and place.line.indent > place.below.indent + 1


def _follows_sentence(place: _Place) -> bool:
    return place.opens or not place.above or tokens.ends_sentence(place.above.text)


def _fits(place: _Place, naming: Naming) -> bool:
    found, line = place.found, place.line
    known, distinct = found.key in naming.names, MARKS[naming.mark].distinct
    shouted = naming.capitals and found.name.isupper() and len(found.name) > 2
    if naming.chat or line.text[0] == "<" or (distinct and (known or shouted)):
        return True
    if found.name.isdigit():  # The first of three witches, or the first item of a list.
        return known and naming.at_indent(line) and not distinct
    if place.alone and not distinct and not _has_speech_under(place, naming):
        return False
    at_indent = naming.at_indent(line)
    placed = place.opens or at_indent or (naming.centred and _is_centred(place))
    in_style = not naming.capitals or _in_capitals(found.name)
    if known and (in_style or not naming.centred):
        return placed or not naming.apart or (naming.capitals and in_style and not place.alone)
    if not (speaker_labels.is_plain_name(found.name) or _in_capitals(found.name)):
        return distinct and _is_placed_as_usual(place, naming) and _is_description(found.name)
    if not (distinct or found.text or naming.alone):
        return False
    if not distinct and naming.indents and not place.alone:
        return in_style and at_indent
    if not distinct:
        named = naming.capitals or speaker_labels.is_capitalised(found.name)
        return named and in_style and (placed or (not naming.apart and _follows_sentence(place)))
    if placed:
        return True
    misplaced = naming.indents is not None or (naming.wrapped and not _follows_sentence(place))
    return not misplaced and not (naming.apart and found.name[0].islower())


def _is_placed_as_usual(place: _Place, naming: Naming) -> bool:
    return place.opens if naming.apart else not naming.wrapped


def _is_description(name: str) -> bool:
    """ "Other man at gate", as against "Here is the thing"."""
    return name[0].isupper() and not speaker_labels.is_clause(name)


def _has_speech_under(place: _Place, naming: Naming) -> bool:
    """As against a shot, a title, or a name that ends a paragraph of action."""
    if place.below is None or place.below.heading:
        return bool(place.found.text)
    if naming.tight and place.loose:
        return bool(place.found.text) and place.found.key in naming.names
    return not naming.centred or _is_centred(place)
