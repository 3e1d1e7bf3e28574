"""Blocks as plain text, for a terminal."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, repeat, zip_longest

from bayeskata.document.blocks import Block, Bullets, Code, Figure, Heading, Section, Table
from bayeskata.document.spans import Markup, Math, Span, printable
from bayeskata.document.typography import GLUE, spaced

WIDTH = 80

_COLOURS = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33}
_STYLES = {"strong": "bold", "aside": "dim", "wrong": "red", "message": "yellow"}


def write(
    blocks: Iterable[Block], width: int = WIDTH, colour: bool = False, indent: int = 0
) -> str:
    """`indent` moves paragraphs in, to the margin of tables and code if it is 2."""
    return _Writer(width, colour, " " * indent).write(blocks)


def paint(words: object, colour: str) -> str:
    return f"\x1b[{_COLOURS[colour]}m{words}\x1b[0m"


def inline(words: object) -> str:
    match words:
        case Span(parts, style):
            inside = "".join(map(inline, parts))
            return f"`{inside}`" if style == "code" else inside
        case Math(text):
            return text
        case Markup(markdown):
            return inline(re.sub("</?small>", "", str(markdown)))
    return printable(words)


def listing(code: Code) -> list[str]:
    """Its lines, behind their numbers if they have some."""
    lines = code.lines()
    digits = len(str(lines[-1][0]))
    return [
        (f"{number:{digits}} │ " if code.first_line else "") + printable(line.expandtabs(4))
        for number, line in lines
    ]


@dataclass(frozen=True)
class _Writer:
    width: int
    colour: bool
    margin: str

    def write(self, blocks: Iterable[Block], gap: str = "\n\n") -> str:
        return gap.join(filter(None, map(self._block, blocks)))

    def _block(self, block: Block) -> str:
        match block:
            case Heading(words, depth):
                title = inline(words)
                rule = ("-" if depth else "=") * min(len(title), self.width)
                return f"{self.margin}{title}\n{self.margin}{rule}"
            case Table():
                return self._table(block)
            case Bullets(items, numbered):
                marks = (f"  {n}. " if numbered else "  - " for n in range(1, len(items) + 1))
                lines = (self._fill(i, m, " " * len(m)) for m, i in zip(marks, items, strict=True))
                return "\n".join(lines)
            case Code():
                return "\n".join(f"  {line}".rstrip() for line in listing(block))
            case Figure(content, caption, stand_in):
                drawn = content if isinstance(content, Table) else Code(stand_in)
                return self.write([drawn, Span((caption,))])
            case Section(blocks, style, summary):
                gap = "\n" if "tight" in style.split() else "\n\n"
                return self._painted(self.write([Span((summary,)), *blocks], gap), block)
            case Math():
                return self._fill(block, "  ", "      ")
        return self._painted(self._fill(block, self.margin, self.margin), block)

    def _painted(self, text: str, source: object) -> str:
        """In the colour of a whole block's style, or a whole cell's."""
        styles = source.style.split() if self.colour and isinstance(source, Span | Section) else []
        colour = next((_STYLES[style] for style in styles if style in _STYLES), None)
        return (
            "\n".join(paint(line, colour) for line in text.split("\n")) if colour and text else text
        )

    def _table(self, table: Table) -> str:
        rows = [row for row in [table.header, *table.rows] if row]
        if "call" in table.style.split():
            return "\n".join(self._call(rows))
        cells = [list(map(inline, row)) for row in rows]
        # One long fraction should not push every other row out of sight.
        columns = zip_longest(*cells, fillvalue="")
        widths = [min(max(map(len, column)), self.width) for column in columns]
        lines = ("   ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
        return "\n".join(f"  {line}" for line in lines if line)

    def _call(self, rows: list[Sequence[object]]) -> Iterator[str]:
        """Named values. Their cells line up, and a long row goes on under its first cell."""
        margin = 2 + max((len(inline(row[0])) for row in rows), default=0)
        lined_up = (map(inline, row[1:]) for row in rows if len(row) > 2 and _is_plain(row[-1]))
        widths = [max(map(len, column)) for column in zip_longest(*lined_up, fillvalue="")]
        room = max(self.width - margin - 2, 20)
        for label, *cells in rows:
            line, used = f"  {inline(label)}".ljust(margin), 0
            own = widths[: len(cells)]
            if sum(own) + 3 * len(own) > room + 3:  # on several lines, all the columns are alike
                own = [max(own)] * len(own)
            for cell, width in zip(cells, chain(own, repeat(0)), strict=False):
                words = inline(cell)
                for part in [words] if len(words) <= room else textwrap.wrap(words, room):
                    if used and used + len(part) > room:
                        yield line.rstrip()
                        line, used = " " * margin, 0
                    padding = " " * max(1, min(width, room // 2) + 1 - len(part))
                    line += f"  {self._painted(part, cell)}{padding}"
                    used += 2 + len(part) + len(padding)
            yield line.rstrip()

    def _fill(self, words: object, first: str, next_lines: str) -> str:
        lines = textwrap.fill(
            spaced(inline(words)),
            self.width,
            initial_indent=first,
            subsequent_indent=next_lines,
            break_long_words=False,
            break_on_hyphens=False,
        )
        return lines.replace(GLUE, " ")


def _is_plain(cell: object) -> bool:
    return not (isinstance(cell, Span) and cell.style == "aside")
