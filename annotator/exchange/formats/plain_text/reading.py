"""Gives each line of a plain text its role, by the file's layout."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from annotator.corpus.spelling import DIRECTION, SQUARE
from annotator.exchange.formats import headings, speaker_labels, stage_words, tokens
from annotator.exchange.formats.paragraphs import Paragraph, Role
from annotator.exchange.formats.parsed_file import ParsedFile
from annotator.exchange.formats.plain_text import layout as layouts
from annotator.exchange.formats.plain_text import lines as text_lines
from annotator.exchange.formats.plain_text import speaker_lines
from annotator.exchange.formats.plain_text.layout import Layout
from annotator.exchange.formats.plain_text.lines import Line
from annotator.exchange.formats.plain_text.marks import MARKS
from annotator.exchange.formats.plain_text.speaker_lines import NO_MARK
from annotator.exchange.formats.teaching import shape, split_name

#: A place in a recording, as against a time of day.
_OFFSET = re.compile(r"[\[(#]?(?:(\d+):)?(\d+):(\d\d(?:[.,]\d+)?)(?![\d: ]*[AaPp])")
_TWO_COLUMNS = re.compile(r"[\w)] {6,}+\w")
#: In words: an aside such as "Commercial Break", or an action such as "Tam kicks the cart."
_SHORT = 12


def read(content: str, parsed: ParsedFile) -> list[Paragraph]:
    teaching = parsed.options.teaching
    if parsed.options.format == "prose":
        teaching = replace(teaching, speaker_mark=NO_MARK)
    text = text_lines.split(content, parsed)
    layout = layouts.infer(text, teaching)
    parsed.description += layouts.describe(layout, text)
    parsed.brackets = None if layout.prose else SQUARE if layout.round_is_speech else DIRECTION
    paragraphs = _Reader(layout, parsed).paragraphs()
    inside = {line.number for line in layout.lines}
    outside = [line for line in text.lines if line.number not in inside]
    for line in outside:
        where = "above the first" if line.number < min(inside or {0}) else "after the last"
        parsed.notes.count(f"Lines {where} scene were left out", line.number, line.text)
    for line in text.furniture:
        if not line.rule:
            parsed.notes.count(
                "Page marks and times on a line of their own were left out", line.number
            )
    left_out = (_paragraph(line, Role.LEFT_OUT) for line in [*outside, *text.furniture])
    return sorted([*paragraphs, *left_out], key=lambda paragraph: paragraph.line)


def _paragraph(line: Line, role: Role) -> Paragraph:
    return Paragraph(line.number, role, line.text, source=line.source)


class _Reader:
    def __init__(self, layout: Layout, parsed: ParsedFile) -> None:
        self.layout, self.parsed, self.lines = layout, parsed, layout.lines
        #: The role of the paragraph that a plain line would go on with.
        self.open: Role | None = None
        #: The last speaker in this scene.
        self.speaker = ""
        #: A name has been read, and its speech has not.
        self.awaited = False
        #: The open direction stands in the middle of a speech's block of lines.
        self.interrupts = False
        self.openings: defaultdict[str, list[int]] = defaultdict(list)

    def paragraphs(self) -> list[Paragraph]:
        found = [self._read(index, line) for index, line in enumerate(self.lines)]
        if self.layout.verse:
            _keep_verse_breaks(found, self.lines, self.layout.width)
        for name, numbers in self.openings.items():
            if len(numbers) > 2 and not self.parsed.options.teaching.is_struck(name):
                for number in numbers:
                    self.parsed.doubts.count(
                        f"“{name}” may be a speaker, but was not read as one", number
                    )
        return found

    def _read(self, index: int, line: Line) -> Paragraph:
        role = self._role(index, line)
        paragraph = _paragraph(line, role)
        if line.speech:
            self.speaker = line.speech.name
            paragraph.label, paragraph.text = line.speech.label, line.speech.text
            paragraph.start = _seconds(line.speech.stamp or line.stamp)
            if self.layout.naming.mark == "above" and _TWO_COLUMNS.search(line.spaced):
                self.parsed.doubts.count("Two speeches side by side were read as one", line.number)
        elif role == Role.SPEECH and self.layout.unmarked != "nobody":
            paragraph.label, paragraph.start = self.speaker, _seconds(line.stamp)
        elif role == Role.HEADING:
            self.speaker = ""
            paragraph.text = "" if line.heading == "rule" else line.text.lstrip("# ")
            if number := headings.episode_number(line.text):
                paragraph.episode = f"{self.parsed.stem} episode {number}"
        paragraph.new_line = role == Role.CONTINUATION and self.layout.naming.chat
        said = self.layout.naming.chat or (
            paragraph.text and not tokens.is_direction(paragraph.text)
        )
        self.awaited = not said and bool(
            line.speech or (self.awaited and role == Role.CONTINUATION)
        )
        if role != Role.CONTINUATION:
            in_block = self.layout.naming.apart and self.open == Role.SPEECH and not line.gap
            self.interrupts = in_block and role == Role.DIRECTION and not self.layout.strict
            self.open = None if line.heading or line.direction else role
        if layouts.is_plain(line) and not line.rule:
            self._note(line, paragraph)
        return paragraph

    def _role(self, index: int, line: Line) -> Role:
        if line.struck:  # "CUT TO: the quay" stands by itself, and "Plan B: we swim" may not.
            wrapped = (
                self.open and not line.gap and not tokens.ends_sentence(self.lines[index - 1].text)
            )
            return Role.CONTINUATION if wrapped and self.layout.width else Role.DIRECTION
        if line.rule:
            return line.rule.role
        if line.heading:
            return Role.HEADING
        if line.speech:
            return Role.SPEECH
        if line.direction:
            return Role.CONTINUATION if self._is_inside_speech(index, line) else Role.DIRECTION
        if self.awaited or (self.open and self._continues(self.lines[index - 1], line)):
            return Role.CONTINUATION
        return self._unmarked(index, line)

    def _is_inside_speech(self, index: int, line: Line) -> bool:
        """A bracket between a name and its speech, or between two lines of one speech."""
        if self.open != Role.SPEECH or not tokens.is_direction(line.text):
            return False
        below = self.lines[index + 1 : index + 2]
        goes_on = any(layouts.is_plain(each) and not each.gap for each in below)
        set_in_blocks = self.layout.naming.apart or self.layout.naming.mark == "above"
        return self.awaited or (set_in_blocks and not line.gap and goes_on)

    def _continues(self, above: Line, line: Line) -> bool:
        layout = self.layout
        if layout.naming.chat:
            return not line.stamp
        unfinished = not tokens.ends_sentence(above.text)
        runs_on = unfinished and (line.text[0].islower() or line.text[0].isdigit())
        if layout.speech_indent is not None and self.open == Role.SPEECH:
            at_speech = abs(line.indent - layout.speech_indent) <= 1
            return at_speech or (
                not line.gap and (above.direction or line.indent > above.indent - 4)
            )
        if line.stamp or line.gap:
            return runs_on and not line.stamp
        if not layout.prose and self.open == Role.SPEECH and stage_words.is_entrance(line.text):
            return False
        if self.interrupts:
            return runs_on or above.text.endswith(",")
        if layout.naming.indents and self.open == Role.SPEECH and not layout.verse:
            return runs_on or not layout.naming.at_indent(line)
        if runs_on or above.direction or (layout.naming.apart and self.open == Role.SPEECH):
            return True
        if not layout.width:
            return False
        return unfinished or layout.verse or not layouts.had_room(above, line, layout.width)

    def _unmarked(self, index: int, line: Line) -> Role:
        layout = self.layout
        usual = Role.DIRECTION if layout.unmarked == "direction" else Role.SPEECH
        if layout.strict:
            return usual
        # A chat's own notices have a time, but no sender.
        notice = line.stamp and (layout.naming.chat or layout.naming.mark == "brackets")
        text = layouts.paragraph_at(self.lines, index)
        title = line.text.isupper() and not line.text.endswith(("!", "?"))
        if notice or title or stage_words.has_entrance(text):
            return Role.DIRECTION
        if stage_words.sounds_spoken(text) or (self.interrupts and not line.gap):
            return Role.SPEECH
        words = text.split()
        named = words[0].casefold().strip(",") in layout.naming.names
        staged = len(words) <= _SHORT and (named or not tokens.ends_sentence(text))
        staged = staged or (layout.verse and len(words) <= 3)  # "Drum within."
        italic = line.source.lstrip().startswith("_")
        return Role.DIRECTION if staged or italic or not self.speaker else usual

    def _note(self, line: Line, paragraph: Paragraph) -> None:
        notes, naming = self.parsed.notes, self.layout.naming
        if self.layout.prose:
            return
        if paragraph.role == Role.SPEECH and paragraph.label:
            notes.count("Paragraphs without a name went to the last speaker", line.number)
        elif paragraph.role == Role.SPEECH:
            chosen = self.parsed.options.teaching.unmarked
            remarks = notes if chosen else self.parsed.doubts
            remarks.count("Paragraphs without a name have no speaker", line.number, line.text)
        elif paragraph.role == Role.DIRECTION:
            notes.count("Paragraphs without a name are stage directions", line.number, line.text)
        if paragraph.role != Role.CONTINUATION and not self.layout.strict:
            self._count_opening(line)
        found = naming.mark == "colon" and not naming.chat and MARKS["colon"].find(line.text)
        if found and speaker_labels.is_capitalised(found.name):
            message = "Words that might be a speaker's name were read as text"
            notes.count(message, line.number, found.name)

    def _count_opening(self, line: Line) -> None:
        """Paragraphs that keep opening alike may name a speaker in a way that we do not know."""
        name = split_name(line.spaced)[0]
        outline = shape(line.spaced).outline
        marked = outline.endswith(" …") and not outline.endswith((", …", "! …", "? …", "... …"))
        staged = stage_words.has_entrance(line.text) or line.source.rstrip().endswith("_")
        if marked and speaker_lines.may_be_name(name) and not staged:
            self.openings[name].append(line.number)


def _seconds(stamp: str) -> float | None:
    if not (stamp and (match := _OFFSET.match(stamp))):
        return None
    return int(match[1] or 0) * 3600 + int(match[2]) * 60 + float(match[3].replace(",", "."))


def _keep_verse_breaks(paragraphs: list[Paragraph], lines: Sequence[Line], width: int) -> None:
    """A play may mix verse and prose, so each speech is judged by itself."""
    starts = [n for n, paragraph in enumerate(paragraphs) if paragraph.role != Role.CONTINUATION]
    for start, end in zip(starts, [*starts[1:], len(paragraphs)], strict=True):
        if paragraphs[start].role != Role.SPEECH:
            continue
        breaks = range(start + 1, end)
        capitals = all(layouts.starts_in_capital(lines[n]) or lines[n].direction for n in breaks)
        for n in breaks:
            paragraphs[n].new_line = capitals or layouts.had_room(lines[n - 1], lines[n], width)
