"""A Bayesian network, validated when it is built, and the bare graph under it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from math import prod
from typing import TYPE_CHECKING, Any, Self

from bayeskata.inference import graph, limits
from bayeskata.inference.elimination import possible
from bayeskata.inference.factor import Factor, Scope
from bayeskata.inference.graph import Names, several
from bayeskata.inference.model import Given, Model
from bayeskata.inference.names import excerpt, folded, unknown, unknown_variable
from bayeskata.inference.tables import Table, as_factor, as_table
from bayeskata.language import Refusal, Text

if TYPE_CHECKING:
    from bayeskata.inference.paths import Separation

YES_NO = ("yes", "no")

NO_VARIABLES = Text("The network has no variable.", "Le réseau n’a aucune variable.")
NO_STATES = Text("{name} needs a list of states.", "Il faut à {name} une liste d’états.")
NO_TABLE = Text("{name} has no table.", "{name} n’a pas de table.")
TWICE = Text('{owner} lists "{name}" twice.', "{owner} cite « {name} » deux fois.")
UNKNOWN_PARENT = Text(
    '{owner} has a parent "{name}", which is not a variable.',
    "{owner} a un parent « {name} », qui n’est pas une variable.",
)


class Graph:
    """Arrows with no tables: `parents` has causes before effects. Each variable has two states."""

    def __init__(self, parents: Mapping[str, Sequence[str]]) -> None:
        self.states, self.parents = checked_graph(dict.fromkeys(parents, YES_NO), parents)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {', '.join(map(str, self.states))}>"

    def separation(self, x: Names, y: Names, given: Names = ()) -> "Separation":
        """Whether `given` d-separates x from y, with the paths. Each is a variable, or several."""
        from bayeskata.inference.paths import separation

        parents, sets = self._worded(x, y, given)
        return separation(parents, *sets)

    def separated(self, x: Names, y: Names, given: Names = ()) -> bool:
        from bayeskata.inference.paths import disjoint_sets

        parents, sets = self._worded(x, y, given)
        return graph.open_path(parents, *disjoint_sets(parents, *sets)) is None

    def explain_separation(
        self, x: Names, y: Names, given: Names = (), names: Mapping[Any, object] | None = None
    ) -> Any:
        from bayeskata.inference import display

        return display.explain(self.separation(x, y, given), names)

    def blanket(self, variable: str) -> set[str]:
        """The Markov blanket: parents, children, and the children's other parents."""
        parents, [[variable]] = self._worded([variable])
        if variable not in parents:
            raise unknown_variable(variable, parents)
        return graph.blanket(parents, variable)

    @property
    def free_parameters(self) -> int:
        return sum(map(self.parameters, self.states))

    def parameters(self, variable: str) -> int:
        """The free parameters of one table: rows × (states − 1)."""
        rows = prod(len(self.states[cause]) for cause in self.parents[variable])
        return rows * (len(self.states[variable]) - 1)

    def draw(self, **options: Any) -> Any:
        """The graph as a picture, with `.svg()`. Options: `names`, `observed`, `highlighted`."""
        from bayeskata.inference import display

        return display.draw(self.parents, **options)

    def _repr_markdown_(self) -> str:
        from bayeskata.inference import display

        return display.explain(self).markdown()

    def _ipython_display_(self) -> None:
        from bayeskata.inference import display

        display.in_notebook(self)

    def _worded(self, *sets: Names) -> tuple[graph.Parents, list[tuple[str, ...]]]:
        """The arrows and these sets of variables, under the same names."""

        def spelt(typed: str) -> str:
            if typed in self.parents:
                return typed
            alike = [name for name in self.parents if folded(name) == folded(typed)]
            return alike[0] if len(alike) == 1 else typed

        return self.parents, [tuple(map(spelt, several(names))) for names in sets]


class Network(Graph, Model):
    """`tables[variable][states of its parents][state]` is a probability. A root's row is `()`.

    The attributes are plain data, with causes before effects. Build a new network to change them.
    With `french`, the French for each of its English names, it answers to both.
    """

    def __init__(
        self,
        states: Mapping[str, Sequence[Any]],
        parents: Mapping[str, Sequence[str]],
        tables: Mapping[str, Mapping[Any, Any]],
        *,
        french: Mapping[str, str] | None = None,
    ) -> None:
        self.states, self.parents = checked_graph(states, parents)
        check_entries(self.states, self.parents)
        if strangers := tables.keys() - states.keys():
            raise unknown_variable(strangers.pop(), states)
        self.factors: dict[str, Factor] = {}
        for name, own in self.states.items():
            if name not in tables:
                raise Refusal(NO_TABLE.format(name=excerpt(name)))
            causes = {cause: self.states[cause] for cause in self.parents[name]}
            self.factors[name] = as_factor(name, own, causes, tables[name])
        self._find_letters(self.factors.values())
        self._children = graph.children(self.parents)
        self._with_zeros = [name for name, factor in self.factors.items() if 0 in factor.cells]
        self.synonyms, self._language = french or {}, "en"

    @cached_property
    def tables(self) -> dict[str, Table]:
        return {name: as_table(factor.table) for name, factor in self.factors.items()}

    def covering(self, variables: Iterable[str]) -> list[Factor]:
        # Whatever is not an ancestor of the question sums to 1, and can be left out.
        needed = graph.reachable(self.parents, variables)
        return [factor for name, factor in self.factors.items() if name in needed]

    def deciding(self, keep: Sequence[str], given: Given, extra: Sequence[Factor]) -> list[Factor]:
        if extra or self.letters:
            return self.joint(keep, given, extra)
        needed = graph.reachable(self.parents, [*keep, *given])
        fixed = {**self._certain, **given}
        for name in keep:
            fixed.pop(name, None)
        linked = self._linked(keep, fixed, needed)
        factors = self._restricted(linked, fixed)
        # The other tables cancel out when we normalise, unless they make the evidence 0.
        risky = [name for name in self._with_zeros if name in needed and name not in linked]
        if risky and not possible(self._restricted(risky, fixed)):
            factors.append(Factor({}, [0]))
        return factors

    def in_language(self, lang: str) -> Self:
        return self._translation if self.synonyms and lang != self._language else self

    def worded_like(self, names: Iterable[object]) -> Self:
        if not self.synonyms:
            return self
        others = [name for name in names if name not in self.synonyms]
        foreign = [*others, *map(folded, others)]
        return self if self._foreign.isdisjoint(foreign) else self._translation

    @cached_property
    def _foreign(self) -> set[str]:
        """The names that only the other language has."""
        theirs = set(self.synonyms.values())
        return theirs | set(map(folded, theirs)) - set(map(folded, self.synonyms))

    @cached_property
    def _translation(self) -> Self:
        def said(names: Iterable[str]) -> tuple[str, ...]:
            return tuple(self.synonyms.get(name, name) for name in names)

        states, parents, tables = {}, {}, {}
        for name, old in zip(said(self.states), self.states, strict=True):
            states[name], parents[name] = said(self.states[old]), said(self.parents[old])
            tables[name] = as_table(
                {said(key): p for key, p in self.factors[old].fractions.items()}
            )
        other = type(self)(states, parents, tables)
        other.synonyms = {new: old for old, new in self.synonyms.items()}
        other._language, other._translation = "fr", self
        return other

    def _worded(self, *sets: Names) -> tuple[graph.Parents, list[tuple[str, ...]]]:
        groups = list(map(several, sets))
        network = self.worded_like(name for group in groups for name in group)
        return network.parents, [tuple(map(network.variable, group)) for group in groups]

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

    def _linked(self, keep: Sequence[str], given: Given, needed: set[str]) -> dict[str, None]:
        """The tables that reach the variables to `keep` through some that are not observed."""
        linked: dict[str, None] = {}
        frontier, seen = list(keep), {*keep, *given}
        for name in frontier:
            for table in (name, *self._children[name]):
                if table in needed and table not in linked:
                    linked[table] = None
                    for other in self.factors[table].scope:
                        if other not in seen:
                            seen.add(other)
                            frontier.append(other)
        return linked


def checked_graph(
    states: Mapping[str, Sequence[Any]], parents: Mapping[str, Sequence[str]]
) -> tuple[Scope, dict[str, tuple[str, ...]]]:
    """The states and the parents as tuples, causes first, if they make a graph of allowed size."""
    if not states:
        raise Refusal(NO_VARIABLES)
    limits.VARIABLES.check(len(states))
    if strangers := parents.keys() - states.keys():
        raise unknown_variable(strangers.pop(), states)
    causes = {name: graph.several(parents.get(name, ())) for name in states}
    for name, own in states.items():
        if not own or isinstance(own, str):
            raise Refusal(NO_STATES.format(name=excerpt(name)))
        for listed in (own, causes[name]):
            if len(set(listed)) < len(listed):
                [(repeated, _)] = Counter(listed).most_common(1)
                raise Refusal(TWICE.format(owner=excerpt(name), name=excerpt(repeated)))
        if missing := [cause for cause in causes[name] if cause not in states]:
            raise unknown(UNKNOWN_PARENT, missing[0], states, name)
    order = graph.topological(causes)
    return {name: tuple(states[name]) for name in order}, {name: causes[name] for name in order}


def check_entries(states: Scope, parents: graph.Parents) -> None:
    limits.ENTRIES.check(sum(prod(len(states[v]) for v in (n, *parents[n])) for n in states))
