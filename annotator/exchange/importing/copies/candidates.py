"""The few stored episodes that are worth comparing with an episode of a file."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from annotator.corpus.models import Project
from annotator.exchange.importing.copies import as_read, likeness
from annotator.exchange.importing.copies.alignment import words
from annotator.exchange.importing.copies.as_read import Known
from annotator.exchange.importing.copies.matching import Episode, phrases
from annotator.search.models import SearchText

#: The share that makes a stored episode worth comparing, and how many are compared.
SOME, COMPARED = 0.2, 3
#: In words. So short a text may lose all its phrases to one typo.
_VERY_SHORT = 40
#: What this many episodes have tells none of them apart.
_COMMONPLACE = 50

#: A stored episode's name and work.
Name = tuple[str, str]
_Holder = TypeVar("_Holder")
_Feature = TypeVar("_Feature")


def find(
    episodes: Sequence[Episode], stored: Mapping[Name, list[Known]], project: Project | None
) -> Iterator[tuple[Episode, Name, set[str]]]:
    """For each, the stored episodes of a like name, then those that have most in common with it.
    With them come the files' lines, folded, that several stored episodes have."""
    if not episodes:
        return
    own = {e: set(likeness.folded(turn.text for turn in e.turns)) for e in episodes}
    holders = _holders(own)
    shared = _stored_lines(holders, stored, project)
    uses = Counter(line for lines in shared.values() for line in lines)
    stock = {line for line, number in uses.items() if number > 1}
    by_lines = (
        (episode, name, number / len(own[episode]))
        for name, lines in shared.items()
        for episode, number in Counter(e for line in lines for e in holders[line]).items()
    )
    shares: defaultdict[Episode, Counter[Name]] = defaultdict(Counter)
    for episode, name, share in (*by_lines, *_by_phrases(episodes, stored)):
        if share >= SOME:
            shares[episode][name] += round(100 * share)
    for episode, names in shares.items():
        ranked = [name for name, _ in names.most_common()]
        ranked.sort(key=lambda name: not likeness.are_like_names(episode.name, name[0]))
        yield from ((episode, name, stock) for name in ranked[:COMPARED])


def _stored_lines(
    wanted: Mapping[str, object], stored: Mapping[Name, list[Known]], project: Project | None
) -> dict[Name, set[str]]:
    """The search index has every line, so even a short excerpt is found."""
    names = {row.id: name for name, rows in stored.items() for row in rows}
    shared: defaultdict[Name, set[str]] = defaultdict(set)
    texts = SearchText.objects.filter(scene__project=project).values_list("scene_id", "words")
    for pk, folded in texts.iterator(500):
        if pk in names:
            shared[names[pk]] |= wanted.keys() & folded.split("\n")
    return shared


def _by_phrases(
    episodes: Sequence[Episode], stored: Mapping[Name, list[Known]]
) -> Iterator[tuple[Episode, Name, float]]:
    """Where every line differs. The middle scene of each stored episode stands for it."""
    middles = {rows[len(rows) // 2].id: name for name, rows in stored.items()}
    samples = {
        middles[pk]: set(_features([line["text"] for line in lines]))
        for pk, lines in as_read.lines(list(middles))
    }
    holders = _holders(samples)
    for episode in episodes:
        found = set(filter(holders.__contains__, _features([turn.text for turn in episode.turns])))
        shared = Counter(name for each in found for name in holders[each])
        yield from ((episode, name, n / len(samples[name])) for name, n in shared.items())


def _features(texts: Sequence[str]) -> Iterator[int]:
    if len(said := words(" ".join(texts[: _VERY_SHORT + 1]))) <= _VERY_SHORT:
        yield from map(hash, said)
    for text in texts:
        yield from phrases(text)


def _holders(features: Mapping[_Holder, set[_Feature]]) -> dict[_Feature, list[_Holder]]:
    holders: dict[_Feature, list[_Holder]] = {}
    for holder, own in features.items():
        for each in own:
            if len(some := holders.setdefault(each, [])) < _COMMONPLACE:
                some.append(holder)
    return holders
