"""Blocks as Markdown, with $…$ math."""

import re
from collections.abc import Iterable

from bayeskata.document import text
from bayeskata.document.blocks import Block, Bullets, Code, Figure, Heading, Section, Table
from bayeskata.document.spans import Markup, Math, Span, printable

_SPECIAL = re.compile(r"""[][\\`*{}<>&$|#~"]|(?<![^\W_])_|_(?![^\W_])""")
_TAGS = {"code": "code", "strong": "b"}


def write(blocks: Iterable[Block], level: int = 3) -> str:
    """`level` is that of the title."""
    return "\n\n".join(filter(None, (_block(block, level) for block in blocks)))


def inline(words: object) -> str:
    match words:
        case Span(parts, style, href):
            inside = "".join(map(inline, parts))
            inside = f"<{_TAGS[style]}>{inside}</{_TAGS[style]}>" if style in _TAGS else inside
            return f"[{inside}]({href})" if href else inside
        case Math(tex=tex):
            return f"${tex}$"
        case Markup(markdown):
            return str(markdown)
    return literal(printable(words))


def literal(words: object) -> str:
    """Markdown that shows these words as they are."""
    return _SPECIAL.sub(lambda sign: f"&#{ord(sign[0])};", str(words))


def fenced(source: str, info: str) -> str:
    """A code block that nothing in `source` can close."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", source))])
    return f"{fence}{info}\n{source.rstrip()}\n{fence}"


def _block(block: Block, level: int) -> str:
    match block:
        case Heading(words, depth, style):
            return f"{'#' * (level + depth)} {inline(words)}" + f" {{.{style}}}" * bool(style)
        case Table():
            return _table(block)
        case Bullets(items, numbered):
            return "\n".join(f"{'1.' if numbered else '-'} {inline(item)}" for item in items)
        case Code(source, first_line, _, style):
            shown = "\n".join(text.listing(block)) if first_line else source
            return fenced(shown, f"{{.text .{style}}}" if style else "text")
        case Figure():
            return _figure(block)
        case Section(blocks, style, summary):
            name = "details" if summary else "div"
            title = f"<summary>{inline(summary)}</summary>\n" * bool(summary)
            inside = f"{title}\n{write(blocks, level)}\n"
            return f'<{name} class="{style}" markdown="1">\n{inside}\n</{name}>'
        case Math(tex=tex):
            return f"$$\n{tex}\n$$"
    return inline(block)


def _table(table: Table) -> str:
    columns = range(max(map(len, [table.header, *table.rows])))
    header = table.header or ["" for _ in columns]
    rule = ["--:" if column in table.numeric else "---" for column in columns]
    lines = [map(_cell, header), rule, *(map(_cell, row) for row in table.rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _cell(words: object) -> str:
    """An author's bar or line break would end the cell."""
    written = re.sub(r"\$.*?\$", lambda math: math[0].replace("|", r"\mid "), inline(words))
    return " ".join(written.replace("|", "&#124;").splitlines())


def _figure(figure: Figure) -> str:
    if isinstance(figure.content, Table):
        content = f"\n{_table(figure.content)}\n"
    else:
        content = f'<div class="drawing">{figure.content.svg()}</div>'
    words = inline(figure.caption)
    caption = f'<figcaption markdown="span">{words}</figcaption>\n' * bool(words)
    return f'<figure markdown="1">\n{content}\n{caption}</figure>'
