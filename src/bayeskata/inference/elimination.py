"""Variable elimination: planned on the scopes, checked against the limits, and only then run."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from bayeskata.inference import limits
from bayeskata.inference.factor import Factor, Scope, multiply
from bayeskata.inference.order import min_fill


class Bucket(NamedTuple):
    """The factors multiplied at one step, by number. Its result takes the next free number."""

    variable: str | None  # None for the last bucket, which sums nothing out
    inputs: list[int]
    scope: Scope  # of the product, in the order of elimination

    @property
    def cells(self) -> int:
        return prod(map(len, self.scope.values()))

    @property
    def cost(self) -> int:
        """Multiplying k factors into n cells takes (k − 1) × n multiplications."""
        return max(len(self.inputs) - 1, 0) * self.cells


def plan(factors: Sequence[Factor], keep: str | None, first: Sequence[str] = ()) -> list[Bucket]:
    """A bucket for each variable but `keep`, those in `first` first; then one for what is left."""
    states = {name: own for factor in factors for name, own in factor.scope.items()}
    order = min_fill([factor.scope for factor in factors], keep, first)
    turn = dict.fromkeys(states, len(order)) | {name: i for i, name in enumerate(order)}
    buckets = [Bucket(name, [], {}) for name in [*order, None]]
    names: list[set[str]] = [set() for _ in buckets]

    def place(number: int, scope: Sequence[str] | Scope) -> None:
        earliest = min(map(turn.__getitem__, scope), default=len(order))
        buckets[earliest].inputs.append(number)
        names[earliest].update(scope)

    for number, factor in enumerate(factors):
        place(number, factor.scope)
    for step, bucket in enumerate(buckets):
        scope = sorted(names[step], key=turn.__getitem__)
        bucket.scope.update({name: states[name] for name in scope})
        if bucket.variable is not None:
            place(len(factors) + step, scope[1:])
    return buckets


def check_size(factors: Sequence[Factor], buckets: Sequence[Bucket]) -> None:
    cells = [bucket.cells for bucket in buckets]
    limits.FACTOR_CELLS.check(max(cells))
    limits.MULTIPLICATIONS.check(sum(bucket.cost for bucket in buckets))
    bits = [factor.denominator.bit_length() for factor in factors]
    for bucket, size in zip(buckets, cells, strict=True):
        bits.append(sum([bits[number] for number in bucket.inputs]))
        limits.check_digits(bits[-1], size)


def eliminate(factors: Sequence[Factor], keep: str | None = None) -> Factor:
    """The product of the factors, summed over every variable but `keep`."""
    buckets = plan(factors, keep)
    check_size(factors, buckets)
    live = dict(enumerate(factors))
    for number, (variable, inputs, scope) in enumerate(buckets, len(factors)):
        product = multiply([live.pop(i) for i in inputs], scope)
        live[number] = product if variable is None else product.sum_out(variable)
    return product
