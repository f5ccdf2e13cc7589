from hypothesis import given, settings
from hypothesis import strategies as st

from models_ml import corpus_json
from models_ml.acnn.transitions import GENERAL_MENTION, OTHER_MENTION, Label, decode, oracle
from models_ml.metrics import score
from models_ml.metrics.protocols import anchor_plurals, clusters_of, entity_sets
from models_ml.model import Prediction
from models_ml.scenes import GENERAL, OTHER
from tests.data import real_data
from tests.models_ml.dialogue import dialogue

# Mention for mention, this has the structure of the paper's Table 2.
SCENE = dialogue(
    f"Olaf: I/Olaf hear that sailors/{GENERAL} snore , and I/Olaf hope our/Olaf+Runa Pip/Pip won't",
    f"Pip: Tell us , Kit/Kit , have you/Kit+{OTHER} two a gift for mum/Runa and dad/Olaf ?",
    "Kit: I/Kit asked a pedlar/Man beside me/Kit , but he/Man had sold out",
)
CLUSTERS = [{2}, {7}, {1, 3, 4, 9}, {6, 7, 10, 12}, {4, 8}, {11, 13}, {5}]


def numbered_from_one(clusters):
    return sorted(sorted(mention + 1 for mention in cluster) for cluster in clusters)


def decoded(scene):
    clusters = decode(len(scene.mentions), oracle(scene.mentions))
    return tuple(frozenset(scene.mentions[m].span for m in cluster) for cluster in clusters)


def test_the_labels_of_table_5_give_its_clusters():
    left = {3: [1], 4: [1, 3], 7: [6], 9: [1, 3, 4], 10: [6], 12: [6, 10], 13: [11]}
    labels = {(i - 1, j - 1): Label.L for j, earlier in left.items() for i in earlier}
    labels |= {(GENERAL_MENTION, 1): Label.L, (OTHER_MENTION, 6): Label.L, (3, 7): Label.R}
    assert numbered_from_one(decode(13, labels)) == sorted(map(sorted, CLUSTERS))


def test_the_oracle_gives_those_clusters_too():
    labels = oracle(SCENE.mentions)
    assert [pair for pair, label in labels.items() if label == Label.R] == [(3, 7)]
    assert (3, 8) not in labels
    assert numbered_from_one(decode(13, labels)) == sorted(map(sorted, CLUSTERS))


def test_a_link_adds_to_the_first_cluster_and_never_merges():
    labels = {(0, 2): Label.L, (1, 2): Label.L, (2, 3): Label.L, (0, 1): Label.N}
    assert decode(4, labels) == [{0, 2, 3}, {1, 2}]


def test_a_pseudo_mention_joins_no_cluster():
    assert decode(1, {(OTHER_MENTION, 0): Label.R}) == [{0}]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sets(st.sampled_from(["A", "B", "C", OTHER, GENERAL]), min_size=1, max_size=3)))
def test_decoding_undoes_the_oracle(sets):
    scene = dialogue("A: " + " ".join(f"word/{'+'.join(names)}" for names in sets))
    assert set(decoded(scene)) == set(clusters_of(anchor_plurals(entity_sets(scene.mentions))))


def test_the_decoded_oracle_scores_100_on_the_real_corpus():
    for split in ("dev", "test"):
        scenes = corpus_json.load(real_data(f"friends/{split}.json")).scenes
        answers = [Prediction(scene.mentions, (), clusters=decoded(scene)) for scene in scenes]
        report = score(scenes, answers, "paper")
        assert (report.b3.f1, report.ceaf_e.f1, report.blanc.f1) == (1, 1, 1)
