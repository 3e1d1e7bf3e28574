"""Repairs of arithmetic: exactness, brackets, and what a formula leaves out."""

import ast
from collections.abc import Iterator
from itertools import combinations

from bayeskata.runner.edits import Change, Node, Site
from bayeskata.runner.rules.parts import changed, filled, is_kept, may_be_a_number
from bayeskata.runner.slips import Slip

_FUNCTIONS = ["x ** 2", "_sympy.sqrt(x)", "x / _sympy.S(2)", "2 * x", "abs(x)", "_sympy.log(x)"]
_FUNCTIONS += ["_sympy.exp(x)", "x / (1 - x)", "x / (1 + x)"]


def made_exact(site: Site) -> Iterator[Change]:
    match node := site.node:
        case ast.Constant(float(number)):
            yield Change(Slip.INEXACT, filled("_sympy.Rational(x)", x=ast.Constant(str(number))))
        case ast.Call(ast.Name("Rational" | "Fraction"), [ast.BinOp(left, ast.Div(), right)]):
            yield Change(Slip.INEXACT, changed(node, args=[left, right]))
        case ast.BinOp(left, ast.Div() | ast.Pow() | ast.FloorDiv() as op, right):
            exact = ast.Div() if isinstance(op, ast.FloorDiv) else op
            yield Change(Slip.INEXACT, ast.BinOp(filled("_sympy.S.One * x", x=left), exact, right))
        case ast.Attribute(ast.Name("math"), name):
            yield Change(Slip.INEXACT, ast.Attribute(ast.Name("_sympy"), name))


def complemented(site: Site) -> Iterator[Change]:
    if may_be_a_number(site):
        yield Change(Slip.COMPLEMENT, filled("1 - x", x=site.node))


def off_by_one(site: Site) -> Iterator[Change]:
    if may_be_a_number(site):
        yield from (Change(Slip.OFF_BY_ONE, filled(t, x=site.node)) for t in ("x - 1", "x + 1"))


def reversed_number(site: Site) -> Iterator[Change]:
    if may_be_a_number(site):
        yield Change(Slip.SIGN, filled("-x", x=site.node))
        yield Change(Slip.INVERSE, filled("1 / x", x=site.node))


def function_applied(site: Site) -> Iterator[Change]:
    if may_be_a_number(site):
        yield from (Change(Slip.MISSING_STEP, filled(t, x=site.node)) for t in _FUNCTIONS)


def unusual_constant(site: Site) -> Iterator[Change]:
    match site.node:
        case ast.Constant(2):
            yield from (Change(Slip.CONSTANT, filled(text)) for text in ("_sympy.sqrt(2)", "4"))
        case ast.Constant(0 | 1) if isinstance(site.parent, ast.Assign):
            yield from (Change(Slip.CONSTANT, filled(t)) for t in ("_sympy.oo", "-_sympy.oo"))


def scaled(site: Site) -> Iterator[Change]:
    # A factor mends a product wherever it goes, so only whole products get one.
    in_a_product = isinstance(getattr(site.parent, "op", None), ast.Mult) and not is_kept(site)
    if may_be_a_number(site) and not in_a_product:
        for name in reversed(site.names):
            for text in ("x * n", "x / n"):
                yield Change(Slip.MISSING_FACTOR, filled(text, x=site.node, n=name))


def term_added(site: Site) -> Iterator[Change]:
    for name in reversed(site.names) if may_be_a_number(site) else ():
        for text in ("x + n", "x - n", "x if n else 1 - x", "x * (1 - n)"):
            yield Change(Slip.MISSING_STEP, filled(text, x=site.node, n=name))


def call_closed_elsewhere(site: Site) -> Iterator[Change]:
    """`f(a) / b` for `f(a / b)`, or the other way round."""
    match node := site.node:
        case ast.BinOp(ast.Call(args=[inside]) as call, op, right):
            yield Change(Slip.BRACKETS, changed(call, args=[ast.BinOp(inside, op, right)]))
        case ast.Call(args=[ast.BinOp(left, op, right)]):
            yield Change(Slip.BRACKETS, ast.BinOp(changed(node, args=[left]), op, right))


def bracketed(site: Site) -> Iterator[Change]:
    """Brackets round any run of terms in a formula, or round both sides of a division."""
    if not isinstance(site.node, ast.BinOp) or isinstance(site.parent, ast.BinOp):
        return
    terms, operators = _flattened(site.node)
    for i, j in combinations(range(len(terms) if 3 < len(terms) < 10 else 0), 2):
        inside = _formula(terms[i : j + 1], operators[i:j])
        tail, rest = terms[j + 1 :], operators[j:]
        yield Change(Slip.BRACKETS, _formula([*terms[:i], inside, *tail], [*operators[:i], *rest]))
        if i and not tail:
            before = _formula(terms[:i], operators[: i - 1])
            yield Change(Slip.BRACKETS, ast.BinOp(before, operators[i - 1], inside))


def _flattened(node: Node) -> tuple[list[Node], list[ast.operator]]:
    """The terms and the operators, as they are written, down to the first brackets."""
    terms: list[Node] = []
    operators: list[ast.operator] = []
    for side in (node.left, node.right):
        rank = _rank(side.op) - _rank(node.op) if isinstance(side, ast.BinOp) else -1
        is_open = (rank > 0 or (rank == 0 and side is node.left)) and _rank(side.op) < 2
        more_terms, more_operators = _flattened(side) if is_open else ([side], [])
        operators += [node.op] * bool(terms) + more_operators
        terms += more_terms
    return terms, operators


def _rank(operator: ast.operator) -> int:
    return {ast.Add: 0, ast.Sub: 0, ast.Mult: 1, ast.Div: 1}.get(type(operator), 2)


def _formula(terms: list[Node], operators: list[ast.operator]) -> Node:
    """As Python would read them: the last of the loosest operators is done last."""
    if not operators:
        return terms[0]
    n = min(reversed(range(len(operators))), key=lambda n: _rank(operators[n]))
    left, right = (
        _formula(terms[: n + 1], operators[:n]),
        _formula(terms[n + 1 :], operators[n + 1 :]),
    )
    return ast.BinOp(left, operators[n], right)
