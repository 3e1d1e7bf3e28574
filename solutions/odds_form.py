"""The odds form of Bayes' theorem: an observation multiplies the odds.

Odds are one number, and always in favour: "2 to 3" is Rational(2, 3).
Compute with exact numbers: Rational(4, 5), never 0.8 or 4 / 5.
`normalise(weights)` divides a dictionary's values by their sum, and raises ValueError if it is 0.
"""

from sympy import Rational

from bayeskata.given import normalise

Distribution = dict[str, Rational]  # P(h) for each hypothesis h; adds up to 1
Likelihood = dict[str, Rational]  # P(e | h) for each h, for one observation e; any sum


def to_odds(probability: Rational) -> Rational:
    """The odds in favour of an event of this probability.

    Raise ValueError if the event is certain: its odds are not a number.
    """
    if probability == 1:
        raise ValueError("a certain event has no finite odds")
    return probability / (1 - probability)


def to_probability(odds: Rational) -> Rational:
    """The probability of an event, from the odds in its favour."""
    return odds / (1 + odds)


def likelihood_ratio(likelihood: Likelihood, h: str, rival: str) -> Rational:
    """How many times more probable the observation is under `h` than under `rival`.

    Raise ValueError if the observation is impossible under `rival`.
    """
    if likelihood[rival] == 0:
        raise ValueError("the observation rules the rival out")
    return likelihood[h] / likelihood[rival]


def posterior_odds(prior: Distribution, likelihood: Likelihood, h: str, rival: str) -> Rational:
    """The odds of `h` against `rival`, after the observation.

    Raise ValueError if `rival` is ruled out, by its prior or by the observation.
    """
    if prior[rival] == 0:
        raise ValueError("the prior rules the rival out")
    return prior[h] / prior[rival] * likelihood_ratio(likelihood, h, rival)


def ratio_against_rest(prior: Distribution, likelihood: Likelihood, h: str) -> Rational:
    """The likelihood ratio of `h` against "not h", which gathers all the other hypotheses.

    Raise ValueError if "not h" is ruled out, by the prior or by the observation.
    """
    rest = normalise({other: p for other, p in prior.items() if other != h})
    otherwise = sum(rest[other] * likelihood[other] for other in rest)
    return likelihood_ratio({"h": likelihood[h], "not h": otherwise}, "h", "not h")


def update_by_ratio(probability: Rational, ratio: Rational) -> Rational:
    """P(h | e), from P(h) and the likelihood ratio of h against "not h".

    `probability` is below 1.
    """
    return to_probability(to_odds(probability) * ratio)


def distribution_from_odds(duels: dict[tuple[str, str], Rational]) -> Distribution:
    """The probability of every hypothesis, from the odds of some against others.

    `duels[a, b]` is the odds of a against b, above 0. There is at least one duel; they come in
    any order and never contradict each other. The hypotheses named are the only ones.
    Raise ValueError if some cannot be compared, even by way of others.
    """
    hypotheses = {h for pair in duels for h in pair}
    weights = {min(hypotheses): Rational(1)}
    for _ in hypotheses:
        for (a, b), odds in duels.items():
            if b in weights:
                weights[a] = weights[b] * odds
            elif a in weights:
                weights[b] = weights[a] / odds
    if len(weights) < len(hypotheses):
        raise ValueError("no chain of duels links all the hypotheses")
    return normalise(weights)
