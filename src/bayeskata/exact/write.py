"""Writing an exact number, however many digits it has."""

from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from sympy import Rational

from bayeskata.language import Text


def fraction(x: Rational | Fraction | int) -> str:
    """32/45, or 3 for a whole number."""
    top, bottom = _digits(x.numerator), _digits(x.denominator)
    return top if bottom == "1" else f"{top}/{bottom}"


def latex(x: Rational | Fraction | int) -> str:
    r"""\frac{32}{45}, or 3 for a whole number."""
    top, bottom = _digits(abs(x.numerator)), _digits(x.denominator)
    return "-" * (x.numerator < 0) + (top if bottom == "1" else rf"\frac{{{top}}}{{{bottom}}}")


def decimal(x: Rational | Fraction | int, digits: int = 3) -> Text:
    """`x` rounded half up to `digits` places: 0.711 in English, 0,711 in French.

    Places are added where fewer would mislead: a small number keeps two significant digits
    (0.0033, 4.2e-9), and a number just under 1 is not written 1.000 (up to twelve places).
    """
    value = Fraction(x.numerator, x.denominator)
    written = rounded(value, digits)
    if digits and 0 < abs(value) < Fraction(1, 10 ** (digits - 1)):
        context = Context(2, ROUND_HALF_UP, MIN_EMIN, MAX_EMAX)
        written = context.divide(value.numerator, value.denominator)
        if written.as_tuple().exponent > -digits:  # type: ignore[operator]
            written = rounded(value, digits)
    while written == 1 and value < 1 and 0 < digits < 12:
        digits += 1
        written = rounded(value, digits)
    text = format(written, "e" if written and written.adjusted() < -6 else "f")
    return Text(text, text.replace(".", ","))


def rounded(x: Fraction, places: int) -> Decimal:
    """`x` to that many decimal places, a half going away from zero."""
    units = int(abs(x) * Fraction(10) ** places + Fraction(1, 2))
    return Decimal((x < 0 and units > 0, Decimal(units).as_tuple().digits, -places))


def _digits(n: int) -> str:
    # str() refuses integers of over 4,300 digits, and real networks get there.
    return format(Decimal(n), "f")
