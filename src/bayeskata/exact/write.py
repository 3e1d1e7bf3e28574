"""The one place that writes numbers, however many digits they have."""

import re
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Rational as Ratio
from typing import Any, TypeAlias

from bayeskata.language import THIN_SPACE, Text, numeral

# A Fraction, an integer or a sympy Rational; or a sympy formula, where a function says so.
Exact: TypeAlias = Any

_IN_TEX = str.maketrans({",": "{,}", THIN_SPACE: r"\,", "%": r"\%"})


def is_formula(x: Exact) -> bool:
    return not hasattr(x, "denominator")


def approximately(root: Exact) -> Fraction:
    """An irrational number, to more digits than anyone types."""
    return Fraction(str(root.evalf(200)))


def fraction(x: Exact) -> str:
    """32/45, or 3 for a whole number. A formula is written as in Python."""
    if is_formula(x):
        return str(x)
    top, bottom = _digits(x.numerator), _digits(x.denominator)
    return top if bottom == "1" else f"{top}/{bottom}"


def latex(x: Exact) -> str:
    r"""\frac{32}{45}, or 3 for a whole number. A formula too."""
    if is_formula(x):
        import sympy

        return sympy.latex(x)
    top, bottom = _digits(abs(x.numerator)), _digits(x.denominator)
    return "-" * (x.numerator < 0) + (top if bottom == "1" else rf"\frac{{{top}}}{{{bottom}}}")


def decimal(x: Exact, digits: int = 3) -> Text:
    """`x` rounded half up to `digits` places: 0.711 in English, 0,711 in French.

    Places are added where fewer would mislead: a small number keeps two significant digits
    (0.0033, 4.2e-9), and a number just under 1 is not written 1.000 (up to twelve places).
    """
    value = Fraction(int(x.numerator), int(x.denominator))
    written = rounded(value, digits)
    if digits and 0 < abs(value) < Fraction(1, 10 ** (digits - 1)):
        context = Context(2, ROUND_HALF_UP, MIN_EMIN, MAX_EMAX)
        written = context.divide(value.numerator, value.denominator)
        if written.as_tuple().exponent > -digits:  # type: ignore[operator]
            written = rounded(value, digits)
    while written == 1 and value < 1 and 0 < digits < 12:
        digits += 1
        written = rounded(value, digits)
    size = written.adjusted() if written else 0
    return numeral(format(written, "e" if size < -6 else ".1e" if size > 20 else "f"))


def rounded(x: Fraction, places: int) -> Decimal:
    """`x` to that many decimal places, a half going away from zero."""
    units = int(abs(x) * Fraction(10) ** places + Fraction(1, 2))
    return Decimal((x < 0 and units > 0, Decimal(units).as_tuple().digits, -places))


def is_short(x: Exact) -> bool:
    """Whether the fraction is short enough to be read within a line. A formula is never cut."""
    if is_formula(x):
        return True
    return int(x.numerator).bit_length() + int(x.denominator).bit_length() <= 140


def brief(x: Exact) -> Text:
    """The fraction if it is short, or else its decimal."""
    return Text(fraction(x)) if is_short(x) else Text("≈ {x}").format(x=decimal(x, 6))


def beside(x: Exact, digits: int = 3) -> Text:
    """The fraction with its decimal beside it: 32/45 ≈ 0.711, 9/20 = 0.45, or just 1."""
    if is_formula(x) or x.denominator == 1:
        return Text(fraction(x))
    places = exact_places(x, digits + 1)
    return Text("{x} {sign} {decimal}").format(
        x=fraction(x), sign="=" if places else "≈", decimal=decimal(x, places or digits)
    )


def exact_places(x: Exact, most: int) -> int | None:
    """How many decimal places write `x` exactly, if `most` are enough."""
    return next((n for n in range(1, most + 1) if 10**n % x.denominator == 0), None)


def count(n: int) -> Text:
    """1,200 in English and 1 200 in French; past fifteen digits, 1.2e+18."""
    return numeral(format(n, ",") if n < 10**15 else format(Decimal(n), ".1e"))


def significant(value: Any, digits: int = 3) -> Text:
    """A short label: `digits` significant digits, or the whole part if it is longer."""
    x = Decimal(f"{float(value):.15g}")
    rounding = Context(prec=max(digits, x.adjusted() + 1), rounding=ROUND_HALF_UP)
    return numeral(f"{rounding.plus(x).normalize(rounding):,f}".replace("-", "−"))


def percent(x: Any, digits: int = 0) -> Text:
    """71%, to that many places. It gains some where fewer would mislead: 1.7%, 12.5%, 99.9%."""
    value = 100 * as_fraction(x)

    def misleads(written: Decimal) -> bool:
        coarse = len(written.as_tuple().digits) < 2 or exact_places(value, 1)
        return written != value and bool(coarse or written == 100)

    while digits < 9 and misleads(rounded(value, digits)):
        digits += 1
    return numeral(f"{rounded(value, digits):f}%".replace("-", "−"))


@lru_cache(maxsize=4096, typed=True)  # the same few fill a class's sheets
def exact_decimal(x: Exact) -> Text:
    """7/20 as 0.35 or 0,35. A number whose decimals never end stays a fraction."""
    if 10**12 % x.denominator:
        return Text(fraction(x).replace("-", "−"))
    return numeral(f"{Decimal(x.numerator) / x.denominator:f}".replace("-", "−"))


def exact_percent(x: Exact) -> Text:
    """7/20 as 35% or 35 %. A number whose decimals never end stays a fraction."""
    return exact_decimal(x) if 10**12 % x.denominator else numeral(f"{exact_decimal(100 * x).en}%")


def typeset(written: str) -> str:
    """A decimal or a count as TeX: its marks take no space, and 4.2e-9 is a power of ten."""
    return re.sub(r"e\+?(-?\d+)", r" \\times 10^{\1}", written.translate(_IN_TEX))


def as_fraction(x: Any) -> Fraction:
    """A float is what it prints as."""
    if isinstance(x, Ratio):
        return Fraction(int(x.numerator), int(x.denominator))
    return Fraction(repr(float(x)))


def excerpt(value: object, length: int = 60) -> str:
    """A user's text, made fit for one line of a message."""
    text = str(value)
    text = text if len(text) <= length else text[:length] + "…"
    return "".join(c if c.isprintable() or c in "\u00a0\u202f" else repr(c)[1:-1] for c in text)


def _digits(n: int) -> str:
    # str() refuses integers of over 4,300 digits, and real networks get there.
    return format(Decimal(n), "f")
