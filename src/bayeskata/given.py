"""What an earlier kata taught, so that each kata stands alone."""

from collections.abc import Mapping
from typing import TypeVar

from sympy import Integer, Rational

Key = TypeVar("Key")


def normalise(weights: Mapping[Key, Rational]) -> dict[Key, Rational]:
    """The weights divided by their sum. Raises ValueError if that sum is 0."""
    total = sum(weights.values(), Integer(0))
    if total == 0:
        # In both languages: a student's code runs without knowing which is theirs.
        raise ValueError("normalise: the weights add up to 0 / la somme des poids vaut 0")
    return {key: weight / total for key, weight in weights.items()}
