"""Naive Bayes: learn the tables by counting, then multiply one factor per feature.

Compute with exact numbers, Rational(2, 9) and never 2 / 9, except in the last two steps.
"""

from collections import Counter
from math import exp, log, prod

from sympy import Rational

from bayeskata.given import normalise

Row = dict[str, str]  # column -> value, such as {"outlook": "sunny", "play": "no"}
Distribution = dict[str, Rational]  # adds up to 1
Table = dict[str, Distribution]  # table[c][value] is P(value | c), for one feature


def best_classes(scores: dict[str, Rational]) -> set[str]:
    """The classes with the highest score: just one, unless there is a tie.

    There is at least one class. Scores need not add up to 1, and may be negative.
    """
    best = max(scores.values())
    return {c for c in scores if scores[c] == best}


def class_scores(
    prior: Distribution, tables: dict[str, Table], observed: Row
) -> dict[str, Rational]:
    """The score of each class c: P(c, observations), not normalised.

    `tables[feature][c][value]` is P(value | c), and the features are independent given c.
    `observed` gives the value of some features, perhaps none. The others are unknown.
    """
    return {c: prior[c] * prod(tables[f][c][v] for f, v in observed.items()) for c in prior}


def spam_probability(
    prior: Rational, rates: dict[str, dict[str, Rational]], present: list[str], absent: list[str]
) -> Rational:
    """P(spam | what is known of the message), where `prior` is P(spam).

    `rates[word]["spam"]` is the probability that a spam contains the word, and
    `rates[word]["legitimate"]` that a legitimate message does. All are strictly between 0 and 1.
    The message contains the words in `present` and none of those in `absent`.
    Nothing is known of the other words.
    """
    scores = {"spam": prior, "legitimate": 1 - prior}
    for c in scores:
        scores[c] *= prod(rates[word][c] for word in present)
        scores[c] *= prod(1 - rates[word][c] for word in absent)
    return normalise(scores)["spam"]


def class_prior(rows: list[Row], target: str) -> Distribution:
    """P(c) for each class c: its share of the rows.

    The class of a row is `row[target]`. There is at least one row.
    """
    return normalise(Counter(row[target] for row in rows))


def feature_table(rows: list[Row], target: str, feature: str) -> Table:
    """P(value | c) for one feature, by counting: the result is read as `table[c][value]`.

    Every class lists every value that the feature takes in `rows`, even with probability 0.
    """
    counts = Counter((row[target], row[feature]) for row in rows)
    classes, values = {row[target] for row in rows}, {row[feature] for row in rows}
    return {c: normalise({v: counts[c, v] for v in values}) for c in classes}


def classify(rows: list[Row], target: str, observed: Row) -> Distribution:
    """P(c | observations) for each class c, by naive Bayes with tables counted in `rows`.

    Each observed value appears in at least one row. Features not in `observed` are unknown.
    Raise ValueError if every class scores 0.
    """
    tables = {feature: feature_table(rows, target, feature) for feature in observed}
    return normalise(class_scores(class_prior(rows, target), tables, observed))


def log_score(prior: float, likelihoods: list[float]) -> float:
    """The natural logarithm of the score of one class, in floats.

    The score is `prior` times all the `likelihoods`, which may be none. Each is above 0,
    but their product may be too small for a float.
    """
    return log(prior) + sum(log(likelihood) for likelihood in likelihoods)


def posterior_from_logs(log_scores: dict[str, float]) -> dict[str, float]:
    """P(c | observations) for each class c, in floats, from the natural logarithms of the scores.

    These may be as low as -5000 and very far apart, although exp(-5000) is 0.0 in floats.
    """
    best = max(log_scores.values())
    return normalise({c: exp(log_scores[c] - best) for c in log_scores})
