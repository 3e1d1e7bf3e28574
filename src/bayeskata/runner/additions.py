"""Edits that put in what a student left out. They serve to repair, and are no model of a slip."""

import ast
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import cache
from itertools import combinations, pairwise
from typing import Any

from bayeskata.runner.edits import (
    COMPREHENSIONS,
    LOOPS,
    Change,
    Node,
    Program,
    Rule,
    Site,
    assignment,
    blocks,
    bound,
    changed,
    is_condition,
    is_looped_over,
    is_value,
    may_be_a_number,
    sites,
    without,
)
from bayeskata.runner.slips import Slip

# What these edits may call, whatever the student has imported.
PRELUDE = (
    "import sympy as _sympy, copy as _copy; from bayeskata.given import normalise as _normalise"
)

_COLLECTION_WRAPS = ["_normalise(x)", "x.values()", "x.items()", "list(x)", "set(x)", "tuple(x)"]
_COLLECTION_WRAPS += ["len(x)", "sum(x)", "sum(x.values())"]
_ITEM_WRAPS = ["(x,)", "[x]", "{x}", "x[0]", "x[1]", "x[-1]", "not x", "x()", "x.T"]
_ITEM_WRAPS += ["x[1:]", "x[:-1]"]
_NUMBER_WRAPS = ["x ** 2", "_sympy.sqrt(x)", "x / _sympy.S(2)", "2 * x", "abs(x)", "_sympy.log(x)"]
_NUMBER_WRAPS += ["_sympy.exp(x)", "x / (1 - x)", "x / (1 + x)"]
_ORDER_WRAPS = ["sorted(x)", "list(x)[::-1]"]  # elsewhere than on a result, they pass by luck
_STARTS = ["[x]", "{x}", "dict(x)", "dict.fromkeys(x, 0)"]


@cache
def _template(text: str) -> Node:
    [statement] = ast.parse(text).body
    return statement.value if isinstance(statement, ast.Expr) else statement


def _filled(text: str, **parts: Node | str) -> Node:
    """The template, with its one-letter names replaced."""
    return _replacing(_template(text), parts)


def _is_operand(site: Site) -> bool:
    return is_value(site) and not isinstance(site.parent, ast.Expr)


def made_exact(site: Site) -> Iterator[Change]:
    match node := site.node:
        case ast.Constant(float(number)):
            yield Change(Slip.INEXACT, _filled("_sympy.Rational(x)", x=ast.Constant(str(number))))
        case ast.Call(ast.Name("Rational" | "Fraction"), [ast.BinOp(left, ast.Div(), right)]):
            yield Change(Slip.INEXACT, changed(node, args=[left, right]))
        case ast.BinOp(left, ast.Div() | ast.Pow() | ast.FloorDiv() as op, right):
            exact = ast.Div() if isinstance(op, ast.FloorDiv) else op
            yield Change(Slip.INEXACT, ast.BinOp(_filled("_sympy.S(x)", x=left), exact, right))
        case ast.Attribute(ast.Name("math"), name):
            yield Change(Slip.INEXACT, ast.Attribute(ast.Name("_sympy"), name))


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
        case ast.SetComp(item, loops):
            yield Change(Slip.VALUE, ast.ListComp(item, loops))
        case ast.DictComp(key, value):
            yield Change(Slip.SWAPPED, changed(node, key=value, value=key))
        case ast.IfExp(_, body, orelse):
            yield Change(Slip.SWAPPED, changed(node, body=orelse, orelse=body))
        case ast.If(_, body, orelse):
            yield from (Change(Slip.CONDITION, branch) for branch in (body, orelse) if branch)
            if orelse:
                yield Change(Slip.EXTRA_STATEMENT, changed(node, orelse=[]), at=orelse[0])


def call_recast(site: Site) -> Iterator[Change]:
    match node := site.node:
        case ast.Call(ast.Name("min" | "max" | "sorted") as best, [items]):
            table = _viewed(items)
            for text in ("f(d, key=d.get)", "f(d.values())", "f(d, key=lambda _pair: _pair[1])"):
                yield Change(Slip.VALUE, _filled(text, f=best, d=table))
        case ast.Call(ast.Name("set" | "list" | "tuple"), [item]):
            yield from (Change(Slip.VALUE, _filled(t, x=item)) for t in ("{x}", "[x]", "(x,)"))
        case ast.Call(ast.Attribute(whole, "update"), [more]):
            yield Change(Slip.LOST_RESULT, _filled("x | y", x=whole, y=more))
        case ast.Call(args=[]):
            for name in site.names:
                yield Change(Slip.MISSING_STEP, changed(node, args=[ast.Name(name)]))
        case ast.Call(args=[_, _, *_] as args):
            yield Change(Slip.BRACKETS, changed(node, args=[ast.Tuple(args)]))
        case ast.Attribute(whole) if is_value(site):
            yield Change(Slip.VALUE, _filled("len(x)", x=whole))
        case ast.Compare(left, [ast.Eq()], [right]) if isinstance(site.parent, ast.Call):
            yield Change(Slip.COMPARISON, ast.BinOp(left, ast.Sub(), right))
        case ast.Constant(0 | 1) if isinstance(site.parent, ast.Assign):
            yield from (Change(Slip.CONSTANT, _filled(t)) for t in ("_sympy.oo", "-_sympy.oo"))
    if isinstance(node, ast.Call) and len(node.args) == 1:
        yield Change(Slip.MISSING_STEP, changed(node, args=[ast.Starred(node.args[0])]))


def _viewed(node: Node) -> Node:
    match node:
        case ast.Call(ast.Attribute(table, "values" | "keys")):
            return table
    return node


def loop_recast(site: Site) -> Iterator[Change]:
    """What is done on each pass, and what is done once."""
    loop = site.node
    if not isinstance(loop, LOOPS):
        return
    body = loop.body
    for cut in range(1, len(body) if isinstance(loop, ast.For) else 0):
        halves = [changed(loop, body=body[:cut]), changed(loop, body=body[cut:])]
        yield Change(Slip.PLACE, halves, at=body[cut])
    if not isinstance(site.parent, ast.While):
        yield Change(Slip.ITEMS, [loop] * 5)
    inside = [inner for statement in body for inner in sites(statement, loop)]
    for call in (inner.node for inner in inside if isinstance(inner.node, ast.Call)):
        if _names_in(call).isdisjoint(set(bound(loop)) - set(site.names)):
            once = assignment(ast.Name("_once"), call)
            yield Change(Slip.PLACE, [once, _replacing(loop, {call: ast.Name("_once")})], at=call)
    for node in (inner.node for inner in inside):
        if isinstance(node, ast.Assign | ast.AugAssign | ast.Return) and node not in body:
            rest = _replacing(loop, {node: ast.Pass()})
            yield Change(Slip.PLACE, [node, rest], at=node)
            yield Change(Slip.INDENTATION, [rest, node], at=node)
        for name in bound(node) if isinstance(node, ast.Assign) else ():
            if name in site.names:
                for text, slip in (("x = _kept", Slip.OVERWRITTEN), ("x = False", None)):
                    again = changed(loop, body=[_filled(text, x=name), *body])
                    kept = _filled("_kept = x", x=name)
                    yield Change(
                        slip or Slip.MISSING_STEP, [kept, again], at=node if slip else loop
                    )


def variable_updated(site: Site) -> Iterator[Change]:
    """A test against a best so far, which nothing then brings up to date."""
    match node := site.node:
        case ast.If(
            ast.Compare(left, _, [right]) | ast.BoolOp(_, [*_, ast.Compare(left, _, [right])])
        ):
            for one, other in ((left, right), (right, left)):
                if isinstance(one, ast.Name):
                    more = changed(node, body=[*node.body, assignment(one, other)])
                    yield Change(Slip.MISSING_STEP, more)


def _replacing(node: Node, parts: Mapping[Any, Node]) -> Node:
    """A copy, in which these nodes, or these names, have given way to others."""
    if isinstance(node, list):
        return [_replacing(item, parts) for item in node]
    if not isinstance(node, ast.AST):
        return node
    if (new := parts.get(node) or parts.get(getattr(node, "id", None))) is not None:
        return ast.Name(new) if isinstance(new, str) else new
    return changed(node, **{field: _replacing(v, parts) for field, v in ast.iter_fields(node)})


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


def spelt_out(site: Site) -> Iterator[Change]:
    """What a sentence leaves unsaid: `a and b in c`, a default, or a loop's going on."""
    match node := site.node:
        case ast.BoolOp(op, [short, ast.Compare() as full]) if not isinstance(short, ast.Compare):
            yield Change(Slip.CONDITION, ast.BoolOp(op, [changed(full, left=short), full]))
        case ast.BoolOp(op, [ast.Compare() as full, short]) if not isinstance(short, ast.Compare):
            yield Change(Slip.CONDITION, ast.BoolOp(op, [full, changed(full, comparators=[short])]))
        case ast.Subscript(table, key, ast.Load()) | ast.Call(ast.Attribute(table, "get"), [key]):
            if not isinstance(key, ast.Slice | ast.Constant) and may_be_a_number(site):
                yield Change(Slip.MISSING_CASE, _filled("d.get(k, 0)", d=table, k=key))
        case ast.If(test, body, []) if set(bound(node)) & _names_in(test):
            yield Change(Slip.ITEMS, ast.While(test, body, []))


def statement_added(site: Site) -> Iterator[Change]:
    """A counter to move on, an item to keep or a value to carry over, at the end of a block."""
    for block in () if isinstance(site.node, ast.FunctionDef) else blocks(site.node):
        last = block[-1]
        for name in site.names:
            for text in ("x += 1", "x = True"):
                yield Change(Slip.MISSING_STEP, [last, _filled(text, x=name)], [last])
            for new in dict.fromkeys(bound(site.node)):
                for text in ("x = n", "_ = x.add(n)", "_ = x.append(n)"):
                    yield Change(Slip.MISSING_STEP, [last, _filled(text, x=name, n=new)], [last])


def copied(site: Site) -> Iterator[Change]:
    node, parent = site.node, site.parent
    kept = isinstance(parent, ast.Assign | ast.Call | ast.DictComp) or is_looped_over(site)
    if kept and is_value(site) and isinstance(node, ast.Name | ast.Subscript):
        yield Change(Slip.SHARED, _filled("_copy.deepcopy(x)", x=node))
    if is_value(site) and _is_lazy(node) and isinstance(parent, ast.Assign):
        yield Change(Slip.SPENT, _filled("list(x)", x=node))
    match node:
        case ast.Call(ast.Attribute(attr="fromkeys"), [keys, value]):
            yield Change(Slip.SHARED, _filled("{_k: v for _k in k}", k=keys, v=value))


def _is_lazy(node: Node) -> bool:
    return isinstance(node, ast.GeneratorExp | ast.Call)


def statement_recast(site: Site) -> Iterator[Change]:
    match node := site.node:
        case ast.Expr(value):
            yield from (
                Change(Slip.LOST_RESULT, end) for end in (ast.Return(value), ast.Raise(value))
            )
            if isinstance(value, ast.Compare):
                yield Change(Slip.LOST_RESULT, assignment(value.left, value.comparators[0]))
            for name in site.names:
                yield Change(Slip.LOST_RESULT, assignment(ast.Name(name), value))
        case ast.Assign([target], value):
            for name in site.names:
                yield Change(Slip.NAME, assignment(ast.Name(name), value), at=target)
            if isinstance(target, ast.Subscript):
                parts = {"d": target.value, "k": target.slice, "v": value}
                for text in ("d[k] = d.get(k, 0) + v", "d[k] = d.get(k, 1) * v"):
                    yield Change(Slip.ACCUMULATION, _filled(text, **parts))
            elif isinstance(target, ast.Name) and isinstance(value, ast.Dict | ast.Set):
                yield Change(Slip.ACCUMULATION, ast.AugAssign(target, ast.BitOr(), value))
        case ast.AugAssign(target):
            for name in site.names:
                yield Change(Slip.NAME, changed(node, target=ast.Name(name)), at=target)
        case ast.Raise():
            yield Change(Slip.JUMP, ast.Continue())
    if isinstance(node, ast.Return | ast.Pass | ast.Continue):
        yield Change(Slip.MISSING_CASE, _filled("raise ValueError"))
    if isinstance(node, ast.Return | ast.Pass):
        yield from (Change(Slip.JUMP, jump) for jump in (ast.Continue(), ast.Break()))


def statements_rearranged(site: Site) -> Iterator[Change]:
    for block in blocks(site.node):
        for first, second in pairwise(block):
            if not isinstance(second, ast.Return) and not _is_docstring(first):
                yield Change(Slip.ORDER, [second, first], [first, second], first)
            if isinstance(first, ast.If) and not first.orelse:
                yield Change(
                    Slip.BRANCHES, changed(first, orelse=[second]), [first, second], second
                )
        for node in block:
            if isinstance(node, ast.If) and node.orelse:
                apart = [changed(node, orelse=[]), *node.orelse]
                yield Change(Slip.BRANCHES, apart, [node], node.orelse[0])
                for cut in range(1, len(node.orelse)):
                    shorter, moved = changed(node, orelse=node.orelse[:cut]), node.orelse[cut:]
                    yield Change(Slip.INDENTATION, [shorter, *moved], [node], moved[0])
            if isinstance(node, LOOPS):
                yield from _verdict_delayed(node)
    match function := site.node:
        case ast.FunctionDef(body=[*_, last]) if not isinstance(last, ast.Return):
            at = last.body[-1] if isinstance(last, LOOPS) else last
            for name in dict.fromkeys(n for statement in function.body for n in bound(statement)):
                yield Change(Slip.LOST_RESULT, [last, ast.Return(ast.Name(name))], [last], at)


def _verdict_delayed(loop: ast.For | ast.While) -> Iterator[Change]:
    """`else: return` in a loop decides on the first item."""
    match loop.body[-1]:
        case ast.If(orelse=[ast.Return() as early]) as test:
            rest = changed(loop, body=[*loop.body[:-1], changed(test, orelse=[])])
            yield Change(Slip.RETURN_IN_LOOP, [rest, early], [loop], early)


def _is_docstring(node: Node) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def wrapped(site: Site) -> Iterator[Change]:
    node = site.node
    if isinstance(site.parent, ast.Return):
        yield from (Change(Slip.MISSING_STEP, _filled(text, x=node)) for text in _ORDER_WRAPS)
    if isinstance(node, ast.Constant) and node.value == 2:
        yield from (Change(Slip.CONSTANT, _filled(text)) for text in ("_sympy.sqrt(2)", "4"))
    if _is_operand(site) and not isinstance(node, ast.Constant | ast.Compare | ast.BoolOp):
        arithmetic = isinstance(site.parent, ast.BinOp) and isinstance(node, ast.BinOp)
        wraps = () if arithmetic else (*_COLLECTION_WRAPS, *_ITEM_WRAPS)
        for text in (*wraps, *_NUMBER_WRAPS * may_be_a_number(site)):
            yield Change(Slip.MISSING_STEP, _filled(text, x=node))


def replaced_by_a_name(site: Site) -> Iterator[Change]:
    node = site.node
    if _is_operand(site) and getattr(node, "id", None) not in site.names:
        yield from (Change(Slip.VALUE, ast.Name(name)) for name in reversed(site.names))
    if _is_operand(site) and not isinstance(node, ast.Constant):
        yield from (Change(Slip.VALUE, ast.Constant(n)) for n in (0, 1, 2))
    if may_be_a_number(site) or isinstance(node, ast.Constant):
        yield from (Change(Slip.VALUE, _filled("1 - n", n=name)) for name in reversed(site.names))
    a_start = isinstance(site.parent, ast.Assign) and node is site.parent.value
    if a_start and isinstance(node, ast.List | ast.Set | ast.Dict | ast.Call):
        yield from (Change(Slip.VALUE, _filled(text)) for text in ("[]", "set()", "{}"))
        for name in site.names:
            yield from (Change(Slip.VALUE, _filled(t, x=name)) for t in _STARTS)


def combined_with_a_name(site: Site) -> Iterator[Change]:
    node = site.node
    if not _is_operand(site) or isinstance(node, ast.Constant | ast.Compare | ast.BoolOp):
        return
    texts = ["x[n]", "n[x]"] if isinstance(node, ast.Name | ast.Subscript) else []
    if may_be_a_number(site):
        texts += ["x + n", "x - n", "x if n else 1 - x"]
    is_kept = getattr(getattr(site.parent, "func", None), "attr", "") in ("append", "add")
    if isinstance(site.parent, ast.stmt) or is_looped_over(site) or is_kept:
        texts += ["set(x) - {n}", "set(x) - set(n)", "set(x) | {n}", "[*x, n]", "[n, *x]", "x | n"]
    for name in reversed(site.names):
        yield from (Change(Slip.MISSING_STEP, _filled(text, x=node, n=name)) for text in texts)


def guarded(site: Site) -> Iterator[Change]:
    """A case set apart, just before the statement that cannot cope with it."""
    node = site.node
    if not isinstance(node, ast.stmt) or isinstance(node, ast.FunctionDef):
        return
    parts: list[Node] = [n for n in site.names if n in _names_in(node)]
    parts += _denominators(node)
    exits = ["raise ValueError", "return 0", "return []", "continue"]
    for part in parts:
        for test in ("x == 0", "not x", "x == 1"):
            for leave in exits:
                guard = _filled(f"if {test}: {leave}", x=part)
                yield Change(Slip.MISSING_CASE, [guard, node])


def _names_in(node: Node) -> set[str]:
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name)}


def _denominators(node: Node) -> list[Node]:
    divisions = (
        n for n in ast.walk(node) if isinstance(n, ast.BinOp) and isinstance(n.op, ast.Div)
    )
    return [n.right for n in divisions if not isinstance(n.right, ast.Name | ast.Constant)]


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
    elif is_condition(site):
        for test in _tests(list(_names_in(node) & set(site.names)), site.names):
            for op in (ast.And(), ast.Or()):
                yield Change(Slip.CONDITION, ast.BoolOp(op, [node, test]))


def _tests(subjects: list[str], names: tuple[str, ...]) -> Iterator[Node]:
    for subject in sorted(subjects):
        yield _filled("x != 0", x=subject)
        for name in names:
            for text in ("x != n", "x not in n", "x in n", "x == n", "n[x] != 0"):
                yield _filled(text, x=subject, n=name)


def borrowing(program: Program) -> tuple[Rule, Rule]:
    """Rules that draw on the rest of the file: for its names and strings, then its expressions."""
    functions = [node for node in program.tree.body if isinstance(node, ast.FunctionDef)]
    everywhere = [site for node in program.tree.body for site in sites(node, program.tree)]
    strings = {s.node.value: None for s in everywhere if isinstance(s.node, ast.Constant)}
    imported = [a.asname or a.name for a in ast.walk(program.tree) if isinstance(a, ast.alias)]
    known = [*(function.name for function in functions), *imported]
    pieces = {
        ast.unparse(site.node): (site.node, _names_in(site.node) - set(known))
        for site in everywhere
        if _is_operand(site) and isinstance(site.node, ast.Subscript | ast.Call | ast.BinOp)
    }

    def another_word(site: Site) -> Iterator[Change]:
        match node := site.node:
            case ast.Constant(str(text)):
                others = [s for s in strings if isinstance(s, str) and s != text]
                for other in [*others[:12], text.lower(), text.capitalize()]:
                    yield Change(Slip.CONSTANT, ast.Constant(other))
            case ast.Call(ast.Name(name) as called, args) if name in known:
                for function in functions:
                    if function.name != name and len(function.args.args) == len(args):
                        yield Change(Slip.FUNCTION, ast.Name(function.name), [called])
            case ast.Name(name) if name not in (*site.names, *known):
                for other in get_close_matches(name, [*site.names, *known]):
                    yield Change(Slip.SPELLING, ast.Name(other))
        if isinstance(node, ast.Call) and len(node.args) < 7:
            for name in site.names:
                for n in range(len(node.args) + 1) if _lacks_an_argument(node, functions) else ():
                    args = [*node.args[:n], ast.Name(name), *node.args[n:]]
                    yield Change(Slip.MISSING_STEP, changed(node, args=args))

    def another_expression(site: Site) -> Iterator[Change]:
        if _is_operand(site):
            in_scope = {*site.names, *_BUILT_IN}
            for piece, names in pieces.values():
                if names <= in_scope and piece is not site.node:
                    yield Change(Slip.VALUE, piece)
                    if may_be_a_number(site) and isinstance(site.parent, ast.stmt | ast.DictComp):
                        for op in (ast.Mult(), ast.Div()):
                            yield Change(Slip.MISSING_FACTOR, ast.BinOp(site.node, op, piece))

    return another_word, another_expression


SLIGHT = (
    made_exact,
    unwrapped,
    bracketed,
    spelt_out,
    call_recast,
    copied,
    statement_recast,
    statements_rearranged,
    loop_recast,
    variable_updated,
)
_BUILT_IN = ("len", "sum", "min", "max", "list", "set", "tuple", "dict", "range", "sorted")


def _lacks_an_argument(call: ast.Call, functions: list[ast.FunctionDef]) -> bool:
    name = getattr(call.func, "id", None)
    return any(f.name == name and len(f.args.args) == len(call.args) + 1 for f in functions)
