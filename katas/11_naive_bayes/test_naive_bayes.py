"""`kata` is your file. A test that asks for `rng` runs several times, on random numbers."""

from itertools import permutations
from math import log

import pytest
from sympy import Rational

from bayeskata import draw
from bayeskata.draw import weather
from bayeskata.inference import NaiveBayes, Network, one_observation

TENNIS = weather.days(*weather.FEATURES, "play")
WORDS = {
    "free": {"spam": Rational(4, 5), "legitimate": Rational(1, 20)},
    "offer": {"spam": Rational(3, 5), "legitimate": Rational(1, 10)},
    "click": {"spam": Rational(7, 10), "legitimate": Rational(2, 25)},
}
AUGUST = {"malaria": Rational(2, 5), "flu": Rational(7, 20), "other": Rational(1, 4)}


def yes_or_no(*percentages):
    """The table of a sign, from the percentage of patients who show it with each disease."""
    return {
        disease: {"yes": Rational(p, 100), "no": Rational(100 - p, 100)}
        for disease, p in zip(AUGUST, percentages, strict=True)
    }


SIGNS = {
    "chills": yes_or_no(80, 30, 10),
    "very_hot": yes_or_no(70, 20, 5),
    "positive": yes_or_no(95, 10, 10),
}


def engine(rows):
    return NaiveBayes.learn(weather.by_column(rows), "travel", alpha=0)


def test_best_classes_for_tennis(kata):
    """The result holds the name of the class with the highest score."""
    scores = {"yes": Rational(1, 189), "no": Rational(18, 875)}
    assert list(kata.best_classes(scores)) == ["no"]


def test_best_classes_in_a_tie(kata):
    """Classes that share the highest score are all in the result."""
    scores = {c: Rational(n, 7) for c, n in [("taxi", 2), ("bus", 1), ("walk", 2), ("bike", 2)]}
    assert sorted(kata.best_classes(scores)) == ["bike", "taxi", "walk"]
    assert sorted(kata.best_classes({"yes": Rational(0), "no": Rational(0)})) == ["no", "yes"]


def test_best_classes_of_negative_scores(kata):
    """Scores may all be negative, as logarithms are: one of them is still the highest."""
    assert list(kata.best_classes({"spam": Rational(-3), "legitimate": Rational(-8)})) == ["spam"]


def test_best_classes_in_any_order(kata):
    """The best classes may come first or last, before or after a tie between others."""
    for order in sorted(set(permutations([1, 1, 3])) | set(permutations([1, 2, 3]))):
        scores = {c: Rational(n, 7) for c, n in zip("abc", order, strict=True)}
        assert list(kata.best_classes(scores)) == ["abc"[order.index(3)]]


def test_best_classes_of_random_cases(kata, rng):
    """The highest score wins, whatever the name and the position of its class."""
    lowest_first = rng.sample("abcdefghijkl", 4)
    scores = {c: Rational(1 + lowest_first.index(c), 50) for c in sorted(lowest_first)}
    assert list(kata.best_classes(scores)) == lowest_first[-1:]


def test_class_scores_for_fatou(kata):
    """A score is the share of all patients who have the disease and all the observed signs."""
    observed = {"chills": "yes", "very_hot": "yes", "positive": "yes"}
    assert kata.class_scores(AUGUST, SIGNS, observed) == {
        "malaria": Rational(133, 625),
        "flu": Rational(21, 10000),
        "other": Rational(1, 8000),
    }


def test_class_scores_with_nothing_observed(kata):
    """A feature that is not observed changes no score."""
    assert kata.class_scores(AUGUST, SIGNS, {}) == AUGUST


def test_class_scores_with_zero_or_equal_factors(kata):
    """Every factor counts, even if it is 0 or equal to another, and every class keeps a score."""
    signs = {"rash": yes_or_no(80, 0, 50), "chills": SIGNS["chills"]}
    expected = {"malaria": Rational(32, 125), "flu": 0, "other": Rational(1, 80)}
    assert kata.class_scores(AUGUST, signs, {"rash": "yes", "chills": "yes"}) == expected


def test_class_scores_of_random_cases(kata, rng):
    """A score is P(c, observations) in the network where the class is every feature's parent."""
    prior = draw.distribution(rng, "ab")
    tables = {f: {c: draw.distribution(rng, "xyz") for c in "ba"} for f in "FGH"}
    observed = {f: rng.choice("xyz") for f in rng.sample("FGH", 2)}
    network = Network(
        {"C": tuple("ab")} | dict.fromkeys(tables, tuple("xyz")),
        dict.fromkeys(tables, ("C",)),
        {"C": {(): prior}} | {f: {(c,): tables[f][c] for c in prior} for f in tables},
    )
    assert kata.class_scores(prior, tables, observed) == {
        c: network.probability({"C": c} | observed) for c in prior
    }


def test_spam_probability_with_three_words(kata):
    """Each word that is present weighs on both classes, and the result is a probability."""
    present = ["free", "offer", "click"]
    assert kata.spam_probability(Rational(3, 10), WORDS, present, []) == Rational(360, 361)


def test_spam_probability_with_unknown_words(kata):
    """A word of which nothing is known counts neither for spam nor against it."""
    assert kata.spam_probability(Rational(3, 10), WORDS, ["offer"], []) == Rational(18, 25)


def test_spam_probability_with_absent_words(kata):
    """The absence of a word is an observation too."""
    result = kata.spam_probability(Rational(3, 10), WORDS, ["offer"], ["free", "click"])
    assert result == Rational(540, 3599)


def test_spam_probability_with_equal_rates(kata):
    """Two words with the same rates both count, whether they are all absent or all present."""
    words = ["free", "prize"]
    rates = dict.fromkeys(words, WORDS["free"])
    assert kata.spam_probability(Rational(3, 10), rates, [], words) == Rational(48, 2575)
    assert kata.spam_probability(Rational(3, 10), rates, words, []) == Rational(768, 775)


def test_spam_probability_of_random_cases(kata, rng):
    """The result is that of one update by Bayes' theorem for each word, present or absent."""
    prior, *chances = draw.fractions(rng, 7)
    rates = {word: {"spam": chances.pop(), "legitimate": chances.pop()} for word in WORDS}
    present, absent = rng.sample(list(rates), 2)
    belief = {"spam": prior, "legitimate": 1 - prior}
    belief = one_observation(belief, rates[present]).query("H", given={"E": "yes"})
    belief = one_observation(belief, rates[absent]).query("H", given={"E": "no"})
    assert kata.spam_probability(prior, rates, [present], [absent]) == belief["spam"]


def test_class_prior_for_tennis(kata):
    """The prior of a class is its share of all the rows."""
    assert kata.class_prior(TENNIS, "play") == {"yes": Rational(9, 14), "no": Rational(5, 14)}


def test_class_prior_of_a_single_row(kata):
    """A class that is alone in the rows is certain."""
    assert kata.class_prior([{"disease": "flu"}], "disease") == {"flu": 1}


def test_class_prior_of_equal_classes(kata):
    """Classes may have the same number of rows, and `target` may be any column."""
    expected = {"sunny": Rational(5, 14), "overcast": Rational(2, 7), "rainy": Rational(5, 14)}
    assert kata.class_prior(TENNIS, "outlook") == expected
    rows = [{"health": "well"}, {"health": "unwell"}]
    assert kata.class_prior(rows, "health") == {"well": Rational(1, 2), "unwell": Rational(1, 2)}


def test_class_prior_of_random_cases(kata, rng):
    """The prior is counted in the column `target`, however many classes it holds."""
    rows = weather.random_days(rng, "wind", "travel")
    assert kata.class_prior(rows, "travel") == engine(rows).classify({}).posterior


def test_feature_table_for_tennis(kata):
    """P(value | c) is the share of the rows of class c that hold the value."""
    assert kata.feature_table(weather.days("humidity", "play"), "play", "humidity") == {
        "yes": {"high": Rational(1, 3), "normal": Rational(2, 3)},
        "no": {"high": Rational(4, 5), "normal": Rational(1, 5)},
    }


def test_feature_table_keeps_its_zeros(kata):
    """A value that never occurs in a class is still listed for that class."""
    table = kata.feature_table(weather.days("outlook", "play"), "play", "outlook")
    assert table["no"] == {"sunny": Rational(3, 5), "overcast": 0, "rainy": Rational(2, 5)}


def test_feature_table_reads_two_columns_only(kata):
    """Every row counts, by its class and its feature alone, whatever its other columns hold."""
    days = [("yes", "maybe", "no"), ("no", "no", "yes"), ("no", "yes", "no"), ("no", "no", "no")]
    days.append(("gusts", "late", "yes"))
    rows = [dict(zip(["windy", "play", "rainy"], day, strict=True)) for day in days]
    zeros = {"yes": 0, "no": 0, "gusts": 0}
    assert kata.feature_table(rows, "play", "windy") == {
        "maybe": zeros | {"yes": 1},
        "no": zeros | {"no": 1},
        "yes": zeros | {"no": 1},
        "late": zeros | {"gusts": 1},
    }


def test_feature_table_of_random_cases(kata, rng):
    """For every class and every value, P(c) × P(value | c) is the share of rows that hold both."""
    rows = weather.random_days(rng, "sky", "travel")
    model = engine(rows)
    by_sky = {sky: model.classify({"sky": sky}) for sky in ("clear", "haze", "rain", "storm")}
    assert kata.feature_table(rows, "travel", "sky") == {
        c: {sky: result.terms["sky"][c].likelihood for sky, result in by_sky.items()}
        for c in ("bike", "bus", "walk")
    }


def test_classify_a_sunny_day(kata):
    """The posterior is proportional to the scores, and adds up to 1."""
    day = {"outlook": "sunny", "temperature": "cool", "humidity": "high", "windy": "yes"}
    assert kata.classify(TENNIS, "play", day) == {
        "no": Rational(486, 611),
        "yes": Rational(125, 611),
    }


def test_classify_with_a_zero_count(kata):
    """A class that was never seen with an observed value stays in the result, at 0."""
    assert kata.classify(TENNIS, "play", {"outlook": "overcast"}) == {"yes": 1, "no": 0}


def test_classify_the_impossible(kata):
    """If every class scores 0, the function raises ValueError."""
    rows = [
        {"sky": "clear", "wind": "calm", "travel": "bike"},
        {"sky": "storm", "wind": "strong", "travel": "bus"},
    ]
    with pytest.raises(ValueError):
        kata.classify(rows, "travel", {"sky": "clear", "wind": "strong"})


def test_classify_like_a_rare_day(kata):
    """Every row counts, the first and the last too, even if its class or its value is unique."""
    days = [("haze", "walk"), ("rain", "bus"), ("clear", "bus"), ("storm", "bike")]
    rows = [{"travel": travel, "sky": sky} for sky, travel in days]
    assert kata.classify(rows, "travel", {"sky": "haze"}) == {"walk": 1, "bus": 0, "bike": 0}
    assert kata.classify(rows, "travel", {"sky": "storm"}) == {"walk": 0, "bus": 0, "bike": 1}


def test_classify_with_nothing_observed(kata):
    """With no observation, the posterior is the prior."""
    assert kata.classify(TENNIS, "play", {}) == {"yes": Rational(9, 14), "no": Rational(5, 14)}


def test_classify_random_cases(kata, rng):
    """The posterior follows Bayes' theorem, with a counted prior and counted tables."""
    rows = weather.random_days(rng, "sky", "wind", "travel")
    day = {"wind": rows[0]["wind"], "sky": rows[0]["sky"]}
    assert kata.classify(rows, "travel", day) == engine(rows).classify(day).posterior


def test_log_score_of_a_spam(kata):
    """The result is the logarithm of the whole score, with every likelihood in it."""
    assert float(kata.log_score(0.3, [0.8, 0.6, 0.7])) == pytest.approx(log(0.1008))
    assert float(kata.log_score(0.3, [0.5, 0.5])) == pytest.approx(log(0.075))


def test_log_score_of_the_prior_alone(kata):
    """With no likelihood, the score is the prior, and the result is its natural logarithm."""
    assert float(kata.log_score(0.3, [])) == pytest.approx(log(0.3))


def test_log_score_of_random_cases(kata, rng):
    """The exponential of the result is the score."""
    prior, first, second = map(float, draw.fractions(rng, 3))
    expected = log(prior * first * second * first)
    assert float(kata.log_score(prior, [first, second, first])) == pytest.approx(expected)


def test_log_score_without_underflow(kata):
    """The result is right even when the product of the likelihoods is 0.0 in floats."""
    result = kata.log_score(0.1, [1e-100, 1e-150, 1e-200])
    assert float(result) == pytest.approx(-451 * log(10))
    assert float(kata.log_score(0.1, [1e-200, 1e-200])) == pytest.approx(-401 * log(10))


def test_posterior_from_logs_for_tennis(kata):
    """The logarithms of the scores give the same posterior as the scores do."""
    logs = {"yes": log(1 / 189), "no": log(18 / 875)}
    assert kata.posterior_from_logs(logs) == pytest.approx({"yes": 125 / 611, "no": 486 / 611})


def test_posterior_from_logs_in_a_tie(kata):
    """Classes with the same score all count in the total."""
    logs = {"spam": log(0.2), "legitimate": log(0.1), "advert": log(0.2)}
    expected = {"spam": 0.4, "legitimate": 0.2, "advert": 0.4}
    assert kata.posterior_from_logs(logs) == pytest.approx(expected)


def test_posterior_from_logs_of_random_cases(kata, rng):
    """The posterior is proportional to the scores themselves, and adds up to 1."""
    posterior = {c: float(p) for c, p in draw.distribution(rng, "abc").items()}
    logs = {c: log(p / 7) for c, p in posterior.items()}
    assert kata.posterior_from_logs(logs) == pytest.approx(posterior)


def test_posterior_from_logs_without_underflow(kata):
    """Only the differences between the logarithms matter, however low they are."""
    logs = {"spam": -5000 + log(3), "legitimate": -5000.0}
    assert kata.posterior_from_logs(logs) == pytest.approx({"spam": 0.75, "legitimate": 0.25})


def test_posterior_from_logs_far_apart(kata):
    """A class far behind the best one gets a probability of 0.0, and nothing overflows."""
    logs = {"spam": -5000.0, "legitimate": -1000.0, "advert": -3000.0}
    expected = {"spam": 0.0, "legitimate": 1.0, "advert": 0.0}
    assert kata.posterior_from_logs(logs) == pytest.approx(expected)
