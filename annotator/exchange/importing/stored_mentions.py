"""A file's mentions as they are stored, and whether they say what is stored already."""

from collections.abc import Iterable, Mapping
from typing import Any

from annotator.annotation.carrying import carried
from annotator.annotation.content import Content
from annotator.corpus import labels
from annotator.corpus.cast import MergeMap
from annotator.corpus.tags import Tagged
from annotator.corpus.text_versions import TextVersion
from models_ml import scenes as plain
from models_ml.groups import Groups


def written(sets: Mapping[plain.Span, Iterable[int]], tags: Tagged) -> list[dict[str, Any]]:
    return [
        {**mention, "tags": sorted(tags[span])} if span in tags else mention
        for span, mention in zip(sorted(sets), labels.write_sets(sets), strict=True)
    ]


def as_answer(scene: plain.Scene, ids: Mapping[str, int], tags: Tagged) -> Content:
    private = [name for name in scene.names() if name not in ids]
    own = {name: -number for number, name in enumerate(private, 1)}
    sets = {m.span: {own.get(name) or ids[name] for name in m.entities} for m in scene.mentions}
    people = [
        {"id": number, "name": name, **({"group": True} if name in scene.groups else {})}
        for name, number in own.items()
    ]
    return {"mentions": written(sets, tags), "people": people}


def meaning(
    imported: labels.ImportedSets, text: TextVersion, resolve: MergeMap, groups: Groups[int]
) -> tuple[labels.Sets, Tagged]:
    sets = imported.in_text(text, resolve)
    return {span: groups.named(ids) for span, ids in sets.items()}, imported.tags_in_text(text)


def say_the_same(a: Content, b: Content, text: TextVersion) -> bool:
    return carried(a, text) == carried(b, text)
