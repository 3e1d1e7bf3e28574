"""One question, with its answer, its working and its likely wrong answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bayeskata.course import Mistake
from bayeskata.exercises.statement import Block, as_blocks, as_text, words
from bayeskata.language import Text

YES_NO = {True: Text("yes", "oui"), False: Text("no", "non")}


@dataclass(frozen=True)
class Exercise:
    """The answer is an exact number or, if there are `options`, the key of the right one."""

    statement: Sequence[Block]
    answer: Any
    working: Sequence[Block]
    wrong: Mapping[Mistake, Any] = field(default_factory=dict)
    options: Mapping[Any, Text] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # A one-language author writes plain strings, and may leave out the brackets around one.
        for part in ("statement", "working"):
            object.__setattr__(self, part, as_blocks(getattr(self, part)))
        object.__setattr__(self, "options", {k: as_text(v) for k, v in self.options.items()})

    @property
    def wording(self) -> tuple[str, ...]:
        """Two variants with the same wording are the same question, in either language."""
        return tuple(words(block)["en"] for block in self.statement)


def reworded(mistake: Mistake, *, en: str = "", fr: str = "") -> Mistake:
    """A kata's mistake, in words for a student who holds a pen and not a keyboard."""
    return replace(mistake, message=Text(en, fr))


def slip(name: str, *, en: str = "", fr: str = "") -> Mistake:
    """A mistake that is made only on paper. The template computes the value that it gives."""
    return Mistake(name, "", Text(en, fr), compute=lambda: None)
