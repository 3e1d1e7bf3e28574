"""Repairs that draw on the rest of the student's file: what is missing here is often there."""

import ast
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cached_property, lru_cache

from bayeskata.runner.edits import Change, Node, Site, sites
from bayeskata.runner.rules.parts import (
    blocks,
    changed,
    filled,
    is_condition,
    is_kept,
    is_operand,
    may_be_a_number,
    names_in,
    working,
)
from bayeskata.runner.slips import Slip

MOST_STRINGS = 12
_BUILT_IN = ("len", "sum", "min", "max", "list", "set", "tuple", "dict", "range", "sorted")


class _Stock:
    """What a file, or one of its definitions, holds."""

    def __init__(self, module: ast.Module, part: Node) -> None:
        self._sites = list(sites(part, (module,)))
        self.functions = [node for node in module.body if isinstance(node, ast.FunctionDef)]
        imports = (node for node in module.body if isinstance(node, ast.Import | ast.ImportFrom))
        imported = [alias.asname or alias.name for node in imports for alias in node.names]
        self.known = [*(function.name for function in self.functions), *imported]

    @cached_property
    def strings(self) -> list[str]:
        constants = (s.node.value for s in self._sites if isinstance(s.node, ast.Constant))
        return list(dict.fromkeys(value for value in constants if isinstance(value, str)))

    @cached_property
    def expressions(self) -> list[tuple[Node, set[str]]]:
        computed = (
            s for s in self._sites if isinstance(s.node, ast.Subscript | ast.Call | ast.BinOp)
        )
        return self._with_variables([site.node for site in computed if is_operand(site)])

    @cached_property
    def comparisons(self) -> list[tuple[Node, set[str]]]:
        return self._with_variables(
            [s.node for s in self._sites if isinstance(s.node, ast.Compare)]
        )

    @cached_property
    def resets(self) -> list[tuple[Node, set[str]]]:
        """The assignments that need no variable, such as `best = set()`."""
        assignments = [site.node for site in self._sites if isinstance(site.node, ast.Assign)]
        return self._with_variables([n for n in assignments if not self._variables(n.value)])

    def _with_variables(self, nodes: list[Node]) -> list[tuple[Node, set[str]]]:
        unlike = {ast.unparse(node): node for node in nodes}
        return [(node, self._variables(node)) for node in unlike.values()]

    def _variables(self, node: Node) -> set[str]:
        return names_in(node).difference(self.known, _BUILT_IN)


_stock = lru_cache(16)(_Stock)


def _file(site: Site) -> _Stock:
    return _stock(site.within[0], site.within[0])


def _function(site: Site) -> _Stock:
    return _stock(site.within[0], site.definition)


def _usable(site: Site, pieces: list[tuple[Node, set[str]]]) -> list[Node]:
    return [node for node, names in pieces if names <= set(site.names) and node is not site.node]


def another_string(site: Site) -> Iterator[Change]:
    match site.node:
        case ast.Constant(str(text)):
            others = [*_function(site).strings, text.lower(), text.capitalize()]
            for other in list(dict.fromkeys([text, *others, *_file(site).strings]))[1:MOST_STRINGS]:
                yield Change(Slip.CONSTANT, ast.Constant(other))


def respelt(site: Site) -> Iterator[Change]:
    match site.node:
        case ast.Name(name, ast.Load()) if name not in (*site.names, *_BUILT_IN):
            known = _function(site).known
            for other in () if name in known else get_close_matches(name, [*site.names, *known]):
                yield Change(Slip.SPELLING, ast.Name(other))


def another_call(site: Site) -> Iterator[Change]:
    """Another of the file's functions, or the same with the argument that it lacks."""
    match node := site.node:
        case ast.Call(ast.Name(name) as called, args) if name in _function(site).known:
            for function in _function(site).functions:
                lacking = len(function.args.args) - len(args)
                if function.name != name and not lacking and function is not site.definition:
                    yield Change(Slip.FUNCTION, ast.Name(function.name), [called])
                for n in range(len(args) + 1) if (function.name, lacking) == (name, 1) else ():
                    for variable in site.names:
                        more = [*args[:n], ast.Name(variable), *args[n:]]
                        yield Change(Slip.MISSING_STEP, changed(node, args=more))


def passed_to_a_function(site: Site) -> Iterator[Change]:
    """The file has a function for it, and does not call it here."""
    if is_operand(site) and not isinstance(site.node, ast.Constant | ast.Compare | ast.BoolOp):
        for function in _function(site).functions:
            if len(function.args.args) == 1 and function is not site.definition:
                yield Change(Slip.MISSING_STEP, filled("f(x)", f=function.name, x=site.node))


def another_expression(site: Site) -> Iterator[Change]:
    for piece in _usable(site, _file(site).expressions) if is_operand(site) else ():
        yield Change(Slip.VALUE, piece)


def scaled_by_an_expression(site: Site) -> Iterator[Change]:
    if is_kept(site) and may_be_a_number(site):
        for piece in _usable(site, _file(site).expressions):
            for text in ("x * p", "x / p"):
                yield Change(Slip.MISSING_FACTOR, filled(text, x=site.node, p=piece))


def _tests(site: Site) -> Iterator[Node]:
    for test in _usable(site, _function(site).comparisons):
        yield from (test, ast.UnaryOp(ast.Not(), test))


def comparison_borrowed(site: Site) -> Iterator[Change]:
    for test in _tests(site) if is_condition(site) else ():
        for op in (ast.And(), ast.Or()):
            yield Change(Slip.CONDITION, ast.BoolOp(op, [site.node, test]))


def else_narrowed(site: Site) -> Iterator[Change]:
    if isinstance(node := site.node, ast.If) and node.orelse:
        for test in _tests(site):
            narrower = changed(node, orelse=[ast.If(test, node.orelse, [])])
            yield Change(Slip.MISSING_CASE, narrower, at=_else(node))


def _else(node: Node) -> Node:
    """The word has no place in the tree, unless it can only be on one line."""
    line, column = node.orelse[0].lineno - 1, node.col_offset
    if line != node.body[-1].end_lineno + 1 or node.orelse[0].col_offset == column:  # or `elif`
        return node.orelse[0]
    return ast.Pass(lineno=line, end_lineno=line, col_offset=column, end_col_offset=column + 4)


def reset_borrowed(site: Site) -> Iterator[Change]:
    """A branch forgets to raise a flag, or to empty what a better item makes worthless."""
    node = site.node
    if not (isinstance(node, ast.If) and site.in_a_loop):
        return
    for reset in _usable(site, _function(site).resets):
        for first in (first for block in blocks(node) for first in working(block)[:1]):
            if not isinstance(first, ast.If):
                yield Change(Slip.MISSING_STEP, [reset, first], [first])
        for test in ast.walk(node.test):
            match test:
                case ast.Compare(ops=[ast.LtE() | ast.GtE()]):
                    unless_equal = ast.If(changed(test, ops=[ast.NotEq()]), [reset], [])
                    more = changed(node, body=[unless_equal, *node.body])
                    yield Change(Slip.MISSING_CASE, more, at=test)
