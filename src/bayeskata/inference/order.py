"""Choosing the order of elimination, from the scopes alone."""

from collections.abc import Iterable, Mapping
from heapq import heapify, heappop, heappush
from math import prod

# Past this many neighbours a variable is out of reach, and not worth scoring with care.
CROWD = 40


def min_fill(
    scopes: Iterable[Iterable[str]], sizes: Mapping[str, int], hidden: Iterable[str]
) -> list[str]:
    """Greedily, the variable that links the fewest strangers; then the one with the least cells."""
    neighbours: dict[str, set[str]] = {}
    for scope in scopes:
        for name in scope:
            neighbours.setdefault(name, set()).update(scope)
    for name, near in neighbours.items():
        near.discard(name)
    rank = {name: place for place, name in enumerate(hidden)}

    def score(name: str) -> tuple[int, int, int, str]:
        near = neighbours[name]
        if len(near) > CROWD:
            return len(near) ** 2, 0, rank[name], name
        strangers = sum([len(near - neighbours[other]) for other in near]) - len(near)
        return strangers, sizes[name] * prod([sizes[other] for other in near]), rank[name], name

    scores = {name: score(name) for name in rank}
    heap, order = list(scores.values()), []
    heapify(heap)
    while scores:
        best = heappop(heap)
        name = best[-1]
        if scores.get(name) != best:
            continue
        del scores[name]
        order.append(name)
        near = neighbours.pop(name)
        if len(near) > CROWD:
            return order + list(scores)
        for other in near:
            neighbours[other] |= near
            neighbours[other] -= {name, other}
        stale = near.union(*(neighbours[other] for other in near)) if best[0] else near
        for other in stale & scores.keys():
            scores[other] = score(other)
            heappush(heap, scores[other])
    return order
