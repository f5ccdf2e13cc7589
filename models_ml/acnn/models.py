"""`acnn`, the paper's model, and `czc`, the singular baseline of Chen, Zhou and Choi (2017)."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from random import Random
from typing import Any, ClassVar

import torch

from models_ml.acnn import coreference, linking
from models_ml.acnn.inputs import SceneInputs
from models_ml.acnn.networks import Acnn, Linker
from models_ml.acnn.settings import Settings
from models_ml.acnn.singular import pseudo_singular
from models_ml.acnn.transitions import oracle
from models_ml.acnn.vectors import WordVectors, choose_vectors
from models_ml.group_labels import with_members
from models_ml.metrics.clusters import ClusterCounts, compare_clusters
from models_ml.metrics.protocols import anchor_plurals, clusters_of, entity_sets
from models_ml.model import Prediction, Progress, part_of
from models_ml.names import SceneNames
from models_ml.resolver import Resolver
from models_ml.scenes import Mention, Scene, Span
from models_ml.storage import read_weights, write_weights
from models_ml.threads import one_thread

_ENOUGH_MENTIONS = 3000


class PluralAcnn(Resolver):
    """The multi-class ACNN and the multi-task linker.

    `vectors` is a file of word vectors, or "random"; by default they are downloaded.
    With `dev` scenes, the epoch with the best B³ on them is kept, instead of the last.
    """

    name = "acnn"
    min_mentions = 50
    plurals: ClassVar[bool] = True

    def __init__(
        self,
        seed: int = 0,
        vectors: WordVectors | Path | str | None = None,
        dev: Sequence[Scene] = (),
        settings: Settings | None = None,
    ) -> None:
        super().__init__(seed)
        self._source = vectors
        self._dev = [with_members(scene) for scene in dev if scene.mentions]
        self._settings = settings or Settings()

    def _learn(self, scenes: Sequence[Scene], progress: Progress) -> None:
        progress(0.0, "Reading word vectors")
        self._vectors, self.notes = choose_vectors(self._source)
        self.notes += self._limits([mention for scene in scenes for mention in scene.mentions])
        if not self.plurals:
            random = Random(self.seed)
            scenes = [pseudo_singular(scene, random) for scene in scenes]
        self._classes = linking.learn_classes(scenes, self._settings)
        examples: list[coreference.LabelledPairs] = []
        for scene in scenes:
            progress(0.03 * len(examples) / len(scenes), "Reading the labelled scenes")
            examples.append(coreference.LabelledPairs(self._inputs(scene), oracle(scene.mentions)))
        with one_thread(), torch.random.fork_rng(devices=[]):
            torch.manual_seed(self.seed % 2**64)
            self._build()
            self._train(scenes, examples, part_of(progress, 0.03, 1))

    def _limits(self, mentions: Sequence[Mention]) -> Iterator[str]:
        if self.plurals and not any(mention.plural for mention in mentions):
            yield "No plural mention is labelled, so the model will suggest none."
        if len(mentions) < _ENOUGH_MENTIONS:
            yield (
                f"This model needs thousands of labelled mentions, and has {len(mentions):,}. "
                "Until there are more, ranker and sieves will do better."
            )

    def _build(self) -> None:
        self._acnn = Acnn(3 if self.plurals else 2, self._settings).eval()
        self._linker = Linker(self._acnn, len(self._classes), self._settings).eval()

    def _train(
        self,
        scenes: Sequence[Scene],
        examples: Sequence[coreference.LabelledPairs],
        progress: Progress,
    ) -> None:
        scorer = self._dev_scorer() if self._dev else None
        coreference.train(self._acnn, examples, self._settings, scorer, part_of(progress, 0, 0.8))
        parts: list[linking.Embeddings] = []
        for example in examples:
            progress(0.8 + 0.07 * len(parts) / len(examples), "Embedding clusters")
            parts.append(linking.embed(self._acnn, example.inputs, *self._cluster(example.inputs)))
        embeddings = linking.Embeddings(*map(torch.cat, zip(*parts, strict=True)))
        rest = part_of(progress, 0.87, 1)
        linking.train(self._linker, embeddings, scenes, self._classes, self._settings, rest)

    def _inputs(self, scene: Scene, spans: Sequence[Span] = ()) -> SceneInputs:
        spans = spans or scene.spans()
        return SceneInputs(scene, spans, self._vectors, self._settings.speaker_size, self.lexicon)

    def _dev_scorer(self) -> Callable[[], float]:
        prepared = [(scene.mentions, self._inputs(scene)) for scene in self._dev]

        def b3() -> float:
            counts = ClusterCounts()
            for mentions, inputs in prepared:
                _, clusters = self._cluster(inputs)
                gold = clusters_of(anchor_plurals(entity_sets(mentions)))
                counts += compare_clusters(gold, ([mentions[m].span for m in c] for c in clusters))
            return counts.b3.scores().f1 or 0.0

        return b3

    @torch.no_grad()
    def _cluster(self, inputs: SceneInputs) -> tuple[torch.Tensor, list[frozenset[int]]]:
        """The mention embeddings, and the clusters."""
        mentions, margin = self._acnn.mentions(inputs), self._settings.margin
        return mentions, coreference.find_clusters(self._acnn, inputs, mentions, margin)

    def _resolve(self, scene: Scene, spans: Sequence[Span], names: SceneNames) -> Prediction:
        inputs = self._inputs(scene, spans)
        with one_thread():
            mentions, clusters = self._cluster(inputs)
            embeddings = linking.embed(self._acnn, inputs, mentions, clusters)
            linked = list(
                linking.link(self._linker, embeddings, self._classes, self.plurals, names.allows)
            )
        return Prediction(
            mentions=tuple(Mention(s, found) for s, (found, _) in zip(spans, linked, strict=True)),
            confidences=tuple(confidence for _, confidence in linked),
            clusters=tuple(frozenset(spans[m] for m in cluster) for cluster in clusters),
        )

    def _write(self, folder: Path) -> Mapping[str, object]:
        self._vectors.save(folder)
        write_weights(folder / "acnn.safetensors", self._acnn)
        write_weights(folder / "linker.safetensors", self._linker)
        return {"classes": self._classes, "settings": asdict(self._settings)}

    def _read(self, folder: Path, manifest: Mapping[str, Any]) -> None:
        self._classes, self._settings = list(manifest["classes"]), Settings(**manifest["settings"])
        self._vectors = self._source = WordVectors.load(folder)
        self._build()
        read_weights(folder / "acnn.safetensors", self._acnn)
        read_weights(folder / "linker.safetensors", self._linker)


class SingularAcnn(PluralAcnn):
    """The binary ACNN and the singular linker, trained on pseudo-singular data."""

    name = "czc"
    plurals = False
