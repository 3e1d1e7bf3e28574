"""One observation after another: each posterior becomes the next prior.

Throughout, the observations are independent of each other given the hypothesis.
Compute with exact numbers: Rational(4, 5), never 0.8 or 4 / 5.
`normalise(weights)` divides a dictionary's values by their sum, and raises ValueError if it is 0.
"""

from math import prod

from sympy import Rational

from bayeskata.given import normalise

Distribution = dict[str, Rational]  # P(h) for each hypothesis h; adds up to 1
Likelihood = dict[str, Rational]  # P(e | h) for each h, for one observation e; any sum


def likelihood_of_absence(likelihood: Likelihood) -> Likelihood:
    """P(not e | h) for each hypothesis h: the likelihood of looking for e and not finding it."""
    raise NotImplementedError


def bicycle_by_hand() -> Distribution:
    """What is wrong with Cheikh's bicycle? It is noisy when he pedals, and when he brakes.

        fault    prior  pedals  brakes
        "chain"  1/2    9/10    1/10
        "brake"  3/10   1/5     4/5
        "spoke"  1/5    3/5     1/2

    It has exactly one fault. The last two columns give P(noise | fault). Work on paper, and
    return the posterior probability of each fault, under its name in the table.
    """
    raise NotImplementedError


def belief_history(prior: Distribution, likelihoods: list[Likelihood]) -> list[Distribution]:
    """The prior, then the belief after each observation in turn.

    Every belief has all the hypotheses, even those whose probability is 0.
    Raise ValueError if the observations are impossible.
    """
    raise NotImplementedError


def combined_likelihood(likelihoods: list[Likelihood]) -> Likelihood:
    """P(e1, e2, ... | h) for each h: one or more observations, taken as a single one."""
    raise NotImplementedError


def after_findings(
    prior: Distribution, signs: dict[str, Likelihood], findings: list[tuple[str, str]]
) -> Distribution:
    """The belief after findings such as [("chills", "yes"), ("test", "no")].

    `signs[name][h]` is the probability of finding "yes" for that sign, under h. A sign may be
    looked for several times, each a new observation, or never.
    Raise ValueError if the findings are impossible.
    """
    raise NotImplementedError


def chance_of_next(prior: Distribution, seen: list[Likelihood], coming: Likelihood) -> Rational:
    """The probability of making the observation `coming`, given those already `seen`.

    `seen` is possible, and may be empty.
    """
    raise NotImplementedError


def chance_to_convince(
    prior: Distribution, positive: Likelihood, h: str, target: Rational, tries: int
) -> Rational:
    """The probability that repeating a test brings the belief in `h` to `target` or above.

    Each test is positive, with likelihood `positive`, or else negative. The doctor stops as soon
    as the target is reached, perhaps before any test, and gives up after `tries` tests.
    Nobody knows whether `h` is true. A result may be impossible: that is not an error.
    """
    raise NotImplementedError
