"""A problem is a story and its parts. Each part is an exercise: one question, with its answer."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from fractions import Fraction
from inspect import signature
from string import ascii_lowercase
from typing import Any, Literal

from bayeskata.course import Mistake
from bayeskata.exact.read import read
from bayeskata.exercises.statement import Block, as_blocks, as_text, words
from bayeskata.language import Refusal, Text

Kind = Literal["number", "choice", "set", "distribution"]

YES_NO = {True: Text("yes", "oui"), False: Text("no", "non")}

BAD_POINTS = Text("`points` must be above 0.", "`points` doit être supérieur à 0.")
BAD_PARTS = Text(
    "The parts of a Problem are a list of 1 to 26 Exercise.",
    "Les parties d’un Problem sont une liste de 1 à 26 Exercise.",
)
NOT_EARLIER = Text(
    "In part ({letter}), each parameter of `follows` must be the letter of an earlier part.",
    "Dans la partie ({letter}), chaque paramètre de `follows` doit être la lettre d’une partie "
    "précédente.",
)


@dataclass(frozen=True)
class Exercise:
    """The answer is an exact number, a key of `options`, a set of them, or a number for each.

    `follows` gives the answer from those of earlier parts, whose letters name its parameters.
    """

    statement: Sequence[Block]
    answer: Any
    working: Sequence[Block]
    wrong: Mapping[Mistake, Any] = field(default_factory=dict)
    options: Mapping[Any, Text] = field(default_factory=dict)
    points: Any = Fraction(1)
    follows: Callable[..., Any] | None = None

    def __post_init__(self) -> None:
        # A one-language author writes plain strings, and may leave out the brackets around one.
        for part in ("statement", "working"):
            object.__setattr__(self, part, as_blocks(getattr(self, part)))
        labels = self.options or (self.answer if isinstance(self.answer, Mapping) else {})
        if not self.options or not isinstance(labels, Mapping):
            labels = {key: key for key in labels}
        object.__setattr__(self, "options", {k: as_text(v) for k, v in labels.items()})
        if not isinstance(self.points, Fraction):
            object.__setattr__(self, "points", read(self.points).value)
        if self.points <= 0:
            raise Refusal(BAD_POINTS)

    @property
    def kind(self) -> Kind:
        if not self.options:
            return "number"
        if isinstance(self.answer, Mapping):
            return "distribution"
        several = isinstance(self.answer, Set) and self.answer not in list(self.options)
        return "set" if several else "choice"

    @property
    def uses(self) -> list[str]:
        """The letters of the parts that it follows from."""
        return list(signature(self.follows).parameters) if self.follows else []


@dataclass(frozen=True)
class Problem:
    """One story and one draw of the numbers. A plain exercise is a problem of one part."""

    story: Sequence[Block]
    parts: Sequence[Exercise]

    def __post_init__(self) -> None:
        object.__setattr__(self, "story", as_blocks(self.story))
        listed = isinstance(self.parts, list | tuple) and 0 < len(self.parts) <= 26
        if not listed or not all(isinstance(part, Exercise) for part in self.parts):
            raise Refusal(BAD_PARTS)
        for place, (letter, part) in enumerate(zip(ascii_lowercase, self.parts, strict=False)):
            if not set(part.uses) <= set(ascii_lowercase[:place]):
                raise Refusal(NOT_EARLIER.format(letter=letter))

    @property
    def lettered(self) -> dict[str, Exercise]:
        """Each part under its letter. A lone part needs none."""
        letters = ascii_lowercase if len(self.parts) > 1 else [""]
        return dict(zip(letters, self.parts, strict=False))

    @property
    def points(self) -> Fraction:
        return sum((part.points for part in self.parts), Fraction(0))

    @property
    def wording(self) -> tuple[str, ...]:
        """Two variants with the same wording are the same question, in either language."""
        blocks = [*self.story, *(block for part in self.parts for block in part.statement)]
        return tuple(words(block)["en"] for block in blocks)

    def worth(self, points: Fraction) -> "Problem":
        """The same for that many points, which its parts share as they did."""
        scale = points / self.points
        return replace(self, parts=[replace(p, points=p.points * scale) for p in self.parts])


def reworded(mistake: Mistake, *, en: str = "", fr: str = "") -> Mistake:
    """A kata's mistake, in words for a student who holds a pen and not a keyboard."""
    return replace(mistake, message=Text(en, fr))


def slip(name: str, *, en: str = "", fr: str = "") -> Mistake:
    """A mistake that is made only on paper. The template computes the value that it gives."""
    return Mistake(name, "", Text(en, fr), compute=_nothing)


def _nothing() -> None:
    return None
