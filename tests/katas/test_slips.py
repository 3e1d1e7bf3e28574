"""A slip in a solution fails, under its own name and no other."""

import pytest

from bayeskata.runner.session import in_session
from bayeskata.runner.student import LocalStudent

# A step, a passage of the solution, what a student wrote instead, and the mistake to name, if any.
SLIPS = {
    "joint_table": [
        ("marginal", "totals.get(cell[axis], 0) + p", "p", "last-cell-wins"),
        ("conditional", "p / total for", "p for", "joint-for-conditional"),
        ("are_independent", "return all(p", "return any(p", "one-cell-suffices"),
        (
            "ask_table",
            "/ total for cell in kept",
            "/ total for cell in table",
            "marginal-over-marginal",
        ),
    ],
    "bayes_theorem": [
        (
            "evidence",
            "sum(joint(prior, likelihood).values())",
            "[*joint(prior, likelihood).values()][0]",
            "first-term-only",
        ),
        ("posterior", " / total for", " for", "not-normalised"),
    ],
    "odds_form": [
        ("posterior_odds", "prior[h] / prior[rival]", "to_odds(prior[h])", "rivals-mixed"),
        ("ratio_against_rest", "rest[other] *", "prior[other] *", "rest-not-normalised"),
        ("update_by_ratio", "to_odds(probability) *", "probability *", "probability-as-prior-odds"),
    ],
    "sequential_update": [
        ("belief_history", "beliefs[-1].items()", "prior.items()", "prior-reused"),
        ("after_findings", "in findings\n", "in set(findings)\n", "duplicates-dropped"),
        ("chance_of_next", "belief[h] * coming", "prior[h] * coming", "marginal-independence"),
        (
            "likelihood_of_absence",
            "{h: 1 - p for h, p in likelihood.items()}",
            "normalise({h: 1 - p for h, p in likelihood.items()})",
            "absence-normalised",
        ),
        ("bicycle_by_hand", '"chain": R', '"dry chain": R', None),
        (
            "combined_likelihood",
            "{h: prod(",
            "{h: likelihoods[0][h] * prod(",
            "first-counted-twice",
        ),
        ("chance_to_convince", "if prior[h] >= target:", "if prior[h] >= target and tries:", None),
    ],
    "bouki": [
        *(
            (
                "chance_of_locating",
                "in (True, False):\n",
                f"in {outcomes}:\n"
                "        if not visit_evidence(belief, cell, smelled, grid, nose):\n"
                "            break\n",
                None,
            )
            for outcomes in [(True, False), (False, True)]
        ),
        ("visit_likelihood", "likelihood[cell] = 0", "pass", "visited-cell-kept"),
        ("after_walk", "smelled in walk:", "smelled in walk[1:]:", "first-visit-skipped"),
        (
            "after_walk",
            "after_visit(belief, cell, smelled, grid",
            "after_visit(starting_belief(start, grid), cell, smelled, grid",
            "prior-reused",
        ),
    ],
    "parameter_count": [
        ("boolean_parameters", "2**n - 1", "2^n - 1", "caret-for-power"),
        ("table_rows", "list(product(", "list(zip(", "zipped"),
        ("table_parameters", "]) - 1)", "])) - 1", "minus-one-per-table"),
        ("causes_first", "order += ready", "order += waiting", "as-listed"),
        (
            "full_table_parameters",
            "len(states[variable]) for",
            "len(variable) for",
            "letters-counted",
        ),
        ("table_rows", "product(*choices", "product(choices", "star-missing"),
        (
            "network_parameters",
            "sum(table_parameters",
            "prod(table_parameters",
            "tables-multiplied",
        ),
    ],
    "enumeration": [
        ("world_probability", "prod(table_entry", "sum(table_entry", "entries-added"),
        ("enumeration_query", "return normalise(", "return (", "not-normalised"),
        ("enumeration_query", "given | {variable", "{variable", "evidence-summed-out"),
        (
            "independent_given",
            "!= p(z | {x: a}) * p(z | {y: b}):\n                return False\n    return True",
            "== p(z | {x: a}) * p(z | {y: b}):\n                return True\n    return False",
            "one-equality-suffices",
        ),
        ("independent_given", "return True", "return False", None),
    ],
    "d_separation": [
        (
            "path_is_open",
            "{middle} | descendants_of(middle, parents)",
            "[middle, *sorted(descendants_of(middle, parents))[:1]]",
            None,
        ),
        ("markov_blanket", " - {variable}", "", "includes-self"),
        ("paths_between", "set(parents[last]) | ", "", "forwards-only"),
        ("path_is_open", " | descendants_of(middle, parents)", "", "collider-descendant-missed"),
        ("path_is_open", "descendants_of(middle", "children_of(middle", "children-only"),
        ("d_separated", "not any(path_is", "not all(path_is", "one-blocked-path-suffices"),
        ("d_separated", "return not any(", "return True or any(", None),
        ("bayes_ball", "passes_up or bounces_up", "passes_up", "never-bounces"),
        (
            "descendants_of",
            "return found",
            "near = children_of(variable, parents)\n"
            "    return near.union(*(children_of(child, parents) for child in near))",
            "two-generations",
        ),
    ],
    "elimination": [
        ("sum_out", "table.get(key, 0) + ", "", "cells-overwritten"),
        ("eliminate_variable", "[*others,", "[*factors,", "factor-reused"),
        (
            "eliminate_variable",
            "sum_out(reduce(multiply_factors, holding), variable)",
            "reduce(multiply_factors, [sum_out(f, variable) for f in holding])",
            "sum-before-multiply",
        ),
        (
            "eliminate_variable",
            "reduce(multiply_factors, holding)",
            "reduce(multiply_factors, {repr(f): f for f in holding}.values())",
            None,
        ),
    ],
    "sampling": [
        ("pick_state", "u < end", "u <= end", "boundary-on-the-left"),
        (
            "rejection_sampling",
            "rejection_estimate(variable, given, samples, states)",
            "rejection_estimate(variable, {}, samples, states)",
            None,
        ),
        (
            "rejection_sampling",
            "rejection_estimate(variable, given, samples, states)",
            "rejection_estimate(variable, given, [s | given for s in samples], states)",
            None,
        ),
        ("rejection_sampling", "Random(seed)\n", "Random(0)\n", None),
        ("rejection_sampling", "Random(seed)\n", "Random()\n", None),
        (
            "rejection_sampling",
            "uniform_numbers(rng, parents)",
            "uniform_numbers(Random(seed), parents)",
            None,
        ),
        (
            "rejection_sampling",
            "uniform_numbers(rng, parents)",
            "dict.fromkeys(parents, rng.random())",
            None,
        ),
        (
            "likelihood_weighting",
            "(sample, sample_weight(sample, given, parents, tables))",
            "(sample, 1)",
            None,
        ),
        (
            "likelihood_weighting",
            "weighted.append(",
            "sample = forward_sample(numbers, parents, tables) | given; weighted.append(",
            "observed-too-late",
        ),
        (
            "likelihood_weighting",
            "sample_weight(sample, given, parents",
            "sample_weight(sample, sample, parents",
            None,
        ),
        (
            "sample_share",
            "all(sample[v] == event[v] for v in event)",
            "event == sample",
            "equal-for-agrees",
        ),
    ],
    "naive_bayes": [
        ("log_score", "log(prior) +", "prior +", "prior-not-logged"),
        ("spam_probability", "1 - rates", "rates", "absent-as-present"),
    ],
    "laplace_smoothing": [
        ("smoothed_table", "len(values)", "len(sizes)", "classes-for-values"),
        ("leave_one_out", "rows[:i] + rows[i + 1 :]", "rows", "nothing-left-out"),
        ("smoothed_table", "len(values)", "len(rows)", "values-repeated"),
        ("rows_right", " if feature != target", "", "class-observed"),
    ],
    "gaussian_bayes": [
        ("normal_density", "** 2 / variance", "** 2 * variance", None),
        (
            "normal_density",
            "-Rational(1, 2) * (x - mean) ** 2 / variance",
            "-Rational(x - mean) ** 2 / 2 * variance",
            "brackets-missing",
        ),
        ("gaussian_posterior", "normalise(scores)", "scores", "not-normalised"),
        ("gaussian_posterior", "normalise(sizes)", "dict.fromkeys(sizes, 1)", "prior-dropped"),
        ("log_odds_curve", " + log(v2 / v1)", "", "heights-ignored"),
    ],
    "decisions": [
        (
            "bayes_error",
            "max(prior[h] * likelihood[h] for h in prior)\n    return 1 - right",
            "min(prior[h] * likelihood[h] for h in prior)\n    return right",
            "min-for-many-classes",
        ),
        ("best_plan_cost", "price + later", "later", "price-forgotten"),
        (
            "best_plan_cost",
            "min(_cost_now(belief, costs), price + later)",
            "price + later",
            "always-tests",
        ),
        ("cheapest_action", "min(costs, key", "max(costs, key", "dearest"),
        ("cost_after_reading", "normalise(joint))", "joint)", "weighted-twice"),
        ("best_plan_cost", "price, tests - 1)", "price, 0)", None),
        (
            "best_plan_cost",
            "chance * best_plan_cost(after,",
            "best_plan_cost({h: chance * p for h, p in after.items()},",
            None,
        ),
    ],
}


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_fails_under_its_own_name(course, seeds, name):
    kata = course.kata(name)
    solution = course.solution(kata).read_text("utf-8")
    assert [right for _, right, _, _ in SLIPS[name] if right not in solution] == []
    cases = [(seed, *slip) for seed in seeds for slip in SLIPS[name]]

    def verdict(judge, seed, step, right, wrong):
        student = LocalStudent(kata.file, source=solution.replace(right, wrong).encode())
        (result,) = judge.run(kata, student, seed, [step])
        if step == "rejection_sampling" and "raised ValueError" in result.message.en:
            return "wrong", result.mistake  # a wrong sampler may well keep no sample
        return result.status, result.mistake

    found = in_session([kata], lambda judge: {case: verdict(judge, *case[:-1]) for case in cases})
    assert found == {case: ("wrong", case[-1]) for case in cases}
