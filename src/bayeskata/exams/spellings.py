"""The ways in which people type one number. Moodle compares texts, so it must be given them all."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from bayeskata.exact import fraction
from bayeskata.exact.write import exact_places, rounded

SPACES = (" ", "\N{NO-BREAK SPACE}", "\N{NARROW NO-BREAK SPACE}")
MOST_PLACES = 12
IDLE_ZEROS = 4


def exactly(value: Fraction) -> list[str]:
    """Every exact spelling, but for fractions that are not in lowest terms. The usual one first."""
    size = abs(value)
    forms = [fraction(size), *_fractions(size), *_decimals(size, IDLE_ZEROS)]
    if size <= 1:
        percents = product(_decimals(100 * size, 2), ("", *SPACES))
        forms += [f"{number}{space}%" for number, space in percents]
    signed = [sign + form for sign in (["-", "−"] if value < 0 else [""]) for form in forms]
    return list(dict.fromkeys([*signed, f"={signed[0]}", f"= {signed[0]}"]))


def plainly(value: Fraction) -> list[str]:
    """The few usual spellings, which are enough to recognise a mistake."""
    sign = "-" * (value < 0)
    return [
        fraction(value),
        *(sign + form for form in _decimals(abs(value), 0) if form[0].isdigit()),
    ]


def roughly(value: Fraction) -> Iterator[str]:
    """To two, three or four places, if two digits are then significant."""
    for places in (2, 3, 4) if value.denominator > 1 else ():
        if len((number := rounded(value, places)).as_tuple().digits) > 1:
            yield from (f"{number:f}", f"{number:f}".replace(".", ","))


def _fractions(size: Fraction) -> Iterator[str]:
    top, bottom = size.as_integer_ratio()
    gaps = [*product(("", " "), repeat=2), *((space, space) for space in SPACES[1:])]
    yield from (f"{top}{before}/{after}{bottom}" for before, after in gaps)
    yield from (f"{top}:{bottom}", f"{top} : {bottom}")
    for mark in (*SPACES, ",") if max(top, bottom) >= 1000 else ():
        yield f"{top:,}/{bottom:,}".replace(",", mark).removesuffix("/1")


def _decimals(size: Fraction, zeros: int) -> Iterator[str]:
    """With either mark, with up to that many idle zeros, and with or without the one in front."""
    least = 0 if size.denominator == 1 else exact_places(size, MOST_PLACES)
    for places in range(least, least + zeros + 1) if least is not None else ():
        number = f"{rounded(size, places):f}"
        for form in (number, number.removeprefix("0")) if places else (number, f"{number}."):
            yield from (form, form.replace(".", ",")) if places else (form,)
