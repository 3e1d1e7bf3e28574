"""The one model of what is shown, with a writer for each format: text, Markdown, LaTeX and HTML."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bayeskata.document import html, latex, markdown, text
from bayeskata.document.blocks import Block, Bullets, Code, Figure, Heading, Section, Table

__all__ = ["Block", "Bullets", "Code", "Document", "Figure", "Heading", "Section", "Table"]


@dataclass(frozen=True, repr=False)
class Document:
    """Its blocks are written when it is shown, in the language then in force."""

    blocks: Callable[[], Iterable[Block]]

    def text(self) -> str:
        return text.write(self.blocks())

    def markdown(self, level: int = 3) -> str:
        """With $…$ math, and a title of that level."""
        return markdown.write(self.blocks(), level)

    def latex(self) -> str:
        """The body of a document that loads amsmath and T1 fonts."""
        return latex.write(self.blocks())

    def html(self) -> str:
        return html.write(self.blocks())

    def followed_by(self, *blocks: Block) -> "Document":
        return type(self)(lambda: [*self.blocks(), *blocks])

    def __repr__(self) -> str:
        return self.text()

    def _repr_markdown_(self) -> str:
        return self.markdown()
