"""`draw` serves the tests and `Dice` the exercises: a name that both have means the same."""

from random import Random

import pytest

from bayeskata import draw
from bayeskata.exercises import Dice


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("source", [draw, Dice])
def test_both_keep_the_same_promises(source, seed):
    rng = Dice(seed)
    assert 0 < source.probability(rng) < 1
    likelihood, prior = source.probabilities(rng, "abc"), source.distribution(rng, "abc")
    assert list(likelihood) == list(prior) == ["a", "b", "c"]
    assert all(0 < p < 1 for p in [*likelihood.values(), *prior.values()])
    assert (len(set(likelihood.values())), sum(prior.values())) == (3, 1)


def test_the_katas_of_an_old_workspace_draw_a_list():
    assert draw.probabilities(Random(0), 3) == draw.fractions(Random(0), 3)
