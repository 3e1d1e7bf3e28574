"""Inference by enumeration: any question about a network is a sum of products of its tables.

A network comes as three dictionaries, and a world gives a state to every variable:

    parents["Disease"]                               ("Season", "Net")
    states["Disease"]                                ("malaria", "flu", "other")
    tables["Disease"][("rainy", "no")]["malaria"]    P(malaria | rainy, no net)
    tables["Season"][()]["rainy"]                    P(rainy)
"""

from itertools import product
from math import prod

from sympy import Rational

from bayeskata.given import normalise

Parents = dict[str, tuple[str, ...]]
States = dict[str, tuple[str, ...]]
Tables = dict[str, dict[tuple[str, ...], dict[str, Rational]]]
Assignment = dict[str, str]  # a state for some variables: {"Season": "rainy"}


def table_entry(variable: str, world: Assignment, parents: Parents, tables: Tables) -> Rational:
    """P(variable | its parents), with each of them in the state that it has in `world`.

    `world` gives a state to every variable, in no particular order. The key of a row is the
    tuple of the parents' states, in the order of `parents[variable]`; with no parent it is `()`.
    """
    row = tuple(world[parent] for parent in parents[variable])
    return tables[variable][row][world[variable]]


def world_probability(world: Assignment, parents: Parents, tables: Tables) -> Rational:
    """The joint probability of `world`, which gives a state to every variable."""
    return prod(table_entry(variable, world, parents, tables) for variable in parents)


def matching_worlds(event: Assignment, states: States) -> list[Assignment]:
    """All the worlds that agree with `event`, each once, in any order.

    `event` gives a state to some of the variables: perhaps none, perhaps all.
    A world is a dictionary that gives a state to every variable, those of `event` included.
    """
    choices = [[event[v]] if v in event else states[v] for v in states]
    return [dict(zip(states, choice, strict=True)) for choice in product(*choices)]


def event_probability(
    event: Assignment, parents: Parents, states: States, tables: Tables
) -> Rational:
    """P(event), where `event` gives a state to some of the variables: perhaps none, perhaps all.

    It is 0 if the event is impossible.
    """
    return sum(world_probability(w, parents, tables) for w in matching_worlds(event, states))


def enumeration_query(
    variable: str, given: Assignment, parents: Parents, states: States, tables: Tables
) -> dict[str, Rational]:
    """P(variable = s | given) for each state s of `variable`, even those of probability 0.

    `given` holds the observations. It may be empty, and `variable` is never in it.
    Raise ValueError if the observations are impossible, as `normalise` does.
    """
    events = {state: given | {variable: state} for state in states[variable]}
    return normalise({s: event_probability(events[s], parents, states, tables) for s in events})


def enumeration_cost(given: Assignment, states: States) -> int:
    """How many multiplications `enumeration_query` makes in all, with these observations.

    Count every world that it visits, for all the states of the query variable together.
    A product of k numbers takes k - 1 multiplications; additions and divisions are free.
    """
    worlds = prod(len(states[variable]) for variable in states if variable not in given)
    return worlds * (len(states) - 1)


def independent_given(
    x: str, y: str, known: list[str], parents: Parents, states: States, tables: Tables
) -> bool:
    """Whether these tables make `x` and `y` independent given the variables in `known`.

    That is, whether P(x, y | z) = P(x | z) P(y | z) for all the states of `x` and `y`, and for
    every way z of giving states to the `known` variables. Skip any z that is impossible.
    `known` may be empty; it holds neither `x` nor `y`, which are different.
    """

    def p(event: Assignment) -> Rational:
        return event_probability(event, parents, states, tables)

    for z in matching_worlds({}, {v: states[v] for v in known}):
        for a, b in product(states[x], states[y]):
            # Both sides multiplied by P(z)²: an impossible z gives 0 = 0.
            if p(z | {x: a, y: b}) * p(z) != p(z | {x: a}) * p(z | {y: b}):
                return False
    return True
