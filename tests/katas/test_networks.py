"""The solutions on networks against each other, and against the engine."""

from functools import cache
from itertools import combinations
from random import Random

import pytest

from bayeskata.handout.lesson import solved
from bayeskata.inference import fatou, random_network


def test_the_graph_and_the_numbers_agree_on_all_240_questions():
    network, graph, numbers = fatou(), solved("d_separation"), solved("enumeration")
    probability = cache(lambda event: network.probability(dict(event)))
    numbers.event_probability = lambda event, *_: probability(frozenset(event.items()))
    data = network.parents, network.states, network.tables
    verdicts = [
        (graph.d_separated(x, y, set(z), data[0]), numbers.independent_given(x, y, z, *data))
        for x, y in combinations(network.states, 2)
        for size in range(5)
        for z in combinations(network.states.keys() - {x, y}, size)
    ]
    assert (verdicts.count((True, True)), verdicts.count((False, False))) == (73, 240 - 73)


@pytest.mark.parametrize("seed", range(20))
def test_paths_the_ball_and_the_engine_agree_and_a_blanket_shields(seed):
    rng, kata = Random(seed), solved("d_separation")
    network = random_network(rng, 7, max_states=2)
    x, *given = rng.sample(list(network.states), rng.randint(1, 4))
    others = network.states.keys() - {x, *given}
    connected = {y for y in others if not network.separated(x, y, given)}
    assert kata.bayes_ball(x, set(given), network.parents) == connected
    assert {y for y in others if not kata.d_separated(x, y, given, network.parents)} == connected
    assert kata.bayes_ball(x, kata.markov_blanket(x, network.parents), network.parents) == set()
