"""Elimination as it is done by hand: nothing pruned, every table kept, every cost counted."""

from collections.abc import Sequence
from functools import cached_property
from math import prod
from typing import Any, NamedTuple

from bayeskata.exact.write import Exact
from bayeskata.inference.elimination import check_size, plan
from bayeskata.inference.factor import Factor, multiply
from bayeskata.inference.graph import Names, several
from bayeskata.inference.model import Given
from bayeskata.inference.names import excerpt
from bayeskata.inference.network import Network
from bayeskata.language import Refusal, Text

NOT_HIDDEN = Text(
    "{name} cannot be eliminated: it is in the question, or it is observed.",
    "On ne peut pas éliminer {name} : elle figure dans la question, ou elle est observée.",
)
TWICE = Text("The order names {name} twice.", "L’ordre cite {name} deux fois.")


class SumOut(NamedTuple):
    """`inputs` are multiplied into `product`, and summing `variable` out leaves `result`."""

    variable: str | None
    inputs: tuple[Factor, ...]
    product: Factor
    result: Factor
    cost: int


class Elimination:
    """The costs come from the plan alone. The tables are computed when first asked for."""

    def __init__(
        self, network: Network, kept: Sequence[str], given: Given, order: Sequence[str]
    ) -> None:
        self.network, self.kept, self.given = network, tuple(kept), given
        self.distribution = network.distribution(kept, given)
        # One for each table of the network, with the observations fixed.
        self.factors = tuple(factor.restrict(given) for factor in network.factors.values())
        self.buckets = tuple(plan(self.factors, kept, order))

    @property
    def variable(self) -> str:
        return self.kept[0]

    @cached_property
    def posterior(self) -> dict[Any, Exact]:
        """By state; or with several variables kept, by tuple of states."""
        return self.distribution.by_state()

    @property
    def order(self) -> tuple[str, ...]:
        return tuple(bucket.variable for bucket in self.buckets if bucket.variable is not None)

    @property
    def steps(self) -> list[SumOut]:
        """One for each variable eliminated."""
        return self._all_steps[:-1]

    @property
    def last(self) -> SumOut:
        """The product of the factors that remain, which is P(kept, given)."""
        return self._all_steps[-1]

    @cached_property
    def evidence(self) -> Exact:
        return self.network.probability(self.given)

    @property
    def cost(self) -> int:
        return sum(bucket.cost for bucket in self.buckets)

    @property
    def enumeration_terms(self) -> int:
        return prod(len(own) for name, own in self.network.states.items() if name not in self.given)

    @property
    def enumeration_cost(self) -> int:
        return self.enumeration_terms * (len(self.factors) - 1)

    @cached_property
    def _all_steps(self) -> list[SumOut]:
        check_size(self.factors, self.buckets)
        factors, steps = list(self.factors), []
        for bucket in self.buckets:
            inputs = tuple(factors[number] for number in bucket.inputs)
            layout = {n: own for n, own in self.network.states.items() if n in bucket.scope}
            whole = multiply(inputs, layout)
            factors.append(whole if bucket.variable is None else whole.sum_out(bucket.variable))
            steps.append(SumOut(bucket.variable, inputs, whole, factors[-1], bucket.cost))
        return steps


def trace(
    network: Network,
    variable: Names,
    given: Given | None = None,
    order: Sequence[str] | None = None,
) -> Elimination:
    """The working of P(variable | given). Variables that `order` leaves out are eliminated last."""
    kept = [network.variable(name) for name in several(variable)]
    given, order = network.observations(given or {}), [*map(network.variable, several(order or ()))]
    for place, name in enumerate(order):
        if name in kept or name in given:
            raise Refusal(NOT_HIDDEN.format(name=excerpt(name)))
        if name in order[:place]:
            raise Refusal(TWICE.format(name=excerpt(name)))
    return Elimination(network, kept, given, order)
