"""A table's text cell, which may hold prose, verse or a whole conversation."""

import re
from collections.abc import Iterator
from itertools import pairwise

from annotator.exchange.formats import speaker_labels, tokens
from annotator.exchange.formats.decoding import clean_line
from annotator.exchange.formats.paragraphs import Paragraph, Role
from annotator.exchange.formats.speaker_labels import COLON

#: Data sets also spell their line ends out.
_LINE_END = re.compile(r"\n|(?:\\r)?\\n|<br ?/?>")
_LONGEST_VERSE = 80
_SAMPLE = 200


def speech(cell: str) -> str:
    """With its line breaks if it is verse, which breaks a sentence before a capital."""
    lines = list(filter(None, map(clean_line, cell.split("\n"))))
    verse = (
        not all(tokens.ends_sentence(above) for above, _ in pairwise(lines))
        and all(line.lstrip('"“«(¿¡')[:1].isupper() or line[0] in "'’‘" for line in lines[1:])
        and max(map(len, lines)) <= _LONGEST_VERSE
    )
    return ("\n" if verse else " ").join(lines)


def names_per_cell(cells: list[str]) -> float:
    """How many "Name: text" lines a cell has on average, or 0 if the column is not of that kind."""
    sample = [lines for cell in cells[:_SAMPLE] if (lines := _lines(cell)[:_SAMPLE])]
    named = [sum(bool(_name(line)) for line in lines) for lines in sample]
    return sum(named) / len(named) if sum(map(bool, named)) > 0.7 * len(named) else 0


def turns(cell: str, first_line: int, *, numbered: bool) -> Iterator[Paragraph]:
    """`numbered` says that the cell's lines are lines of the file, as in CSV."""
    speaking = False
    for offset, written in enumerate(cell.split("\n")):
        number = first_line + offset * numbered
        for line in _lines(written):
            if _name(line) and (match := COLON.fullmatch(line)):
                speaking = True
                yield Paragraph(number, Role.SPEECH, match["text"], match["label"], source=line)
            else:
                speaking = speaking and not tokens.is_direction(line)
                yield Paragraph(number, Role.CONTINUATION if speaking else Role.SPEECH, line)


def _lines(cell: str) -> list[str]:
    return list(filter(None, map(clean_line, _LINE_END.split(cell))))


def _name(line: str) -> str:
    found = speaker_labels.find(COLON, line)
    return found.label if found and speaker_labels.is_plain_name(found.label) else ""
