"""The training scenes as they would look in the projects that the starter will meet."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from models_ml.lexicon import Kind, Lexicon
from models_ml.names import cast_of
from models_ml.ranker.candidates import episodes
from models_ml.ranker.examples import Example, labelled_examples, training_examples
from models_ml.ranker.label_counts import LabelCounts
from models_ml.scenes import RESERVED, Scene, unlabelled

#: A young project has labelled between so many scenes.
_FEW = (3, 40)
#: It has imported up to so many episodes on either side, whose speakers are its cast.
_IMPORTED = 6
#: The cues that every language's file has.
_SHARED_CUES = ("question", "exclamation", "quote")


def grown(scenes: Sequence[Scene], lexicon: Lexicon, rng: random.Random) -> Iterator[Example]:
    """Every other episode is labelled."""
    return training_examples(scenes, cast_of(scenes), LabelCounts.of(scenes, lexicon), lexicon)


def young(scenes: Sequence[Scene], lexicon: Lexicon, rng: random.Random) -> Iterator[Example]:
    """A few scenes nearby are labelled."""
    for episode, others in _episodes(scenes, rng):
        first = rng.randrange(len(others) + 1)
        yield from _examples(episode, others, others[first:][: rng.randint(*_FEW)], lexicon)


def new(scenes: Sequence[Scene], lexicon: Lexicon, rng: random.Random) -> Iterator[Example]:
    """Nothing is labelled."""
    for episode, others in _episodes(scenes, rng):
        yield from _examples(episode, others, [], lexicon)


def foreign(scenes: Sequence[Scene], lexicon: Lexicon, rng: random.Random) -> Iterator[Example]:
    """Nor are the language's function words known, and often the text does not spell the names."""
    for episode, others in _episodes(scenes, rng):
        if rng.random() < 0.5:
            episode, others = [_without_names(scene, lexicon) for scene in episode], []
        yield from _examples(episode, others, [], _blurred(lexicon, rng))


def _episodes(
    scenes: Sequence[Scene], rng: random.Random
) -> Iterator[tuple[Sequence[Scene], list[Scene]]]:
    """Each episode, and the scenes that were imported with it."""
    runs = [scenes[numbers.start : numbers.stop] for numbers in episodes(scenes)]
    for at, episode in enumerate(runs):
        reach = rng.randint(1, _IMPORTED)
        nearby = [*runs[max(0, at - reach) : at], *runs[at + 1 : at + 1 + reach]]
        yield episode, [scene for run in nearby for scene in run]


def _examples(
    episode: Sequence[Scene], others: Sequence[Scene], labelled: Sequence[Scene], lexicon: Lexicon
) -> Iterator[Example]:
    cast = cast_of([*labelled, *map(unlabelled, [*episode, *others])])
    known = RESERVED.union(member.name for member in cast)
    # Whoever is not in the cast yet can only be suggested as a person of the scene.
    own = [replace(s, people=s.people.union(set(s.names()) - known)) for s in episode]
    counts = LabelCounts.of(labelled, lexicon)
    text = [*own, *others]
    examples = labelled_examples(text, [tuple(cast)] * len(text), [counts] * len(text), lexicon)
    return islice(examples, sum(bool(scene.mentions) for scene in own))


def _blurred(lexicon: Lexicon, rng: random.Random) -> Lexicon:
    """With few cues, and pronouns that tell less apart, as Persian "او" and German "sie" do."""
    words = lexicon.words
    merged = rng.choice(
        [
            {},
            {},
            {"he": words["he"] + words["she"], "she": words["he"] + words["she"]},
            {"she": words["she"] + words["they"], "they": words["she"] + words["they"]},
        ]
    )
    cues = {r: own for r, own in lexicon.cues.items() if r in _SHARED_CUES or rng.random() < 0.25}
    return Lexicon(lexicon.language, lexicon.name, words | merged, cues)


def _without_names(scene: Scene, lexicon: Lexicon) -> Scene:
    """As if the text wrote them in another script than the cast does."""
    mentions = [
        mention
        for mention in scene.mentions
        if lexicon.kind_of(scene.words(mention.span)) is not Kind.NAME
    ]
    utterances = tuple(
        replace(
            turn,
            text=turn.text.lower(),
            sentences=tuple(tuple(map(str.lower, words)) for words in turn.sentences),
        )
        for turn in scene.utterances
    )
    return replace(scene, utterances=utterances, mentions=tuple(mentions))
