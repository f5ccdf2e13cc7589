"""Gives the cast of labelled scenes invented names, in the text and in the labels."""

import re
from collections import Counter
from dataclasses import replace
from itertools import product

from models_ml import languages
from models_ml.lexicon import Gender, Kind
from models_ml.names import Match, NameIndex, cast_of
from models_ml.scenes import Character, Mention

_ENGLISH = languages.load("en")
_ONSETS = ("B", "C", "D", "F", "G", "H", "K", "L", "M", "N", "P", "R", "T", "V")
_STEMS = ("ald", "orv", "elm", "usk", "ird", "ant", "olb", "esp", "arn", "ulm", "osk", "erv")
_ENDINGS = {Gender.MALE: "ert", Gender.FEMALE: "ina", None: "by"}
_WORD = re.compile(r"[A-Z][a-z]{2,}")


def renamed(scenes):
    """First names keep the gender that the labels show, and nicknames become short forms."""
    stems = (
        onset + _STEMS[(lap + place) % len(_STEMS)]
        for lap, (place, onset) in product(range(len(_STEMS)), enumerate(_ONSETS))
    )
    genders = _genders(scenes)
    ordinary = {w for s in scenes for u in s.utterances for words in u.sentences for w in words}
    table = {}
    for character in cast_of(scenes):
        for place, word in enumerate(_WORD.findall(character.name)):
            if word not in table and _is_name(word, ordinary):
                table[word] = next(stems) + _ENDINGS[None if place else genders.get(character.name)]
    for nickname, name in _nicknames(scenes):
        if first := table.get(name.split()[0]):
            table.setdefault(nickname, first[:4])
    table |= {old.upper(): new.upper() for old, new in table.items()}

    def swap(text):
        return re.sub(r"[A-Za-z]+", lambda found: table.get(found[0], found[0]), text)

    return [_swapped(scene, swap) for scene in scenes]


def _is_name(word, ordinary):
    lower = word.lower()
    known = _ENGLISH.person_nouns | _ENGLISH.titles | _ENGLISH.common
    return lower not in known and lower not in ordinary


def _singulars(scenes):
    for scene in scenes:
        for mention in scene.mentions:
            if not mention.plural:
                yield scene.words(mention.span), min(mention.entities)


def _genders(scenes):
    votes = Counter((name, _ENGLISH.gender_of(words)) for words, name in _singulars(scenes))
    return dict(pair for pair, _ in reversed(votes.most_common()) if pair[1])


def _nicknames(scenes):
    for words, name in _singulars(scenes):
        match = NameIndex([Character(name)], _ENGLISH).matches(words).get(name)
        if _ENGLISH.kind_of(words) is Kind.NAME and match in (Match.SHORT, Match.SOUND):
            yield words[0], name


def _swapped(scene, swap):
    utterances = tuple(
        replace(
            turn,
            speakers=tuple(map(swap, turn.speakers)),
            text=swap(turn.text),
            sentences=tuple(tuple(map(swap, words)) for words in turn.sentences),
        )
        for turn in scene.utterances
    )
    mentions = tuple(Mention(m.span, frozenset(map(swap, m.entities))) for m in scene.mentions)
    people = frozenset(map(swap, scene.people))
    return replace(scene, utterances=utterances, mentions=mentions, people=people)
