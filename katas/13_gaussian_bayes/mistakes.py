"""Wrong computations that the tests recognise. None of them is the answer."""

from fractions import Fraction
from math import log
from statistics import NormalDist, mean, pvariance

from sympy import Expr, Rational, erf, oo, sqrt

from bayeskata.course import mistake
from bayeskata.draw import weather
from bayeskata.given import normalise
from bayeskata.inference import NaiveBayes

Row = dict[str, str | Rational]
Rows = list[Row]
Values = list[Rational]
Bell = tuple[Rational, Rational]
Numbers = dict[str, Rational]


def _fit(values: Values) -> Bell:
    fractions = [Fraction(value.numerator, value.denominator) for value in values]
    return Rational(mean(fractions)), Rational(pvariance(fractions))


def _of_class(rows: Rows, target: str, feature: str, c: str) -> Values:
    return [row[feature] for row in rows if row[target] == c]


def _scores(rows: Rows, target: str, observed: Row) -> Numbers:
    measures = [f for f, value in observed.items() if not isinstance(value, str)]
    columns = {name: [row[name] for row in rows] for name in (target, *observed)}
    model = NaiveBayes.learn(columns, target, alpha=0, gaussian=measures)
    return {c: Rational(str(score)) for c, score in model.classify(observed).scores.items()}


def _exact(number: float) -> Rational:
    """The simple fraction that a float stands for, or else its digits."""
    simple = Fraction(number).limit_denominator(1000)
    return Rational(simple if abs(simple - number) < 1e-12 else str(number))


def _curve(m: Rational, v: Rational) -> NormalDist:
    return NormalDist(float(m), float(v) ** 0.5)


def _height(x: Rational, m: Rational, v: Rational) -> float:
    return _curve(m, v).pdf(float(x))


def _area(low: Rational, high: Rational, m: Rational, v: Rational) -> Rational:
    below = _curve(m, v).cdf
    return _exact(below(float(high)) - below(float(low)))


def _parabola(first: Bell, second: Bell, weight: float) -> list[Rational]:
    """The (a, b, c) read off three points of a weighted ratio of heights, in logarithms."""
    left, middle, right = (
        log(weight * _height(x, *first) / _height(x, *second)) for x in (-1, 0, 1)
    )
    return [_exact(n) for n in ((left + right) / 2 - middle, (right - left) / 2, middle)]


@mistake(
    "mean_of",
    en="You rounded the mean down to a whole number, as `//` does. How do you divide two ints "
    "and lose nothing?",
    fr="Vous arrondissez la moyenne à l’entier inférieur, comme le fait `//`. Comment diviser "
    "deux entiers sans rien perdre ?",
)
def rounded_down(values: Values) -> Rational:
    return sum(values) // len(values)


@mistake(
    "variance_of",
    en="You divided by n − 1, as in a statistics course. Both conventions exist: which one does "
    "the statement ask for?",
    fr="Vous divisez par n − 1, comme en cours de statistique. Les deux conventions existent : "
    "laquelle l’énoncé demande-t-il ?",
)
def n_minus_one(values: Values) -> Rational:
    return _fit(values)[1] * len(values) / (len(values) - 1)


@mistake(
    "variance_of",
    en="This is the sum of the squared distances. Should the spread double if every value is "
    "written twice?",
    fr="C’est la somme des carrés des écarts. La dispersion doit-elle doubler si l’on écrit "
    "chaque valeur deux fois ?",
)
def no_division(values: Values) -> Rational:
    return _fit(values)[1] * len(values)


@mistake(
    "variance_of",
    en="This is the mean of the squares of the values. Should the spread change if you add 100 "
    "to all of them?",
    fr="C’est la moyenne des carrés des valeurs. La dispersion doit-elle changer si l’on ajoute "
    "100 à chacune ?",
)
def mean_not_subtracted(values: Values) -> Rational:
    return _fit([value**2 for value in values])[0]


@mistake(
    "variance_of",
    en="You averaged the distances from the mean as they are. What does the variance do to each "
    "distance first?",
    fr="Vous faites la moyenne des distances à la moyenne, telles quelles. Que fait d’abord la "
    "variance à chaque écart ?",
)
def absolute_deviation(values: Values) -> Rational:
    centre, _ = _fit(values)
    return _fit([abs(value - centre) for value in values])[0]


@mistake(
    "variance_of",
    en="This is the square of the mean distance. Which comes first in a variance: the squares, or "
    "their mean?",
    fr="C’est le carré de la distance moyenne. Que calcule-t-on d’abord dans une variance : les "
    "carrés, ou leur moyenne ?",
)
def squared_too_late(values: Values) -> Rational:
    return absolute_deviation(values) ** 2


@mistake(
    "variance_of",
    en="This is the standard deviation σ. Is the variance σ, or σ²?",
    fr="C’est l’écart type σ. La variance est-elle σ, ou σ² ?",
)
def deviation_for_variance(values: Values) -> Expr:
    return sqrt(_fit(values)[1])


@mistake(
    "variance_of",
    en="Your result is always 0: the distances above and below the mean cancel out. What does the "
    "variance do to each one first?",
    fr="Votre résultat vaut toujours 0 : les écarts au-dessus et au-dessous de la moyenne se "
    "compensent. Que fait d’abord la variance à chacun ?",
    unless=r"\*|pow|abs",  # code that squares, or tries to, has another reason to find 0
    only_if=" - ",
)
def distances_cancel(values: Values) -> Rational:
    return Rational(0)


@mistake(
    "fit_bells",
    en="Every class has the same bell, that of all the rows together. How could such a feature "
    "tell the classes apart?",
    fr="Toutes les classes ont la même cloche, celle de l’ensemble des lignes. Comment un tel "
    "attribut pourrait-il distinguer les classes ?",
)
def pooled(rows: Rows, target: str, feature: str) -> dict[str, Bell]:
    return dict.fromkeys(weather.by_column(rows)[target], _fit(weather.by_column(rows)[feature]))


@mistake(
    "fit_bells",
    en="Your second number is the standard deviation σ. Which one does a bell hold: σ, or σ²?",
    fr="Votre second nombre est l’écart type σ. Lequel une cloche contient-elle : σ, ou σ² ?",
)
def deviation_in_bell(rows: Rows, target: str, feature: str) -> dict[str, Bell]:
    bells = {c: _fit(_of_class(rows, target, feature, c)) for c in weather.by_column(rows)[target]}
    return {c: (m, sqrt(v)) for c, (m, v) in bells.items()}


@mistake(
    "normal_density",
    en="You used the variance as if it were σ. Is `variance` σ, or already σ²?",
    fr="Vous utilisez la variance comme si c’était σ. `variance` est-elle σ, ou déjà σ² ?",
)
def variance_as_deviation(x: Rational, m: Rational, v: Rational) -> Expr:
    return Rational(str(_height(x, m, v**2)))


@mistake(
    "normal_density",
    en="Your curve has the same height at its top whatever the variance. If a bell gets wider "
    "and its area stays 1, what must its height do?",
    fr="Votre courbe a la même hauteur au sommet quelle que soit la variance. Si une cloche "
    "s’élargit et que son aire reste 1, que doit faire sa hauteur ?",
)
def normaliser_dropped(x: Rational, m: Rational, v: Rational) -> Expr:
    return Rational(str(_height(x, m, v))) * sqrt(v)


@mistake(
    "normal_density",
    en="Your exponent is twice too large, so the bell is too narrow. By what exactly is the "
    "squared distance divided?",
    fr="Votre exposant est deux fois trop grand, et la cloche trop étroite. Par quoi divise-t-on "
    "exactement le carré de l’écart ?",
)
def half_dropped(x: Rational, m: Rational, v: Rational) -> Expr:
    return Rational(str(_height(x, m, v / 2))) / sqrt(2)


@mistake(
    "normal_density",
    en="Your exponent is multiplied by the variance. How does Python read `a / 2 * variance`?",
    fr="Votre exposant est multiplié par la variance. Comment Python lit-il `a / 2 * variance` ?",
    only_if=r"/ 2 \* ",
)
def brackets_missing(x: Rational, m: Rational, v: Rational) -> Expr:
    return Rational(str(_height(x, m, 1 / v))) / v


@mistake(
    "normal_density",
    en="Your curve rises as x leaves the mean. What must the sign of the exponent be, for a bell?",
    fr="Votre courbe monte quand x s’éloigne de la moyenne. Quel doit être le signe de l’exposant, "
    "pour une cloche ?",
)
def sign_dropped(x: Rational, m: Rational, v: Rational) -> Expr:
    return Rational(str(_height(m, m, v) ** 2 / _height(x, m, v)))


@mistake(
    "normal_area",
    en="You divided the distances by the variance. In which unit does z measure a distance from "
    "the mean?",
    fr="Vous divisez les écarts par la variance. En quelle unité z mesure-t-il un écart à la "
    "moyenne ?",
)
def scaled_by_variance(low: Rational, high: Rational, m: Rational, v: Rational) -> Expr:
    return _area(low, high, m, v**2)


@mistake(
    "normal_area",
    en="You gave z to `erf` as it is. What does the statement's formula do to z first?",
    fr="Vous passez z tel quel à `erf`. Que fait d’abord à z la formule de l’énoncé ?",
)
def root_two_dropped(low: Rational, high: Rational, m: Rational, v: Rational) -> Expr:
    return _area(low, high, m, v / 2)


@mistake(
    "normal_area",
    en="This is the whole area to the left of `high`. Which part of it is not wanted?",
    fr="C’est toute l’aire à gauche de `high`. Quelle partie est en trop ?",
)
def low_end_ignored(low: Rational, high: Rational, m: Rational, v: Rational) -> Expr:
    return _area(-oo, high, m, v)


@mistake(
    "normal_area",
    en="You multiplied P(X > low) by P(X < high), as if they were independent. Both are about the "
    "same X: on a sketch of the bell, which area lies between the two ends?",
    fr="Vous multipliez P(X > low) par P(X < high), comme s’ils étaient indépendants. Il s’agit "
    "du même X : sur un croquis de la cloche, quelle aire se trouve entre les deux bornes ?",
)
def tails_multiplied(low: Rational, high: Rational, m: Rational, v: Rational) -> Rational:
    return _area(low, oo, m, v) * _area(-oo, high, m, v)


@mistake(
    "normal_area",
    en="You used the ends as they are, whatever the mean and the variance. The statement's formula "
    "is for Z: which z matches a value x?",
    fr="Vous utilisez les bornes telles quelles, sans la moyenne ni la variance. La formule de "
    "l’énoncé porte sur Z : quel z correspond à une valeur x ?",
)
def not_standardised(low: Rational, high: Rational, m: Rational, v: Rational) -> Expr:
    return (erf(high / sqrt(2)) - erf(low / sqrt(2))) / 2


@mistake(
    "normal_area",
    en="You subtracted two heights of the curve. Is a probability a height, or an area?",
    fr="Vous faites la différence de deux hauteurs de la courbe. Une probabilité est-elle une "
    "hauteur, ou une aire ?",
)
def heights_subtracted(low: Rational, high: Rational, m: Rational, v: Rational) -> Expr:
    return _exact(_height(high, m, v) - _height(low, m, v))


@mistake(
    "gaussian_posterior",
    en="These are the scores. With densities in them they are not even probabilities: what is "
    "the classifier's last step?",
    fr="Ce sont les scores. Comme ils contiennent des densités, ce ne sont même pas des "
    "probabilités : quelle est la dernière opération du classifieur ?",
)
def not_normalised(rows: Rows, target: str, observed: Row) -> Numbers:
    return _scores(rows, target, observed)


@mistake(
    "gaussian_posterior",
    en="Your result compares only the likelihoods: the prior has no effect on it. Every bell has "
    "area 1: what says that one class has more rows than another?",
    fr="Votre résultat ne compare que les vraisemblances : l’a priori n’y change rien. Chaque "
    "cloche a une aire de 1 : qu’est-ce qui dit qu’une classe a plus de lignes qu’une autre ?",
)
def prior_dropped(rows: Rows, target: str, observed: Row) -> Numbers:
    scores, classes = _scores(rows, target, observed), weather.by_column(rows)[target]
    return normalise({c: scores[c] / classes.count(c) for c in scores})


@mistake(
    "gaussian_posterior",
    en="For a category, your factor is a share of all the rows, so the size of the class counts "
    "again. Once the class is given, which rows are left?",
    fr="Pour une catégorie, votre facteur est une part de toutes les lignes : la taille de la "
    "classe compte donc de nouveau. Une fois la classe donnée, quelles lignes restent ?",
)
def share_of_all_rows(rows: Rows, target: str, observed: Row) -> Numbers:
    scores, classes = _scores(rows, target, observed), weather.by_column(rows)[target]
    categories = sum(isinstance(value, str) for value in observed.values())
    return normalise({c: scores[c] * classes.count(c) ** categories for c in scores})


@mistake(
    "log_odds_curve",
    en="Your c does not depend on the prior. What is a score, besides a density?",
    fr="Votre c ne dépend pas de l’a priori. Que contient un score, en plus d’une densité ?",
)
def prior_not_in_c(prior: Rational, first: Bell, second: Bell) -> list[Expr]:
    return _parabola(first, second, 1)


@mistake(
    "log_odds_curve",
    en="Your c owes nothing to the factors that stand in front of the exponentials. If the "
    "variances differ, do those factors cancel in the ratio?",
    fr="Votre c ne doit rien aux facteurs placés devant les exponentielles. Si les variances "
    "diffèrent, ces facteurs se simplifient-ils dans le rapport ?",
)
def heights_ignored(prior: Rational, first: Bell, second: Bell) -> list[Expr]:
    tops = _height(second[0], *second) / _height(first[0], *first)
    return _parabola(first, second, tops * float(prior / (1 - prior)))


@mistake(
    "log_odds_curve",
    en="Your c holds the prior of the first class only. What is the prior of the second?",
    fr="Votre c ne contient que l’a priori de la première classe. Quel est celui de la seconde ?",
)
def second_prior_dropped(prior: Rational, first: Bell, second: Bell) -> list[Expr]:
    return _parabola(first, second, float(prior))


@mistake(
    "log_odds_curve",
    en="Your b has the wrong sign. What becomes of the term in x when you expand a square that has "
    "a minus sign in front?",
    fr="Votre b a le mauvais signe. Que devient le terme en x quand on développe un carré précédé "
    "d’un signe moins ?",
)
def sign_of_b(prior: Rational, first: Bell, second: Bell) -> list[Expr]:
    mirrored = ((-m, v) for m, v in (first, second))
    return _parabola(*mirrored, float(prior / (1 - prior)))


@mistake(
    "boundary_points",
    en="You always cut halfway between the means. Is that still the place if one class is much "
    "more common, or much more spread out?",
    fr="Vous coupez toujours à mi-chemin des moyennes. Est-ce encore le bon endroit si une classe "
    "est bien plus fréquente, ou bien plus dispersée ?",
)
def halfway(prior: Rational, first: Bell, second: Bell) -> list[Expr]:
    return [(first[0] + second[0]) / 2]
