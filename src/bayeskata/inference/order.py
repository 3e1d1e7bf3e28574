"""Choosing the order of elimination, from the scopes alone."""

from collections.abc import Iterable, Sequence
from heapq import heapify, heappop, heappush
from math import prod

from bayeskata.inference.factor import Scope

# A variable with more neighbours than this is out of reach, and not worth scoring with care.
CROWD = 30


def min_fill(scopes: Iterable[Scope], keep: str | None, first: Sequence[str] = ()) -> list[str]:
    """Every variable but `keep`: those in `first`, then the others, chosen greedily.

    The next is the one that links the fewest strangers, and then the one with the fewest cells.
    """
    neighbours: dict[str, set[str]] = {}
    sizes = {}
    for scope in scopes:
        for name, states in scope.items():
            neighbours.setdefault(name, set()).update(scope)
            sizes[name] = len(states)
    for name, near in neighbours.items():
        near.discard(name)

    def remove(name: str) -> set[str]:
        near = neighbours.pop(name)
        for other in near:
            neighbours[other] |= near
            neighbours[other] -= {name, other}
        return near

    def score(name: str) -> tuple[int, int, str]:
        near = neighbours[name]
        if len(near) > CROWD:
            return len(near) ** 2, 0, name
        strangers = sum([len(near - neighbours[other]) for other in near]) - len(near)
        return strangers, sizes[name] * prod([sizes[other] for other in near]), name

    order = list(first)
    for name in first:
        remove(name)
    scores = {name: score(name) for name in neighbours if name != keep}
    heap = list(scores.values())
    heapify(heap)
    while scores:
        strangers, _, name = best = heappop(heap)
        if scores.get(name) != best:
            continue
        if len(neighbours[name]) > CROWD:
            return order + list(scores)
        del scores[name]
        order.append(name)
        near = remove(name)
        # A new link also changes the score of whoever is next to both of its ends.
        further = set().union(*[neighbours[other] for other in near]) if strangers else ()
        stale = near.union([other for other in further if len(neighbours[other] & near) > 1])
        for other in stale - {keep}:
            scores[other] = score(other)
            heappush(heap, scores[other])
    return order
