"""Sampling: when the exact sum is out of reach, draw worlds at random and count.

A sample gives a state to every variable: {"Season": "rainy", "Net": "no", ...}.
A network comes as `parents`, `states` and `tables`, as in the enumeration kata; all three list
each variable after its parents. An estimate is still an exact fraction, such as Rational(24, 25).
A row of a table is read as `tables["Disease"]["rainy", "no"]`; with no parent, its key is `()`.
`normalise(weights)` divides a dictionary's values by their sum, and raises ValueError if it is 0.
"""

from random import Random

from sympy import Rational

from bayeskata.given import normalise

Parents = dict[str, tuple[str, ...]]
States = dict[str, tuple[str, ...]]
Tables = dict[str, dict[tuple[str, ...], dict[str, Rational]]]
Assignment = dict[str, str]
Distribution = dict[str, Rational]


def uniform_numbers(rng: Random, parents: Parents) -> dict[str, Rational]:
    """A fresh random number in [0, 1) for each variable. This one is written for you."""
    return {variable: Rational(rng.randrange(10**12), 10**12) for variable in parents}


def sample_share(samples: list[Assignment], event: Assignment) -> Rational:
    """The share of the samples that agree with all of `event`: an estimate of P(event).

    There is at least one sample. Every sample agrees with an empty `event`.
    """
    agreeing = [sample for sample in samples if all(sample[v] == event[v] for v in event)]
    return Rational(len(agreeing), len(samples))


def pick_state(distribution: Distribution, u: Rational) -> str:
    """The state on which `u` falls, with 0 <= u < 1.

    Lay the states end to end on [0, 1), in the dictionary's order, each as long as its
    probability. A state includes the left end of its interval, but not the right end.
    """
    end = 0
    for state, p in distribution.items():
        end += p
        if u < end:
            return state
    raise ValueError("u is beyond the last state")


def forward_sample(numbers: dict[str, Rational], parents: Parents, tables: Tables) -> Assignment:
    """One sample, drawn from causes to effects: `numbers[v]` picks the state of the variable v.

    It picks in the row of v's table that the parents' states select. `numbers` is in any order.
    """
    sample: Assignment = {}
    for v in parents:
        row = tuple(sample[parent] for parent in parents[v])
        sample[v] = pick_state(tables[v][row], numbers[v])
    return sample


def rejection_estimate(
    variable: str, given: Assignment, samples: list[Assignment], states: States
) -> Distribution:
    """P(variable | given), estimated from the samples that agree with all of `given`.

    Every state of `variable` is a key, even at 0. `given` may be empty, and `variable` is never
    in it. Raise ValueError if no sample is kept, as `normalise` does.
    """
    return normalise({s: sample_share(samples, given | {variable: s}) for s in states[variable]})


def rejection_sampling(
    variable: str,
    given: Assignment,
    count: int,
    seed: int,
    parents: Parents,
    states: States,
    tables: Tables,
) -> Distribution:
    """The rejection estimate of P(variable | given), from `count` random samples (at least one).

    Rejected samples are part of `count`. Draw from one `Random(seed)`, in any order that you
    like, so that the same seed gives the same result. Raise ValueError if no sample is kept.
    """
    rng = Random(seed)
    samples = [forward_sample(uniform_numbers(rng, parents), parents, tables) for _ in range(count)]
    return rejection_estimate(variable, given, samples, states)


def sample_weight(
    sample: Assignment, given: Assignment, parents: Parents, tables: Tables
) -> Rational:
    """The weight of a sample whose observed variables were set to their states in `given`.

    It is the probability that each of them would have come out that way by itself, given the
    states of its parents in `sample`. With no observation it is 1.
    """
    weight = Rational(1)
    for v in given:
        row = tuple(sample[parent] for parent in parents[v])
        weight *= tables[v][row][given[v]]
    return weight


def weighted_estimate(
    variable: str, weighted: list[tuple[Assignment, Rational]], states: States
) -> Distribution:
    """The share of the total weight that falls on each state of `variable`, even those at 0.

    `weighted` lists (sample, weight); the same sample may come several times.
    Raise ValueError if the total weight is 0, as `normalise` does.
    """
    totals = dict.fromkeys(states[variable], 0)
    for sample, weight in weighted:
        totals[sample[variable]] += weight
    return normalise(totals)


def likelihood_weighting(
    variable: str,
    given: Assignment,
    count: int,
    seed: int,
    parents: Parents,
    states: States,
    tables: Tables,
) -> Distribution:
    """The weighted estimate of P(variable | given), from `count` samples, none of them rejected.

    An observed variable is not drawn: it takes its state in `given`, and its children see that
    state. `variable` is never in `given`. Draw from one `Random(seed)`, in any order that you
    like. Raise ValueError if the total weight is 0.
    """
    rng = Random(seed)
    weighted = []
    for _ in range(count):
        numbers = uniform_numbers(rng, parents)
        sample: Assignment = {}
        for v in parents:
            row = tuple(sample[parent] for parent in parents[v])
            sample[v] = given[v] if v in given else pick_state(tables[v][row], numbers[v])
        weighted.append((sample, sample_weight(sample, given, parents, tables)))
    return weighted_estimate(variable, weighted, states)
