"""Where the nodes of a directed graph go: in rows, with every arrow pointing down.

Sugiyama's method, with rows of limited width, so that a graph grows down a phone's screen.
"""

from bisect import bisect, insort
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from statistics import fmean

from bayeskata.inference.graph import Parents, children, topological

Arrow = tuple[str, str]
# A node, or the lane kept for an arrow in a row that it only crosses.
Stop = str | tuple[Arrow, int]
Links = Mapping[Stop, list[Stop]]

GAP = 8  # between two neighbours in a row
AIR = 26  # the same, where there is room
SWEEPS = 8  # to order the rows
RELAXATIONS = 24  # to straighten the arrows


@dataclass(frozen=True)
class Layout:
    rows: list[list[Stop]]
    x: dict[Stop, float]
    routes: dict[Arrow, list[Stop]]  # from the parent to the child, one stop in each row
    width: float


def layout(parents: Parents, widths: Mapping[str, float], width: float) -> Layout:
    """Fit boxes of these widths into `width`, which grows only if the lanes need more."""
    return _layout(tuple((v, tuple(parents[v]), widths[v]) for v in parents), width)


@lru_cache(maxsize=16)  # a live figure draws the same graph hundreds of times
def _layout(nodes: tuple[tuple[str, tuple[str, ...], float], ...], width: float) -> Layout:
    parents = {v: causes for v, causes, _ in nodes}
    widths = {v: size for v, _, size in nodes}
    rank = _ranks(parents, widths, width)
    routes: dict[Arrow, list[Stop]] = {}
    rows: list[list[Stop]] = [[] for _ in range(max(rank.values()) + 1)]
    for child in parents:
        rows[rank[child]].append(child)
        for parent in dict.fromkeys(parents[child]):
            lanes = [((parent, child), row) for row in range(rank[parent] + 1, rank[child])]
            routes[parent, child] = [parent, *lanes, child]
            for lane in lanes:
                rows[lane[1]].append(lane)
    above: Links = defaultdict(list)
    below: Links = defaultdict(list)
    for route in routes.values():
        for upper, lower in pairwise(route):
            above[lower].append(upper)
            below[upper].append(lower)
    rows = min(_orders(rows, above, below), key=lambda order: _crossings(order, below))

    sizes = {stop: widths[stop] if isinstance(stop, str) else 0 for row in rows for stop in row}
    width = max(width, *(sum(sizes[stop] + GAP for stop in row) for row in rows))
    x = dict.fromkeys(sizes, width / 2)
    for _ in range(RELAXATIONS):
        for row in [*rows, *reversed(rows)]:
            wishes = [fmean(x[other] for other in above[s] + below[s] or [s]) for s in row]
            x.update(zip(row, _spread(wishes, [sizes[s] for s in row], width), strict=True))
    spare = width - max(x[s] + sizes[s] / 2 for s in x) - min(x[s] - sizes[s] / 2 for s in x)
    return Layout(rows, {stop: x[stop] + spare / 2 for stop in x}, routes, width)


def _ranks(parents: Parents, widths: Mapping[str, float], width: float) -> dict[str, int]:
    """Each node's row: the first that is under its parents and has room for it."""
    order, effects = topological(parents), children(parents)
    depth: dict[str, int] = {}
    for node in order:
        depth[node] = max((depth[parent] + 1 for parent in parents[node]), default=0)
    for node in reversed(order):
        if effects[node] and len(effects[node]) >= len(parents[node]):
            depth[node] = min(depth[child] for child in effects[node]) - 1  # shorter arrows
    rank: dict[str, int] = {}
    used: dict[int, float] = defaultdict(float)
    for node in sorted(order, key=lambda node: (depth[node], not effects[node])):
        row = max([depth[node], *(rank[parent] + 1 for parent in parents[node])])
        while used[row] and used[row] + widths[node] + GAP > width:
            row += 1
        rank[node] = row
        used[row] += widths[node] + GAP
    return rank


def _orders(rows: list[list[Stop]], above: Links, below: Links) -> Iterator[list[list[Stop]]]:
    """The given order, then others that put each stop nearer to its neighbours."""
    place = {stop: (n + 0.5) / len(row) for row in rows for n, stop in enumerate(row)}
    for sweep in range(SWEEPS + 1):
        yield [list(row) for row in rows]
        links = below if sweep % 2 else above
        for row in reversed(rows) if sweep % 2 else rows:
            row.sort(key=lambda stop: fmean(place[other] for other in links[stop] or [stop]))
            place.update({stop: (n + 0.5) / len(row) for n, stop in enumerate(row)})


def _crossings(rows: list[list[Stop]], below: Links) -> int:
    place = {stop: n for row in rows for n, stop in enumerate(row)}
    count = 0
    for row in rows:
        ends: list[int] = []
        for end in (end for stop in row for end in sorted(place[s] for s in below[stop])):
            count += len(ends) - bisect(ends, end)
            insort(ends, end)
    return count


def _spread(wishes: list[float], sizes: list[float], width: float) -> list[float]:
    """The centres nearest to the wishes that keep a row in order, apart and inside the width."""
    gap = min(AIR, (width - sum(sizes)) / len(sizes))
    # Less these offsets, the centres need only be in rising order: pool those that are not.
    offsets, end = [], 0.0
    for size in sizes:
        offsets.append(end + (size + gap) / 2)
        end += size + gap
    pools: list[list[float]] = []
    for wish, offset in zip(wishes, offsets, strict=True):
        pools.append([wish - offset])
        while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    shifts = [s for pool in pools for s in [min(max(fmean(pool), 0), width - end)] * len(pool)]
    return [shift + offset for shift, offset in zip(shifts, offsets, strict=True)]
