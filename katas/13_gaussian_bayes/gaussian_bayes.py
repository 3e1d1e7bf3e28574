"""Gaussian naive Bayes: a bell curve per class, for features that are measured.

Stay exact: use Rational, and the exp, sqrt, pi, erf and log of sympy, not those of math.
A result such as exp(-1/2) / sqrt(2*pi) may take any form: the tests compare its value.
"""

from collections import Counter

from sympy import Expr, Rational, erf, exp, log, pi, sqrt

from bayeskata.given import normalise

Row = dict[str, str | Rational]  # column -> a category (str), or a measurement (int or Rational)
Bell = tuple[Rational, Rational]  # the mean and the variance of a normal distribution


def mean_of(values: list[Rational]) -> Rational:
    """The exact mean of the values, which are ints or Rationals. There is at least one."""
    raise NotImplementedError


def variance_of(values: list[Rational]) -> Rational:
    """The exact variance of the values: the mean of their squared distances from their mean.

    So divide by the number of values n, not by n - 1. There is at least one value.
    """
    raise NotImplementedError


def fit_bells(rows: list[Row], target: str, feature: str) -> dict[str, Bell]:
    """For each class, the pair (mean, variance) of the feature in the rows of that class.

    The class of a row is `row[target]`. A variance may be 0.
    """
    raise NotImplementedError


def normal_density(x: Rational, mean: Rational, variance: Rational) -> Expr:
    """The height at `x` of the normal curve that has this mean and this variance.

    Raise ValueError if the variance is 0: there is no such curve.
    """
    raise NotImplementedError


def normal_area(low: Rational, high: Rational, mean: Rational, variance: Rational) -> Expr:
    """P(low < X < high) for a normal X: the area under its curve between the two.

    `low` is at most `high`, and the variance is above 0. For a normal Z of mean 0 and
    variance 1, P(Z < z) = (1 + erf(z / sqrt(2))) / 2.
    """
    raise NotImplementedError


def gaussian_posterior(rows: list[Row], target: str, observed: Row) -> dict[str, Expr]:
    """P(c | observations) for each class c, by naive Bayes learned from `rows`.

    The factor of an observed number is its density in the class. That of an observed str is
    its share of the rows of the class, not smoothed. Features not in `observed` are unknown.
    Raise ValueError if an observed feature has variance 0 in a class, or if every class scores 0.
    """
    raise NotImplementedError


def log_odds_curve(prior: Rational, first: Bell, second: Bell) -> tuple[Expr, Expr, Expr]:
    """The numbers (a, b, c) such that log(P(first | x) / P(second | x)) = a*x**2 + b*x + c.

    There are two classes and one feature x. `prior` is P(first), strictly between 0 and 1.
    `first` and `second` are their pairs (mean, variance), and both variances are above 0.
    The logarithm is the natural one.
    """
    raise NotImplementedError


def boundary_points(prior: Rational, first: Bell, second: Bell) -> list[Expr]:
    """The real values of x at which the more probable class changes, in any order.

    The arguments are those of `log_odds_curve`. There may be two points, one, or none.
    Two scores can touch without crossing, but you may assume that these do not: they cross,
    stay apart, or are equal everywhere.
    """
    raise NotImplementedError
