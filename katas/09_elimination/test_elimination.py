"""`kata` is your file. A test that asks for `rng` runs several times, on random numbers."""

from collections import Counter
from itertools import product

import pytest
from sympy import Rational

from bayeskata import draw
from bayeskata.inference import cheikh, fatou, one_observation, random_network, trace

FATOU, CHEIKH = fatou(), cheikh()
SYMPTOMS = {"Chills": "yes", "Test": "positive"}
COMPLAINT = {"Complaint": "yes"}

STATES = {
    "A": ("yes", "no"),
    "B": ("no", "maybe", "yes"),
    "C": ("low", "high"),
    "Rain": ("yes", "no"),
    "Rainfall": ("very high", "high"),
}
A = (("A",), {("yes",): Rational(1, 4), ("no",): Rational(3, 4)})
C = (("C",), {("low",): Rational(2, 5), ("high",): Rational(1, 10)})
AC = (
    ("A", "C"),
    {
        ("yes", "low"): Rational(4, 5),
        ("yes", "high"): Rational(1, 5),
        ("no", "low"): Rational(1, 3),
        ("no", "high"): Rational(2, 3),
    },
)
# Two variables with the same states, and cells that are 0 or equal.
TIED = (
    ("A", "Rain"),
    {
        ("yes", "yes"): Rational(0),
        ("yes", "no"): Rational(0),
        ("no", "yes"): Rational(1, 3),
        ("no", "no"): Rational(1, 3),
    },
)


def cells(factor):
    """A factor's content, whatever the order of its variables."""
    variables, table = factor
    assert all(len(key) == len(variables) for key in table)
    return frozenset((tuple(sorted(zip(variables, key, strict=True))), table[key]) for key in table)


def same_factors(found, expected):
    return Counter(map(cells, found)) == Counter(map(cells, expected))


def factor_of(variables, number):
    """The factor whose cells are number(state, state...)."""
    return tuple(variables), {key: number(*key) for key in product(*map(STATES.get, variables))}


def random_factor(rng, variables):
    return factor_of(variables, lambda *_: draw.probability(rng))


def numbered(*variables):
    """A factor whose cells all differ."""
    keys = product(*map(STATES.get, variables))
    return variables, {key: Rational(1, n + 2) for n, key in enumerate(keys)}


def plain(network):
    return network.parents, network.states, network.tables


def random_question(rng):
    """A network, a query variable, one observation and an order for the other variables."""
    network = random_network(rng, 4)
    variable, seen, *order = rng.sample(list(network.states), 4)
    return network, variable, {seen: rng.choice(network.states[seen])}, order


def test_fatou_by_hand_without_temperature(kata):
    """Temperature is in one factor only: it leaves the sum of that factor, for each disease."""
    assert kata.fatou_by_hand().get("Temperature") == dict.fromkeys(FATOU.states["Disease"], 1)


def test_fatou_by_hand_without_net(kata):
    """Net leaves the product of the two factors that hold it, added up over its states."""
    assert kata.fatou_by_hand().get("Net") == {
        (season, disease): p
        for season in FATOU.states["Season"]
        for disease, p in FATOU.query("Disease", {"Season": season}).items()
    }


def test_fatou_by_hand_without_season(kata):
    """Season leaves the product of its prior and of what Net left, added up over its states."""
    assert kata.fatou_by_hand().get("Season") == FATOU.query("Disease")


def test_fatou_by_hand_product(kata):
    """The product takes in all four remaining factors, and is not normalised."""
    joint = {d: FATOU.probability(SYMPTOMS | {"Disease": d}) for d in FATOU.states["Disease"]}
    assert kata.fatou_by_hand().get("product") == joint


def test_fatou_by_hand_posterior(kata):
    """The posterior is the product divided by its total, with no rounding."""
    assert kata.fatou_by_hand().get("posterior") == FATOU.query("Disease", SYMPTOMS)


def test_cheikh_by_hand_without_rain(kata):
    """Rain leaves the product of the two factors that hold it, added up over its states."""
    assert kata.cheikh_by_hand().get("Rain") == CHEIKH.query("Jam")


def test_cheikh_by_hand_without_jam(kata):
    """Jam leaves the product of its two factors, added up over Jam, keyed by (Puncture, Late)."""
    assert kata.cheikh_by_hand().get("Jam") == {
        (puncture, late): p
        for puncture in ("yes", "no")
        for late, p in CHEIKH.query("Late", {"Puncture": puncture}).items()
    }


def test_cheikh_by_hand_without_late(kata):
    """Late leaves what Jam left times the complaint's factor, added up and not normalised."""
    assert kata.cheikh_by_hand().get("Late") == {
        state: CHEIKH.query("Complaint", {"Puncture": state})["yes"] for state in ("yes", "no")
    }


def test_cheikh_by_hand_product(kata):
    """The product takes in both remaining factors, and is not normalised."""
    joint = {state: CHEIKH.probability(COMPLAINT | {"Puncture": state}) for state in ("yes", "no")}
    assert kata.cheikh_by_hand().get("product") == joint


def test_cheikh_by_hand_posterior(kata):
    """The posterior is the product divided by its total, with no rounding."""
    assert kata.cheikh_by_hand().get("posterior") == CHEIKH.query("Puncture", COMPLAINT)


def test_restrict_factor_to_one_state(kata):
    """The cells that agree with the observation keep their numbers, and its variable leaves."""
    expected = (("A",), {("yes",): Rational(1, 5), ("no",): Rational(2, 3)})
    assert cells(kata.restrict_factor(AC, {"C": "high"})) == cells(expected)


def test_restrict_factor_by_another_variable(kata):
    """An observation of a variable that the factor lacks changes nothing."""
    assert cells(kata.restrict_factor(C, {"B": "no"})) == cells(C)


def test_restrict_factor_to_a_number(kata):
    """If all its variables are observed, a factor has none left, and one cell whose key is ()."""
    found = kata.restrict_factor(AC, {"C": "low", "A": "no"})
    assert cells(found) == cells(((), {(): Rational(1, 3)}))


def test_restrict_factor_by_two_observations(kata):
    """A cell stays only if it agrees with every observation; its key follows the variables left."""
    factor = numbered("Rainfall", "C", "B", "A")
    expected = factor_of("CA", lambda c, a: factor[1]["very high", c, "no", a])
    for given in ({"B": "no", "Rainfall": "very high"}, {"Rainfall": "very high", "B": "no"}):
        assert cells(kata.restrict_factor(factor, given)) == cells(expected)


def test_restrict_factor_with_shared_states(kata):
    """An observation binds only its own variable, and a cell that agrees stays even at 0."""
    for a, b, p in [("yes", "no", 0), ("no", "yes", Rational(1, 3))]:
        expected = (("Rain",), {("yes",): p, ("no",): p})
        assert cells(kata.restrict_factor(TIED, {"B": b, "A": a})) == cells(expected)
    keys = product(("yes", "no"), repeat=3)
    factor = ("X", "Y", "Z"), {key: Rational(1, n + 2) for n, key in enumerate(keys)}
    expected = ("X", "Y"), {key[:2]: p for key, p in factor[1].items() if key[2] == "yes"}
    assert cells(kata.restrict_factor(factor, {"Z": "yes"})) == cells(expected)


def test_restrict_factor_in_random_cases(kata, rng):
    """The cells that agree with the observation stay, without that variable, wherever it is."""
    factor, b = random_factor(rng, "ABC"), rng.choice(STATES["A"])
    expected = factor_of("AC", lambda a, c: factor[1][a, b, c])
    assert cells(kata.restrict_factor(factor, {"B": b})) == cells(expected)


def test_sum_out_of_two_variables(kata):
    """Cells that differ only by the state of the variable are added up."""
    expected = (("C",), {("low",): Rational(17, 15), ("high",): Rational(13, 15)})
    assert cells(kata.sum_out(AC, "A")) == cells(expected)


def test_sum_out_the_last_variable(kata):
    """Without its only variable, a factor has one cell, whose key is ()."""
    assert cells(kata.sum_out(C, "C")) == cells(((), {(): Rational(1, 2)}))


def test_sum_out_among_similar_names(kata):
    """Only that variable leaves, even if others have the same states or a similar name."""
    factor = numbered("Rain", "C", "A")
    expected = factor_of(["Rain", "C"], lambda r, c: factor[1][r, c, "yes"] + factor[1][r, c, "no"])
    assert cells(kata.sum_out(factor, "A")) == cells(expected)
    factor = numbered("Rainfall", "Rain")
    expected = factor_of(["Rain"], lambda r: factor[1]["very high", r] + factor[1]["high", r])
    assert cells(kata.sum_out(factor, "Rainfall")) == cells(expected)


def test_sum_out_with_ties_and_zeros(kata):
    """Equal cells all count, and a sum of 0 keeps its cell."""
    expected = (("A",), {("yes",): 0, ("no",): Rational(2, 3)})
    assert cells(kata.sum_out(TIED, "Rain")) == cells(expected)


def test_sum_out_in_random_cases(kata, rng):
    """Cells that differ only in the state of that variable add up, wherever it is."""
    factor = random_factor(rng, "CBA")
    expected = factor_of("CA", lambda c, a: sum(factor[1][c, b, a] for b in STATES["B"]))
    assert cells(kata.sum_out(factor, "B")) == cells(expected)
    expected = factor_of("BA", lambda b, a: sum(factor[1][c, b, a] for c in STATES["C"]))
    assert cells(kata.sum_out(factor, "C")) == cells(expected)


def test_multiply_factors_that_share_a_variable(kata):
    """A shared variable appears once in the product, with the same state in both factors."""
    expected = factor_of("AC", lambda a, c: AC[1][a, c] * C[1][(c,)])
    assert cells(kata.multiply_factors(AC, C)) == cells(expected)


def test_multiply_factors_that_share_nothing(kata):
    """With no shared variable, every cell of one factor meets every cell of the other."""
    expected = factor_of("AC", lambda a, c: A[1][(a,)] * C[1][(c,)])
    assert cells(kata.multiply_factors(A, C)) == cells(expected)


def test_multiply_factors_by_a_number(kata):
    """A factor with no variable multiplies every cell of the other."""
    expected = (("A",), {("yes",): Rational(1, 8), ("no",): Rational(3, 8)})
    assert cells(kata.multiply_factors(((), {(): Rational(1, 2)}), A)) == cells(expected)


def test_multiply_factors_that_share_two_variables(kata):
    """Two cells meet only if they agree on every shared variable; all the others are kept."""
    first, second = numbered("Rainfall", "B"), numbered("C", "B", "Rainfall", "A")
    expected = factor_of(
        ["A", "B", "C", "Rainfall"], lambda a, b, c, r: first[1][r, b] * second[1][c, b, r, a]
    )
    assert cells(kata.multiply_factors(first, second)) == cells(expected)


def test_multiply_factors_with_ties_and_zeros(kata):
    """Two equal factors are multiplied like any others, and a product of 0 keeps its cell."""
    expected = factor_of(["A", "Rain"], lambda a, r: TIED[1][a, r] ** 2)
    assert cells(kata.multiply_factors(TIED, TIED)) == cells(expected)


def test_multiply_factors_in_random_cases(kata, rng):
    """Cells are matched on all the shared variables, by name and not by position."""
    first, second = random_factor(rng, "AC"), random_factor(rng, "CBA")
    expected = factor_of("ABC", lambda a, b, c: first[1][a, c] * second[1][c, b, a])
    assert cells(kata.multiply_factors(first, second)) == cells(expected)


def test_eliminate_variable_from_two_factors(kata):
    """The factors that hold the variable give way to one factor; the others stay as they are."""
    new = (("C",), {("low",): Rational(9, 20), ("high",): Rational(11, 20)})
    assert same_factors(kata.eliminate_variable([A, AC, C], "A"), [C, new])


def test_eliminate_variable_from_one_factor(kata):
    """If a single factor holds the variable, there is only a sum to do."""
    assert same_factors(kata.eliminate_variable([C, A], "C"), [A, ((), {(): Rational(1, 2)})])


def test_eliminate_variable_from_equal_factors(kata):
    """Two equal factors both count, whether they hold the variable or not."""
    new = ((), {(): Rational(17, 100)})
    assert same_factors(kata.eliminate_variable([A, C, A, C], "C"), [A, A, new])


def test_eliminate_variable_from_three_factors(kata):
    """The new factor holds all the other variables of the factors that it replaces."""
    f, g, h = numbered("A", "C"), numbered("B", "Rain", "A"), numbered("C", "A")
    new = factor_of(
        ["B", "C", "Rain"],
        lambda b, c, r: sum(f[1][a, c] * g[1][b, r, a] * h[1][c, a] for a in STATES["A"]),
    )
    assert same_factors(kata.eliminate_variable([f, C, g, h], "A"), [C, new])


def test_eliminate_variable_drops_nothing(kata):
    """Every other factor stays, even a lone number, and the new one counts even if all ones."""
    others = [((), {(): Rational(1, 5)}), numbered("Rainfall")]
    even = factor_of(["C", "Rain"], lambda c, r: Rational(1, 2))
    ones = factor_of("C", lambda c: 1)
    assert same_factors(kata.eliminate_variable([even, *others], "Rain"), [*others, ones])


def test_eliminate_variable_in_random_cases(kata, rng):
    """All the factors that hold the variable are multiplied together before the sum."""
    f, g, h = (random_factor(rng, variables) for variables in ("A", "BA", "A"))
    new = factor_of("B", lambda b: sum(f[1][(a,)] * g[1][b, a] * h[1][(a,)] for a in STATES["A"]))
    assert same_factors(kata.eliminate_variable([f, C, g, h], "A"), [C, new])


def test_elimination_query_for_fatou(kata):
    """Elimination gives the same posterior as enumeration."""
    order = ["Temperature", "Net", "Season"]
    assert kata.elimination_query("Disease", SYMPTOMS, order, *plain(FATOU)) == {
        "malaria": Rational(380, 411),
        "flu": Rational(8, 137),
        "other": Rational(7, 411),
    }


def test_elimination_query_with_twin_tests(kata):
    """Two tests with the same table are two observations."""
    parents = {"Ill": (), "First": ("Ill",), "Second": ("Ill",)}
    states = dict.fromkeys(parents, ("yes", "no"))
    prior = {(): {"yes": Rational(1, 10), "no": Rational(9, 10)}}
    test = {
        ("yes",): {"yes": Rational(4, 5), "no": Rational(1, 5)},
        ("no",): {"yes": Rational(3, 10), "no": Rational(7, 10)},
    }
    tables = {"Ill": prior, "First": test, "Second": test}
    seen = {"First": "yes", "Second": "yes"}
    found = kata.elimination_query("Ill", seen, [], parents, states, tables)
    assert found == {"yes": Rational(64, 145), "no": Rational(81, 145)}


def test_elimination_query_of_the_impossible(kata):
    """Observations of probability 0 raise ValueError, even if it is a lone number that is 0."""
    never = one_observation({"a": 0, "b": 1}, {"a": Rational(4, 5), "b": Rational(1, 10)})
    with pytest.raises(ValueError):
        kata.elimination_query("E", {"H": "a"}, [], *plain(never))


def test_elimination_query_of_a_ruled_out_state(kata):
    """A state that the observations rule out stays in the result, at 0."""
    proof = one_observation(
        {"a": Rational(1, 4), "b": Rational(3, 4)}, {"a": Rational(1, 2), "b": 0}
    )
    assert kata.elimination_query("H", {"E": "yes"}, [], *plain(proof)) == {"a": 1, "b": 0}


def test_elimination_query_with_large_factors(kata):
    """Any order will do, even one that makes large factors, with any variables observed."""
    order = ["Late", "Jam", "Rain"]
    found = kata.elimination_query("Puncture", COMPLAINT, order, *plain(CHEIKH))
    assert found == CHEIKH.query("Puncture", COMPLAINT)
    given = {"Jam": "yes", "Late": "no"}
    found = kata.elimination_query("Puncture", given, ["Complaint", "Rain"], *plain(CHEIKH))
    assert found == CHEIKH.query("Puncture", given)


def test_elimination_query_in_random_cases(kata, rng):
    """Any order of elimination gives P(variable | observations)."""
    network, variable, given, order = random_question(rng)
    found = kata.elimination_query(variable, given, order, *plain(network))
    assert found == network.query(variable, given)


def test_elimination_query_on_a_long_chain(kata):
    """A chain of 26 days has too many worlds to list, but its factors stay small."""
    days = [f"Day {n}" for n in range(26)]
    wet = {"wet": Rational(3, 4), "dry": Rational(1, 4)}
    dry = {"wet": Rational(1, 4), "dry": Rational(3, 4)}
    parents = {day: tuple(days[:n][-1:]) for n, day in enumerate(days)}
    states = dict.fromkeys(days, ("wet", "dry"))
    tables = {day: {("wet",): wet, ("dry",): dry} if parents[day] else {(): wet} for day in days}
    found = kata.elimination_query(days[-1], {}, days[:-1], parents, states, tables)
    lead = Rational(1, 2**27)  # each day halves what the wet days have over 1/2
    assert found == {"wet": Rational(1, 2) + lead, "dry": Rational(1, 2) - lead}


def test_elimination_cost_for_fatou(kata):
    """Each elimination and the last product cost (k - 1) × n, with n counted before the sum."""
    order = ["Temperature", "Net", "Season"]
    assert kata.elimination_cost("Disease", SYMPTOMS, order, FATOU.parents, FATOU.states) == 27


def test_elimination_cost_of_a_bad_order(kata):
    """The factor that an elimination leaves holds all the other variables of its product."""
    order = ["Disease", "Net", "Temperature", "Chills"]
    found = kata.elimination_cost("Test", {"Season": "dry"}, order, FATOU.parents, FATOU.states)
    assert found == trace(FATOU, "Test", {"Season": "dry"}, order).cost


def test_elimination_cost_for_cheikh(kata):
    """The costs of all the products add up, whichever variable is asked for or observed."""
    for variable, given, order in [
        ("Puncture", COMPLAINT, ["Rain", "Jam", "Late"]),
        ("Late", {"Jam": "no"}, ["Complaint", "Puncture", "Rain"]),
    ]:
        found = kata.elimination_cost(variable, given, order, CHEIKH.parents, CHEIKH.states)
        assert found == trace(CHEIKH, variable, given, order).cost


def test_elimination_cost_in_random_cases(kata, rng):
    """Each product of k factors into n cells costs (k − 1) × n, the last one included."""
    network, variable, given, order = random_question(rng)
    found = kata.elimination_cost(variable, given, order, network.parents, network.states)
    assert found == trace(network, variable, given, order).cost
