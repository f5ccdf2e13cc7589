"""What the language model is asked about one scene."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from models_ml.lexicon import PRONOUN_LISTS, Lexicon
from models_ml.mention_rules import rule_spans
from models_ml.names import NameIndex, SceneNames
from models_ml.scenes import Character, Scene, Span, unlabelled

EXAMPLES = 3
#: An example is shown up to the sentence that has this many of its mentions.
EXAMPLE_MENTIONS = 20


@dataclass(frozen=True, slots=True)
class Question:
    #: Its labels are never read, nor those of `before`.
    scene: Scene
    cast: Sequence[Character] = ()
    #: None has the model propose them.
    spans: Sequence[Span] | None = None
    #: A finder marked the spans, so the model may say that one is not a mention.
    found: bool = False
    guidelines: str = ""
    before: Scene | None = None
    #: Labelled scenes. These labels are sent to the server, unless one is `scene` itself.
    examples: Sequence[Scene] = ()


def questions(
    scenes: Sequence[Scene],
    cast: Sequence[Character],
    lexicon: Lexicon,
    spans: Sequence[Sequence[Span]] | None = None,
    guidelines: str = "",
    examples: Sequence[Scene] = (),
    wanted: Iterable[int] | None = None,
) -> Iterator[Question]:
    """For scenes in story order, or those of them at the positions `wanted`.

    Without `spans`, the word lists find them. If those have no pronouns, the model does.
    """
    has_finder = any(lexicon.words[name] for name in PRONOUN_LISTS)
    index = NameIndex(cast, lexicon) if spans is None and has_finder else None
    for number in range(len(scenes)) if wanted is None else wanted:
        scene = unlabelled(scenes[number])
        own = None if spans is None else spans[number]
        if index:
            own = rule_spans(scene, SceneNames(scene, index))
        before = scenes[number - 1] if number else None
        if before and (before.work, before.episode) != (scene.work, scene.episode):
            before = None
        yield Question(scene, cast, own, index is not None, guidelines, before, examples)


def choose_examples(scenes: Iterable[Scene], count: int = EXAMPLES) -> list[Scene]:
    """Those whose first mentions show the most: plurals, and many different sets."""

    def shows(scene: Scene) -> tuple[bool, int]:
        shown = scene.mentions[:EXAMPLE_MENTIONS]
        plurals = {mention.entities for mention in shown if mention.plural}
        return not scene.singular_only, len({mention.entities for mention in shown}) + len(plurals)

    return sorted((scene for scene in scenes if scene.mentions), key=shows, reverse=True)[:count]
