"""Choosing the order of elimination, greedily and from the scopes alone."""

from collections.abc import Collection, Sequence
from heapq import heapify, heappop, heappush
from math import inf, prod

from bayeskata.inference.factor import Scope

# A variable with more neighbours than this is out of reach, and not worth scoring with care.
CROWD = 30
# Past this many cells a variable, a better order saves more time than finding it takes.
WORTH_CARE = 1000


def choose_order(
    scopes: Sequence[Scope], keep: Collection[str], first: Sequence[str] = ()
) -> list[str]:
    """Every variable but those to `keep`: those in `first`, then the others."""
    quick = cells, order = _greedy(scopes, keep, first, min_fill=False)
    if cells > WORTH_CARE * len(order):
        _, order = min(quick, _greedy(scopes, keep, first, min_fill=True))
    return order


def _greedy(
    scopes: Sequence[Scope], keep: Collection[str], first: Sequence[str], min_fill: bool
) -> tuple[float, list[str]]:
    """An order, after the cells that it fills in all.

    The next variable has the smallest product; or with `min_fill`, links the fewest strangers.
    """
    families: dict[str, set[str]] = {}  # each variable, with those that share a factor with it
    sizes = {}
    for scope in scopes:
        for name, states in scope.items():
            if name in families:
                families[name].update(scope)
            else:
                families[name], sizes[name] = set(scope), len(states)

    def remove(name: str) -> set[str]:
        near = families.pop(name)
        near.remove(name)
        for other in near:
            families[other] |= near
            families[other].remove(name)
        return near

    def score(name: str) -> tuple[float, float, str]:
        family = families[name]
        if len(family) > CROWD:
            return inf, inf, name
        strangers = sum([len(family - families[other]) for other in family]) if min_fill else 0
        return strangers, prod(map(sizes.__getitem__, family)), name

    order, total = list(first), 0.0
    for name in first:
        remove(name)
    scores = {name: score(name) for name in families if name not in keep}
    heap = list(scores.values())
    heapify(heap)
    while scores:
        strangers, cells, name = best = heappop(heap)
        if scores.get(name) is not best:
            continue
        if cells == inf:
            return inf, order + list(scores)
        del scores[name]
        order.append(name)
        total += cells
        stale = near = remove(name)
        if strangers:  # a new link also changes the score of whoever is next to both of its ends
            further = set().union(*[families[other] for other in near])
            stale = near.union([other for other in further if len(families[other] & near) > 1])
        for other in stale:
            if other not in keep:
                scores[other] = fresh = score(other)
                heappush(heap, fresh)
    return total, order
