"""Whole functions as beginners write them, with none of the solution's code."""

from collections import Counter

import pytest
from sympy import erf, exp, log, pi, sqrt

from bayeskata.runner.session import run_kata
from bayeskata.runner.student import FunctionStudent


def state_removed_by_name(factor, variable):
    variables, table = factor
    place, sums = variables.index(variable), Counter()
    for key, value in table.items():
        sums[tuple(state for state in key if state != key[place])] += value
    return tuple(v for v in variables if v != variable), sums


def pairs_kept(table, axis, seen):
    kept = {cell: p for cell, p in table.items() if cell[axis] == seen}
    return {cell: p / sum(kept.values()) for cell, p in kept.items()}


def one_dictionary_changed(event, states):
    worlds = [dict(event)]
    for variable in states.keys() - event:
        worlds = [w for w in worlds for s in states[variable] if not w.update({variable: s})]
    return worlds


def no_minus_sign(x, mean, variance):
    return exp((x - mean) ** 2 / (2 * variance)) / sqrt(2 * pi * variance)


def no_root_of_two(low, high, mean, variance):
    return (erf((high - mean) / sqrt(variance)) - erf((low - mean) / sqrt(variance))) / 2


def one_prior_only(prior, first, second):
    (m, v), (n, w) = first, second
    return (1 / w - 1 / v) / 2, m / v - n / w, (n * n / w - m * m / v + log(w / v)) / 2 + log(prior)


@pytest.mark.parametrize(
    ("name", "step", "answer", "mistake"),
    [
        ("joint_table", "conditional", pairs_kept, "pairs-as-keys"),
        ("enumeration", "matching_worlds", one_dictionary_changed, "one-dictionary"),
        ("elimination", "sum_out", state_removed_by_name, None),
        ("gaussian_bayes", "normal_density", no_minus_sign, "sign-dropped"),
        ("gaussian_bayes", "normal_area", no_root_of_two, "root-two-dropped"),
        ("gaussian_bayes", "log_odds_curve", one_prior_only, "second-prior-dropped"),
    ],
)
def test_a_beginners_answer_fails_under_its_name(course, name, step, answer, mistake):
    (result,) = run_kata(course.kata(name), FunctionStudent({step: answer}), steps=[step]).steps
    assert (result.status, result.mistake) == ("wrong", mistake)
