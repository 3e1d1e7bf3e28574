"""Slips that can be told from the code alone."""

import ast
from collections.abc import Iterator
from itertools import combinations, pairwise

from bayeskata.runner.edits import COMPREHENSIONS, LOOPS, Node, Program, bound
from bayeskata.runner.rules.parts import blocks, denominators, names_in
from bayeskata.runner.slips import Slip

Found = tuple[Slip, Node]

_LAZY = ("map", "filter", "zip", "product", "enumerate", "reversed", "combinations", "iter")
_PURE = ("ValueError", "normalise", "sorted", "union", "difference", "intersection")
_IN_PLACE = ("append", "update", "extend", "remove", "discard", "insert", "sort")
_NEW_COLLECTION = ("dict", "set(", "list(", "[")
_CHANGES = (*_IN_PLACE, "add", "pop", "setdefault")


def recognised(program: Program, definitions: list[ast.stmt]) -> Iterator[Found]:
    for function in definitions:
        for node in ast.walk(function):
            yield from _in_a_node(program, node)
        if isinstance(function, ast.FunctionDef):
            yield from _spent(function)
            yield from _shared(function)
            yield from _shadowed(function)
            yield from _repeated(function)


def kept_between_calls(definitions: list[ast.stmt]) -> Iterator[Found]:
    """Defaults and variables of the module, which some function changes."""
    changed = {name for node in definitions for name in _changed_names(node)}
    for node in definitions:
        if isinstance(node, ast.FunctionDef):
            defaults = zip(reversed(node.args.args), reversed(node.args.defaults), strict=False)
            for argument, default in defaults:
                if argument.arg in changed and not isinstance(default, ast.Constant):
                    yield Slip.KEPT_BETWEEN_CALLS, default
        elif changed & set(bound(node)):
            yield Slip.KEPT_BETWEEN_CALLS, node


def hidden(program: Program, names: list[str]) -> Iterator[tuple[ast.FunctionDef, ast.FunctionDef]]:
    """Each `def` that a later one hides, with that one."""
    for name in names:
        namesakes = [
            n for n in program.tree.body if isinstance(n, ast.FunctionDef) and n.name == name
        ]
        yield from ((first, namesakes[-1]) for first in namesakes[:-1])


def _in_a_node(program: Program, node: Node) -> Iterator[Found]:
    match node:
        case ast.BinOp(op=ast.BitXor(), right=ast.Constant() | ast.UnaryOp()):
            yield Slip.CARET, node
        case ast.Call(ast.Name("zip"), args):
            views = [a.func for a in args if isinstance(a, ast.Call) and not a.args]
            tables = {ast.unparse(view.value) for view in views if isinstance(view, ast.Attribute)}
            if tables and len(tables | {a.id for a in args if isinstance(a, ast.Name)}) > 1:
                yield Slip.BY_POSITION, node
        case ast.Call(ast.Name("solve"), [ast.Compare(ops=[ast.Eq()]) as equation, *_]):
            yield Slip.COMPARISON, equation
        case ast.Expr(value) if _has_no_effect(value):
            yield Slip.LOST_RESULT, node
        case ast.NamedExpr(value=ast.Compare()):
            yield Slip.BRACKETS, node
        case ast.Compare(left, [ast.Lt() | ast.LtE(), ast.Lt() | ast.LtE()]) if isinstance(
            left, ast.Tuple
        ):
            yield Slip.COMPARISON, node
        case ast.For(ast.Name(item), body=[*_, ast.Assign([ast.Name(name)]) as last]) if (
            name == item
        ):
            yield Slip.LOST_RESULT, last
        case ast.AnnAssign(ast.Subscript(), value=None):
            yield Slip.LOST_RESULT, node
        case ast.Assign(value=ast.Call(ast.Attribute(attr=method))) | ast.Return(
            ast.Call(ast.Attribute(attr=method))
        ) if method in _IN_PLACE:
            yield Slip.GIVES_NONE, node
        case ast.Assign(value=value):
            start = program.extent(value)[0]
            written = program.code[start - 1 : start + 2]
            if written[:2] == b"=+" or written == b"=- ":
                yield Slip.EQUALS_PLUS, node
    if isinstance(node, LOOPS) and not any(isinstance(n, ast.Continue) for n in ast.walk(node)):
        match node.body[-1]:
            case ast.Return() as early:
                yield Slip.RETURN_IN_LOOP, early
            case ast.If(body=[*_, ast.Return()], orelse=[*_, ast.Return() as early]):
                yield Slip.RETURN_IN_LOOP, early
    if isinstance(node, ast.While):
        yield from _counter_skipped(node)
    if isinstance(node, LOOPS):
        yield from _unfinished_total(node)
    if isinstance(node, ast.For) and isinstance(node.iter, ast.Name):
        for inner in ast.walk(node):
            match inner:
                case ast.Call(ast.Attribute(ast.Name(node.iter.id), "remove" | "pop")):
                    yield Slip.CHANGED_IN_LOOP, inner


def _counter_skipped(loop: ast.While) -> Iterator[Found]:
    match loop.body[-1]:
        case ast.AugAssign(ast.Name(counter)) if counter in names_in(loop.test):
            for test in (node for node in loop.body if isinstance(node, ast.If)):
                if isinstance(test.body[-1], ast.Continue) and counter not in bound(test):
                    yield Slip.JUMP, test.body[-1]


def _unfinished_total(loop: Node) -> Iterator[Found]:
    for statement in loop.body:
        match statement:
            case ast.AugAssign(ast.Name(total), ast.Add(), term) if names_in(term):
                divisors = (n for n in denominators(loop) if getattr(n, "id", "") == total)
                yield from ((Slip.UNFINISHED, divisor) for divisor in divisors)


def _has_no_effect(node: Node) -> bool:
    match node:
        case ast.Call(ast.Name(name)) | ast.Call(ast.Attribute(attr=name)):
            return name in _PURE
        case ast.ListComp(item):
            return _has_no_effect(item)
    return isinstance(node, ast.BinOp | ast.UnaryOp | ast.Compare)


def _spent(function: ast.FunctionDef) -> Iterator[Found]:
    """A generator that is gone through twice, or inside a loop that it was made before."""
    nodes = list(ast.walk(function))
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)], ast.GeneratorExp() | ast.Call(ast.Name()) as value):
                if isinstance(value, ast.GeneratorExp) or ast.unparse(value.func) in _LAZY:
                    uses = [n for n in nodes if isinstance(n, ast.Name) and n.id == name]
                    loops = [n for n in nodes if isinstance(n, LOOPS) and n.lineno > node.lineno]
                    repeated = any(n in uses for p in loops for s in p.body for n in ast.walk(s))
                    stored_once = sum(isinstance(n.ctx, ast.Store) for n in uses) == 1
                    if stored_once and (len(uses) > 2 or repeated):
                        yield Slip.SPENT, node


def _shared(function: ast.FunctionDef) -> Iterator[Found]:
    """One dictionary or list, put under every key or under two names."""
    mutable = (ast.Dict, ast.List, ast.Set, *COMPREHENSIONS)
    for node in ast.walk(function):
        match node:
            case (
                ast.Call(ast.Attribute(attr="fromkeys"), [_, inner])
                | ast.BinOp(ast.List([inner]), ast.Mult())
                | ast.Assign([ast.Name(), ast.Name()], inner)
            ):
                if isinstance(inner, mutable) or ast.unparse(inner).startswith(_NEW_COLLECTION):
                    yield Slip.SHARED, node


def _shadowed(function: ast.FunctionDef) -> Iterator[Found]:
    """A loop takes the name of a parameter that is needed afterwards."""
    for n, statement in enumerate(function.body):
        later = function.body[n + 1 :]
        needed = set(bound(function.args)) & {name for s in later for name in names_in(s)}
        needed -= {name for s in later for name in bound(s)}
        for loop in (node for node in ast.walk(statement) if isinstance(node, ast.For)):
            if needed & set(bound(loop.target)):
                yield Slip.SHADOWED, loop.target


def _repeated(function: ast.FunctionDef) -> Iterator[Found]:
    """A line or an item that was copied, and then not changed."""
    for node in ast.walk(function):
        items = node.elts if isinstance(node, ast.List | ast.Set) else []
        worked_out = [i for i in items if isinstance(i, ast.Tuple | ast.BinOp | ast.Subscript)]
        for one, other in combinations(worked_out[:8], 2):
            if ast.dump(one) == ast.dump(other):
                yield Slip.REPEATED, other
        for first, second in (pair for block in blocks(node) for pair in pairwise(block)):
            if _formula(first) and _formula(first) == _formula(second):
                yield Slip.REPEATED, second


def _formula(statement: ast.stmt) -> str:
    """What a statement works out from several variables, unless it is only a start or a copy."""
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(attr="add" | "append")) as value):
            return ast.dump(value)
        case ast.Assign(value=ast.BinOp() | ast.Subscript() as value) if len(names_in(value)) > 1:
            return ast.dump(value)
    return ""


def _changed_names(definition: ast.stmt) -> Iterator[str]:
    for node in ast.walk(definition):
        match node:
            case ast.Call(ast.Attribute(ast.Name(name), method)) if method in _CHANGES:
                yield name
            case ast.Subscript(ast.Name(name), ctx=ast.Store()) | ast.AugAssign(ast.Name(name)):
                yield name
            case ast.Global(names):
                yield from names
