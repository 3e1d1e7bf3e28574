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
    return {h: 1 - p for h, p in likelihood.items()}


def bicycle_by_hand() -> Distribution:
    """What is wrong with Cheikh's bicycle? It is noisy when he pedals, and when he brakes.

        fault    prior  pedals  brakes
        "chain"  1/2    9/10    1/10
        "brake"  3/10   1/5     4/5
        "spoke"  1/5    3/5     1/2

    It has exactly one fault. The last two columns give P(noise | fault). Work on paper, and
    return the posterior probability of each fault, under its name in the table.
    """
    return {"chain": Rational(5, 17), "brake": Rational(16, 51), "spoke": Rational(20, 51)}


def belief_history(prior: Distribution, likelihoods: list[Likelihood]) -> list[Distribution]:
    """The prior, then the belief after each observation in turn.

    Every belief has all the hypotheses, even those whose probability is 0.
    Raise ValueError if the observations are impossible.
    """
    beliefs = [prior]
    for likelihood in likelihoods:
        weights = {h: p * likelihood[h] for h, p in beliefs[-1].items()}
        beliefs.append(normalise(weights))
    return beliefs


def combined_likelihood(likelihoods: list[Likelihood]) -> Likelihood:
    """P(e1, e2, ... | h) for each h: one or more observations, taken as a single one."""
    return {h: prod(likelihood[h] for likelihood in likelihoods) for h in likelihoods[0]}


def after_findings(
    prior: Distribution, signs: dict[str, Likelihood], findings: list[tuple[str, str]]
) -> Distribution:
    """The belief after findings such as [("chills", "yes"), ("test", "no")].

    `signs[name][h]` is the probability of finding "yes" for that sign, under h. A sign may be
    looked for several times, each a new observation, or never.
    Raise ValueError if the findings are impossible.
    """
    likelihoods = [
        signs[name] if found == "yes" else likelihood_of_absence(signs[name])
        for name, found in findings
    ]
    return belief_history(prior, likelihoods)[-1]


def chance_of_next(prior: Distribution, seen: list[Likelihood], coming: Likelihood) -> Rational:
    """The probability of making the observation `coming`, given those already `seen`.

    `seen` is possible, and may be empty.
    """
    belief = belief_history(prior, seen)[-1]
    return sum(belief[h] * coming[h] for h in belief)


def chance_to_convince(
    prior: Distribution, positive: Likelihood, h: str, target: Rational, tries: int
) -> Rational:
    """The probability that repeating a test brings the belief in `h` to `target` or above.

    Each test is positive, with likelihood `positive`, or else negative. The doctor stops as soon
    as the target is reached, perhaps before any test, and gives up after `tries` tests.
    Nobody knows whether `h` is true. A result may be impossible: that is not an error.
    """
    if prior[h] >= target:
        return Rational(1)
    if tries == 0:
        return Rational(0)
    total = Rational(0)
    for result in (positive, likelihood_of_absence(positive)):
        chance = chance_of_next(prior, [], result)
        if chance > 0:
            belief = belief_history(prior, [result])[-1]
            total += chance * chance_to_convince(belief, positive, h, target, tries - 1)
    return total
