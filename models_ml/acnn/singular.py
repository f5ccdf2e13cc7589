"""The two singular data sets of section 6.1."""

from dataclasses import replace
from random import Random

from models_ml.scenes import Mention, Scene


def pseudo_singular(scene: Scene, random: Random) -> Scene:
    """Each plural keeps the member who spoke last or, if none has spoken, one drawn by lot."""

    def reduced(mention: Mention) -> Mention:
        turns = reversed(scene.utterances[: mention.span.utterance + 1])
        spoke = (name for turn in turns for name in turn.speakers if name in mention.entities)
        name = next(spoke, None) or random.choice(sorted(mention.entities))
        return Mention(mention.span, frozenset([name]))

    # A group is one entity, which a singular model can name.
    mentions = (reduced(m) if len(m.entities) > 1 else m for m in scene.mentions)
    return replace(scene, mentions=tuple(mentions))


def singular_only(scene: Scene) -> Scene:
    """The S-only condition: plurals are left out."""
    mentions = tuple(mention for mention in scene.mentions if not mention.plural)
    return replace(scene, mentions=mentions, singular_only=True)
