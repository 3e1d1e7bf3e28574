"""What BIF and Hugin share: a text taken token by token, with its lines counted."""

import re
from abc import ABC, abstractmethod

from bayeskata.inference.names import excerpt
from bayeskata.inference.network import Network
from bayeskata.language import Refusal, Text
from bayeskata.readers.exported import Declarations
from bayeskata.readers.files import line, naming

EXPECTED = Text(
    'I expected {wanted} and found "{found}".', "J’attendais {wanted} et je lis « {found} »."
)
ENDS_EARLY = Text(
    "The file ends where I expected {wanted}.", "Le fichier s’arrête là où j’attendais {wanted}."
)
A_NAME = Text("a name", "un nom")

_PUNCTUATION = {"", *'{}()[];,|"'}


class Scanner(ABC):
    token: re.Pattern[str]  # skips spaces and comments, and has the next token as its first group

    def __init__(self, text: str) -> None:
        self.text, self.position, self.line = text, 0, 1
        self.found = Declarations()

    def read(self) -> tuple[Network, list[Text]]:
        try:
            self.file()
        except Refusal:
            with naming(line(self.line)):
                raise
        return self.found.network()

    @abstractmethod
    def file(self) -> None:
        """Take the whole text, and note in `found` what it declares."""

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
        match = self.token.match(self.text, self.position)
        assert match  # the end of the text is a token too
        return match[1]

    def take(self) -> str:
        match = self.scan(self.token)
        assert match
        return match[1]

    def scan(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Move past the pattern, if it comes next."""
        if match := pattern.match(self.text, self.position):
            self.position = match.end()
            self.line += match[0].count("\n")
        return match
