"""Words and formulas, written three ways at once: plain text, Markdown and LaTeX.

Whatever is not already a Span is escaped, so a name from a user's file stays a name.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from string import Formatter

from sympy import Rational

from bayeskata.exact import brief, decimal, fraction, latex
from bayeskata.exact.write import is_short
from bayeskata.language import Text

_SYMBOLS = {
    "×": r"\times",
    "−": "-",
    "≈": r"\approx",
    "≤": r"\leq",
    "≥": r"\geq",
    "→": r"\to",
    "←": r"\leftarrow",
    "α": r"\alpha",
    "μ": r"\mu",
    "σ": r"\sigma",
    "²": "{}^2",
    "|": r"\vert",
    "<": "{<}",
    ">": "{>}",
    "\\": r"\backslash",
    "^": r"\wedge",
    "~": r"\sim",
    "*": r"\ast",
    "`": "{}'",
    "[": "{[}",
    "]": "{]}",
}
_BACKSLASHED = {sign: "\\" + sign for sign in "#$%&_{}"}
_IN_LATEX = str.maketrans(
    {sign: f"${tex}$" for sign, tex in _SYMBOLS.items()} | _BACKSLASHED | {"\u202f": r"\,"}
)
_IN_MATH = _SYMBOLS | _BACKSLASHED


@dataclass(frozen=True)
class Span:
    text: str
    markdown: str
    latex: str


@dataclass(frozen=True)
class Math:
    text: str
    tex: str

    def __add__(self, other: "Math") -> "Math":
        return Math(self.text + other.text, f"{self.tex} {other.tex}")

    def join(self, parts: Iterable["Math"]) -> "Math":
        parts = list(parts)
        return Math(
            self.text.join(part.text for part in parts),
            f" {self.tex} ".join(part.tex for part in parts),
        )


EQUALS, ABOUT = Math(" = ", "="), Math(" ≈ ", r"\approx")
COMMA = Math(", ", ",")
BESIDE = Math(" ", r"\,")


def span(value: object) -> Span:
    if isinstance(value, Span):
        return value
    if isinstance(value, Math):
        return Span(value.text, f"${value.tex}$", f"${value.tex}$")
    text = printable(value)
    markdown = re.sub(r"[][\\`*{}<>&$|#~]|(?<![^\W_])_|_(?![^\W_])", _entity, text)
    return Span(text, markdown, text.translate(_IN_LATEX))


def say(template: Text, **fields: object) -> Span:
    """The template in the language in force, with its {fields} filled in."""
    parts: list[object] = []
    for words, field, _, _ in Formatter().parse(str(template)):
        parts += [words, fields[field] if field else ""]
    return strung(parts, "")


def strung(parts: Iterable[object], separator: str = ", ") -> Span:
    glue, spans = span(separator), [span(part) for part in parts]
    return Span(
        glue.text.join(part.text for part in spans),
        glue.markdown.join(part.markdown for part in spans),
        glue.latex.join(part.latex for part in spans),
    )


def printable(value: object) -> str:
    """With no control character, which could end a line or steer a terminal."""
    return re.sub("[\x00-\x1f\x7f-\x9f\u2028\u2029]", " ", str(value))


def word(name: object) -> Math:
    """A name inside a formula. Special signs stand outside \\text, where every renderer agrees."""
    text = printable(name)
    pieces = filter(None, re.split(f"([{re.escape(''.join(_IN_MATH))}])", text))
    return Math(
        text, " ".join(_IN_MATH.get(piece, rf"\text{{{piece}}}") for piece in pieces) or "{}"
    )


def called(function: Math, arguments: Iterable[Math]) -> Math:
    return function + Math("(", "(") + COMMA.join(arguments) + Math(")", ")")


def probability(events: Iterable[Math], conditions: Iterable[Math] = ()) -> Math:
    sides = [COMMA.join(side) for side in (events, conditions)]
    return called(Math("P", "P"), [Math(" | ", r"\mid").join(s for s in sides if s.text)])


def figures(text: object) -> Math:
    """A decimal or a count, as `bayeskata.exact` writes it."""
    tex = str(text).replace(",", "{,}").replace("\u202f", r"\,")
    return Math(str(text), re.sub(r"e\+?(-?\d+)", r" \\times 10^{\1}", tex))


def equals(x: Rational) -> Math:
    """What follows a formula whose value is x: its fraction if that is short, and its decimal."""
    if not is_short(x):
        return ABOUT + figures(decimal(x, 6))
    exact = EQUALS + Math(fraction(x), latex(x))
    if x.q == 1:
        return exact
    places = next((n for n in range(1, 5) if 10**n % x.q == 0), None)
    return exact + (EQUALS if places else ABOUT) + figures(decimal(x, places or 3))


def product_of(values: Iterable[Rational]) -> str:
    return " × ".join(str(brief(value)) for value in values)


def _entity(sign: re.Match[str]) -> str:
    return f"&#{ord(sign[0])};"
