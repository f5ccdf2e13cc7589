"""`ranker`: scores every (mention, candidate) pair, then picks each mention's likeliest set."""

import random
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Self

import numpy as np

from models_ml import rules
from models_ml.errors import InputError
from models_ml.lexicon import Kind
from models_ml.mentions import MentionFinder
from models_ml.model import Model, Prediction, Progress, no_progress, part_of
from models_ml.names import cast_of
from models_ml.ranker import DEFAULT_ENCODER
from models_ml.ranker.calibration import Calibration, calibration_features
from models_ml.ranker.candidates import NEW
from models_ml.ranker.encoder import Encoder
from models_ml.ranker.encoding import Encoding
from models_ml.ranker.ensemble import EnsembleMember, vote
from models_ml.ranker.examples import Example, examples_to_link, training_examples
from models_ml.ranker.label_counts import LabelCounts
from models_ml.ranker.loading import EncoderUnavailable
from models_ml.ranker.network import InputWidths
from models_ml.ranker.people import name_new_people
from models_ml.ranker.sets import best_sets
from models_ml.ranker.training import labelled_passages, train
from models_ml.ranker.trees import fit_trees
from models_ml.scenes import RESERVED, Character, Mention, Scene, Span, fingerprint, unlabelled
from models_ml.storage import read_json, read_manifest, reporting_damage, write_json
from models_ml.threads import one_thread

MIN_MENTIONS = 30
#: With fewer plural labels than this, "we" is left to the speaker rules.
_MIN_PLURALS = 5
_MEMBERS = 2
#: Each member leaves out one part in so many, and is tested on it to calibrate the confidence.
_PARTS = 5
#: Raise it when the features change: weights saved before would read the wrong columns.
_FEATURES = 1
_COUNTS_FILE = "history.json"


class Ranker(Model):
    """`encoder` is a hub name, a folder, or "" for none. `cache` keeps its encodings of scenes."""

    name = "ranker"
    uses_context = True

    def __init__(
        self, seed: int = 0, encoder: str = DEFAULT_ENCODER, cache: Path | None = None
    ) -> None:
        super().__init__(seed)
        self.encoder = str(encoder or "")
        self.cache = cache
        self._trained_with = ""
        self._knows_plurals = False
        self._finder = MentionFinder()
        self._counts = LabelCounts({}, {})
        self._calibration = Calibration()
        self._members: list[EnsembleMember] = []

    def fit(
        self,
        scenes: Sequence[Scene],
        cast: Sequence[Character] = (),
        progress: Progress = no_progress,
    ) -> None:
        mentions = [mention for scene in scenes for mention in scene.mentions]
        if len(mentions) < MIN_MENTIONS:
            raise InputError(
                f"The ranker needs at least {MIN_MENTIONS} labelled mentions to learn from, "
                f"and there are {len(mentions)}. Label a few more scenes."
            )
        cast, finder = cast_of(scenes, cast), MentionFinder()
        counts = LabelCounts.of(scenes, self.lexicon)
        examples: list[Example] = []
        for example in training_examples(scenes, cast, counts, self.lexicon):
            progress(0.03 * len(examples) / len(scenes), "Reading the labelled scenes")
            examples.append(example)
        encoder = self.encoder
        try:
            encodings, notes = self._encode(examples, part_of(progress, 0.03, 0.25))
        except EncoderUnavailable as error:
            notes = [f"{error} This version was trained without it, and is less accurate."]
            encoder, encodings = "", [None] * len(examples)
        with one_thread():
            members, calibration = self._train(examples, encodings, part_of(progress, 0.25, 0.95))
            progress(0.95, "Learning to find mentions")
            finder.fit(scenes, cast, self.lexicon)
        knows_plurals = sum(mention.plural for mention in mentions) >= _MIN_PLURALS
        if not knows_plurals:
            notes.append('Too few plurals are labelled, so "we" follows the speaker rules.')
        progress(1.0, "Trained")
        # Only now, so that a cancelled run leaves the model as it was.
        self._members, self._calibration, self._finder = members, calibration, finder
        self._counts, self._trained_with, self._knows_plurals = counts, encoder, knows_plurals
        self.notes, self.seen = notes, frozenset(map(fingerprint, scenes))

    def _encode(
        self, examples: Sequence[Example], progress: Progress
    ) -> tuple[Sequence[Encoding | None], list[str]]:
        """The encodings, and what the user should know."""
        if not self.encoder:
            return [None] * len(examples), []
        encoder, encodings = Encoder(self.encoder, self.cache), []
        for number, example in enumerate(examples):
            report = partial(progress, number / len(examples))
            report(f"Encoding scene {number + 1} of {len(examples)}")
            encodings.append(encoder.encode(example.parsed.scene, report))
        return encodings, encoder.notes

    def _train(
        self, examples: Sequence[Example], encodings: Sequence[Encoding | None], progress: Progress
    ) -> tuple[list[EnsembleMember], Calibration]:
        passages = [list(own) for own in map(labelled_passages, examples, encodings)]
        members, rows, right = [], [], []
        for number, held_out in enumerate(_held_out(examples, self.seed)):
            report = part_of(progress, number / _MEMBERS, (number + 1) / _MEMBERS)
            seed = (self.seed * _MEMBERS + number) % 2**32
            kept = [at for at in range(len(examples)) if at not in held_out]
            network = train([p for at in kept for p in passages[at]], seed, part_of(report, 0, 0.8))
            report(0.8, "Training the trees")
            members.append(EnsembleMember(network, fit_trees([examples[at] for at in kept], seed)))
            for at in held_out:
                example = examples[at]
                scores, _ = vote(members[-1:], example, encodings[at])
                chosen, chances = best_sets(scores)
                marked = example.targets.any(1)
                rows += list(calibration_features(example, chosen, chances)[marked])
                right += list(example.is_right(chosen)[marked])
        return members, Calibration.fit(np.array(rows), np.array(right))

    def predict(
        self,
        scenes: Sequence[Scene],
        cast: Sequence[Character] = (),
        spans: Sequence[Sequence[Span]] | None = None,
        progress: Progress = no_progress,
    ) -> list[Prediction]:
        return list(self.predict_some(scenes, range(len(scenes)), cast, spans, progress))

    def predict_some(
        self,
        scenes: Sequence[Scene],
        wanted: Sequence[int],
        cast: Sequence[Character],
        spans: Sequence[Sequence[Span]] | None = None,
        progress: Progress = no_progress,
    ) -> Iterator[Prediction]:
        self._check_trained()
        given = cast or [Character(name) for name in self._counts.names()]
        cast = cast_of(map(unlabelled, scenes), given)
        if spans is None:
            found = self._finder.find(scenes, cast, self.lexicon, part_of(progress, 0, 0.1))
        else:
            found = [dict.fromkeys(own, 1.0) for own in spans]
        encoder = Encoder(self._trained_with, self.cache) if self._trained_with else None
        examples = examples_to_link(
            scenes, wanted, [*map(list, found)], cast, self._counts, self.lexicon
        )
        for done, (number, example) in enumerate(zip(wanted, examples, strict=True)):
            report = partial(progress, 0.1 + 0.9 * done / len(wanted))
            report(f"Linking scene {done + 1} of {len(wanted)}")
            prediction = Prediction((), ())
            if example:
                encoding = encoder.encode(scenes[number], report) if encoder else None
                known = {each.name for each in given if each.can_be_in(scenes[number])}
                with one_thread():
                    prediction = self._link(example, encoding, known, found[number])
            yield prediction
        progress(1.0, "Linked")

    def _link(
        self,
        example: Example,
        encoding: Encoding | None,
        cast: set[str],
        found: Mapping[Span, float],
    ) -> Prediction:
        """`found` is each span's chance of being a mention: if it is none, no set is right."""
        scene, candidates = example.parsed.scene, example.context.candidates
        scores, same = vote(self._members, example, encoding)
        chosen, chances = best_sets(scores)
        new = np.flatnonzero(chosen[:, candidates.index(NEW)]).tolist()
        made_up = name_new_people(example.parsed, new, same, cast.union(candidates))
        confidences = self._calibration(calibration_features(example, chosen, chances)).tolist()
        mentions = []
        for at, span in enumerate(example.parsed.spans):
            picked = (candidates[column] for column in np.flatnonzero(chosen[at]))
            entities = frozenset(made_up[at] if name == NEW else name for name in picked)
            is_we = example.parsed.kinds[at] is Kind.FIRST_PLURAL
            if (
                is_we
                and not self._knows_plurals
                and (ruled := rules.link_by_speaker(scene, span, self.lexicon))
            ):
                entities, confidences[at] = ruled, rules.CONFIDENCE[Kind.FIRST_PLURAL]
            mentions.append(Mention(span, entities))
            confidences[at] *= found[span]
        named = frozenset().union(*(mention.entities for mention in mentions))
        speakers = frozenset(example.parsed.speakers)
        people = named - RESERVED - ((cast | speakers) - (speakers & scene.people))
        return Prediction(tuple(mentions), tuple(confidences), people)

    def _check_trained(self) -> None:
        if not self._members:
            raise InputError("The ranker has not been trained yet.")

    def save(self, folder: Path) -> None:
        self._check_trained()
        self._finder.save(folder)
        write_json(folder / _COUNTS_FILE, self._counts.to_json())
        for number, member in enumerate(self._members):
            member.save(folder, number)
        self._write_manifest(
            folder,
            features=_FEATURES,
            seed=self.seed,
            encoder=self._trained_with,
            notes=self.notes,
            knows_plurals=self._knows_plurals,
            calibration=self._calibration._asdict(),
            members=len(self._members),
            shape=self._members[0].network.widths._asdict(),
        )

    @classmethod
    def load(cls, folder: Path) -> Self:
        saved = read_manifest(folder, cls.name)
        with reporting_damage(folder):
            if saved["features"] != _FEATURES:
                raise InputError(
                    f"The model in {folder} is from another version of Dramatis. Train it again."
                )
            model = cls(saved["seed"], saved["encoder"])
            model._read_manifest(saved)
            model.notes = list(saved["notes"])
            model._trained_with, model._knows_plurals = model.encoder, saved["knows_plurals"]
            model._calibration = Calibration(**saved["calibration"])
            model._finder = MentionFinder.load(folder)
            model._counts = LabelCounts.from_json(read_json(folder / _COUNTS_FILE))
            widths = InputWidths(**saved["shape"])
            numbers = range(saved["members"])
            model._members = [EnsembleMember.load(folder, number, widths) for number in numbers]
        # The first release could train on vectors that were all zero. Real ones would be noise.
        if widths.vectors and not all(member.network.centre.any() for member in model._members):
            model._trained_with = ""
        return model


def _held_out(examples: Sequence[Example], seed: int) -> list[list[int]]:
    """For each member, the examples that it must not see. No two members share one."""
    full = [at for at, example in enumerate(examples) if not example.parsed.scene.singular_only]
    pool = full if len(full) >= _PARTS else list(range(len(examples)))
    # Runs of neighbours, since a scene is easier to link once the next one has been learned.
    parts = np.array_split(pool, _PARTS) if len(pool) >= _PARTS else [np.array([])] * _PARTS
    return [part.tolist() for part in random.Random(seed).sample(parts, _MEMBERS)]
