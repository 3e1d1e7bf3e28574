"""Blocks as HTML that needs no script. Whatever is not `Html` already stays text."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape

from bayeskata.document.blocks import Block, Bullets, Code, Figure, Heading, Section, Table
from bayeskata.document.spans import Markup, Math, Span
from bayeskata.document.typography import spaced
from bayeskata.language import Text

_TAGS = {"code": "code", "strong": "b", "small": "small"}
_VOID = {"br", "img", "input", "link", "meta"}


class Html(str):
    """Finished markup: it may stand for a block, or for words."""


def tag(name: str, /, *children: object, style: str = "", **attributes: object) -> Html:
    """An element. `style` is its class, `data_step` is data-step, and True is a bare attribute."""
    written = f' class="{escape(style)}"' if style else ""
    for key, value in attributes.items():
        if value is not None and value is not False:
            written += f" {key.replace('_', '-')}"
            written += "" if value is True else f'="{escape(str(value))}"'
    rest = "" if name in _VOID else f"{''.join(map(inline, children))}</{name}>"
    return Html(f"<{name}{written}>{rest}")


def write(blocks: Iterable[Block]) -> Html:
    return Html("".join(map(_block, blocks)))


def inline(words: object) -> Html:
    if isinstance(words, Html):
        return words
    if isinstance(words, str | Text):  # most words, which need not be tried against each pattern
        return _escaped(str(words))
    match words:
        case Span(parts, style, href) if href:
            return tag("a", *parts, style=style, href=href)
        case Span(parts, style) if style in _TAGS:
            return tag(_TAGS[style], *parts)
        case Span(parts, style):
            return tag("span", *parts, style=style) if style else Html("".join(map(inline, parts)))
        case Math(text) | Markup(text):
            return inline(text)
    return _escaped(str(words))


@lru_cache(maxsize=4096)  # a class's sheets repeat most of their words
def _escaped(text: str) -> Html:
    return Html(escape(spaced(text), quote=False))


def _block(block: Block) -> Html:
    match block:
        case Html():
            return block
        case Heading(words, depth, style):
            return tag(f"h{depth + 1}", words, style=style)
        case Table():
            return tag("div", _table(block), style="scroll", tabindex=0)
        case Bullets(items, numbered, style):
            return tag("ol" if numbered else "ul", *(tag("li", i) for i in items), style=style)
        case Code():
            return tag("pre", *_lines(block), style=block.style)
        case Figure(content, caption, _, style):
            drawn = _block(content) if isinstance(content, Table) else Html(content.svg())
            return tag("figure", drawn, tag("figcaption", caption) if caption else "", style=style)
        case Section(blocks, style, summary) if summary:
            return tag("details", tag("summary", summary), write(blocks), style=style)
        case Section(blocks, style):
            return tag("section", write(blocks), style=style)
        case Span(parts, style, "") if style not in _TAGS:
            return tag("p", *parts, style=style)
    return tag("p", block)


def _table(table: Table) -> Html:
    def cell(name: str, column: int, words: object, scope: str | None = None) -> Html:
        return tag(name, words, scope=scope, align="right" if column in table.numeric else None)

    header = (cell("th" if str(c) else "td", n, c) for n, c in enumerate(table.header))
    rows = (
        tag("tr", cell("th", 0, name, "row"), *(cell("td", n, c) for n, c in enumerate(cells, 1)))
        for name, *cells in table.rows
    )
    head = tag("thead", tag("tr", *header)) if table.header else ""
    return tag("table", head, tag("tbody", *rows), style=f"data {table.style or 'table'}")


def _lines(code: Code) -> Iterable[Html]:
    for number, line in code.lines():
        verbatim = Html(escape(line, quote=False) + "\n")
        name = "mark" if number in code.marked else "span"
        yield tag(name, verbatim, data_line=number) if code.first_line else verbatim
