"""Repairs of statements: where a result goes, what comes first, and what is missing."""

import ast
from collections.abc import Iterator
from itertools import pairwise

from bayeskata.runner.edits import LOOPS, Change, Site, bound, is_inert
from bayeskata.runner.rules.parts import assignment, blocks, changed, filled, names_in, working
from bayeskata.runner.slips import Slip


def result_kept(site: Site) -> Iterator[Change]:
    match node := site.node:
        case ast.Expr(value):
            for end in (ast.Return(value), ast.Raise(value)):
                yield Change(Slip.LOST_RESULT, end)
            if isinstance(value, ast.Compare):
                yield Change(Slip.LOST_RESULT, assignment(value.left, value.comparators[0]))
            for name in site.names:
                yield Change(Slip.LOST_RESULT, assignment(ast.Name(name), value))
                if isinstance(value, ast.BinOp | ast.UnaryOp):  # a formula that goes on a new line
                    yield Change(Slip.LOST_RESULT, filled("n += x", n=name, x=value))
        case ast.FunctionDef(body=[*_, last]) if not isinstance(last, ast.Return):
            at = last.body[-1] if isinstance(last, LOOPS) else last
            for name in dict.fromkeys(n for statement in node.body for n in bound(statement)):
                yield Change(Slip.LOST_RESULT, [last, ast.Return(ast.Name(name))], [last], at)


def another_target(site: Site) -> Iterator[Change]:
    match node := site.node:
        case ast.Assign([target], value):
            for name in site.names:
                yield Change(Slip.NAME, assignment(ast.Name(name), value), at=target)
        case ast.AugAssign(target):
            for name in site.names:
                yield Change(Slip.NAME, changed(node, target=ast.Name(name)), at=target)


def accumulated(site: Site) -> Iterator[Change]:
    match site.node:
        case ast.Assign([ast.Subscript(table, key)], value) if site.in_a_loop:
            for text in ("d[k] = d.get(k, 0) + v", "d[k] = d.get(k, 1) * v"):
                yield Change(Slip.ACCUMULATION, filled(text, d=table, k=key, v=value))


def another_exit(site: Site) -> Iterator[Change]:
    node = site.node
    if isinstance(node, ast.Return | ast.Pass | ast.Continue | ast.Break):
        yield Change(Slip.MISSING_CASE, filled("raise ValueError"))
    if isinstance(node, ast.Return | ast.Pass | ast.Raise) and site.in_a_loop:
        yield from (Change(Slip.JUMP, jump) for jump in (ast.Continue(), ast.Break()))


def reordered(site: Site) -> Iterator[Change]:
    for first, second in (pair for block in blocks(site.node) for pair in pairwise(block)):
        if not isinstance(second, ast.Return) and not (is_inert(first) or is_inert(second)):
            yield Change(Slip.ORDER, [second, first], [first, second], first)


def record_updated(site: Site) -> Iterator[Change]:
    """A test against a best so far, which nothing then brings up to date."""
    match node := site.node:
        case ast.If(
            ast.Compare(left, _, [right]) | ast.BoolOp(_, [*_, ast.Compare(left, _, [right])])
        ) if site.in_a_loop:
            for one, other in ((left, right), (right, left)):
                if isinstance(one, ast.Name):
                    more = changed(node, body=[*node.body, assignment(one, other)])
                    yield Change(Slip.MISSING_STEP, more, at=[node, *working(node.body)][-1])


def undone(site: Site) -> Iterator[Change]:
    """A recursion tries a choice, and does not take it back."""
    functions = {node.name for node in site.within if isinstance(node, ast.FunctionDef)}
    for first, then in (pair for block in blocks(site.node) for pair in pairwise(working(block))):
        match first:
            case ast.Expr(ast.Call(ast.Attribute(chosen, "add" | "append"), [item])):
                undoing = filled("x.remove(i)", x=chosen, i=item)
            case ast.Assign([ast.Subscript(chosen, key)]):
                undoing = filled("x.pop(k)", x=chosen, k=key)
            case _:
                continue
        if functions & names_in(then):
            yield Change(Slip.NOT_UNDONE, [then, ast.Expr(undoing)], [then])


def statement_added(site: Site) -> Iterator[Change]:
    """A counter to move on, an item to keep or a value to carry over, at the end of a block."""
    inner = () if isinstance(site.node, ast.FunctionDef) else blocks(site.node)
    for last in (last for block in inner for last in working(block)[-1:]):
        for name in site.names:
            for text in ("x += 1", "x = True"):
                yield Change(Slip.MISSING_STEP, [last, filled(text, x=name)], [last])
            for new in dict.fromkeys(bound(site.node)):
                for text in ("x = n", "_ = x.add(n)", "_ = x.append(n)"):
                    yield Change(Slip.MISSING_STEP, [last, filled(text, x=name, n=new)], [last])
