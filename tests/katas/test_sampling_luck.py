"""The sampling kata's tests are not flaky."""

from math import comb, factorial
from random import Random
from types import SimpleNamespace

from bayeskata.handout.lesson import solved


def binomial(n, p):
    return [comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)]


def test_no_sampling_test_fails_a_right_sampler_once_in_a_billion(course):
    tests, sampling = course.kata("sampling").load("test_sampling"), solved("sampling")

    def draws(check, *extra):
        counts = []

        def spy(variable, given, count, *rest):
            counts.append(count)
            return sampling.likelihood_weighting(variable, given, count, *rest)

        check(spy, *extra)
        return min(counts)

    def far_from_a_fifth(kept):
        return sum(p for k, p in enumerate(binomial(kept, 1 / 5)) if not 0 < 5 * k < 2 * kept)

    def rare_signs(spy):
        tests.test_likelihood_weighting_of_rare_signs(SimpleNamespace(likelihood_weighting=spy))

    rolls, count = draws(tests.check_the_seed), draws(tests.check_the_accuracy)
    likeliest_tally = factorial(rolls) / factorial(rolls // 8) ** 8 / 8**rolls
    signs = binomial(draws(rare_signs), 2 / 5)
    risks = {
        "no sample is kept, in one of five runs": 5 / 2 ** draws(tests.check_a_proof, Random(0)),
        "two coins never fall one way": (3 / 4) ** draws(tests.check_two_causes),
        "three seeds agree": likeliest_tally**2,
        "one state is never drawn": signs[0] + signs[-1],
        "weighting is far off": far_from_a_fifth(count),
        "rejection is far off": sum(
            p * far_from_a_fifth(kept) for kept, p in enumerate(binomial(count, 4 / 5))
        ),
    }
    assert {event: risk for event, risk in risks.items() if risk >= 1e-9} == {}
