from math import inf

import pytest

from models_ml.classic.clustering import RADIUS, Clustering, distance
from models_ml.classic.markables import describe
from models_ml.names import NameIndex, SceneNames
from tests.models_ml.dialogue import ENGLISH, answer, dialogue, play, spans_of


def markables(*lines):
    scene = dialogue(*lines)
    return describe(scene, spans_of([scene])[0], SceneNames(scene, NameIndex([], ENGLISH)), {})


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["Ada: The tall waiter/x saw the waiter/x"], -inf),
        (["Ada: The chef/x , Cy/x"], -inf),
        (["Ada: I/x won", "Bo: You/x did"], -inf),
        (["Ada: I/x won", "Bo: I/x did"], inf),
        (["Ada: The waiter/x said she/x left"], inf),
        (["Ada: The waiter/x said they/x left"], inf),
        (["Ada: Cy/x saw Di/x"], inf),
        (["Ada: I/x said she/x left"], inf),
        (["Ada: The waiter/x said he/x left"], 0 + 1 + 5),
        (["Ada: He/x saw a chef/x"], 10 + 1 + 5 + 2 * RADIUS),
    ],
)
def test_the_distance(lines, expected):
    assert distance(markables(*lines), 0, 1) == expected


def test_clusters_merge_only_if_all_their_mentions_are_compatible():
    padding = ["Bo: I/x"] * 40
    found = Clustering().cluster(markables("Ada: The chef/x said he/x knew she/x left", *padding))
    assert {0, 2} in found and {1} in found


def test_labels_have_no_say():
    trained = Clustering()
    trained.fit(play()[:10])
    cast = trained._cast
    assert all(answer(trained, s, cast) == answer(Clustering(), s, cast) for s in play()[10:])
