"""A Bayesian network, validated when it is built, and the questions that it answers."""

from collections.abc import Iterable, Mapping
from math import prod
from typing import Any

from sympy import Rational

from bayeskata.inference import graph
from bayeskata.inference.elimination import eliminate
from bayeskata.inference.factor import Factor
from bayeskata.inference.tables import as_factor, checked
from bayeskata.language import Refusal, Text


class Network:
    def __init__(self, states: Any, parents: Any, tables: Any) -> None:
        order = graph.topological({name: parents.get(name, ()) for name in states})
        self.states = {name: tuple(states[name]) for name in order}
        self.parents = {name: tuple(parents.get(name, ())) for name in order}
        self.tables = {}
        self.factors = {}
        for name in order:
            causes = {cause: self.states[cause] for cause in self.parents[name]}
            self.tables[name] = checked(name, self.states[name], causes, tables[name])
            self.factors[name] = as_factor(causes | {name: self.states[name]}, self.tables[name])

    def query(self, variable: str, given: Mapping[str, str] | None = None) -> dict[str, Rational]:
        weights = {s: self.probability({**(given or {}), variable: s}) * int((given or {}).get(variable, s) == s) for s in self.states[variable]}
        total = sum(weights.values())
        if not total:
            raise Refusal(Text("The observations have probability 0."))
        return {s: w / total for s, w in weights.items()}

    def probability(self, assignment: Mapping[str, str]) -> Rational:
        needed = graph.reachable(self.parents, assignment)
        total = eliminate([f.restrict(assignment) for n, f in self.factors.items() if n in needed])
        return Rational(total.cells[0], total.denominator)

    def separated(self, x: str, y: str, given: Iterable[str] = ()) -> bool:
        return graph.open_path(self.parents, [x], [y], set(given)) is None

    def blanket(self, variable: str) -> set[str]:
        return graph.blanket(self.parents, variable)

    @property
    def free_parameters(self) -> int:
        return sum(len(self.tables[n]) * (len(s) - 1) for n, s in self.states.items())
