"""Random draws that are the same on every machine."""

from collections.abc import Iterable, MutableSequence, Sequence
from itertools import pairwise
from random import Random
from typing import Any, TypeVar

from sympy import Rational

T = TypeVar("T")


class Dice(Random):
    """A `Random` whose draws all come from `random()`.

    Python promises the same `random()` for the same seed in every version, and promises nothing
    of `choice`, `sample`, `shuffle` or `randrange`.
    """

    def choice(self, seq: Sequence[T]) -> T:  # type: ignore[override]
        return seq[int(self.random() * len(seq))]

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        return self.choice(range(start) if stop is None else range(start, stop, step))

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)

    def sample(self, population: Sequence[T], k: int) -> list[T]:  # type: ignore[override]
        pool = list(population)
        return [pool.pop(self.randrange(len(pool))) for _ in range(k)]

    def shuffle(self, x: MutableSequence[Any]) -> None:
        x[:] = self.sample(x, len(x))

    def probability(self, low: int = 1, high: int | None = None, *, out_of: int = 10) -> Rational:
        """From low/out_of to high/out_of, both included; by default, anything but 0 and 1."""
        return Rational(self.randint(low, out_of - 1 if high is None else high), out_of)

    def probabilities(self, keys: Iterable[T], *, out_of: int = 10) -> dict[T, Rational]:
        """A different probability for each key, such as a likelihood; none is 0 or 1."""
        keys = list(keys)
        parts = self.sample(range(1, out_of), len(keys))
        return {key: Rational(part, out_of) for key, part in zip(keys, parts, strict=True)}

    def distribution(self, keys: Iterable[T], *, out_of: int = 10) -> dict[T, Rational]:
        """Probabilities above 0 that add up to 1."""
        keys = list(keys)
        cuts = pairwise([0, *sorted(self.sample(range(1, out_of), len(keys) - 1)), out_of])
        return {key: Rational(b - a, out_of) for key, (a, b) in zip(keys, cuts, strict=True)}
