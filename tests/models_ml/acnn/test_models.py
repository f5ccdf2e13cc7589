from dataclasses import replace
from itertools import permutations
from random import Random

import pytest
import torch

from models_ml.acnn import coreference
from models_ml.acnn.inputs import SceneInputs
from models_ml.acnn.models import PluralAcnn, SingularAcnn
from models_ml.acnn.networks import Acnn
from models_ml.acnn.singular import pseudo_singular, singular_only
from models_ml.acnn.transitions import oracle
from models_ml.acnn.vectors import WordVectors
from models_ml.errors import InputError
from models_ml.metrics import score
from models_ml.model import no_progress
from tests.models_ml.dialogue import ENGLISH, SMALL, answer, dialogue, labels, spans_of


def talk(a, b, verb):
    return dialogue(
        f"{b}: We/{a}+{b} {verb}",
        f"{a}: I/{a} {verb} you/{b}",
        f"{b}: I/{b} {verb} that we/{a}+{b} do",
    )


PAIRS = list(permutations(["Ada", "Bo", "Cy"], 2))
TRAIN = [talk(a, b, verb) for a, b in PAIRS for verb in ("know", "hear", "see", "doubt", "like")]
TEST = [talk(a, b, "trust") for a, b in PAIRS]


def trained(kind):
    model = kind(vectors="random", settings=SMALL)
    model.fit(TRAIN)
    return model


def test_acnn_learns_overlapping_clusters_and_plural_sets():
    model = trained(PluralAcnn)
    report = score(TEST, model.predict(TEST, spans=spans_of(TEST)))
    assert (report.b3.f1, report.exact) == (1, 1)
    assert set(answer(model, talk("Di", "Ed", "trust"))).isdisjoint({"Di", "Ed"})


def test_czc_gives_each_mention_one_cluster_and_one_entity():
    predictions = trained(SingularAcnn).predict(TEST, spans=spans_of(TEST))
    for prediction in predictions:
        assert sum(map(len, prediction.clusters)) == len(prediction.mentions)
        assert not any(mention.plural for mention in prediction.mentions)
    assert score(TEST, predictions).singular.exact.value == 1


def test_the_epoch_with_the_best_dev_score_is_kept():
    scene, network = TRAIN[0], Acnn(3, SMALL)
    inputs = SceneInputs(scene, spans_of([scene])[0], WordVectors(), SMALL.speaker_size, ENGLISH)
    seen = []

    def dev_score():
        seen.append(network.pseudo_mentions.clone())
        return float(len(seen) == 2)

    examples = [coreference.LabelledPairs(inputs, oracle(scene.mentions))]
    coreference.train(network, examples, SMALL, dev_score, no_progress)
    assert [torch.equal(network.pseudo_mentions, state) for state in seen[:3]] == [0, 1, 0]


def test_the_user_is_told_what_the_labels_cannot_teach():
    model = PluralAcnn(vectors="random", settings=replace(SMALL, epochs=1, linker_epochs=1))
    model.fit([singular_only(scene) for scene in TRAIN])
    assert "No plural" in " ".join(model.notes) and "thousands" in " ".join(model.notes)
    assert not any("+" in names for names in answer(model, TEST[0]))


def test_an_untrained_model_says_so(tmp_path):
    with pytest.raises(InputError, match="not been trained"):
        PluralAcnn().predict(TEST)
    with pytest.raises(InputError, match="not been trained"):
        PluralAcnn().save(tmp_path)


def test_a_pseudo_singular_is_the_member_who_spoke_last():
    scene = dialogue("Ada: Hi", "Bo: We/Ada+Bo", "Cy: You/Ada+Bo+Di saw them/Di+Ed", "Ed: Yes")
    drawn = {tuple(labels(pseudo_singular(scene, Random(seed)))) for seed in range(9)}
    assert drawn == {("Bo", "Bo", "Di"), ("Bo", "Bo", "Ed")}
