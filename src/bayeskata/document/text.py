"""Blocks as plain text, for a terminal."""

import re
import textwrap
from collections.abc import Iterable
from itertools import zip_longest

from bayeskata.document.blocks import Block, Bullets, Code, Figure, Heading, Section, Table
from bayeskata.document.spans import Markup, Math, Span, printable
from bayeskata.document.typography import GLUE, spaced

WIDTH = 80


def write(blocks: Iterable[Block], width: int = WIDTH) -> str:
    return "\n\n".join(filter(None, (_block(block, width) for block in blocks)))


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


def _block(block: Block, width: int) -> str:
    match block:
        case Heading(words, depth):
            title = inline(words)
            return f"{title}\n{('-' if depth else '=') * min(len(title), width)}"
        case Table():
            return _table(block, width)
        case Bullets(items, numbered):
            marks = (f"  {n}. " if numbered else "  - " for n in range(1, len(items) + 1))
            return "\n".join(
                _fill(i, width, m, " " * len(m)) for m, i in zip(marks, items, strict=True)
            )
        case Code():
            return "\n".join(f"  {line}".rstrip() for line in listing(block))
        case Figure(content, caption, stand_in):
            drawn = content if isinstance(content, Table) else Code(stand_in)
            return write([drawn, Span((caption,))], width)
        case Section(blocks, _, summary):
            return write([Span((summary,)), *blocks], width)
        case Math():
            return _fill(block, width, "  ", "      ")
    return _fill(block, width)


def _table(table: Table, width: int) -> str:
    rows = [list(map(inline, row)) for row in [table.header, *table.rows]]
    # One long fraction should not push every other row out of sight.
    widths = [min(max(map(len, column)), width) for column in zip_longest(*rows, fillvalue="")]
    lines = ("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    return "\n".join(f"  {line}" for line in lines if line)


def _fill(words: object, width: int, first: str = "", next_lines: str = "") -> str:
    lines = textwrap.fill(
        spaced(inline(words)),
        width,
        initial_indent=first,
        subsequent_indent=next_lines,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return lines.replace(GLUE, " ")
