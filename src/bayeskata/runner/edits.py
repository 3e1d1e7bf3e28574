"""Small edits of Python code. Made to a solution, an edit is a slip; made to a slip, a repair."""

import ast
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from bayeskata.runner.slips import Slip

Node = Any  # an expression or a statement: whatever has a position
Splice = tuple[int, int, bytes]  # where the bytes that go start and end, and those that come

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
LOOPS = (ast.For, ast.While)


class Site(NamedTuple):
    """A node that runs, with what surrounds it."""

    node: Node
    within: tuple[Node, ...]  # from the module down to its parent
    names: tuple[str, ...]  # the variables in scope, in the order in which they were bound

    @property
    def parent(self) -> Node:
        return self.within[-1]

    @property
    def definition(self) -> Node:
        return (*self.within, self.node)[1]

    @property
    def in_a_loop(self) -> bool:
        return any(isinstance(node, LOOPS) for node in self.within)


class Change(NamedTuple):
    kind: Slip
    new: Node | list[ast.stmt]
    old: Sequence[Node] = ()  # the neighbours that give way to `new`; by default, the site's node
    at: Node = None  # what to point at; by default, the first of `old`


Rule = Callable[[Site], Iterable[Change]]


@dataclass(frozen=True, eq=False)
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
        return self.program.edited([self.splice], 0, len(self.program.code))

    @cached_property
    def splice(self) -> Splice:
        first, last = self.change.old[0], self.change.old[-1]
        start, end = self.program.extent(first)[0], self.program.extent(last)[1]
        if isinstance(first, ast.expr):  # the lines after it keep their numbers
            return (
                start,
                end,
                f"({self.after}{chr(10) * (last.end_lineno - first.lineno)})".encode(),
            )
        margin = self.program.code[start - first.col_offset : start]
        text = self.after.encode()
        if self.program.code.startswith(b"elif", start):
            text = (b"else:\n" + text).replace(b"\n", b"\n    ")
        return start, end, text.replace(b"\n", b"\n" + margin if margin.isspace() else b"\n")


class Program:
    def __init__(self, source: str) -> None:
        self.code = source.encode()  # the tree counts columns in bytes
        self.tree = ast.parse(source)
        self._lines = self.code.splitlines(keepends=True)
        self._starts = [0, *accumulate(map(len, self._lines))]
        self._sites: dict[ast.stmt, list[Site]] = {}

    def edits(
        self, rules: Iterable[Rule], definitions: Iterable[ast.stmt] | None = None
    ) -> Iterator[Edit]:
        """Each edit that the rules allow: by default, in every function."""
        if definitions is None:
            definitions = (node for node in self.tree.body if isinstance(node, ast.FunctionDef))
        for definition in definitions:
            for site in self.sites(definition):
                for change in (change for rule in rules for change in rule(site)):
                    old = change.old or [site.node]
                    change = Change(change.kind, change.new, old, change.at or old[0])
                    yield Edit(self, definition, change)

    def sites(self, definition: ast.stmt) -> list[Site]:
        if definition not in self._sites:
            self._sites[definition] = list(sites(definition, (self.tree,)))
        return self._sites[definition]

    def edited(self, splices: Iterable[Splice], start: int, end: int) -> str:
        """The bytes from `start` to `end`, after changes that lie apart within them."""
        parts = []
        for first, last, text in sorted(splices):
            parts += [self.code[start:first], text]
            start = last
        return b"".join([*parts, self.code[start:end]]).decode()

    def bare(self, definition: ast.stmt, edits: Iterable[Edit]) -> str:
        """A definition after its edits, with no annotation: they take long to compile and run."""
        splices = [edit.splice for edit in edits if edit.definition is definition]
        if isinstance(definition, ast.FunctionDef):
            hints = [*(arg.annotation for arg in definition.args.args), definition.returns]
            splices += [(*self.extent(hint), b"0") for hint in hints if hint]
        return self.edited(splices, *self.extent(definition))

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


def sites(node: Node, within: tuple[Node, ...], names: tuple[str, ...] = ()) -> Iterator[Site]:
    """The nodes that bear on a result: no annotation, docstring, print or error message."""
    if is_inert(node):
        return
    if isinstance(node, ast.expr | ast.stmt):
        yield Site(node, within, names)
        within = (*within, node)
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
                    yield from sites(child, within, names)
                    names = _with(names, child) if isinstance(child, ast.stmt) else names


def is_inert(node: Node) -> bool:
    match node:
        case ast.JoinedStr() | ast.Expr(ast.Constant(str()) | ast.Call(ast.Name("print"))):
            return True
    return False


def _with(names: tuple[str, ...], *binders: ast.AST) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*names, *(name for node in binders for name in bound(node))]))


def bound(node: ast.AST) -> Iterator[str]:
    """The variables that a node gives a value to, in its own scope."""
    match node:
        case ast.Name(name, ast.Store()) | ast.arg(name):
            yield name
        case _ if not isinstance(node, (*COMPREHENSIONS, ast.FunctionDef, ast.Lambda)):
            yield from (name for child in ast.iter_child_nodes(node) for name in bound(child))


def lines_of(node: Node) -> range:
    return range(node.lineno, node.end_lineno + 1)
