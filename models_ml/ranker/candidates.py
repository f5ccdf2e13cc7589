"""Whom a scene's mentions could mean, judged from its text and the scenes around it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile, groupby

from models_ml.lexicon import Gender, Kind, normal
from models_ml.mention_rules import rule_spans
from models_ml.names import Match, NameIndex, SceneNames, speakers_of
from models_ml.ranker.label_counts import LabelCounts
from models_ml.scenes import GENERAL, OTHER, Character, Scene, Span

#: Someone specific who is not among the other candidates. No entity's name holds a line break.
NEW = "new\nperson"
SPECIAL = (GENERAL, OTHER, NEW)

#: Scenes on either side, in the same episode, that count as context.
_CONTEXT = 12
#: People who neither speak nor are named in the scene.
_MAX_ABSENT = 9
_MAX_NAMED = 24


@dataclass(frozen=True, slots=True)
class NameUse:
    """A place where the text names someone."""

    span: Span
    #: The likeliest bearer, or the name as written if nobody known bears it.
    name: str
    vocative: bool


class ParsedScene:
    """One scene before any linking: its spans, and who speaks and is named."""

    def __init__(self, scene: Scene, spans: Sequence[Span], cast: NameIndex) -> None:
        self.scene = scene
        self.lexicon = cast.lexicon
        self.spans = sorted(spans)
        self.names = SceneNames(scene, cast)
        self.speakers = speakers_of(scene)
        self.words = [scene.words(span) for span in self.spans]
        #: For each span, the groups whose name it is. The networks take such a name for a noun.
        self.groups_named = [self.names.groups_named(span) for span in self.spans]
        self.kinds = [
            Kind.NOUN if groups else self.names.kind_of(words)
            for words, groups in zip(self.words, self.groups_named, strict=True)
        ]
        self.name_uses: list[NameUse] = []
        #: Names in the text that fit nobody known.
        self.unknown_names: set[str] = set()
        words = [[word for each in turn.sentences for word in each] for turn in scene.utterances]
        self.turn_words = [set(map(normal, own)) for own in words]
        self.long_words = {word.lower() for own in words for word in own if len(word) > 3}

    def name_spans(self) -> list[Span]:
        """The mentions that are names, and other names of known people."""
        own = [s for s, kind in zip(self.spans, self.kinds, strict=True) if kind is Kind.NAME]
        more = [
            span
            for span in rule_spans(self.scene, self.names)
            if self.names.kind_of(words := self.scene.words(span)) is Kind.NAME
            and self.names.strength(words) >= Match.FIRST
            and not any(map(span.overlaps, own))
            and not self.names.groups_named(span)
        ]
        return sorted(own + more)

    def plain(self, name: str) -> str:
        return self.names.character(name).plain_name

    def is_vocative(self, span: Span) -> bool:
        return self.lexicon.is_vocative(self.scene.sentence(span), span.begin, span.end)

    def written_name(self, span: Span) -> str:
        """The span with the title before it, if any: "Mrs. Hale"."""
        before = [word for word in self.scene.sentence(span)[: span.begin] if word != "."][-1:]
        titles = [w for w in before if w.istitle() and self.lexicon.is_title(w)]
        words = [word for word in self.lexicon.joined(self.scene.words(span)) if word.strip("'’s")]
        capitalised = list(dropwhile(str.islower, words))
        if (
            not capitalised
            and self.names.kind_of(self.scene.words(span)) is Kind.NAME
            and self.names.strength(words)
        ):
            capitalised = words
        return " ".join(" ".join([*titles, *capitalised]).split())

    @cached_property
    def gender_hints(self) -> list[tuple[str, Gender]]:
        """A "he" or "she" soon after the name of someone who is not being spoken to."""
        third_person = [use for use in self.name_uses if not use.vocative]
        at, hints = 0, []
        for span, words, kind in zip(self.spans, self.words, self.kinds, strict=True):
            while at < len(third_person) and third_person[at].span < span:
                at += 1
            if at and kind in (Kind.HE, Kind.SHE):
                use, gender = third_person[at - 1], self.lexicon.gender_of(words)
                if gender and span.utterance - use.span.utterance <= 1:
                    hints.append((use.name, gender))
        return hints


def resolve_names(episode: Sequence[ParsedScene]) -> None:
    """Fill in each scene's `name_uses` and `unknown_names`, preferring people of the episode."""
    present = {name for p in episode for name in p.speakers if name not in p.scene.people}
    spans = [parsed.name_spans() for parsed in episode]
    unknown = {
        parsed.written_name(span)
        for parsed, own in zip(episode, spans, strict=True)
        for span in own
        if not _bearer(parsed, span, present)
    }
    # Longest first, so that "Nell" and "Nell Hale" are one person, under the fuller name.
    in_order = sorted(unknown, key=lambda name: (-len(name), name))
    index = NameIndex(map(Character, in_order), episode[0].lexicon)
    for parsed, own in zip(episode, spans, strict=True):
        for span in own:
            name = _bearer(parsed, span, present)
            if not name:
                fits = index.matches(parsed.scene.words(span))
                name = next((n for n in fits if fits[n] >= Match.PART), "")
                if not name:
                    continue
                parsed.unknown_names.add(name)
            parsed.name_uses.append(NameUse(span, name, parsed.is_vocative(span)))


def _bearer(parsed: ParsedScene, span: Span, present: set[str]) -> str:
    """A loose fit counts only for someone in the episode: a large cast has one for any name."""
    written, lexicon = parsed.written_name(span), parsed.lexicon
    gender = lexicon.gender_of(written.split() or [""])
    scores = {
        name: match + 1.1 * (name in parsed.speakers) + 2.2 * (name in present)
        for name, match in parsed.names.matches(parsed.scene.words(span)).items()
        if (match >= Match.FIRST or name in present or name in parsed.speakers)
        and (not gender or lexicon.gender_of(parsed.plain(name).split()) in (None, gender))
    }
    return max(scores, key=lambda name: scores[name], default="")


def episodes(scenes: Sequence[Scene]) -> list[range]:
    """The positions of each run of scenes from one episode."""
    runs = groupby(range(len(scenes)), key=lambda number: scenes[number].episode)
    return [range(numbers[0], numbers[-1] + 1) for numbers in (list(run) for _, run in runs)]


class SceneContext:
    """A scene among the others of its episode, and the candidates that follow from them."""

    def __init__(
        self,
        scenes: Sequence[ParsedScene],
        at: int,
        cast: Sequence[Character],
        counts: LabelCounts,
        genders: Mapping[str, float],
    ) -> None:
        self.parsed = parsed = scenes[at]
        self.counts, self.genders = counts, genders
        # A group is a candidate here only if it speaks: see `group_choice`.
        cast = [each for each in cast if each.can_be_in(parsed.scene) and not each.group]
        nearby = range(max(0, at - _CONTEXT), min(len(scenes), at + _CONTEXT + 1))
        #: The other scenes, by their signed distance.
        self.neighbours = {number - at: scenes[number] for number in nearby if number != at}
        self.recent = counts.recent(parsed.scene.episode)
        unknown_nearby = (other.unknown_names for other in self.neighbours.values())
        self.unknown_names = parsed.unknown_names.union(*unknown_nearby)
        named = Counter(use.name for use in parsed.name_uses)
        near = [*parsed.speakers, *(name for name, _ in named.most_common(_MAX_NAMED))]
        near += self._also_named({character.name for character in cast})
        absent = [name for name in self._likely(cast) if name not in near][:_MAX_ABSENT]
        self.candidates = list(dict.fromkeys([*SPECIAL, *near, *absent]))

    def _also_named(self, cast: set[str]) -> list[str]:
        """Second guesses for names, and those whom a noun fits or has meant before."""
        parsed, found = self.parsed, []
        for span, words, kind in zip(parsed.spans, parsed.words, parsed.kinds, strict=True):
            if kind not in (Kind.NAME, Kind.NOUN):
                continue
            fits = parsed.names.matches(words)
            if kind is Kind.NAME:
                found += sorted(fits, key=lambda n: (-fits[n], -self.counts.count("in", n)))[:2]
            else:
                found += [name for name in fits if fits[name] is Match.FULL]
            word = parsed.lexicon.head(words)
            if kind is Kind.NAME or word in parsed.lexicon.relatives:
                for speaker in parsed.scene.utterances[span.utterance].speakers:
                    found += self._meant_before(speaker, word, cast)
        return [name for name, _ in Counter(found).most_common(_MAX_NAMED)]

    def _meant_before(self, speaker: str, word: str, cast: set[str]) -> list[str]:
        if not self.counts.count("says", speaker, word):
            return []
        counts = sorted((-self.counts.count("says", speaker, word, name), name) for name in cast)
        return [name for count, name in counts[:2] if count]

    def _likely(self, cast: Sequence[Character]) -> list[str]:
        known = {character.name for character in cast} | self.unknown_names
        scores: defaultdict[str, float] = defaultdict(float)

        def add(names: Iterable[str], weight: float) -> None:
            for name in names:
                if name in known:
                    scores[name] += weight

        for distance, other in self.neighbours.items():
            shared = len(set(other.speakers) & set(self.parsed.speakers))
            weight = (0.3 + shared / (len(other.speakers) or 1)) / abs(distance) ** 0.5
            add((name for name in other.speakers if name not in other.scene.people), weight)
            add(dict.fromkeys(use.name for use in other.name_uses), weight * 0.6)
        for age, names in enumerate(self.recent, 1):
            add(names, 0.1 / age)
        total = self.counts.count("scenes") + 1
        for character in cast:
            share = self.counts.count("in", character.name) / total
            add([character.name], share + 0.3 * character.primary)
        return sorted(scores, key=lambda name: -scores[name])
