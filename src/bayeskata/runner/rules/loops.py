"""Repairs of loops: what is done on each pass, what is done once, and in which order."""

import ast
from collections.abc import Iterator
from itertools import pairwise

from bayeskata.runner.edits import COMPREHENSIONS, LOOPS, Change, Node, Site, bound, sites
from bayeskata.runner.rules.parts import assignment, blocks, changed, filled, names_in, replacing
from bayeskata.runner.slips import Slip


def _inside(site: Site) -> list[Node]:
    """The nodes in the body of a loop."""
    body = site.node.body if isinstance(site.node, LOOPS) else []
    return [inner.node for statement in body for inner in sites(statement, site.within)]


def loop_split(site: Site) -> Iterator[Change]:
    """A total is used before it is complete."""
    if isinstance(loop := site.node, ast.For):
        for cut in range(1, len(loop.body)):
            halves = [changed(loop, body=loop.body[:cut]), changed(loop, body=loop.body[cut:])]
            yield Change(Slip.ORDER, halves, at=loop.body[cut - 1])


def loop_repeated(site: Site) -> Iterator[Change]:
    if isinstance(site.node, ast.For) and not site.in_a_loop:
        yield Change(Slip.ITEMS, [site.node] * 5)


def called_once(site: Site) -> Iterator[Change]:
    """A call that owes nothing to the pass, such as `Random(seed)`."""
    node = site.node
    if isinstance(node, ast.Assign | ast.Return) and isinstance(node.value, COMPREHENSIONS):
        inside = list(ast.walk(node.value))
        varying = {name for loop in node.value.generators for name in bound(loop.target)}
    else:
        inside = _inside(site)
        varying = set(bound(node)) - set(site.names) if inside else set()
    for call in inside:
        if isinstance(call, ast.Call) and names_in(call).isdisjoint(varying):
            once = assignment(ast.Name("_once"), call)
            yield Change(Slip.PLACE, [once, replacing(node, {call: "_once"})], at=call)


def moved_out(site: Site) -> Iterator[Change]:
    """A statement from deep in a loop, or one term of what the loop adds up."""
    loop = site.node
    for node in _inside(site):
        if isinstance(node, ast.Assign | ast.AugAssign | ast.Return) and node not in loop.body:
            rest = replacing(loop, {node: ast.Pass()})
            yield Change(Slip.PLACE, [node, rest], at=node)
            yield Change(Slip.INDENTATION, [rest, node], at=node)
        match node:
            case ast.AugAssign(_, op, ast.BinOp(left, inner, right)) if type(inner) is type(op):
                for once, each in ((left, right), (right, left)):
                    rest = replacing(loop, {node.value: each})
                    yield Change(Slip.PLACE, [changed(node, value=once), rest], at=once)


def started_afresh(site: Site) -> Iterator[Change]:
    loop = site.node
    for node in (node for node in _inside(site) if isinstance(node, ast.Assign | ast.AugAssign)):
        for name in (name for name in bound(node) if name in site.names):
            again = changed(loop, body=[filled("x = _kept", x=name), *loop.body])
            yield Change(Slip.OVERWRITTEN, [filled("_kept = x", x=name), again], at=node)
            if isinstance(node.value, ast.Constant) and isinstance(node, ast.Assign):
                lowered = changed(loop, body=[filled("x = False", x=name), *loop.body])
                yield Change(Slip.MISSING_STEP, lowered)


def variable_renamed(site: Site) -> Iterator[Change]:
    if isinstance(loop := site.node, ast.For):
        for name in (name for name in bound(loop.target) if name in site.names):
            renamed = replacing(changed(loop, iter=None), {name: "_item"})
            yield Change(Slip.SHADOWED, changed(renamed, iter=loop.iter), at=loop.target)


def turned_round(site: Site) -> Iterator[Change]:
    """`for x in a if x in b` gives the items of b, in the order of a."""
    match node := site.node:
        case ast.For(body=[ast.If(test), *_]):
            found = [(node, test)]
        case _:
            found = [(loop, test) for loop in getattr(node, "generators", []) for test in loop.ifs]
    for loop, test in found:
        match test:
            case ast.Compare(item, [ast.In()], [others]):
                parts = {"t": loop.target, "a": loop.iter, "b": others, "x": item}
                items = filled("[t for _k in b for t in a if x == _k]", **parts)
                yield Change(Slip.ITEM_ORDER, items, [loop.iter])


def verdict_delayed(site: Site) -> Iterator[Change]:
    """The loop decides on one item, where it should hear them all."""
    loop = site.node
    for node in _inside(site):
        match node:
            case ast.If(orelse=[ast.Return() as early]):
                rest = replacing(loop, {node: changed(node, orelse=[])})
                yield Change(Slip.RETURN_IN_LOOP, [rest, early], at=early)
            case ast.Return(ast.Compare() | ast.BoolOp() | ast.Call() | ast.UnaryOp() as test):
                for text in ("if not x: return False", "if x: return True"):
                    yield Change(Slip.RETURN_IN_LOOP, filled(text, x=test), [node])
    assigned = [node for node in _inside(site) if isinstance(node, ast.Assign)]
    for name in site.names if assigned else ():
        flags = [node for node in assigned if getattr(node.targets[0], "id", "") == name]
        for text in ("n = n and x", "n = n or x") if flags else ():
            joined = {node: filled(text, n=name, x=node.value) for node in flags}
            yield Change(Slip.ACCUMULATION, replacing(loop, joined), at=flags[0])


def one_for_all(site: Site) -> Iterator[Change]:
    """A loop that does what `any` does, for one that does what `all` does, or the reverse."""
    for loop, after in (pair for block in blocks(site.node) for pair in pairwise(block)):
        match loop, after:
            case (
                ast.For(body=[*before, ast.If(test, [ast.Return(ast.Constant(bool(said)))])]),
                ast.Return(),
            ):
                body = [*before, filled(f"if not x: return {not said}", x=test)]
                new = [changed(loop, body=body), filled(f"return {said}")]
                yield Change(Slip.ONE_OR_ALL, new, [loop, after], test)
