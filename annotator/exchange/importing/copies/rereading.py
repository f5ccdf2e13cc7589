"""Tells a file that was changed from one that is only read differently.

The first release recorded no file's hash, and took names, times and page numbers for speech. What
it stored is all still somewhere in an unchanged file, though, and a corrected typo is not.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile, pairwise
from typing import NamedTuple

from annotator.exchange.formats.speakers import count_lines
from annotator.exchange.importing.copies.alignment import count_words, loosely, words
from annotator.exchange.importing.copies.matching import PHRASE
from annotator.exchange.importing.copies.recognition import Copy

_SPELLING = re.compile(r"[^\W_]+|[.,;!?]")


class Shown(NamedTuple):
    """A line, as people are shown it."""

    speakers: Sequence[str]
    text: str
    direction: bool


class Difference(NamedTuple):
    """Of the file from the text as read: one line changed, or several replaced."""

    old: Sequence[Shown]
    new: Sequence[Shown]
    #: It brings lines above all the speech that its scene has kept.
    leads: bool = False


def is_cosmetic(difference: Difference) -> bool:
    """Only its quotation marks, line breaks or tokens differ."""
    old, new = (
        [line._replace(text=loosely(line.text)) for line in lines] for lines in difference[:2]
    )
    return old == new


def is_first_releases(differences: Sequence[Difference], copy: Copy) -> bool:
    """Whether these could all come from the way in which that release read this file."""
    speakers = {name.casefold() for name in count_lines(copy.parsed.corpus.scenes)}
    old = [line for each in differences for line in each.old]
    before = count_words(line.text for line in old)
    after = count_words(line.text for each in differences for line in each.new)
    # That release dropped what it took for a title page, and a name with no speech under it.
    later = dropwhile(lambda each: each.leads, differences)
    speech = (line.text for each in later for line in each.new if not line.direction)
    verses = (verse for text in speech for verse in text.split("\n"))
    spoken = count_words(each for each in verses if " ".join(words(each)) not in speakers)
    labels = count_words(name for line in old for name in line.speakers)
    # Not those that today's reader has put together, as "because" from "(be)cause".
    added = (spoken - before - labels) & copy.written_words
    if added or before - after - copy.spare_words or _has_moved_line(differences):
        return False
    spare = copy.spare_words + (after - before)
    one_line = (
        each
        for above, each in pairwise([Difference([], []), *differences])
        if len(each.old) == len(each.new) == 1 and not _is_misread_name(above, each)
    )
    return not any(_is_corrected(each.old[0], each.new[0], speakers, spare) for each in one_line)


def _is_misread_name(above: Difference, line: Difference) -> bool:
    """One reading took the name above a speech for text, and so went on with the last speaker."""
    was, now = (count_words(each.text for each in side) for side in above[:2])
    old, new = (count_words(side[0].speakers) for side in line[:2])
    return old != new and (old <= now - was or new <= was - now)


def _has_moved_line(differences: Sequence[Difference]) -> bool:
    gone = {repr(line) for each in differences if not each.new for line in each.old}
    come = (line for each in differences if not each.old for line in each.new)
    return any(repr(line) in gone and len(words(line.text)) >= PHRASE for line in come)


def _is_corrected(old: Shown, new: Shown, speakers: set[str], spare: Counter[str]) -> bool:
    """With the same words: in their order, letter case or punctuation, or in who says them."""
    if old.direction or new.direction or count_words([old.text]) != count_words([new.text]):
        return False
    was, now = count_words(old.speakers), count_words(new.speakers)
    if was == now:
        spellings = (_SPELLING.findall(line.text) for line in (old, new))
        return old.text.replace("\n", " ").isprintable() and next(spellings) != next(spellings)
    still_speaks = all(name.casefold() in speakers for name in old.speakers)
    cut_elsewhere = was <= now or now <= was
    return bool(was and now) and (still_speaks or not (cut_elsewhere or was <= spare))
