"""A project as files, written scene by scene. The same state always gives the same bytes."""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import IO, Any

from django.db.models import Count, Max, QuerySet

from annotator.adjudication import blindness
from annotator.annotation.carrying import carried
from annotator.annotation.models import Answer
from annotator.annotation.partial import asked_in
from annotator.corpus import changes
from annotator.corpus.cast import MergeMap, characters
from annotator.corpus.labels import read_sets, stored_labels
from annotator.corpus.models import Member, Project, Scene
from annotator.corpus.reading import StoredScene, read_scenes
from annotator.corpus.tags import read_tags, tags_of
from annotator.corpus.text_versions import TextVersion
from annotator.exchange.exporting import card, notes, project_file, pseudonyms
from annotator.exchange.exporting.snapshot import snapshot
from annotator.exchange.formats import mention_notes, mention_table, zip_files
from annotator.exchange.formats.mention_table import Columns, ExportedAnswer, ExportedScene
from annotator.exchange.formats.parsed_file import Notes
from annotator.exchange.formats.writers import CHAIN_WRITERS, SUFFIXES
from annotator.lib.batches import batches
from annotator.lib.errors import Refused
from models_ml import corpus_json
from models_ml.groups import NO_GROUPS
from models_ml.scenes import Span, cast_groups

#: With their file extensions.
FORMATS = {
    **SUFFIXES,
    "archive": ".dramatis.zip",
    "card": ".md",
}
#: Formats that are of the whole project, and what messages call them.
_WHOLE = {"archive": "project file", "card": "data card"}
_BATCH = 100


@dataclass(frozen=True)
class Export:
    slug: str
    extension: str
    #: Temporary files, which go when they are closed. By split, or one under the key "".
    parts: dict[str, IO[bytes]]
    scenes: int
    #: Scenes that are not complete, and were not asked for.
    left_out: int = 0
    #: What the format could not hold as it is.
    notes: Sequence[str] = ()

    @property
    def name(self) -> str:
        return self.slug + (self.extension if "" in self.parts else "-splits.zip")

    def as_one_file(self) -> IO[bytes]:
        """A zip file if it is by split. The caller closes it."""
        if "" in self.parts:
            return self.parts[""]
        with closing(self):
            named = {f"{self.slug}-{split}{self.extension}": f for split, f in self.parts.items()}
            return _temporary(lambda out: zip_files.write(named, out))

    def close(self) -> None:
        for file in self.parts.values():
            file.close()


def download(
    member: Member, include_open: bool = False, *, format: str = "json", **options: Any
) -> Export:
    """An export for a member, who has seen what it holds from then on."""
    _check_options(format, options.get("by_split", False))
    project, said = member.project, []
    if format != "card":
        changes.refresh(project.pk)
        scenes = _chosen(project, include_open or format == "archive")
        # First, since a project file holds this record too.
        said = blindness.record_download(
            member, scenes, answers=format in ("csv", "archive"), model_checks=format == "archive"
        )
    export = export_corpus(project, include_open, format=format, **options)
    return replace(export, notes=[*export.notes, *said])


def _check_options(format: str, by_split: bool) -> None:
    if format in _WHOLE and by_split:
        raise Refused(
            f"The {_WHOLE[format]} is of the whole project, and cannot be divided by split."
        )


def _chosen(project: Project, include_open: bool) -> QuerySet[Scene]:
    every = Scene.objects.filter(project=project)
    return every if include_open else every.filter(state=Scene.State.COMPLETE)


def export_corpus(
    project: Project,
    include_open: bool = False,
    *,
    format: str = "json",
    by_split: bool = False,
    real_names: bool = False,
    with_notes: bool = True,
) -> Export:
    _check_options(format, by_split)
    with snapshot(project) as project:
        every = Scene.objects.filter(project=project)
        chosen = _chosen(project, include_open or format in _WHOLE)
        splits = (
            {s: chosen.filter(split=s) for s in Scene.Split.values} if by_split else {"": chosen}
        )
        losses = Notes()
        noted = notes.scenes_with_notes(project) if with_notes and format not in _WHOLE else set()
        parts = {
            split: _temporary(partial(_write, project, scenes, format, real_names, noted, losses))
            for split, scenes in splits.items()
        }
        said = [str(loss) for loss in losses if loss.count]
        said += card.rechecks_note(chosen)
        if format == "archive":
            said = [
                *project_file.left_behind(project, real_names),
                *project_file.too_large(parts[""]),
            ]
        written = chosen.count()
        return Export(project.slug, FORMATS[format], parts, written, every.count() - written, said)


def _temporary(write: Callable[[IO[bytes]], None]) -> IO[bytes]:
    """What `write` wrote, ready to be read. A failure thus comes before anything is sent."""
    with ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile())
        write(file)
        file.seek(0)
        on_failure.pop_all()
    return file


def _write(
    project: Project,
    scenes: QuerySet[Scene],
    format: str,
    real_names: bool,
    noted: set[int],
    losses: Notes,
    out: IO[bytes],
) -> None:
    """`noted` has the scenes whose notes are to be written."""
    authors = pseudonyms.member_names(project, real_names)
    stored_scenes = _by_episode(project, scenes, noted, authors)
    plain = (mention_notes.with_notes(stored.scene, own) for stored, own in stored_scenes)
    has_groups = project.entities.filter(group=True).exists()
    # Not as a scene has them: that depends on its work, and on the splits in its episode.
    cast = cast_groups(characters(project, merged_names=False)) if has_groups else NO_GROUPS
    pieces: Iterable[str]
    match format:
        case "archive":
            project_file.write(project, real_names, out)
            return
        case "card":
            pieces = [card.write(project, real_names)]
        case "csv":
            counts = _submitted().filter(scene__in=scenes).values("scene").annotate(n=Count("id"))
            most = counts.aggregate(most=Max("n", default=0))["most"]
            has_partial = _submitted().filter(project=project, asked__isnull=False).exists()
            more = Columns(has_groups, bool(tags_of(project)), bool(noted), has_partial)
            pieces = mention_table.write(_with_answers(project, stored_scenes, authors), most, more)
        case "json":
            pieces = corpus_json.pieces(project.slug, plain, cast)
        case _:
            pieces = CHAIN_WRITERS[format](plain, losses, cast=cast)
    out.writelines(piece.encode() for piece in pieces)


def _by_episode(
    project: Project, scenes: QuerySet[Scene], noted: set[int], authors: Mapping[int, str]
) -> Iterator[tuple[StoredScene, notes.SceneNotes]]:
    """Not simply by position: a later import may have added scenes to an earlier episode."""
    episodes = defaultdict(list)
    for scene_id, episode in scenes.order_by("position").values_list("id", "episode"):
        episodes[episode].append(scene_id)
    for ids in batches(chain.from_iterable(episodes.values()), _BATCH):
        found = {r.row.pk: r for r in read_scenes(project, Scene.objects.filter(pk__in=ids))}
        own = dict(notes.read(project, noted.intersection(ids), authors))
        yield from ((found.pop(scene_id), own.get(scene_id, {})) for scene_id in ids)


def _submitted() -> QuerySet[Answer]:
    return Answer.objects.exclude(standing=Answer.Standing.NONE)


def _with_answers(
    project: Project,
    stored_scenes: Iterable[tuple[StoredScene, notes.SceneNotes]],
    authors: Mapping[int, str],
) -> Iterator[ExportedScene]:
    merges, in_use = MergeMap(project), tags_of(project)
    entities = dict(project.entities.values_list("id", "name"))
    for batch in batches(stored_scenes, _BATCH):
        ids = [stored.row.pk for stored, _ in batch]
        labels, submitted = stored_labels(ids), defaultdict(list)
        rows = _submitted().filter(scene_id__in=ids)
        for row in rows.order_by("submitted_at", "id").values_list(
            "scene_id", "member_id", "standing", "latest__content", "asked"
        ):
            submitted[row[0]].append(row[1:])
        for stored, own_notes in batch:
            answers, resolve = [], merges.within(stored.row.episode)
            text = TextVersion.of(stored.row.text)
            for member, standing, as_stored, asked in submitted[stored.row.pk]:
                content = carried(as_stored, text)
                names = {stored.ids[name]: name for name in stored.scene.people}
                names |= {person["id"]: person["name"] for person in content["people"]}
                sets = {
                    span: [names.get(entity) or entities[entity] for entity in found]
                    for span, found in read_sets(content["mentions"], resolve).items()
                }
                tags = {
                    span: [in_use[tag].name for tag in own if tag in in_use]
                    for span, own in read_tags(content["mentions"]).items()
                }
                said = {Span(*m["span"]): m["note"] for m in content["mentions"] if m.get("note")}
                answers.append(
                    ExportedAnswer(
                        authors[member], standing, sets, tags, said, asked_in(asked, text)
                    )
                )
            answers.sort(key=lambda answer: answer.standing != Answer.Standing.COUNTED)
            how = {span: how for span, (_, how) in labels[stored.row.pk].items()}
            yield ExportedScene(stored.scene, stored.row.split, how, answers, own_notes)
