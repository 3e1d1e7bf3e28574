"""`kata` is your file. A test that asks for `rng` runs several times, on random numbers.

Means and variances must be equal to the right fraction. Results that hold exp, sqrt, erf or log
are compared by value, with the normal distribution of Python's `statistics` module.
"""

from fractions import Fraction
from math import log
from statistics import NormalDist, mean, pvariance

import pytest
from pytest import approx
from sympy import Rational

from bayeskata import draw
from bayeskata.draw import weather
from bayeskata.inference import NaiveBayes

DAYS = weather.days("outlook", "windy", *weather.MEASURES, "play")
HALF = Rational(1, 2)


def bell(mean, variance):
    return Rational(mean), Rational(variance)


def random_bells(rng):
    """Two bells with different means, none 0, and different variances, none 1."""
    return tuple(map(bell, rng.sample(range(1, 10), 2), rng.sample(range(2, 10), 2)))


def curve(mean, variance):
    return NormalDist(float(mean), float(variance) ** 0.5)


def log_odds(x, prior, first, second):
    """In logarithms from the start, since a density far from the mean is 0.0 in floats."""
    one, other = (-(c.zscore(x) ** 2) / 2 - log(c.stdev) for c in (curve(*first), curve(*second)))
    return log(prior / (1 - prior)) + one - other


def parabola(*case):
    """The (a, b, c) of the parabola that goes through the log odds at -1, 0 and 1."""
    left, middle, right = (log_odds(x, *case) for x in (-1, 0, 1))
    return (left + right) / 2 - middle, (right - left) / 2, middle


def values_of(posterior):
    return {c: float(p) for c, p in posterior.items()}


def test_mean_of_temperatures(kata):
    """The mean of whole numbers is an exact fraction."""
    assert kata.mean_of(weather.column("fahrenheit", play="no")) == Rational(373, 5)


def test_mean_of_zeros(kata):
    """A value of 0, or below 0, counts like any other."""
    assert kata.mean_of([0, -2, 0, 7]) == Rational(5, 4)


def test_mean_of_random_cases(kata, rng):
    """The distances from the values to their mean add up to 0; a repeated value counts again."""
    values = draw.fractions(rng, rng.randint(2, 4))
    values.append(values[0])
    assert kata.mean_of(values) == Rational(mean(Fraction(x.p, x.q) for x in values))


def test_variance_of_temperatures(kata):
    """The variance stays exact when the mean is not a whole number."""
    assert kata.variance_of(weather.column("fahrenheit", play="no")) == Rational(1246, 25)


def test_variance_of_three_values(kata):
    """The variance is the mean of the squared distances from the mean."""
    assert kata.variance_of([1, 2, 9]) == Rational(38, 3)


def test_variance_of_a_single_value(kata):
    """A single value does not spread at all."""
    assert kata.variance_of([Rational(79, 2)]) == 0


def test_variance_of_repeated_values(kata):
    """A value, or a distance from the mean, counts as many times as it comes, even if it is 0."""
    assert kata.variance_of([3, 0, 3, 6, 3]) == Rational(18, 5)
    assert kata.variance_of([1, 1, 4]) == 2


def test_variance_of_random_cases(kata, rng):
    """The variance is the mean of the squared distances to the mean, whole values or not."""
    wholes = rng.sample(range(-9, 10), 4)
    assert kata.variance_of([Rational(n, 3) for n in wholes]) == Rational(pvariance(wholes)) / 9


def test_fit_bells_for_humidity(kata):
    """Each class has its own mean and its own variance, in this order."""
    bells = kata.fit_bells(weather.days("humidity_percent", "play"), "play", "humidity_percent")
    assert {c: tuple(bells[c]) for c in bells} == {
        "no": (Rational(431, 5), Rational(1894, 25)),
        "yes": (Rational(712, 9), Rational(7514, 81)),
    }


def test_fit_bells_of_a_constant(kata):
    """A feature that is constant in a class has variance 0 there."""
    rows = [{"degrees": 30, "travel": "bus"}, {"degrees": 30, "travel": "bus"}]
    assert tuple(kata.fit_bells(rows, "travel", "degrees")["bus"]) == (30, 0)


def test_fit_bells_of_rare_classes(kata):
    """A class of a single row has its bell too, and only the rows of that very class count."""
    days = [(31, "minibus"), (20, "bus"), (26, "bus"), (24, "bike")]
    bells = kata.fit_bells([{"degrees": n, "travel": c} for n, c in days], "travel", "degrees")
    expected = {"minibus": (31, 0), "bus": (23, 9), "bike": (24, 0)}
    assert {c: tuple(bells[c]) for c in bells} == expected


def test_fit_bells_reads_two_columns_only(kata):
    """Each row counts in its own class, whatever its other columns hold, even at 0 or repeated."""
    days = [("no", 0, "yes"), ("no", 3, "no"), ("yes", 3, "no"), ("no", 3, "no")]
    rows = [dict(zip(["play", "degrees", "windy"], day, strict=True)) for day in days]
    bells = kata.fit_bells(rows, "play", "degrees")
    assert {c: tuple(bells[c]) for c in bells} == {"no": (2, 2), "yes": (3, 0)}


def test_fit_bells_of_random_cases(kata, rng):
    """The mean and the variance of a class come from the rows of that class alone."""
    rows = weather.random_days(rng, "degrees", "travel")
    bells = kata.fit_bells(rows, "travel", "degrees")
    assert set(bells) == {"bike", "bus", "walk"}
    for c in bells:
        degrees = [row["degrees"] for row in rows if row["travel"] == c]
        assert tuple(map(float, bells[c])) == approx((mean(degrees), pvariance(degrees)))


def test_normal_density_at_the_mean(kata):
    """The top of the curve is as high as it must be for the area under the curve to be 1."""
    result = kata.normal_density(Rational(73), Rational(73), Rational(304, 9))
    assert float(result) == approx(0.068643, abs=1e-6)


def test_normal_density_away_from_the_mean(kata):
    """The larger the variance, the more slowly the curve falls away from its mean."""
    expected = curve(73, Rational(304, 9)).pdf(80)
    assert float(kata.normal_density(Rational(80), *bell(73, Rational(304, 9)))) == approx(expected)


def test_normal_density_above_one(kata):
    """A density is not a probability: that of a narrow curve goes above 1."""
    assert float(kata.normal_density(Rational(0), *bell(0, Rational(1, 100)))) == approx(3.989423)


def test_normal_density_with_no_variance(kata):
    """A variance of 0 raises ValueError."""
    with pytest.raises(ValueError):
        kata.normal_density(Rational(31), *bell(30, 0))


def test_normal_density_of_the_standard_curve(kata):
    """The curve is the same on both sides of its mean."""
    assert float(kata.normal_density(Rational(-2), *bell(0, 1))) == approx(NormalDist().pdf(2))
    assert float(kata.normal_density(Rational(1), *bell(-1, 1))) == approx(NormalDist().pdf(2))


def test_normal_density_of_random_cases(kata, rng):
    """The density is that of the normal distribution whose variance is given, not its root."""
    first, _ = random_bells(rng)
    x = first[0] + rng.choice([-3, -2, 2, 3])
    assert float(kata.normal_density(x, *first)) == approx(curve(*first).pdf(float(x)))


def test_normal_area_around_a_temperature(kata):
    """The area between two values is the area left of the higher less that left of the lower."""
    result = kata.normal_area(Rational(72), Rational(74), Rational(373, 5), Rational(1246, 25))
    assert float(result) == approx(0.1098, abs=0.00005)


def test_normal_area_of_a_single_point(kata):
    """One exact value has probability 0."""
    assert float(kata.normal_area(Rational(3), Rational(3), *bell(2, 5))) == approx(0)


def test_normal_area_across_the_mean(kata):
    """The two ends may lie on either side of the mean, and be 0 or negative."""
    expected = curve(-1, 4).cdf(0) - curve(-1, 4).cdf(-3)
    assert float(kata.normal_area(Rational(-3), Rational(0), *bell(-1, 4))) == approx(expected)


def test_normal_area_of_random_cases(kata, rng):
    """The area depends on how many standard deviations each end lies from the mean."""
    first, _ = random_bells(rng)
    low, high = sorted(first[0] + distance for distance in rng.sample(range(-4, 5), 2))
    expected = curve(*first).cdf(float(high)) - curve(*first).cdf(float(low))
    assert float(kata.normal_area(low, high, *first)) == approx(expected)


def test_gaussian_posterior_from_measures(kata):
    """Each measure brings one density to each score, and the posterior adds up to 1."""
    result = kata.gaussian_posterior(DAYS, "play", {"fahrenheit": 73, "humidity_percent": 81})
    assert values_of(result) == approx({"no": 0.296, "yes": 0.704}, abs=0.0005)


def test_gaussian_posterior_from_categories(kata):
    """A category brings its plain frequency in the class, even if that is 0."""
    result = kata.gaussian_posterior(DAYS, "play", {"outlook": "overcast"})
    assert values_of(result) == {"no": 0, "yes": 1}


def test_gaussian_posterior_of_three_classes(kata):
    """Any column may be the target, and any number of classes may compete."""
    result = kata.gaussian_posterior(DAYS, "outlook", {"play": "yes"})
    assert values_of(result) == approx({"sunny": 2 / 9, "overcast": 4 / 9, "rainy": 3 / 9})


def test_gaussian_posterior_from_two_categories(kata):
    """Each category brings its share of all the class's rows, counting that very value only."""
    days = ["very hot,calm,bus", "hot,calm,bus", "hot,strong,bus", "hot,calm,bike"]
    days.append("very hot,calm,bike")
    rows = [dict(zip(["heat", "wind", "travel"], day.split(","), strict=True)) for day in days]
    result = kata.gaussian_posterior(rows, "travel", {"heat": "very hot", "wind": "calm"})
    assert values_of(result) == approx({"bus": 2 / 5, "bike": 3 / 5})


def test_gaussian_posterior_of_a_constant(kata):
    """If an observed feature has variance 0 in a class, the function raises ValueError."""
    rows = [{"degrees": n, "travel": c} for n, c in [(30, "bus"), (22, "bike"), (26, "bike")]]
    with pytest.raises(ValueError):
        kata.gaussian_posterior(rows, "travel", {"degrees": 25})


def test_gaussian_posterior_of_the_impossible(kata):
    """If every class scores 0, the function raises ValueError."""
    with pytest.raises(ValueError):
        kata.gaussian_posterior(DAYS, "play", {"outlook": "sandstorm"})


def test_gaussian_posterior_at_zero_degrees(kata):
    """A measure of 0 is an observation like any other."""
    days = [(-1, "bus"), (1, "bus"), (1, "bike"), (3, "bike")]
    rows = [{"travel": c, "degrees": n} for n, c in days]
    for zero in (0, Rational(0)):
        result = kata.gaussian_posterior(rows, "travel", {"degrees": zero})
        assert values_of(result) == approx({"bus": 0.8808, "bike": 0.1192}, abs=0.00005)


def test_gaussian_posterior_with_nothing_observed(kata):
    """With no observation, the posterior is the prior."""
    rows = [{"travel": c, "degrees": n} for n, c in enumerate(["bus", "bike", "bus", "bus"])]
    prior = {"bus": 0.75, "bike": 0.25}
    assert values_of(kata.gaussian_posterior(rows, "travel", {})) == approx(prior)


def test_gaussian_posterior_of_random_cases(kata, rng):
    """Categories and measures, whole or not, multiply into the same score."""
    days = weather.random_days(rng, "wind", "degrees", "travel")
    rows = [row for row in days if row["travel"] != "walk"]
    day = {"degrees": rows[0]["degrees"] + HALF, "wind": rows[0]["wind"]}
    model = NaiveBayes.learn(weather.by_column(rows), "travel", alpha=0, gaussian=["degrees"])
    expected = values_of(model.classify(day).posterior)
    assert values_of(kata.gaussian_posterior(rows, "travel", day)) == approx(expected, abs=1e-6)


def test_log_odds_curve_with_equal_variances(kata):
    """With equal variances, the squares cancel and the curve is a straight line."""
    result = kata.log_odds_curve(HALF, bell(5, 2), bell(1, 2))
    assert tuple(map(float, result)) == approx((0, 2, -6))
    assert tuple(map(float, kata.log_odds_curve(HALF, bell(1, 2), bell(1, 2)))) == approx((0, 0, 0))


def test_log_odds_curve_with_unequal_variances(kata):
    """With unequal variances and priors, the heights of the bells and the priors count too."""
    case = Rational(2, 7), bell(5, 3), bell(-4, 7)
    assert tuple(map(float, kata.log_odds_curve(*case))) == approx(parabola(*case))


def test_log_odds_curve_of_random_cases(kata, rng):
    """At any x, the curve is the logarithm of the first class's score over the second's."""
    case = draw.probability(rng), *random_bells(rng)
    assert tuple(map(float, kata.log_odds_curve(*case))) == approx(parabola(*case), abs=1e-9)


def test_boundary_points_with_equal_variances(kata):
    """Equal variances give one point, which moves away from the class with the higher prior."""
    points = kata.boundary_points(Rational(3, 4), bell(1, 6), bell(4, 6))
    assert [float(x) for x in points] == approx([2.5 + 2 * log(3)])


def test_boundary_points_with_equal_priors(kata):
    """With equal variances and equal priors, the point is as far from one mean as the other."""
    points = kata.boundary_points(HALF, bell(3, 1), bell(2, 1))
    assert [float(x) for x in points] == approx([2.5])
    points = kata.boundary_points(HALF, bell(-2, 3), bell(2, 3))
    assert [float(x) for x in points] == approx([0])


def test_boundary_points_with_unequal_variances(kata):
    """The wider class wins on both sides of the narrower, whichever of them comes first."""
    narrow, wide = bell(1, 2), bell(3, 7)
    for case in [(Rational(2, 5), narrow, wide), (Rational(3, 5), wide, narrow)]:
        points = sorted(float(x) for x in kata.boundary_points(*case))
        assert points == approx([-1.6647069, 2.0647069], abs=1e-6)


def test_boundary_points_of_identical_bells(kata):
    """If both classes have the same bell, x never changes the decision."""
    assert list(kata.boundary_points(Rational(3, 4), bell(2, 3), bell(2, 3))) == []
    assert list(kata.boundary_points(HALF, bell(2, 3), bell(2, 3))) == []


def test_boundary_points_of_a_hidden_class(kata):
    """A rare, narrow class may stay under the other everywhere: a complex root is no point."""
    assert list(kata.boundary_points(Rational(1, 5), bell(1, 1), bell(0, 4))) == []


def test_boundary_points_with_equal_means(kata):
    """Two bells with the same mean can still cross, if their variances differ."""
    points = sorted(float(x) for x in kata.boundary_points(HALF, bell(0, 1), bell(0, 4)))
    assert points == approx([-1.359556, 1.359556], abs=1e-6)


def test_boundary_points_of_random_cases(kata, rng):
    """The boundary is every point where the two scores are equal; there may be two."""
    case = HALF, *random_bells(rng)
    points = {float(x) for x in kata.boundary_points(*case)}
    assert [log_odds(x, *case) for x in points] == approx([0, 0], abs=1e-6)
