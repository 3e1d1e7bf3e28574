"""Counting parameters: how many numbers a model needs, with and without a graph.

A parameter is free if it cannot be deduced from the others. A network comes as two dictionaries:

    parents = {"Rain": (), "Jam": ("Rain",)}
    states = {"Rain": ("yes", "no"), "Jam": ("none", "light", "heavy")}
"""

from itertools import product
from math import prod

Parents = dict[str, tuple[str, ...]]
States = dict[str, tuple[str, ...]]


def boolean_parameters(n: int) -> int:
    """The number of free parameters in the full joint table of `n` yes/no variables."""
    return 2**n - 1


def full_table_parameters(states: States) -> int:
    """The number of free parameters in the full joint table of these variables.

    A variable may have any number of states, from one upwards.
    """
    return prod(len(states[variable]) for variable in states) - 1


def table_rows(variable: str, parents: Parents, states: States) -> list[tuple[str, ...]]:
    """The rows of the table of `variable`, in any order.

    A row is a tuple with one state for each parent, in the order of `parents[variable]`.
    A variable with no parent has a single row, the empty tuple: the result is then `[()]`.
    """
    choices = [states[parent] for parent in parents[variable]]
    return list(product(*choices))


def table_parameters(variable: str, parents: Parents, states: States) -> int:
    """The number of free parameters in the table of `variable`, P(variable | its parents)."""
    return len(table_rows(variable, parents, states)) * (len(states[variable]) - 1)


def network_parameters(parents: Parents, states: States) -> int:
    """The number of free parameters in the whole network."""
    return sum(table_parameters(variable, parents, states) for variable in parents)


def symptom_parameters(diseases: int, symptoms: int) -> int:
    """The number of free parameters in a network of one disease and its symptoms.

    The variable Disease has `diseases` states and no parent. It is the only parent of each of
    the `symptoms` other variables, which are all yes/no. There may be no symptom at all.
    """
    return (diseases - 1) + symptoms * diseases


def causes_first(parents: Parents) -> list[str]:
    """All the variables, each once, in an order where every variable comes after its parents.

    `parents` lists them in no particular order. If several orders are right, any will do.
    Raise ValueError if there is none, that is if the arrows form a cycle.
    """
    order: list[str] = []
    while len(order) < len(parents):
        waiting = [variable for variable in parents if variable not in order]
        ready = [v for v in waiting if all(parent in order for parent in parents[v])]
        if not ready:
            raise ValueError("the arrows form a cycle")
        order += ready
    return order
