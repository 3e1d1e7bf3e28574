"""Variable elimination: sum each hidden variable out as early as possible, one at a time.

A factor is a pair (variables, table), with one number per combination of their states:

    (("Season", "Net"), {("rainy", "yes"): ..., ("rainy", "no"): ..., ...})
    (("Season",), {("rainy",): ..., ("dry",): ...})    keys are always tuples
    ((), {(): ...})                                    no variable left: a single number

Each key follows the order of its factor's variables. You may choose that order in your results.
A network comes as `parents`, `states` and `tables`, as in the enumeration kata.
"""

from functools import reduce
from math import prod
from typing import Any

from sympy import Rational

from bayeskata.given import normalise

Parents = dict[str, tuple[str, ...]]
States = dict[str, tuple[str, ...]]
Tables = dict[str, dict[tuple[str, ...], dict[str, Rational]]]
Assignment = dict[str, str]
Factor = tuple[tuple[str, ...], dict[tuple[str, ...], Rational]]


def network_factors(parents: Parents, tables: Tables) -> list[Factor]:
    """One factor per table: over the parents, then the variable. This one is written for you."""
    return [
        ((*parents[v], v), {(*key, s): row[s] for key, row in tables[v].items() for s in row})
        for v in tables
    ]


def factor_cells(factor: Factor) -> list[tuple[Assignment, Rational]]:
    """Each cell as ({variable: state, ...}, its number). This one is written for you."""
    variables, table = factor
    return [(dict(zip(variables, key, strict=True)), value) for key, value in table.items()]


def fatou_by_hand() -> dict[str, dict[Any, Rational]]:
    """On paper: P(Disease | chills, positive test) over the year in Dakar.

    Season and Net are each 1/2, and the other tables are those of the lesson.
    Eliminate Temperature, Net, then Season, and type the factor that each one leaves. Then type
    the product of the remaining factors, and the posterior. Use Rational(a, b), in this shape:

        {"Temperature": {"malaria": ..., "flu": ..., "other": ...},
         "Net": {("rainy", "malaria"): ..., ("dry", "malaria"): ..., and four more},
         "Season": {"malaria": ..., ...},
         "product": {"malaria": ..., ...},
         "posterior": {"malaria": ..., ...}}
    """
    raise NotImplementedError


def cheikh_by_hand() -> dict[str, dict[Any, Rational]]:
    """On paper, on your own: P(Puncture | Complaint = yes), with Cheikh's tables from the lesson.

    Eliminate Rain, Jam, then Late, and type the factor that each one leaves. Then type the
    product of the remaining factors, and the posterior. The comments name the keys' variables:

        {"Rain": {"yes": ..., "no": ...},                  # Jam
         "Jam": {("yes", "no"): ..., and three more},      # (Puncture, Late)
         "Late": {"yes": ..., "no": ...},                  # Puncture
         "product": {"yes": ..., "no": ...},               # Puncture
         "posterior": {"yes": ..., "no": ...}}             # Puncture
    """
    raise NotImplementedError


def restrict_factor(factor: Factor, given: Assignment) -> Factor:
    """The cells that agree with the observations in `given`, their numbers unchanged.

    The observed variables leave the factor. `given` may hold variables that the factor lacks.
    """
    raise NotImplementedError


def sum_out(factor: Factor, variable: str) -> Factor:
    """The factor without `variable`, which it holds: cells that differ only by it are added up."""
    raise NotImplementedError


def multiply_factors(first: Factor, second: Factor) -> Factor:
    """The product, over the variables of `first` and those that `second` adds, each once.

    Each cell is the product of the two cells that agree with it. The factors may share any
    number of variables, in any order.
    """
    raise NotImplementedError


def eliminate_variable(factors: list[Factor], variable: str) -> list[Factor]:
    """The list of factors, with those that hold `variable` replaced by a single one.

    That one is their product, with `variable` summed out; the others stay as they are.
    At least one factor holds `variable`.
    Two factors may be equal: both count.
    """
    raise NotImplementedError


def elimination_query(
    variable: str,
    given: Assignment,
    order: list[str],
    parents: Parents,
    states: States,
    tables: Tables,
) -> dict[str, Rational]:
    """P(variable = s | given) for each state s of `variable`, even those of probability 0.

    `given` may be empty, and `variable` is never in it. `order` lists all the hidden variables, to
    be eliminated in that order: the network may be far too large to enumerate.
    Raise ValueError if the observations are impossible, as `normalise` does.
    """
    raise NotImplementedError


def elimination_cost(
    variable: str, given: Assignment, order: list[str], parents: Parents, states: States
) -> int:
    """How many multiplications `elimination_query` needs, found without any table.

    Multiplying k factors into one of n cells costs (k - 1) * n. Count that for each variable of
    `order`, then for the product of the remaining factors. Every factor counts, even one that is
    all ones or has no variable left. Restricting, adding and dividing are free.
    """
    raise NotImplementedError
