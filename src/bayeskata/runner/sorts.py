"""What sort of value an expression has, from the values that its variables were seen to hold.

Most edits divide by a list or index a number. Knowing that saves running them.
"""

import ast
from collections.abc import Mapping
from itertools import islice
from numbers import Number
from typing import Any

from sympy import Expr

# A sort is a letter for a value, then the sort of its items: "dn" is a dictionary of numbers.
NUMBER, STRING, TRUTH, DICTIONARY, SEQUENCE, SET, UNKNOWN = "n", "s", "b", "d", "l", "e", ""

_OF_TYPES: list[tuple[Any, str]] = [
    (bool, TRUTH),
    (Number | Expr, NUMBER),
    (str, STRING),
    (dict, DICTIONARY),
    (list | tuple, SEQUENCE),
    (set | frozenset, SET),
]
_TAKE_A_NUMBER = ("abs", "sqrt", "exp", "log", "erf", "S")
_KEYS = (NUMBER, STRING, TRUTH, SEQUENCE)
_TAKE_ITEMS = {"len": NUMBER, "sum": NUMBER, "prod": NUMBER, "set": SET}
_TAKE_ITEMS |= dict.fromkeys(["list", "tuple", "sorted"], SEQUENCE)


class Senseless(Exception):
    pass


def note(known: dict[str, str], name: str, value: Any) -> None:
    """A variable that changes sort has none."""
    new = _of_value(value)
    old = known.get(name, new)
    if old and new.startswith(old):
        known[name] = new
    elif not (new and old.startswith(new)):
        known[name] = _shared([old, new])


def _of_value(value: Any, depth: int = 3) -> str:
    letter = next((letter for kind, letter in _OF_TYPES if isinstance(value, kind)), UNKNOWN)
    if letter in (DICTIONARY, SEQUENCE) and value and depth:
        items = islice(value.values() if letter == DICTIONARY else value, 3)
        return letter + _shared([_of_value(item, depth - 1) for item in items])
    return letter


def _shared(sorts: list[str]) -> str:
    start = sorts[0]
    while not all(sort.startswith(start) for sort in sorts):
        start = start[:-1]
    return start


def sort_of(node: object, known: Mapping[str, str]) -> str:
    """`known` has the sort of each variable, and of what `f` returned under "f()"."""
    match node:
        case ast.Name(name):
            return known.get(name, UNKNOWN)
        case ast.Constant(value):
            return {int: NUMBER, float: NUMBER, str: STRING, bool: TRUTH}.get(type(value), UNKNOWN)
        case ast.Compare() | ast.UnaryOp(ast.Not()):
            return TRUTH
        case ast.UnaryOp(_, operand):
            return _among(sort_of(operand, known), NUMBER)
        case ast.BinOp(left, op, right):
            return _combined(sort_of(left, known), op, sort_of(right, known))
        case ast.AugAssign(target, op, value):
            _combined(sort_of(target, known), op, sort_of(value, known))
        case ast.Subscript(whole, part):
            sort = _among(sort_of(whole, known), DICTIONARY, SEQUENCE)
            _among(sort_of(part, known), *([NUMBER] if sort[:1] == SEQUENCE else _KEYS))
            return sort if isinstance(part, ast.Slice) else sort[1:]
        case ast.Call():
            return _returned(node, known)
        case ast.List() | ast.Tuple() | ast.ListComp():
            return SEQUENCE
        case ast.Dict() | ast.DictComp():
            return DICTIONARY
        case ast.Set() | ast.SetComp():
            return SET
    return UNKNOWN


def _among(sort: str, *letters: str) -> str:
    if sort and sort[0] not in letters:
        raise Senseless
    return sort


def _combined(left: str, op: ast.operator, right: str) -> str:
    sorts = {sort[0].replace(TRUTH, NUMBER) for sort in (left, right) if sort}
    allowed = {
        ast.Add: [{NUMBER}, {SEQUENCE}],
        ast.Sub: [{NUMBER}, {SET}],
        ast.BitOr: [{SET}, {DICTIONARY}],
        ast.BitAnd: [{SET}],
    }.get(type(op), [{NUMBER}])
    if isinstance(op, ast.Mult) and sorts == {SEQUENCE, NUMBER}:
        return UNKNOWN
    if not any(sorts <= pair for pair in allowed):
        raise Senseless
    return min(sorts, default=UNKNOWN)


def name_called(call: ast.Call) -> str:
    """That of the function or of the method."""
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def _returned(call: ast.Call, known: Mapping[str, str]) -> str:
    name = name_called(call)
    first = sort_of(call.args[0], known) if call.args else UNKNOWN
    if f"{name}()" in known:
        return known[f"{name}()"]
    if name in ("values", "items", "keys", "get") and isinstance(call.func, ast.Attribute):
        items = _among(sort_of(call.func.value, known), DICTIONARY)[1:]
        return {"get": items, "values": SEQUENCE + items}.get(name, SEQUENCE)
    if name in _TAKE_A_NUMBER:
        return _among(first, NUMBER) or NUMBER
    if name in _TAKE_ITEMS:
        _among(first, DICTIONARY, SEQUENCE, SET, STRING)
        return _TAKE_ITEMS[name]
    if name.endswith("normalise"):
        _among(_among(first, DICTIONARY)[1:], NUMBER)
        return DICTIONARY + NUMBER
    if name == "deepcopy":
        return _among(first, DICTIONARY, SEQUENCE, SET)
    if name in known:  # a value is called
        _among(sort_of(call.func, known))
    return NUMBER if name == "Rational" else UNKNOWN
