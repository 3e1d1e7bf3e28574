"""Repairs of calls and collections: the wrong sort of value, or the right one half made."""

import ast
from collections.abc import Iterator
from functools import lru_cache

from bayeskata.runner.edits import COMPREHENSIONS, Change, Node, Site, bound
from bayeskata.runner.rules.parts import (
    blocks,
    changed,
    denominators,
    filled,
    is_kept,
    is_looped_over,
    is_operand,
    is_value,
    may_be_a_number,
    replacing,
    viewed,
    without,
)
from bayeskata.runner.slips import Slip

_CONVERSIONS = ["x.values()", "x.items()", "list(x)", "set(x)", "tuple(x)", "len(x)", "sum(x)"]
_CONVERSIONS += ["sum(x.values())"]
_RESHAPINGS = ["(x,)", "[x]", "{x}", "x[0]", "x[1]", "x[-1]", "not x", "x()", "x.T", "x[1:]"]
_RESHAPINGS += ["x[:-1]"]
_STARTS = ["[x]", "{x}", "dict(x)", "dict.fromkeys(x, 0)"]
_MEMBERS = ["set(x) - {n}", "set(x) - set(n)", "set(x) | {n}", "[*x, n]", "[n, *x]", "x | n"]


def _is_computed(site: Site) -> bool:
    return is_operand(site) and not isinstance(site.node, ast.Constant | ast.Compare | ast.BoolOp)


def unwrapped(site: Site) -> Iterator[Change]:
    match node := site.node:
        case ast.Call(function, args):
            receiver = [function.value] if isinstance(function, ast.Attribute) else []
            yield from (Change(Slip.EXTRA_PART, part) for part in [*receiver, *args[:2]])
            for n in range(len(args) if len(args) > 1 else 0):
                yield Change(Slip.EXTRA_PART, changed(node, args=without(args, n)), at=args[n])
            if not args:
                yield Change(Slip.EXTRA_PART, function)
            if node.keywords:
                yield Change(Slip.EXTRA_PART, changed(node, keywords=[]))
        case ast.Subscript(whole, part, ast.Load()):
            yield from (Change(Slip.EXTRA_PART, kept) for kept in (whole, part))
        case ast.List([item]) | ast.Tuple([item]) | ast.Set([item]):
            yield Change(Slip.EXTRA_PART, item)


def misremembered(site: Site) -> Iterator[Change]:
    """Python does something else than what these seem to say."""
    match node := site.node:
        case ast.Call(ast.Name("min" | "max" | "sorted") as best, [items]):
            table = viewed(items)
            for text in ("f(d, key=d.get)", "f(d.values())", "f(x, key=lambda _pair: _pair[1])"):
                yield Change(Slip.VALUE, filled(text, f=best, d=table, x=items))
        case ast.Call(ast.Name("reduce"), [_, _] as args):
            for start in (0, 1):
                yield Change(Slip.MISSING_STEP, changed(node, args=[*args, ast.Constant(start)]))
        case ast.Call(ast.Name("set" | "list" | "tuple"), [ast.Name() | ast.Subscript() as item]):
            yield from (Change(Slip.VALUE, filled(t, x=item)) for t in ("{x}", "[x]", "(x,)"))
        case ast.Call(ast.Attribute(whole, "update"), [more]) if is_operand(site):
            yield Change(Slip.LOST_RESULT, filled("x | y", x=whole, y=more))
        case ast.Call(ast.Attribute(attr="fromkeys"), [keys, value]):
            yield Change(Slip.SHARED, filled("{_k: _copy.copy(v) for _k in k}", k=keys, v=value))
        case ast.Call(ast.Name("dict"), [table], [ast.keyword(name, value)]) if name in site.names:
            yield Change(Slip.VALUE, filled("{**d, k: v}", d=table, k=name, v=value))
        case ast.AugAssign(counter, ast.Add(), ast.Call(ast.Name("Counter")) as more):
            yield Change(Slip.ZERO_DROPPED, ast.Expr(filled("x.update(y)", x=counter, y=more)))
        case ast.Call(ast.Name("isinstance"), [value, _]) | ast.Compare(
            ast.Call(ast.Name("type"), [value])
        ):
            for text in ("not isinstance(x, str)", "isinstance(x, str)"):
                yield Change(Slip.MISSING_CASE, filled(text, x=value))
        case ast.Call(ast.Name("groupby"), [items, *key], keywords):
            by = keywords or [ast.keyword("key", function) for function in key]
            yield Change(Slip.ITEM_ORDER, ast.Call(ast.Name("sorted"), [items], by), [items])
        case ast.Call(ast.Name("DataFrame") | ast.Attribute(attr="DataFrame" | "from_dict")):
            yield Change(Slip.SWAPPED, filled("x.T", x=node))
        case ast.Dict([*keys], [*values]) if None in keys:
            for n in range(1, len(keys)):
                turned = ast.Dict(keys[n:] + keys[:n], values[n:] + values[:n])
                yield Change(Slip.SWAPPED, turned, at=values[n - 1])
        case ast.AugAssign(_, ast.Add(), ast.Name() | ast.Subscript() as item):
            yield Change(Slip.VALUE, filled("[x]", x=item), [item])
        case ast.Attribute(whole) if is_value(site):
            yield Change(Slip.VALUE, filled("len(x)", x=whole))
        case ast.Compare(left, [ast.Eq()], [right]) if isinstance(site.parent, ast.Call):
            yield Change(Slip.COMPARISON, ast.BinOp(left, ast.Sub(), right))
        case ast.BoolOp(op, [left, right]) if is_kept(site) or is_looped_over(site):
            for other in [ast.BitOr(), ast.Add()] if isinstance(op, ast.Or) else [ast.BitAnd()]:
                yield Change(Slip.OPERATOR, ast.BinOp(left, other, right))
            if isinstance(op, ast.Or):
                yield Change(Slip.ZERO_IS_FALSE, filled("y if x is None else x", x=left, y=right))
        case ast.Call(ast.Name("filter"), [ast.Constant(None), items]):
            yield Change(Slip.ZERO_IS_FALSE, filled("[_x for _x in x if _x is not None]", x=items))
        case ast.DictComp(key, value):
            yield Change(Slip.SWAPPED, changed(node, key=value, value=key))


def by_position(site: Site) -> Iterator[Change]:
    """An item is told by its value, which another may have too."""
    match node := site.node:
        case ast.Compare(left, [ast.Eq() | ast.NotEq() as op], [right]):
            itself = ast.Is() if isinstance(op, ast.Eq) else ast.IsNot()
            if isinstance(left, ast.Subscript) and isinstance(right, ast.Subscript):
                yield Change(Slip.BY_VALUE, ast.Compare(left.slice, [op], [right.slice]))
            elif isinstance(right, ast.Subscript):
                yield Change(Slip.BY_VALUE, ast.Compare(left, [itself], [right]))
        case ast.Call(ast.Attribute(items, "remove"), [ast.Subscript(_, place)]):
            yield Change(Slip.BY_VALUE, filled("x.pop(i)", x=items, i=place))
        case ast.For(item, items):
            search = ast.unparse(filled("x.index(i)", x=items, i=item))
            for call in (n for n in ast.walk(node) if isinstance(n, ast.Call)):
                if ast.unparse(call) == search:
                    pairs = filled("enumerate(x)", x=items)
                    counted = changed(node, target=ast.Tuple([ast.Name("_n"), item]), iter=pairs)
                    yield Change(Slip.BY_VALUE, replacing(counted, {call: "_n"}), at=call)
    for loop in node.generators if isinstance(node, COMPREHENSIONS) else ():
        match loop.ifs:
            case [ast.Compare(_, [ast.NotEq()], [ast.Subscript(_, place)]) as test]:
                rest = filled("[*x[:i], *x[i + 1 :]]", x=loop.iter, i=place)
                yield Change(Slip.BY_VALUE, rest, at=test)


def repeats_kept(site: Site) -> Iterator[Change]:
    """A set holds equal items once."""
    match node := site.node:
        case ast.SetComp(item, loops):
            yield Change(Slip.BY_VALUE, ast.ListComp(item, loops))
        case ast.Assign([ast.Name(name)], ast.Call(ast.Name("set"), [])):
            block = next((block for block in blocks(site.parent) if node in block), [node])
            rest = block[block.index(node) :]
            methods = (n for s in rest for n in ast.walk(s) if isinstance(n, ast.Attribute))
            adds = (method for method in methods if ast.unparse(method) == f"{name}.add")
            parts = {add: changed(add, attr="append") for add in adds} | {node.value: ast.List([])}
            yield Change(Slip.BY_VALUE, replacing(rest, parts), rest)


def by_key(site: Site) -> Iterator[Change]:
    """A dictionary's values come in its own order, and all of them."""
    match site.node:
        case ast.Call(ast.Attribute(table, "values" | "items" as view)):
            text = "[d[_k] for _k in n]" if view == "values" else "[(_k, d[_k]) for _k in n]"
            for name in reversed(site.names):
                yield Change(Slip.ITEMS, filled(text, d=table, n=name))


def arguments_recast(site: Site) -> Iterator[Change]:
    match node := site.node:
        case ast.Call(args=[]):
            for name in site.names:
                yield Change(Slip.MISSING_STEP, changed(node, args=[ast.Name(name)]))
        case ast.Call(args=[only]):
            yield Change(Slip.MISSING_STEP, changed(node, args=[ast.Starred(only)]))
        case ast.Call(args=args):
            yield Change(Slip.BRACKETS, changed(node, args=[ast.Tuple(args)]))


def with_a_default(site: Site) -> Iterator[Change]:
    match site.node:
        case ast.Subscript(table, key, ast.Load()) | ast.Call(ast.Attribute(table, "get"), [key]):
            if not isinstance(key, ast.Slice | ast.Constant) and may_be_a_number(site):
                yield Change(Slip.MISSING_CASE, filled("d.get(k, 0)", d=table, k=key))
                if isinstance(test := site.parent, ast.Compare):
                    other = test.comparators[0] if site.node is test.left else test.left
                    yield Change(Slip.MISSING_CASE, filled("d.get(k, x)", d=table, k=key, x=other))


def alias_copied(site: Site) -> Iterator[Change]:
    if is_kept(site) and not isinstance(site.parent, ast.Return | ast.AugAssign):
        items = site.node.elts if isinstance(site.node, ast.List) else [site.node]
        for item in (item for item in items if isinstance(item, ast.Name | ast.Subscript)):
            yield Change(Slip.SHARED, filled("_copy.deepcopy(x)", x=item), [item])


def argument_copied(site: Site) -> Iterator[Change]:
    handed = isinstance(site.parent, ast.Call) or is_looped_over(site)
    if handed and is_value(site) and isinstance(site.node, ast.Name | ast.Subscript):
        yield Change(Slip.SHARED, filled("_copy.deepcopy(x)", x=site.node))


def wrapped(site: Site) -> Iterator[Change]:
    """A string where a collection is due is taken letter by letter."""
    match site.node:
        case ast.Call(
            ast.Attribute(attr="append" | "extend" | "update"),
            [ast.Name() | ast.Subscript() as item],
        ):
            yield Change(Slip.VALUE, filled("[x]", x=item), [item])
        case ast.Constant(str()) if is_kept(site):
            yield Change(Slip.VALUE, filled("(x,)", x=site.node))


def listed(site: Site) -> Iterator[Change]:
    if isinstance(site.parent, ast.Assign) and isinstance(site.node, ast.GeneratorExp | ast.Call):
        yield Change(Slip.SPENT, filled("list(x)", x=site.node))


def finished(site: Site) -> Iterator[Change]:
    """Where the code divides by a total or a count already, normalising would hide a wrong one."""
    if is_kept(site) and _is_computed(site) and not _divides_by_a_total(site.definition):
        yield Change(Slip.MISSING_STEP, filled("_normalise(x)", x=site.node))


@lru_cache(16)
def _divides_by_a_total(function: Node) -> bool:
    nodes = list(ast.walk(function))
    calls = (node for node in nodes if isinstance(node, ast.Call))
    sums = {call for call in calls if getattr(call.func, "id", "") in ("sum", "len")}
    totals = {name for n in nodes if getattr(n, "value", None) in sums for name in bound(n)}
    return any(n in sums or getattr(n, "id", "") in totals for n in denominators(function))


def put_in_order(site: Site) -> Iterator[Change]:
    if isinstance(site.parent, ast.Return):  # elsewhere than on a result, these pass by luck
        for text in ("sorted(x)", "list(x)[::-1]"):
            yield Change(Slip.MISSING_STEP, filled(text, x=site.node))


def converted(site: Site) -> Iterator[Change]:
    if _is_computed(site):
        yield from (Change(Slip.MISSING_STEP, filled(t, x=site.node)) for t in _CONVERSIONS)


def reshaped(site: Site) -> Iterator[Change]:
    if _is_computed(site):
        for text in ("_normalise(x)", *_RESHAPINGS):
            yield Change(Slip.MISSING_STEP, filled(text, x=site.node))


def replaced_by_a_name(site: Site) -> Iterator[Change]:
    if is_operand(site) and getattr(site.node, "id", None) not in site.names:
        yield from (Change(Slip.VALUE, ast.Name(name)) for name in reversed(site.names))


def replaced_by_a_number(site: Site) -> Iterator[Change]:
    if may_be_a_number(site):
        yield from (Change(Slip.VALUE, ast.Constant(n)) for n in (0, 1, 2))
    if may_be_a_number(site) or isinstance(site.node, ast.Constant):
        yield from (Change(Slip.VALUE, filled("1 - n", n=name)) for name in reversed(site.names))


def another_start(site: Site) -> Iterator[Change]:
    is_collection = isinstance(site.node, ast.List | ast.Set | ast.Dict | ast.Call)
    if is_collection and isinstance(site.parent, ast.Assign):
        yield from (Change(Slip.VALUE, filled(text)) for text in ("[]", "set()", "{}"))
        for name in site.names:
            yield from (Change(Slip.VALUE, filled(text, x=name)) for text in _STARTS)


def one_left_out(site: Site) -> Iterator[Change]:
    if _is_computed(site) and is_kept(site):
        for name in reversed(site.names):
            yield Change(Slip.MISSING_STEP, filled("x - {n}", x=site.node, n=name))


def looked_up(site: Site) -> Iterator[Change]:
    if is_operand(site) and isinstance(site.node, ast.Name | ast.Subscript):
        for name in reversed(site.names):
            for text in ("x[n]", "n[x]"):
                yield Change(Slip.MISSING_STEP, filled(text, x=site.node, n=name))


def members_changed(site: Site) -> Iterator[Change]:
    if _is_computed(site) and (is_kept(site) or is_looped_over(site)):
        for name in reversed(site.names):
            yield from (Change(Slip.MISSING_STEP, filled(t, x=site.node, n=name)) for t in _MEMBERS)
