"""A table of probabilities, kept as integers over one denominator.

Python's integers multiply tens of times faster than fractions, which reduce at every step. The
cells are a flat list, moved about by slices wherever they can be, since those run at C speed.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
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
        return Factor(scope, self._gather(list(scope), given), self.denominator)

    def spread(self, scope: Scope) -> list[int]:
        """The cells laid out over `scope`, repeated along the variables that this factor lacks."""
        own = self.scope
        order = [name for name in scope if name in own]
        cells = self.cells if order == list(own) else self._gather(order, {})
        if len(scope) == len(own):
            return cells
        block = times = 1
        for name, states in reversed(scope.items()):
            if name in own:
                if times > 1:
                    cells = _repeat(cells, block, times)
                block, times = block * times * len(states), 1
            else:
                times *= len(states)
        return cells * times if times > 1 else cells

    def sum_out(self, variable: str) -> "Factor":
        rest = self.scope.copy()
        count, cells = len(rest.pop(variable)), self.cells
        if variable != next(iter(self.scope)):
            cells = self._gather([variable, *rest], {})
        size = len(cells) // count
        total = cells[:size]
        for start in range(size, len(cells), size):
            total = list(map(add, total, cells[start : start + size]))
        return Factor(rest, total, self.denominator)

    def _gather(self, order: list[str], given: Mapping[str, str]) -> list[int]:
        """The cells with the variables in this order, and the others fixed as given."""
        steps, stride, start = {}, 1, 0
        for name, states in reversed(self.scope.items()):
            if name in given:
                start += stride * states.index(given[name])
            steps[name] = range(0, stride * len(states), stride)
            stride *= len(states)
        places = [start]
        for name in order:
            places = [place + step for place in places for step in steps[name]]
        cells = self.cells
        return [cells[place] for place in places]


def multiply(factors: Sequence[Factor], layout: Scope) -> Factor:
    """The product of the factors, whose variables are those of `layout`, in that order."""
    # Small factors first: their product stays small, and so do its integers.
    result, *others = sorted(factors, key=_size) or [Factor({}, [1])]
    for factor in others:
        scope = layout
        if len(factor.scope) < len(layout) and factor is not others[-1]:
            scope = {n: s for n, s in layout.items() if n in result.scope or n in factor.scope}
        cells = list(map(mul, result.spread(scope), factor.spread(scope)))
        result = Factor(scope, cells, result.denominator * factor.denominator)
    return result if others else Factor(layout, result.spread(layout), result.denominator)


def _size(factor: Factor) -> int:
    return len(factor.cells)


def _repeat(cells: list[int], block: int, times: int) -> list[int]:
    """Each block of cells several times over: a b c d becomes a b a b c d c d."""
    repeated: list[int] = []
    if len(cells) // block <= block * times:  # few blocks: copy each
        for start in range(0, len(cells), block):
            repeated += cells[start : start + block] * times
    else:  # short blocks: copy each position
        repeated = cells * times
        for place in range(block * times):
            repeated[place :: block * times] = cells[place % block :: block]
    return repeated
