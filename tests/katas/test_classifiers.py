"""The three naive Bayes katas against scikit-learn."""

from random import Random

import pytest
from pytest import approx
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB
from sklearn.preprocessing import OrdinalEncoder
from sympy import Rational

from bayeskata import weather
from bayeskata.handout.lesson import solved

TABLES = [(weather.days(), "play", weather.FEATURES, weather.MEASURES)] + [
    (weather.random_days(Random(seed)), "travel", ("sky", "wind"), ("degrees",))
    for seed in range(5)
]


def split(rows, target, features):
    return [[row[f] for f in features] for row in rows], [row[target] for row in rows]


def assert_same_posteriors(ours, model, encoded):
    for posterior, theirs in zip(ours, model.predict_proba(encoded), strict=True):
        assert [float(posterior[c]) for c in model.classes_] == approx(theirs, abs=1e-9)


@pytest.mark.parametrize("alpha", [Rational(1), Rational(1, 2), Rational(3)], ids=str)
def test_smoothing_equals_categorical_nb(alpha):
    kata = solved("laplace_smoothing")
    for rows, target, features, _ in TABLES:
        cells, classes = split(rows, target, features)
        encoded = OrdinalEncoder().fit_transform(cells)
        model = CategoricalNB(alpha=float(alpha)).fit(encoded, classes)
        days = ({f: row[f] for f in features} for row in rows)
        ours = [kata.smoothed_posterior(rows, target, day, alpha) for day in days]
        assert_same_posteriors(ours, model, encoded)


def test_bells_equal_gaussian_nb():
    kata = solved("gaussian_bayes")
    for rows, target, _, measures in TABLES:
        cells, classes = split(rows, target, measures)
        model = GaussianNB(var_smoothing=0).fit(cells, classes)
        days = ({m: row[m] for m in measures} for row in rows[:4])
        ours = [kata.gaussian_posterior(rows, target, day) for day in days]
        assert_same_posteriors(ours, model, cells[:4])


def test_absent_words_count_as_in_bernoulli_nb():
    messages = [[1, 1], [1, 0], [0, 1], [0, 0], [0, 0], [1, 0], [0, 1]]
    model = BernoulliNB(alpha=0).fit(messages, ["spam"] * 3 + ["legitimate"] * 4)
    rates = {word: {"spam": Rational(2, 3), "legitimate": Rational(1, 4)} for word in "ab"}
    ours = solved("naive_bayes").spam_probability(Rational(3, 7), rates, ["a"], ["b"])
    assert float(ours) == approx(model.predict_proba([[1, 0]])[0][1])
