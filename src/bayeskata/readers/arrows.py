"""A bare graph as it is typed: A->C, B->C->D, E."""

import re
from unicodedata import normalize

from bayeskata.inference.names import excerpt
from bayeskata.inference.network import Graph
from bayeskata.language import Refusal, Text
from bayeskata.readers.events import CHARACTERS

ARROW = r"(?<!-)-+>|<-+|[→←]"

BAD_ARROW = Text(
    'I cannot read the arrows in "{typed}". Write them like this: A->C, B->C, C->D.',
    "Je n’arrive pas à lire les arcs de « {typed} ». Écrivez-les ainsi : A->C, B->C, C->D.",
)


def read_arrows(typed: str) -> Graph:
    CHARACTERS.check(len(typed))
    parents: dict[str, dict[str, None]] = {}
    for chain in filter(str.strip, re.split("[,;\n]", normalize("NFC", typed))):
        parts = [part.strip() for part in re.split(f"({ARROW})", chain)]
        names, arrows = parts[::2], parts[1::2]
        # In A->B C->D, a comma is missing: a name with a space stands only at an end of a chain.
        spaced = any(" " in name for name in names[1:-1])
        if spaced or not all(names) or any(re.search("[<>↔]|--|^-|-$", name) for name in names):
            raise Refusal(BAD_ARROW.format(typed=excerpt(chain.strip())))
        for name in names:
            parents.setdefault(name, {})
        for left, arrow, right in zip(names, arrows, names[1:], strict=False):
            cause, effect = (right, left) if arrow[0] in "<←" else (left, right)
            parents[effect][cause] = None
    return Graph({name: list(causes) for name, causes in parents.items()})
