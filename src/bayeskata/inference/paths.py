"""d-separation with its reasons: each path, and the nodes that block or open it."""

from collections.abc import Collection, Sequence
from itertools import combinations, pairwise
from typing import Literal, NamedTuple

from bayeskata.inference import graph
from bayeskata.inference.graph import Names, Parents
from bayeskata.inference.names import excerpt, unknown_variable
from bayeskata.language import Refusal, Text

# Paths can be exponentially many, so the search for them stops. The verdict does not need them.
MAX_PATHS = 200
MAX_TRIES = 20_000

OVERLAP = Text(
    "The two sides and the given variables must not overlap, and {name} is in two of them.",
    "Les deux côtés et les variables observées doivent être disjoints, or {name} est dans deux "
    "d’entre eux.",
)
EMPTY_SIDE = Text("Each side needs a variable.", "Il faut une variable de chaque côté.")


class Junction(NamedTuple):
    """An inner node of a path. An open collider is `opened_by` itself or a descendant."""

    node: str
    kind: Literal["chain", "fork", "collider"]
    open: bool
    opened_by: str | None = None


class Path(NamedTuple):
    nodes: tuple[str, ...]
    forward: tuple[bool, ...]  # for each arrow, whether it points along the path
    junctions: tuple[Junction, ...]

    @property
    def open(self) -> bool:
        return all(junction.open for junction in self.junctions)


class Separation(NamedTuple):
    """Shortest `paths` first. Unless `complete` they are only some, with an open one if any."""

    x: tuple[str, ...]
    y: tuple[str, ...]
    given: tuple[str, ...]
    separated: bool
    paths: tuple[Path, ...]
    complete: bool


def separation(parents: Parents, x: Names, y: Names, given: Names = ()) -> Separation:
    xs, ys, seen = disjoint_sets(parents, x, y, given)
    witness = graph.open_path(parents, xs, ys, seen)
    routes, complete = _routes(parents, xs, ys)
    if witness and not complete and tuple(witness) not in routes:
        routes.append(tuple(witness))
    # Each ancestor of an observed node, with that node; an observed node stands for itself.
    openers = {above: name for name in seen[::-1] for above in graph.reachable(parents, [name])}
    openers |= {name: name for name in seen}
    paths = tuple(_judge(parents, route, set(seen), openers) for route in routes)
    return Separation(xs, ys, seen, witness is None, paths, complete)


def disjoint_sets(parents: Parents, *sets: Names) -> list[tuple[str, ...]]:
    groups = [tuple(dict.fromkeys(graph.several(names))) for names in sets]
    if strangers := [name for group in groups for name in group if name not in parents]:
        raise unknown_variable(strangers[0], parents)
    if not all(groups[:2]):
        raise Refusal(EMPTY_SIDE)
    for one, other in combinations(groups, 2):
        if shared := set(one).intersection(other):
            raise Refusal(OVERLAP.format(name=excerpt(min(shared))))
    return groups


def _routes(
    parents: Parents, xs: Sequence[str], ys: Collection[str]
) -> tuple[list[tuple[str, ...]], bool]:
    effects = graph.children(parents)
    partial: list[tuple[str, ...]] = [(x,) for x in xs]
    found: list[tuple[str, ...]] = []
    for route in partial:
        if len(found) > MAX_PATHS or len(partial) > MAX_TRIES:
            return found[:MAX_PATHS], False
        for node in (*parents[route[-1]], *effects[route[-1]]):
            if node not in route and node not in xs:
                (found if node in ys else partial).append((*route, node))
    return found, True


def _judge(
    parents: Parents, nodes: tuple[str, ...], given: set[str], openers: dict[str, str]
) -> Path:
    forward = tuple(before in parents[after] for before, after in pairwise(nodes))
    junctions = []
    for node, (arriving, leaving) in zip(nodes[1:], pairwise(forward), strict=False):
        if arriving and not leaving:
            junctions.append(Junction(node, "collider", node in openers, openers.get(node)))
        else:
            kind: Literal["chain", "fork"] = "chain" if arriving == leaving else "fork"
            junctions.append(Junction(node, kind, node not in given))
    return Path(nodes, forward, tuple(junctions))
