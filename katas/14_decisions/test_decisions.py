"""`kata` is your file. A test that asks for `rng` runs several times, on random numbers."""

from itertools import permutations, product

from sympy import Rational

from bayeskata import draw
from bayeskata.inference import one_observation

AUGUST = {"malaria": Rational(2, 5), "flu": Rational(7, 20), "other": Rational(1, 4)}
PARIS = {"malaria": Rational(1, 1000), "flu": Rational(7, 10), "other": Rational(299, 1000)}
CHILLS = {"malaria": Rational(4, 5), "flu": Rational(3, 10), "other": Rational(1, 10)}
AFTER_CHILLS = {"malaria": Rational(32, 45), "flu": Rational(7, 30), "other": Rational(1, 18)}
AFTER_NEGATIVE = {
    "malaria": Rational(448, 1249),
    "flu": Rational(756, 1249),
    "other": Rational(45, 1249),
}
DAYS = {"malaria": Rational(7), "flu": Rational(4), "other": Rational(2)}
COSTS = {
    "wait": {"malaria": Rational(40), "flu": Rational(0), "other": Rational(0)},
    "treat": {"malaria": Rational(0), "flu": Rational(10), "other": Rational(10)},
}
TEST = {
    "positive": {"malaria": Rational(19, 20), "flu": Rational(1, 10), "other": Rational(1, 10)},
    "negative": {"malaria": Rational(1, 20), "flu": Rational(9, 10), "other": Rational(9, 10)},
}
PERFECT = {reading: {h: Rational(int(h == reading)) for h in AUGUST} for reading in AUGUST}
NO_MALARIA = {"malaria": Rational(0), "flu": Rational(3, 5), "other": Rational(2, 5)}
# Under EVEN, each action of THREE_WAYS has two equal terms; the cheapest is "ride".
EVEN = {"a": Rational(1, 4), "b": Rational(1, 4), "c": Rational(1, 2)}
THREE_WAYS = {
    "walk": {"c": Rational(2), "b": Rational(20), "a": Rational(20)},
    "ride": {"c": Rational(7), "b": Rational(3), "a": Rational(3)},
    "wait": {"c": Rational(12), "b": Rational(1), "a": Rational(1)},
}
FAINT = {
    "high": {"c": Rational(3, 5), "b": Rational(1, 5), "a": Rational(1, 5)},
    "low": {"c": Rational(2, 5), "b": Rational(4, 5), "a": Rational(4, 5)},
}
# Under EVEN, "low" rules out c and ties a with b, "off" never occurs, and "fair" is as common
# as "low".
PATCHY = {
    "low": {"c": Rational(0), "b": Rational(1, 2), "a": Rational(1, 2)},
    "off": {"c": Rational(0), "b": Rational(0), "a": Rational(0)},
    "fair": {"c": Rational(1, 4), "b": Rational(1, 4), "a": Rational(1, 4)},
    "high": {"c": Rational(3, 4), "b": Rational(1, 4), "a": Rational(1, 4)},
}


def in_every_order(table):
    return map(dict, permutations(table.items()))


def random_case(rng):
    """A belief, the costs of two actions, and a sensor with two readings."""
    belief = draw.distribution(rng, "abc")
    amounts = [Rational(n) for n in rng.sample(range(1, 10), 6)]
    costs = {
        "go": {"c": amounts[0], "b": amounts[1], "a": 10 * amounts[2]},
        "stay": {"c": 10 * amounts[3], "b": amounts[4], "a": amounts[5]},
    }
    high = draw.probabilities(rng, "cba")
    return belief, costs, {"high": high, "low": {h: 1 - p for h, p in high.items()}}


def best_of_all_rules(belief, costs, sensor):
    """Try every rule that ties an action to each reading, and keep the lowest expected cost."""
    return min(
        sum(
            belief[h] * sensor[reading][h] * costs[action][h]
            for reading, action in zip(sensor, rule, strict=True)
            for h in belief
        )
        for rule in product(costs, repeat=len(sensor))
    )


def test_ml_choice_for_chills(kata):
    """The result is the name of the hypothesis that best explains the observation."""
    assert kata.ml_choice(CHILLS) == "malaria"


def test_ml_choice_in_a_tie(kata):
    """In a tie, the result is one of the best."""
    assert kata.ml_choice(TEST["negative"]) in ("flu", "other")


def test_ml_choice_in_any_order(kata):
    """The best may come first, last or between two others."""
    for likelihood in in_every_order(CHILLS):
        assert kata.ml_choice(likelihood) == "malaria"


def test_ml_choice_of_random_cases(kata, rng):
    """No hypothesis has a higher likelihood than the one chosen."""
    names = rng.sample("abcdefghijkl", 4)
    ranked = dict(zip(names, sorted(draw.fractions(rng, 4)), strict=True))
    assert kata.ml_choice({h: ranked[h] for h in rng.sample(names, 4)}) == names[-1]


def test_map_choice_in_two_cities(kata):
    """The same symptom under another prior can lead to another diagnosis."""
    assert kata.map_choice(AUGUST, CHILLS) == "malaria"
    assert kata.map_choice(PARIS, CHILLS) == "flu"


def test_map_choice_against_the_prior(kata):
    """An observation can overturn the favourite."""
    assert kata.map_choice(AUGUST, TEST["negative"]) == "flu"
    rash = {"malaria": Rational(1, 5), "flu": Rational(3, 10), "other": Rational(9, 10)}
    assert kata.map_choice(AUGUST, rash) == "other"


def test_map_choice_of_a_compromise(kata):
    """The best hypothesis may have neither the highest prior nor the highest likelihood."""
    prior = {"a": Rational(6, 10), "b": Rational(3, 10), "c": Rational(1, 10)}
    likelihood = {"c": Rational(9, 10), "b": Rational(4, 10), "a": Rational(1, 10)}
    assert kata.map_choice(prior, likelihood) == "b"
    prior = {"a": Rational(3, 4), "b": Rational(1, 4)}
    assert kata.map_choice(prior, {"a": Rational(1, 5), "b": Rational(4, 5)}) == "b"


def test_map_choice_in_any_order(kata):
    """The best may come first, last or between two others."""
    for prior in in_every_order(PARIS):
        assert kata.map_choice(prior, CHILLS) == "flu"
    for prior in in_every_order(dict.fromkeys(CHILLS, Rational(1, 3))):
        assert kata.map_choice(prior, CHILLS) == "malaria"


def test_map_choice_in_a_tie(kata):
    """In a tie, the result is one of the best, and never a hypothesis that is ruled out."""
    likelihood = {"a": Rational(1, 5), "b": Rational(1, 5), "c": Rational(0)}
    assert kata.map_choice(EVEN, likelihood) in ("a", "b")
    assert kata.map_choice(EVEN, {"a": Rational(0), "b": Rational(0), "c": Rational(1, 5)}) == "c"


def test_map_choice_of_random_cases(kata, rng):
    """No hypothesis has a higher posterior than the one chosen."""
    prior, _, sensor = random_case(rng)
    after = one_observation(prior, sensor["high"]).query("H", given={"E": "yes"})
    best = [h for h in after if after[h] == max(after.values())]
    assert kata.map_choice(prior, sensor["high"]) in best


def test_bayes_error_for_tennis(kata):
    """The error counts the days on which the best guess for that outlook is wrong."""
    prior = {"yes": Rational(9, 14), "no": Rational(5, 14)}
    outlook = {
        "sunny": {"yes": Rational(2, 9), "no": Rational(3, 5)},
        "overcast": {"yes": Rational(4, 9), "no": Rational(0)},
        "rainy": {"yes": Rational(3, 9), "no": Rational(2, 5)},
    }
    assert kata.bayes_error(prior, outlook) == Rational(2, 7)


def test_bayes_error_of_a_perfect_sensor(kata):
    """A sensor that names the truth leaves no error, even if one of its readings never occurs."""
    assert kata.bayes_error(NO_MALARIA, PERFECT) == 0


def test_bayes_error_of_a_useless_sensor(kata):
    """With a sensor that always says the same, MAP is wrong whenever the favourite is."""
    assert kata.bayes_error(AUGUST, {"beep": dict.fromkeys(AUGUST, Rational(1))}) == Rational(3, 5)


def test_bayes_error_with_ties_and_zeros(kata):
    """Every possible reading counts, and in a tie only one of the best hypotheses is answered."""
    assert kata.bayes_error(EVEN, PATCHY) == Rational(3, 8)


def test_bayes_error_of_random_cases(kata, rng):
    """The Bayes error is that of the best of all the rules that guess from the reading."""
    prior, _, sensor = random_case(rng)
    errors = {guess: {h: int(h != guess) for h in prior} for guess in prior}
    assert kata.bayes_error(prior, sensor) == best_of_all_rules(prior, errors, sensor)


def test_expectation_of_days_of_treatment(kata):
    """The expectation is the average over many patients, each disease in its proportion."""
    assert kata.expectation(AUGUST, DAYS) == Rational(47, 10)
    assert kata.expectation(AFTER_CHILLS, DAYS) == Rational(271, 45)


def test_expectation_of_a_constant(kata):
    """A quantity that is the same under every hypothesis has that value as its expectation."""
    assert kata.expectation(AUGUST, dict.fromkeys(AUGUST, Rational(-3))) == -3


def test_expectation_with_equal_terms(kata):
    """Two hypotheses with the same probability and the same value both count."""
    assert kata.expectation(EVEN, THREE_WAYS["ride"]) == 5


def test_expectation_with_an_impossible_case(kata):
    """A hypothesis of probability 0 adds nothing, and the others still count."""
    assert kata.expectation(NO_MALARIA, DAYS) == Rational(16, 5)


def test_expectation_of_random_cases(kata, rng):
    """The expectation is the plain average over a population in the belief's proportions."""
    people = [h for h in "abc" for _ in range(rng.randint(1, 5))]
    belief = {h: Rational(people.count(h), len(people)) for h in "abc"}
    values = {h: Rational(rng.randint(-20, 20)) for h in "cba"}
    assert kata.expectation(belief, values) == sum(values[h] for h in people) / len(people)


def test_cheapest_action_for_fatou(kata):
    """The cheapest action need not be the one that suits the most probable hypothesis."""
    assert kata.cheapest_action(AFTER_NEGATIVE, COSTS) == "treat"


def test_cheapest_action_in_paris(kata):
    """A grave error weighs little if it is improbable enough."""
    assert kata.cheapest_action(PARIS, COSTS) == "wait"


def test_cheapest_action_that_is_never_ideal(kata):
    """There may be more than two actions, and the best bet may be ideal under no hypothesis."""
    costs = COSTS | {"observe": dict.fromkeys(AUGUST, Rational(5))}
    assert kata.cheapest_action(AUGUST, costs) == "observe"


def test_cheapest_action_in_any_order(kata):
    """The best may come first, last or between two others."""
    for costs in in_every_order(THREE_WAYS):
        assert kata.cheapest_action(EVEN, costs) == "ride"


def test_cheapest_action_with_several_risks(kata):
    """All the risks of an action add up: several small ones can outweigh a large one."""
    costs = THREE_WAYS | {"run": {"c": Rational(0), "b": Rational(0), "a": Rational(16)}}
    assert kata.cheapest_action(EVEN, costs) == "run"
    costs = THREE_WAYS | {"bet": {"c": Rational(-30), "b": Rational(30), "a": Rational(30)}}
    assert kata.cheapest_action(EVEN, costs) == "bet"


def test_cheapest_action_in_a_tie(kata):
    """In a tie, the result is one of the best, even if they cost nothing."""
    costs = {"rest": COSTS["wait"]} | COSTS
    assert kata.cheapest_action(NO_MALARIA, costs) in ("rest", "wait")


def test_cheapest_action_of_random_cases(kata, rng):
    """No action costs less, over many cases, than the one chosen."""
    belief, costs, _ = random_case(rng)
    extra = sum(p * (costs["go"][h] - costs["stay"][h]) for h, p in belief.items())
    go, stay = rng.sample(["go", "stay", "call", "test", "rest", "treat", "wait", "refer"], 2)
    best = [go] * bool(extra <= 0) + [stay] * bool(extra >= 0)
    assert kata.cheapest_action(belief, {go: costs["go"], stay: costs["stay"]}) in best


def test_treatment_threshold_for_fatou(kata):
    """The graver a missed illness, the lower the probability at which one treats."""
    assert kata.treatment_threshold(Rational(10), Rational(40)) == Rational(1, 5)


def test_treatment_threshold_of_random_cases(kata, rng):
    """At the threshold, treating and waiting have the same expected cost."""
    ill, expected_cost = draw.probability(rng), rng.randint(2, 50)
    needless, missed = expected_cost / (1 - ill), expected_cost / ill
    assert kata.treatment_threshold(needless, missed) == ill


def test_cost_after_reading_for_fatou(kata):
    """Each reading leads to its own cheapest action, and counts as often as it occurs."""
    assert kata.cost_after_reading(AFTER_NEGATIVE, COSTS, TEST) == Rational(1697, 1249)


def test_cost_after_reading_that_changes_nothing(kata):
    """If every reading leads to the same action, reading saves nothing."""
    assert kata.cost_after_reading(PARIS, COSTS, TEST) == Rational(1, 25)


def test_cost_after_reading_that_is_impossible(kata):
    """A reading of probability 0 adds nothing, and raises no error."""
    assert kata.cost_after_reading(NO_MALARIA, COSTS, PERFECT) == 0


def test_cost_after_reading_with_three_actions(kata):
    """After each reading, all the actions compete, and every hypothesis weighs on their costs."""
    for costs in in_every_order(THREE_WAYS):
        assert kata.cost_after_reading(EVEN, costs, FAINT) == best_of_all_rules(EVEN, costs, FAINT)


def test_cost_after_reading_with_ties_and_zeros(kata):
    """Each possible reading counts, even if it rules out a hypothesis or ties with another."""
    assert kata.cost_after_reading(EVEN, THREE_WAYS, PATCHY) == Rational(9, 2)


def test_cost_after_reading_of_random_cases(kata, rng):
    """The result is the cost of the best of all the rules that act on the reading."""
    case = random_case(rng)
    assert kata.cost_after_reading(*case) == best_of_all_rules(*case)


def test_best_plan_cost_with_no_test_left(kata):
    """With no test left, the plan is the cheapest action."""
    assert kata.best_plan_cost(AUGUST, COSTS, TEST, Rational(1), 0) == 6


def test_best_plan_cost_with_one_test(kata):
    """A test is bought if it saves more than its price, and only then."""
    assert kata.best_plan_cost(AFTER_NEGATIVE, COSTS, TEST, Rational(1), 1) == Rational(2946, 1249)
    assert kata.best_plan_cost(AUGUST, COSTS, TEST, Rational(5), 1) == 6


def test_best_plan_cost_with_a_second_thought(kata):
    """A second test is bought after some readings only, and paid for as often as they occur."""
    belief = {"a": Rational(1, 2), "b": Rational(1, 2)}
    costs = {
        "go": {"a": Rational(0), "b": Rational(10)},
        "stay": {"a": Rational(10), "b": Rational(0)},
    }
    sensor = {
        "high": {"a": Rational(1, 2), "b": Rational(0)},
        "fair": {"a": Rational(1, 3), "b": Rational(1, 2)},
        "low": {"a": Rational(1, 6), "b": Rational(1, 2)},
    }
    assert kata.best_plan_cost(belief, costs, sensor, Rational(1, 4), 2) == Rational(27, 16)


def test_best_plan_cost_that_looks_ahead(kata):
    """One test may be worth nothing by itself, and yet two be worth their price."""
    belief = {"malaria": Rational(1, 50), "flu": Rational(49, 50), "other": Rational(0)}
    assert kata.best_plan_cost(belief, COSTS, TEST, Rational(1, 10), 2) == Rational(2877, 10000)


def test_best_plan_cost_with_a_perfect_test(kata):
    """Once the truth is known, no more tests are bought; impossible readings raise no error."""
    assert kata.best_plan_cost(AUGUST, COSTS, PERFECT, Rational(2), 3) == 2


def test_best_plan_cost_with_three_actions(kata):
    """At each turn, all the actions compete, and every hypothesis weighs on their costs."""
    for costs in in_every_order(THREE_WAYS):
        expected = best_of_all_rules(EVEN, costs, FAINT)
        assert kata.best_plan_cost(EVEN, costs, FAINT, Rational(0), 1) == expected


def test_best_plan_cost_with_ties_and_zeros(kata):
    """Each possible reading counts, even if it rules out a hypothesis or ties with another."""
    assert kata.best_plan_cost(EVEN, THREE_WAYS, PATCHY, Rational(1, 4), 1) == Rational(19, 4)


def test_best_plan_cost_with_a_third_test(kata):
    """The plan goes on testing for as long as it pays, up to the number of tests allowed."""
    found = {"malaria": Rational(1, 2), "flu": Rational(0), "other": Rational(0)}
    smear = {"found": found, "nothing": {h: 1 - p for h, p in found.items()}}
    assert kata.best_plan_cost(AUGUST, COSTS, smear, Rational(1), 3) == Rational(9, 2)
    # Here two readings can cancel out, and bring back a belief with fewer tests left.
    belief = {"a": Rational(1, 2), "b": Rational(1, 2)}
    costs = {guess: {h: Rational(int(h != guess)) for h in belief} for guess in belief}
    sensor = {seen: {h: Rational(3 if h == seen else 1, 4) for h in belief} for seen in belief}
    assert kata.best_plan_cost(belief, costs, sensor, Rational(0), 3) == Rational(5, 32)


def test_best_plan_cost_of_free_tests(kata, rng):
    """If tests are free, two of them are worth as much as one sensor that gives both readings."""
    belief, costs, sensor = random_case(rng)
    twice = {
        (first, second): {h: sensor[first][h] * sensor[second][h] for h in belief}
        for first, second in product(sensor, repeat=2)
    }
    expected = best_of_all_rules(belief, costs, twice)
    assert kata.best_plan_cost(belief, costs, sensor, Rational(0), 2) == expected
