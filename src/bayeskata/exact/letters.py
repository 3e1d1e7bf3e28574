"""Formulas with letters, such as 1 - p. The text is parsed, and never reaches sympy as text."""

import ast
import operator
import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import lcm
from typing import Any

import sympy
from sympy import QQ, ZZ, Poly, Symbol
from sympy.polys.fields import FracField
from sympy.polys.rings import PolyElement, PolyRing

from bayeskata.exact.read import read
from bayeskata.exact.write import Exact, excerpt
from bayeskata.language import Refusal, Text

MAX_TOKENS = 1_000
MAX_LETTERS = 26
MAX_TERMS = 200
MAX_DEGREE = 50
MAX_BITS = 2_000
DIGITS = 60  # of a root that has no radicals

_SIGNS = str.maketrans(
    dict(zip("×·⋅÷−–[]", "***/--()", strict=True)) | {"^": "**", "²": "**2", "³": "**3"}
)
_TOKEN = re.compile(
    r"(?P<number>(?:\d+(?:[.,]\d+)?|[.,]\d+)(?:[eE][-+]?\d+)?(?:\s*%)?)"
    r"|(?P<letter>[^\W\d_](?:_\w+|\d*)(?!\w))|(?P<sign>\*\*|[-+*/()])|\w+|\S"
)
_OPERATIONS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}

NOT_A_FORMULA = Text(
    '"{typed}" is not a number, nor a formula such as 1 - p, p*q or 2p/(1 + p^2).',
    "« {typed} » n’est ni un nombre, ni une formule telle que 1 - p, p*q ou 2p/(1 + p^2).",
)
TOO_LONG = Text(
    "The formula is too large: the limit is 26 letters, 200 terms and powers of 50.",
    "La formule est trop grande : la limite est de 26 lettres, 200 termes et des puissances de 50.",
)
DIVIDES = Text(
    "In a table, a formula cannot divide by a letter, as {formula} does.",
    "Dans une table, une formule ne peut pas diviser par une lettre, comme le fait {formula}.",
)


def read_formula(typed: str) -> Exact:
    """Numbers and letters (p, q1, p_rain) with + - * / ^ and brackets; 2p is a product."""
    tokens = list(_TOKEN.finditer(typed.translate(_SIGNS)))
    names = sorted({token[0] for token in tokens if token.lastgroup == "letter"})
    if len(tokens) > MAX_TOKENS or len(names) > MAX_LETTERS:
        raise Refusal(TOO_LONG)
    field = FracField([Symbol(name) for name in names], QQ)
    # Python parses only signs, and stand-ins of ours for the numbers and the letters.
    values, source = {}, [""]
    try:
        for place, token in enumerate(tokens):
            word = token[0] if token.lastgroup == "sign" else f"v{place}"
            if token.lastgroup == "letter":
                values[word] = field.gens[names.index(token[0])]
            elif token.lastgroup == "number":
                values[word] = field(QQ(*read(token[0]).value.as_integer_ratio()))
            if source[-1].startswith(("v", ")")) and (word == "(" or token.lastgroup == "letter"):
                source.append("*")
            source.append(word)
        value = _value(ast.parse(" ".join(source[1:]), mode="eval").body, values)
    except (SyntaxError, KeyError, ZeroDivisionError, RecursionError, MemoryError):
        raise Refusal(NOT_A_FORMULA.format(typed=excerpt(typed))) from None
    return simplified(value.numer, value.denom)


def _value(node: ast.expr, values: dict[str, Any]) -> Any:
    match node:
        case ast.Name(name):
            return values[name]
        case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
            return _value(operand, values) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.BinOp(left, ast.Pow(), right):
            base, exponent = _value(left, values), _value(right, values).as_expr()
            if not exponent.is_Integer:
                raise SyntaxError
            if abs(exponent) > MAX_DEGREE:
                raise Refusal(TOO_LONG)
            power = base.field.one
            for _ in range(abs(exponent)):
                power = _bounded(power * base)
            return power if exponent >= 0 else 1 / power
        case ast.BinOp(left, operation, right):
            compute = _OPERATIONS[type(operation)]
            return _bounded(compute(_value(left, values), _value(right, values)))
    raise SyntaxError


def _bounded(value: Any) -> Any:
    terms = [*value.numer.items(), *value.denom.items()]
    if len(terms) > MAX_TERMS or any(
        sum(powers) > MAX_DEGREE or int(c.numerator).bit_length() > MAX_BITS for powers, c in terms
    ):
        raise Refusal(TOO_LONG)
    return value


def simplified(top: Exact, bottom: Exact = 1) -> Exact:
    """One polynomial over another, with no common factor; a Fraction if the letters cancel out."""
    if rings := [x.ring for x in (top, bottom) if isinstance(x, PolyElement)]:
        top, bottom = rings[0](top).cancel(rings[0](bottom))
        value = top.as_expr() / bottom.as_expr()
    else:
        value = sympy.cancel(sympy.S.One * top / bottom)
    if value.is_Rational:
        return Fraction(int(value.p), int(value.q))
    top, bottom = value.as_numer_denom()
    # 1 - p reads better than -(p - 1): the denominator's constant is the one to be positive.
    return -top / -bottom if bottom.as_coeff_Add()[0] < 0 else value


def polynomials(entries: Sequence[Exact]) -> tuple[list[Any], int]:
    """The entries, as integers and polynomials of integers, and their common denominator."""
    formulas = [p for p in entries if not isinstance(p, Fraction)]
    if dividing := [p for p in formulas if not p.is_polynomial()]:
        raise Refusal(DIVIDES.format(formula=excerpt(dividing[0])))
    ring = _ring(letter for p in formulas for letter in p.free_symbols)
    bottoms = [p.denominator if isinstance(p, Fraction) else p.as_numer_denom()[1] for p in entries]
    one = lcm(*map(int, bottoms))
    return [int(p * one) if isinstance(p, Fraction) else ring(p * one) for p in entries], one


def unify(tables: Sequence[list[Any]]) -> tuple[str, ...]:
    """Let the cells of all these tables combine with each other, and name their letters."""
    ring = _ring(s for cells in tables for c in cells if type(c) is not int for s in c.ring.symbols)
    for cells in tables:
        cells[:] = [cell if type(cell) is int else cell.set_ring(ring) for cell in cells]
    return tuple(letter.name for letter in ring.symbols)


def _ring(letters: Iterable[Symbol]) -> PolyRing:
    ordered = sorted(set(letters), key=str)
    if len(ordered) > MAX_LETTERS:
        raise Refusal(TOO_LONG)
    return PolyRing(ordered, ZZ)


def roots(formula: Exact, positive: Exact, not_negative: Sequence[Exact]) -> list[Exact]:
    """Where a formula in one letter is 0, among the values that give those their signs."""
    [letter] = formula.free_symbols
    top, found = Poly(formula.as_numer_denom()[0], letter, domain=QQ), []
    for factor, _ in top.factor_list()[1]:
        # The factor is irreducible: a polynomial is 0 at its roots only if nothing remains of it.
        first, *others = (
            Poly(sympy.S.One * p, letter, domain=QQ).rem(factor) for p in (positive, *not_negative)
        )
        for root in _real_roots(factor):
            near = root if root.is_Rational else sympy.Rational(root.evalf(DIGITS))
            if first.eval(near) > 0 and all(p.eval(near) >= 0 for p in others):
                found.append(root)
    return [simplified(root) if root.is_Rational else root for root in sorted(found)]


def _real_roots(factor: Poly) -> Iterator[Exact]:
    """Of an irreducible polynomial: with radicals where they are simple, or else as Floats."""
    if factor.degree() <= 2 or factor.length() == 2:
        yield from factor.real_roots()
        return
    for (low, high), _ in factor.intervals(fast=True):
        rising = bool(factor.eval(high) > 0)
        while (high - low) * 10**DIGITS > abs(low):  # halving is far quicker than sympy's refining
            middle = (low + high) / 2
            low, high = (low, middle) if bool(factor.eval(middle) > 0) == rising else (middle, high)
        yield sympy.Float(low, DIGITS)
