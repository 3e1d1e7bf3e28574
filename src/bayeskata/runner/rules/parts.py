"""What the rules are written with: questions about a site, and ways to build a node."""

import ast
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from bayeskata.runner.edits import Node, Site, is_inert

# What an edit may call, whatever the student has imported.
PRELUDE = (
    "import sympy as _sympy, copy as _copy; from bayeskata.given import normalise as _normalise"
)


def is_value(site: Site) -> bool:
    """Whether the node is read for its value, and so could be any other expression."""
    node, parent = site.node, site.parent
    return (
        isinstance(node, ast.expr)
        and not isinstance(node, ast.Starred | ast.Slice)
        and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        and node is not getattr(parent, "func", None)
    )


def is_operand(site: Site) -> bool:
    return is_value(site) and not isinstance(site.parent, ast.Expr)


def is_looped_over(site: Site) -> bool:
    loops = getattr(site.parent, "generators", [site.parent])
    return any(site.node is getattr(loop, "iter", None) for loop in loops)


def is_condition(site: Site) -> bool:
    filters = (test for loop in getattr(site.parent, "generators", []) for test in loop.ifs)
    return site.node in (getattr(site.parent, "test", None), *filters)


def is_kept(site: Site) -> bool:
    """Whether it is the whole of what is returned, assigned or put in a collection."""
    parent = site.parent
    if isinstance(parent, ast.Call):
        return getattr(parent.func, "attr", "") in ("append", "add") and site.node in parent.args
    keeps = isinstance(parent, ast.Return | ast.Assign | ast.AugAssign | ast.DictComp)
    return site.node is getattr(parent, "value" if keeps else "elt", None)


def may_be_a_number(site: Site) -> bool:
    node, parent = site.node, site.parent
    holder = isinstance(parent, ast.Subscript | ast.Attribute) and node is parent.value
    return (
        isinstance(node, ast.Name | ast.Subscript | ast.Call | ast.BinOp | ast.UnaryOp)
        and is_value(site)
        and not (holder or is_looped_over(site) or is_condition(site))
        and not isinstance(parent, ast.Expr | ast.Starred)
    )


def blocks(node: Node) -> Iterator[list[ast.stmt]]:
    if isinstance(node, ast.stmt):
        yield from filter(None, (getattr(node, field, None) for field in ("body", "orelse")))


def working(block: list[ast.stmt]) -> list[ast.stmt]:
    return [statement for statement in block if not is_inert(statement)]


def names_in(node: Node) -> set[str]:
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name)}


def denominators(node: Node) -> Iterator[Node]:
    for part in ast.walk(node):
        match part:
            case (
                ast.BinOp(_, ast.Div(), below)
                | ast.AugAssign(_, ast.Div(), below)
                | ast.Call(ast.Name("Rational"), [_, below])
            ):
                yield below


def viewed(node: Node) -> Node:
    """The dictionary in `d.values()`."""
    match node:
        case ast.Call(ast.Attribute(table, "values" | "keys" | "items")):
            return table
    return node


def without(items: list[Node], n: int) -> list[Node]:
    return [*items[:n], *items[n + 1 :]]


def changed(node: Node, **fields: object) -> Node:
    twin = ast.AST.__new__(type(node))  # `copy` would take longer than trying the edit
    vars(twin).update(vars(node), **fields)
    return twin


def assignment(target: Node, value: Node) -> ast.Assign:
    return ast.Assign([target], value, lineno=0)  # it cannot be written without a line


def filled(text: str, **parts: Node | str) -> Node:
    """The template, with its one-letter names replaced."""
    return replacing(_template(text), parts)


@cache
def _template(text: str) -> Node:
    [statement] = ast.parse(text).body
    return statement.value if isinstance(statement, ast.Expr) else statement


def replacing(node: Node, parts: Mapping[Any, Node]) -> Node:
    """The node, once these nodes or names have given way to others. What stays is not copied."""
    if isinstance(node, list):
        news = (replacing(item, parts) for item in node)
        items = [item for new in news for item in (new if isinstance(new, list) else [new])]
        return node if items == node else items or [ast.Pass()]
    if not isinstance(node, ast.AST) or not node._fields:
        return node
    for key in (node, getattr(node, "id", None)):
        if key in parts:
            return ast.Name(parts[key]) if isinstance(parts[key], str) else parts[key]
    fields = {field: (old, replacing(old, parts)) for field, old in ast.iter_fields(node)}
    others = {field: new for field, (old, new) in fields.items() if new is not old}
    return changed(node, **others) if others else node
