"""The joint table: one probability for each way that things can turn out.

A table is a dictionary: table["flu", "chills"] is P(flu, chills). Every combination has its
cell, even at 0. `axis` is a position in the keys: 0 for the first variable, 1 for the second.

Compute with exact numbers: Rational(4, 5), never 0.8 or 4 / 5.
"""

from typing import TYPE_CHECKING

from sympy import Rational

if TYPE_CHECKING:
    from pandas import DataFrame

Distribution = dict[str, Rational]  # P(x) for each value x; adds up to 1
Table = dict[tuple[str, ...], Rational]  # P(a, b) for each pair (a, b); adds up to 1


def product_rule(p_a: Rational, p_b_given_a: Rational) -> Rational:
    """P(a, b), the probability that both happen, from P(a) and P(b | a)."""
    return p_a * p_b_given_a


def table_from_rows(first: Distribution, rows: dict[str, Distribution]) -> Table:
    """The table of P(a, b), with a key (a, b) for each value a and each value b.

    `first[a]` is P(a) and `rows[a][b]` is P(b | a).
    """
    return {(a, b): product_rule(first[a], rows[a][b]) for a in first for b in rows[a]}


def table_from_counts(counts: dict[tuple[str, ...], int]) -> Table:
    """The table, with the same keys, from how many times each combination was seen.

    Raise ValueError if nothing was counted.
    """
    total = sum(counts.values())
    if total == 0:
        raise ValueError("nothing was counted")
    return {cell: Rational(count, total) for cell, count in counts.items()}


def marginal(table: Table, axis: int) -> Distribution:
    """The distribution of the variable at position `axis`, whatever the other one does.

    Values of probability 0 stay in the result.
    """
    totals: Distribution = {}
    for cell, p in table.items():
        totals[cell[axis]] = totals.get(cell[axis], 0) + p
    return totals


def conditional(table: Table, axis: int, seen: str) -> Distribution:
    """The distribution of the other variable, once the one at `axis` is known to be `seen`.

    conditional(table, 1, "chills") is P(Disease | chills), with a key for each disease.
    Raise ValueError if `seen` has probability 0.
    """
    total = marginal(table, axis)[seen]
    if total == 0:
        raise ValueError(f"{seen} never happens")
    return {cell[1 - axis]: p / total for cell, p in table.items() if cell[axis] == seen}


def are_independent(table: Table) -> bool:
    """True if the table's two variables are independent, False otherwise."""
    first, second = marginal(table, 0), marginal(table, 1)
    return all(p == first[a] * second[b] for (a, b), p in table.items())


def ask_table(table: Table, question: dict[int, str], given: dict[int, str]) -> Rational:
    """P(question | given), in a table of any number of variables.

    Both map positions to values: ask_table(table, {0: "flu"}, {1: "chills", 2: "positive"}).
    Either may be empty, which demands nothing, and both may speak of the same position.
    Raise ValueError if `given` has probability 0.
    """
    kept = [cell for cell in table if _agrees(cell, given)]
    total = sum(table[cell] for cell in kept)
    if total == 0:
        raise ValueError("what is given never happens")
    return sum(table[cell] / total for cell in kept if _agrees(cell, question))


def _agrees(cell: tuple[str, ...], values: dict[int, str]) -> bool:
    return all(cell[axis] == value for axis, value in values.items())


def exact_crosstab(records: "DataFrame", row: str, column: str) -> "DataFrame":
    """The joint table of two columns of `records`, as a DataFrame of exact fractions.

    `records` has a line for each observation, and at least one. The result has the values of
    `row` as its index and those of `column` as its columns; a pair never seen gets 0.
    Import pandas inside this function.
    """
    import pandas as pd

    counts = pd.crosstab(records[row], records[column])
    return counts.map(lambda count: Rational(count, len(records)))
