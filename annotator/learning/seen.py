"""The scenes whose labels a model has learned, here or anywhere else."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from django.db.models import QuerySet

from annotator.corpus.models import Scene, SceneText
from annotator.corpus.reading import StoredScene
from annotator.corpus.text_versions import TextVersion
from annotator.learning import store
from annotator.learning.models import STARTER, Choice
from annotator.lib.batches import batches
from annotator.lib.errors import Refused
from models_ml import model_file, starter
from models_ml import scenes as plain

#: Any two corpora may share a scene that is only "Hello". So small a share is just left out.
_CHANCE_SHARE = 0.1


@dataclass(frozen=True)
class Seen:
    scene_ids: Collection[int] = ()
    #: See `Model.seen`.
    fingerprints: Collection[str] = ()

    @classmethod
    def by(cls, choice: Choice) -> Self:
        """It loads no model. A version without a readable file is known by its ids alone."""
        if choice.version is None:
            return cls((), starter.seen() if choice.starter else ())
        saved = []
        with suppress(Refused), store.opened(choice.version) as file:
            saved = model_file.manifest(file, trusted=True).get("seen", [])
        return cls(frozenset(choice.version.scenes), frozenset(saved))

    def __contains__(self, text: SceneText) -> bool:
        return text.pk in self.scene_ids or any(
            each in self.fingerprints for each in fingerprints(text)
        )

    def among(self, scenes: QuerySet[Scene]) -> set[int]:
        """Their ids. It reads these scenes' text."""
        if not self.fingerprints:
            return set(scenes.values_list("id", flat=True)).intersection(self.scene_ids)
        texts = SceneText.objects.filter(scene__in=scenes).iterator(200)
        return {text.pk for text in texts if text in self}

    def unseen(self, scenes: Sequence[StoredScene]) -> list[StoredScene]:
        return [each for each in scenes if each.row.text not in self]


def fingerprints(text: SceneText) -> set[str]:
    """Of every version of the text: a correction does not make a scene new to a model."""
    newest = TextVersion.of(text)
    found = set()
    for number in range(text.version + 1):
        lines = newest.at(number).utterances
        turns = tuple(plain.Utterance("", (), "", line["sentences"]) for line in lines)
        found.add(plain.fingerprint(plain.Scene("", "", turns)))
    return found


def fingerprints_of(scene_ids: Iterable[int]) -> set[str]:
    texts = (t for ids in batches(scene_ids, 200) for t in SceneText.objects.filter(pk__in=ids))
    return {each for text in texts for each in fingerprints(text)}


def are_new_to_starter(texts: Collection[SceneText]) -> bool:
    """If not, a model that must be judged on these scenes cannot start from it."""
    seen = Seen.by(STARTER)
    return sum(text in seen for text in texts) <= _CHANCE_SHARE * len(texts)
