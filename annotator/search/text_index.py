"""Keeping `SearchText` in step with the text. Whatever writes a `SceneText` calls this."""

from collections.abc import Iterable, Sequence

from annotator.corpus.labels import pack
from annotator.corpus.models import SceneText
from annotator.corpus.text import Utterances
from annotator.search import terms
from annotator.search.models import SearchText


def columns(utterances: Utterances) -> dict[str, str]:
    return {
        "words": terms.fold_lines(turn["text"] for turn in utterances),
        "speakers": "\n".join(pack(turn["speakers"]) for turn in utterances),
    }


def store(texts: Iterable[SceneText]) -> None:
    SearchText.objects.bulk_create(
        [SearchText(scene_id=text.scene_id, **columns(text.utterances)) for text in texts],
        update_conflicts=True,
        update_fields=["words", "speakers"],
        unique_fields=["scene"],
    )


def refresh(scene_ids: Sequence[int]) -> None:
    store(SceneText.objects.filter(scene_id__in=scene_ids).only("utterances").iterator(200))
