"""Slips that once passed, or passed on some seeds: a test that draws nothing fails each of them."""

import pytest

from bayeskata.runner.session import in_session
from bayeskata.runner.student import LocalStudent

ONE_NUMBER = "dict.fromkeys(parents, Rational(rng.randrange(10**12), 10**12))"
BEST_NOT_UPDATED = """best, *_ = costs
    lowest = expectation(belief, costs[best])
    for action in costs:
        if expectation(belief, costs[action]) < lowest:
            best = action
    return best"""

# The kata, the steps that must fail, a passage of the solution, and what was written instead.
SLIPS = [
    (
        "bouki",
        "adjacent_cells visit_likelihood visit_evidence after_visit after_walk safest_moves "
        "chance_of_locating",
        "(x, y - 1)",
        "(x, y + 1)",
    ),
    (
        "enumeration",
        "independent_given",
        "        for a, b in",
        "        if p(z) == 0:\n            break\n        for a, b in",
    ),
    (
        "elimination",
        "restrict_factor",
        "all(cell[v] == given[v] for v in cell if v in given)",
        "[True, *(cell[v] == given[v] for v in cell if v in given)][-1]",
    ),
    (
        "elimination",
        "sum_out",
        "tuple(cell[v] for v in others)",
        "tuple(map(cell.get, sorted(others)))",
    ),
    ("sampling", "likelihood_weighting", "= uniform_numbers(rng, parents)", f"= {ONE_NUMBER}"),
    (
        "naive_bayes",
        "feature_table",
        "counts[c, v]",
        "sum(row[target] == c and v in row.values() for row in rows)",
    ),
    (
        "decisions",
        "cheapest_action",
        "return min(costs, key=lambda action: expectation(belief, costs[action]))",
        BEST_NOT_UPDATED,
    ),
    (
        "decisions",
        "expectation cost_after_reading best_plan_cost",
        "sum(belief[h] * values[h] for h in belief)",
        "sum({belief[h] * values[h] for h in belief})",
    ),
]


@pytest.mark.parametrize(("name", "steps", "right", "wrong"), SLIPS, ids=range(len(SLIPS)))
def test_a_fixed_case_fails_the_slip(course, name, steps, right, wrong):
    kata = course.kata(name)
    source = course.solution(kata).read_text("utf-8")
    assert source.count(right) == 1
    student = LocalStudent(kata.file, source=source.replace(right, wrong).encode())

    def surely_fails(judge, step):
        passed = judge.passes(kata, student, step, 0)
        return not passed and not judge.trials[kata, step][-1].drawn

    def failing(judge):
        return [name for name in steps.split() if surely_fails(judge, kata.step(name))]

    assert in_session([kata], failing) == steps.split()
