"""The model-labelled samples in fixtures/samples, whose README gives their format."""

import re
from functools import cache

from annotator.exchange.formats.tokens import sentences
from models_ml.scenes import GENERAL, OTHER, Character, Corpus, Mention, Scene, Span, Utterance
from tests.data import FIXTURES

NAMES = ("play", "meeting")

_MENTION = re.compile(r"(?:\{([^}]+)\}|((?<=let)'s|\w+))/([\w+]+)")


@cache
def load(name):
    text = (FIXTURES / "samples" / f"{name}.txt").read_text(encoding="utf-8")
    head, *scenes = text.replace("\n  ", " ").split("\n# ")
    cast = {}
    for line in head.splitlines():
        key, forms = line.removeprefix("@ ").split(" = ")
        full, *aliases = forms.split("; ")
        cast[key] = Character(full, tuple(aliases))
    names = {"G": GENERAL, "O": OTHER} | {key: each.name for key, each in cast.items()}
    return Corpus(name, tuple(_scene(name, each, names) for each in scenes), tuple(cast.values()))


def _scene(episode, text, names):
    title, *lines = text.splitlines()
    people = dict(line[2:].split(" = ") for line in lines if line.startswith("+ "))
    names = names | people
    turns, mentions = [], []
    for number, line in enumerate(line for line in lines if not line.startswith("+ ")):
        key = f"{title}-{number}"
        if line.startswith("["):
            turns.append(Utterance(key, (), line, ()))
            continue
        speaker, marked = line.split(": ", 1)
        plain, marks = _without_marks(marked)
        tokens = sentences(plain)
        words = tuple(tuple(token.text for token in own) for own in tokens)
        turns.append(Utterance(key, (names[speaker],), plain, words))
        places = [(s, t, token) for s, own in enumerate(tokens) for t, token in enumerate(own)]
        starts = {token.start: (s, t) for s, t, token in places}
        ends = {token.end: t + 1 for _, t, token in places}
        mentions += [
            Mention(Span(number, *starts[start], ends[end]), frozenset(names[k] for k in keys))
            for start, end, keys in marks
        ]
    local = frozenset(people.values())
    return Scene(f"{episode}-{title}", episode, tuple(turns), tuple(mentions), local, title=title)


def _without_marks(marked):
    """The text, and each mention's offsets in it and keys."""
    plain, marks, at = "", [], 0
    for match in _MENTION.finditer(marked):
        plain += marked[at : match.start()]
        words, at = match[1] or match[2], match.end()
        marks.append((len(plain), len(plain) + len(words), match[3].split("+")))
        plain += words
    return plain + marked[at:], marks
