"""Variable elimination."""

from collections.abc import Iterator, Sequence

from bayeskata.inference.factor import Factor, multiply
from bayeskata.inference.order import min_fill


def eliminate(factors: Sequence[Factor], keep: str | None = None) -> Factor:
    """The product of the factors, summed over every variable but `keep`."""
    scope = {name: states for factor in factors for name, states in factor.scope.items()}
    sizes = {name: len(states) for name, states in scope.items()}
    order = min_fill([f.scope for f in factors], sizes, [name for name in scope if name != keep])
    left = list(factors)
    for name in order:
        bucket = [factor for factor in left if name in factor.scope]
        left = [factor for factor in left if name not in factor.scope]
        left.append(multiply(bucket, {name: scope[name]} | scope).sum_out(name))
    return multiply(left, scope)
