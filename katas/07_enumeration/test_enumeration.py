"""`kata` is your file. A test that asks for `rng` runs several times, on random networks."""

from itertools import product

import pytest
from sympy import Rational

from bayeskata.inference import Network, fatou, random_network, trace

FATOU = fatou()
AUGUST_PATIENT = {
    "Test": "positive",
    "Temperature": "very_high",
    "Chills": "yes",
    "Disease": "malaria",
    "Net": "no",
    "Season": "rainy",
}
SYMPTOMS = {"Chills": "yes", "Test": "positive"}
WEATHER = {"Rain": ("yes", "no"), "Jam": ("none", "light", "heavy")}


def data(network):
    """The three dictionaries that your functions receive."""
    return network.parents, network.states, network.tables


def small(shared=(), **variables):
    """A network from each variable's parents and rows, in tenths.

    The states of A are a0, a1..., unless all the variables have the `shared` ones.
    """
    parents = {v: tuple(causes) for v, (causes, _) in variables.items()}
    rows = {v: [[Rational(n, 10) for n in row] for row in t] for v, (_, t) in variables.items()}
    states = {v: shared or tuple(f"{v.lower()}{n}" for n in range(len(rows[v][0]))) for v in rows}
    keys = {v: product(*(states[parent] for parent in parents[v])) for v in rows}
    tables = {
        v: {key: dict(zip(states[v], rows[v].pop(0), strict=True)) for key in keys[v]} for v in rows
    }
    return Network(states, parents, tables)


NEVER_B1_WITH_A0 = small(A=("", [[3, 7]]), B=("A", [[10, 0], [4, 6]]), C=("B", [[1, 9], [8, 2]]))
TWO_CAUSES = small(A=("", [[3, 7]]), B=("", [[6, 4]]), C=("AB", [[9, 1], [6, 4], [7, 3], [1, 9]]))
PARENTS_BACKWARDS = small(
    A=("", [[3, 7]]), B=("", [[6, 4]]), C=("BA", [[9, 1], [6, 4], [7, 3], [1, 9]])
)
# The same states everywhere, equal entries, zeros, and three parents.
YES_NO = small(
    ("yes", "no"),
    A=("", [[5, 5]]),
    B=("", [[5, 5]]),
    C=("A", [[0, 10], [4, 6]]),
    D=("ABC", [[n, 10 - n] for n in range(8)]),
)
# B depends on A only with c0 and d1.
LINKED_IN_ONE_CASE = small(
    C=("", [[6, 4]]),
    D=("", [[1, 9]]),
    A=("", [[3, 7]]),
    B=("CDA", [[2, 8]] * 3 + [[9, 1]] + [[2, 8]] * 4),
)


def random_event(rng, network, variables):
    return {variable: rng.choice(network.states[variable]) for variable in variables}


def unordered(worlds):
    return sorted(sorted(world.items()) for world in worlds)


def test_table_entry_with_two_parents(kata):
    """The parents' states pick the row, in the order of `parents[variable]`."""
    entry = kata.table_entry("Disease", AUGUST_PATIENT, FATOU.parents, FATOU.tables)
    assert entry == Rational(16, 25)


def test_table_entry_with_no_parent(kata):
    """A variable with no parent has a single row, whose key is `()`."""
    parents, _, tables = data(TWO_CAUSES)
    world = {"A": "a1", "B": "b0", "C": "c0"}
    assert kata.table_entry("A", world, parents, tables) == Rational(7, 10)


def test_table_entry_with_parents_backwards(kata):
    """A row's key follows the order of `parents[variable]`, which may be any."""
    parents, _, tables = data(PARENTS_BACKWARDS)
    world = {"A": "a1", "B": "b0", "C": "c0"}
    assert kata.table_entry("C", world, parents, tables) == Rational(3, 5)


def test_table_entry_with_shared_states(kata):
    """Each parent has its own place in the key, whatever its state, and an entry may be 0."""
    parents, _, tables = data(YES_NO)
    world = {"A": "yes", "B": "no", "C": "yes", "D": "yes"}
    assert kata.table_entry("D", world, parents, tables) == Rational(1, 5)
    assert kata.table_entry("C", world, parents, tables) == 0


def test_table_entry_of_random_networks(kata, rng):
    """The entry is the probability of the variable's state, given the states of its parents."""
    network = random_network(rng, 3)
    world = random_event(rng, network, "CBA")
    causes = {parent: world[parent] for parent in network.parents["C"]}
    entry = kata.table_entry("C", world, network.parents, network.tables)
    assert entry == network.query("C", given=causes)[world["C"]]


def test_world_probability_for_fatou(kata):
    """The probability of a world takes one entry from every table."""
    probability = kata.world_probability(AUGUST_PATIENT, FATOU.parents, FATOU.tables)
    assert probability == Rational(266, 3125)


def test_world_probability_adds_up_to_one(kata):
    """The probabilities of all the worlds add up to 1."""
    parents, _, tables = data(small(A=("", [[3, 7]]), B=("A", [[9, 1], [4, 6]])))
    worlds = [{"A": a, "B": b} for a in ("a0", "a1") for b in ("b0", "b1")]
    assert sum(kata.world_probability(world, parents, tables) for world in worlds) == 1


def test_world_probability_with_parents_backwards(kata):
    """A row's key follows the order of `parents[variable]`, which may be any."""
    parents, _, tables = data(PARENTS_BACKWARDS)
    world = {"A": "a1", "B": "b0", "C": "c0"}
    assert kata.world_probability(world, parents, tables) == Rational(63, 250)


def test_world_probability_with_ties_and_zeros(kata):
    """Every entry counts in the product, even if it is 0 or equal to another."""
    parents, _, tables = data(YES_NO)
    world = {"A": "yes", "B": "no", "C": "no", "D": "yes"}
    assert kata.world_probability(world, parents, tables) == Rational(3, 40)
    assert kata.world_probability(world | {"C": "yes"}, parents, tables) == 0


def test_world_probability_of_random_networks(kata, rng):
    """The joint is the product of every P(variable | its parents)."""
    network = random_network(rng, 3)
    world = random_event(rng, network, "CAB")
    probability = kata.world_probability(world, network.parents, network.tables)
    assert probability == network.probability(world)


def test_matching_worlds_of_a_small_case(kata):
    """The variables of the event keep their state; the others take all of theirs."""
    assert unordered(kata.matching_worlds({"Jam": "light"}, WEATHER)) == unordered(
        [{"Rain": "yes", "Jam": "light"}, {"Rain": "no", "Jam": "light"}]
    )


def test_matching_worlds_of_a_whole_world(kata):
    """If the event fixes every variable, it is itself the only world."""
    world = {"Jam": "heavy", "Rain": "no"}
    assert list(kata.matching_worlds(world, WEATHER)) == [world]


def test_matching_worlds_of_no_event(kata):
    """If the event fixes nothing, every world matches, once."""
    assert unordered(kata.matching_worlds({}, WEATHER)) == unordered(
        {"Rain": rain, "Jam": jam} for rain in WEATHER["Rain"] for jam in WEATHER["Jam"]
    )


def test_matching_worlds_with_shared_states(kata):
    """A state in the event binds its own variable, and no other that has the same states."""
    event = {"C": "yes", "A": "no"}
    assert unordered(kata.matching_worlds(event, YES_NO.states)) == unordered(
        event | {"B": b, "D": d} for b in ("yes", "no") for d in ("yes", "no")
    )
    assert unordered(kata.matching_worlds({"C": "yes"}, YES_NO.states)) == unordered(
        {"A": a, "B": b, "C": "yes", "D": d} for a, b, d in product(("yes", "no"), repeat=3)
    )


def test_matching_worlds_of_random_events(kata, rng):
    """Each world that agrees with the whole event appears once, and no other does."""
    fixed, also_fixed, free, also_free = rng.sample(list(FATOU.states), 4)
    states = {v: FATOU.states[v] for v in sorted([fixed, also_fixed, free, also_free])}
    event = random_event(rng, FATOU, [fixed, also_fixed])
    assert unordered(kata.matching_worlds(event, states)) == unordered(
        event | {free: one, also_free: other} for one in states[free] for other in states[also_free]
    )


def test_event_probability_for_fatou(kata):
    """The probability of an event gathers all the worlds in which it happens."""
    assert kata.event_probability({"Test": "positive"}, *data(FATOU)) == Rational(5, 16)
    assert kata.event_probability(SYMPTOMS, *data(FATOU)) == Rational(411, 2000)


def test_event_probability_of_a_small_case(kata):
    """A variable that the event leaves free is summed over all its states."""
    assert kata.event_probability({"A": "a0", "C": "c0"}, *data(TWO_CAUSES)) == Rational(234, 1000)


def test_event_probability_of_no_event(kata):
    """An event that requires nothing is certain."""
    assert kata.event_probability({}, *data(TWO_CAUSES)) == 1


def test_event_probability_of_the_impossible(kata):
    """An event that happens in no possible world has probability 0."""
    assert kata.event_probability({"A": "a0", "B": "b1"}, *data(NEVER_B1_WITH_A0)) == 0


def test_event_probability_with_parents_backwards(kata):
    """A row's key follows the order of `parents[variable]`, which may be any."""
    for event in [{"C": "c1"}, {"C": "c0", "A": "a1"}]:
        expected = PARENTS_BACKWARDS.probability(event)
        assert kata.event_probability(event, *data(PARENTS_BACKWARDS)) == expected


def test_event_probability_down_a_chain(kata):
    """Every table counts, even that of a distant cause."""
    chain = small(A=("", [[1, 9]]), B=("A", [[9, 1], [2, 8]]), C=("B", [[9, 1], [2, 8]]))
    assert kata.event_probability({"C": "c0"}, *data(chain)) == Rational(389, 1000)


def test_event_probability_with_ties_and_zeros(kata):
    """Every matching world counts, even after an impossible one, or one just as probable."""
    assert kata.event_probability({"C": "yes"}, *data(YES_NO)) == Rational(1, 5)


def test_event_probability_of_random_networks(kata, rng):
    """P(event) is the joint, summed over the states of all the other variables."""
    network = random_network(rng, 3)
    event = random_event(rng, network, rng.sample("ABC", rng.randint(1, 2)))
    assert kata.event_probability(event, *data(network)) == network.probability(event)


def test_enumeration_query_for_fatou(kata):
    """The result is the share of each state among the worlds that agree with the observations."""
    assert kata.enumeration_query("Disease", SYMPTOMS, *data(FATOU)) == {
        "malaria": Rational(380, 411),
        "flu": Rational(8, 137),
        "other": Rational(7, 411),
    }


def test_enumeration_query_of_a_small_case(kata):
    """Fix the observed variables, sum over the hidden ones, and normalise."""
    posterior = kata.enumeration_query("C", {"A": "a1"}, *data(NEVER_B1_WITH_A0))
    assert posterior == {"c0": Rational(13, 25), "c1": Rational(12, 25)}
    posterior = kata.enumeration_query("A", {"C": "c0"}, *data(TWO_CAUSES))
    assert posterior == {"a0": Rational(234, 556), "a1": Rational(322, 556)}


def test_enumeration_query_in_the_rains(kata):
    """Every observation counts, whether of a cause or of an effect."""
    assert kata.enumeration_query("Disease", SYMPTOMS | {"Season": "rainy"}, *data(FATOU)) == {
        "malaria": Rational(304, 317),
        "flu": Rational(21, 634),
        "other": Rational(5, 634),
    }


def test_enumeration_query_explains_away(kata):
    """Once an effect is known, observing one of its causes changes the probability of the other."""
    given = {"Disease": "malaria", "Season": "dry"}
    assert kata.enumeration_query("Net", given, *data(FATOU))["yes"] == Rational(1, 10)


def test_enumeration_query_with_no_observation(kata):
    """With no observation, the result is the marginal distribution of the variable."""
    assert kata.enumeration_query("C", {}, *data(TWO_CAUSES)) == TWO_CAUSES.query("C")


def test_enumeration_query_keeps_a_zero(kata):
    """A state that the observations rule out stays in the result, at 0."""
    assert kata.enumeration_query("A", {"B": "b1"}, *data(NEVER_B1_WITH_A0)) == {"a0": 0, "a1": 1}


def test_enumeration_query_of_the_impossible(kata):
    """Observations of probability 0 raise ValueError."""
    with pytest.raises(ValueError):
        kata.enumeration_query("C", {"A": "a0", "B": "b1"}, *data(NEVER_B1_WITH_A0))


def test_enumeration_query_with_parents_backwards(kata):
    """A row's key follows the order of `parents[variable]`, which may be any."""
    expected = PARENTS_BACKWARDS.query("A", {"C": "c1"})
    assert kata.enumeration_query("A", {"C": "c1"}, *data(PARENTS_BACKWARDS)) == expected


def test_enumeration_query_with_ties_and_zeros(kata):
    """A world counts for the state that it gives to the variable, and two states may tie."""
    posterior = kata.enumeration_query("B", {"C": "yes"}, *data(YES_NO))
    assert posterior == {"yes": Rational(1, 2), "no": Rational(1, 2)}


def test_enumeration_query_of_random_networks(kata, rng):
    """P(variable | observations) is P(variable, observations), normalised."""
    network = random_network(rng, 3)
    variable, observed = rng.sample("ABC", 2)
    given = random_event(rng, network, [observed])
    assert kata.enumeration_query(variable, given, *data(network)) == network.query(variable, given)


def test_enumeration_cost_for_fatou(kata):
    """Each world that agrees with the observations costs a product, with a factor per variable."""
    assert kata.enumeration_cost(SYMPTOMS, FATOU.states) == 120
    assert kata.enumeration_cost(SYMPTOMS | {"Season": "rainy"}, FATOU.states) == 60
    assert kata.enumeration_cost({"Disease": "flu"}, FATOU.states) == 160


def test_enumeration_cost_of_a_single_variable(kata):
    """With a single variable, there is nothing to multiply."""
    assert kata.enumeration_cost({}, {"Rain": ("yes", "no")}) == 0


def test_enumeration_cost_of_ten_variables(kata):
    """Each further yes/no variable doubles the number of worlds."""
    assert kata.enumeration_cost({}, dict.fromkeys("ABCDEFGHIJ", ("yes", "no"))) == 9216


def test_enumeration_cost_of_random_observations(kata, rng):
    """The cost counts the multiplications in each world that agrees with the observations."""
    query, *observed = rng.sample(list(FATOU.states), rng.randint(2, 5))
    given = random_event(rng, FATOU, observed)
    assert kata.enumeration_cost(given, FATOU.states) == trace(FATOU, query, given).enumeration_cost


def test_independent_given_nothing(kata):
    """Two unrelated causes are independent while nothing is known of their effect."""
    assert kata.independent_given("A", "B", [], *data(TWO_CAUSES))
    alike = small(("yes", "no"), A=("", [[5, 5]]), B=("", [[3, 7]]))
    assert kata.independent_given("A", "B", [], *data(alike))


def test_independent_given_a_common_effect(kata):
    """Knowing a common effect can make its causes dependent."""
    assert not kata.independent_given("A", "B", ["C"], *data(TWO_CAUSES))


def test_independent_given_a_common_cause(kata):
    """Two effects of one cause are dependent, but no longer once the cause is known."""
    network = small(C=("", [[3, 7]]), A=("C", [[9, 1], [4, 6]]), B=("C", [[2, 8], [7, 3]]))
    assert not kata.independent_given("A", "B", [], *data(network))
    assert kata.independent_given("A", "B", ["C"], *data(network))


def test_independent_given_an_unrelated_variable(kata):
    """Knowing a variable that has nothing to do with x and y leaves them independent."""
    network = small(A=("", [[3, 7]]), B=("", [[6, 4]]), C=("", [[2, 8]]))
    assert kata.independent_given("A", "B", ["C"], *data(network))


def test_independent_given_checks_every_state(kata):
    """The equality must hold for all the states of x and y, not only for the first ones."""
    network = small(A=("", [[3, 7]]), B=("A", [[2, 1, 3, 1, 3], [2, 1, 1, 3, 3]]))
    assert not kata.independent_given("A", "B", [], *data(network))
    assert not kata.independent_given("B", "A", [], *data(network))
    uncorrelated = small(A=("", [[3, 7]]), B=("A", [[1, 8, 1], [4, 2, 4]]))
    assert not kata.independent_given("A", "B", [], *data(uncorrelated))


def test_independent_given_checks_every_case(kata):
    """The equality must hold for all the states of the known variables."""
    for rows in ([[2, 8], [2, 8], [9, 1], [4, 6]], [[9, 1], [4, 6], [2, 8], [2, 8]]):
        network = small(C=("", [[6, 4]]), A=("", [[3, 7]]), B=("CA", rows))
        assert not kata.independent_given("A", "B", ["C"], *data(network))
    assert not kata.independent_given("A", "B", ["C", "D"], *data(LINKED_IN_ONE_CASE))
    opposite = small(C=("", [[5, 5]]), A=("", [[5, 5]]), B=("CA", [[2, 8], [8, 2], [8, 2], [2, 8]]))
    assert not kata.independent_given("A", "B", ["C"], *data(opposite))


def test_independent_given_two_variables(kata):
    """All the known variables are known together, not one at a time."""
    rows = [[9, 1], [6, 4], [7, 3], [1, 9]]
    network = small(C=("", [[6, 4]]), D=("", [[3, 7]]), A=("CD", rows), B=("CD", rows))
    assert kata.independent_given("A", "B", ["C", "D"], *data(network))


def test_independent_given_skips_the_impossible(kata):
    """A case z of probability 0 counts neither for independence nor against it."""
    network = small(C=("", [[0, 10]]), A=("C", [[9, 1], [4, 6]]), B=("C", [[2, 8], [7, 3]]))
    assert kata.independent_given("A", "B", ["C"], *data(network))


def test_independent_given_goes_on_after_the_impossible(kata):
    """The cases z that come after an impossible one must still be checked."""
    equal, unequal = [[2, 5, 3], [2, 5, 3]], [[2, 1, 7], [2, 5, 3]]
    network = small(C=("", [[0, 10, 0]]), A=("", [[3, 7]]), B=("CA", equal + unequal + equal))
    assert not kata.independent_given("A", "B", ["C"], *data(network))
    network = small(A=("", [[3, 7]]), B=("A", [[0, 2, 8], [0, 6, 4]]))
    assert not kata.independent_given("A", "B", [], *data(network))


def test_independent_given_despite_an_arrow(kata):
    """The numbers decide: an arrow may join two independent variables."""
    network = small(A=("", [[3, 7]]), B=("A", [[2, 0, 8], [2, 0, 8]]))
    assert kata.independent_given("A", "B", [], *data(network))


def test_independent_given_with_parents_backwards(kata):
    """A row's key follows the order of `parents[variable]`, which may be any."""
    assert kata.independent_given("B", "A", [], *data(PARENTS_BACKWARDS))
    assert not kata.independent_given("C", "A", ["B"], *data(PARENTS_BACKWARDS))


def test_independent_given_in_random_networks(kata, rng):
    """x and y are independent if, in every case z, learning y tells nothing about x."""
    rows = [[n, 10 - n] for n in rng.sample(range(1, 10), 5)]
    network = small(C=("", rows[:1]), A=("C", rows[1:3]), B=("C", rows[3:]))
    assert kata.independent_given("A", "B", ["C"], *data(network))
    rows = [rng.choice([[1, 3, 6], [1, 6, 3], [6, 3, 1]]) for _ in range(4)]
    network = small(C=("", [[6, 4]]), A=("", [[3, 7]]), B=("CA", rows))
    expected = rows[0] == rows[1] and rows[2] == rows[3]
    assert kata.independent_given("A", "B", ["C"], *data(network)) == expected
