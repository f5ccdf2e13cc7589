"""What a printed screenplay needs, whose speakers are known by their indent."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile
from statistics import median_low

_NAME = r"[^\W\da-z](?:[^\sa-z]| (?! )){1,40}"
_TWO_NAMES = re.compile(rf" *+({_NAME}) {{8,}}+({_NAME})")
_RUN = re.compile(r"\S+(?: {1,2}\S+)*")
_CONTINUED = re.compile(r"(?i).{1,60}\(cont(?:['’]?d|inued|\.)?\)")


def indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def goes_on(last: str, first: str) -> bool:
    """Whether a page's last line and the next one's first only say that a speech goes on."""
    return last.strip() == "(MORE)" and _CONTINUED.fullmatch(first.strip()) is not None


def aligned(pages: list[list[str]]) -> list[list[str]]:
    """pypdf sets each page flush left, even one without action or with numbers in its margin."""
    names = [[indent(name) for name, _ in _speeches(page)] for page in pages]
    columns = [median_low(indents or [0]) for indents in names]
    counts = Counter(n for indents in names for n in indents)
    pairs = zip(names, columns, strict=True)
    if (
        sum(abs(n - column) <= 1 for indents, column in pairs for n in indents)
        <= 0.8 * counts.total()
    ):
        return pages
    usual = max(counts, key=lambda n: (counts[n], n))
    shifts = [usual - column if column and abs(usual - column) > 3 else 0 for column in columns]
    return [
        [line and " " * (indent(line) + shift) + line.lstrip() for line in page]
        for page, shift in zip(pages, shifts, strict=True)
    ]


def _speeches(page: list[str]) -> Iterator[tuple[str, str]]:
    """Each name with the line under it."""
    for name, below in pairwise(page):
        if below and name.isupper() and indent(name) > indent(below) + 3:
            yield name, below


def one_column(pages: list[list[str]]) -> list[list[str]]:
    """Two speeches that are printed side by side, one after the other."""
    usual = Counter(tuple(map(indent, pair)) for page in pages for pair in _speeches(page))
    if not usual:
        return pages
    indents = usual.most_common(1)[0][0]
    return [list(_one_column(page, *indents)) for page in pages]


def _one_column(page: list[str], name_indent: int, speech_indent: int) -> Iterator[str]:
    index = 0
    while index < len(page):
        names = _TWO_NAMES.fullmatch(page[index])
        block = list(takewhile(bool, page[index + 1 : index + 60])) if names else []
        if not (names and block) or names[1].startswith(("INT", "EXT")):
            yield page[index]
            index += 1
            continue
        runs = [run for line in block for run in _RUN.finditer(line)]
        middle = (names.end(1) + names.start(2)) / 2 - 4
        for side in (1, 2):
            yield from [""] * (side - 1)
            yield " " * name_indent + names[side]
            yield from (
                " " * speech_indent + r[0] for r in runs if (r.start() > middle) == side - 1
            )
        index += 1 + len(block)
