"""Laplace smoothing: what was never seen is rare, not impossible.

Compute with exact numbers: Rational(2, 9), never 2 / 9.
`normalise(weights)` divides a dictionary's values by their sum, and raises ValueError if it is 0.
"""

from collections import Counter
from typing import TYPE_CHECKING

from sympy import Expr, Rational

from bayeskata.given import normalise

if TYPE_CHECKING:
    from pandas import DataFrame

Row = dict[str, str]  # column -> value, such as {"outlook": "sunny", "play": "no"}
Distribution = dict[str, Rational]  # adds up to 1
Table = dict[str, Distribution]  # table[c][value] is P(value | c), for one feature


def smoothed(count: int, size: int, n_values: int, alpha: Expr) -> Expr:
    """The smoothed estimate of P(value | class).

    The class has `size` rows, and `count` of them hold the value. The feature has `n_values`
    possible values, and each gets `alpha` imaginary rows in this class.
    `alpha` is a Rational or a Symbol, so `/` is exact here, and Rational(a, b) would refuse a
    Symbol. `alpha` may be 0, but then `size` is not.
    """
    return (count + alpha) / (size + alpha * n_values)


def smoothing_limits(count: int, size: int, n_values: int) -> tuple[Rational, Rational]:
    """The limits of the smoothed estimate as alpha tends to 0, then to infinity.

    The arguments are those of `smoothed`, and `size` may be 0.
    Find the limits on paper, or with sympy's `limit`.
    """
    uniform = Rational(1, n_values)
    if size == 0:
        return uniform, uniform
    return Rational(count, size), uniform


def smoothed_table(rows: list[Row], target: str, feature: str, alpha: Rational) -> Table:
    """The smoothed P(value | c) for one feature: the result is read as `table[c][value]`.

    The class of a row is `row[target]`. The possible values of the feature are all those that
    it takes in `rows`, whatever the class. `alpha` may be 0.
    """
    sizes = Counter(row[target] for row in rows)
    counts = Counter((row[target], row[feature]) for row in rows)
    values = {row[feature] for row in rows}
    return {
        c: {v: smoothed(counts[c, v], sizes[c], len(values), alpha) for v in values} for c in sizes
    }


def smoothed_posterior(
    rows: list[Row], target: str, observed: Row, alpha: Rational
) -> Distribution:
    """P(c | observations) for each class c, by naive Bayes with smoothed tables.

    The prior is not smoothed. An observed value that appears in no row is in no table:
    leave that feature out, like those that are not in `observed`.
    Raise ValueError if every class scores 0, which can only happen when `alpha` is 0.
    """
    scores = normalise(Counter(row[target] for row in rows))
    for feature, value in observed.items():
        table = smoothed_table(rows, target, feature, alpha)
        for c in scores:
            if value in table[c]:
                scores[c] *= table[c][value]
    return normalise(scores)


def rows_right(training: list[Row], testing: list[Row], target: str, alpha: Rational) -> int:
    """How many rows of `testing` the smoothed classifier learned from `training` gets right.

    The classifier observes every column of a row except `target`. It is right if the true class
    is more probable than each of the others: a tie is wrong, and so is a class that `training`
    lacks. `alpha` is above 0.
    """
    right = 0
    for row in testing:
        observed = {feature: row[feature] for feature in row if feature != target}
        posterior = smoothed_posterior(training, target, observed, alpha)
        best = max(posterior.values())
        winners = [c for c in posterior if posterior[c] == best]
        if winners == [row[target]]:
            right += 1
    return right


def leave_one_out(rows: list[Row], target: str, alpha: Rational) -> Rational:
    """The share of rows that are classified right by a classifier learned from all the others.

    "Right" is meant as in `rows_right`. Leave out one row at a time, even if others are equal
    to it. There are at least two rows, and `alpha` is above 0.
    """
    right = 0
    for i, row in enumerate(rows):
        others = rows[:i] + rows[i + 1 :]
        right += rows_right(others, [row], target, alpha)
    return Rational(right, len(rows))


def smoothed_frame(data: "DataFrame", target: str, feature: str, alpha: Rational) -> "DataFrame":
    """The table of `smoothed_table`, from a DataFrame and as a DataFrame.

    It has a row per class and a column per value, in any order, and its cells are exact.
    Import pandas inside this function, so that the other steps run without it.
    """
    import pandas as pd

    counts = pd.crosstab(data[target], data[feature]).map(Rational) + alpha
    return counts.div(counts.sum(axis="columns"), axis="index")
