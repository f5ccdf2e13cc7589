import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models_ml.metrics.clusters import compare_clusters

clusterings = st.lists(st.frozensets(st.integers(0, 9), min_size=1), min_size=1, max_size=5)
quick = settings(max_examples=60, derandomize=True, deadline=None)


def figures(scores):
    return pytest.approx((scores.precision, scores.recall))


def test_a_mention_in_two_clusters():
    # "w" is a "we" for both people, and the system ties it to the first alone.
    counts = compare_clusters(["abw", "cw"], ["abw", "c"])
    assert figures(counts.muc.scores()) == (1, 2 / 3)
    assert figures(counts.b3.scores()) == (1, (1 + 1 + 3 / 4 + 1 / 2) / 4)
    assert figures(counts.ceaf_e.scores()) == (5 / 6, 5 / 6)
    assert figures(counts.blanc()) == ((1 + 2 / 3) / 2, (3 / 4 + 1) / 2)
    assert figures(counts.lea.scores()) == (3 / 4, 3 / 5)


def test_lea_weighs_the_found_share_of_links_by_size():
    counts = compare_clusters(["abc", "defg"], ["ab", "cd", "fghi"])
    assert figures(counts.lea.scores()) == ((2 + 0 + 4 / 6) / 8, (3 / 3 + 4 / 6) / 7)


def test_muc_joins_parts_through_a_shared_mention():
    assert compare_clusters(["abw"], ["aw", "bw"]).muc.scores().recall == 1


def test_clusters_with_the_same_members_count_once():
    assert compare_clusters(["ab", "ba", ""], ["ab"]).gold_clusters == 1


@quick
@given(clusterings)
def test_overlapping_clusters_match_themselves(clusters):
    counts = compare_clusters(clusters, clusters[::-1])
    for credits in (counts.muc, counts.b3, counts.ceaf_e, counts.lea):
        assert credits.recall.earned == pytest.approx(credits.recall.possible)
    assert counts.blanc().f1 in (1, None)


@quick
@given(clusterings, clusterings)
def test_swapping_sides_swaps_precision_and_recall(gold, system):
    one, other = compare_clusters(gold, system), compare_clusters(system, gold)
    for metric in ("muc", "b3", "ceaf_e", "lea"):
        scores = getattr(one, metric).scores()
        assert 0 <= scores.f1 <= 1 + 1e-9
        assert figures(getattr(other, metric).scores()) == (scores.recall, scores.precision)
