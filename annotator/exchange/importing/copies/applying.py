"""Stores a file's differences as corrections, in the transaction that shows its import."""

from collections.abc import Sequence

from annotator.corpus import corrections
from annotator.corpus.models import Project, Scene, TextAsRead
from annotator.exchange.importing.copies.differences import SceneUpdate
from annotator.lib.batches import batches
from annotator.lib.errors import Conflict

OUTDATED = "The text has been corrected since these differences were shown. Look at them again."


def name_speakers(update: SceneUpdate, ids: dict[str, int]) -> None:
    """Puts in the ids of those who were new."""
    for line in (
        *(update.correction.new_lines if update.correction else ()),
        *update.as_read.lines,
    ):
        line["speakers"] = [ids.get(speaker, speaker) for speaker in line["speakers"]]


def apply(project: Project, updates: Sequence[SceneUpdate]) -> None:
    """The caller holds these scenes' rows, and has the stale ones settled."""
    for some in batches(updates, 100):
        rows = Scene.objects.select_related("text").in_bulk([update.id for update in some])
        if any(u.id not in rows or rows[u.id].text.version != u.version for u in some):
            raise Conflict(OUTDATED, "corrected")
        done = [update.correction for update in some if update.correction]
        for correction in done:
            correction.scene = rows[correction.scene_id]
        corrections.store(project, done)
        for correction in done:
            correction.scene = Scene(pk=correction.scene_id)
        Scene.objects.filter(pk__in=[each.scene_id for each in done]).update(stale=True)
        TextAsRead.objects.filter(pk__in=rows).delete()
        TextAsRead.objects.bulk_create(update.as_read for update in some)
