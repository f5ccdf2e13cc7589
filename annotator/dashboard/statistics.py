"""The size and make-up of the corpus, as in Tables 3 and 4 of Zhou and Choi (2018)."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from annotator.adjudication.models import Appearance
from annotator.adjudication.scene_counts import SceneCounts
from annotator.corpus.models import Entity, Project, Scene

BREAKDOWNS = ["season", "episode", "split"]

#: "s01_e20", "S1E2", "Season 1, episode 2" and "1x02".
_SEASON = re.compile(
    r"(?<![a-z\d])(?:s(?:eason|eries)?[\W_]*(\d{1,4})[\W_]*e(?:p|pisode)?[\W_]*\d|(\d\d?)x\d)", re.I
)
_PEOPLE = {Entity.Kind.PRIMARY, Entity.Kind.SECONDARY, Entity.Kind.GENERIC}
_COUNTS = ("scenes", "utterances", "singular", "plural", "mentions", "clusters", "group_links")


def season_of(episode: str) -> str:
    """Empty if its id names none."""
    found = _SEASON.search(episode)
    return str(int(found[1] or found[2])) if found else ""


@dataclass
class _Row:
    counts: Counter[str] = field(default_factory=Counter)
    links: Counter[str] = field(default_factory=Counter)
    episodes: set[str] = field(default_factory=set)
    speakers: set[int] = field(default_factory=set)
    entities: set[int] = field(default_factory=set)

    def add(self, other: "_Row") -> None:
        self.counts += other.counts
        self.links += other.links
        self.episodes |= other.episodes
        self.speakers |= other.speakers
        self.entities |= other.entities

    def describe(self, name: str) -> dict[str, Any]:
        return {
            "name": name,
            **{key: self.counts[key] for key in _COUNTS},
            "episodes": len(self.episodes),
            "speakers": len(self.speakers),
            "entities": len(self.entities),
            "links": {kind: self.links[kind] for kind in Entity.Kind.values},
        }


def report(project: Project) -> dict[str, Any]:
    """Of the complete scenes, which are what an export holds."""
    tables: dict[str, dict[str, _Row]] = {by: defaultdict(_Row) for by in BREAKDOWNS}
    total = _Row()
    for (episode, split), row in _smallest_rows(project).items():
        total.add(row)
        for by, name in zip(BREAKDOWNS, (season_of(episode), episode, split), strict=True):
            tables[by][name].add(row)
    order: dict[str, Any] = {
        "season": lambda name: (not name, int(name or 0)),
        "episode": lambda name: 0,
        "split": Scene.Split.values.index,
    }
    return {
        **{
            f"by_{by}": [rows[name].describe(name) for name in sorted(rows, key=order[by])]
            for by, rows in tables.items()
        },
        "total": total.describe("Total"),
        "left_out": Scene.objects.filter(project=project).count() - total.counts["scenes"],
    }


def _smallest_rows(project: Project) -> dict[tuple[str, str], _Row]:
    """For each episode and split, in story order."""
    rows: dict[tuple[str, str], _Row] = defaultdict(_Row)
    row_of: dict[int, _Row] = {}
    complete = project.scenes.filter(state=Scene.State.COMPLETE, settlement__isnull=False)
    for scene_id, episode, split, stored in complete.order_by("position").values_list(
        "id", "episode", "split", "settlement__counts"
    ):
        row = row_of[scene_id] = rows[episode, split]
        counts = SceneCounts.from_json(stored)
        mentions, plural = sum(counts.labels.values()), counts.plural
        row.episodes.add(episode)
        row.counts.update(scenes=1, utterances=counts.utterances)
        row.counts.update(mentions=mentions, plural=plural, singular=mentions - plural)
    appearances = Appearance.objects.filter(scene__project=project)
    for scene_id, entity, kind, group, turns, labels in appearances.values_list(
        "scene_id", "entity_id", "entity__kind", "entity__group", "turns", "labels"
    ).iterator():
        if scene_id not in row_of:
            continue
        row = row_of[scene_id]
        row.links[kind] += labels
        row.counts["group_links"] += labels if group else 0
        if turns and kind in _PEOPLE:
            row.speakers.add(entity)
        if labels and kind in _PEOPLE:
            row.entities.add(entity)
            row.counts["clusters"] += 1
    return rows
