"""A right answer passes however it is written."""

import pytest

from bayeskata.runner.session import in_session
from bayeskata.runner.student import LocalStudent

# Each is appended to the solution, and replaces some of its steps.
OTHER_WAYS = {
    "joint_table": """
from collections import Counter
from fractions import Fraction

def table_from_counts(counts):
    if not any(counts.values()):
        raise ValueError
    return {c: Fraction(counts[c], sum(counts.values())) for c in sorted(counts)}

def marginal(table, axis):
    totals = Counter()
    for cell in table:
        totals[cell[axis]] += table[cell]
    return totals

def are_independent(t):
    return all(t[a, b] * t[c, d] == t[a, d] * t[c, b] for a, b in t for c, d in t)
""",
    "bayes_theorem": """
from fractions import Fraction

def joint(prior, likelihood):
    return {h: prior[h] * Fraction(likelihood[h]) for h in sorted(likelihood)}

def prevalence_needed(target, detection, false_alarm):
    odds = target / (1 - target) * false_alarm / detection
    return odds / (1 + odds)
""",
    "odds_form": """
from sympy import Dummy, solve

def update_by_ratio(p, ratio):
    return p * ratio / (p * ratio + 1 - p)

def distribution_from_odds(duels):
    p = {h: Dummy() for pair in duels for h in pair}
    laws = [p[a] - odds * p[b] for (a, b), odds in duels.items()]
    found = solve([*laws, sum(p.values()) - 1], list(p.values()))
    if len(found) < len(p):
        raise ValueError
    return {h: found[p[h]] for h in p}
""",
    "sequential_update": """
def belief_history(prior, likelihoods):
    return tuple(
        normalise({h: prior[h] * prod(row[h] for row in likelihoods[:n]) for h in prior})
        for n in range(len(likelihoods) + 1)
    )

def chance_to_convince(prior, positive, h, target, tries):
    waiting, total = [prior], 0
    for _ in range(tries + 1):
        done = [w for w in waiting if w[h] >= target * sum(w.values())]
        total += sum(sum(w.values()) for w in done)
        results = positive, likelihood_of_absence(positive)
        waiting = [{k: w[k] * r[k] for k in w} for w in waiting if w not in done for r in results]
    return total
""",
    "bouki": """
from fractions import Fraction

def starting_belief(start, grid):
    return {c: Fraction(c != start, grid[0] * grid[1] - 1) for c in reversed(cells(grid))}

def adjacent_cells(cell, grid):
    return [(x, y) for x, y in cells(grid) if abs(x - cell[0]) + abs(y - cell[1]) == 1]

def visit_likelihood(cell, smelled, grid, nose):
    smell = {b: nose[b not in adjacent_cells(cell, grid)] for b in cells(grid)}
    return {b: (p if smelled else 1 - p) * int(b != cell) for b, p in smell.items()}
""",
    "parameter_count": """
from graphlib import TopologicalSorter

def table_rows(variable, parents, states):
    rows = {()}
    for parent in parents[variable]:
        rows = {row + (state,) for row in rows for state in states[parent]}
    return rows

def causes_first(parents):
    return tuple(TopologicalSorter(parents).static_order())
""",
    "enumeration": """
from fractions import Fraction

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
""",
    "d_separation": """
def markov_blanket(variable, parents):
    families = [[v, *parents[v]] for v in parents if variable in (v, *parents[v])]
    return sorted({v for family in families for v in family} - {variable})

def paths_between(x, y, parents, behind=()):
    if x == y:
        return [[y]]
    steps = [v for v in parents if (x in parents[v] or v in parents[x]) and v not in behind]
    return [[x, *rest] for v in steps for rest in paths_between(v, y, parents, (*behind, x))]
""",
    "elimination": """
usual_product, usual_elimination = multiply_factors, eliminate_variable

def multiply_factors(first, second):
    variables, table = usual_product(first, second)
    return [variables[::-1], {key[::-1]: p for key, p in table.items()}]

def eliminate_variable(factors, variable):
    return tuple(reversed(usual_elimination(factors, variable)))
""",
    "sampling": """
def drawn(count, seed, forced, parents, tables):
    rng, samples = Random(seed), [dict(forced) for _ in range(count)]
    for v in parents:
        for sample in samples:
            row = tables[v][tuple(sample[p] for p in parents[v])]
            sample.setdefault(v, rng.choices(list(row), [float(p) for p in row.values()])[0])
    return samples

def rejection_sampling(variable, given, count, seed, parents, states, tables):
    return rejection_estimate(variable, given, drawn(count, seed, {}, parents, tables), states)

def likelihood_weighting(variable, given, count, seed, parents, states, tables):
    samples = drawn(count, seed, given, parents, tables)
    weights = [sample_weight(sample, given, parents, tables) for sample in samples]
    return weighted_estimate(variable, list(zip(samples, weights)), states)
""",
    "naive_bayes": """
from fractions import Fraction
import sympy

def best_classes(scores):
    return [c for c in reversed(scores) if all(scores[c] >= s for s in scores.values())]

def class_prior(rows, target):
    classes = [row[target] for row in rows]
    return {c: Fraction(classes.count(c), len(rows)) for c in classes}

def log_score(prior, likelihoods):
    return sum(sympy.log(p) for p in [prior, *likelihoods])

def posterior_from_logs(logs):
    total = sum(sympy.exp(value) for value in logs.values())
    return {c: sympy.exp(logs[c]) / total for c in logs}
""",
    "laplace_smoothing": """
from sympy import Symbol, limit, oo

def smoothed(count, size, n_values, alpha):
    return count / (size + n_values * alpha) + alpha / (size + n_values * alpha)

def smoothing_limits(count, size, n_values):
    a = Symbol("a")
    return [limit(smoothed(count, size, n_values, a), a, end) for end in (0, oo)]
""",
    "gaussian_bayes": """
from sympy import Symbol, expand, solve

def normal_area(low, high, mean, variance):
    below = lambda x: (1 + erf((x - mean) / sqrt(variance) / sqrt(2))) / 2
    return below(high) - below(low)

def log_odds_curve(prior, first, second):
    x = Symbol("x", real=True)
    ratio = prior * normal_density(x, *first) / ((1 - prior) * normal_density(x, *second))
    return [expand(log(ratio)).coeff(x, n) for n in (2, 1, 0)]
""",
    "decisions": """
def ml_choice(likelihood):
    return max((p, h) for h, p in likelihood.items())[1]

def map_choice(prior, likelihood):
    return ml_choice({h: prior[h] * likelihood[h] for h in prior})

def cheapest_action(belief, costs):
    return ml_choice({action: -expectation(belief, row) for action, row in costs.items()})

def cost_after_reading(belief, costs, sensor):
    joints = [{h: belief[h] * row[h] for h in belief} for row in sensor.values()]
    return sum(min(expectation(joint, row) for row in costs.values()) for joint in joints)
""",
}
ROWS_AS_LISTS = """
def table_rows(variable, parents, states):
    return [list(row) for row in product(*(states[parent] for parent in parents[variable]))]
"""
CASES = [*OTHER_WAYS.items(), ("parameter_count", ROWS_AS_LISTS)]


def test_every_kata_is_written_another_way(course):
    assert list(OTHER_WAYS) == [kata.name for kata in course.katas]


@pytest.mark.parametrize(("name", "code"), CASES, ids=[name for name, _ in CASES])
def test_a_right_answer_written_another_way_passes(course, seeds, name, code):
    kata = course.kata(name)
    student = LocalStudent(kata.file, source=course.solution(kata).read_bytes() + code.encode())
    runs = in_session([kata], lambda judge: [list(judge.run(kata, student, n)) for n in seeds])
    passed = [(step.name, "passed") for step in kata.steps]
    assert [[(result.name, result.status) for result in run] for run in runs] == [passed] * len(
        seeds
    )
