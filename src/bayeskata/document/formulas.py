"""Formulas about probabilities, in plain text and in TeX at once."""

import re
from collections.abc import Iterable

from bayeskata.document.latex import IN_MATH
from bayeskata.document.spans import Math, printable
from bayeskata.exact import brief, decimal, fraction, latex
from bayeskata.exact.write import Exact, exact_places, is_formula, is_short, typeset

EQUALS, ABOUT = Math(" = ", "="), Math(" ≈ ", r"\approx")
COMMA = Math(", ", ",")
BESIDE = Math(" ", r"\,")


def word(name: object) -> Math:
    """A name inside a formula. Special signs stand outside \\text, where every renderer agrees."""
    text = printable(name)
    pieces = filter(None, re.split(f"([{re.escape(''.join(IN_MATH))}])", text))
    return Math(
        text, " ".join(IN_MATH.get(piece, rf"\text{{{piece}}}") for piece in pieces) or "{}"
    )


def called(function: Math, arguments: Iterable[Math]) -> Math:
    return function + Math("(", "(") + COMMA.join(arguments) + Math(")", ")")


def probability(events: Iterable[Math], conditions: Iterable[Math] = ()) -> Math:
    sides = [COMMA.join(side) for side in (events, conditions)]
    return called(Math("P", "P"), [Math(" | ", r"\mid").join(s for s in sides if s.text)])


def figures(text: object) -> Math:
    """A decimal or a count, as `bayeskata.exact` writes it."""
    return Math(str(text), typeset(str(text)))


def exactly(x: Exact) -> Math:
    return Math(fraction(x), latex(x))


def over(top: Exact, bottom: Exact) -> Math:
    """A division that is not yet worked out."""
    parts = [exactly(x) if is_short(x) else figures(decimal(x, 6)) for x in (top, bottom)]
    texts = (f"({part.text})" if re.search("[/ ]", part.text) else part.text for part in parts)
    return Math(" / ".join(texts), rf"\frac{{{parts[0].tex}}}{{{parts[1].tex}}}")


def equals(x: Exact) -> Math:
    """What follows a formula whose value is x: its fraction if that is short, and its decimal."""
    if not is_short(x):
        return ABOUT + figures(decimal(x, 6))
    exact = EQUALS + exactly(x)
    if is_formula(x) or x.denominator == 1:
        return exact
    places = exact_places(x, 4)
    return exact + (EQUALS if places else ABOUT) + figures(decimal(x, places or 3))


def product_of(values: Iterable[Exact]) -> str:
    terms = (str(brief(value)) for value in values)
    return " × ".join(f"({term})" if re.search(" [-+] ", term) else term for term in terms)
