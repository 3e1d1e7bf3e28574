"""What a line is made of: words, styled runs of them, and formulas."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from string import Formatter

from bayeskata.language import Text


@dataclass(frozen=True)
class Span:
    """Every format knows the styles `code` and `strong`; a terminal and a page know more."""

    parts: tuple[object, ...]
    style: str = ""
    href: str = ""


@dataclass(frozen=True)
class Markup:
    """Markdown that the course's author wrote: the only words that are not escaped."""

    markdown: Text | str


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


def styled(style: str, *parts: object) -> Span:
    return Span(parts, style)


def link(href: str, *parts: object) -> Span:
    return Span(parts, href=href)


def prose(message: object) -> Span:
    """A message, with what it has between backticks set as code."""
    parts = str(message).split("`")
    if len(parts) % 2 == 0:  # a lone backtick is just that
        return Span((message,))
    return Span(tuple(styled("code", part) if n % 2 else part for n, part in enumerate(parts)))


def say(template: Text, **fields: object) -> Span:
    """The template in the language in force, with its {fields} filled in."""
    parts: list[object] = []
    for words, field, _, _ in Formatter().parse(str(template)):
        parts += [words, fields[field] if field else ""]
    return Span(tuple(parts))


def strung(parts: Iterable[object], separator: str = ", ") -> Span:
    return Span(tuple(piece for part in parts for piece in (separator, part))[1:])


def printable(value: object) -> str:
    """With no control character, which could end a line or steer a terminal."""
    return re.sub("[\x00-\x1f\x7f-\x9f\u2028\u2029]", " ", str(value))
