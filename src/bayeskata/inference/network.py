"""A Bayesian network, validated when it is built, and the questions that it answers."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from math import prod
from typing import Any

from sympy import Rational

from bayeskata.inference import graph, limits
from bayeskata.inference.elimination import eliminate, possible
from bayeskata.inference.factor import Factor, Scope
from bayeskata.inference.names import assignment, excerpt, unknown, unknown_state, unknown_variable
from bayeskata.inference.paths import disjoint_sets
from bayeskata.inference.tables import Table, as_factor, as_table
from bayeskata.language import Refusal, Text

Given = Mapping[str, Any]

IMPOSSIBLE = Text(
    "The observations are impossible: the evidence {given} has probability 0.",
    "Les observations sont impossibles : {given} a une probabilité de 0.",
)
NO_VARIABLES = Text("The network has no variable.", "Le réseau n’a aucune variable.")
NO_STATES = Text("{name} needs a list of states.", "Il faut à {name} une liste d’états.")
NO_TABLE = Text("{name} has no table.", "{name} n’a pas de table.")
TWICE = Text('{owner} lists "{name}" twice.', "{owner} cite « {name} » deux fois.")
UNKNOWN_PARENT = Text(
    '{owner} has a parent "{name}", which is not a variable.',
    "{owner} a un parent « {name} », qui n’est pas une variable.",
)


class Network:
    """`tables[variable][states of its parents][state]` is a probability. A root's row is `()`.

    The attributes are plain data, with causes before effects. Build a new network to change them.
    """

    def __init__(
        self,
        states: Mapping[str, Sequence[Any]],
        parents: Mapping[str, Sequence[str]],
        tables: Mapping[str, Mapping[Any, Any]],
    ) -> None:
        self.states, self.parents = checked_graph(states, parents)
        for name in tables.keys() - states.keys():
            raise unknown_variable(name, states)
        self.factors: dict[str, Factor] = {}
        for name, own in self.states.items():
            if name not in tables:
                raise Refusal(NO_TABLE.format(name=excerpt(name)))
            causes = {cause: self.states[cause] for cause in self.parents[name]}
            self.factors[name] = as_factor(name, own, causes, tables[name])
        self._children = graph.children(self.parents)
        self._with_zeros = [name for name, factor in self.factors.items() if 0 in factor.cells]

    @cached_property
    def tables(self) -> dict[str, Table]:
        return {name: as_table(factor) for name, factor in self.factors.items()}

    def __repr__(self) -> str:
        return f"<Network of {', '.join(map(str, self.states))}>"

    def query(self, variable: str, given: Given | None = None) -> dict[str, Rational]:
        """P(variable | given). Observations of probability 0 are refused."""
        given = given or {}
        self.check(given, variable)
        # Whatever is not an ancestor of the question sums to 1, and can be left out.
        needed = graph.reachable(self.parents, [variable, *given])
        fixed = {n: state for n, state in self._certain.items() if n != variable} | dict(given)
        linked = self._linked(variable, fixed, needed)
        # The other tables cancel out when we normalise, unless they make the evidence 0.
        risky = [name for name in self._with_zeros if name in needed and name not in linked]
        weights = [0]
        if not risky or possible(self._restricted(risky, fixed)):
            weights = eliminate(self._restricted(linked, fixed), variable).cells
        total = sum(weights)
        if not total:
            raise Refusal(IMPOSSIBLE.format(given=assignment(given.items())))
        states = self.states[variable]
        if variable in given:
            weights = [int(state == given[variable]) for state in states]
        return {state: Rational(w, total) for state, w in zip(states, weights, strict=True)}

    def probability(self, given: Given) -> Rational:
        """The probability that these variables are all in these states."""
        self.check(given)
        needed = graph.reachable(self.parents, given)
        result = eliminate(self._restricted(filter(needed.__contains__, self.states), given))
        return Rational(result.cells[0], result.denominator)

    def separated(self, x: graph.Names, y: graph.Names, given: graph.Names = ()) -> bool:
        """Whether `given` d-separates x from y. Each is one variable, or several."""
        return graph.open_path(self.parents, *disjoint_sets(self.parents, x, y, given)) is None

    def blanket(self, variable: str) -> set[str]:
        """The Markov blanket: parents, children, and the children's other parents."""
        self.check({}, variable)
        return graph.blanket(self.parents, variable)

    @property
    def free_parameters(self) -> int:
        return sum(map(self.parameters, self.states))

    def parameters(self, variable: str) -> int:
        """The free parameters of one table: rows × (states − 1)."""
        rows = prod(len(self.states[cause]) for cause in self.parents[variable])
        return rows * (len(self.states[variable]) - 1)

    def check(self, given: Given, *variables: str) -> None:
        """Refuse a variable or a state that the network does not have."""
        for name in (*variables, *given):
            if name not in self.states:
                raise unknown_variable(name, self.states)
        for name, state in given.items():
            if state not in self.states[name]:
                raise unknown_state(name, state, self.states[name])

    @cached_property
    def _certain(self) -> dict[str, Any]:
        """The variables that can be in only one state, and so are as good as observed."""
        certain: dict[str, Any] = {}
        for name in self._with_zeros:
            cells, states = self.factors[name].restrict(certain).cells, self.states[name]
            reached = [state for i, state in enumerate(states) if any(cells[i :: len(states)])]
            if len(reached) == 1:
                certain[name] = reached[0]
        return certain

    def _restricted(self, names: Iterable[str], given: Given) -> list[Factor]:
        return [self.factors[name].restrict(given) for name in names]

    def _linked(self, variable: str, given: Given, needed: set[str]) -> dict[str, None]:
        """The tables that reach `variable` through variables that are not observed."""
        linked: dict[str, None] = {}
        frontier = [] if variable in given else [variable]
        seen = {variable, *given}
        for name in frontier:
            for table in (name, *self._children[name]):
                if table in needed and table not in linked:
                    linked[table] = None
                    frontier += [other for other in self.factors[table].scope if other not in seen]
                    seen.update(self.factors[table].scope)
        return linked


def checked_graph(
    states: Mapping[str, Sequence[Any]], parents: Mapping[str, Sequence[str]]
) -> tuple[Scope, dict[str, tuple[str, ...]]]:
    """The states and the parents as tuples, causes first, if they make a graph of allowed size."""
    if not states:
        raise Refusal(NO_VARIABLES)
    limits.VARIABLES.check(len(states))
    for name in parents.keys() - states.keys():
        raise unknown_variable(name, states)
    causes = {name: graph.several(parents.get(name, ())) for name in states}
    for name, own in states.items():
        if not own or isinstance(own, str):
            raise Refusal(NO_STATES.format(name=excerpt(name)))
        for listed in (own, causes[name]):
            if len(set(listed)) < len(listed):
                [(repeated, _)] = Counter(listed).most_common(1)
                raise Refusal(TWICE.format(owner=excerpt(name), name=excerpt(repeated)))
        for cause in causes[name]:
            if cause not in states:
                raise unknown(UNKNOWN_PARENT, cause, states, name)
    order = graph.topological(causes)
    limits.ENTRIES.check(sum(prod(len(states[v]) for v in (name, *causes[name])) for name in order))
    return {name: tuple(states[name]) for name in order}, {name: causes[name] for name in order}
