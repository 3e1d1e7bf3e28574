"""Blocks as LaTeX."""

from collections.abc import Iterable

from bayeskata.document import text
from bayeskata.document.blocks import Block, Bullets, Code, Figure, Heading, Section, Table
from bayeskata.document.spans import Markup, Math, Span, printable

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
IN_MATH = _SYMBOLS | _BACKSLASHED
_IN_TEXT = str.maketrans(
    {sign: f"${tex}$" for sign, tex in _SYMBOLS.items()} | _BACKSLASHED | {"\u202f": r"\,"}
)
_COMMANDS = {"code": "texttt", "strong": "textbf"}


def write(blocks: Iterable[Block]) -> str:
    return "\n\n".join(filter(None, map(_block, blocks)))


def inline(words: object) -> str:
    match words:
        case Span(parts, style):
            inside = "".join(map(inline, parts))
            return rf"\{_COMMANDS[style]}{{{inside}}}" if style in _COMMANDS else inside
        case Math(tex=tex):
            return f"${tex}$"
        case Markup(markdown):
            return inline(markdown)
    return printable(words).translate(_IN_TEXT)


def _block(block: Block) -> str:
    match block:
        case Heading(words, depth):
            return rf"\{'sub' * min(depth + 1, 2)}section*{{{inline(words)}}}"
        case Table(header, rows):
            head, *body = (" & ".join(map(inline, row)) + r" \\" for row in [header, *rows])
            opening = rf"\begin{{tabular}}{{{'l' * max(map(len, [header, *rows]))}}}"
            ruled = [head, r"\hline"] if header else []
            return _environment("center", [opening, *ruled, *body, r"\end{tabular}"])
        case Bullets(items, numbered):
            kind = "enumerate" if numbered else "itemize"
            return _environment(kind, [rf"\item {inline(item)}" for item in items])
        case Code():
            lines = (inline(line).replace(" ", "~") for line in text.listing(block))
            return _environment("flushleft", [rf"\texttt{{{line}}}\\" for line in lines])
        case Figure(content, caption, stand_in):
            return write(
                [content if isinstance(content, Table) else Code(stand_in), Span((caption,))]
            )
        case Section(blocks, _, summary):
            return write([Span((summary,)), *blocks])
        case Math(tex=tex):
            # Inline, so that a long product breaks between its factors.
            return _environment("center", [rf"$\displaystyle {tex}$"])
    return inline(block)


def _environment(name: str, lines: list[str]) -> str:
    return "\n".join([rf"\begin{{{name}}}", *lines, rf"\end{{{name}}}"])
