"""A table of probabilities, kept as integers over one denominator.

Python's integers multiply tens of times faster than fractions, which reduce at every step. The
cells are a flat list, moved about by slices wherever they can be, since those run at C speed.
Where a table holds letters, some cells are polynomials, which add and multiply as integers do.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from numbers import Rational as Ratio
from operator import mul
from typing import Any

from bayeskata.exact.write import Exact

Scope = dict[str, tuple[str, ...]]


class Factor:
    """`cells` has an integer per combination of the states in `scope`, last variable fastest."""

    __slots__ = ("cells", "denominator", "scope")

    def __init__(self, scope: Scope, cells: list[int], denominator: int = 1) -> None:
        self.scope, self.cells, self.denominator = scope, cells, denominator

    def __repr__(self) -> str:
        return f"Factor({self.scope}, {self.cells}, {self.denominator})"

    @property
    def variables(self) -> tuple[str, ...]:
        return tuple(self.scope)

    @property
    def fractions(self) -> dict[tuple[str, ...], Exact]:
        """The probability of each combination of states."""
        rows = zip(product(*self.scope.values()), self.cells, strict=True)
        return {states: ratio(cell, self.denominator) for states, cell in rows}

    @property
    def table(self) -> dict[tuple[str, ...], Exact]:
        """The same, in sympy's numbers."""
        return dict(zip(product(*self.scope.values()), self.rationals(), strict=True))

    def by_state(self) -> dict[Any, Exact]:
        """Its `table`, where a lone state needs no tuple."""
        return {key if key[1:] else key[0]: p for key, p in self.table.items()}

    def rationals(self) -> list[Exact]:
        """Each cell over the denominator, in sympy's numbers."""
        import sympy

        whole, total = type(sum(self.cells, self.denominator)) is int, self.denominator
        return [
            sympy.Rational(c, total) if whole else in_sympy(ratio(c, total)) for c in self.cells
        ]

    def restrict(self, given: Mapping[str, str]) -> "Factor":
        """The cells that agree with `given`, over the variables that remain."""
        if given.keys().isdisjoint(self.scope):
            return self
        scope, cells, block = {}, self.cells, len(self.cells)
        for name, states in self.scope.items():
            period, block = block, block // len(states)
            if name not in given:
                scope[name] = states
            elif block == 1:
                cells = cells[states.index(given[name]) :: period]
            else:
                every, cells = cells, []
                for start in range(states.index(given[name]) * block, len(every), period):
                    cells += every[start : start + block]
        return Factor(scope, cells, self.denominator)

    def spread(self, scope: Scope) -> list[int]:
        """The cells laid out over `scope`, repeated along the variables that this factor lacks."""
        own, cells = self.scope, self.cells
        if len(own) > 1 and (order := list(filter(own.__contains__, scope))) != list(own):
            cells = self._reordered(order)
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
        rest = {name: states for name, states in self.scope.items() if name != variable}
        return sum_product([self], rest | self.scope, rest)

    def _reordered(self, order: list[str]) -> list[int]:
        steps, stride = {}, 1
        for name, states in reversed(self.scope.items()):
            steps[name] = range(0, stride * len(states), stride)
            stride *= len(states)
        starts, last = [0], steps[order[-1]]
        cells: list[int] = []
        for name in order[:-1]:
            starts = [start + step for start in starts for step in steps[name]]
        for start in starts:
            cells += self.cells[start : start + last.stop : last.step]
        return cells


def ratio(top: Exact, bottom: Exact = 1) -> Exact:
    """In lowest terms: a Fraction, or a formula if letters remain."""
    if isinstance(top, int | Ratio) and isinstance(bottom, int | Ratio):
        return Fraction(top, bottom)
    from bayeskata.exact.letters import simplified

    return simplified(top, bottom)


def in_sympy(x: Exact) -> Any:
    """The commands keep to Fractions, since sympy is slow to load. Python callers get Rationals."""
    import sympy

    return sympy.Rational(x.numerator, x.denominator) if type(x) is Fraction else x


def multiply(factors: Sequence[Factor], layout: Scope) -> Factor:
    """The product of the factors, whose variables are those of `layout`, in that order."""
    cells, denominator = _products(factors, layout)
    return Factor(layout, list(cells), denominator)


def sum_product(factors: Sequence[Factor], layout: Scope, keep: Scope) -> Factor:
    """The product, summed over the variables of `layout` that come after those of `keep`.

    Each sum takes its terms as they are computed, so the product is never held in memory.
    """
    cells, denominator = _products(factors, layout)
    terms = prod(map(len, list(layout.values())[len(keep) :]))
    return Factor(keep, list(map(sum, zip(*[iter(cells)] * terms, strict=True))), denominator)


def _products(factors: Sequence[Factor], layout: Scope) -> tuple[Iterable[int], int]:
    if len(factors) < 2:
        return (factors[0].spread(layout), factors[0].denominator) if factors else ([1], 1)
    # Small factors first: their product stays small, and so do its integers.
    result, *others, largest = sorted(factors, key=_size)
    for factor in others:
        scope = layout
        if len(factor.scope) < len(layout):
            scope = {n: s for n, s in layout.items() if n in result.scope or n in factor.scope}
        cells = list(map(mul, result.spread(scope), factor.spread(scope)))
        result = Factor(scope, cells, result.denominator * factor.denominator)
    products = map(mul, result.spread(layout), largest.spread(layout))
    return products, result.denominator * largest.denominator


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
