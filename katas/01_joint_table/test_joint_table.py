"""`kata` is your file. A test that asks for `rng` runs several times, on random numbers."""

from itertools import product
from math import lcm

import pytest
from sympy import Rational

from bayeskata import draw
from bayeskata.inference import Network, one_observation

AUGUST = {"malaria": Rational(2, 5), "flu": Rational(7, 20), "other": Rational(1, 4)}
CHILLS = {
    "malaria": {"chills": Rational(4, 5), "no chills": Rational(1, 5)},
    "flu": {"chills": Rational(3, 10), "no chills": Rational(7, 10)},
    "other": {"chills": Rational(1, 10), "no chills": Rational(9, 10)},
}
FATOU = {
    ("malaria", "chills"): Rational(320, 1000),
    ("malaria", "no chills"): Rational(80, 1000),
    ("flu", "chills"): Rational(105, 1000),
    ("flu", "no chills"): Rational(245, 1000),
    ("other", "chills"): Rational(25, 1000),
    ("other", "no chills"): Rational(225, 1000),
}
DELIVERIES = {
    ("rain", "late"): 28,
    ("rain", "on time"): 32,
    ("dry", "late"): 35,
    ("dry", "on time"): 105,
}
NEVER_SNOWS = {
    ("rain", "late"): Rational(1, 3),
    ("rain", "on time"): Rational(2, 3),
    ("snow", "late"): Rational(0),
    ("snow", "on time"): Rational(0),
}
# Zeros, equal cells, and values that the two variables share.
POLL = {
    ("no", "no"): Rational(1, 4),
    ("no", "yes"): Rational(1, 4),
    ("maybe", "no"): Rational(0),
    ("maybe", "yes"): Rational(0),
    ("yes", "no"): Rational(0),
    ("yes", "yes"): Rational(1, 2),
}


def random_case(rng):
    """A network A -> B for the exact engine, and its joint table with the cells shuffled."""
    states = {"A": ("a", "b", "c"), "B": ("x", "y", "z")}
    tables = {
        "A": {(): draw.distribution(rng, states["A"])},
        "B": {(a,): draw.distribution(rng, states["B"]) for a in states["A"]},
    }
    network = Network(states, {"B": ("A",)}, tables)
    cells = rng.sample(list(product(*states.values())), 9)
    return network, {(a, b): network.probability({"A": a, "B": b}) for a, b in cells}


def table_of(*rows):
    """The table whose cells are in proportion to these rows of whole numbers."""
    total = sum(map(sum, rows))
    return {
        (a, b): Rational(count, total)
        for a, row in zip("xyz", rows, strict=False)
        for b, count in zip("xyz", row, strict=False)
    }


def test_product_rule_for_fatou(kata):
    """P(a, b) is the share of all patients who have both the disease and the symptom."""
    assert kata.product_rule(Rational(2, 5), Rational(4, 5)) == Rational(8, 25)


def test_product_rule_of_random_cases(kata, rng):
    """Among the cases where a happens, those where b happens too are a share P(b | a)."""
    p_a, p_b_given_a = draw.fractions(rng, 2)
    network = one_observation({"a": p_a, "not a": 1 - p_a}, {"a": p_b_given_a, "not a": 0})
    assert kata.product_rule(p_a, p_b_given_a) == network.probability({"E": "yes"})


def test_table_from_rows_for_fatou(kata):
    """There is a cell for each disease, with and without chills, and the cells add up to 1."""
    assert kata.table_from_rows(AUGUST, CHILLS) == FATOU


def test_table_from_rows_with_zeros(kata):
    """Every pair of values has its cell, even at 0, and even if the two have the same name."""
    first = {"no": Rational(1, 2), "maybe": Rational(0), "yes": Rational(1, 2)}
    even = {"no": Rational(1, 2), "yes": Rational(1, 2)}
    rows = {"no": even, "maybe": even, "yes": {"yes": Rational(1), "no": Rational(0)}}
    assert kata.table_from_rows(first, rows) == POLL


def test_table_from_rows_of_random_cases(kata, rng):
    """Each cell follows the product rule, with values matched by name, not by position."""
    network, table = random_case(rng)
    rows = {a: network.tables["B"][a,] for a in "cba"}
    assert kata.table_from_rows(network.tables["A"][()], rows) == table


def test_table_from_counts_of_deliveries(kata):
    """Each cell is its share of all the deliveries."""
    assert kata.table_from_counts(DELIVERIES) == {
        ("rain", "late"): Rational(7, 50),
        ("rain", "on time"): Rational(4, 25),
        ("dry", "late"): Rational(7, 40),
        ("dry", "on time"): Rational(21, 40),
    }


def test_table_from_counts_with_an_empty_cell(kata):
    """A combination that was never seen keeps its cell, at 0."""
    counts = {("rain", "late"): 1, ("rain", "on time"): 0}
    assert kata.table_from_counts(counts) == {("rain", "late"): 1, ("rain", "on time"): 0}


def test_table_from_counts_that_are_equal(kata):
    """Every count goes into the total, even after a 0, and even if another is equal to it."""
    counts = {cell: int(12 * p) for cell, p in sorted(POLL.items())}
    assert kata.table_from_counts(counts) == POLL


def test_table_from_counts_of_nothing(kata):
    """If every count is 0, the function raises ValueError."""
    with pytest.raises(ValueError):
        kata.table_from_counts({("rain", "late"): 0, ("dry", "late"): 0})


def test_table_from_counts_of_random_cases(kata, rng):
    """A population that is in the proportions of a table gives that table back."""
    table = draw.distribution(rng, product("ab", "xyz"))
    population = rng.randint(2, 9) * lcm(*(p.denominator for p in table.values()))
    assert kata.table_from_counts({c: int(p * population) for c, p in table.items()}) == table


def test_marginal_for_fatou(kata):
    """A value's probability gathers all the cells in which it appears."""
    assert kata.marginal(FATOU, 0) == AUGUST
    assert kata.marginal(FATOU, 1) == {"chills": Rational(9, 20), "no chills": Rational(11, 20)}


def test_marginal_of_an_impossible_value(kata):
    """A value that never happens stays in the result, at 0."""
    assert kata.marginal(NEVER_SNOWS, 0) == {"rain": 1, "snow": 0}


def test_marginal_with_shared_names(kata):
    """Each cell counts once, for the value at position `axis`, even if cells or names repeat."""
    assert kata.marginal(POLL, 0) == {"no": Rational(1, 2), "maybe": 0, "yes": Rational(1, 2)}
    assert kata.marginal(POLL, 1) == {"no": Rational(1, 4), "yes": Rational(3, 4)}


def test_marginal_of_random_cases(kata, rng):
    """The marginal of a value adds up all the cells that hold it, in whatever order."""
    network, table = random_case(rng)
    assert kata.marginal(table, 1) == network.query("B")
    assert kata.marginal(table, 0) == network.query("A")


def test_conditional_given_chills(kata):
    """P(Disease | chills) is the share of each disease among the patients who have chills."""
    assert kata.conditional(FATOU, 1, "chills") == {
        "malaria": Rational(32, 45),
        "flu": Rational(7, 30),
        "other": Rational(1, 18),
    }


def test_conditional_given_no_chills(kata):
    """Only the cells that hold exactly the value seen are kept, down to the table's last."""
    expected = {"malaria": Rational(8, 55), "flu": Rational(49, 110), "other": Rational(9, 22)}
    assert kata.conditional(FATOU, 1, "no chills") == expected
    assert kata.conditional(dict(reversed(FATOU.items())), 1, "no chills") == expected


def test_conditional_given_a_disease(kata):
    """Conditioning on the first variable gives back the row that the table was built from."""
    assert kata.conditional(FATOU, 0, "flu") == CHILLS["flu"]


def test_conditional_with_shared_names(kata):
    """Both variables may have a value of the same name: only position `axis` was seen."""
    table = {
        ("yes", "yes"): Rational(2, 20),
        ("yes", "no"): Rational(5, 20),
        ("no", "yes"): Rational(4, 20),
        ("no", "no"): Rational(9, 20),
    }
    assert kata.conditional(table, 1, "yes") == {"yes": Rational(1, 3), "no": Rational(2, 3)}
    assert kata.conditional(POLL, 0, "no") == {"no": Rational(1, 2), "yes": Rational(1, 2)}


def test_conditional_of_a_certainty(kata):
    """Every value of the other variable is in the result, even at 0."""
    assert kata.conditional(NEVER_SNOWS, 1, "late") == {"rain": 1, "snow": 0}
    assert kata.conditional(NEVER_SNOWS, 0, "rain")["late"] == Rational(1, 3)
    assert kata.conditional(POLL, 0, "yes") == {"no": 0, "yes": 1}


def test_conditional_on_the_impossible(kata):
    """Conditioning on a value of probability 0 raises ValueError."""
    with pytest.raises(ValueError):
        kata.conditional(NEVER_SNOWS, 0, "snow")


def test_conditional_of_random_cases(kata, rng):
    """Conditioning keeps the cells that agree with what was seen, in the same proportions."""
    network, table = random_case(rng)
    seen = rng.choice("xyz")
    assert kata.conditional(table, 1, seen) == network.query("A", given={"B": seen})


def test_are_independent_for_fatou(kata):
    """If seeing one variable changes the probabilities of the other, they are dependent."""
    assert not kata.are_independent(FATOU)


def test_are_independent_when_one_is_certain(kata):
    """A variable whose value is certain tells nothing about any other."""
    assert kata.are_independent(table_of([0, 0], [1, 1]))
    assert kata.are_independent(NEVER_SNOWS)


def test_are_independent_with_equal_rows(kata):
    """If all the rows are the same, knowing the row tells nothing about the column."""
    assert kata.are_independent(table_of([1, 1], [1, 1]))
    assert kata.are_independent(table_of([1, 3], [1, 3]))


def test_are_independent_in_every_cell(kata):
    """Independence is a demand on every cell: it may hold in some and fail in others."""
    assert not kata.are_independent(table_of([2, 2, 2], [2, 3, 1], [2, 1, 3]))


def test_are_independent_in_the_last_cells(kata):
    """One cell in which the equality fails is enough, wherever it is."""
    assert not kata.are_independent(table_of([3, 1, 2], [1, 3, 2], [2, 2, 2]))
    assert not kata.are_independent(table_of([2, 3, 1], [1, 2, 3], [3, 1, 2]))
    assert not kata.are_independent(table_of([1, 2, 3], [2, 4, 5]))


def test_are_independent_exactly(kata):
    """Nearly independent is dependent."""
    assert not kata.are_independent(table_of([10**12, 10**12], [10**12, 10**12 + 1]))


def test_are_independent_when_exclusive(kata):
    """If one value rules another out, seeing it tells a great deal."""
    assert not kata.are_independent(table_of([0, 2], [3, 5]))
    assert not kata.are_independent(POLL)


def test_are_independent_in_random_cases(kata, rng):
    """Two variables are independent when the table's rows are all in the same proportions."""
    x, y, z, times = rng.sample(range(2, 12), 4)
    assert kata.are_independent(table_of([x, y, z], [times * x, times * y, times * z]))
    assert not kata.are_independent(table_of([x, y, z], [times * x, times * z, times * y]))


def test_ask_table_for_fatou(kata):
    """P(question | given) counts among the cells that agree with what is given."""
    assert kata.ask_table(FATOU, {0: "malaria"}, {1: "chills"}) == Rational(32, 45)
    assert kata.ask_table(FATOU, {1: "chills"}, {0: "malaria"}) == Rational(4, 5)


def test_ask_table_given_no_chills(kata):
    """A cell agrees with a value only if it holds exactly that value."""
    assert kata.ask_table(FATOU, {0: "other"}, {1: "no chills"}) == Rational(9, 22)


def test_ask_table_with_nothing_given(kata):
    """With nothing given, the result is a plain probability; an empty question is certain."""
    assert kata.ask_table(FATOU, {1: "chills"}, {}) == Rational(9, 20)
    assert kata.ask_table(FATOU, {0: "flu", 1: "chills"}, {}) == Rational(21, 200)
    assert kata.ask_table(FATOU, {}, {0: "flu"}) == 1


def test_ask_table_about_what_is_given(kata):
    """What is given is certain, and what contradicts it is impossible."""
    assert kata.ask_table(FATOU, {0: "flu"}, {0: "flu"}) == 1
    assert kata.ask_table(FATOU, {0: "flu", 1: "chills"}, {0: "flu"}) == Rational(3, 10)
    assert kata.ask_table(FATOU, {0: "flu"}, {0: "malaria"}) == 0


def test_ask_table_with_equal_cells(kata):
    """Equal cells all count, and a cell at 0 is not an error."""
    assert kata.ask_table(POLL, {0: "no"}, {}) == Rational(1, 2)
    assert kata.ask_table(POLL, {0: "maybe"}, {1: "yes"}) == 0


def test_ask_table_given_the_impossible(kata):
    """If what is given has probability 0, the function raises ValueError."""
    with pytest.raises(ValueError):
        kata.ask_table(NEVER_SNOWS, {1: "late"}, {0: "snow"})
    with pytest.raises(ValueError):
        kata.ask_table(NEVER_SNOWS, {}, {0: "snow"})


def test_ask_table_of_three_variables(kata, rng):
    """A cell counts only if it agrees with all that is given; free variables take any value."""
    table = draw.distribution(rng, product(["yes", "no"], repeat=3))
    both = table["yes", "no", "yes"] + table["no", "no", "yes"]
    assert (
        kata.ask_table(table, {0: "yes"}, {2: "yes", 1: "no"}) == table["yes", "no", "yes"] / both
    )
    assert kata.ask_table(table, {1: "no", 2: "yes"}, {}) == both


def test_exact_crosstab_of_deliveries(kata):
    """Each cell is the exact share of all the records that have this row and this column."""
    import pandas as pd

    lines = [pair for pair, count in DELIVERIES.items() for _ in range(count)]
    records = pd.DataFrame(lines, columns=["weather", "arrival"])
    table = kata.exact_crosstab(records, "weather", "arrival")
    assert table.stack().to_dict() == {c: Rational(n, 200) for c, n in DELIVERIES.items()}


def test_exact_crosstab_of_a_missing_pair(kata):
    """Only the two columns named count, and a pair that was never seen gets 0."""
    import pandas as pd

    records = pd.DataFrame({"day": list("123"), "one": list("xxy"), "two": list("aab")})
    assert kata.exact_crosstab(records, "two", "one").stack().to_dict() == {
        ("a", "x"): Rational(2, 3),
        ("a", "y"): 0,
        ("b", "x"): 0,
        ("b", "y"): Rational(1, 3),
    }
