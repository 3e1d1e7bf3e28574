"""What an earlier kata taught, so that each kata stands alone."""

from collections.abc import Mapping
from typing import TypeVar

from sympy import Integer, Rational

Key = TypeVar("Key")


def normalise(weights: Mapping[Key, Rational]) -> dict[Key, Rational]:
    """The weights divided by their sum. Raises ValueError if that sum is 0."""
    total = sum(weights.values(), Integer(0))
    if total == 0:
        raise ValueError("the weights add up to 0: the observations are impossible")
    return {key: weight / total for key, weight in weights.items()}
