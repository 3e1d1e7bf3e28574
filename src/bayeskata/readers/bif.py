"""A network from BIF, in both its dialects: with bare or quoted names, with or without commas."""

import re

from bayeskata.inference.names import excerpt
from bayeskata.inference.network import Network
from bayeskata.language import Refusal, Text
from bayeskata.readers.exported import Statement, not_modelled
from bayeskata.readers.scanner import Scanner

_QUOTED = r'"[^"\n]*"'
_WORD = r'(?:[^\s{}()\[\];,|"/]|/(?![/*]))++'
_COMMENT = r"//[^\n]*|/\*.*?(?:\*/|\Z)"
_TOKEN = re.compile(rf"(?:\s|{_COMMENT})*+({_QUOTED}|{_WORD}|\S|\Z)", re.DOTALL)
_PROPERTY = re.compile(rf"(?:{_QUOTED}|[^;\n])*+;?")
_NUMBERS = re.compile(rf"(?:[^;{{}}()/]++|{_COMMENT}|/)*+", re.DOTALL)
_PLAIN_ROW = re.compile(r"\s*+\(([\w.+-]++(?:, [\w.+-]++)*+)\)([-\d.eE, ]++);")
_INTERVAL = re.compile(
    r"\s*+([(\[\]][-+\w. ]++[,;][-+\w. ]++[)\]\[])"
)  # pandas names a bin (0, 20]

STATE_COUNT = Text(
    "{name} announces {announced} states and lists {listed}.",
    "{name} annonce {announced} états et en cite {listed}.",
)


def read_bif(text: str) -> tuple[Network, list[Text]]:
    return _Parser(text).read()


class _Parser(Scanner):
    token = _TOKEN

    def file(self) -> None:
        blocks = {"network": self.network, "variable": self.variable, "probability": self.table}
        while self.peek():
            blocks[self.expect(*blocks)]()
            self.accept(";")

    def network(self) -> None:
        self.names("{")
        self.next_in_block()

    def variable(self) -> None:
        name = self.name()
        states = self.found.variable(name)
        self.expect("{")
        while self.next_in_block("type"):
            if self.accept("continuous"):
                raise not_modelled(name, "continuous")
            self.expect("discrete")
            self.expect("[")
            announced = self.name()
            self.expect("]")
            self.expect("{")
            states[:] = self.names("}")
            self.accept(";")
            if announced != str(len(states)):
                name, announced = excerpt(name), excerpt(announced)
                raise Refusal(
                    STATE_COUNT.format(name=name, announced=announced, listed=len(states))
                )

    def table(self) -> None:
        self.expect("(")
        name = self.name()
        self.accept("|", ",")
        statements = self.found.table(name, self.names(")"))
        self.expect("{")
        while statement := self.plain_row() or self.statement():
            statements.append(statement)

    def plain_row(self) -> Statement | None:
        """Nearly all of a large file is rows with no quote or comment: each is read at one go."""
        if not (row := self.scan(_PLAIN_ROW)):
            return None
        return Statement(self.line, tuple(row[1].split(", ")), row[2].replace(",", " ").split())

    def statement(self) -> Statement | None:
        if not (word := self.next_in_block("table", "default", "(")):
            return None
        start, label = self.line, tuple(self.names(")")) if word == "(" else word
        typed = self.scan(_NUMBERS)
        assert typed
        numbers = typed[0]
        if "/" in numbers:
            numbers = re.sub(r" ?/ ?", "/", re.sub(_COMMENT, " ", numbers, flags=re.DOTALL))
        if self.peek() != "}":
            self.expect(";")
        return Statement(start, label, numbers.replace(",", " ").split())

    def next_in_block(self, *words: str) -> str | None:
        """The word that opens the next statement, or None at the end of the block."""
        while (word := self.expect(*words, "property", "}")) == "property":
            self.scan(_PROPERTY)
        return None if word == "}" else word

    def names(self, end: str) -> list[str]:
        """Names up to `end`. Where commas part them, a name may hold spaces."""
        groups: list[list[str]] = [[]]
        while (mark := self.accept(end, ",")) != end:
            if mark:
                groups.append([])
            else:
                interval = self.scan(_INTERVAL)
                groups[-1].append(interval[1] if interval else self.name())
        return groups[0] if len(groups) == 1 else [" ".join(group) for group in groups if group]
