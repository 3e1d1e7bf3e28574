"""A known wrong computation, and what to say to a student who makes it."""

import re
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
    # Regular expressions, since other code can give the same results.
    unless: str = ""  # code that matches does not make this mistake
    only_if: str = ""  # nor does code that does not match

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.compute(*args, **kwargs)

    def fits(self, code: str) -> bool:
        denied = self.unless and re.search(self.unless, code)
        return not denied and bool(re.search(self.only_if, code))


def mistake(
    step: str, *, en: str = "", fr: str = "", unless: str = "", only_if: str = ""
) -> Callable[[Callable[..., Any]], Mistake]:
    """Declare a function as a wrong way to write `step`: `not_normalised` is `not-normalised`."""

    def declare(compute: Callable[..., Any]) -> Mistake:
        name = compute.__name__.replace("_", "-")
        return Mistake(name, step, Text(en, fr), compute, unless, only_if)

    return declare
