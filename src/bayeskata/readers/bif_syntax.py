"""The syntax of BIF, in both its dialects: with bare or quoted names, with or without commas."""

import re
from dataclasses import dataclass, field

from bayeskata.inference import limits
from bayeskata.inference.names import excerpt
from bayeskata.language import Refusal, Text, located
from bayeskata.readers.files import line

_QUOTED = r'"[^"\n]*"'
_WORD = r'(?:[^\s{}()\[\];,|"/]|/(?![/*]))++'
_COMMENT = r"//[^\n]*|/\*.*?(?:\*/|\Z)"
_TOKEN = re.compile(rf"(?:\s|{_COMMENT})*+({_QUOTED}|{_WORD}|\S|\Z)", re.DOTALL)
_PROPERTY = re.compile(rf"(?:{_QUOTED}|[^;\n])*+;?")
_NUMBERS = re.compile(rf"(?:[^;{{}}()/]++|{_COMMENT}|/)*+", re.DOTALL)
_PLAIN_ROW = re.compile(r"(\s*+)\(([\w.+-]++(?:, [\w.+-]++)*+)\)([-\d.eE, ]++);")
_PUNCTUATION = {"", *'{}()[];,|"'}

EXPECTED = Text(
    'I expected {wanted} and found "{found}".', "J’attendais {wanted} et je lis « {found} »."
)
ENDS_EARLY = Text(
    "The file ends where I expected {wanted}.", "Le fichier s’arrête là où j’attendais {wanted}."
)
A_NAME = Text("a name", "un nom")
DECLARED_TWICE = Text("{name} is declared twice.", "{name} est déclarée deux fois.")
TWO_TABLES = Text("{name} has two tables.", "{name} a deux tables.")
STATE_COUNT = Text(
    "{name} announces {announced} states and lists {listed}.",
    "{name} annonce {announced} états et en cite {listed}.",
)


@dataclass
class Statement:
    line: int
    label: str | tuple[str, ...]  # "table", "default", or the parents' states
    numbers: list[str]


@dataclass
class Parser:
    text: str
    position: int = 0
    line: int = 1
    states: dict[str, list[str]] = field(default_factory=dict)
    parents: dict[str, list[str]] = field(default_factory=dict)
    statements: dict[str, list[Statement]] = field(default_factory=dict)

    def parse(self) -> None:
        blocks = {"network": self.network, "variable": self.variable, "probability": self.table}
        try:
            while self.peek():
                blocks[self.expect(*blocks)]()
                self.accept(";")
        except Refusal as refusal:
            raise type(refusal)(located(line(self.line), refusal.text)) from None

    def network(self) -> None:
        self.names("{")
        self.next_in_block()

    def variable(self) -> None:
        name = self.name()
        if name in self.states:
            raise Refusal(DECLARED_TWICE.format(name=excerpt(name)))
        self.states[name] = []
        limits.VARIABLES.check(len(self.states))
        self.expect("{")
        while self.next_in_block("type"):
            self.expect("discrete")
            self.expect("[")
            announced = self.name()
            self.expect("]")
            self.expect("{")
            self.states[name] = listed = self.names("}")
            self.accept(";")
            if announced != str(len(listed)):
                name, announced = excerpt(name), excerpt(announced)
                raise Refusal(
                    STATE_COUNT.format(name=name, announced=announced, listed=len(listed))
                )

    def table(self) -> None:
        self.expect("(")
        name = self.name()
        if name in self.parents:
            raise Refusal(TWO_TABLES.format(name=excerpt(name)))
        self.accept("|", ",")
        self.parents[name], self.statements[name] = self.names(")"), []
        self.expect("{")
        while statement := self.plain_row() or self.statement():
            self.statements[name].append(statement)

    def plain_row(self) -> Statement | None:
        """Nearly all of a large file is rows with no quote or comment: each is read at one go."""
        if not (row := _PLAIN_ROW.match(self.text, self.position)):
            return None
        self.position = row.end()
        self.line += row[1].count("\n")
        return Statement(self.line, tuple(row[2].split(", ")), row[3].replace(",", " ").split())

    def statement(self) -> Statement | None:
        if not (word := self.next_in_block("table", "default", "(")):
            return None
        start, label = self.line, tuple(self.names(")")) if word == "(" else word
        numbers = re.sub(_COMMENT, " ", self.scan(_NUMBERS), flags=re.DOTALL)
        numbers = re.sub(r" ?/ ?", "/", numbers).replace(",", " ")
        if self.peek() != "}":
            self.expect(";")
        return Statement(start, label, numbers.split())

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
                groups[-1].append(self.name())
        return groups[0] if len(groups) == 1 else [" ".join(group) for group in groups if group]

    def name(self) -> str:
        if self.peek() in _PUNCTUATION:
            raise self.surprise(A_NAME)
        return self.take().strip('"')

    def expect(self, *words: str) -> str:
        if word := self.accept(*words):
            return word
        quoted = [f'"{word}"' for word in words], [f"« {word} »" for word in words]
        raise self.surprise(Text(" or ".join(quoted[0]), " ou ".join(quoted[1])))

    def accept(self, *words: str) -> str | None:
        return self.take().lower() if self.peek().lower() in words else None

    def surprise(self, wanted: Text) -> Refusal:
        found = self.take()
        return Refusal(
            (EXPECTED if found else ENDS_EARLY).format(wanted=wanted, found=excerpt(found))
        )

    def peek(self) -> str:
        return self.match(_TOKEN)[1]

    def take(self) -> str:
        token = self.peek()
        self.scan(_TOKEN)
        return token

    def scan(self, pattern: re.Pattern[str]) -> str:
        found = self.match(pattern)[0]
        self.position += len(found)
        self.line += found.count("\n")
        return found

    def match(self, pattern: re.Pattern[str]) -> re.Match[str]:
        match = pattern.match(self.text, self.position)
        assert match  # each of the patterns can match nothing
        return match
