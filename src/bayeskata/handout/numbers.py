"""A computed value as it reads in a sentence, and as it reads in a formula."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral, Rational, Real
from typing import Any

import sympy

from bayeskata.document.typography import GLUE
from bayeskata.exact import decimal, fraction, latex
from bayeskata.exact.write import as_fraction, exact_places, percent, typeset
from bayeskata.language import LANGUAGES, Text, joined, numeral


@dataclass(frozen=True)
class Number(Text):
    tex: Text = Text("")  # noqa: RUF009 (a Text is immutable)


def is_number(value: object) -> bool:
    return isinstance(value, Real | sympy.Expr) and not isinstance(value, bool)


def frac(x: Any) -> Number:
    """The exact value alone: 32/45."""
    if isinstance(x, Integral):
        return _plain(numeral(f"{int(x):,}"))
    if isinstance(x, Rational):
        written, formula = fraction(as_fraction(x)), latex(as_fraction(x))
        return Number(written, written, Text(formula, formula))
    if isinstance(x, Real):
        return dec(x)
    tex = Text(sympy.latex(x), sympy.latex(x, decimal_separator="comma"))
    return Number(f"${tex.en}$", f"${tex.fr}$", tex)


def dec(x: Any, digits: int = 3) -> Number:
    """The decimal alone: 0.711."""
    return _plain(decimal(as_fraction(x), digits))


def pct(x: Any, digits: int = 0) -> Number:
    """A percentage: 71%. It gains places rather than round to 0% or to 100%."""
    return _plain(percent(x, digits))


def number(x: Any) -> Number:
    """The exact value with its decimal beside it: 32/45 ≈ 0.711, or 9/20 = 0.45."""
    exact, beside = frac(x), _beside(x)
    if beside is None:
        return exact
    sign, approximate = beside
    words = joined([exact, approximate], f" {sign}{GLUE}")
    tex = joined([exact.tex, approximate.tex], r" \approx " if sign == "≈" else " = ")
    return Number(words.en, words.fr, tex)


def terms(values: Iterable[Any], sign: str = "+") -> Number:
    """A sum or a product written out: 8/25 + 21/200 + 1/40."""
    parts = [frac(value) for value in values]
    words = joined(parts, f" {sign} ")
    return Number(words.en, words.fr, joined((part.tex for part in parts), f" {sign} "))


def _beside(x: Any) -> tuple[str, Number] | None:
    if isinstance(x, Integral):
        return None
    if isinstance(x, Rational):
        if x.denominator == 1:
            return None
        if places := exact_places(as_fraction(x), 4):
            return "=", _plain(numeral(decimal(as_fraction(x), places).en.rstrip("0")))
        return "≈", dec(x)
    closed_form = not isinstance(x, Real) and x.is_number and x.is_finite and x.is_real
    return ("≈", dec(x)) if closed_form else None


def _plain(text: Text) -> Number:
    """Digits, with their marks protected from TeX's spacing and 4.2e-9 spelt as a power of ten."""
    sides = [text[lang] for lang in LANGUAGES]
    raised = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
    power = f"{GLUE}×{GLUE}10"
    en, fr = (re.sub(r"e(-\d+)", lambda m: power + m[1].translate(raised), side) for side in sides)
    return Number(en, fr, Text(*map(typeset, sides)))
