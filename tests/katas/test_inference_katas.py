"""Bouki, elimination and sampling: their lessons' figures, and what their tests let through."""

import re
from math import comb, factorial
from random import Random
from types import SimpleNamespace

import pytest

from bayeskata.handout.execute import execute
from bayeskata.handout.lesson import solved
from bayeskata.handout.notebooks import to_markdown
from bayeskata.language import speaking
from bayeskata.runner.session import in_session
from bayeskata.runner.student import LocalStudent

FIGURES = {
    "00_uncertainty": "2/5 7/20 1/4 500 0.711",
    "05_bouki": "1/15 251/300 19/251 2/251 179/1004 342/895 703/1790 162/185 9/185 18",
    "09_elimination": "28 24 120 12 6 9 27 1/4 2/5 7/20 19/100 3/250 7/2000 411/2000 380/411 "
    "8/137 7/411 7841/40000 1586/7841",
    "10_sampling": "411/2000 380/411 24/25 0.96",
}
SENTENCES = {
    "05_bouki": ["Bouki's cell gets probability 1."],
    "09_elimination": ["0 + 12 + 6 + 9 = 27", "P(jam) = 7/20"],
    "10_sampling": ["A million draws give 0.925."],
}


@pytest.mark.parametrize("name", FIGURES)
def test_the_lesson_computes_the_figures_of_the_course(course, name):
    pages = {}
    lesson = course.root / "docs" / "lessons" / f"{name}.py"
    for lang, notebook in execute(lesson, course, ("en", "fr")).items():
        with speaking(lang):
            pages[lang] = to_markdown(notebook)
        words = re.sub(r"<[^>]*>", " ", pages[lang])
        numbers = set(re.findall(r"\d+(?:[/.,]\d+)?", words))
        expected = FIGURES[name].replace(".", "," if lang == "fr" else ".").split()
        assert [figure for figure in expected if figure not in numbers] == [], lang
    english = " ".join(pages["en"].split())
    assert [sentence for sentence in SENTENCES.get(name, []) if sentence not in english] == []


OTHER_RIGHT_ANSWERS = {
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
}

# (kata, step, what the student did, the mistake to be named): a passage of the solution, rewritten.
WRONG_ANSWERS = {
    ("bouki", "visit_likelihood", "kept the cell", "visited-cell-kept"): (" | {cell: 0}", ""),
    ("bouki", "after_walk", "skipped the start", "first-visit-skipped"): (
        "smelled in walk:",
        "smelled in walk[1:]:",
    ),
    ("bouki", "after_walk", "restarted", "prior-reused"): (
        "after_visit(belief, cell, smelled, grid",
        "after_visit(starting_belief(start, grid), cell, smelled, grid",
    ),
    ("elimination", "sum_out", "overwrote", "cells-overwritten"): ("table.get(key, 0) + ", ""),
    ("elimination", "eliminate_variable", "reused", "factor-reused"): ("[*others,", "[*factors,"),
    ("elimination", "eliminate_variable", "summed first", "sum-before-multiply"): (
        "sum_out(reduce(multiply_factors, holding), variable)",
        "reduce(multiply_factors, [sum_out(f, variable) for f in holding])",
    ),
    ("elimination", "eliminate_variable", "merged equal factors", None): (
        "reduce(multiply_factors, holding)",
        "reduce(multiply_factors, {repr(f): f for f in holding}.values())",
    ),
    ("sampling", "pick_state", "included the right end", "boundary-on-the-left"): (
        "u < end",
        "u <= end",
    ),
    ("sampling", "rejection_sampling", "ignored the evidence", None): (
        "rejection_estimate(variable, given, samples, states)",
        "rejection_estimate(variable, {}, samples, states)",
    ),
    ("sampling", "rejection_sampling", "overwrote the evidence", None): (
        "rejection_estimate(variable, given, samples, states)",
        "rejection_estimate(variable, given, [s | given for s in samples], states)",
    ),
    ("sampling", "rejection_sampling", "ignored the seed", None): ("Random(seed)\n", "Random(0)\n"),
    ("sampling", "rejection_sampling", "did not seed", None): ("Random(seed)\n", "Random()\n"),
    ("sampling", "rejection_sampling", "seeded each sample", None): (
        "uniform_numbers(rng, parents)",
        "uniform_numbers(Random(seed), parents)",
    ),
    ("sampling", "rejection_sampling", "shared one number", None): (
        "uniform_numbers(rng, parents)",
        "dict.fromkeys(parents, rng.random())",
    ),
    ("sampling", "likelihood_weighting", "did not weigh", None): (
        "(sample, sample_weight(sample, given, parents, tables))",
        "(sample, 1)",
    ),
    ("sampling", "likelihood_weighting", "set the evidence too late", None): (
        "parents, forced) for",
        "parents, tables) | given for",
    ),
    ("sampling", "likelihood_weighting", "weighed by the joint", None): (
        "sample_weight(sample, given, parents",
        "sample_weight(sample, sample, parents",
    ),
}


@pytest.fixture(scope="module")
def verdicts(course):
    """For each student above, the name of the mistake (or None) in each step that fails."""
    katas = {name: course.kata(name) for name in OTHER_RIGHT_ANSWERS}
    sources = {name: course.solution(kata).read_text("utf-8") for name, kata in katas.items()}

    def work(judge):
        def failures(name, source, steps=None):
            student = LocalStudent(katas[name].file, source=source.encode())
            results = judge.run(katas[name], student, steps=steps)
            return [result.mistake or None for result in results if result.status != "passed"]

        found = {n: failures(n, sources[n] + code) for n, code in OTHER_RIGHT_ANSWERS.items()}
        for case, (old, new) in WRONG_ANSWERS.items():
            name, step, *_ = case
            found[case] = failures(name, sources[name].replace(old, new), [step])
        return found

    return in_session(list(katas.values()), work)


@pytest.mark.parametrize("name", OTHER_RIGHT_ANSWERS)
def test_a_right_answer_written_another_way_passes(verdicts, name):
    assert verdicts[name] == []


@pytest.mark.parametrize("case", WRONG_ANSWERS, ids=lambda case: f"{case[1]} {case[2]}")
def test_a_wrong_answer_fails_under_its_own_name(verdicts, case):
    assert verdicts[case] == [case[-1]]


def binomial(n, p):
    return [comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)]


def test_no_sampling_test_fails_a_right_sampler_once_in_a_billion(course):
    tests, sampling = course.kata("sampling").load("test_sampling"), solved("sampling")

    def draws(check, *extra):
        counts = []

        def spy(variable, given, count, *rest):
            counts.append(count)
            return sampling.likelihood_weighting(variable, given, count, *rest)

        check(spy, *extra)
        return min(counts)

    def far_from_a_fifth(kept):
        return sum(p for k, p in enumerate(binomial(kept, 1 / 5)) if not 0 < 5 * k < 2 * kept)

    def rare_signs(spy):
        tests.test_likelihood_weighting_of_rare_signs(SimpleNamespace(likelihood_weighting=spy))

    rolls, count = draws(tests.check_the_seed), draws(tests.check_the_accuracy)
    likeliest_tally = factorial(rolls) / factorial(rolls // 8) ** 8 / 8**rolls
    signs = binomial(draws(rare_signs), 2 / 5)
    risks = {
        "no sample is kept, in one of five runs": 5 / 2 ** draws(tests.check_a_proof, Random(0)),
        "three seeds agree": likeliest_tally**2,
        "one state is never drawn": signs[0] + signs[-1],
        "weighting is far off": far_from_a_fifth(count),
        "rejection is far off": sum(
            p * far_from_a_fifth(kept) for kept, p in enumerate(binomial(count, 4 / 5))
        ),
    }
    assert {event: risk for event, risk in risks.items() if risk >= 1e-9} == {}
