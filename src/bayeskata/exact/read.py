"""Reading a number as people type it. The text is parsed, never evaluated."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from itertools import dropwhile
from math import gcd, inf
from numbers import Rational as Ratio
from typing import TYPE_CHECKING, NamedTuple

from bayeskata.exact.write import excerpt
from bayeskata.language import Refusal, Text, language

if TYPE_CHECKING:
    from sympy import Rational

MAX_CHARACTERS = 20_000  # also the most digits that exponents may expand to
MAX_TOKENS = 200

_SIGNS = str.maketrans("×·⋅∙∗xX÷⁄∕−–—[]％", "*******///---()%")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_REWRITES = [
    (r"^[=≈~]|(?:\.\.\.|…)$", ""),
    (r"\\(?:times|cdot)", "*"),
    (r"\\div", "/"),
    (r"\\[dt]?frac", "ƒ"),
    (r"\\left|\\right|\\(?=%)", ""),
    (r"\\[,;! ]", "\u202f"),
    (r"\{,\}", ","),
    (r"\*\*", "^"),
    # Only an unbreakable space groups digits: with a plain one, 1 100/200 may be a mixed number.
    (r"(?<=\d)[\u00a0\u202f\u2009](?=\d{3}(?!\d))", ""),
]
_NUMBER = r"(?:\d+(?:[.,]\d+|\.)?|[.,]\d+)(?:[eE][-+]?\d+)?"
# The shapes of a lone decimal and of a plain fraction, with # for each number.
_DECIMAL = re.compile(r"[-+]?#(\*#\^[({]?-?#[)}]?)?%?")
_RATIO = re.compile(r"[-+]?(?:#/#|ƒ\{#\}\{#\})")
_ODDS = re.compile(r"[:∶]|\b(?:to|contre)\b", re.IGNORECASE)
_EQUALS = re.compile(r"(?:[=≈≃]|\\approx)(?![^()]*\))")  # but not that of P(A=yes)
MAX_SIDES = 10

EMPTY = Text("It is empty.", "Le texte est vide.")
UNEXPECTED = Text(
    'I did not expect "{token}" there. Write a number such as 3/8, 0.375, 37.5% or 1 - 5/8.',
    "« {token} » est inattendu ici. Écrivez un nombre tel que 3/8, 0,375, 37,5 % ou 1 - 5/8.",
)
UNFINISHED = Text(
    "It stops too soon: a number or a closing bracket is missing.",
    "Le texte s’arrête trop tôt : il manque un nombre ou une parenthèse fermante.",
)
NO_OPERATOR = Text(
    "Two numbers follow each other with no sign between them.",
    "Deux nombres se suivent sans signe entre eux.",
)
THOUSANDS = Text(
    "The comma in {token} could mark decimals or thousands: write {point} or {whole}.",
    "La virgule de {token} peut marquer les décimales ou les milliers : "
    "écrivez {token}0 ou {whole}.",
)
UNEQUAL = Text(
    "Its sides are not equal: give one value.",
    "Ses membres ne sont pas égaux : donnez une seule valeur.",
)
BY_ZERO = Text("It divides by 0.", "Il y a une division par 0.")
TOO_LONG = Text(
    "It is too long: the limit is 20,000 digits or characters, in 200 numbers and signs.",
    "C’est trop long : la limite est de 20 000 chiffres ou caractères, en 200 nombres et signes.",
)


class Reading(NamedTuple):
    """A typed number, with what its spelling says about it."""

    value: Fraction
    places: int | None = None  # of a lone decimal: 3 for 0.711 and for 71.1%
    significant: int = 0
    lowest_terms: bool = True
    odds: bool = False  # it was typed as 3:4


def read_number(typed: object) -> "Rational":
    """The exact value of a number or of its text. A float is what it prints as: 0.1 is 1/10."""
    from sympy import Rational  # slow to load: `read` gives a Fraction without it

    if isinstance(typed, Rational):
        return typed
    value = read(typed).value
    return Rational(value.numerator, value.denominator)


def read_answer(typed: object) -> Reading:
    """An answer may be an equality, P(A|B) = 12/31 ≈ 0.387. Its most exact side counts."""
    if not isinstance(typed, str) or len(typed) > MAX_CHARACTERS:
        return _read_side(typed)
    *earlier, last = _EQUALS.split(typed.strip().strip("$"), MAX_SIDES)
    sides = [*dropwhile(lambda side: not side.strip() or is_named(side), earlier), last]
    readings = [_read_side(side) for side in reversed(sides)]
    best = max(readings, key=lambda reading: inf if reading.places is None else reading.places)
    if not all(_stands_for(reading, best.value) for reading in readings):
        raise Refusal(UNEQUAL)
    return best


def is_named(typed: str) -> bool:
    """Whether it starts with a name, such as P(A|B), and not with a number."""
    return typed.lstrip()[:1].isalpha()


def _stands_for(reading: Reading, value: Fraction) -> bool:
    """It is that value, or a decimal that rounds it or cuts it short."""
    if reading.places is None:
        return reading.value == value
    short_by = (value - reading.value) * Fraction(10) ** reading.places * (-1 if value < 0 else 1)
    return -Fraction(1, 2) <= short_by < 1


def _read_side(typed: object) -> Reading:
    """It may also be odds, 3:4. In French, 21,714 is a decimal."""
    french = language() == "fr"
    short = isinstance(typed, str) and len(typed) <= MAX_CHARACTERS
    sides = _ODDS.split(str(typed)) if short else []
    if len(sides) != 2:
        return read(typed, french=french)
    cases, against = (read(side, french=french).value for side in sides)
    if not against:
        raise Refusal(BY_ZERO)
    return Reading(cases / against, odds=True)


def read(typed: object, *, french: bool = False) -> Reading:
    if isinstance(typed, Ratio) and not isinstance(typed, bool):
        return Reading(Fraction(int(typed.numerator), int(typed.denominator)))
    tokens = _tokens(str(typed), french)
    value = _Parser(tokens).whole()
    numbers = [token for token in tokens if _is_number(token)]
    shape = "".join("#" if _is_number(token) else token for token in tokens)
    if _RATIO.fullmatch(shape) and all(map(str.isdecimal, numbers)):
        return Reading(value, lowest_terms=gcd(*(int(Decimal(n)) for n in numbers)) == 1)
    if numbers[1:2] in ([], ["10"]) and _DECIMAL.fullmatch(shape):
        _, digits, exponent = _decimal(numbers[0]).as_tuple()
        power = int(_decimal(numbers[2])) * (-1 if "-" in shape[1:] else 1) if numbers[1:] else 0
        places = 2 * shape.endswith("%") - int(exponent) - power
        return Reading(value, places, len(digits) if value else 0)
    return Reading(value)


def _tokens(text: str, french: bool) -> list[str]:
    if len(text) > MAX_CHARACTERS:
        raise Refusal(TOO_LONG)
    text = text.strip().strip("$")
    if re.fullmatch(r"(\([^()]+\) ?){2,}(/[^()]+)?", text):  # (0.8)(0.4)/0.45
        text = re.sub(r"\) ?\(", ")*(", text)
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda m: "^" + m[0].translate(_SUPERSCRIPTS), text)
    text = re.sub("[¼-¾⅐-⅞]", lambda m: f"({unicodedata.normalize('NFKC', m[0])})", text)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    tokens = re.findall(rf"{_NUMBER}|[^\W\d]+|\S", text.translate(_SIGNS))
    if not tokens:
        raise Refusal(EMPTY)
    if len(tokens) > MAX_TOKENS:
        raise Refusal(TOO_LONG)
    # Even in French, 1,000 is more likely a thousand than a way to write 1.
    grouped = r"[1-9]\d{0,2},000" if french else r"[1-9]\d{0,2},\d{3}"
    for token, following in zip(tokens, [*tokens[1:], ""], strict=True):
        if re.fullmatch(grouped, token) and following != "%":
            point, whole = token.replace(",", "."), token.replace(",", "")
            raise Refusal(THOUSANDS.format(token=token, point=point, whole=whole))
    return tokens


def _is_number(token: str) -> bool:
    return bool(re.fullmatch(_NUMBER, token))


def _decimal(token: str) -> Decimal:
    return Decimal(token.replace(",", "."))


class _Parser:
    """Recursive descent over + - * / ^ %, brackets and TeX's \\frac, on a budget of digits."""

    def __init__(self, tokens: list[str]) -> None:
        self.left = tokens[::-1]
        self.budget = Fraction(MAX_CHARACTERS)

    def whole(self) -> Fraction:
        try:
            value = self.sum()
        except ZeroDivisionError:
            raise Refusal(BY_ZERO) from None
        if self.left:
            raise self.surprise()
        return value

    def sum(self) -> Fraction:
        value = self.product()
        while sign := self.take("+", "-"):
            value += self.product() if sign == "+" else -self.product()
        return value

    def product(self) -> Fraction:
        value = self.power()
        while sign := self.take("*", "/"):
            value *= self.power() if sign == "*" else 1 / self.power()
        return value

    def power(self) -> Fraction:
        sign = -1 if self.take("+", "-") == "-" else 1
        value = self.atom()
        if self.take("^"):
            exponent = -self.atom() if self.take("-") else self.atom()
            if exponent.denominator != 1:
                raise Refusal(UNEXPECTED.format(token="^"))
            self.spend(abs(exponent) * (value.numerator * value.denominator).bit_length() / 3)
            value **= int(exponent)
        return sign * value / (100 if self.take("%") else 1)

    def atom(self) -> Fraction:
        if self.take("ƒ"):
            return self.bracket() / self.bracket()
        if self.left and _is_number(self.left[-1]):
            digits, _, exponent = self.left[-1].lower().partition("e")
            self.spend(len(digits) + abs(Fraction(Decimal(exponent or 0))))
            return Fraction(_decimal(self.left.pop()))
        return self.bracket()

    def bracket(self) -> Fraction:
        if not (opening := self.take("(", "{")):
            raise self.surprise()
        value = self.sum()
        if not self.take(")" if opening == "(" else "}"):
            raise self.surprise()
        return value

    def take(self, *tokens: str) -> str | None:
        return self.left.pop() if self.left and self.left[-1] in tokens else None

    def spend(self, digits: Fraction) -> None:
        if digits > self.budget:
            raise Refusal(TOO_LONG)
        self.budget -= digits

    def surprise(self) -> Refusal:
        if not self.left:
            return Refusal(UNFINISHED)
        token = self.left[-1]
        if _is_number(token) or token in ("(", "ƒ"):
            return Refusal(NO_OPERATOR)
        return Refusal(UNEXPECTED.format(token=excerpt(token, 20)))
