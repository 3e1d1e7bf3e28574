"""A table of probabilities, kept as integers over one denominator.

Python's integers multiply tens of times faster than fractions, which reduce at every step.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from operator import add, mul

from sympy import Rational

Scope = dict[str, tuple[str, ...]]


@dataclass(slots=True, eq=False)
class Factor:
    """`cells` has an integer per combination of the states in `scope`, last variable fastest."""

    scope: Scope
    cells: list[int]
    denominator: int = 1

    @property
    def variables(self) -> tuple[str, ...]:
        return tuple(self.scope)

    @property
    def table(self) -> dict[tuple[str, ...], Rational]:
        """The probability of each combination of states."""
        rows = zip(product(*self.scope.values()), self.cells, strict=True)
        return {states: Rational(cell, self.denominator) for states, cell in rows}

    def restrict(self, given: Mapping[str, str]) -> "Factor":
        """The cells that agree with `given`, over the variables that remain."""
        if given.keys().isdisjoint(self.scope):
            return self
        scope = {name: states for name, states in self.scope.items() if name not in given}
        return Factor(scope, self.spread(scope, given), self.denominator)

    def spread(self, scope: Scope, given: Mapping[str, str] | None = None) -> list[int]:
        """The cells laid out over `scope`, repeated along the variables that this factor lacks."""
        if list(scope) == list(self.scope):
            return self.cells
        strides, stride, start = {}, 1, 0
        for name, states in reversed(self.scope.items()):
            strides[name] = stride
            if given and name in given:
                start += stride * states.index(given[name])
            stride *= len(states)
        places = [start]
        for name, states in reversed(scope.items()):
            if name in strides:
                steps = range(0, len(states) * strides[name], strides[name])
                places = [step + place for step in steps for place in places]
            else:
                places *= len(states)
        cells = self.cells
        return [cells[place] for place in places]

    def sum_out(self, variable: str) -> "Factor":
        rest = {name: states for name, states in self.scope.items() if name != variable}
        cells = self.spread({variable: self.scope[variable]} | rest)
        size = prod(map(len, rest.values()))
        total = cells[:size]
        for start in range(size, len(cells), size):
            total = list(map(add, total, cells[start : start + size]))
        return Factor(rest, total, self.denominator)


def multiply(factors: Sequence[Factor], layout: Scope) -> Factor:
    """The product of the factors, with its variables in the order that `layout` has them."""
    if not factors:
        return Factor({}, [1])
    # Small factors first: their product stays small, and so do its integers.
    result, *others = sorted(factors, key=lambda factor: len(factor.cells))
    for factor in others:
        scope = {n: s for n, s in layout.items() if n in result.scope or n in factor.scope}
        cells = list(map(mul, result.spread(scope), factor.spread(scope)))
        result = Factor(scope, cells, result.denominator * factor.denominator)
    return result
