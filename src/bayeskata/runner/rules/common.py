"""The commonest slips. Made to a solution, each edit is a mutant; made to a slip, a repair."""

import ast
from collections.abc import Iterator
from itertools import combinations

from bayeskata.runner.edits import LOOPS, Change, Node, Site
from bayeskata.runner.rules.parts import (
    assignment,
    blocks,
    changed,
    filled,
    is_condition,
    is_looped_over,
    without,
)
from bayeskata.runner.slips import Slip

_ARITHMETIC: list[type] = [ast.Add, ast.Sub, ast.Mult, ast.Div]
_OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub, ast.Mult, ast.BitOr],
    ast.Sub: [ast.Add, ast.Mult, ast.Div, ast.BitAnd, ast.BitOr],
    ast.Mult: [ast.Div, ast.Add, ast.Sub, ast.Pow],
    ast.Div: [ast.Mult, ast.Sub, ast.Add],
    ast.FloorDiv: [ast.Mult, ast.Div, ast.Mod],
    ast.Mod: [ast.FloorDiv, ast.Div],
    ast.Pow: [ast.Mult],
    ast.BitXor: [ast.Pow, ast.BitOr, ast.Sub],
    ast.BitOr: [ast.BitAnd, ast.Sub],
    ast.BitAnd: [ast.BitOr, ast.Sub],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
_COMPARISONS: dict[type, list[type]] = {
    ast.Eq: [ast.NotEq, ast.In, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.NotIn, ast.Gt, ast.Lt],
    ast.Lt: [ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq],
    ast.LtE: [ast.Lt, ast.GtE, ast.Gt, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt, ast.LtE, ast.Eq, ast.NotEq],
    ast.GtE: [ast.Gt, ast.LtE, ast.Lt, ast.Eq],
    ast.In: [ast.NotIn, ast.Eq],
    ast.NotIn: [ast.In, ast.NotEq],
    ast.Is: [ast.IsNot, ast.Eq],
    ast.IsNot: [ast.Is, ast.NotEq],
}
_TAKEN_FOR_EACH_OTHER = [
    ("min", "max"),
    ("any", "all"),
    ("sum", "prod"),
    ("keys", "values", "items"),
    ("append", "extend"),
    ("add", "update"),
    ("union", "intersection"),
    ("remove", "discard"),
]


def _swaps(items: list[Node]) -> Iterator[tuple[list[Node], Node]]:
    for i, j in combinations(range(len(items) if len(items) < 8 else 0), 2):
        swapped = list(items)
        swapped[i], swapped[j] = items[j], items[i]
        yield swapped, items[i]


def another_operator(site: Site) -> Iterator[Change]:
    match node := site.node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op):
            # Between two fractions, a power is no slip that anybody makes, and is slow.
            whole = any(isinstance(part, ast.Constant) for part in ast.iter_child_nodes(node))
            for other in _OPERATORS.get(type(op), []):
                if other is not ast.Pow or whole or isinstance(op, ast.BitXor):
                    yield Change(Slip.OPERATOR, changed(node, op=other()))


def another_comparison(site: Site) -> Iterator[Change]:
    ops = site.node.ops if isinstance(site.node, ast.Compare) else []
    for n, comparison in enumerate(ops):
        for other in _COMPARISONS[type(comparison)]:
            yield Change(
                Slip.COMPARISON, changed(site.node, ops=[*ops[:n], other(), *ops[n + 1 :]])
            )


def another_constant(site: Site) -> Iterator[Change]:
    match site.node:
        case ast.Constant(bool(truth)):
            yield Change(Slip.CONSTANT, ast.Constant(not truth))
        case ast.Constant(int(number)):
            for other in dict.fromkeys([number + 1, number - 1, 0, 1]):
                if other != number:
                    yield Change(Slip.CONSTANT, ast.Constant(other))


def another_name(site: Site) -> Iterator[Change]:
    match site.node:
        case ast.Name(name, ast.Load()) if name in site.names:
            yield from (Change(Slip.NAME, ast.Name(n)) for n in reversed(site.names) if n != name)


def another_function(site: Site) -> Iterator[Change]:
    match node := site.node:
        case ast.Name(name) | ast.Attribute(attr=name) if name not in site.names:
            field = "id" if isinstance(node, ast.Name) else "attr"
            for family in _TAKEN_FOR_EACH_OTHER:
                for other in (other for other in family if name in family and other != name):
                    yield Change(Slip.FUNCTION, changed(node, **{field: other}))


def swapped(site: Site) -> Iterator[Change]:
    match node := site.node:
        case ast.Call(args=items) | ast.Tuple(elts=items) | ast.List(elts=items):
            field = "args" if isinstance(node, ast.Call) else "elts"
            for order, first in _swaps(items):
                yield Change(Slip.SWAPPED, changed(node, **{field: order}), at=first)
        case ast.Dict(values=items):
            for order, first in _swaps(items):
                yield Change(Slip.SWAPPED, changed(node, values=order), at=first)
        case ast.BinOp(left, op, right) if not isinstance(op, ast.Mult | ast.BitAnd):
            yield Change(Slip.SWAPPED, ast.BinOp(right, op, left))
        case ast.Compare(left, [ast.In() | ast.NotIn()] as ops, [right]):
            yield Change(Slip.SWAPPED, ast.Compare(right, ops, [left]))
        case ast.Subscript(ast.Subscript(table, row), column):
            yield Change(Slip.SWAPPED, ast.Subscript(ast.Subscript(table, column), row))


def brackets_moved(site: Site) -> Iterator[Change]:
    if isinstance(node := site.node, ast.BinOp):
        if isinstance(left := node.left, ast.BinOp):
            inner = ast.BinOp(left.right, node.op, node.right)
            yield Change(Slip.BRACKETS, ast.BinOp(left.left, left.op, inner))
        if isinstance(right := node.right, ast.BinOp):
            inner = ast.BinOp(node.left, node.op, right.left)
            yield Change(Slip.BRACKETS, ast.BinOp(inner, right.op, right.right))


def part_dropped(site: Site) -> Iterator[Change]:
    match node := site.node:
        case ast.BinOp(left, _, right):
            yield Change(Slip.EXTRA_PART, left, at=right)
            yield Change(Slip.EXTRA_PART, right, at=left)
        case ast.BoolOp(values=values):
            for n, value in enumerate(values):
                yield Change(Slip.CONDITION, changed(node, values=without(values, n)), at=value)
        case ast.UnaryOp(op, operand):
            yield Change(Slip.CONDITION if isinstance(op, ast.Not) else Slip.SIGN, operand)
        case ast.IfExp(_, body, orelse):
            yield from (Change(Slip.CONDITION, branch) for branch in (body, orelse))
    for n, loop in enumerate(loops := getattr(node, "generators", [])):
        for m, test in enumerate(loop.ifs):
            fewer = [*loops[:n], changed(loop, ifs=without(loop.ifs, m)), *loops[n + 1 :]]
            yield Change(Slip.CONDITION, changed(node, generators=fewer), at=test)


def negated(site: Site) -> Iterator[Change]:
    if is_condition(site) and not isinstance(site.node, ast.Compare | ast.UnaryOp):
        yield Change(Slip.CONDITION, ast.UnaryOp(ast.Not(), site.node))


def statement_changed(site: Site) -> Iterator[Change]:
    match site.node:
        case ast.Break():
            yield Change(Slip.JUMP, ast.Continue())
        case ast.Continue():
            yield Change(Slip.JUMP, ast.Break())
        case ast.AugAssign(target, _, value):
            yield Change(Slip.ACCUMULATION, assignment(target, value))
        case ast.Assign([ast.Name() | ast.Subscript() as target], value):
            if not isinstance(target, ast.Name) or target.id in site.names:
                for op in (*_ARITHMETIC, ast.BitOr):
                    yield Change(Slip.ACCUMULATION, ast.AugAssign(target, op(), value))


def statement_dropped(site: Site) -> Iterator[Change]:
    if isinstance(site.node, ast.stmt) and not isinstance(site.node, ast.FunctionDef | ast.Pass):
        yield Change(Slip.EXTRA_STATEMENT, [])


def statement_moved(site: Site) -> Iterator[Change]:
    """Across the edge of a loop or of an `if`, at its top or at its foot."""
    for block in blocks(site.node):
        for n, outer in enumerate(block):
            if not isinstance(outer, (*LOOPS, ast.If)) or outer.orelse:
                continue
            body = outer.body
            for cut in range(1, len(body)):
                rest = changed(outer, body=body[:cut])
                yield Change(Slip.INDENTATION, [rest, *body[cut:]], [outer], body[cut])
            for after in block[n + 1 : n + 2]:
                more = changed(outer, body=[*body, after])
                yield Change(Slip.INDENTATION, more, [outer, after], after)
            if isinstance(outer, LOOPS):
                yield from _moved_across_the_top(block[: n + 1])


def _moved_across_the_top(block: list[Node]) -> Iterator[Change]:
    loop = block[-1]
    for n, inner in enumerate(loop.body):
        if isinstance(inner, ast.Assign | ast.AugAssign) and len(loop.body) > 1:
            rest = changed(loop, body=without(loop.body, n))
            yield Change(Slip.PLACE, [inner, rest], [loop], inner)
    for n, before in enumerate(block[:-1]):
        if isinstance(before, ast.Assign):
            more = changed(loop, body=[before, *loop.body])
            yield Change(Slip.PLACE, [*block[n + 1 : -1], more], block[n:], before)


def some_items_only(site: Site) -> Iterator[Change]:
    if is_looped_over(site):
        for text in ("list(x)[:1]", "list(x)[-1:]", "list(x)[1:]", "list(x)[:-1]"):
            yield Change(Slip.ITEMS, filled(text, x=site.node))
