"""The engine's working of the case that a student failed."""

from bayeskata.document import Block
from bayeskata.inference import Network
from bayeskata.runner.codec import Json, decode
from bayeskata.views.derivation import explain

MOST_VARIABLES = 4  # more would not be worked by hand


def working(question: Json) -> list[Block]:
    (states, parents, tables), arguments = decode(question)
    if len(states) > MOST_VARIABLES:
        return []
    return list(explain(Network(states, parents, tables).query(*arguments)).blocks())
