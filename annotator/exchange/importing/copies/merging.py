"""A three-way merge of a scene's lines: as read last time, in the app now, and in the file. Pure.

Changes are found by slot: line n as read is slot 2n + 1, and the room before it is slot 2n.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from annotator.exchange.importing.copies.alignment import loosely, words

#: An entity's id, or a name that nobody has yet.
Speaker = int | str


class Side(StrEnum):
    FILE = "file"
    APP = "app"


class Said(NamedTuple):
    """What is compared of a line."""

    #: After merges and splits.
    who: frozenset[Speaker]
    text: str
    sentences: tuple[tuple[str, ...], ...]

    @property
    def wording(self) -> tuple[str, str]:
        """Its text, and what of it is speech. The app and a file may cut that into other tokens."""
        return self.text, loosely("".join(map("".join, self.sentences)))

    @property
    def gist(self) -> object:
        return self.who, *map(loosely, self.wording)


class Merged(NamedTuple):
    """A line of the result, by its index on each side that has it."""

    app: int | None
    file: int | None
    words_from: Side
    speakers_from: Side


class Stretch(NamedTuple):
    """Lines that must be taken from one side together."""

    base: list[int]
    app: list[int]
    file: list[int]
    #: The result if each side has the last word. They differ only where the two disagree.
    results: Mapping[Side, list[Merged]]

    @property
    def is_conflict(self) -> bool:
        return self.results[Side.FILE] != self.results[Side.APP]


class Edited(NamedTuple):
    lines: Sequence[Said]
    #: For each that was read last time, its index there. Both rise.
    pairs: Mapping[int, int]


def merge(base: Sequence[Said], app: Edited, file: Edited) -> Iterator[Stretch]:
    """All lines, in order."""
    in_app, in_file = _slots(app, len(base)), _slots(file, len(base))
    tied = {*_ties(base, app.lines, in_app), *_ties(base, file.lines, in_file)}
    if are_same(app.lines, file.lines) and not is_unchanged(base, app.lines):
        tied = set(range(len(in_app)))
    start = 0
    for last in range(len(in_app)):
        if last not in tied or last == len(in_app) - 1:
            slots, start = range(start, last + 1), last + 1
            old = [slot // 2 for slot in slots if slot % 2]
            ours, theirs = ([n for slot in slots for n in side[slot]] for side in (in_app, in_file))
            if old or ours or theirs:
                results = {
                    side: _result([base[n] for n in old], app, ours, file, theirs, side)
                    for side in Side
                }
                yield Stretch(old, ours, theirs, results)


def _slots(side: Edited, length: int) -> list[list[int]]:
    slots: list[list[int]] = [[] for _ in range(2 * length + 1)]
    slot = 0
    for n in range(len(side.lines)):
        slot = 2 * side.pairs[n] + 1 if n in side.pairs else slot + slot % 2
        slots[slot].append(n)
    return slots


def _ties(base: Sequence[Said], lines: Sequence[Said], slots: Sequence[list[int]]) -> Iterator[int]:
    """The slots that go with the next: half a split or half a join would double or lose words."""

    def is_kept(slot: int) -> bool:
        """It holds a line that has at least half of its words still."""
        if not (slot % 2 and slots[slot]):
            return False
        old = base[slot // 2].text
        return old == lines[slots[slot][0]].text or 2 * count(slot)[0].total() <= len(words(old))

    def count(slot: int) -> tuple[Counter[str], Counter[str]]:
        old = Counter(words(base[slot // 2].text) if slot % 2 else ())
        new = Counter(word for n in slots[slot] for word in words(lines[n].text))
        return old - new, new - old

    for kept, run in groupby(range(len(slots)), is_kept):
        between = list(run)
        # Only where lines were inserted or deleted.
        if kept or all(len(slots[slot]) == slot % 2 for slot in between):
            continue
        changed = [slot for slot in between if slot % 2 or slots[slot]]
        first, last = changed[0], changed[-1]
        gone, come = Counter[str](), Counter[str]()
        for lost, gained in map(count, changed):
            gone.update(lost)
            come.update(gained)
        for beside in (between[0] - 1, between[-1] + 1):
            if 0 <= beside < len(slots):
                lost, gained = count(beside)
                if _overlap(lost, come) or _overlap(gained, gone):
                    first, last = min(first, beside), max(last, beside)
        yield from range(first, last)


def _overlap(a: Counter[str], b: Counter[str]) -> bool:
    return bool(a and b) and 2 * (a & b).total() >= min(a.total(), b.total())


def are_same(a: Sequence[Said], b: Sequence[Said]) -> bool:
    return len(a) == len(b) and all(x == y or x.gist == y.gist for x, y in zip(a, b, strict=True))


def is_unchanged(base: Sequence[Said], app: Sequence[Said]) -> bool:
    both = zip(base, app, strict=False)
    return len(base) == len(app) and all(
        x == y or (x.who, x.wording) == (y.who, y.wording) for x, y in both
    )


def _result(
    base: list[Said], app: Edited, ours: list[int], file: Edited, theirs: list[int], winner: Side
) -> list[Merged]:
    in_app, in_file = [app.lines[n] for n in ours], [file.lines[n] for n in theirs]
    if in_file == base:
        side = Side.APP
    elif is_unchanged(base, in_app):
        side = Side.FILE
    elif are_same(in_app, in_file):
        return [Merged(i, j, Side.APP, Side.APP) for i, j in zip(ours, theirs, strict=True)]
    elif len(base) == len(ours) == len(theirs) == 1:
        return [Merged(ours[0], theirs[0], *_sides(base[0], in_app[0], in_file[0], winner))]
    else:
        side = Side.APP if are_same(in_file, base) else winner
    return taken_from(side, app, ours, file, theirs)


def taken_from(
    side: Side, app: Edited, ours: list[int], file: Edited, theirs: list[int]
) -> list[Merged]:
    if side == Side.APP:
        in_place = {file.pairs[j]: j for j in theirs if j in file.pairs}
        return [Merged(i, in_place.get(app.pairs.get(i, -1)), side, side) for i in ours]
    in_place = {app.pairs[i]: i for i in ours if i in app.pairs}
    return [Merged(in_place.get(file.pairs.get(j, -1)), j, side, side) for j in theirs]


def _sides(base: Said, app: Said, file: Said, winner: Side) -> tuple[Side, Side]:
    """Where a line's words and its speakers come from, when both sides have changed it."""
    if file._replace(who=base.who) == base:
        words_from = Side.APP
    elif app.wording == base.wording:
        words_from = Side.FILE
    else:
        agreed = any(file._replace(who=other.who).gist == other.gist for other in (base, app))
        words_from = Side.APP if agreed else winner
    if file.who in (base.who, app.who):
        return words_from, Side.APP
    return words_from, Side.FILE if app.who == base.who else winner
