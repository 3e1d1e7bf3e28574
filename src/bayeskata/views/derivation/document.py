"""A short document of headings, paragraphs, formulas and tables, in any of three formats."""

import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from bayeskata.views.derivation.spans import Math, Span, span
from bayeskata.views.typography import GLUE, spaced

WIDTH = 80


@dataclass(frozen=True)
class Heading:
    words: object
    depth: int = 1  # 0 for the title


@dataclass(frozen=True)
class Table:
    header: Sequence[object]
    rows: Sequence[Sequence[object]]

    def spans(self) -> list[list[Span]]:
        return [[span(cell) for cell in row] for row in [self.header, *self.rows]]


@dataclass(frozen=True)
class Bullets:
    items: Sequence[Span]


# A Span is a paragraph, and a Math is a formula on a line of its own.
Block = Heading | Table | Bullets | Span | Math


@dataclass(frozen=True)
class Document:
    """Its blocks are written when it is shown, in the language then in force."""

    blocks: Callable[[], Iterable[Block]]

    def text(self) -> str:
        return "\n\n".join(map(_text, self.blocks()))

    def markdown(self, level: int = 3) -> str:
        """With $…$ math, and a title of that level."""
        return "\n\n".join(_markdown(block, level) for block in self.blocks())

    def latex(self) -> str:
        """The body of a document that loads amsmath and T1 fonts."""
        return "\n\n".join(map(_latex, self.blocks()))

    def followed_by(self, paragraph: object) -> "Document":
        return Document(lambda: [*self.blocks(), span(paragraph)])

    def __repr__(self) -> str:
        return self.text()

    def _repr_markdown_(self) -> str:
        return self.markdown()


def _text(block: Block) -> str:
    match block:
        case Heading(words, depth):
            text = span(words).text
            return f"{text}\n{'=-'[depth] * min(len(text), WIDTH)}"
        case Table():
            rows = [[cell.text for cell in row] for row in block.spans()]
            # One long fraction should not push every other row out of sight.
            widths = [min(max(map(len, column)), WIDTH) for column in zip(*rows, strict=True)]
            lines = ("  " + "   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
            return "\n".join(line for line in lines if line)
        case Bullets(items):
            return "\n".join(_fill(item.text, "  - ", "    ") for item in items)
        case Math():
            return _fill(block.text, "  ", "      ")
    return _fill(block.text, "", "")


def _fill(text: str, first: str, next_lines: str) -> str:
    lines = textwrap.fill(
        spaced(text),
        WIDTH,
        initial_indent=first,
        subsequent_indent=next_lines,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return lines.replace(GLUE, " ")


def _markdown(block: Block, level: int) -> str:
    match block:
        case Heading(words, depth):
            return f"{'#' * (level + depth)} {span(words).markdown}"
        case Table():
            header, *rows = ([cell.markdown for cell in row] for row in block.spans())
            lines = [header, ["---"] * len(header), *rows]
            return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
        case Bullets(items):
            return "\n".join(f"- {item.markdown}" for item in items)
        case Math():
            return f"$$\n{block.tex}\n$$"
    return block.markdown


def _latex(block: Block) -> str:
    match block:
        case Heading(words, depth):
            return rf"\{'sub' * (depth + 1)}section*{{{span(words).latex}}}"
        case Table():
            header, *rows = (" & ".join(c.latex for c in row) + r" \\" for row in block.spans())
            opening = rf"\begin{{tabular}}{{{'l' * len(block.header)}}}"
            return _environment("center", [opening, header, r"\hline", *rows, r"\end{tabular}"])
        case Bullets(items):
            return _environment("itemize", [rf"\item {item.latex}" for item in items])
        case Math():
            # Inline, so that a long product breaks between its factors.
            return _environment("center", [rf"$\displaystyle {block.tex}$"])
    return block.latex


def _environment(name: str, lines: list[str]) -> str:
    return "\n".join([rf"\begin{{{name}}}", *lines, rf"\end{{{name}}}"])
