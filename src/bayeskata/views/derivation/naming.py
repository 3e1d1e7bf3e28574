"""Variables and states as a reader sees them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from bayeskata.document.formulas import EQUALS, word
from bayeskata.document.spans import Math

MAX_LISTED = 8


@dataclass(frozen=True)
class Naming:
    """`names` maps a name, or a (variable, state) pair, to the str or Text shown in its place."""

    names: Mapping[Any, object]

    def __call__(self, name: object, of: str | None = None) -> str:
        return str(self.names.get((of, name), self.names.get(name, name)))

    def words(self, names: Iterable[str]) -> list[Math]:
        return _first([word(self(name)) for name in names])

    def events(self, given: Mapping[str, Any]) -> list[Math]:
        return _first([word(self(v)) + EQUALS + word(self(s, v)) for v, s in given.items()])


def _first(parts: list[Math]) -> list[Math]:
    return parts if len(parts) <= MAX_LISTED else [*parts[: MAX_LISTED - 1], Math("…", r"\dots")]
