"""Kata data as JSON. Decoding builds plain data and a few sympy nodes, and runs nothing."""

import math
import numbers
import sys
from collections.abc import Iterator, Mapping, Set, ValuesView
from decimal import Decimal
from itertools import chain
from typing import Any

import sympy
from sympy import Rational
from sympy.core.sympify import CantSympify

Json = Any

LARGEST_POWER_BITS = 100_000
HIGHEST_DEGREE = 1000

_SEQUENCES = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset}
_CONSTANTS = {name: getattr(sympy, name) for name in ("pi", "E", "I", "oo", "nan", "zoo")}
_CONSTANTS["-oo"] = -sympy.oo
_CONSTANT_NAMES = {type(constant): name for name, constant in _CONSTANTS.items()}
_NODES = {
    name: getattr(sympy, name)
    for name in ("Add", "Mul", "Pow", "exp", "log", "erf", "erfc", "Abs", "Min", "Max")
}


class NotData(Exception):
    """The value is not kata data. The argument is the name of its type."""


class TooHuge(NotData):
    """A number that sympy would never finish working out."""


class Inert(str, CantSympify):
    """A student's string. sympy would run it as Python, even to compare `(text,)` with a number."""


def encode(value: Any) -> Json:
    """JSON's own scalars stand for themselves; all else is a list that starts with a tag."""
    if value is None or type(value) in (str, bool):
        return value
    if type(value) is Inert:
        return str(value)
    if type(value) is int:
        # Python refuses to write a long integer in decimal.
        return value if value.bit_length() < 53 else ["int", hex(value)]
    if isinstance(value, Rational):
        return ["Rational", encode(int(value.p)), encode(int(value.q))]
    if isinstance(value, Mapping):
        return ["dict", *map(encode, chain.from_iterable(value.items()))]
    if isinstance(value, tuple):
        return ["tuple", *map(encode, value)]
    if isinstance(value, Set):
        tag = "frozenset" if isinstance(value, frozenset) else "set"
        return [tag, *sorted(map(encode, value), key=repr)]
    if isinstance(value, list | range | Iterator | ValuesView):
        return ["list", *map(encode, value)]
    if isinstance(value, float | Decimal | sympy.Float):
        return ["float", repr(float(value))]
    if isinstance(value, sympy.Basic):
        return _encode_expression(value)
    return _encode_foreign(value)


def _encode_expression(value: sympy.Basic) -> Json:
    name = type(value).__name__
    if value in (sympy.true, sympy.false):
        return bool(value)
    if type(value) in _CONSTANT_NAMES:
        return ["constant", _CONSTANT_NAMES[type(value)]]
    if isinstance(value, sympy.Symbol):
        return ["Symbol", value.name, encode(value.assumptions0)]
    if name in _NODES:
        return [name, *map(encode, value.args)]
    raise NotData(name)


def _encode_foreign(value: Any) -> Json:
    numpy, pandas = sys.modules.get("numpy"), sys.modules.get("pandas")
    if numpy and isinstance(value, numpy.generic | numpy.ndarray):
        return encode(value.tolist())
    if isinstance(value, numbers.Rational):
        return encode(Rational(int(value.numerator), int(value.denominator)))
    if pandas and isinstance(value, pandas.DataFrame):
        cells = value.to_numpy(dtype=object).tolist()
        return ["DataFrame", *map(encode, (cells, value.index, value.columns))]
    if pandas and isinstance(value, pandas.Series):
        return ["Series", *map(encode, (value.tolist(), value.index, value.name))]
    if pandas and isinstance(value, pandas.Index):
        return ["Index", encode(value.tolist()), encode(list(value.names))]
    raise NotData("ValueError" if value is ValueError else type(value).__name__)


def decode(data: Json, text: type[str] = str) -> Any:
    """The value that `data` stands for. Data from elsewhere may raise any Exception."""
    if type(data) is not list:
        if type(data) is str:
            return text(data)
        if data is None or type(data) in (int, bool):
            return data
        raise NotData(type(data).__name__)
    tag, parts = data[0], [decode(part, text) for part in data[1:]]
    if tag in _SEQUENCES:
        return _SEQUENCES[tag](parts)
    match tag, *parts:
        case "Rational", int(p), int(q):
            return Rational(p, q)
        case "dict", *_:
            return dict(zip(parts[::2], parts[1::2], strict=True))
        case "int", str(digits):
            return int(digits, 16)
        case "float", str(digits):
            return float(digits)
        case "constant", str(name):
            return _CONSTANTS[name]
        case "Symbol", str(name), dict(assumptions):
            return sympy.Symbol(str(name), **assumptions)
        case "DataFrame" | "Series" | "Index", list(), *_:
            return _decode_pandas(tag, parts)
    return _decode_node(tag, parts)


def _decode_node(tag: str, parts: list[Any]) -> sympy.Expr:
    # sympy would run a string as Python.
    if tag not in _NODES or not all(isinstance(part, sympy.Expr | float) for part in parts):
        raise NotData(tag)
    if tag == "Pow" and _is_too_long(*parts):
        raise TooHuge(tag)
    if tag in ("Pow", "exp", "erf", "erfc") and _overflows(sympy.sympify(parts[-1])):
        raise TooHuge(tag)
    return _NODES[tag](*parts)


def _is_too_long(base: Any, exponent: Any) -> bool:
    """Whether a power could not be written out."""
    if not isinstance(exponent, Rational):
        return False
    if isinstance(base, Rational):
        bits = max(base.p.bit_length(), base.q.bit_length())
        return bool(bits * max(1, abs(exponent)) > LARGEST_POWER_BITS)
    return isinstance(base, sympy.Add) and bool(abs(exponent) > HIGHEST_DEGREE)


def _overflows(exponent: sympy.Expr) -> bool:
    """To work out a power, sympy takes as many digits as its exponent has."""
    if isinstance(exponent, Rational):
        return exponent.p.bit_length() - exponent.q.bit_length() > sys.float_info.max_exp
    size = abs(exponent.xreplace(dict.fromkeys(exponent.free_symbols, sympy.S.Half)).evalf(2))
    return isinstance(size, sympy.Float) and math.isinf(size)


def _decode_pandas(tag: str, parts: list[Any]) -> Any:
    import pandas as pd

    if tag == "DataFrame":
        cells, index, columns = parts
        return pd.DataFrame(cells, index, columns)
    if tag == "Series":
        cells, index, name = parts
        return pd.Series(cells, index, name=name)
    labels, names = parts
    if len(names) > 1:
        return pd.MultiIndex.from_tuples(labels, names=names)
    return pd.Index(labels, name=names[0], tupleize_cols=False)
