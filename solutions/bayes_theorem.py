"""Bayes' theorem: from P(observation | hypothesis) to P(hypothesis | observation).

Compute with exact numbers: Rational(4, 5), never 0.8 or 4 / 5.
"""

from sympy import Expr, Rational, Symbol, solve

Distribution = dict[str, Rational]  # P(h) for each hypothesis h; adds up to 1
Likelihood = dict[str, Rational]  # P(e | h) for each h, for one observation e; any sum


def joint(prior: Distribution, likelihood: Likelihood) -> dict[str, Rational]:
    """P(h, e) for each hypothesis h, from P(h) and P(e | h).

    Both dictionaries have the same keys, not always in the same order. So has the result.
    """
    return {h: prior[h] * likelihood[h] for h in prior}


def evidence(prior: Distribution, likelihood: Likelihood) -> Rational:
    """P(e): how probable the observation is, all hypotheses taken together.

    It is 0 if the observation is impossible.
    """
    return sum(joint(prior, likelihood).values())


def posterior(prior: Distribution, likelihood: Likelihood) -> Distribution:
    """P(h | e) for each hypothesis h, even those whose probability is 0.

    Raise ValueError if the observation is impossible, that is if P(e) = 0.
    """
    total = evidence(prior, likelihood)
    if total == 0:
        raise ValueError("the observation is impossible under every hypothesis")
    return {h: prior[h] * likelihood[h] / total for h in prior}


def screening(prevalence: Expr, detection: Rational, false_alarm: Rational) -> Expr:
    """P(ill | positive test).

    `prevalence` is P(ill), `detection` is P(positive | ill) and `false_alarm` is
    P(positive | healthy). If `prevalence` is a sympy Symbol, the result is a formula in it.
    Raise ValueError if a positive test is impossible.
    """
    prior = {"ill": prevalence, "healthy": 1 - prevalence}
    return posterior(prior, {"ill": detection, "healthy": false_alarm})["ill"]


def prevalence_needed(target: Rational, detection: Rational, false_alarm: Rational) -> Rational:
    """The prevalence at which P(ill | positive test) equals `target`.

    `target` is strictly between 0 and 1; `detection` and `false_alarm` are above 0.
    Solve the equation on paper, or let sympy do it.
    """
    p = Symbol("p")
    gap = screening(p, detection, false_alarm) - target
    return solve(gap, p, simplify=False)[0]
