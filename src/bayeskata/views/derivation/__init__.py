"""A computation as a teacher would write it out: in either language, as text, Markdown or LaTeX."""

from collections.abc import Iterator, Mapping
from typing import Any

from bayeskata.document import Block, Document
from bayeskata.inference import Classification, Elimination, Network, Separation
from bayeskata.views.derivation import classification, elimination, network, separation
from bayeskata.views.derivation.naming import Naming

__all__ = ["conclusion", "explain"]


def explain(
    result: Elimination | Separation | Classification | Network,
    names: Mapping[Any, object] | None = None,
) -> Document:
    """`names` maps a name, or a (variable, state) pair, to the str or Text shown in its place."""
    name = Naming(names or {})

    def blocks() -> Iterator[Block]:
        match result:
            case Elimination():
                yield from elimination.blocks(result, name)
            case Separation():
                yield from separation.blocks(result, name)
            case Classification():
                yield from classification.blocks(result, name)
            case Network():
                yield from network.overview(result, name)
                yield from network.tables(result, name)

    return Document(blocks)


def conclusion(result: Separation) -> Document:
    """The verdict of a d-separation, without its paths."""
    return Document(lambda: [separation.verdict(result, Naming({}))])
