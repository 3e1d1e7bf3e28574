"""Repairs of tests and branches: a case too many, or one that was not thought of."""

import ast
from collections.abc import Iterator
from itertools import pairwise

from bayeskata.runner.edits import COMPREHENSIONS, Change, Node, Site, bound
from bayeskata.runner.rules.parts import (
    blocks,
    changed,
    denominators,
    filled,
    is_condition,
    names_in,
    viewed,
)
from bayeskata.runner.slips import Slip


def spelt_out(site: Site) -> Iterator[Change]:
    """What a sentence leaves unsaid: `a and b in c`, or a loop's going on."""
    match node := site.node:
        case ast.BoolOp(op, [short, ast.Compare() as full]) if not isinstance(short, ast.Compare):
            yield Change(Slip.CONDITION, ast.BoolOp(op, [changed(full, left=short), full]))
        case ast.BoolOp(op, [ast.Compare() as full, short]) if not isinstance(short, ast.Compare):
            yield Change(Slip.CONDITION, ast.BoolOp(op, [full, changed(full, comparators=[short])]))
        case ast.If(test, body, []) if set(bound(node)) & names_in(test):
            yield Change(Slip.ITEMS, ast.While(test, body, []))
        case ast.Call(ast.Name("all"), [ast.GeneratorExp() | ast.ListComp() as items]):
            *loops, last = items.generators
            for test in last.ifs:
                tested = changed(items, elt=test, generators=[*loops, changed(last, ifs=[])])
                yield Change(Slip.CONDITION, tested, [items], test)


def in_its_place(site: Site) -> Iterator[Change]:
    """`x in key` finds x anywhere."""
    match site.node:
        case ast.Compare(item, [ast.In() | ast.NotIn() as op], [whole]):
            text = "d[n] == x" if isinstance(op, ast.In) else "d[n] != x"
            for name in reversed(site.names):
                yield Change(Slip.COMPARISON, filled(text, d=viewed(whole), n=name, x=item))


def branch_dropped(site: Site) -> Iterator[Change]:
    if isinstance(node := site.node, ast.If):
        yield from (Change(Slip.CONDITION, branch) for branch in blocks(node))
        if node.orelse:
            yield Change(Slip.EXTRA_STATEMENT, changed(node, orelse=[]), at=node.orelse[0])


def branches_recast(site: Site) -> Iterator[Change]:
    match node := site.node:
        case ast.IfExp(_, body, orelse):
            yield Change(Slip.SWAPPED, changed(node, body=orelse, orelse=body))
        case ast.If(orelse=[_, *_] as orelse):
            yield Change(Slip.BRANCHES, [changed(node, orelse=[]), *orelse], at=orelse[0])
            for cut in range(1, len(orelse)):
                shorter = changed(node, orelse=orelse[:cut])
                yield Change(Slip.INDENTATION, [shorter, *orelse[cut:]], at=orelse[cut])
    for first, second in (pair for block in blocks(node) for pair in pairwise(block)):
        if isinstance(first, ast.If) and not first.orelse:
            yield Change(Slip.BRANCHES, changed(first, orelse=[second]), [first, second], second)


def error_caught(site: Site) -> Iterator[Change]:
    """Another error is raised than the one that is caught, or it ends a whole loop."""
    match node := site.node:
        case ast.Try(body, [handler]):
            if handler.type:
                yield Change(Slip.NAME, ast.Name("Exception"), [handler.type])
            if isinstance(loop := body[-1], ast.For):
                each = changed(loop, body=[changed(node, body=loop.body)])
                yield Change(Slip.PLACE, [*body[:-1], each])


def guarded(site: Site) -> Iterator[Change]:
    """A case set apart, just before the statement that cannot cope with it."""
    node = site.node
    if not isinstance(node, ast.stmt) or isinstance(node, ast.FunctionDef):
        return
    used = names_in(node)
    exits = ["raise ValueError", "return 0", "return []", *["continue"] * site.in_a_loop]
    divisors = (n for n in denominators(node) if not isinstance(n, ast.Name | ast.Constant))
    for part in [*(name for name in site.names if name in used), *divisors]:
        for test in ("x == 0", "not x", "x == 1"):
            for leave in exits:
                yield Change(Slip.MISSING_CASE, [filled(f"if {test}: {leave}", x=part), node])


def another_guard(site: Site) -> Iterator[Change]:
    """The refusal is there, for the wrong case."""
    match site.node:
        case ast.If(test, [ast.Raise()]):
            for name in reversed(site.names):
                yield Change(Slip.CONDITION, filled("n == 0", n=name), [test])


def filtered(site: Site) -> Iterator[Change]:
    """One more condition, on the newest variable."""
    node = site.node
    if isinstance(node, COMPREHENSIONS):
        last = node.generators[-1]
        for test in _tests(list(bound(last.target)), site.names):
            loops = [*node.generators[:-1], changed(last, ifs=[*last.ifs, test])]
            yield Change(Slip.MISSING_CASE, changed(node, generators=loops))
    elif isinstance(node, ast.For):
        for test in _tests(list(bound(node.target)), site.names):
            yield Change(Slip.MISSING_CASE, changed(node, body=[ast.If(test, node.body, [])]))


def condition_extended(site: Site) -> Iterator[Change]:
    if is_condition(site):
        for test in _tests(list(names_in(site.node) & set(site.names)), site.names):
            for op in (ast.And(), ast.Or()):
                yield Change(Slip.CONDITION, ast.BoolOp(op, [site.node, test]))


def _tests(subjects: list[str], names: tuple[str, ...]) -> Iterator[Node]:
    for subject in sorted(subjects):
        yield filled("x != 0", x=subject)
        for name in (name for name in names if name != subject):
            for text in ("x != n", "x not in n", "x in n", "x == n", "n[x] != 0"):
                yield filled(text, x=subject, n=name)
