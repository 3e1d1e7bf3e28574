"""Numbers among a command's arguments."""

from argparse import ArgumentTypeError
from contextlib import suppress
from fractions import Fraction

from bayeskata.exact.read import read
from bayeskata.language import Refusal, Text

NOT_WHOLE = Text(
    "{text!r} is not a whole number from 1 to 999999999",
    "{text!r} n’est pas un nombre entier de 1 à 999999999",
)
NOT_POSITIVE = Text(
    "{text!r} is not a number above 0, such as 20",
    "{text!r} n’est pas un nombre supérieur à 0, comme 20",
)
LARGEST = 10**6


def whole_number(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and int(text) > 0):
        raise ArgumentTypeError(NOT_WHOLE.format(text=text))
    return int(text)


def positive_number(text: str) -> Fraction:
    with suppress(Refusal):
        if 0 < (value := read(text).value) <= LARGEST:
            return value
    raise ArgumentTypeError(NOT_POSITIVE.format(text=text))
