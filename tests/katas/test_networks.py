"""The three katas on networks, their lessons and the closing lesson, against the course."""

import re
from functools import cache
from itertools import combinations
from random import Random

import pytest

from bayeskata.handout.execute import execute
from bayeskata.handout.lesson import solved
from bayeskata.handout.notebooks import to_markdown
from bayeskata.inference import fatou, random_network
from bayeskata.language import LANGUAGES, speaking
from bayeskata.runner.session import in_session
from bayeskata.runner.student import LocalStudent

FIGURES = {
    "06_parameter_count": f"96 95 19 10 31 92 {3 * 2**30 - 1} "
    + " ".join(str(2**n - 1) for n in (5, 10, 20, 30, 100)),
    "07_enumeration": "266/3125 380/411 8/137 7/411 411/2000 24 120 304/317 21/634 5/634 12 9/20 "
    "13/50 5/16 411/710 1/2 9/50 1/10 4/5 8/9 32/41 32/45 40/71",
    "08_d_separation": "15 16 240 73",
    "99_choosing_a_method": "380/411 95 120 27 304/317 8512/8601 0.296",
}


@pytest.mark.parametrize("name", FIGURES)
def test_the_lesson_computes_the_figures_of_the_course(course, name):
    path = course.root / "docs" / "lessons" / f"{name}.py"
    for lang, notebook in execute(path, course, LANGUAGES).items():
        with speaking(lang):
            page = re.sub(r"<svg.*</svg>", "", to_markdown(notebook))
        page = re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"\1/\2", page).replace("0,296", "0.296")
        page = re.sub(r"(?<=\d)(,|\{,\}|\\,|\u202f)(?=\d{3})", "", page)
        assert set(FIGURES[name].split()) <= set(re.findall(r"\d+(?:[./]\d+)?", page)), lang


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


OTHER_RIGHT_ANSWERS = """
from fractions import Fraction
from graphlib import TopologicalSorter

def table_rows(variable, parents, states):
    rows = {()}
    for parent in parents[variable]:
        rows = {row + (state,) for row in rows for state in states[parent]}
    return rows

def causes_first(parents):
    return tuple(TopologicalSorter(parents).static_order())

def world_probability(world, parents, tables):
    result = Fraction(1)
    for variable in world:
        result *= Fraction(table_entry(variable, world, parents, tables))
    return result

def matching_worlds(event, states):
    worlds = [dict(event)]
    for v in states.keys() - event.keys():
        worlds = [w | {v: s} for s in reversed(states[v]) for w in worlds]
    return tuple(worlds)

def enumeration_cost(given, states):
    return sum(len(world) - 1 for world in matching_worlds(given, states))

def markov_blanket(variable, parents):
    families = [[v, *parents[v]] for v in parents if variable in (v, *parents[v])]
    return sorted({v for family in families for v in family} - {variable})

def paths_between(x, y, parents, behind=()):
    if x == y:
        return [[y]]
    steps = [v for v in parents if (x in parents[v] or v in parents[x]) and v not in behind]
    return [[x, *rest] for v in steps for rest in paths_between(v, y, parents, (*behind, x))]
"""

# Each slip: the step, a piece of the solution, what a student writes instead, and its name.
SLIPS = {
    "parameter_count": [
        ("boolean_parameters", "2**n - 1", "2^n - 1", "caret-for-power"),
        ("table_rows", "list(product(", "list(zip(", "zipped"),
        ("table_parameters", "]) - 1)", "])) - 1", "minus-one-per-table"),
        ("causes_first", "order += ready", "order += waiting", "as-listed"),
    ],
    "enumeration": [
        ("world_probability", "prod(table_entry", "sum(table_entry", "entries-added"),
        ("enumeration_query", "return normalise(", "return (", "not-normalised"),
        ("enumeration_query", "given | {variable", "{variable", "evidence-summed-out"),
        ("independent_given", "return all(", "return any(", "one-equality-suffices"),
        ("independent_given", "return all(", "return False and all(", None),
    ],
    "d_separation": [
        ("markov_blanket", " - {variable}", "", "includes-self"),
        ("paths_between", "set(parents[path[-1]]) | ", "", "forwards-only"),
        ("path_is_open", " | descendants_of(middle, parents)", "", "collider-descendant-missed"),
        ("path_is_open", "descendants_of(middle", "children_of(middle", "children-only"),
        ("path_is_open", "all(map(", "any(map(", "any-open-triple"),
        ("d_separated", "not any(path_is", "not all(path_is", "one-blocked-path-suffices"),
        ("d_separated", "return not any(", "return True or any(", None),
        ("bayes_ball", '"down" if variable in given', '"" if variable in given', "never-bounces"),
    ],
}


@pytest.mark.parametrize("name", SLIPS)
def test_other_right_answers_pass_and_slips_get_their_own_names(course, name):
    kata = course.kata(name)
    solution = course.solution(kata).read_text("utf-8")

    def work(judge):
        def run(source, steps=None):
            student = LocalStudent(kata.file, source=source.encode())
            return list(judge.run(kata, student, steps=steps))

        slips = [run(solution.replace(old, new), [step])[0] for step, old, new, _ in SLIPS[name]]
        return run(solution + OTHER_RIGHT_ANSWERS), slips

    right, slips = in_session([kata], work)
    assert [result.status for result in right] == ["passed"] * len(kata.steps)
    assert [(s.status, s.mistake) for s in slips] == [("wrong", slip[-1]) for slip in SLIPS[name]]
