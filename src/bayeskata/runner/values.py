"""Looking at what a student returned: is it exact, is it the same as that, how does it read."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import sympy
from sympy import Expr, Rational

from bayeskata.exact import fraction
from bayeskata.runner.results import Row

MOST_ROWS = 16
MOST_CELLS = 20
FEWEST_RECORDS = 3
LONGEST_CELL = 150
LONGEST_LIST = 55
DEEPEST = 5
MOST_BITS = 50_000

_CONTAINERS = (dict, list, tuple, set, frozenset)


@dataclass(frozen=True, eq=False, repr=False)
class Shown:
    """Stands in a value for a part that is already written."""

    text: str

    def __repr__(self) -> str:
        return self.text


def plain(value: Any) -> Any:
    """A DataFrame or a Series as dictionaries, row by row."""
    if type(value).__name__ not in ("DataFrame", "Series"):
        return value
    rows = value.to_numpy(dtype=object).tolist()
    if value.ndim == 2:
        rows = [dict(zip(value.columns, row, strict=True)) for row in rows]
    return dict(zip(value.index, rows, strict=True))


def leaves(value: Any) -> Iterator[Any]:
    value = plain(value)
    if not isinstance(value, _CONTAINERS):
        yield value
        return
    for item in value.values() if isinstance(value, dict) else value:
        if not isinstance(item, str):
            yield from leaves(item)


def inexact(value: Any, allow: tuple[str, ...]) -> tuple[str, Any] | None:
    """The first part of `value` that is not an exact number, after its kind."""
    for leaf in leaves(value):
        if (kind := _kind(leaf)) and kind not in allow:
            return kind, leaf
    return None


def _kind(leaf: Any) -> str | None:
    if isinstance(leaf, Rational):
        return None
    if isinstance(leaf, bool):
        return "bool"
    if isinstance(leaf, float):
        return "nan" if math.isnan(leaf) else "float"
    if isinstance(leaf, Expr):
        kinds = {"nan": sympy.nan, "zoo": sympy.zoo, "float": sympy.Float}
        return next((kind for kind, atom in kinds.items() if leaf.has(atom)), None)
    return None


def was_a_float(leaf: Any) -> bool:
    """Whether this is the likes of Rational(32 / 45): a float's 53 bits over a power of two."""
    return isinstance(leaf, Rational) and leaf.q.bit_count() == 1 and 45 < leaf.p.bit_length() <= 53


def same(a: Any, b: Any) -> bool:
    """Equality, whichever way the two were written."""
    a, b = plain(a), plain(b)
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and all(map(same, a, b))
    if isinstance(a, _CONTAINERS[1:]) and isinstance(b, _CONTAINERS[1:]):  # one is a set
        return all(item in list(b) for item in a) and all(item in list(a) for item in b)
    if isinstance(a, _CONTAINERS) or isinstance(b, _CONTAINERS):  # sympy may raise on `==`
        return False
    if a == b:
        return True
    if not all(isinstance(side, int | float | Expr) for side in (a, b)):
        return False
    return not all(isinstance(side, int | Rational) for side in (a, b)) and _close(a, b)


def _close(a: Any, b: Any) -> bool:
    sides = sympy.Tuple(a, b)
    point = {s: Rational(3, 7 + 4 * n) for n, s in enumerate(sorted(sides.free_symbols, key=str))}
    try:
        return math.isclose(*(float(side) for side in sides.xreplace(point)), rel_tol=1e-9)
    except TypeError:  # not a real number
        return False


def rows(label: str, value: Any) -> list[Row]:
    """A value as a few labelled rows: one for each innermost dictionary."""
    found = list(_rows(label, plain(value)))
    return found if len(found) <= MOST_ROWS else [*found[: MOST_ROWS - 1], ("…", [])]


def _rows(label: str, value: Any) -> Iterator[Row]:
    items = dict(enumerate(value)) if isinstance(value, list | tuple) else value
    records = list(items.values()) if isinstance(items, dict) else []
    if _are_records(records):  # the names of the columns stand once
        yield label, _first(list(map(written, records[0])))
        for key, record in items.items():
            yield f"{label}[{written(key)}]", _first(list(map(written, record.values())))
    elif isinstance(items, dict) and any(_is_table(item) for item in items.values()):
        for key, item in items.items():
            yield from _rows(label if key == () else f"{label}[{written(key)}]", item)
    elif _is_table(value):
        yield label, _first([_entry(key, item) for key, item in value.items()])
    elif isinstance(value, list) and value and len(written(value)) > LONGEST_LIST:
        cells = [f"{written(item)}," for item in value[: MOST_CELLS + 1]]  # so that it can wrap
        cells[-1] = f"{cells[-1][:-1]}]"
        yield label, _first([f"[{cells[0]}", *cells[1:]])
    else:
        yield label, [written(value)]


def _are_records(items: list[Any]) -> bool:
    return len(items) >= FEWEST_RECORDS and all(
        _is_table(item)
        and list(item) == list(items[0])
        and all(isinstance(cell, str) for cell in item.values())
        for item in items
    )


def _entry(key: Any, item: Any) -> str:
    return f"{written(key)}{':' * isinstance(item, _CONTAINERS)} {written(item)}"


def _first(cells: list[str]) -> list[str]:
    return cells if len(cells) <= MOST_CELLS else [*cells[: MOST_CELLS - 1], "…"]


def _is_table(value: Any) -> bool:
    return isinstance(value, dict) and bool(value)


def written(value: Any, quoted: bool = False, depth: int = 0) -> str:
    """A value on one short line, without the `Rational` of its repr, or its quotes unless asked."""

    def each(items: Iterable[Any]) -> Iterator[str]:
        room = LONGEST_CELL  # the value may be huge, and may hold itself
        for item in items:
            text = written(item, quoted, depth + 1)
            yield text
            if (room := room - len(text) - 2) < 0:
                return

    if depth > DEEPEST:
        text = "…"
    elif isinstance(value, dict):
        text = "{" + ", ".join(map("{}: {}".format, each(value), each(value.values()))) + "}"
    elif isinstance(value, set | frozenset):
        text = "{" + ", ".join(sorted(each(value))) + "}" if value else "set()"
    elif isinstance(value, list | tuple):
        brackets = "[{}]" if isinstance(value, list) else "({},)" if len(value) == 1 else "({})"
        text = brackets.format(", ".join(each(value)))
    elif isinstance(value, str):
        text = repr(value[:LONGEST_CELL]) if quoted else value[: LONGEST_CELL + 1]
    else:
        text = _atom(value)
    return text if len(text) <= LONGEST_CELL else text[: LONGEST_CELL - 1] + "…"


def _atom(value: Any) -> str:
    if type(value) is int or isinstance(value, Rational | Fraction):
        bits = int(value.numerator).bit_length() + int(value.denominator).bit_length()
        return fraction(value) if bits < MOST_BITS else "…"
    if not isinstance(value, Shown | Expr | float | bool | range | None):
        return f"<{type(value).__name__}>"  # its own `str` could do anything
    try:
        return str(value)
    except ValueError:  # a formula that holds an integer of thousands of digits
        return "…"
