"""Random cases for the katas' tests: small fractions, with no symmetry to hide a mistake.

`probability`, `probabilities` and `distribution` keep the promises of the methods of `Dice` that
have their names. Those favour round numbers, for work on paper; these avoid every coincidence.
"""

from collections.abc import Iterable
from random import Random
from typing import Any, TypeVar

from sympy import Rational

from bayeskata import weather
from bayeskata.given import normalise

__all__ = ["distribution", "fractions", "probabilities", "probability", "weather"]

Key = TypeVar("Key")


def probability(rng: Random) -> Rational:
    """A fraction strictly between 0 and 1."""
    return fractions(rng, 1)[0]


def probabilities(rng: Random, keys: Iterable[Key] | int) -> Any:
    """A different probability for each key, such as a likelihood."""
    if isinstance(keys, int):  # as in the katas of workspaces made by version 0.1
        return fractions(rng, keys)
    keys = list(keys)
    return dict(zip(keys, fractions(rng, len(keys)), strict=True))


def fractions(rng: Random, count: int) -> list[Rational]:
    """Different fractions strictly between 0 and 1; none is 1/2, and no two add up to 1."""
    half = max(10, count + 1)
    numerators = rng.sample(range(1, half), count)
    return [Rational(rng.choice([n, 2 * half - n]), 2 * half) for n in numerators]


def distribution(rng: Random, keys: Iterable[Key]) -> dict[Key, Rational]:
    """A distribution whose probabilities are all different and above 0."""
    keys = list(keys)
    weights = rng.sample(range(1, max(10, 2 * len(keys))), len(keys))
    return normalise(dict(zip(keys, weights, strict=True)))
