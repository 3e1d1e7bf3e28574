"""What is said of a wrong result, and what is kept back."""

import json
import re
from random import Random

import pytest
from sympy import Rational, sqrt

from bayeskata.language import Refusal, speaking
from bayeskata.runner import differences, errors
from bayeskata.runner.codec import decode
from bayeskata.runner.replay import as_python
from bayeskata.runner.results import StepResult
from bayeskata.runner.session import in_session, run_kata
from bayeskata.runner.student import FunctionStudent, LocalStudent
from bayeskata.runner.values import rows, same, written
from bayeskata.views.results import explained, hints, note
from bayeskata.views.results_terminal import Terminal

THIRD, QUARTER = Rational(1, 3), Rational(1, 4)


def verdict_on(kata, function):
    name = function.__name__
    return run_kata(kata, FunctionStudent({name: function}), steps=[name]).steps[0]


def shown(kata, verdict, **switches):
    return Terminal().write(explained(kata, verdict, **switches))


@pytest.mark.parametrize(
    ("given", "expected", "clue"),
    [
        (2 * THIRD, THIRD, "the complement: 1 minus the right value"),
        (2 * QUARTER, QUARTER, "twice too large"),
        (Rational(4), QUARTER, "above 1"),
        ({"a": THIRD}, {"a": THIRD, "b": 0}, "lacks b"),
        ({"a": 1, "c": 0}, {"a": 1}, "should not have c"),
        ({"a": QUARTER, "b": 1 - QUARTER}, {"b": QUARTER, "a": 1 - QUARTER}, "the right numbers, "
         "under the wrong keys"),
        ({"a": 1, "b": 3}, {"a": QUARTER, "b": 1 - QUARTER}, "the proportions are right"),
        (["b", "a"], ["a", "b"], "the right items, in the wrong order"),
        (["a"], ["a", "b"], "length 1, not 2"),
        (["a", "a"], ["a"], "has a too many times"),
    ],
)  # fmt: skip
def test_what_gives_a_result_away(given, expected, clue):
    found = [*differences.clues(given, expected, True, True)]
    found.append(differences.relation(given, expected, True))
    assert clue in [text.en for text in found if text]


def test_a_decimal_stands_beside_a_long_expression():
    assert written(differences.readable([sqrt(2) / 2, THIRD])) == "[sqrt(2)/2 ≈ 0.7071, 1/3]"


@pytest.mark.parametrize("name", ["odds_form", "d_separation", "elimination", "decisions"])
def test_an_expected_value_is_the_solution_s(course, name):
    """Whatever the shape of the test, and with no solution in sight of the judge."""
    kata = course.kata(name)
    right = LocalStudent(course.solution(kata))

    first = {}

    class AlwaysTheSame:
        def call(self, request):
            return first.setdefault(request["function"], right.call(request))

    compared = [v for v in run_kata(kata, AlwaysTheSame()).steps if v.expected]
    assert len(compared) >= 3
    for verdict in compared:
        reply = right.call({"function": verdict.name, "args": verdict.arguments, "seconds": 3600})
        whole = words(rows("", differences.readable(decode(reply["value"]))))
        assert words(verdict.expected) <= whole


def words(rows):
    return set(re.findall(r"[\w/]+", " ".join(cell for _, cells in rows for cell in cells)))


def test_feedback_on_a_withheld_kata_gives_no_expected_value(course):
    def evidence(prior, likelihood):
        return 2 * sum(prior[h] * likelihood[h] for h in prior)

    bayes = course.kata(2)
    verdict = verdict_on(bayes, evidence)
    assert all(part in shown(bayes, verdict) for part in ("9/20", "twice"))
    withheld = shown(bayes, verdict, expected=False)
    assert "9/10" in withheld
    assert not any(part in withheld for part in ("9/20", "twice"))


def test_a_private_test_is_run_when_asked_and_shows_only_its_rule(workspace, solution):
    bayes = workspace.course.kata(2)
    (bayes.folder / "test_private.py").write_text(
        'def test_joint_at_night(kata):\n    """Owls count too."""\n'
        '    assert kata.joint({"owl": 1}, {"owl": 1}) == {"owl": 1}\n'
    )
    leak = "    if 'owl' in prior: print(prior); raise KeyError(prior)\n    return {h: prior"
    source = solution("    return {h: prior", leak)

    def joint(judge):
        return next(judge.run(bayes, LocalStudent(bayes.file, source=source)))

    assert in_session([bayes], joint).passed
    verdict = in_session([bayes], joint, private=True)
    assert (verdict.private, verdict.edge_only) == (True, True)
    assert "owl" in shown(bayes, verdict)
    hidden = shown(bayes, verdict, inputs=False)
    assert "Owls count too." in hidden
    assert "owl" not in hidden + repr(verdict.without_inputs())


def test_the_engine_s_working_is_one_hint_away(course):
    def posterior(prior, likelihood):
        both = {h: prior[h] * likelihood[h] * (1 + (h == "a")) for h in prior}
        if not any(both.values()):
            raise ValueError
        return {h: p / sum(both.values()) for h, p in both.items()}

    bayes = course.kata(2)
    verdict = verdict_on(bayes, posterior)
    working = Terminal().write(hints(bayes.step("posterior"), verdict)[0])
    assert "worked out" in working
    assert all(cell.split()[1] in working for cell in verdict.expected[0][1])


def test_a_step_by_hand_is_told_only_what_is_wrong(course):
    def bicycle_by_hand():
        print(Rational(6, 125), Rational(3, 125))
        return {"chain": Rational(5, 17), "brake": Rational(1, 17), "spoke": ...}

    kata = course.kata(4)
    text = shown(kata, verdict_on(kata, bicycle_by_hand))
    assert "chain 5/17   brake 1/17 ✗" in text
    assert all(part in text for part in ("Still to type: spoke", "✓ 6/125", "✗ 3/125"))
    assert not any(answer in text for answer in ("16/51", "20/51", "expected"))


@pytest.mark.parametrize(
    "code",
    ["if 1", "f(1", "1)", "if 1:\nx", "x\n  y", "'a", "if x = 1: 0", "[1 2]", "2x", "2 × 3",
     "return", "x", "{}[1]", "[][0]", "1 / 0", "1 + 'a'", "1 < 'a'", "[] + 1", "(1,)(2)", "(1)[0]",
     "a, b = 1,", "[*1]", "len(1)", "{[]}", "[]['a']", "(1,)[0] = 2", "range([])", "(1).x",
     "[].sort()[0]", "max([])", "len * 2", "import nothing_so_named", "[].index(1)",
     "next(iter([]))"],
)  # fmt: skip
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_python_s_commonest_errors_are_explained_in_both_languages(code):
    with pytest.raises(Exception) as caught:
        exec(code, {})
    explanation = errors.explained(f"{caught.typename}: {caught.value}")
    assert explanation.fr != explanation.en
    assert "{" not in explanation.fr


def test_a_file_that_cannot_load_is_one_problem(course, solution):
    bayes, source = course.kata(2), solution("if total == 0:", "if total == 0")
    result = run_kata(bayes, LocalStudent(bayes.file, source=source))
    with speaking("fr"):
        text = Terminal().summary(bayes, result) + Terminal().verdict(bayes, result.steps[0])
    assert all(part in text for part in ("deux-points", "│     if total == 0"))
    assert not any(part in text for part in ("joint", "expected"))


def test_no_mistake_is_shown_by_its_id():
    with speaking("fr"):
        assert (
            str(note(StepResult("f", "wrong", mistake="not-normalised")))
            == "faux, erreur classique"
        )


@pytest.mark.parametrize("name", ["joint_table", "bayes_theorem", "gaussian_bayes"])
def test_a_failing_call_can_be_pasted(course, name):
    kata, seen = course.kata(name), {}
    right = LocalStudent(course.solution(kata))

    class Spy:
        def call(self, request):
            seen.setdefault((request["function"], "Symbol" in str(request)), request["args"])
            return right.call(request)

    run_kata(kata, Spy())
    for (step, _), arguments in seen.items():
        scope = {"__name__": "__main__", step: lambda *given: given, "print": (pasted := []).append}
        exec(as_python(kata, kata.step(step), arguments), scope)
        assert same(list(pasted[0]), [decode(argument) for argument in arguments])


def test_a_stored_verdict_comes_back_whole_or_is_refused(course, solution):
    bayes = course.kata(2)
    student = LocalStudent(bayes.file, source=solution("/ total for", "/ totl for"))
    [verdict] = run_kata(bayes, student, steps=["posterior"], search=True).steps
    stored = json.loads(json.dumps(verdict.to_json()))
    assert StepResult.from_json(stored) == verdict
    rng, refused = Random(0), 0
    for key in stored:
        try:
            StepResult.from_json(stored | {key: rng.choice([[[1]], {"a": []}, [{"line": []}]])})
        except Refusal:
            refused += 1
    assert refused >= len(stored) - 2


def verdict_after(course, number, step, code):
    kata = course.kata(number)
    source = f"{course.solution(kata).read_text('utf-8')}\nright = {step}\n{code}"
    student = LocalStudent(kata.file, source=source.encode())
    return run_kata(kata, student, steps=[step]).steps[0]


def test_a_refusal_of_a_case_that_has_an_answer_is_told_so(course):
    verdict = verdict_after(course, 2, "posterior", "def posterior(p, l):\n    raise ValueError")
    assert "This case has an answer." in verdict.message.en


def test_a_second_refusal_that_is_missing_gets_its_rule(course):
    code = (
        "def ask_table(table, question, given):\n"
        "    snow = given == {0: 'snow'} and not question\n"
        "    return 1 // 0 if snow else right(table, question, given)\n"
    )
    assert (
        "the function raises ValueError" in verdict_after(course, 1, "ask_table", code).message.en
    )


def test_a_result_shown_in_part_says_so(course):
    code = "def after_findings(prior, *_):\n    return dict.fromkeys(prior, Rational(1, 3))"
    verdict = verdict_after(course, 4, "after_findings", code)
    assert "this test looks at one entry" in shown(course.kata(4), verdict)


def test_a_factor_with_a_variable_too_many_has_it_marked(course):
    code = "def restrict_factor(factor, given):\n    return factor[0], right(factor, given)[1]\n"
    verdict = verdict_after(course, 9, "restrict_factor", code)
    assert "(A, C) ✗" in shown(course.kata(9), verdict)


@pytest.mark.parametrize(("line", "named"), [("pass", True), ("normalise(both)", False)])
def test_a_step_is_not_said_to_be_left_out_if_its_result_is_thrown_away(course, line, named):
    code = f"def posterior(p, l):\n    both = joint(p, l)\n    {line}\n    return both\n"
    imports = "from bayeskata.given import normalise\n"
    assert bool(verdict_after(course, 2, "posterior", imports + code).mistake) == named


def test_a_relation_that_one_case_has_by_chance_is_no_clue(course):
    def clues(result):
        code = f"def evidence(p, l):\n    return {result}"
        return [clue.en for clue in verdict_after(course, 2, "evidence", code).clues]

    assert clues("2 * right(p, l)") == ["twice too large"]
    assert clues("Rational(9, 10)") == []  # twice the lesson's 9/20


def test_rows_of_data_share_one_line_of_names():
    days = [{"sky": sky, "play": "no"} for sky in ("sun", "rain", "fog")]
    assert rows("days", days)[:2] == [("days", ["sky", "play"]), ("days[0]", ["sun", "no"])]
    assert rows("days", [*days, {"sky": "sun"}])[0] == ("days[0]", ["sky sun", "play no"])


def test_weights_that_are_all_0_by_mistake_are_told_that_the_case_has_an_answer(course):
    code = (
        "from bayeskata.given import normalise\n"
        "def posterior(p, l):\n    return normalise(dict.fromkeys(p, 0))"
    )
    assert "This case has an answer." in verdict_after(course, 2, "posterior", code).message.en


def suspects_after(course, step, code):
    """With no time for a search. Their lines are counted from the start of `code`."""
    kata = course.kata(2)
    solution = course.solution(kata).read_text("utf-8")
    student = LocalStudent(kata.file, source=(solution + code).encode())

    def located(judge):
        verdict = next(v for v in judge.run(kata, student) if v.name == step)
        return judge.locate(kata, student, verdict, 0).suspects

    return {s.line - solution.count("\n"): s for s in in_session([kata], located)}


def test_a_missing_key_gets_its_spot_and_the_line_that_made_the_dictionary(course):
    code = (
        "def joint(prior, likelihood):\n"
        "    été = {}\n"
        "    both = {}\n"
        "    for h in prior:\n"
        "        both[h] = len('é') * été[h] * prior[h]\n"
        "    return both\n"
    )
    found = suspects_after(course, "joint", code)
    assert list(found) == [2, 5]
    assert found[5].source[slice(*found[5].span)] == "été[h]"


def test_a_step_that_passes_is_blamed_for_comparing_a_symbol(course):
    code = (
        "def posterior(prior, likelihood):\n"
        "    total = evidence(prior, likelihood)\n"
        "    if total <= 0:\n"
        "        raise ValueError\n"
        "    return {h: p / total for h, p in joint(prior, likelihood).items()}\n"
    )
    assert list(suspects_after(course, "screening", code)) == [3]


def test_a_long_chain_keeps_the_faulty_call_and_the_line_that_raised(course):
    code = (
        "def ask(*args):\n    return enumeration_query(*args)\n"
        "def independent_given(x, y, known, parents, states, tables):\n"
        "    return ask(x, {y: 'no such state'}, parents, states, tables)\n"
    )
    kata = course.kata(7)
    source = course.solution(kata).read_text("utf-8") + code
    verdicts = run_kata(kata, LocalStudent(kata.file, source=source.encode()))
    chain = verdicts.step("independent_given").chain
    assert [frame.function for frame in chain] == ["independent_given", "ask", "table_entry"]
