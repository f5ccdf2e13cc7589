"""Finds the spans that refer to people: by rule at first, and from labels once there are some."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from models_ml.lexicon import Kind, Lexicon, normal
from models_ml.mention_rules import rule_ranges, rule_spans, sentences_of
from models_ml.model import Progress, no_progress
from models_ml.names import Match, NameIndex, SceneNames, cast_of
from models_ml.scenes import Character, Scene, Span
from models_ml.storage import read_json, write_json

_FILE = "mentions.json"
_LONGEST = 8
#: Fewer labelled mentions than this cannot improve on the rules.
_MIN_MENTIONS = 50
#: The log-odds that the rules' answer starts with; labels have to outweigh it.
_RULE_PRIOR = 2.0
_UNLISTED = "\0"
_COMMON = 10
#: A finder that has learned already takes so many times more labels to sway than the rules do.
_PULL_TO_START = 4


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


class _Candidate(NamedTuple):
    span: Span
    by_rule: bool
    features: list[str]


class MentionFinder:
    """A logistic model over spans that corrects the rules. Until `fit`, it is the rules."""

    def __init__(self) -> None:
        self._weights: dict[str, float] = {}
        #: Sequences of word classes that labelled mentions of several words have had.
        self._shapes: set[str] = set()
        #: The one that the weights hold for. The first release did not say.
        self._language = ""

    def fit(
        self,
        scenes: Sequence[Scene],
        cast: Sequence[Character],
        lexicon: Lexicon,
        start: "MentionFinder | None" = None,
        listed_words_only: bool = False,
    ) -> None:
        """The labels correct `start`, if it knows the language.

        With `listed_words_only`, it keeps no word of the text that the lexicon does not have.
        """
        start = start if start and start._knows(lexicon) else MentionFinder()
        self._weights, self._shapes = start._weights, start._shapes
        self._language = lexicon.language
        if sum(len(scene.mentions) for scene in scenes) < _MIN_MENTIONS:
            return
        self._shapes = self._shapes | _common_shapes(scenes, lexicon)
        rows, labels = [], []
        for scene, names in zip(scenes, _names_in_training(scenes, cast, lexicon), strict=True):
            marked = set(scene.spans())
            for each in self._candidates(scene, names, listed_words_only):
                if each.span in marked or not _may_be_unmarked_plural(scene, each, lexicon):
                    rows.append(each)
                    labels.append(each.span in marked)
        # A run of listed words that is rare could still be a sentence of the text.
        least = _COMMON if listed_words_only else 1
        strength = _PULL_TO_START if start._weights else 1
        changes = _fit_weights(rows, [*map(self._log_odds, rows)], labels, least, strength)
        changed = {name: self._weights.get(name, 0) + change for name, change in changes.items()}
        self._weights = self._weights | changed

    def _knows(self, lexicon: Lexicon) -> bool:
        return bool(self._weights) and self._language in ("", lexicon.language)

    def find(
        self,
        scenes: Sequence[Scene],
        cast: Sequence[Character],
        lexicon: Lexicon,
        progress: Progress = no_progress,
    ) -> list[dict[Span, float]]:
        """Each scene's mentions in reading order, with their chances. No label is read."""
        index, found = NameIndex(cast, lexicon), []
        for number, scene in enumerate(scenes):
            progress(number / len(scenes), "Finding mentions")
            names = SceneNames(scene, index)
            if self._knows(lexicon):
                candidates = self._candidates(scene, names)
                chances = {each.span: _sigmoid(self._log_odds(each)) for each in candidates}
                found.append({span: chances[span] for span in best_spans(chances)})
            else:
                found.append(dict.fromkeys(rule_spans(scene, names), _sigmoid(_RULE_PRIOR)))
        return found

    def _log_odds(self, candidate: _Candidate) -> float:
        learned = sum(self._weights.get(feature, 0.0) for feature in candidate.features)
        return (_RULE_PRIOR if candidate.by_rule else -_RULE_PRIOR) + learned

    def save(self, folder: Path) -> None:
        saved = {"weights": self._weights, "shapes": sorted(self._shapes)}
        write_json(folder / _FILE, saved | {"language": self._language})

    @classmethod
    def load(cls, folder: Path) -> Self:
        finder, saved = cls(), read_json(folder / _FILE)
        finder._weights = {name: float(weight) for name, weight in saved["weights"].items()}
        finder._shapes = set(map(str, saved["shapes"]))
        finder._language = saved.get("language", "")
        return finder

    def _candidates(
        self, scene: Scene, names: SceneNames, listed_words_only: bool = False
    ) -> Iterator[_Candidate]:
        lexicon = names.lexicon
        lengths = sorted({1, *(shape.count(" ") + 1 for shape in self._shapes)})
        for utterance, sentence, words in sentences_of(scene):
            ruled = set(rule_ranges(words, names))
            classes = [_word_class(word, lexicon) for word in words]
            ranges = ruled | {
                (begin, begin + length)
                for length in lengths
                for begin in range(len(words) - length + 1)
                if (length == 1 and any(letter.isalnum() for letter in words[begin]))
                or " ".join(classes[begin : begin + length]) in self._shapes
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
                if group := _name_group(words[begin:end], by_rule, names):
                    apart = [] if listed_words_only else [f"{group} {each}" for each in features]
                    features = [group, *apart]
                yield _Candidate(Span(utterance, sentence, begin, end), by_rule, features)


def _name_group(words: Sequence[str], by_rule: bool, names: SceneNames) -> str:
    """Where the rules know what a sitcom cannot teach, a span has weights of its own.

    They mark "the Dauphin", who is in the cast, and not "France", or a capital that opens a verse.
    """
    if names.lexicon.first_release:
        return ""
    if by_rule:
        is_name = names.kind_of(words) is Kind.NAME and names.strength(words) >= Match.PART
        return "in the cast" if is_name else ""
    is_capitalised = words[-1][:1].isupper() and not names.lexicon.pronoun(words[-1])
    doubtful = is_capitalised and (names.capitals.mislead or names.is_place(words[-1]))
    return "doubtful capital" if doubtful else ""


def _is_listed(word: str, lexicon: Lexicon) -> bool:
    return word in lexicon.vocabulary or not any(map(str.isalnum, word))


def _sigmoid(odds: float) -> float:
    return (1 + math.tanh(odds / 2)) / 2


def _may_be_unmarked_plural(scene: Scene, candidate: _Candidate, lexicon: Lexicon) -> bool:
    if not scene.singular_only:
        return False
    words = scene.words(candidate.span)
    is_noun = lexicon.kind_of(words) is Kind.NOUN
    return lexicon.may_be_plural(words) and (candidate.by_rule or is_noun)


def best_spans(chances: dict[Span, float]) -> list[Span]:
    """The likely spans. Of two that overlap the likelier stays, unless both are sure and nest."""
    kept: dict[tuple[int, int], list[Span]] = {}
    for span in sorted((s for s in chances if chances[s] > 0.5), key=lambda s: -chances[s]):
        others = kept.setdefault(span.sentence_id, [])
        clashes = [other for other in others if span.overlaps(other)]
        if all(chances[span] > 0.8 and _nested(span, other) for other in clashes):
            others.append(span)
    return sorted(span for spans in kept.values() for span in spans)


def _nested(a: Span, b: Span) -> bool:
    return (a.begin - b.begin) * (a.end - b.end) <= 0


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


def _names_in_training(
    scenes: Sequence[Scene], cast: Sequence[Character], lexicon: Lexicon
) -> Iterator[SceneNames]:
    """Leaves out whoever only one episode names, as new episodes bring names that no cast has."""
    episodes = Counter(name for name, _ in {(n, s.episode) for s in scenes for n in s.names()})
    index = NameIndex((c for c in cast_of(scenes, cast) if episodes[c.name] != 1), lexicon)
    return (SceneNames(scene, index) for scene in scenes)


def _common_shapes(scenes: Sequence[Scene], lexicon: Lexicon) -> set[str]:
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


def _fit_weights(
    rows: list[_Candidate], offset: list[float], labels: list[bool], least: int, strength: float
) -> dict[str, float]:
    """Logistic regression with an offset in log-odds, which scikit-learn lacks.

    A feature counts if `least` rows have it, and `strength` pulls its weight towards zero.
    """
    import numpy as np
    from scipy.optimize import minimize
    from scipy.special import expit
    from sklearn.feature_extraction.text import CountVectorizer

    if not rows:
        return {}
    vectorizer = CountVectorizer(analyzer=list, min_df=least, dtype=np.float32)
    matrix = vectorizer.fit_transform([row.features for row in rows])
    target, before = np.array(labels, float), np.array(offset)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = matrix @ weights + before
        value = (
            np.logaddexp(0, odds).sum() - (odds * target).sum() + strength * (weights**2).sum() / 2
        )
        return value, matrix.T @ (expit(odds) - target) + strength * weights

    start = np.zeros(matrix.shape[1])
    fitted = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 80}).x
    pairs = zip(vectorizer.get_feature_names_out(), fitted, strict=True)
    return {name: round(float(weight), 3) for name, weight in pairs if abs(weight) > 0.02}
