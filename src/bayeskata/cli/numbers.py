"""Numbers among a command's arguments."""

from argparse import ArgumentTypeError

from bayeskata.language import Text

NOT_WHOLE = Text(
    "{text!r} is not a whole number from 1 to 999999999",
    "{text!r} n’est pas un nombre entier de 1 à 999999999",
)


def whole_number(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and int(text) > 0):
        raise ArgumentTypeError(NOT_WHOLE.format(text=text))
    return int(text)
