"""Small edits of Python code. Made to a solution, an edit is a slip; made to a slip, a repair."""

import ast
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, combinations
from typing import Any, NamedTuple

from bayeskata.runner.slips import Slip

Node = Any  # an expression or a statement: whatever has a position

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
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
LOOPS = (ast.For, ast.While)
ONE = ast.Constant(1)


class Site(NamedTuple):
    """A node that runs, with what surrounds it."""

    node: Node
    parent: Node
    names: tuple[str, ...]  # the variables in scope, in the order in which they were bound


class Change(NamedTuple):
    kind: Slip
    new: Node | list[ast.stmt]
    old: Sequence[Node] = ()  # the neighbours that give way to `new`; by default, the site's node
    at: Node = None  # what to point at; by default, the first of `old`


Rule = Callable[[Site], Iterable[Change]]


@dataclass(frozen=True)
class Edit:
    program: "Program"
    definition: Node  # the statement of the module that it lies in
    change: Change

    @property
    def kind(self) -> Slip:
        return self.change.kind

    @property
    def function(self) -> str:
        return getattr(self.definition, "name", "")

    @property
    def line(self) -> int:
        return self.change.at.lineno

    @property
    def span(self) -> tuple[int, int]:
        return self.program.span(self.change.at)

    @property
    def before(self) -> str:
        return "\n".join(map(ast.unparse, self.change.old))

    @cached_property
    def after(self) -> str:
        new = self.change.new
        return "\n".join(map(ast.unparse, new if isinstance(new, list) else [new])) or "pass"

    def applied(self) -> str:
        """The whole program, edited."""
        return self.program.edited([self], 0, len(self.program.code))

    @cached_property
    def splice(self) -> tuple[int, int, bytes]:
        """The bytes that go, and those that come."""
        first, last = self.change.old[0], self.change.old[-1]
        start, end = self.program.extent(first)[0], self.program.extent(last)[1]
        if isinstance(first, ast.expr):  # the lines after it keep their numbers
            return (
                start,
                end,
                f"({self.after}{chr(10) * (last.end_lineno - first.lineno)})".encode(),
            )
        margin = self.program.code[start - first.col_offset : start]
        text = self.after.encode().replace(b"\n", b"\n" + margin if margin.isspace() else b"\n")
        return start, end, b"el" * self.program.code.startswith(b"elif", start) + text


class Program:
    def __init__(self, source: str) -> None:
        self.code = source.encode()  # the tree counts columns in bytes
        self.tree = ast.parse(source)
        self._lines = self.code.splitlines(keepends=True)
        self._starts = [0, *accumulate(map(len, self._lines))]

    def edits(
        self,
        rules: Iterable[Rule],
        definitions: Iterable[ast.stmt] | None = None,
        wanted: Callable[[Site], bool] = lambda _: True,
    ) -> Iterator[Edit]:
        """Each edit that the rules allow: by default, in every function."""
        if definitions is None:
            definitions = (node for node in self.tree.body if isinstance(node, ast.FunctionDef))
        for definition in definitions:
            for site in filter(wanted, sites(definition, self.tree)):
                for change in (change for rule in rules for change in rule(site)):
                    old = change.old or [site.node]
                    yield Edit(self, definition, change._replace(old=old, at=change.at or old[0]))

    def edited(self, edits: Iterable[Edit], start: int, end: int) -> str:
        """The bytes from `start` to `end`, after edits that lie apart within them."""
        parts = []
        for first, last, text in sorted(edit.splice for edit in edits):
            parts += [self.code[start:first], text]
            start = last
        return b"".join([*parts, self.code[start:end]]).decode()

    def extent(self, node: Node) -> tuple[int, int]:
        decorators = getattr(node, "decorator_list", None)
        line = decorators[0].lineno if decorators else node.lineno
        end = self._starts[node.end_lineno - 1] + node.end_col_offset
        return self._starts[line - 1] + node.col_offset, end

    def span(self, node: Node) -> tuple[int, int]:
        """The columns that a node takes on its first line, in characters."""
        line = self._lines[node.lineno - 1].rstrip()
        end = node.end_col_offset if node.end_lineno == node.lineno else len(line)
        return len(line[: node.col_offset].decode()), len(line[:end].decode())


def sites(node: Node, parent: Node, names: tuple[str, ...] = ()) -> Iterator[Site]:
    """The nodes that bear on a result: no annotation, docstring, print or error message."""
    match node:
        case ast.JoinedStr() | ast.Expr(ast.Constant(str()) | ast.Call(ast.Name("print"))):
            return
        case ast.expr() | ast.stmt():
            yield Site(node, parent, names)
            parent = node
    if isinstance(node, (ast.FunctionDef, ast.Lambda)):
        names = _with(names, node.args)
    elif isinstance(node, COMPREHENSIONS):
        names = _with(names, *(generator.target for generator in node.generators))
    for field, value in ast.iter_fields(node):
        if field not in ("annotation", "returns", "exc", "msg", "decorator_list"):
            if field == "body" and isinstance(node, ast.For):
                names = _with(names, node.target)
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from sites(child, parent, names)
                    names = _with(names, child) if isinstance(child, ast.stmt) else names


def _with(names: tuple[str, ...], *binders: ast.AST) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*names, *(name for node in binders for name in bound(node))]))


def bound(node: ast.AST) -> Iterator[str]:
    """The variables that a node gives a value to, in its own scope."""
    match node:
        case ast.Name(name, ast.Store()) | ast.arg(name):
            yield name
        case _ if not isinstance(node, (*COMPREHENSIONS, ast.FunctionDef, ast.Lambda)):
            yield from (name for child in ast.iter_child_nodes(node) for name in bound(child))


def changed(node: Node, **fields: object) -> Node:
    twin = ast.AST.__new__(type(node))  # `copy` would take longer than trying the edit
    vars(twin).update(vars(node), **fields)
    return twin


def assignment(target: Node, value: Node) -> ast.Assign:
    return ast.Assign([target], value, lineno=0)  # it cannot be written without a line


def lines_of(node: Node) -> range:
    return range(node.lineno, node.end_lineno + 1)


def blocks(node: Node) -> Iterator[list[ast.stmt]]:
    if isinstance(node, ast.stmt):
        yield from filter(None, (getattr(node, field, None) for field in ("body", "orelse")))


def is_value(site: Site) -> bool:
    """Whether the node is read for its value, and so could be any other expression."""
    node, parent = site.node, site.parent
    return (
        isinstance(node, ast.expr)
        and not isinstance(node, ast.Starred | ast.Slice)
        and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        and node is not getattr(parent, "func", None)
    )


def is_looped_over(site: Site) -> bool:
    loops = getattr(site.parent, "generators", [site.parent])
    return any(site.node is getattr(loop, "iter", None) for loop in loops)


def is_condition(site: Site) -> bool:
    filters = (test for loop in getattr(site.parent, "generators", []) for test in loop.ifs)
    return site.node in (getattr(site.parent, "test", None), *filters)


def may_be_a_number(site: Site) -> bool:
    node, parent = site.node, site.parent
    holder = isinstance(parent, ast.Subscript | ast.Attribute) and node is parent.value
    return (
        is_value(site)
        and isinstance(node, ast.Name | ast.Subscript | ast.Call | ast.BinOp | ast.UnaryOp)
        and not (holder or is_looped_over(site) or is_condition(site))
        and not isinstance(parent, ast.Expr | ast.Starred)
    )


def without(items: list[Node], n: int) -> list[Node]:
    return [*items[:n], *items[n + 1 :]]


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
        case ast.Compare(ops=ops):
            for n, comparison in enumerate(ops):
                for other in _COMPARISONS[type(comparison)]:
                    yield Change(
                        Slip.COMPARISON, changed(node, ops=[*ops[:n], other(), *ops[n + 1 :]])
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
    match node := site.node:
        case ast.Name(name, ast.Load()) if name in site.names:
            yield from (Change(Slip.NAME, ast.Name(n)) for n in reversed(site.names) if n != name)
        case ast.Name(name) | ast.Attribute(attr=name):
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
    match node := site.node:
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
    if isinstance(node, ast.stmt) and not isinstance(node, ast.FunctionDef | ast.Pass):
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
        items = ast.Call(ast.Name("list"), [site.node], [])
        last = ast.Constant(-1)
        for part in (ast.Slice(None, ONE), ast.Slice(last), ast.Slice(ONE), ast.Slice(None, last)):
            yield Change(Slip.ITEMS, ast.Subscript(items, part))


def number_changed(site: Site) -> Iterator[Change]:
    if may_be_a_number(site):
        x = site.node
        yield Change(Slip.COMPLEMENT, ast.BinOp(ONE, ast.Sub(), x))
        yield Change(Slip.OFF_BY_ONE, ast.BinOp(x, ast.Add(), ONE))
        yield Change(Slip.OFF_BY_ONE, ast.BinOp(x, ast.Sub(), ONE))
        yield Change(Slip.INVERSE, ast.BinOp(ONE, ast.Div(), x))
        yield Change(Slip.SIGN, ast.UnaryOp(ast.USub(), x))


def scaled(site: Site) -> Iterator[Change]:
    if may_be_a_number(site):
        for name in reversed(site.names):
            for op in (ast.Mult(), ast.Div()):
                yield Change(Slip.MISSING_FACTOR, ast.BinOp(site.node, op, ast.Name(name)))


FIRST_TIER: tuple[Rule, ...] = (
    another_operator,
    another_constant,
    another_name,
    swapped,
    brackets_moved,
    part_dropped,
    negated,
    statement_changed,
    statement_moved,
    some_items_only,
)
SECOND_TIER: tuple[Rule, ...] = (number_changed, scaled)
