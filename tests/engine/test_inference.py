import json
from fractions import Fraction
from itertools import combinations, product
from math import prod
from pathlib import Path
from random import Random

import pytest
from sympy import Rational

from bayeskata.inference import Network, cheikh, fatou, random_network, separation, trace
from bayeskata.inference.graph import open_path
from bayeskata.language import Refusal

TEXTBOOK = json.loads((Path(__file__).parent / "cases/textbook.json").read_text("utf-8"))
SEEN = {"Chills": "yes", "Test": "positive"}
YES_NO = ("yes", "no")


def enumerated(network, variable, given):
    """P(variable, given), by summing the joint distribution."""
    weights = dict.fromkeys(network.states[variable], Fraction(0))
    choices = ([given[v]] if v in given else states for v, states in network.states.items())
    for states in product(*choices):
        world = dict(zip(network.states, states, strict=True))
        weights[world[variable]] += prod(
            Fraction(table[tuple(world[p] for p in network.parents[v])][world[v]])
            for v, table in network.tables.items()
        )
    return {state: Rational(weight) for state, weight in weights.items()}


def binary(parents):
    tables = {
        v: {key: ["1/3", "2/3"] for key in product(YES_NO, repeat=len(causes))}
        for v, causes in parents.items()
    }
    return Network(dict.fromkeys(parents, YES_NO), parents, tables)


@pytest.mark.parametrize("case", TEXTBOOK, ids=lambda case: case["id"])
def test_published_problems(case):
    states, parents = case["variables"], case["parents"]
    tables = {
        v: dict(zip(product(*(states[p] for p in parents[v])), rows, strict=True))
        for v, rows in case["cpt"].items()
    }
    network = Network(states, parents, tables)
    for query in case["queries"]:
        expected = {state: Rational(p) for state, p in query["exact"].items()}
        assert network.query(query["target"], query["evidence"]) == expected


def test_the_courses_figures():
    assert fatou().query("Disease", SEEN)["malaria"] == Rational(380, 411)
    assert cheikh().query("Puncture", {"Complaint": "yes"})["yes"] == Rational(1586, 7841)
    assert (fatou().free_parameters, cheikh().free_parameters) == (19, 10)
    assert fatou().blanket("Season") == {"Disease", "Net"}
    assert fatou().blanket("Test") == {"Disease"}


@pytest.mark.parametrize("planned", [False, True])
def test_elimination_equals_enumeration_in_any_order(planned, monkeypatch):
    if planned:  # networks this small would otherwise be multiplied out at once
        monkeypatch.setattr("bayeskata.inference.elimination.FEW_CELLS", 1)
    impossible = 0
    for seed in range(200):
        rng = Random(seed)
        network = random_network(rng, rng.randint(1, 7), 4 - seed % 3, 3, zeros=seed % 2)
        variable = rng.choice(list(network.states))
        given = {v: rng.choice(s) for v, s in network.states.items() if rng.random() < 0.4}
        weights = enumerated(network, variable, given)
        evidence = sum(weights.values())
        assert network.probability(given) == evidence
        if not evidence:
            impossible += 1
            with pytest.raises(Refusal, match="probability 0"):
                network.query(variable, given)
            continue
        assert network.query(variable, given) == {s: w / evidence for s, w in weights.items()}
        hidden = [v for v in network.states if v != variable and v not in given]
        working = trace(network, variable, given, rng.sample(hidden, rng.randint(0, len(hidden))))
        if variable not in given:
            assert working.last.result.table == {(s,): w for s, w in weights.items()}
    assert impossible > 3


def test_a_dense_network_gives_the_same_answer_pruned_or_traced():
    network = random_network(Random(1), 26, max_states=3, max_parents=6)
    given = {"Z": "z0", "Y": "y1", "X": "x0"}
    working = trace(network, "A", given)
    joint = {state: p / working.evidence for (state,), p in working.last.result.table.items()}
    assert max(bucket.cells for bucket in working.buckets) > 1000
    assert joint == network.query("A", given)


def test_a_variable_that_is_certain_still_refutes_evidence():
    copy = {("yes",): [1, 0], ("no",): [0, 1]}
    tables = {"A": {(): [1, 0]}, "B": copy, "C": copy, "D": {(): ["1/3", "2/3"]}}
    network = Network(dict.fromkeys("ABCD", YES_NO), {"B": ["A"], "C": ["B"]}, tables)
    assert network.query("B", {"C": "yes"}) == {"yes": 1, "no": 0}
    for variable, seen in product("ABCD", "ABC"):
        with pytest.raises(Refusal, match="probability 0"):
            network.query(variable, {seen: "no"})


def test_the_trace_counts_as_the_course_does():
    working = trace(fatou(), "Disease", SEEN, ["Temperature", "Net", "Season"])
    assert sum(len(factor.table) for factor in working.factors) == 28
    assert [step.cost for step in [*working.steps, working.last]] == [0, 12, 6, 9]
    assert (working.cost, working.enumeration_cost) == (27, 120)
    assert set(working.steps[0].result.table.values()) == {1}
    assert working.evidence == Rational(411, 2000)


@pytest.mark.parametrize("order", [["Disease"], ["Chills"], ["Net", "Net"], ["Nett"]])
def test_a_bad_order_is_refused(order):
    with pytest.raises(Refusal, match=order[0]):
        trace(fatou(), "Disease", SEEN, order)


def test_graph_and_numbers_agree_on_every_query_of_fatou():
    network, independent = fatou(), 0
    for x, y in combinations(network.states, 2):
        rest = [v for v in network.states if v not in (x, y)]
        for given in (c for size in range(5) for c in combinations(rest, size)):
            worlds = product(*(network.states[v] for v in given))
            contexts = [dict(zip(given, states, strict=True)) for states in worlds]
            same = all(
                network.query(x, context | {y: state}) == network.query(x, context)
                for context in contexts
                for state in network.states[y]
            )
            assert network.separated(x, y, given) == same
            independent += same
    assert independent == 73


def test_bayes_ball_agrees_with_the_paths():
    for seed in range(200):
        rng = Random(seed)
        parents = random_network(rng, 7, 2, 3).parents
        a, b, y, *given = rng.sample(list(parents), rng.randint(3, 7))
        xs = [a, b][: 1 + seed % 2]
        result = separation(parents, xs, y, given)
        opened = [list(path.nodes) for path in result.paths if path.open]
        assert result.complete
        assert result.separated == (not opened)
        assert result.separated or open_path(parents, xs, [y], given) in opened


@pytest.mark.parametrize(
    "sets", [("Net", "Net"), ("Net", "Test", ["Net"]), (["Net", "Test"], "Test")]
)
def test_overlapping_sets_are_refused(sets):
    with pytest.raises(Refusal, match="overlap"):
        fatou().separated(*sets)


def test_an_unknown_name_suggests_the_nearest():
    with pytest.raises(Refusal, match='Did you mean "Disease"'):
        fatou().query("disase")
    with pytest.raises(Refusal, match='Did you mean "rainy"'):
        fatou().query("Disease", {"Season": "rain"})


def test_floats_are_read_as_they_print():
    network = Network({"A": YES_NO}, {}, {"A": {(): {"no": 0.9, "yes": 0.1}}})
    assert network.tables == {"A": {(): {"yes": Rational(1, 10), "no": Rational(9, 10)}}}


def test_a_factor_past_the_limit_is_refused_before_any_arithmetic():
    roots = {f"R{n}": () for n in range(45)}
    pairs = {a + b: (a, b) for a, b in combinations(roots, 2)}
    with pytest.raises(Refusal, match="cells in one factor, and the limit is 4,000,000"):
        binary(roots | pairs).query("R0", dict.fromkeys(pairs, "yes"))


def test_a_long_chain_needs_no_recursion():
    network = binary({"0": ()} | {str(n): (str(n - 1),) for n in range(1, 1500)})
    assert network.query("0", {"1499": "yes"})["yes"] == Rational(1, 3)
    assert not separation(network.parents, "0", "1499").separated


def test_random_networks_hide_no_symmetry():
    for seed in range(30):
        network = random_network(Random(seed), 4)
        assert set(map(len, network.states.values())) == {2, 3}
        for table in network.tables.values():
            rows = [tuple(row.values()) for row in table.values()]
            assert len(set(rows)) == len(rows)
            assert all(len(set(row)) == len(row) and min(row) > 0 for row in rows)
