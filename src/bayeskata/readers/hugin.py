"""A network from Hugin's NET language."""

import re
from itertools import pairwise

from bayeskata.inference.network import Network
from bayeskata.language import Refusal, Text
from bayeskata.readers.exported import Statement, not_modelled
from bayeskata.readers.scanner import Scanner

_QUOTED = r'"(?:\\.|[^"\\])*+"'
_COMMENT = r"%[^\n]*"
_TOKEN = re.compile(rf'(?:\s|{_COMMENT})*+({_QUOTED}|[^\s{{}}();=|"%]++|\S|\Z)')
# Up to the semicolon, but for one in a list: pyAgrum writes the state [0;1[ without quotes.
_LIST = rf'\((?:{_QUOTED}|{_COMMENT}|[^()"%{{}}])*+\)'
_VALUE = re.compile(rf'(?:{_QUOTED}|{_COMMENT}|{_LIST}|[^;{{}}"%])*+')
_ITEM = re.compile(rf'{_COMMENT}|({_QUOTED}|[^\s()"%]+)')

OTHER_NODES = ("continuous", "decision", "utility", "function", "instance", "temporal")

SEVERAL_CLASSES = Text(
    "The file holds several classes. Object-oriented networks are not supported.",
    "Le fichier contient plusieurs classes. Les réseaux orientés objet ne sont pas pris en charge.",
)


def read_hugin(text: str) -> tuple[Network, list[Text]]:
    return _Parser(text).read()


class _Parser(Scanner):
    token = _TOKEN

    def file(self) -> None:
        if not self.accept("class"):
            while self.peek():
                self.declaration()
            return
        self.name()  # recent versions wrap a plain network in a class
        self.expect("{")
        while not self.accept("}"):
            start = self.position, self.line
            self.take()
            if self.accept("="):
                self.value()
            else:
                self.position, self.line = start
                self.declaration()
        if self.peek():
            raise Refusal(SEVERAL_CLASSES)

    def declaration(self) -> None:
        self.accept("discrete")
        if kind := self.accept(*OTHER_NODES):
            self.accept("node")
            raise not_modelled(self.name(), kind)
        blocks = {"node": self.node, "potential": self.potential, "net": self.attributes}
        blocks[self.expect(*blocks)]()

    def node(self) -> None:
        states = self.found.variable(self.name())
        attributes = self.attributes()
        labels, values = attributes.get("states", []), attributes.get("state_values", [])
        if not any(labels):  # a numbered node, or one of intervals
            intervals = attributes.get("subtype") == ["interval"]
            labels = [f"{low}-{high}" for low, high in pairwise(values)] if intervals else values
        states += labels

    def potential(self) -> None:
        self.expect("(")
        name, parents = self.name(), []
        if self.expect("|", ")") == "|":
            while not self.accept(")"):
                parents.append(self.name())
        start, attributes = self.line, self.attributes()
        if "data" in attributes:
            self.found.table(name, parents).append(Statement(start, "rows", attributes["data"]))
        elif "model_data" in attributes:
            raise not_modelled(name, "expression")

    def attributes(self) -> dict[str, list[str]]:
        self.expect("{")
        found = {}
        while not self.accept("}"):
            name = self.name()
            self.expect("=")
            found[name] = self.value()
        return found

    def value(self) -> list[str]:
        """Its items, however they are nested."""
        typed = self.scan(_VALUE)
        assert typed
        self.expect(";")
        items = filter(None, _ITEM.findall(typed[0]))
        return [
            re.sub(r'\\(["\\])', r"\1", item[1:-1]) if item[0] == '"' else item for item in items
        ]
