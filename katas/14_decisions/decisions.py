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
    raise NotImplementedError


def map_choice(prior: Distribution, likelihood: Likelihood) -> str:
    """The maximum a posteriori (MAP) hypothesis: the most probable one, given the observation.

    In a tie, any of the best will do. The observation is possible.
    """
    raise NotImplementedError


def bayes_error(prior: Distribution, sensor: Sensor) -> Rational:
    """The probability of being wrong, for someone who reads the sensor and answers by MAP.

    There may be more than two hypotheses, and readings that never occur.
    """
    raise NotImplementedError


def expectation(belief: Distribution, values: dict[str, Rational]) -> Rational:
    """The expected value of a quantity that is worth `values[h]` if h is true.

    Values may be negative, and several hypotheses may have the same one.
    """
    raise NotImplementedError


def cheapest_action(belief: Distribution, costs: Costs) -> str:
    """The action whose expected cost is the lowest. In a tie, any of the best will do."""
    raise NotImplementedError


def treatment_threshold(needless: Rational, missed: Rational) -> Rational:
    """The value of P(ill) at which treating and waiting have the same expected cost.

    Treating a healthy person costs `needless`, and leaving an ill one to wait costs `missed`.
    Both are above 0. The right action costs nothing.
    """
    raise NotImplementedError


def cost_after_reading(belief: Distribution, costs: Costs, sensor: Sensor) -> Rational:
    """The expected cost of reading the sensor, for free, then taking the cheapest action.

    The reading is not known yet, and some readings may be impossible.
    """
    raise NotImplementedError


def best_plan_cost(
    belief: Distribution, costs: Costs, sensor: Sensor, price: Rational, tests: int
) -> Rational:
    """Treat now, or test again? The expected cost of the best plan, the tests' price included.

    At each turn you either take an action, which ends the story, or pay `price` for a new reading.
    At most `tests` readings are allowed. They are independent given the hypothesis.
    """
    raise NotImplementedError
