"""Figures from other scorers: the CoNLL reference suite, and the code of Zhou and Choi."""

import json
from dataclasses import replace

import pytest

from models_ml import corpus_json
from models_ml.metrics import as_prediction, score
from models_ml.metrics.clusters import compare_clusters
from tests.data import real_data


def load(name):
    return corpus_json.load(real_data(name)).scenes


def percent(*parts):
    return [round(100 * part.f1, 2) for part in parts]


def test_the_conll_reference_cases():
    cases = json.loads(real_data("metrics/conll-reference-cases.json").read_text())
    assert len(cases) == 33
    for case in cases:
        gold, system = ([set(map(tuple, c)) for c in case[side]] for side in ("gold", "system"))
        counts = compare_clusters(gold, system)
        for metric, expected in case["expected"].items():
            found = counts.blanc() if metric == "blanc" else getattr(counts, metric).scores()
            assert found.to_json() == pytest.approx(expected, abs=1e-4), (case["id"], metric)


@pytest.mark.parametrize(
    ("split", "clusters", "singletons", "one_cluster"),
    [
        ("dev", 897, [30.44, 24.93, 40.43], [53.45, 15.57, 24.32]),
        ("test", 1626, [30.44, 24.55, 42.72], [48.30, 12.97, 20.28]),
    ],
)
def test_trivial_clusterings_score_as_in_the_authors_code(split, clusters, singletons, one_cluster):
    scenes = load(f"friends/{split}.json")

    def scored(group):
        answers = [
            replace(as_prediction(scene), clusters=group([m.span for m in scene.mentions]))
            for scene in scenes
        ]
        report = score(scenes, answers, "paper")
        assert report.gold_clusters == clusters
        return percent(report.b3, report.ceaf_e, report.blanc)

    assert scored(lambda spans: tuple(frozenset([span]) for span in spans)) == singletons
    assert scored(lambda spans: (frozenset(spans),)) == one_cluster


def test_a_rule_labelled_answer_scores_as_with_a_second_scorer():
    answers = [as_prediction(scene) for scene in load("metrics/dev-speaker-rules.json")]
    report = score(load("friends/dev.json"), answers, "paper")
    assert percent(report.b3, report.ceaf_e, report.blanc) == [79.57, 56.66, 83.41]
    assert percent(report.micro, report.singular.micro, report.plural.micro) == [79.4, 82.44, 67.16]
    assert percent(report.macro) == [66.54]
    assert round(100 * report.exact, 1) == 67.8
