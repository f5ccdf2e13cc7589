"""Marks the spans that refer to people, by the lexicon and the cast alone."""

from collections.abc import Iterator, Sequence

from models_ml import frozen_rules
from models_ml.capitals import is_caseless
from models_ml.lexicon import Kind, Lexicon, normal
from models_ml.name_rules import NameRules
from models_ml.names import SceneNames
from models_ml.scenes import Scene, Span
from models_ml.unspaced import has_unspaced, segment


def sentences_of(scene: Scene) -> Iterator[tuple[int, int, tuple[str, ...]]]:
    for utterance, turn in enumerate(scene.utterances):
        for sentence, words in enumerate(turn.sentences):
            yield utterance, sentence, words


def rule_spans(scene: Scene, names: SceneNames) -> list[Span]:
    """Personal pronouns, names (a full name is one span), groups and singular nouns for people."""
    return [
        Span(utterance, sentence, begin, end)
        for utterance, sentence, words in sentences_of(scene)
        for begin, end in rule_ranges(words, names)
    ]


def rule_ranges(words: Sequence[str], names: SceneNames) -> Iterator[tuple[int, int]]:
    if names.lexicon.first_release:
        found = frozen_rules.rule_ranges(words, names)
    else:
        found = (_unspaced_ranges if has_unspaced("".join(words)) else _ranges)(words, names)
    for use in names.group_uses(words):
        found = _with_group(list(found), use.begin, use.end)
    return found


def _with_group(found: list[tuple[int, int]], begin: int, end: int) -> Iterator[tuple[int, int]]:
    """A group's name takes the place of the mentions within it, and gives way to a longer one."""
    apart = [(first, stop) for first, stop in found if stop <= begin or end <= first]
    within = sum(begin <= first and stop <= end for first, stop in found)
    return iter(sorted([*apart, (begin, end)]) if len(apart) + within == len(found) else found)


def _unspaced_ranges(tokens: Sequence[str], names: SceneNames) -> Iterator[tuple[int, int]]:
    """The rules read words, whatever the tokens are. A mention gets every token that it touches."""
    pieces, taken = list(segment(tokens, *names.dictionaries)), 0
    for first, stop in _ranges([piece.text for piece in pieces], names):
        begin, end = max(pieces[first].begin, taken), pieces[stop - 1].end
        if begin < end:
            yield begin, end
            taken = end


def _ranges(tokens: Sequence[str], names: SceneNames) -> Iterator[tuple[int, int]]:
    lexicon = names.lexicon
    lower = list(map(normal, tokens))
    words: Sequence[str] = tokens
    if lexicon.words["elisions"]:
        words, lower = list(map(lexicon.bare, tokens)), list(map(lexicon.bare, lower))
    name_rules, listed = NameRules(words, lower, names), lexicon.may_start_mention
    uncapitalised = names.capitals.absent("a")
    name_end = -1
    for at, word in enumerate(words):
        if at >= name_end and (end := names.alias_end(words, at)) > at:
            yield at, end
            name_end = end
        plain = word.islower() and not uncapitalised
        if at < name_end or (plain and lower[at] not in listed and "'" not in lower[at]):
            continue  # As most tokens do.
        if word[:1].isalpha() and (end := name_rules.end(at)) > at:
            yield at, end
            name_end = end
        elif _is_pronoun(words, lower, at, lexicon):
            yield at, at + 1
        elif lower[at] in lexicon.person_nouns and _is_head(lower, at, lexicon):
            is_title = lower[at] in lexicon.titles or lower[at] in lexicon.ranks
            trails = at == name_end and is_caseless(word)  # 王先生
            if not (is_title and (trails or name_rules.end(at + 1) > at + 1)):
                yield at, at + 1


def _is_pronoun(words: Sequence[str], lower: Sequence[str], at: int, lexicon: Lexicon) -> bool:
    word = words[at]
    if lower[at] == "'s":
        return at > 0 and lower[at - 1] + "'s" in lexicon.cue("let_us")
    if lexicon.pronoun(word) in (None, Kind.IT) or lower[at] in lexicon.unmarked:
        return False
    if word == "i" and lower[at + 1 : at + 2] == ["'"]:  # "i' faith"
        return False
    if word.isupper() and lower[at] in lexicon.cue("acronyms"):  # "the US"
        return "".join(words[max(0, at - 1) : at + 2]).isupper()
    return not lexicon.ignored.cover(lower, at)


def _is_head(lower: Sequence[str], at: int, lexicon: Lexicon) -> bool:
    """False for "baby" in "baby doctor", and for a noun in a phrase that mentions nobody."""
    modifies = not lexicon.person_nouns.isdisjoint(lower[at + 1 : at + 2])
    return (not modifies or is_caseless(lower[at])) and not lexicon.ignored.cover(lower, at)
