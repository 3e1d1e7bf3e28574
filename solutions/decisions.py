"""From believing to acting: which answer to give, how often it is wrong, and what it costs.

Compute with exact numbers: Rational(4, 5), never 0.8 or 4 / 5.
`normalise(weights)` divides a dictionary's values by their sum, and raises ValueError if it is 0.
"""

from sympy import Rational

from bayeskata.given import normalise

Distribution = dict[str, Rational]  # P(h) for each hypothesis h; adds up to 1
Likelihood = dict[str, Rational]  # P(e | h) for each h, for one observation e; any sum
Sensor = dict[str, Likelihood]  # sensor[reading][h] is P(reading | h), for every reading
Costs = dict[str, dict[str, Rational]]  # costs[action][h] is the action's cost if h is true


def ml_choice(likelihood: Likelihood) -> str:
    """The maximum-likelihood hypothesis: the one that makes the observation most probable.

    In a tie, any of the best will do.
    """
    return max(likelihood, key=lambda h: likelihood[h])


def map_choice(prior: Distribution, likelihood: Likelihood) -> str:
    """The maximum a posteriori (MAP) hypothesis: the most probable one, given the observation.

    In a tie, any of the best will do. The observation is possible.
    """
    return max(prior, key=lambda h: prior[h] * likelihood[h])


def bayes_error(prior: Distribution, sensor: Sensor) -> Rational:
    """The probability of being wrong, for someone who reads the sensor and answers by MAP.

    There may be more than two hypotheses, and readings that never occur.
    """
    right = 0
    for likelihood in sensor.values():
        right += max(prior[h] * likelihood[h] for h in prior)
    return 1 - right


def expectation(belief: Distribution, values: dict[str, Rational]) -> Rational:
    """The expected value of a quantity that is worth `values[h]` if h is true.

    Values may be negative, and several hypotheses may have the same one.
    """
    return sum(belief[h] * values[h] for h in belief)


def cheapest_action(belief: Distribution, costs: Costs) -> str:
    """The action whose expected cost is the lowest. In a tie, any of the best will do."""
    return min(costs, key=lambda action: expectation(belief, costs[action]))


def treatment_threshold(needless: Rational, missed: Rational) -> Rational:
    """The value of P(ill) at which treating and waiting have the same expected cost.

    Treating a healthy person costs `needless`, and leaving an ill one to wait costs `missed`.
    Both are above 0. The right action costs nothing.
    """
    return needless / (needless + missed)


def cost_after_reading(belief: Distribution, costs: Costs, sensor: Sensor) -> Rational:
    """The expected cost of reading the sensor, for free, then taking the cheapest action.

    The reading is not known yet, and some readings may be impossible.
    """
    return sum(chance * _cost_now(after, costs) for chance, after in _readings(belief, sensor))


def best_plan_cost(
    belief: Distribution, costs: Costs, sensor: Sensor, price: Rational, tests: int
) -> Rational:
    """Treat now, or test again? The expected cost of the best plan, the tests' price included.

    At each turn you either take an action, which ends the story, or pay `price` for a new reading.
    At most `tests` readings are allowed. They are independent given the hypothesis.
    """
    if tests == 0:
        return _cost_now(belief, costs)
    later = sum(
        chance * best_plan_cost(after, costs, sensor, price, tests - 1)
        for chance, after in _readings(belief, sensor)
    )
    return min(_cost_now(belief, costs), price + later)


def _cost_now(belief: Distribution, costs: Costs) -> Rational:
    return expectation(belief, costs[cheapest_action(belief, costs)])


def _readings(belief: Distribution, sensor: Sensor) -> list[tuple[Rational, Distribution]]:
    """The probability of each possible reading, with the belief that it leads to."""
    readings = []
    for likelihood in sensor.values():
        joint = {h: belief[h] * likelihood[h] for h in belief}
        chance = sum(joint.values())
        if chance > 0:
            readings.append((chance, normalise(joint)))
    return readings
