"""Writing an exact number, however many digits it has."""

from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from sympy import Rational

from bayeskata.language import Text, numeral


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


def is_short(x: Rational | Fraction | int) -> bool:
    """Whether the fraction is short enough to be read within a line."""
    return int(x.numerator).bit_length() + int(x.denominator).bit_length() <= 140


def brief(x: Rational | Fraction | int) -> Text:
    """The fraction if it is short, or else its decimal."""
    return Text(fraction(x)) if is_short(x) else Text("≈ {x}").format(x=decimal(x, 6))


def beside(x: Rational | Fraction | int, digits: int = 3) -> Text:
    """The fraction with its decimal beside it: 32/45 ≈ 0.711, 9/20 = 0.45, or just 1."""
    if x.denominator == 1:
        return Text(fraction(x))
    places = exact_places(x, digits + 1)
    return Text("{x} {sign} {decimal}").format(
        x=fraction(x), sign="=" if places else "≈", decimal=decimal(x, places or digits)
    )


def exact_places(x: Rational | Fraction | int, most: int) -> int | None:
    """How many decimal places write `x` exactly, if `most` are enough."""
    return next((n for n in range(1, most + 1) if 10**n % x.denominator == 0), None)


def count(n: int) -> Text:
    """1,200 in English and 1 200 in French; past fifteen digits, 1.2e+18."""
    return numeral(format(n, ",") if n < 10**15 else format(Decimal(n), ".1e"))


def excerpt(value: object, length: int = 60) -> str:
    """A user's text, made fit for one line of a message."""
    text = str(value)
    text = text if len(text) <= length else text[:length] + "…"
    return "".join(c if c.isprintable() or c in "\u00a0\u202f" else repr(c)[1:-1] for c in text)


def _digits(n: int) -> str:
    # str() refuses integers of over 4,300 digits, and real networks get there.
    return format(Decimal(n), "f")
