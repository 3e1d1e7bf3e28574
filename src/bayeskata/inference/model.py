"""What can be asked about: variables with a joint distribution, which some factors multiply to."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from math import prod
from typing import TYPE_CHECKING, Any, Self

from bayeskata import inference
from bayeskata.exact.write import Exact
from bayeskata.inference import limits
from bayeskata.inference.elimination import eliminate, plan
from bayeskata.inference.events import Event, Is, indicators, written
from bayeskata.inference.factor import Factor, Scope, in_sympy, multiply, ratio
from bayeskata.inference.names import excerpt, folded, listing, unknown_state, unknown_variable
from bayeskata.language import Refusal, Text

if TYPE_CHECKING:
    from bayeskata.inference.posterior import Posterior

Given = Mapping[str, Any]

IMPOSSIBLE = Text(
    "The observations are impossible: the evidence {given} has probability 0.",
    "Les observations sont impossibles : {given} a une probabilité de 0.",
)
A_STATE = Text(
    '"{name}" is a state, not a variable. Write it with its variable: {events}',
    "« {name} » est un état, et non une variable. Écrivez-le avec sa variable : {events}",
)


class Impossible(Refusal):
    """What is given has probability 0."""


def impossible(given: Iterable[Event]) -> Impossible:
    return Impossible(IMPOSSIBLE.format(given=written(given)))


class Model(ABC):
    """A network, or a joint table. `query` and `probability` give sympy's numbers.

    The other methods give Fractions, and take `extra` factors to multiply the model by: those of
    an event, or likelihoods.
    """

    states: Scope
    letters: tuple[str, ...] = ()  # in its tables
    synonyms: Mapping[str, str] = {}  # its names in the other language, which it also answers to

    def query(self, variable: str, given: Given | None = None) -> "Posterior":
        """P(variable | given). Observations of probability 0 are refused."""
        given = given or {}
        model = self.worded_like([variable, *given, *given.values()]) if self.synonyms else self
        return inference.Posterior(model, model.variable(variable), model.observations(given))

    def probability(self, given: Given) -> Exact:
        """The probability that these variables are all in these states."""
        return in_sympy(self.chance(self.observations(given)))

    def distribution(
        self, keep: Sequence[str], given: Given, extra: Sequence[Factor] = ()
    ) -> Factor:
        """P(keep | given), as a table."""
        free = [name for name in keep if name not in given]
        result = self.summed(self.deciding(free, given, extra), free)
        if not (total := sum(result.cells)):
            raise impossible(map(Is._make, given.items()))
        if len(free) < len(keep):
            seen = indicators(
                [Is(name, given[name]) for name in keep if name in given], self.states
            )
            result = multiply([result, *seen], {name: self.states[name] for name in keep})
        return Factor(result.scope, result.cells, total)

    def chance(self, given: Given, extra: Sequence[Factor] = ()) -> Exact:
        """P(given)."""
        result = self.summed(self.joint((), given, extra), ())
        return ratio(result.cells[0], result.denominator)

    def joint(self, keep: Sequence[str], given: Given, extra: Sequence[Factor]) -> list[Factor]:
        """Factors that multiply and sum to P(keep, given)."""
        weighed = (name for factor in extra for name in factor.scope if name in self.states)
        factors = [*self.covering([*keep, *given, *weighed]), *extra]
        return [factor.restrict(given) for factor in factors]

    def deciding(self, keep: Sequence[str], given: Given, extra: Sequence[Factor]) -> list[Factor]:
        """The same, but for a constant that is not 0."""
        return self.joint(keep, given, extra)

    @abstractmethod
    def covering(self, variables: Iterable[str]) -> list[Factor]:
        """Factors whose product is the joint distribution of these variables, among others."""

    def summed(self, factors: Sequence[Factor], keep: Sequence[str]) -> Factor:
        if self.letters:
            _check_terms(factors, keep)
        return eliminate(factors, keep)

    def variable(self, name: str) -> str:
        """The variable of that name. An unknown one is refused."""
        if name in self.states:
            return name
        if len(found := self._resembling(name, self.states)) == 1:
            return str(found[0])
        events = [
            f"{variable}={state}"
            for variable, states in self.states.items()
            for state in self._resembling(name, states)
        ]
        if events and not found:
            raise Refusal(A_STATE.format(name=excerpt(name), events=listing(events)))
        raise unknown_variable(name, self._in_both(self.states))

    def state(self, variable: str, name: Any) -> Any:
        if name in self.states[variable]:
            return name
        if len(found := self._resembling(name, self.states[variable])) == 1:
            return found[0]
        raise unknown_state(variable, name, self._in_both(self.states[variable]))

    def observations(self, given: Given) -> dict[str, Any]:
        found = {}
        for name, state in given.items():
            if state not in self.states.get(name, ()):
                name = self.variable(name)
                state = self.state(name, state)
            found[name] = state
        return found

    def in_language(self, lang: str) -> Self:
        """Under its English or its French names, if it has both."""
        return self

    def worded_like(self, names: Iterable[object]) -> Self:
        """Under the names of the language that these are in."""
        return self

    def _resembling(self, typed: object, names: Iterable[Any]) -> list[Any]:
        """Those that it spells in either language, whatever the accents and the case."""
        plain = folded(typed)
        return [n for n in names if plain in (folded(n), folded(self.synonyms.get(n, n)))]

    def _in_both(self, names: Collection[str]) -> list[str]:
        return [*names, *filter(None, map(self.synonyms.get, names))]

    def _find_letters(self, factors: Iterable[Factor]) -> None:
        if tables := [f.cells for f in factors if set(map(type, f.cells)) != {int}]:
            from bayeskata.exact.letters import unify

            self.letters = unify(tables)


def _check_terms(factors: Sequence[Factor], keep: Sequence[str]) -> None:
    """A term of the result takes one term from each factor, and has some power of each letter."""
    choices, degrees = 1, Counter[int]()
    for factor in factors:
        cells: list[Any] = factor.cells
        if terms := {powers for cell in cells if type(cell) is not int for powers in cell}:
            choices *= 1 + sum(map(any, terms))
            degrees.update(dict(enumerate(map(max, zip(*terms, strict=True)))))
    limits.POWER.check(max(degrees.values(), default=0))
    most = min(choices, prod(degree + 1 for degree in degrees.values()))
    limits.TERMS.check(most)
    if most > 1:
        limits.TERM_PRODUCTS.check(most * sum(bucket.cost for bucket in plan(factors, keep)))
