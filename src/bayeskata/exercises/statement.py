"""What statements and workings are made of: paragraphs of plain text, tables and graphs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from sympy import Rational

from bayeskata.document import Table
from bayeskata.inference import Classification, Elimination, Network, Separation
from bayeskata.language import Refusal, Text, joined

Cell: TypeAlias = Text | str | int | Rational


@dataclass(frozen=True)
class Graph:
    """Arcs (parent, child), and the nodes that have none."""

    arcs: Sequence[tuple[Text | str, Text | str]]
    alone: Sequence[Text | str] = ()
    observed: Sequence[Text | str] = ()  # shaded; the statement must name them too


@dataclass(frozen=True)
class Derivation:
    """The engine's own account of a query, a d-separation or a classification."""

    result: Any
    french: Mapping[str, str] = field(default_factory=dict)  # of its variables and states

    def __post_init__(self) -> None:
        known = isinstance(self.result, Elimination | Separation | Classification | Network)
        if not (known or hasattr(self.result, "explain")):
            raise Refusal(NOT_DERIVED.format(kind=type(self.result).__name__))


@dataclass(frozen=True)
class Checkpoint:
    """A value that the working is about to reach. It is not shown: a student is asked for it."""

    name: Text | str  # such as P(E), or "the total of the column"
    value: Rational | int


Block = Text | Table | Graph | Derivation | Checkpoint

NOT_DERIVED = Text(
    "A Derivation explains what `query`, `trace`, `separation` or `classify` returns, whole, and "
    "not a {kind}.",
    "Une Derivation explique le résultat entier de `query`, `trace`, `separation` ou `classify`, "
    "et non un {kind}.",
)
NOT_A_BLOCK = Text(
    "A statement or a working is made of texts, tables and graphs, not of {value!r}.",
    "Un énoncé ou une correction se compose de textes, de tableaux et de graphes, et non de "
    "{value!r}.",
)


def as_text(value: object) -> Text:
    return value if isinstance(value, Text) else Text(str(value))


def as_blocks(written: Any) -> list[Block]:
    parts = written if isinstance(written, list | tuple) else [written]
    for part in parts:
        if not isinstance(part, Block | str):
            raise Refusal(NOT_A_BLOCK.format(value=part))
    return [Text(part) if isinstance(part, str) else part for part in parts]


def words(block: Block) -> Text:
    """All that an author wrote in a block, without its layout."""
    if isinstance(block, Table):
        return joined(cell for row in [block.header, *block.rows] for cell in row)
    if isinstance(block, Graph):
        return joined(node for nodes in [*block.arcs, block.alone] for node in nodes)
    if isinstance(block, Checkpoint):
        return as_text(block.name)
    return Text("") if isinstance(block, Derivation) else block
