import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

from models_ml.ranker.trees import Trees


def grown(seed, rows):
    learner = DecisionTreeRegressor(max_depth=3 + seed, random_state=seed)
    tree = learner.fit(rows, np.random.default_rng(seed).normal(size=len(rows))).tree_
    children = np.column_stack([tree.children_left, tree.children_right])
    arrays = tree.feature, tree.threshold, children, children[:, 0] < 0, tree.value.ravel()
    return learner, Trees.one(*arrays)


ROWS = np.random.default_rng(0).integers(0, 5, (700, 6)).astype(np.float16)


def test_plain_arrays_give_the_sum_of_what_the_trees_give():
    learners, parts = zip(*(grown(seed, ROWS) for seed in range(4)), strict=True)
    trees = Trees.joined([Trees.constant(-3), *parts])
    trees.check(ROWS.shape[1])
    assert trees.log_odds(ROWS) == pytest.approx(sum(e.predict(ROWS) for e in learners) - 3)


@pytest.mark.parametrize("part", Trees._fields)
def test_arrays_that_do_not_fit_together_are_refused(part):
    _, trees = grown(0, ROWS)
    array = getattr(trees, part)
    wrong = array + 1000 if array.dtype.kind == "i" else array[1:]
    with pytest.raises(ValueError, match="do not fit"):
        trees._replace(**{part: wrong}).check(ROWS.shape[1])


def test_nodes_that_point_at_each_other_do_not_loop_for_ever():
    zeros = np.zeros(2)
    ring = Trees.one(zeros, zeros, np.array([[1, 1], [0, 0]]), zeros > 0, zeros)
    assert not ring.log_odds(ROWS).any()
