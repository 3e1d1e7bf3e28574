"""What a document is made of. Words are any value, or one of `spans`; each writer escapes them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from bayeskata.document.spans import Markup, Math, Span
from bayeskata.language import Text


class Drawing(Protocol):
    def svg(self) -> str: ...


@dataclass(frozen=True)
class Heading:
    words: object
    depth: int = 1  # 0 for the title
    style: str = ""


@dataclass(frozen=True)
class Table:
    """The first cell of each row names that row. With no header, the rows stand alone."""

    header: Sequence[object]
    rows: Sequence[Sequence[object]]
    numeric: Collection[int] = ()  # the columns that line up on the right
    style: str = ""


@dataclass(frozen=True)
class Bullets:
    items: Sequence[object]
    numbered: bool = False
    style: str = ""


@dataclass(frozen=True)
class Code:
    """Lines kept as they are: a program, or what one printed."""

    source: str
    first_line: int | None = None  # None: the lines are not numbered
    marked: Collection[int] = ()
    style: str = ""

    def lines(self) -> list[tuple[int, str]]:
        return list(enumerate(self.source.rstrip().split("\n"), self.first_line or 1))


@dataclass(frozen=True)
class Figure:
    content: Drawing | Table
    caption: object = ""
    stand_in: str = ""  # the drawing in characters, for the formats that have no pictures
    style: str = ""


@dataclass(frozen=True)
class Section:
    """Blocks that belong together. A page folds them under their `summary`, if they have one."""

    blocks: Sequence["Block"]
    style: str = ""
    summary: object = ""


# Words alone are a paragraph, and a Math is a formula on a line of its own.
Words: TypeAlias = str | Text | Span | Markup
Block: TypeAlias = Heading | Table | Bullets | Code | Figure | Section | Math | Words
