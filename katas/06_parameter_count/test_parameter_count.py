"""`kata` is your file. A test that asks for `rng` runs several times, on random networks."""

from itertools import product

import pytest

from bayeskata.inference import cheikh, fatou, random_network

FATOU, CHEIKH = fatou(), cheikh()

# Soil -> Yield <- Seed, and Market apart. No two variables have the same number of states.
FARM_PARENTS = {"Soil": (), "Seed": (), "Yield": ("Seed", "Soil"), "Market": ()}
FARM_STATES = {
    "Soil": ("sand", "clay", "loam"),
    "Seed": ("millet", "sorghum", "maize", "peanut"),
    "Yield": ("none", "poor", "fair", "good", "record"),
    "Market": ("open", "closed"),
}
# Three parents, two of which have the same states.
LATE_PARENTS = {"Late": ("Strike", "Jam", "Rain"), "Rain": (), "Jam": ("Rain",), "Strike": ()}
LATE_STATES = dict.fromkeys(LATE_PARENTS, ("yes", "no")) | {"Jam": ("no", "light", "heavy")}


def cells(states):
    """Every cell of the full joint table, one by one."""
    return list(product(*states.values()))


def free_numbers(table):
    """The numbers of one of the engine's tables, less the last of each row."""
    return [number for row in table.values() for number in list(row.values())[:-1]]


def test_boolean_parameters_of_many_variables(kata):
    """Each variable doubles the number of cells, and all the cells but one are free."""
    assert kata.boolean_parameters(5) == 31
    assert kata.boolean_parameters(10) == 1_023
    assert kata.boolean_parameters(20) == 1_048_575
    assert kata.boolean_parameters(30) == 1_073_741_823
    assert kata.boolean_parameters(100) == 1_267_650_600_228_229_401_496_703_205_375


def test_boolean_parameters_of_one_coin(kata):
    """One number describes a yes/no variable: the other is 1 minus that one."""
    assert kata.boolean_parameters(1) == 1


def test_boolean_parameters_of_random_sizes(kata, rng):
    """The cells of a joint table add up to 1, so all but one are free."""
    n = rng.randint(2, 60)
    last_cell = int("1" * n, base=2)  # if the cells are numbered from 0, in binary
    assert kata.boolean_parameters(n) == last_cell


def test_full_table_parameters_of_the_course(kata):
    """There is one cell for each combination of states, and all the cells but one are free."""
    assert kata.full_table_parameters(FATOU.states) == 95
    assert kata.full_table_parameters(CHEIKH.states) == 31


def test_full_table_parameters_of_a_certainty(kata):
    """A variable with a single state is certain: there is nothing to choose."""
    assert kata.full_table_parameters({"Fever": ("yes",)}) == 0
    assert kata.full_table_parameters({"Fever": ("yes",), "Season": ("rainy", "dry")}) == 1


def test_full_table_parameters_of_random_variables(kata, rng):
    """Numbers of states multiply, and only one cell follows from the others."""
    states = {v: tuple("abcde"[: rng.randint(2, 5)]) for v in "WXYZ"[: rng.randint(2, 4)]}
    assert kata.full_table_parameters(states) == len(cells(states)[1:])


def test_table_rows_with_two_parents(kata):
    """There is one row for each combination of parents' states, in `parents[variable]` order."""
    rows = kata.table_rows("Disease", FATOU.parents, FATOU.states)
    assert sorted(map(tuple, rows)) == [
        ("dry", "no"),
        ("dry", "yes"),
        ("rainy", "no"),
        ("rainy", "yes"),
    ]


def test_table_rows_with_one_parent(kata):
    """With a single parent, each row is a tuple of one state."""
    rows = kata.table_rows("Chills", FATOU.parents, FATOU.states)
    assert sorted(map(tuple, rows)) == [("flu",), ("malaria",), ("other",)]


def test_table_rows_with_no_parent(kata):
    """A variable with no parent still has one row: the empty tuple."""
    rows = kata.table_rows("Season", FATOU.parents, FATOU.states)
    assert list(map(tuple, rows)) == [()]


def test_table_rows_with_unequal_parents(kata):
    """A row follows the order of `parents[variable]`, not that of `states`."""
    rows = kata.table_rows("Yield", FARM_PARENTS, FARM_STATES)
    assert sorted(map(tuple, rows)) == sorted(product(FARM_STATES["Seed"], FARM_STATES["Soil"]))


def test_table_rows_with_three_parents(kata):
    """Every parent has its place in a row, even if another has the same states."""
    rows = kata.table_rows("Late", LATE_PARENTS, LATE_STATES)
    expected = product(LATE_STATES["Strike"], LATE_STATES["Jam"], LATE_STATES["Rain"])
    assert sorted(map(tuple, rows)) == sorted(expected)


def test_table_rows_of_random_networks(kata, rng):
    """Each combination of the parents' states gives one row, and only one."""
    network = random_network(rng, 3)
    rows = kata.table_rows("C", network.parents, network.states)
    assert sorted(map(tuple, rows)) == sorted(network.tables["C"])


def test_table_parameters_for_fatou(kata):
    """In each row, all the numbers but one are free."""
    assert kata.table_parameters("Disease", FATOU.parents, FATOU.states) == 8
    assert kata.table_parameters("Chills", FATOU.parents, FATOU.states) == 3


def test_table_parameters_with_no_parent(kata):
    """A variable with no parent has a table of one row: its prior."""
    assert kata.table_parameters("Seed", FARM_PARENTS, FARM_STATES) == 3


def test_table_parameters_with_unequal_parents(kata):
    """There is one row for each combination of the parents' states."""
    assert kata.table_parameters("Yield", FARM_PARENTS, FARM_STATES) == 48


def test_table_parameters_with_three_parents(kata):
    """Every parent multiplies the number of rows, even if another has the same states."""
    assert kata.table_parameters("Late", LATE_PARENTS, LATE_STATES) == 12
    states = dict.fromkeys(LATE_STATES, ("low", "fair", "high"))
    assert kata.table_parameters("Late", LATE_PARENTS, states) == 54


def test_table_parameters_of_a_certainty(kata):
    """A variable with a single state has no free parameter, whatever its parents."""
    parents = {"Season": (), "Fever": ("Season",)}
    states = {"Season": ("rainy", "dry"), "Fever": ("yes",)}
    assert kata.table_parameters("Fever", parents, states) == 0


def test_table_parameters_of_random_networks(kata, rng):
    """A table counts the states of its variable and of its parents, and of no other."""
    network = random_network(rng, 3, max_states=4)
    count = kata.table_parameters("C", network.parents, network.states)
    assert count == len(free_numbers(network.tables["C"]))


def test_network_parameters_of_the_course(kata):
    """Each variable brings the free parameters of its table."""
    assert kata.network_parameters(FATOU.parents, FATOU.states) == 19
    assert kata.network_parameters(CHEIKH.parents, CHEIKH.states) == 10
    twins = {"Flu": (), "Fever": ("Flu",), "Cough": ("Flu",)}
    assert kata.network_parameters(twins, dict.fromkeys(twins, ("yes", "no"))) == 5


def test_network_parameters_with_a_lone_variable(kata):
    """A variable that no arrow touches still has a table."""
    assert kata.network_parameters(FARM_PARENTS, FARM_STATES) == 54


def test_network_parameters_with_every_arrow(kata):
    """A graph with every possible arrow saves nothing on the full joint table."""
    parents = {"A": (), "B": ("A",), "C": ("A", "B"), "D": ("A", "B", "C")}
    states = {"A": ("x", "y", "z"), "B": ("x",), "C": ("x", "y", "z"), "D": ("x", "y")}
    assert kata.network_parameters(parents, states) == len(cells(states)[1:])


def test_network_parameters_of_random_networks(kata, rng):
    """The parameters of a network are those of all its tables."""
    network = random_network(rng, 4)
    assert kata.network_parameters(network.parents, network.states) == network.free_parameters


def test_symptom_parameters_of_thirty_symptoms(kata):
    """Each symptom adds a small table, instead of doubling a large one."""
    assert kata.symptom_parameters(3, 30) == 92
    assert kata.symptom_parameters(5, 2) == 14


def test_symptom_parameters_with_no_symptom(kata):
    """With no symptom, only the prior of the disease is left."""
    assert kata.symptom_parameters(4, 0) == 3


def test_symptom_parameters_of_random_sizes(kata, rng):
    """One more symptom adds one number for each disease."""
    diseases, symptoms = rng.randint(2, 9), rng.randint(1, 20)
    before = kata.symptom_parameters(diseases, symptoms)
    assert kata.symptom_parameters(diseases, symptoms + 1) == before + diseases


def test_causes_first_in_a_chain(kata):
    """A cause comes before its effect, whatever the order of the dictionary."""
    parents = {"Late": ("Jam",), "Jam": ("Rain",), "Rain": ()}
    assert list(kata.causes_first(parents)) == ["Rain", "Jam", "Late"]
    parents = {"E": ("D",), "D": ("C",), "C": ("B",), "B": ("A",), "A": ()}
    assert list(kata.causes_first(parents)) == ["A", "B", "C", "D", "E"]


def test_causes_first_with_a_shortcut(kata):
    """A variable comes after all its parents, not only after the first."""
    for causes in [("Rain", "Jam"), ("Jam", "Rain")]:
        parents = {"Late": causes, "Fine": ("Late",), "Rain": (), "Jam": ("Rain",)}
        assert list(kata.causes_first(parents)) == ["Rain", "Jam", "Late", "Fine"]


def test_causes_first_with_a_lone_variable(kata):
    """Every variable appears once, even one that no arrow touches."""
    assert sorted(kata.causes_first(FARM_PARENTS)) == ["Market", "Seed", "Soil", "Yield"]


def test_causes_first_of_a_cycle(kata):
    """If the arrows form a cycle, the function raises ValueError."""
    with pytest.raises(ValueError):
        kata.causes_first({"Farm": (), "Hen": ("Farm", "Egg"), "Egg": ("Hen",)})
    with pytest.raises(ValueError):
        kata.causes_first({"Egg": ("Hen",), "Chick": ("Egg",), "Hen": ("Chick",)})


def test_causes_first_of_random_networks(kata, rng):
    """Each variable appears once, after all its parents."""
    names = rng.sample("ABCDEF", 6)
    families = [(names[n], tuple(rng.sample(names[:n], n // 2))) for n in range(6)]
    parents = dict(sorted(families))
    order = kata.causes_first(parents)
    assert sorted(order) == sorted(parents)
    assert all(order.index(p) < order.index(v) for v in parents for p in parents[v])
