from collections.abc import Iterable

#: Mentions by their number in the scene. A plural is in the cluster of each person in it.
Clusters = list[set[int]]


class Partition:
    """Mentions in clusters that can be merged. Each starts alone."""

    def __init__(self, count: int) -> None:
        self._cluster_of = [{mention} for mention in range(count)]

    def __getitem__(self, mention: int) -> set[int]:
        return self._cluster_of[mention]

    def merge(self, one: int, other: int) -> None:
        small, large = sorted((self[one], self[other]), key=len)
        large |= small
        for mention in small:
            self._cluster_of[mention] = large

    def detach(self, mention: int) -> None:
        self[mention].remove(mention)
        self._cluster_of[mention] = {mention}

    def clusters(self, plurals: Iterable[tuple[int, int]] = ()) -> Clusters:
        """`plurals` pairs a plural with a mention of each person in it."""
        found = {id(cluster): set(cluster) for cluster in self._cluster_of}
        for plural, member in plurals:
            found[id(self[member])].add(plural)
        return list(found.values())
