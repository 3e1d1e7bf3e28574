"""An event as it is typed: A=x and not (B=y or C!=z), in words of either language or in signs.

Names may hold spaces, commas and brackets, so the reader looks for the model's own names first.
"""

import re
from collections.abc import Iterable
from typing import Any

from bayeskata.inference.events import Compound, Event, Is, opposite
from bayeskata.inference.limits import Limit
from bayeskata.inference.model import Model
from bayeskata.inference.names import excerpt
from bayeskata.language import Refusal, Text

CHARACTERS = Limit(20_000, Text("characters in a question", "caractères dans une question"))
DEPTH = Limit(30, Text("levels of brackets", "niveaux de parenthèses"))

_SIGNS = {
    ",": r"[,;]",
    "or": r"(?:or|ou)\b|\|\||[∨∪]",
    "and": r"(?:and|et)\b|&&?|[∧∩]",
    "|": r"\||(?:given|sachant)\b",
    ")": r"\)",
    "not": r"(?:not|non|pas)\b|[¬!~]",
    "(": r"\(",
    "=": r"[!=/]=|<>|[=≠]",
}
# What may follow a name: a sign, a word after a space, or nothing.
_END = r"\s*+(?:[,;|&∨∪∧∩)]|\Z)|\s++(?:or|ou|and|et|given|sachant)\b"
_AFTER_VARIABLE = rf"\s*+(?:{_SIGNS['=']})|{_END}"

NO_VALUE = Text(
    'An observation is written NAME=VALUE, and not "{typed}".',
    "Une observation s’écrit NOM=VALEUR, et non « {typed} ».",
)
UNEXPECTED = Text(
    'I did not expect "{found}" there. An event is written like this: A=x and not (B=y or C!=z).',
    "« {found} » est inattendu ici. Un événement s’écrit ainsi : A=x et non (B=y ou C!=z).",
)
UNFINISHED = Text(
    '"{typed}" stops too soon: a name or a closing bracket is missing.',
    "« {typed} » s’arrête trop tôt : il manque un nom ou une parenthèse fermante.",
)


def read_event(model: Model, typed: str) -> Event:
    parser = _Parser(model, typed)
    return parser.finished(parser.event())


def read_asked(model: Model, typed: str) -> tuple[list[str] | Event, list[Event]]:
    """Variables or an event, then what follows the bar. P(…) may stand around both."""
    if not any(typed.startswith(str(name)) and "(" in name for name in model.states):
        typed = re.sub(r"\A\s*P\s*\((.*)\)\s*\Z", r"\1", typed, flags=re.DOTALL)
    parser = _Parser(model, typed)
    asked = parser.variables() or parser.event()
    given = [parser.event()] if parser.take("|") else []
    return parser.finished((asked, given))


class _Parser:
    """From the loosest to the tightest: the comma, or, and, not."""

    def __init__(self, model: Model, text: str) -> None:
        CHARACTERS.check(len(text))
        self.model, self.text = model, text
        self.rest, self.depth = text.strip(), 0

    def variables(self) -> list[str]:
        """A list of variables with no states, if that is what comes."""
        start, names = self.rest, []
        while name := self.known(self.model.states) or self.unknown():
            names.append(name)
            if not self.take(","):
                break
        if names and (not self.rest or self.sees("|")) and name:
            return list(dict.fromkeys(map(self.model.variable, names)))
        self.rest = start
        return []

    def event(self, words: tuple[str, ...] = (",", "or", "and")) -> Event:
        if not words:
            return self.operand()
        parts = [self.event(words[1:])]
        while self.take(words[0]):
            parts.append(self.event(words[1:]))
        return (
            Compound("or" if words[0] == "or" else "and", tuple(parts)) if parts[1:] else parts[0]
        )

    def operand(self) -> Event:
        start = self.rest
        name = self.known(self.model.states)
        if name is None and (self.sees("not") or self.sees("(")):
            return self.nested()
        if not (name := name or self.unknown()):
            raise self.surprise()
        if not self.sees("="):
            raise Refusal(NO_VALUE.format(typed=excerpt(name)))
        variable = self.model.variable(name)
        states = self.model.states[variable]
        # The state itself may begin with an equals sign.
        before, self.rest = self.rest, self.rest.removeprefix("=").lstrip()
        if before.startswith("=") and (state := self.known(states, _END)) is not None:
            return Is(variable, state)
        self.rest = before
        sign = self.take("=")
        if (state := self.known(states, _END)) is None:
            if not (typed := self.unknown(_END)):
                raise Refusal(NO_VALUE.format(typed=excerpt(start.removesuffix(self.rest).strip())))
            state = self.model.state(variable, typed)
        return Is(variable, state) if sign in ("=", "==") else opposite(Is(variable, state))

    def nested(self) -> Event:
        self.depth += 1
        DEPTH.check(self.depth)
        if self.take("not"):
            event = opposite(self.operand())
        else:
            self.take("(")
            event = self.event()
            if not self.take(")"):
                raise self.surprise()
        self.depth -= 1
        return event

    def known(self, names: Iterable[Any], end: str = _AFTER_VARIABLE) -> Any:
        """The longest of these names that comes next, bare or in quotes, and that `end` follows."""
        quote = self.rest[:1] * self.rest.startswith(("'", '"'))
        for mark in dict.fromkeys(["", quote]):
            spelt = {f"{mark}{name}{mark}": name for name in names}
            for typed in sorted(filter(self.rest.startswith, spelt), key=len, reverse=True):
                if re.match(end, self.rest[len(typed) :], re.IGNORECASE):
                    self.rest = self.rest[len(typed) :].lstrip()
                    return spelt[typed]
        return None

    def unknown(self, end: str = _AFTER_VARIABLE) -> str:
        """Whatever comes before `end`: a name in the other language, or a misspelt one."""
        found = re.search(end, self.rest, re.IGNORECASE)
        assert found  # the end of the text will do
        name, self.rest = self.rest[: found.start()], self.rest[found.start() :].lstrip()
        return name.strip("'\"")

    def sees(self, sign: str) -> re.Match[str] | None:
        return re.match(_SIGNS[sign], self.rest, re.IGNORECASE)

    def take(self, sign: str) -> str:
        if not (found := self.sees(sign)):
            return ""
        self.rest = self.rest[found.end() :].lstrip()
        return found[0]

    def finished(self, result: Any) -> Any:
        if self.rest:
            raise self.surprise()
        return result

    def surprise(self) -> Refusal:
        if self.rest:
            return Refusal(UNEXPECTED.format(found=excerpt(self.rest, 20)))
        return Refusal(UNFINISHED.format(typed=excerpt(self.text.strip())))
