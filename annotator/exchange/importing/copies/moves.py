"""Lines that have moved within a scene, which a merge sees as deleted and inserted. Pure."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product

from annotator.corpus.text_comparison import tokens_of
from annotator.corpus.text_versions import Line
from annotator.corpus.token_alignment import align_tokens
from annotator.exchange.importing.copies.alignment import are_alike, loosely, words
from annotator.exchange.importing.copies.merging import (
    Edited,
    Said,
    Side,
    Stretch,
    are_same,
    is_unchanged,
    taken_from,
)
from models_ml.lexicon import Lexicon

#: The most pairs of lines that are compared by spelling.
_MOST_PAIRS = 2_500
#: In words. Shorter lines are often alike by chance.
_TELLING = 4
#: In stretches.
_NEAR = 3


def joined(
    stretches: Sequence[Stretch], base: Sequence[Said], app: Edited, file: Edited
) -> Iterator[Stretch]:
    """The two places of a line that both sides have touched become one conflict. Settled apart,
    they would double or lose it."""
    disputed: set[int] = set()
    links = () if is_unchanged(base, app.lines) else _links(stretches, base, app, file)
    for group in _groups(links):
        some = [stretches[n] for n in group]
        old = [[base[n] for n in each.base] for each in some]
        ours = [[app.lines[n] for n in each.app] for each in some]
        theirs = [[file.lines[n] for n in each.file] for each in some]
        if not (
            all(map(is_unchanged, old, ours))
            or all(map(are_same, old, theirs))
            or all(map(are_same, ours, theirs))
        ):
            stretches = [
                _disputed(each, app, file) if n in group else each
                for n, each in enumerate(stretches)
            ]
            disputed.update(range(min(group), max(group)))
    start = 0
    for last in range(len(stretches)):
        if last not in disputed:
            yield _as_one(stretches[start : last + 1])
            start = last + 1


def _disputed(stretch: Stretch, app: Edited, file: Edited) -> Stretch:
    results = {side: taken_from(side, app, stretch.app, file, stretch.file) for side in Side}
    return stretch._replace(results=results)


def _as_one(stretches: Sequence[Stretch]) -> Stretch:
    return Stretch(
        [n for each in stretches for n in each.base],
        [n for each in stretches for n in each.app],
        [n for each in stretches for n in each.file],
        {side: [line for each in stretches for line in each.results[side]] for side in Side},
    )


def _links(
    stretches: Sequence[Stretch], base: Sequence[Said], app: Edited, file: Edited
) -> Iterator[tuple[int, int]]:
    """Each two stretches that have one line: it was moved, or the two sides inserted it."""
    in_base = {n: at for at, each in enumerate(stretches) for n in each.base}
    in_app = {n: at for at, each in enumerate(stretches) for n in each.app}
    in_file = {n: at for at, each in enumerate(stretches) for n in each.file}
    inserted = []
    for side, where in ((app, in_app), (file, in_file)):
        kept = {j: i for j, i in side.pairs.items() if _is_like(base[i].text, side.lines[j].text)}
        gone = {i: base[i].text for i in sorted(in_base.keys() - kept.values())}
        come = {j: line.text for j, line in enumerate(side.lines) if j not in kept}
        yield from ((in_base[i], where[j]) for i, j in _alike(gone, come))
        inserted.append(come)
    # Those that both have in one place are no twins of any other.
    agreed = {(in_app[i], text) for i, text in inserted[0].items()}
    agreed &= {(in_file[j], text) for j, text in inserted[1].items()}
    ours, theirs = (
        {n: text for n, text in come.items() if (where[n], text) not in agreed}
        for come, where in zip(inserted, (in_app, in_file), strict=True)
    )
    for i, j in _alike(ours, theirs):
        if len(words(ours[i])) >= _TELLING or abs(in_app[i] - in_file[j]) <= _NEAR:
            yield in_app[i], in_file[j]


def _groups(links: Iterable[tuple[int, int]]) -> set[frozenset[int]]:
    group_of: dict[int, frozenset[int]] = {}
    for a, b in links:
        if a != b:
            group = frozenset([a, b]).union(group_of.get(a, ()), group_of.get(b, ()))
            group_of |= dict.fromkeys(group, group)
    return set(group_of.values())


def _is_like(a: str, b: str) -> bool:
    return a == b or are_alike(a, b)


def _alike(old: Mapping[int, str], new: Mapping[int, str]) -> Iterator[tuple[int, int]]:
    """Each line at most once, and equal ones first."""
    left, right, by_text = dict(old), dict(new), defaultdict(list)
    for i, text in old.items():
        by_text[loosely(text)].append(i)
    for j, text in new.items():
        if equal := by_text.get(loosely(text)):
            yield equal[0], j
            del left[equal.pop(0)], right[j]
    if len(left) * len(right) <= _MOST_PAIRS:
        telling = [i for i in left if len(words(old[i])) >= _TELLING]
        for i, j in product(telling, list(right)):
            if i in left and j in right and are_alike(old[i], new[j]):
                yield i, j
                del left[i], right[j]


def follow_tokens(old: Sequence[Line], new: Sequence[Line], lexicon: Lexicon) -> None:
    """Of a correction's lines. One that has moved keeps its tokens, and so its mentions."""
    had, used = ({token for line in lines for token in _ids(line)} for lines in (old, new))
    for i, j in _alike(_mostly_without(old, used), _mostly_without(new, had)):
        was, ids = _ids(old[i]), _ids(new[j])
        for here, there in align_tokens(tokens_of([old[i]]), tokens_of([new[j]]), lexicon).items():
            if was[there] not in used:
                ids[here] = was[there]
        rest = iter(ids)
        new[j]["token_ids"] = [[next(rest) for _ in each] for each in new[j]["sentences"]]


def _ids(line: Line) -> list[int]:
    return [token for sentence in line["token_ids"] for token in sentence]


def _mostly_without(lines: Sequence[Line], tokens: set[int]) -> dict[int, str]:
    return {
        n: line["text"]
        for n, line in enumerate(lines)
        if 2 * len(tokens.intersection(ids := _ids(line))) < len(ids)
    }
