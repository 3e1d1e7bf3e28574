"""A known wrong computation, and what to say to a student who makes it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bayeskata.language import Text


@dataclass(frozen=True)
class Mistake:
    name: str
    step: str
    message: Text
    compute: Callable[..., Any]
    unless: str = ""  # a regular expression: code that matches it does not make this mistake

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.compute(*args, **kwargs)


def mistake(
    step: str, *, en: str = "", fr: str = "", unless: str = ""
) -> Callable[[Callable[..., Any]], Mistake]:
    """Declare a function as a wrong way to write `step`: `not_normalised` is `not-normalised`."""

    def declare(compute: Callable[..., Any]) -> Mistake:
        return Mistake(compute.__name__.replace("_", "-"), step, Text(en, fr), compute, unless)

    return declare
