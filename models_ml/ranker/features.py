"""Features of a (mention, candidate) pair. None says who the candidate is.

Saved weights depend on the order of the features, and not on their names. New ones go last, where
older models do not read them.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from models_ml import rules
from models_ml.lexicon import Gender, Kind
from models_ml.name_parts import name_words
from models_ml.names import Match
from models_ml.ranker.antecedents import Distances, antecedents
from models_ml.ranker.candidates import NEW, SPECIAL, NameUse, SceneContext
from models_ml.ranker.cues import PERSONAL_KINDS
from models_ml.ranker.distances import FAR, nearness, rank, since, until
from models_ml.ranker.encoding import WordIndex
from models_ml.ranker.presence import echoes, presence
from models_ml.scenes import GENERAL, OTHER

Columns = dict[str, np.ndarray]

_DIRECTION = re.compile(r"[(\[]([^()\[\]]*)[)\]]")


class PairFeatures:
    def __init__(self, context: SceneContext) -> None:
        self.context, self.counts = context, context.counts
        self.parsed = parsed = context.parsed
        self.lexicon = lexicon = parsed.lexicon
        self.turns = parsed.scene.utterances
        self.candidates = context.candidates
        self.column = {name: number for number, name in enumerate(self.candidates)}
        self.turn_of = np.array([span.utterance for span in parsed.spans])
        self.index = WordIndex(parsed.scene)
        self.positions = np.array([self.index.first(span) for span in parsed.spans])
        numbers = range(len(self.turns))
        # Each is [turns, candidates]. Only in `speakers` does ALL stand for everyone.
        self.speaks = self._rows(turn.speakers for turn in self.turns)
        self.speakers = self._rows(rules.turn_speakers(parsed.scene, n) for n in numbers)
        self.addressees = self._rows(rules.addressees(parsed.scene, n) for n in numbers)
        self.name_uses = [use for use in parsed.name_uses if use.name in self.column]
        self.gender = self._gender()
        signs = {Gender.MALE: 1, Gender.FEMALE: -1, None: 0}
        self.signs = [signs[lexicon.gender_of(words)] for words in parsed.words]
        self.gender_fit = np.outer(self.signs, self.gender)
        self.share_of_scenes = np.sqrt(self._counts("in") / (self.counts.count("scenes") + 1))

    def columns(self) -> Columns:
        """Every feature by name. Each broadcasts to [mentions, candidates]."""
        by_turn = self._turn_taking() | self._replies() | self._relations() | self._likeness()
        return {
            **self._words(),
            **self._candidate(),
            **self._episode(),
            **self._by_mention(by_turn),
            **self._names(),
            **self._third_person(),
            **self._by_mention(presence(self.parsed, self.speaks)),
            **echoes(self.parsed, self.speaks),
        }

    def _by_mention(self, by_turn: Columns) -> Columns:
        return {name: column[self.turn_of] for name, column in by_turn.items()}

    def _row(self, names: Iterable[str]) -> np.ndarray:
        """How often each candidate is among the names."""
        found = [self.column[name] for name in names if name in self.column]
        return np.bincount(found, minlength=len(self.column)).astype(np.float32)

    def _rows(self, groups: Iterable[Iterable[str]]) -> np.ndarray:
        return np.array([self._row(names) for names in groups]).reshape(-1, len(self.column))

    def _counts(self, *key: str) -> np.ndarray:
        return np.array([self.counts.count(*key, name) for name in self.candidates], np.float32)

    def _gender(self) -> np.ndarray:
        """From -1 (surely female) to 1, by labels, by the name's own words and by the text."""
        scenes = [self.parsed, *self.context.neighbours.values()]
        hints = [hint for parsed in scenes for hint in parsed.gender_hints]
        people = self.candidates[len(SPECIAL) :]
        own = [(name, self.lexicon.gender_of(self.parsed.plain(name).split())) for name in people]
        male, female = (
            2 * self._counts(gender.value)
            + 6 * self._row(name for name, found in own if found is gender)
            + np.sqrt(self._row(name for name, found in hints if found is gender))
            for gender in Gender
        )
        return (male - female) / (male + female + 1)

    def _third_person(self) -> Columns:
        """Who fits a "he" or "she" by all the text, and who of those was named or spoke last."""
        in_text = np.array([self.context.genders.get(name, 0) for name in self.candidates])
        fit = np.outer(self.signs, np.tanh(2 * in_text + 2 * self.gender))
        excluded = (fit < -0.4) | (self.speakers[self.turn_of] > 0)
        named = self._marks(use for use in self.name_uses if not use.vocative)
        before, after = since(named)[self.positions], until(named)[self.positions]
        distances = Distances(before, after, since(self.speaks)[self.turn_of])
        return {
            "gender fit, by the text": np.outer(self.signs, in_text),
            "gender fit, by the text and the labels": fit,
            "share of the speakers who fit": _shares(self.speaks.any(0) * ~excluded),
        } | antecedents(self.parsed, self.positions, distances, excluded)

    def _marks(self, uses: Iterable[NameUse]) -> np.ndarray:
        """[words, candidates]: where these names start."""
        marks = np.zeros((len(self.index.words), len(self.candidates)), np.float32)
        for use in uses:
            marks[self.index.first(use.span), self.column[use.name]] = 1
        return marks

    def _words(self) -> Columns:
        """What the mention's own words say."""
        parsed = self.parsed
        bearers = {use.span: [use.name] for use in self.name_uses}
        ruled = (
            bearers.get(s)
            or rules.link_by_speaker(parsed.scene, s, self.lexicon, parsed.names.groups)
            for s in parsed.spans
        )
        fit, meant, said = np.zeros((3, len(parsed.spans), len(self.candidates)))
        for at, (words, kind) in enumerate(zip(parsed.words, parsed.kinds, strict=True)):
            if kind in (Kind.NAME, Kind.NOUN):
                fits, word = parsed.names.matches(words), self.lexicon.head(words)
                fit[at] = [fits.get(name, Match.NONE) for name in self.candidates]
                meant[at] = self._counts("word", word) / (self.counts.count("word", word) + 1)
                for speaker in self.turns[self.turn_of[at]].speakers:
                    times = self.counts.count("says", speaker, word)
                    said[at] = self._counts("says", speaker, word) / (times + 1)
        return {
            "chosen by the rules": self._rows(ruled),
            "name match": fit / 5,
            "any name match": fit > 0,
            "best name match": (fit > 0) & (fit == fit.max(1, keepdims=True)),
            "labelled for this word": meant,
            "labelled for this word and speaker": said,
            "gender fit": self.gender_fit,
        }

    def _candidate(self) -> Columns:
        """The candidate's place in the scene and in the labelled corpus."""
        scene, turns = self.parsed.scene, self.speaks.sum(0)
        recent = [self._row(names) / age for age, names in enumerate(self.context.recent, 1)]
        return {
            "is GENERAL": self._row([GENERAL]),
            "is OTHER": self._row([OTHER]),
            "is a new person": self._row([NEW]),
            "is OTHER, with plurals unmarked": self._row([OTHER]) * scene.singular_only,
            "is an unknown name": self._row(self.context.unknown_names),
            "is a GENERIC speaker": self._row(scene.people.intersection(self.parsed.speakers)),
            "speaks": turns > 0,
            "share of turns": turns / len(self.turns),
            "turns": np.log1p(turns) / 3,
            "times called": np.log1p(self._row(u.name for u in self.name_uses if u.vocative)),
            "times named": np.log1p(self._row(u.name for u in self.name_uses if not u.vocative)),
            "gender certainty": np.abs(self.gender),
            "share of labelled scenes": self.share_of_scenes,
            "in any labelled scene": self._counts("in") > 0,
            "share of those without a turn": self._counts("absent") / (self._counts("in") + 2),
            "in recent episodes": sum(recent, self._row([])) / 2,
        }

    def _episode(self) -> Columns:
        """Where else in the episode the candidate speaks or is named."""
        others, own_words = self.context.neighbours.values(), self.parsed.long_words
        distance = np.array(list(self.context.neighbours), np.float32)[:, None]
        speaks = self._rows(other.speakers for other in others)
        named = self._rows({use.name for use in other.name_uses} for other in others)
        spread = Counter(word for other in others for word in other.long_words)
        alike = np.zeros(distance.shape)
        for at, other in enumerate(others):
            shared = math.fsum(1 / spread[word] ** 2 for word in other.long_words & own_words)
            alike[at] = shared / math.sqrt(1 + len(other.long_words) * len(own_words))
        here = self.speaks.any(0)
        overlap = (speaks @ here / (np.maximum(speaks, here).sum(1) + 1e-6))[:, None]
        columns: Columns = {}
        for how, seen in {"speaks": speaks, "named": named}.items():
            columns |= {
                f"{how} in an earlier scene": _most(seen * (distance < 0) / np.abs(distance)),
                f"{how} in a later scene": _most(seen * (distance > 0) / np.abs(distance)),
                f"{how}, share of nearby scenes": seen.sum(0) / (len(others) + 1),
                f"{how} in a scene of like words": _most(seen * alike) / (_most(alike) + 1e-6),
                f"{how} in a scene of like speakers": _most(seen * overlap),
            }
        return columns

    def _turn_taking(self) -> Columns:
        """[turns, candidates]: who speaks before and after."""
        speaks, shifted = self.speaks, _shifts(self.speaks)
        columns = {
            "is the speaker": self.speakers,
            "is the addressee": self.addressees,
            **{f"speaks turn {n:+}": shifted[n] for n in (-3, -2, -1, 1, 2, 3)},
            "turns of the last six": np.sum([shifted[n] for n in range(-6, 0)], axis=0) / 3,
            "turns of the next six": np.sum([shifted[n] for n in range(1, 7)], axis=0) / 3,
        }
        for side, distance in {"last": since(speaks), "next": until(speaks)}.items():
            columns[f"has a {side} turn"] = distance < FAR
            columns[f"{side} turn, nearness"] = distance**-0.5
            columns[f"{side} turn, rank"] = rank(np.where(speaks > 0, FAR, distance))
        beside = (shifted[-1] + shifted[1]) * (1 - speaks)
        close_by = [
            (shifted[n] * speaks).sum(1, keepdims=True) * rows
            for n, rows in _shifts(beside).items()
        ]
        columns["turns beside the speaker's"] = _shares(speaks @ (speaks.T @ beside))
        columns["turns beside the speaker's, close by"] = _shares(np.sum(close_by, axis=0))
        return columns

    def _replies(self) -> Columns:
        """[turns, candidates]: what the candidate's last and next turns say, and who is called."""
        count, said = len(self.turns), self.parsed.turn_words
        kinds = [set(map(self.lexicon.pronoun, words)) for words in said]
        traits = {
            **{f"has '{kind}'": [kind in found for found in kinds] for kind in PERSONAL_KINDS},
            "is a question": [not self.lexicon.cue("question").isdisjoint(words) for words in said],
            "length": [math.log1p(len(words)) / 3 for words in said],
        }
        content = [{w for w in words if len(w) > 3} - self.lexicon.common for words in said]
        called, named = np.zeros((2, *self.speaks.shape), np.float32)
        for use in self.name_uses:
            (called if use.vocative else named)[use.span.utterance, self.column[use.name]] = 1
        columns: Columns = {}
        for side, offset in {"last": -since(self.speaks), "next": until(self.speaks)}.items():
            close = np.abs(offset) <= 4
            turn = np.where(close, np.arange(count)[:, None] + offset, 0).astype(int)
            for trait, values in traits.items():
                columns[f"{side} turn {trait}"] = np.array(values)[turn] * close
            shared = np.zeros(close.shape)
            for own, candidate in zip(*np.nonzero(close), strict=True):
                shared[own, candidate] = len(content[own] & content[turn[own, candidate]])
            columns[f"{side} turn shares words"] = np.log1p(shared)
            for verb, marks in {"calls": called, "names": named}.items():
                hits = (marks[turn] * self.speaks[:, None]).sum(2)
                columns[f"{side} turn {verb} the speaker"] = hits * close
        by_speaker = np.zeros_like(called)
        for speaker in np.flatnonzero(self.speaks.any(0)):
            own = self.speaks[:, speaker] > 0
            by_speaker[own] = since(called * own[:, None])[own] ** -0.5
        directions = self._rows(map(self._in_direction, range(count))).clip(0, 1)
        return columns | {
            "called in this turn": called,
            "named in this turn": named,
            "called in an earlier turn": 1 / since(called),
            "called in a later turn": 1 / until(called),
            "called earlier by the speaker": by_speaker,
            "in this stage direction": directions,
            "in an earlier stage direction": 1 / since(directions),
        }

    def _in_direction(self, number: int) -> Iterator[str]:
        turn, names = self.turns[number], self.parsed.names
        text = " ".join(_DIRECTION.findall(turn.text)) if turn.sentences else turn.text
        for word in re.findall(r"\w+", text):
            if (word[0].isupper() or names.capitals.absent(word)) and names.strength(
                [word]
            ) >= Match.FIRST:
                yield names.bearer([word]) or ""

    def _relations(self) -> Columns:
        """[turns, candidates]: what ties the candidate to the speaker and to the addressee."""
        size = len(self.candidates)
        together, alone, names, about, we = np.zeros((5, size, size), np.float32)
        for distance, other in self.context.neighbours.items():
            both = np.outer(present := self._row(other.speakers), present)
            together += both
            alone += both / (len(other.speakers) ** 2 * abs(distance) or 1) ** 0.5
            for use in other.name_uses:
                if use.name in self.column:
                    speakers = other.scene.utterances[use.span.utterance].speakers
                    names[:, self.column[use.name]] += self._row(speakers)
        for name in self.parsed.speakers:
            at = self.column[name]
            about[at] = self._counts("about", name) / (self.counts.count("speaks", name) + 2)
            we[at] = self._counts("we", name) / (self.counts.count("we", name) + 2)
        ties = {
            "shares nearby scenes with": together / (together.diagonal() + 1),
            "shares small nearby scenes with": np.log1p(alone),
            "named in nearby scenes by": np.log1p(names) / 2,
            "talked about in the labels by": about**0.5,
        }
        columns = {
            f"{name} the {role}": _shares(party) @ tie
            for role, party in {"speaker": self.speakers, "addressee": self.addressees}.items()
            for name, tie in ties.items()
        }
        return columns | {"in the speaker's labelled 'we'": _shares(self.speakers) @ we}

    def _likeness(self) -> Columns:
        """[turns, candidates]: who is present, and who is like the speaker or the addressee."""
        speaks = self.speaks
        before, after = since(speaks), until(speaks)
        both = np.outer(speaks.any(0), speaks.any(0))
        entries, exits = speaks.argmax(0), speaks[::-1].argmax(0)
        # People on one side of a talk answer the same others.
        answers = speaks[1:].T @ speaks[:-1] + speaks[:-1].T @ speaks[1:]
        answers = answers / np.maximum(np.linalg.norm(answers, axis=1, keepdims=True), 1)
        words = [set(name_words(self.parsed.plain(name), self.lexicon)) for name in self.candidates]
        met = np.zeros(both.shape)
        for name in self.parsed.speakers:
            met[self.column[name]] = self._counts("with", name)
        ties = {
            "enters with": both / (1 + np.abs(entries - entries[:, None])) ** 0.5,
            "leaves with": both / (1 + np.abs(exits - exits[:, None])) ** 0.5,
            "answers the same people as": answers @ answers.T,
            "has the gender of": np.outer(self.gender, self.gender),
            "shares a name with": np.array([[not a.isdisjoint(b) for b in words] for a in words]),
            "more or less common than": abs(self.share_of_scenes - self.share_of_scenes[:, None]),
            "shares labelled scenes with": met / (self._counts("speaks") + 2),
        }
        return {
            "is present": (speaks > 0) | ((before < FAR) & (after < FAR)),
            "speaks within eight turns": np.minimum(before, after) <= 8,
        } | {
            f"{name} the {role}": _shares(party) @ tie * (1 - party)
            for role, party in {"speaker": self.speakers, "addressee": self.addressees}.items()
            for name, tie in ties.items()
        }

    def _names(self) -> Columns:
        """How far the candidate's name is, in words, from the mention."""
        scene, spans, positions = self.parsed.scene, self.parsed.spans, self.positions
        joining = self.lexicon.cue("and") | self.lexicon.cue("with")
        in_sentence, beside_and = defaultdict(set), []
        for use in self.name_uses:
            span = use.span
            in_sentence[span.sentence_id, use.vocative].add(use.name)
            if not joining.isdisjoint(scene.sentence(span)[max(0, span.begin - 1) : span.end + 1]):
                beside_and.append(use)
        called = self._marks(use for use in self.name_uses if use.vocative)
        named = self._marks(use for use in self.name_uses if not use.vocative)
        joined = self._marks(beside_and)
        columns = {
            "called in this sentence": self._rows(in_sentence[s.sentence_id, True] for s in spans),
            "named in this sentence": self._rows(in_sentence[s.sentence_id, False] for s in spans),
        }
        excluded = (self.gender_fit < -0.3) | (self.speakers[self.turn_of] > 0)
        for how, marks in {"called": called, "named": named}.items():
            for side, measure in {"before": since, "after": until}.items():
                distance = measure(marks)[positions]
                columns[f"{how} {side}, nearness"] = nearness(distance)
                columns[f"{how} {side}, rank"] = rank(np.where(excluded, FAR, distance))
        columns["named before, beside 'and' or 'with'"] = nearness(since(joined)[positions])
        columns["times named so far"] = np.log1p(named.cumsum(0)[positions])
        return columns


def _most(rows: np.ndarray) -> np.ndarray:
    return rows.max(0, initial=0)


def _shares(counts: np.ndarray) -> np.ndarray:
    return counts / np.maximum(counts.sum(1, keepdims=True), 1)


def _shifts(rows: np.ndarray) -> dict[int, np.ndarray]:
    """For each offset of up to six turns, the rows that far away."""
    padded = np.pad(rows, ((6, 6), (0, 0)))
    return {n: padded[6 + n : 6 + n + len(rows)] for n in range(-6, 7)}
