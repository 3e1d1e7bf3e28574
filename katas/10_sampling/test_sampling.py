"""`kata` is your file. A test that asks for `rng` runs several times, on random numbers.

A right sampler may draw in any order. Whatever the order and the seed, its chance of failing any
one of these tests by bad luck is under one in a billion.
"""

from itertools import product

import pytest
from sympy import Rational

from bayeskata import draw
from bayeskata.inference import Network, fatou, one_observation, random_network

FATOU = fatou()
SYMPTOMS = {"Chills": "yes", "Test": "positive"}
YEAR = {"malaria": Rational(1, 4), "flu": Rational(2, 5), "other": Rational(7, 20)}


def patient(disease, chills, test):
    return {"Disease": disease, "Chills": chills, "Test": test}


PATIENTS = (
    3 * [patient("malaria", "yes", "positive")]
    + 1 * [patient("flu", "yes", "positive")]
    + 1 * [patient("malaria", "no", "positive")]
    + 2 * [patient("flu", "yes", "negative")]
    + 4 * [patient("other", "no", "negative")]
)
STATES = {variable: FATOU.states[variable] for variable in PATIENTS[0]}
# Three variables whose states have the same names. Nobody answers "unsure".
ANSWERS = [
    {"Net": "yes", "Chills": "yes", "Cough": "no"},
    {"Net": "yes", "Chills": "no", "Cough": "yes"},
    {"Net": "no", "Chills": "yes", "Cough": "yes"},
    {"Net": "yes", "Chills": "yes", "Cough": "yes"},
]
CHOICES = dict.fromkeys(ANSWERS[0], ("yes", "unsure", "no"))


def plain(network):
    return network.parents, network.states, network.tables


def unrelated(**distributions):
    """A network with no arc."""
    states = {name: tuple(row) for name, row in distributions.items()}
    return Network(states, {}, {name: {(): row} for name, row in distributions.items()})


def random_world(rng, network):
    return {v: rng.choice(network.states[v]) for v in reversed(network.states)}


def random_samples(rng):
    """Shuffled samples of H and E, and the network in which their shares are the probabilities."""
    counts = dict(zip(["a", "b", "c"], rng.sample(range(2, 8), 3), strict=True))
    yes = {h: rng.randint(1, n - 1) for h, n in counts.items()}
    samples = [{"E": "yes" if i < yes[h] else "no", "H": h} for h in yes for i in range(counts[h])]
    rng.shuffle(samples)
    prior = {h: Rational(n, len(samples)) for h, n in counts.items()}
    return samples, one_observation(prior, {h: Rational(yes[h], counts[h]) for h in counts})


def two_coins():
    """A -> C <- B, where C is "yes" only if B is "tails" and A is "heads"."""
    states = {"A": ("heads", "tails"), "B": ("heads", "tails"), "C": ("yes", "no")}
    coins = {v: {(): dict.fromkeys(states[v], Rational(1, 2))} for v in "AB"}
    rows = {pair: {"yes": 0, "no": 1} for pair in product(states["B"], states["A"])}
    rows["tails", "heads"] = {"yes": 1, "no": 0}
    return Network(states, {"C": ("B", "A")}, coins | {"C": rows})


def check_two_causes(sampler):
    network = two_coins()
    assert sampler("A", {"C": "yes"}, 80, 0, *plain(network)) == {"heads": 1, "tails": 0}


def check_a_proof(sampler, rng):
    cause, other, never = rng.sample("abcdefgh", 3)
    prior = dict.fromkeys(sorted([cause, other, never]), 0) | {
        cause: Rational(1, 2),
        other: Rational(1, 2),
    }
    network = one_observation(prior, {h: int(h == cause) for h in prior})
    given = {"E": rng.choice(["yes", "no"])}
    estimate = sampler("H", given, 34, rng.randrange(10**6), *plain(network))
    assert estimate == network.query("H", given)


def check_the_count(sampler):
    coin = unrelated(Coin={"heads": Rational(1, 2), "tails": Rational(1, 2)})
    assert sampler("Coin", {}, 7, 0, *plain(coin))["heads"] in [Rational(k, 7) for k in range(8)]


def check_the_seed(sampler):
    die = unrelated(Die=dict.fromkeys("12345678", Rational(1, 8)))
    first, again, second, third = (
        sampler("Die", {}, 40, seed, *plain(die)) for seed in (0, 0, 2, 3)
    )
    assert first == again
    assert not first == second == third


def check_the_accuracy(sampler):
    rare = {"yes": Rational(1, 5), "no": Rational(4, 5)}
    estimate = sampler("A", {"B": "no"}, 240, 0, *plain(unrelated(A=rare, B=rare)))
    assert abs(estimate["yes"] - Rational(1, 5)) < Rational(1, 5)


def check_the_impossible(sampler):
    never = one_observation({"a": Rational(1, 2), "b": Rational(1, 2)}, {"a": 0, "b": 0})
    with pytest.raises(ValueError):
        sampler("H", {"E": "yes"}, 5, 0, *plain(never))


def test_sample_share_of_one_state(kata):
    """The share is the number of samples that agree, over the number of samples."""
    assert kata.sample_share(PATIENTS, {"Disease": "flu"}) == Rational(3, 11)


def test_sample_share_of_two_states(kata):
    """A sample counts only if it agrees on every variable of the event."""
    assert kata.sample_share(PATIENTS, SYMPTOMS) == Rational(4, 11)


def test_sample_share_of_none_or_all(kata):
    """An event that no sample shows has a share of 0; every sample agrees with the empty event."""
    assert kata.sample_share(PATIENTS, {"Disease": "other", "Chills": "yes"}) == 0
    assert kata.sample_share(PATIENTS[:1], {}) == 1


def test_sample_share_of_similar_states(kata):
    """A sample agrees only if it has exactly the state of the event."""
    samples = [{"Temperature": state} for state in ("very_high", "high", "very_high")]
    assert kata.sample_share(samples, {"Temperature": "very_high"}) == Rational(2, 3)


def test_sample_share_with_shared_states(kata):
    """Each variable of the event must have its own state, whatever states the others have."""
    event = {"Net": "yes", "Chills": "yes", "Cough": "no"}
    assert kata.sample_share(ANSWERS, event) == Rational(1, 4)
    assert kata.sample_share(PATIENTS, dict(reversed(SYMPTOMS.items()))) == Rational(4, 11)


def test_sample_share_in_random_cases(kata, rng):
    """The share of an event is its probability when one of the samples is picked at random."""
    samples, network = random_samples(rng)
    event = random_world(rng, network)
    assert kata.sample_share(samples, event) == network.probability(event)


def test_pick_state_for_fatou(kata):
    """Each interval starts where the one before it ends."""
    assert kata.pick_state(YEAR, Rational(1, 10)) == "malaria"
    assert kata.pick_state(YEAR, Rational(1, 2)) == "flu"
    assert kata.pick_state(YEAR, Rational(9, 10)) == "other"


def test_pick_state_on_a_boundary(kata):
    """A boundary belongs to the interval on its right."""
    assert kata.pick_state(YEAR, Rational(0)) == "malaria"
    assert kata.pick_state(YEAR, Rational(1, 4)) == "flu"
    assert kata.pick_state(YEAR, Rational(13, 20)) == "other"


def test_pick_state_never_the_impossible(kata):
    """A state of probability 0 is never picked."""
    assert kata.pick_state({"malaria": Rational(0), "flu": Rational(1)}, Rational(0)) == "flu"
    no_flu = {"malaria": Rational(1, 3), "flu": Rational(0), "other": Rational(2, 3)}
    assert kata.pick_state(no_flu, Rational(1, 4)) == "malaria"
    assert kata.pick_state(no_flu, Rational(1, 3)) == "other"


def test_pick_state_among_five(kata):
    """An interval starts at the total length of all those before it."""
    distribution = {s: Rational(n, 15) for s, n in zip("dbeac", (3, 1, 5, 2, 4), strict=True)}
    for state, start, end in [("b", 3, 4), ("e", 4, 9), ("a", 9, 11), ("c", 11, 15)]:
        assert kata.pick_state(distribution, Rational(start, 15)) == state
        assert kata.pick_state(distribution, Rational(2 * end - 1, 30)) == state


def test_pick_state_among_equals(kata):
    """States of equal probability each have an interval of their own."""
    assert kata.pick_state(dict.fromkeys(YEAR, Rational(1, 3)), Rational(1, 2)) == "flu"


def test_pick_state_in_random_cases(kata, rng):
    """Evenly spaced numbers pick each state in proportion to its probability, in order."""
    states = rng.sample(["a", "b", "c"], 3)
    lengths = dict(zip(states, rng.sample([1, 2, 3], 3), strict=True))
    distribution = {state: Rational(lengths[state], 6) for state in states}
    picked = [kata.pick_state(distribution, Rational(n, 12)) for n in range(1, 12, 2)]
    assert picked == [state for state in states for _ in range(lengths[state])]


def test_forward_sample_for_fatou(kata):
    """Each variable uses its own number, in the row that its parents' states select."""
    hundred = {"Test": 12, "Temperature": 83, "Chills": 55, "Disease": 47, "Net": 71, "Season": 20}
    numbers = {v: Rational(n, 100) for v, n in hundred.items()}
    assert kata.forward_sample(numbers, FATOU.parents, FATOU.tables) == {
        "Season": "rainy",
        "Net": "no",
        "Disease": "malaria",
        "Chills": "yes",
        "Temperature": "high",
        "Test": "positive",
    }


def test_forward_sample_with_parents_backwards(kata):
    """A row's key follows the order of `parents[variable]`, which may be any."""
    network = two_coins()
    numbers = {"C": Rational(9, 10), "A": Rational(1, 5), "B": Rational(3, 5)}
    expected = {"A": "heads", "B": "tails", "C": "yes"}
    assert kata.forward_sample(numbers, network.parents, network.tables) == expected


def test_forward_sample_with_parents_alike(kata):
    """Two variables may have the same number, and two parents the same state."""
    network, numbers = two_coins(), dict.fromkeys("ABC", Rational(3, 5))
    expected = {"A": "tails", "B": "tails", "C": "no"}
    assert kata.forward_sample(numbers, network.parents, network.tables) == expected


def test_forward_sample_in_random_cases(kata, rng):
    """If each number lies in the interval of one world's state, the sample is that world."""
    network = random_network(rng, 4)
    world, numbers = random_world(rng, network), {}
    for v, state in world.items():
        row = network.query(v, {parent: world[parent] for parent in network.parents[v]})
        numbers[v] = sum(row[s] for s in row if s < state) + row[state] / 2
    assert kata.forward_sample(numbers, network.parents, network.tables) == world


def test_rejection_estimate_for_fatou(kata):
    """Only the samples that agree with all the observations count, above and below the line."""
    expected = {"malaria": Rational(3, 4), "flu": Rational(1, 4), "other": 0}
    assert kata.rejection_estimate("Disease", SYMPTOMS, PATIENTS, STATES) == expected


def test_rejection_estimate_with_no_observation(kata):
    """With nothing observed, no sample is rejected."""
    expected = {"yes": Rational(6, 11), "no": Rational(5, 11)}
    assert kata.rejection_estimate("Chills", {}, PATIENTS, STATES) == expected


def test_rejection_estimate_with_nothing_kept(kata):
    """If every sample is rejected, the function raises ValueError."""
    with pytest.raises(ValueError):
        kata.rejection_estimate("Disease", SYMPTOMS, PATIENTS[-4:], STATES)


def test_rejection_estimate_with_shared_states(kata):
    """Each state is read under its own variable, and one that no sample shows is at 0."""
    expected = {"yes": Rational(2, 3), "unsure": 0, "no": Rational(1, 3)}
    assert kata.rejection_estimate("Chills", {"Net": "yes"}, ANSWERS, CHOICES) == expected


def test_rejection_estimate_in_random_cases(kata, rng):
    """The estimate is the conditional probability when one of the samples is picked at random."""
    samples, network = random_samples(rng)
    given = {"E": rng.choice(["yes", "no"])}
    assert kata.rejection_estimate("H", given, samples, network.states) == network.query("H", given)


def test_rejection_sampling_with_two_causes(kata):
    """Each variable has a random number of its own, and all its parents select its row."""
    check_two_causes(kata.rejection_sampling)


def test_rejection_sampling_with_two_observations(kata):
    """A sample is kept only if it agrees with all the observations."""
    network, given = two_coins(), {"A": "heads", "B": "tails"}
    assert kata.rejection_sampling("C", given, 80, 0, *plain(network)) == {"yes": 1, "no": 0}


def test_rejection_sampling_of_a_proof(kata, rng):
    """Each sample is a new draw from one `Random(seed)`, and those kept all fit the observation."""
    check_a_proof(kata.rejection_sampling, rng)


def test_rejection_sampling_counts_its_samples(kata):
    """With 7 samples and nothing observed, the estimate is a whole number of sevenths."""
    check_the_count(kata.rejection_sampling)


def test_rejection_sampling_follows_the_seed(kata):
    """The same seed gives the same estimate, and other seeds give others."""
    check_the_seed(kata.rejection_sampling)


def test_rejection_sampling_comes_close(kata):
    """The estimate is near the truth: `Random(seed)` is made once, and each draw is a new one."""
    check_the_accuracy(kata.rejection_sampling)


def test_rejection_sampling_of_the_impossible(kata):
    """If the observations never come up, the function stops after `count` samples: ValueError."""
    check_the_impossible(kata.rejection_sampling)


def test_sample_weight_for_fatou(kata):
    """Each observed variable brings one entry of its table; the variables drawn bring none."""
    sample = {"Season": "rainy", "Net": "no", "Temperature": "high"} | PATIENTS[0]
    assert kata.sample_weight(sample, SYMPTOMS, FATOU.parents, FATOU.tables) == Rational(19, 25)


def test_sample_weight_with_no_observation(kata):
    """A sample in which nothing was forced has weight 1."""
    network = one_observation(YEAR, dict.fromkeys(YEAR, Rational(1, 3)))
    assert kata.sample_weight({"H": "flu", "E": "no"}, {}, network.parents, network.tables) == 1


def test_sample_weight_of_an_observed_cause(kata):
    """An observed variable with no parent counts too, by its prior."""
    network = one_observation(YEAR, dict.fromkeys(YEAR, Rational(1, 3)))
    found = kata.sample_weight(
        {"H": "flu", "E": "no"}, {"H": "flu"}, network.parents, network.tables
    )
    assert found == Rational(2, 5)


def test_sample_weight_with_two_parents(kata):
    """An observed variable's row is selected by all its parents, observed or drawn, in order."""
    network = two_coins()
    sample, given = {"A": "heads", "B": "tails", "C": "yes"}, {"C": "yes", "A": "heads"}
    assert kata.sample_weight(sample, given, network.parents, network.tables) == Rational(1, 2)


def test_sample_weight_with_equal_entries(kata):
    """Each observed variable counts, and no other, even if they all have the same state."""
    network = unrelated(A=YEAR, B=YEAR, C=YEAR)
    sample, given = dict.fromkeys("ABC", "flu"), {"A": "flu", "C": "flu"}
    assert kata.sample_weight(sample, given, network.parents, network.tables) == Rational(4, 25)


def test_sample_weight_of_the_impossible(kata):
    """A sample in which an observation could not have come out has weight 0."""
    network = two_coins()
    sample, given = {"A": "heads", "B": "heads", "C": "yes"}, {"C": "yes", "A": "heads"}
    assert kata.sample_weight(sample, given, network.parents, network.tables) == 0


def test_sample_weight_in_random_cases(kata, rng):
    """The weight, times the probability of the draws that were made, is the joint probability."""
    network = random_network(rng, 3)
    sample, drawn = random_world(rng, network), rng.choice(list(network.states))
    given = {v: state for v, state in sample.items() if v != drawn}
    chance = network.query(drawn, {p: sample[p] for p in network.parents[drawn]})[sample[drawn]]
    expected = network.probability(sample) / chance
    assert kata.sample_weight(sample, given, network.parents, network.tables) == expected


def test_weighted_estimate_for_fatou(kata):
    """Each sample counts for its weight, as many times as it comes; the result adds up to 1."""
    malaria, flu = (PATIENTS[0], Rational(19, 25)), (PATIENTS[3], Rational(3, 100))
    expected = {"malaria": Rational(76, 85), "flu": Rational(9, 85), "other": 0}
    assert kata.weighted_estimate("Disease", [flu, malaria, flu, flu], STATES) == expected


def test_weighted_estimate_with_no_weight(kata):
    """If all the weights are 0, the function raises ValueError."""
    with pytest.raises(ValueError):
        kata.weighted_estimate("Disease", [(PATIENTS[0], Rational(0))], STATES)


def test_weighted_estimate_with_unequal_weights(kata):
    """The samples in which `variable` has the same state may differ in weight, or weigh 0."""
    weighted = [(sample, Rational(n, 8)) for sample, n in zip(ANSWERS, (4, 2, 0, 1), strict=True)]
    expected = {"yes": Rational(5, 7), "unsure": 0, "no": Rational(2, 7)}
    assert kata.weighted_estimate("Chills", weighted, CHOICES) == expected
    weighted = [
        ({"Rain": s}, Rational(1, n)) for s, n in [("likely", 2), ("likely", 4), ("unlikely", 4)]
    ]
    expected = {"likely": Rational(3, 4), "unlikely": Rational(1, 4)}
    assert kata.weighted_estimate("Rain", weighted, {"Rain": tuple(expected)}) == expected


def test_weighted_estimate_in_random_cases(kata, rng):
    """Samples that follow the prior, weighted by the likelihood, give the posterior."""
    causes = ["a", "b", "c", *rng.choices("abc", k=2)]
    likelihood = draw.probabilities(rng, "abc")
    network = one_observation({h: Rational(causes.count(h), 5) for h in "abc"}, likelihood)
    weighted = [({"E": "yes", "H": h}, likelihood[h]) for h in causes]
    assert kata.weighted_estimate("H", weighted, network.states) == network.query("H", {"E": "yes"})


def test_likelihood_weighting_with_two_causes(kata):
    """Each variable has a random number of its own, and all its parents select its row."""
    check_two_causes(kata.likelihood_weighting)


def test_likelihood_weighting_of_a_proof(kata, rng):
    """Observed variables are set, not drawn, and a state that cannot produce them weighs 0."""
    check_a_proof(kata.likelihood_weighting, rng)


def test_likelihood_weighting_of_rare_signs(kata):
    """No sample is lost, however rare the observations, and each one's weight counts them all."""
    prior = {(): {"a": Rational(2, 5), "b": Rational(3, 5)}}
    parents = {"H": (), "E": ("H",), "F": ("H",)}
    a, b = Rational(101, 10**6), Rational(103, 10**6)
    sign = {("a",): {"yes": a, "no": 1 - a}, ("b",): {"yes": b, "no": 1 - b}}
    states = {"H": ("a", "b"), "E": ("yes", "no"), "F": ("yes", "no")}
    tables = {"H": prior, "E": sign, "F": sign}
    found = kata.likelihood_weighting("H", {"E": "yes", "F": "yes"}, 47, 0, parents, states, tables)
    # Whatever the number k of samples in which H came out as a:
    assert found["a"] in [
        Rational(k * 101**2, k * 101**2 + (47 - k) * 103**2) for k in range(1, 47)
    ]


def test_likelihood_weighting_below_an_observation(kata):
    """An observed variable is set before its children are drawn, so that they see its state."""
    network = one_observation({"a": Rational(999, 1000), "b": Rational(1, 1000)}, {"a": 0, "b": 1})
    assert kata.likelihood_weighting("E", {"H": "b"}, 3, 0, *plain(network)) == {"yes": 1, "no": 0}


def test_likelihood_weighting_below_two_observations(kata):
    """A variable that is drawn sees the states of all its parents, in their order."""
    network, given = two_coins(), {"A": "heads", "B": "tails"}
    assert kata.likelihood_weighting("C", given, 3, 0, *plain(network)) == {"yes": 1, "no": 0}


def test_likelihood_weighting_below_a_drawn_cause(kata):
    """Each variable that is not observed is drawn from its own table."""
    network = one_observation({"a": Rational(0), "b": Rational(1)}, {"a": 0, "b": 1})
    assert kata.likelihood_weighting("E", {}, 3, 0, *plain(network)) == {"yes": 1, "no": 0}


def test_likelihood_weighting_counts_its_samples(kata):
    """With 7 samples and nothing observed, the estimate is a whole number of sevenths."""
    check_the_count(kata.likelihood_weighting)


def test_likelihood_weighting_follows_the_seed(kata):
    """The same seed gives the same estimate, and other seeds give others."""
    check_the_seed(kata.likelihood_weighting)


def test_likelihood_weighting_comes_close(kata):
    """The estimate is near the truth: one `Random(seed)`, but a new dictionary for each sample."""
    check_the_accuracy(kata.likelihood_weighting)


def test_likelihood_weighting_of_the_impossible(kata):
    """If the observations are impossible, every weight is 0: the function raises ValueError."""
    check_the_impossible(kata.likelihood_weighting)
