"""Naive Bayes from counts, keeping every count and product for the working."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context, Decimal, localcontext
from fractions import Fraction
from math import dist, fsum, isfinite, prod, tau
from operator import mul
from types import NoneType
from typing import Any

from sympy import Rational

from bayeskata.exact import read_number
from bayeskata.inference.names import NO_COLUMN, excerpt, unknown
from bayeskata.inference.tables import entry
from bayeskata.language import Refusal, Text

# Far from a mean, a density is much smaller than any float.
ROUGH = Context(prec=30, Emin=MIN_EMIN, Emax=MAX_EMAX)
EXACT = Context(prec=MAX_PREC, Emin=MIN_EMIN, Emax=MAX_EMAX)

Count = int | Fraction  # of rows, each counting for its weight

UNSEEN = Text(
    'The value "{name}" never occurs in column {owner}.',
    "La valeur « {name} » n’apparaît jamais dans la colonne {owner}.",
)
EMPTY = Text("Column {column} has no value.", "La colonne {column} n’a aucune valeur.")
EMPTY_CLASS = Text(
    "Column {column} has no value for the class {label}.",
    "La colonne {column} n’a aucune valeur pour la classe {label}.",
)
ZERO_VARIANCE = Text(
    "Column {column} has zero variance in the class {label}: a Gaussian needs two different "
    "values there. Leave the column out, or treat it as categorical.",
    "La colonne {column} a une variance nulle dans la classe {label} : une gaussienne demande "
    "deux valeurs différentes. Écartez cette colonne, ou traitez-la comme catégorielle.",
)
ALL_ZERO = Text(
    "Every class has a count of 0, so every score is 0. Smooth them with an α above 0.",
    "Chaque classe a un effectif nul, donc tous les scores valent 0. Lissez avec un α positif.",
)
NEGATIVE_ALPHA = Text("α cannot be negative.", "α ne peut pas être négatif.")
TARGET_GIVEN = Text(
    "{column} is the target: it cannot also be given.",
    "{column} est la cible : elle ne peut pas être aussi observée.",
)


@dataclass(frozen=True)
class Counted:
    """P(value | class) = (count + α) / (rows + α × values)."""

    count: Count
    rows: Count  # of the class, leaving out empty cells
    values: int
    alpha: Rational

    @property
    def likelihood(self) -> Rational:
        return (self.alpha + self.count) / (self.alpha * self.values + self.rows)


@dataclass(frozen=True)
class Measured:
    """The normal density at x. The variance divides by the number of rows."""

    x: Rational
    rows: Count
    mean: Rational
    variance: Rational

    @property
    def exponent(self) -> Rational:
        return -((self.x - self.mean) ** 2) / (2 * self.variance)

    @property
    def peak(self) -> Decimal:
        with localcontext(ROUGH):
            return 1 / (Decimal(tau) * _rough(self.variance)).sqrt()

    @property
    def likelihood(self) -> Decimal:
        return ROUGH.multiply(self.peak, ROUGH.exp(_rough(self.exponent)))


@dataclass(frozen=True)
class Classification:
    """When `exact`, all is Rational. With a Gaussian, scores are Decimals and posteriors floats."""

    model: "NaiveBayes"
    given: dict[str, Any]
    priors: dict[Any, Rational]
    terms: dict[str, dict[Any, Counted | Measured]]  # by column, then by class
    scores: dict[Any, Any]
    posterior: dict[Any, Any]
    exact: bool
    notes: tuple[Text, ...] = ()  # what was skipped or merged in reading the table

    @property
    def best(self) -> list[Any]:
        """The most probable class, or all those that tie."""
        top = max(self.posterior.values())
        return [label for label, p in self.posterior.items() if p == top]


@dataclass(frozen=True)
class NaiveBayes:
    target: str
    alpha: Rational
    classes: dict[Any, Count]
    counts: dict[str, dict[tuple[Any, Any], Count]]  # by column, then by (class, value)
    moments: dict[str, dict[Any, tuple[Count, Rational, Rational]]]  # rows, mean and variance

    @classmethod
    def learn(
        cls,
        columns: Mapping[str, Sequence[Any]],
        target: str,
        alpha: object = 1,
        gaussian: Collection[str] = (),
        weights: Sequence[Count] | None = None,
    ) -> "NaiveBayes":
        """Count the columns. None is an empty cell; a row with no class is left out.

        Each row counts once, or for its weight, which is above 0.
        """
        if (smoothing := entry(alpha)) < 0:
            raise Refusal(NEGATIVE_ALPHA)
        if absent := [name for name in (target, *gaussian) if name not in columns]:
            raise unknown(NO_COLUMN, absent[0], columns)
        rows: dict[Any, list[int]] = {}
        for row, label in enumerate(columns[target]):
            rows.setdefault(label, []).append(row)
        rows.pop(None, None)
        if not rows:
            raise Refusal(EMPTY.format(column=excerpt(target)))
        # The weights of each class's rows; none where they all count once.
        shares = {c: [weights[row] for row in rows[c]] if weights else [] for c in rows}
        classes = {c: sum(shares[c]) or len(rows[c]) for c in sorted(rows, key=str)}
        counts, moments = {}, {}
        for name in (name for name in columns if name != target):
            column = columns[name]
            cells = column if isinstance(column, list) else list(column)
            groups = {label: map(cells.__getitem__, rows[label]) for label in classes}
            if name in gaussian:
                moments[name] = {c: _moments(list(groups[c]), shares[c]) for c in classes}
            else:
                counts[name] = {
                    (label, value): count
                    for label, group in groups.items()
                    for value, count in tally(group, shares[label]).items()
                    if value is not None
                }
        return cls(target, smoothing, classes, counts, moments)

    def classify(self, given: Mapping[str, Any]) -> Classification:
        """The posterior of each class. Columns that are not given are left out."""
        size = sum(self.classes.values())
        priors = {label: read_number(Fraction(rows, size)) for label, rows in self.classes.items()}
        terms = {name: self._terms(name, value) for name, value in given.items()}
        counted = [terms[name] for name in given if name in self.counts]
        measured: list[Any] = [terms[name] for name in given if name in self.moments]
        scores = {c: priors[c] * prod(term[c].likelihood for term in counted) for c in priors}
        if not (total := sum(scores.values())):
            raise Refusal(ALL_ZERO)
        if measured:
            scores, posterior = _with_densities(scores, measured)
        else:
            posterior = {label: score / total for label, score in scores.items()}
        return Classification(self, dict(given), priors, terms, scores, posterior, not measured)

    def _terms(self, name: str, value: Any) -> dict[Any, Counted | Measured]:
        column = excerpt(name)
        if name == self.target:
            raise Refusal(TARGET_GIVEN.format(column=column))
        if name in self.moments:
            for label, (rows, _, variance) in self.moments[name].items():
                if not variance:
                    problem = ZERO_VARIANCE if rows else EMPTY_CLASS
                    raise Refusal(problem.format(column=column, label=excerpt(label)))
            x = entry(value)
            return {label: Measured(x, *own) for label, own in self.moments[name].items()}
        if name not in self.counts:
            raise unknown(NO_COLUMN, name, [*self.counts, *self.moments])
        counts = self.counts[name]
        values = dict.fromkeys(seen for _, seen in counts)
        filled: dict[Any, Count] = dict.fromkeys(self.classes, 0)
        if not values:
            raise Refusal(EMPTY.format(column=column))
        if value not in values:
            raise unknown(UNSEEN, value, values, name)
        for (label, _), count in counts.items():
            filled[label] += count
        if empty := [label for label in filled if not (filled[label] or self.alpha)]:
            raise Refusal(EMPTY_CLASS.format(column=column, label=excerpt(empty[0])))
        return {
            c: Counted(counts.get((c, value), 0), filled[c], len(values), self.alpha)
            for c in filled
        }


def tally(values: Iterable[Any], weights: Collection[Count] = ()) -> Mapping[Any, Count]:
    """How many times each value comes; or with weights, their sum for each value."""
    if not weights:
        return Counter(values)
    totals: dict[Any, Count] = {}
    for value, weight in zip(values, weights, strict=True):
        totals[value] = totals.get(value, 0) + weight
    return totals


def _moments(cells: list[Any], weights: list[Count]) -> tuple[Count, Rational, Rational]:
    """Rows, mean and variance: exact, unless the cells are floats."""
    if weights:
        return _weighted_moments(tally(cells, weights))
    kinds = set(map(type, cells))
    values = [x for x in cells if x is not None] if NoneType in kinds else cells
    kinds.discard(NoneType)
    n = len(values) or 1
    if kinds == {float} and any(x != values[0] for x in values):
        with suppress(OverflowError):  # past the largest float, exact numbers take over
            centre = fsum(values) / n
            if isfinite(distance := dist(values, [centre] * n)):
                return n, entry(centre), entry(distance) ** 2 / n
    if kinds - {Decimal, int}:
        return _weighted_moments(tally(values))
    with localcontext(EXACT):
        mean = Fraction(sum(values)) / n
        variance = Fraction(sum(map(mul, values, values))) / n - mean**2
    return len(values), read_number(mean), read_number(variance)


def _weighted_moments(counts: Mapping[Any, Count]) -> tuple[Count, Rational, Rational]:
    exact = [(_fraction(x), count) for x, count in counts.items() if x is not None]
    rows = sum(count for _, count in exact)
    mean = Fraction(sum(count * x for x, count in exact), rows or 1)
    variance = Fraction(sum(count * x * x for x, count in exact), rows or 1) - mean**2
    return rows, read_number(mean), read_number(variance)


def _fraction(x: object) -> Fraction:
    return Fraction(str(x)) if isinstance(x, Decimal | float) else Fraction(entry(x))


def _with_densities(
    weights: dict[Any, Rational], measured: list[dict[Any, Measured]]
) -> tuple[dict[Any, Decimal], dict[Any, float]]:
    exponents = {c: sum(term[c].exponent for term in measured) for c in weights}
    # Only differences between exponents matter, and they are exact: nothing underflows.
    top = max(exponents[c] for c in weights if weights[c])
    with localcontext(ROUGH):
        scaled = {
            c: _rough(weights[c])
            * prod(term[c].peak for term in measured)
            * _rough(min(exponents[c] - top, Rational(0))).exp()
            for c in weights
        }
        total, scale = sum(scaled.values()), _rough(top).exp()
        return (
            {label: score * scale for label, score in scaled.items()},
            {label: float(score / total) for label, score in scaled.items()},
        )


def _rough(x: Rational) -> Decimal:
    return ROUGH.divide(x.p, x.q)
