"""The spans that could be mentions, and what the mention finder knows of each."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from models_ml.lexicon import Kind, Lexicon, normal
from models_ml.mention_rules import rule_ranges, sentences_of
from models_ml.names import Match, SceneNames
from models_ml.scenes import Scene, Span

_LONGEST = 8
_UNLISTED = "\0"


class Candidate(NamedTuple):
    span: Span
    by_rule: bool
    features: list[str]


def candidates(
    scene: Scene,
    names: SceneNames,
    shapes: Collection[str],
    unedited: SceneNames | None = None,
    listed_words_only: bool = False,
) -> Iterator[Candidate]:
    """Every word, the rules' spans, and runs of words that have one of the `shapes`.

    `unedited` reads with the lexicon that the finder first learned with, if that was another.
    """
    lexicon = names.lexicon
    lengths = sorted({1, *(shape.count(" ") + 1 for shape in shapes)})
    for utterance, sentence, words in sentences_of(scene):
        ruled = set(rule_ranges(words, names))
        groups = ruled.intersection((use.begin, use.end) for use in names.group_uses(words))
        edited = ruled.symmetric_difference(rule_ranges(words, unedited)) if unedited else ()
        classes = [_word_class(word, lexicon) for word in words]
        ranges = ruled | {
            (begin, begin + length)
            for length in lengths
            for begin in range(len(words) - length + 1)
            if (length == 1 and any(letter.isalnum() for letter in words[begin]))
            or " ".join(classes[begin : begin + length]) in shapes
        }
        # Padded by two, so that every span has neighbours.
        lower = ["<", "<", *map(normal, words), ">", ">"]
        classes = ["<", "<", *classes, ">", ">"]
        if listed_words_only:
            lower = [word if _is_listed(word, lexicon) else _UNLISTED for word in lower]
        inside = {at for begin, end in ruled if end - begin > 1 for at in range(begin, end)}
        for begin, end in sorted(ranges):
            by_rule = (begin, end) in ruled
            features = _features(lower, classes, begin + 2, end + 2)
            if listed_words_only:
                features = [each for each in features if _UNLISTED not in each]
            features.append(f"rule={by_rule} {begin in inside}")
            if not words[begin][:1].islower():
                match = names.strength(words[begin:end])
                called = lexicon.is_vocative(words, begin, end)
                features += [f"name={match:d} {begin == 0}", f"called={called} {match:d}"]
            case = "edited" if (begin, end) in edited else _case(words[begin:end], by_rule, names)
            if any(first <= begin and end <= stop for first, stop in groups):
                case = "a group's name" if by_rule else "part of a group's name"
            if case:
                apart = [] if listed_words_only else [f"{case} {each}" for each in features]
                features = [case, *apart]
            yield Candidate(Span(utterance, sentence, begin, end), by_rule, features)


def _case(words: Sequence[str], by_rule: bool, names: SceneNames) -> str:
    """Where the rules know what other texts cannot teach, a span has weights of its own.

    They mark "the Dauphin" and "madam", and not "France", or a capital that opens a verse.
    """
    if names.lexicon.first_release:
        return ""
    if by_rule:
        kind = names.kind_of(words)
        if kind is Kind.NOUN and names.capitals.mislead:
            return "noun in verse"
        if kind is Kind.NOUN and names.lexicon.is_title(words[-1]):
            return "title alone"
        return "in the cast" if kind is Kind.NAME and names.strength(words) >= Match.PART else ""
    is_capitalised = words[-1][:1].isupper() and not names.lexicon.pronoun(words[-1])
    doubtful = is_capitalised and (names.capitals.mislead or names.is_place(words[-1]))
    return "doubtful capital" if doubtful else ""


def _features(lower: list[str], classes: list[str], begin: int, end: int) -> list[str]:
    text, shape = " ".join(lower[begin:end]), " ".join(classes[begin:end])
    before, after = lower[begin - 1], lower[end]
    return [
        f"text={text}",
        f"shape={shape}",
        f"ending={shape} {text[-3:]}",
        f"word before={text} {before}",
        f"word after={text} {after}",
        f"words after={text} {after} {lower[end + 1]}",
        f"between={text} {classes[begin - 1]} {classes[end]}",
        f"shape before={shape} {before}",
        f"shape after={shape} {after}",
        f"shapes before={shape} {lower[begin - 2]} {classes[begin - 1]}",
        f"shapes after={shape} {classes[end]} {classes[end + 1]}",
        f"shapes around={shape} {classes[begin - 1]} {classes[end]}",
    ]


def _word_class(word: str, lexicon: Lexicon) -> str:
    lower = normal(word)
    if kind := lexicon.pronoun(word):
        return kind.value
    if lexicon.is_title(word):
        return "TITLE"
    if lower in lexicon.common or not word[:1].isalnum():
        return lower
    if lower in lexicon.person_nouns:
        return "PERSON"
    if lower in lexicon.plural_nouns:
        return "PEOPLE"
    return "CAPITALS" if word.isupper() else "Capital" if word[0].isupper() else "word"


def _is_listed(word: str, lexicon: Lexicon) -> bool:
    return word in lexicon.vocabulary or not any(map(str.isalnum, word))


def common_shapes(scenes: Sequence[Scene], lexicon: Lexicon) -> set[str]:
    """Shapes of several words that are a mention at least once in twenty times."""
    marked = Counter(
        " ".join(_word_class(word, lexicon) for word in scene.words(mention.span))
        for scene in scenes
        for mention in scene.mentions
        if 1 < mention.span.end - mention.span.begin <= _LONGEST
    )
    seen: Counter[str] = Counter()
    lengths = {shape.count(" ") + 1 for shape in marked}
    for scene in scenes:
        for _, _, words in sentences_of(scene):
            classes = [_word_class(word, lexicon) for word in words]
            runs = (classes[at : at + n] for n in lengths for at in range(len(words) - n + 1))
            seen.update(shape for shape in map(" ".join, runs) if shape in marked)
    return {shape for shape, count in marked.items() if count * 20 >= seen[shape]}
