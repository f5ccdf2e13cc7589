from annotator.corpus.labels import pack


def test_equal_sets_are_packed_alike():
    # 1 and 9 collide in a small set's table, so each of these iterates in the order it was given.
    assert pack(frozenset([1, 9])) == pack(frozenset([9, 1])) == ",1,9,"
