"""A computation as a teacher would write it out: in either language, as text, Markdown or LaTeX."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bayeskata import inference
from bayeskata.document import Block, Document
from bayeskata.inference.joint import JointTable
from bayeskata.inference.network import Graph
from bayeskata.views.derivation.naming import Naming

__all__ = ["explain"]


def explain(
    result: Any, names: Mapping[Any, object] | None = None, order: Sequence[str] = ()
) -> Document:
    """The working of a query, a trace, a d-separation or a classification; or a network's tables.

    `names` maps a name, or a (variable, state) pair, to the str or Text shown in its place.
    """
    name = Naming(names or {})

    def blocks() -> Iterable[Block]:
        from bayeskata.views.derivation import answers, elimination, network, separation

        match result:
            case Graph() | JointTable():
                return network.blocks(result, name)
            case inference.Posterior():
                return answers.working(result.answer(), name, order)
            case inference.Elimination():
                return elimination.blocks(result, name)
            case inference.Separation():
                return separation.blocks(result, name)
            case inference.Classification():
                from bayeskata.views.derivation import classification

                return classification.blocks(result, name)
            case object(explain=its_own):  # what the Python calls return
                return its_own(names=names).blocks()
        raise TypeError(f"{type(result).__name__} has no working to explain")

    return Document(blocks)
