"""Variables and states as a reader sees them."""

from collections.abc import Iterable, Mapping
from typing import Any

from bayeskata.document.formulas import EQUALS, called, exactly, word
from bayeskata.document.spans import Math
from bayeskata.inference.events import Compound, Event, Is, pieces
from bayeskata.inference.factor import Factor
from bayeskata.language import Text

MAX_LISTED = 8
MAX_PIECES = 41

SIGNS = {"=": EQUALS, "≠": Math(" ≠ ", r"\neq")}
DOTS = Math("…", r"\dots")


class Naming:
    """`names` maps a name, or a (variable, state) pair, to the str or Text shown in its place."""

    def __init__(self, names: Mapping[Any, object]) -> None:
        self.names = names

    def __call__(self, name: object, of: str | None = None) -> str:
        return str(self.names.get((of, name), self.names.get(name, name)))

    def words(self, names: Iterable[str]) -> list[Math]:
        return _first([word(self(name)) for name in names])

    def events(self, given: Mapping[str, Any]) -> list[Math]:
        return self.conditions(map(Is._make, given.items()))

    def conditions(self, events: Iterable[Event]) -> list[Math]:
        """Among several, one that has an "or" takes brackets."""
        events = list(events)
        loose = [len(events) > 1 and isinstance(e, Compound) and e.word == "or" for e in events]
        return _first(list(map(self._event, events, loose)))

    def likelihood(self, factor: Factor) -> Math:
        """L(Test) = 4/5 : 3/10"""
        weights = Math(" : ", ":").join(_first([*map(exactly, factor.fractions.values())]))
        return called(Math("L", "L"), self.words(factor.scope)) + EQUALS + weights

    def _event(self, event: Event, nested: bool) -> Math:
        parts = [
            word(p)
            if isinstance(p, Text)
            else word(self(p[0])) + SIGNS[p[1]] + word(self(p[2], p[0]))
            for p in pieces(event, nested)
        ]
        return Math("", "").join(_first(parts, MAX_PIECES))


AS_THEY_ARE = Naming({})


def _first(parts: list[Math], most: int = MAX_LISTED) -> list[Math]:
    return parts if len(parts) <= most else [*parts[: most - 1], DOTS]
