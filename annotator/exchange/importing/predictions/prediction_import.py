"""From files of predictions to a source. The command, the job and the preview share it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from django.db import transaction

from annotator.annotation.content import Content, stamped
from annotator.corpus import history
from annotator.corpus.cast import characters
from annotator.corpus.models import Project, Scene
from annotator.corpus.reading import StoredScene, read_scenes
from annotator.exchange.formats import files, speakers
from annotator.exchange.formats.annotated import model_mark
from annotator.exchange.formats.decoding import clean_line
from annotator.exchange.formats.parsed_file import Options, Source
from annotator.exchange.importing.choices import Choices
from annotator.exchange.importing.file_import import Outcome
from annotator.exchange.importing.predictions import placing
from annotator.exchange.importing.predictions.naming import CastNames, SceneNames, key, own_speakers
from annotator.learning.models import champion_of, source_named
from annotator.learning.sources.editing import find_or_add_source, put_to_use, save_contents
from annotator.lib.batches import batches
from annotator.lib.errors import Refused
from models_ml import scenes as plain
from models_ml.model import Progress, no_progress

#: Of a mention for which the file gives none.
DEFAULT_CONFIDENCE = 0.9
#: In the name of a model of Dramatis that may also make a project's suggestions.
_TRAINED = re.compile(r"\b(starter|ranker|version \d+)\b")
_BATCH, _SCENES_NAMED = 200, 10


@dataclass
class NewName:
    """One that is not in the cast."""

    name: str
    mentions: int = 0
    scene_ids: set[int] = field(default_factory=set)
    group: bool = False

    @property
    def scenes(self) -> int:
        return len(self.scene_ids)


@dataclass
class Matched:
    #: By the stored scene's id.
    contents: dict[int, Content] = field(default_factory=dict)
    #: The keys of the scenes that are left out.
    unknown: list[str] = field(default_factory=list)
    differing: list[str] = field(default_factory=list)
    empty: list[str] = field(default_factory=list)
    other_speakers: list[str] = field(default_factory=list)
    #: As the files have them, before the user's merges.
    new_names: dict[str, NewName] = field(default_factory=dict)
    #: Those that become suggested people, after the merges.
    people: set[str] = field(default_factory=set)
    #: Of mentions: "stored", "misfit", "unrated" and "unsure".
    counts: Counter[str] = field(default_factory=Counter)


class PredictionImport:
    def __init__(self, project: Project, uploads: Iterable[Source], choices: Choices) -> None:
        self.project, self.choices, self.cast = project, choices, CastNames(project)
        common = tuple(member for member in characters(project) if not member.work)

        def for_predictions(options: Options) -> Options:
            return replace(options, cast=common, read_confidences=True)

        per_file = {name: for_predictions(each) for name, each in choices.per_file.items()}
        self.parsed_files = files.read(uploads, for_predictions(choices.options), per_file)
        self._confidences = {
            scene: own for parsed in self.parsed_files for scene, own in parsed.confidences.items()
        }

    @cached_property
    def scenes(self) -> list[plain.Scene]:
        found: dict[str, plain.Scene] = {}
        for scene in (scene for parsed in self.parsed_files for scene in parsed.corpus.scenes):
            if found.setdefault(scene.id, scene) != scene:
                raise Refused(f"Scene {scene.id} occurs in two of the files, and they differ.")
        return list(found.values())

    def check_files(self) -> None:
        files.check(self.parsed_files)
        for parsed in self.parsed_files:
            if parsed.format != "entities" and not parsed.counts.mentions:
                raise Refused(
                    f"{parsed.name} holds no predictions. Suggestions come from a file with "
                    "mentions: corpus JSON, CoNLL, CorefUD or jsonlines."
                )
        choices = self.choices
        others = (choices.scene_only, choices.separate_casts, choices.as_new, choices.language)
        if any(others) or choices.updating.update:
            raise Refused(
                "Suggestions change no text, cast or language. Of the other choices, only those "
                "about reading the files and merging names apply."
            )

    def match(self, progress: Progress = no_progress, *, merged: bool = True) -> Matched:
        """Needs `check_files` first. Without `merged`, it ignores the user's merges."""
        found, merges = Matched(), self.merges() if merged else {}
        for done, scenes in enumerate(batches(self.scenes, _BATCH)):
            progress(0.9 * done * _BATCH / len(self.scenes), "Checking scenes")
            rows = Scene.objects.filter(project=self.project, key__in=[s.id for s in scenes])
            stored = {
                each.row.key: each for each in read_scenes(self.project, rows, labelled=False)
            }
            own = own_speakers(stored.values())
            for scene in scenes:
                if here := stored.get(scene.id):
                    names = SceneNames(scene, here, own[here.row.pk], self.cast, merges)
                    self._match_scene(scene, here, names, found)
                else:
                    found.unknown.append(scene.id)
        return found

    def merges(self) -> dict[str, str]:
        """By `key`."""
        chosen = {clean_line(name): clean_line(to) for name, to in self.choices.merges.items()}
        present = {key(name) for scene in self.scenes for name in scene.names()} if chosen else ()
        merges = speakers.follow_merges(chosen)
        for name, target in merges.items():
            if key(name) not in present and name not in chosen.values():
                raise Refused(f"Nobody in these files is called “{name}”.")
            is_known = target in self.cast.reserved or self.cast.find(target, None)
            if not (is_known or key(target) in present):
                raise Refused(
                    f"“{name}” cannot be merged into “{target}”, who is neither in the cast nor in "
                    "these files."
                )
        return {key(name): target for name, target in merges.items()}

    def _match_scene(
        self, scene: plain.Scene, stored: StoredScene, names: SceneNames, found: Matched
    ) -> None:
        placed = placing.place(scene, stored.row.text, names.are_speakers)
        if placed is None:
            found.differing.append(scene.id)
            return
        if not (scene.mentions or scene.blank_spans):
            # As a model check, it would side with whoever overlooked a mention.
            found.empty.append(scene.id)
            return
        if placed.other_speakers:
            found.other_speakers.append(scene.id)
        confidences = self._confidences.get(scene.id, {})
        mentions: dict[plain.Span, Content] = {
            span: {"span": list(span), "entities": [], "confidence": 0}
            for blank in scene.blank_spans
            if (span := placed.spans.get(blank))
        }
        for mention in scene.mentions:
            if not (span := placed.spans.get(mention.span)):
                found.counts["misfit"] += 1
                continue
            confidence = round(confidences.get(mention.span, DEFAULT_CONFIDENCE), 3)
            named = names.spelled_out(mention.entities)
            entities = names.ids(named)
            mentions[span] = {"span": list(span), "entities": entities, "confidence": confidence}
            found.counts.update(
                stored=1,
                unrated=mention.span not in confidences,
                unsure=confidence < self.project.threshold,
            )
            for name in filter(names.is_new, named):
                new = found.new_names.setdefault(name, NewName(name))
                new.mentions += 1
                new.scene_ids.add(stored.row.pk)
                new.group |= name in scene.groups
        people = list(names.people.values())
        found.people.update(person["name"] for person in people)
        content = {"mentions": [mentions[span] for span in sorted(mentions)], "people": people}
        found.contents[stored.row.pk] = stamped(content, placed.text_version)

    def check(self, found: Matched) -> None:
        if not found.contents:
            said = ["No scene of these files matches one in this project.", *_left_out(found)]
            raise Refused(" ".join([*said, "Import the text first, and predict on its export."]))

    def warnings(self, found: Matched) -> list[str]:
        said = [*files.doubts(self.parsed_files), *_left_out(found)]
        if keys := found.other_speakers:
            said.append(
                f"In {history.count(len(keys), 'scene')} the file's speakers are not this "
                f"project's, so “I” and “you” may be wrong there: {_listed(keys)}."
            )
        for model in sorted({model_mark.find(each) for each in self.parsed_files}):
            if _TRAINED.search(model):
                said.append(
                    f"These predictions are by {model}. Do not let them check annotators whom the "
                    "starter or a trained version gives suggestions: it would check itself."
                )
        if misfit := found.counts["misfit"]:
            said.append(
                f"{history.count(misfit, 'mention is', 'mentions are')} left out, for beginning or "
                "ending inside one of this project's tokens, or crossing a sentence end."
            )
        return said

    def remarks(self, found: Matched) -> list[str]:
        said = []
        if people := len(found.people):
            said.append(
                f"{history.count(people, 'name is', 'names are')} not in the cast. Each is "
                "suggested as a person of its scene."
            )
        if unrated := found.counts["unrated"]:
            said.append(
                f"{history.count(unrated, 'mention has', 'mentions have')} no confidence, which "
                f"counts as {DEFAULT_CONFIDENCE}."
            )
        if unsure := found.counts["unsure"]:
            said.append(
                f"{history.count(unsure, 'mention has', 'mentions have')} a confidence under this "
                f"project's {self.project.threshold:g}. Annotators see those marked, with no name."
            )
        return said

    def replaced(self, found: Matched) -> int:
        """In how many of these scenes the source has a prediction already."""
        source = source_named(self.project, self.choices.source)
        stored = source.predictions.values_list("scene_id", flat=True) if source else ()
        return len(found.contents.keys() & set(stored))

    def store(self, found: Matched, on_stored: Callable[[Outcome], None]) -> None:
        """`on_stored` runs in the one transaction that stores it all."""
        self.check(found)
        with transaction.atomic():
            project = Project.objects.select_for_update(no_key=True).get(pk=self.project.pk)
            project.check_writable()
            source = find_or_add_source(project, self.choices.source)
            replaced = self.replaced(found)
            for ids in batches(sorted(found.contents), _BATCH):
                save_contents(source, {pk: found.contents[pk] for pk in ids})
            put_to_use(source)
            scenes, mentions = len(found.contents), found.counts["stored"]
            said = (
                f"Imported {history.count(mentions, 'prediction')} for "
                f"{history.count(scenes, 'scene')} as the source “{source.source}”."
            )
            if replaced:
                said += f" They replace its earlier ones in {history.count(replaced, 'scene')}."
            history.record(project, "imports", said)
            counts = {
                "project": project.slug,
                "source": source.source,
                "version": source.number,
                "known_scenes": scenes,
                "replaced_scenes": replaced,
                "predictions": mentions,
                "unknown_scenes": len(found.unknown),
                "differing_scenes": len(found.differing),
            }
            on_stored(Outcome(f"{said} {_next_step(project, source.number)}", counts))


def _next_step(project: Project, number: int) -> str:
    if champion_of(project).choice.number == number:
        return "It is active, so the scenes that nobody has opened get them as suggestions."
    if project.checking_model == number:
        return "It is the checking model, so it checks the scenes that nobody has opened."
    return (
        "Annotators do not see them yet. To show them, activate the source on the Models page. To "
        "check annotators with them instead, leave it inactive, and choose it as the checking "
        "model in the settings."
    )


def _listed(keys: Sequence[str]) -> str:
    more = len(keys) - _SCENES_NAMED
    named = ", ".join(each[:80] for each in keys[:_SCENES_NAMED])
    return f"{named} and {more:,} more" if more > 0 else named


def _left_out(found: Matched) -> list[str]:
    reasons = {
        "since this project has no such id": found.unknown,
        "since the words differ from this project's": found.differing,
        "since the file has no prediction there": found.empty,
    }
    return [
        f"{history.count(len(keys), 'scene is', 'scenes are')} left out, {why}: {_listed(keys)}."
        for why, keys in reasons.items()
        if keys
    ]
