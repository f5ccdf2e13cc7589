from functools import cache

import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from models_ml.acnn.inputs import WINDOW, SceneInputs, _shared
from models_ml.acnn.networks import Acnn
from models_ml.acnn.settings import Settings
from models_ml.acnn.vectors import WordVectors
from tests.models_ml.dialogue import ENGLISH, dialogue, spans_of

VECTORS = WordVectors()


def inputs_of(*lines):
    scene = dialogue(*lines)
    return SceneInputs(scene, spans_of([scene])[0], VECTORS, speaker_size=5, lexicon=ENGLISH)


def test_the_four_groups_of_word_vectors():
    [rows] = inputs_of("Ada: hello", "Bo: well , Cy/Cy left", "Ada: no").words
    words = ["hello", "well", ",", "Cy", "left", "no"]
    hello, well, comma, cy, left, no = torch.tensor(VECTORS.of(words))
    none, own = torch.zeros(50), (well + comma + cy + left) / 4
    around = [none, none, hello, own, no]
    expected = [cy, none, none, none, none, well, comma, cy, left, none, none, *around, *around]
    assert torch.allclose(rows, torch.stack(expected), atol=1e-6)


def test_the_embeddings_have_the_papers_sizes():
    inputs, network = (
        inputs_of("Ada: I/Ada see you/Bo"),
        Acnn(3, Settings(speaker_size=5)),
    )
    mentions = network.mentions(inputs)
    assert mentions.shape == (2, 305)
    assert network.pairs(inputs, network.sides(mentions), *inputs.pairs()).shape == (5, 286)


def test_each_mention_meets_the_pseudo_mentions_and_those_before_it():
    pairs = torch.stack(inputs_of("Ada: I/Ada see you/Bo").pairs(), 1).tolist()
    assert pairs == [[-2, 0], [-1, 0], [-2, 1], [-1, 1], [0, 1]]
    earlier, later = inputs_of(*["Ada: I/Ada"] * (WINDOW + 9)).pairs()
    assert earlier[later == WINDOW + 8].tolist() == [-2, -1, *range(8, WINDOW + 8)]


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.text("abc", min_size=1, max_size=9), st.text("abc", max_size=9))
def test_the_common_subsequence_equals_its_plain_definition(a, b):
    @cache
    def longest(i, j):
        if i == len(a) or j == len(b):
            return 0
        return max(longest(i + 1, j), longest(i, j + 1), longest(i + 1, j + 1) + (a[i] == b[j]))

    assert round(_shared(a, b) * len(a)) == longest(0, 0)
