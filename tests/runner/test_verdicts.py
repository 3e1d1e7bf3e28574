"""What students really do, and what they are told."""

import builtins
import gc
from random import Random

import pytest
from sympy import SympifyError, sympify

from bayeskata.runner.alarm import IMPORT_SECONDS, ThreadTicker, Watch, signal_ticker
from bayeskata.runner.codec import encode
from bayeskata.runner.gate import Call
from bayeskata.runner.session import in_session, run_kata
from bayeskata.runner.student import LONGEST_OUTPUT, LocalStudent

BODY = "    total = evidence(prior, likelihood)\n"
RETURN = "    return {h: prior[h] * likelihood[h] / total for h in prior}"
IMPORTS = "from sympy import Expr, Rational, Symbol, solve\n"


@pytest.fixture(autouse=True)
def no_collection_hooks():
    """Hypothesis leaves one behind, in which a time-out or a RecursionError may be raised."""
    hooks, gc.callbacks[:] = list(gc.callbacks), []
    yield
    gc.callbacks[:] = hooks


@pytest.fixture
def bayes(course):
    return course.kata("bayes_theorem")


@pytest.fixture
def judge(bayes):
    def posterior(source, alarm=None):
        student = LocalStudent(bayes.file, alarm, source)
        return run_kata(bayes, student, steps=["posterior"]).steps[0]

    return posterior


def line_of(source, passage):
    return source[: source.index(passage.encode())].count(b"\n") + 1


@pytest.fixture
def hurried(monkeypatch):
    """An alarm that no load can set off: time runs out only once the code calls `late()`."""

    def alarm_with(limits, ticker=signal_ticker):
        watch = Watch(ticker)
        monkeypatch.setattr(builtins, "late", lambda: watch(0.001), raising=False)

        def alarm(seconds):
            limits.append(seconds)
            watch(seconds and 3600)

        return alarm

    return alarm_with


@pytest.mark.parametrize(
    ("code", "status", "words"),
    [
        ("total = = 1", "error", "cannot read your file"),
        ("totl", "error", "NameError"),
        ("prior['cholera']", "error", "KeyError: 'cholera'"),
        ("input('prior? ')", "error", "keyboard"),
        ("breakpoint()", "error", "keyboard"),
        ("import sys; sys.exit()", "error", "end the program"),
        ("import os; os._exit(0)", "error", "end the program"),
        ("import pytest; pytest.skip()", "error", "Skipped"),
        ("from bayeskata.inference import fatou", "error", "only `bayeskata.given`"),
        ("from bayeskata import given; import bayeskata.given; 1 / 0", "error", "ZeroDivision"),
        ("posterior(prior, likelihood)", "error", "calls itself"),
        ("raise NotImplementedError", "todo", "Replace"),
        ("return {h: 0.5 for h in prior}", "inexact", "not exact: 0.5"),
    ],
)
def test_a_fault_gets_its_message_and_the_student_s_line(judge, solution, code, status, words):
    source = solution(BODY, f"    {code}\n{BODY}")
    result = judge(source)
    assert (result.status, result.line) == (status, line_of(source, f"    {code}\n"))
    assert words in result.message.en
    assert result.message.fr != result.message.en


@pytest.mark.parametrize(
    ("old", "new", "status", "words"),
    [
        (RETURN, "    print(total)", "error", "returned None"),
        (RETURN, "    return {'flu': ...}", "error", "still holds `...`"),
        ("total == 0", "Symbol('p') <= 0", "error", "`<` and `>` cannot decide"),
        ("total == 0", "sum([total > 0])", "error", "`bool(...)`"),
        ("total == 0", "Rational(Symbol('p'), 2)", "error", "takes only numbers"),
        (RETURN, "    return ValueError", "error", "An error is raised"),
        (RETURN, "    return posterior", "error", "type `function`"),
        (RETURN, "    return {h: total > 0 for h in prior}", "inexact", "truth value"),
        (RETURN, "    return {h: total / 0 for h in prior}", "inexact", "zoo"),
        (RETURN, "    return {h: Rational(1 / 3) for h in prior}", "inexact", "in disguise"),
        (RETURN, "    return [total]", "wrong", "is a list, and the statement asks for a dict"),
        (BODY, f"    prior['x'] = likelihood['x'] = 0\n{BODY}", "error", "argument `prior`"),
        ("total == 0", "False", "inexact", "raises ValueError"),
        ("raise ValueError(", "return prior or (", "wrong", "raises ValueError"),
        ("def posterior(", "def posteriour(", "error", "it has `posteriour`"),
        ("def posterior(", "def posterior(extra, ", "error", "2 argument"),
        (IMPORTS, f"{IMPORTS}int('one')\n", "error", "as your file loads"),
    ],
)
def test_a_result_that_cannot_be_right_is_explained(judge, solution, old, new, status, words):
    result = judge(solution(old, new))
    assert (result.status, result.mistake) == (status, None)
    assert words in result.message.en


def test_a_known_mistake_is_named_however_it_is_written(judge, solution):
    result = judge(solution(RETURN, "    return dict(reversed(joint(prior, likelihood).items()))"))
    assert (result.status, result.mistake) == ("wrong", "not-normalised")
    assert result.message.en.startswith("These add up to 9/20, not 1.")
    assert result.inputs[0] == ("prior", ["malaria 2/5", "flu 7/20", "other 1/4"])
    assert "32/45" not in repr(result)


def test_a_mistake_is_not_named_if_one_input_denies_it(judge, solution):
    code = "    return joint(prior, likelihood) if 'ill' not in prior else prior"
    result = judge(solution(RETURN, code))
    assert (result.status, result.mistake) == ("wrong", None)


def test_an_unknown_fault_shows_the_lesson_s_case_beside_the_expected_value(judge, solution):
    result = judge(solution("/ total for", "/ total / (1 + (h == 'flu')) for"))
    assert result.returned == [("", ["malaria 32/45", "flu 7/60 ✗", "other 1/18"])]
    assert result.expected == [("", ["malaria 32/45", "flu 7/30", "other 1/18"])]
    clues = ["entries right: 2 of 3", "adds up to 53/60, not 1", "twice too small"]
    assert [clue.en for clue in result.clues] == clues
    assert "rule" not in result.message.en


def test_a_rule_is_quoted_if_it_is_the_only_one_broken(judge, solution):
    result = judge(solution("/ total for", "/ total / (1 + (len(prior) == 1)) for"))
    assert result.inputs == [("prior", ["flu 1"]), ("likelihood", ["flu 3/10"])]
    assert result.message.fr.endswith("elle reste certaine.")
    assert result.edge_only


def test_fractions_from_the_standard_library_pass(judge, solution):
    code = "    from fractions import Fraction as F\n" + RETURN.replace("total", "F(total)")
    code = code.replace("prior[h] * likelihood[h]", "F(prior[h]) * F(likelihood[h])")
    assert judge(solution(RETURN, code)).passed


def test_a_file_saved_on_windows_passes_or_says_why(judge, solution):
    text = solution().decode().replace("\n", "\r\n") + "# été\r\n"
    assert judge(text.encode("utf-8-sig")).passed
    for encoding in ("cp1252", "utf-16"):
        assert "UTF-8" in judge(text.encode(encoding)).message.en


@pytest.mark.parametrize("ticker", [signal_ticker, ThreadTicker()])
@pytest.mark.parametrize("body", ["print('é')", "\n        try: solve(0)\n        except: pass"])
def test_an_endless_loop_is_stopped_once(judge, solution, hurried, ticker, body):
    source, limits = solution(BODY, f"    late()\n    while True: {body}\n"), []
    result = judge(source, hurried(limits, ticker))
    assert result.status == "timeout"
    assert result.line - line_of(source, "while True") in (-1, 0, 1, 2)
    assert limits.count(3) == 2  # loading the file, then one call
    assert len(result.output) <= LONGEST_OUTPUT + 1


def test_a_loop_at_import_is_stopped_once_for_all_steps(bayes, solution, hurried):
    source, limits = solution(IMPORTS, "late()\nwhile True: pass\n"), []
    result = run_kata(bayes, LocalStudent(bayes.file, hurried(limits), source))
    assert {(step.status, step.at_import) for step in result.steps} == {("timeout", True)}
    assert limits.count(3) == 1


def test_a_loop_in_an_early_step_costs_its_time_limit_once(bayes, solution, hurried):
    loop = "    late()\n    while True: pass\n    return sum(joint("
    source, limits = solution("    return sum(joint(", loop), []
    result = run_kata(bayes, LocalStudent(bayes.file, hurried(limits), source))
    posterior = result.step("posterior")
    assert (posterior.status, posterior.because) == ("timeout", "evidence")
    after_the_first = limits[limits.index(0.3) :]
    assert set(after_the_first) <= {0, 0.3, 3} and after_the_first.count(0.3) >= 2


@pytest.mark.parametrize("ticker", [signal_ticker, ThreadTicker()])
@pytest.mark.parametrize("enforced", [True, False])
def test_growing_memory_is_stopped(judge, solution, hurried, monkeypatch, ticker, enforced):
    """Windows enforces no limit, so the alarm must see it for itself."""
    monkeypatch.setattr("bayeskata.runner.memory.MOST_BYTES", 40 * 2**20)
    if not enforced:
        monkeypatch.setattr("resource.setrlimit", lambda *_: None)
    code = "    out = []\n    while len(out) < 9000: out.append(b'x' * 30000); sum(range(3000))\n"
    source = solution(BODY, code)
    result = judge(source, hurried([], ticker))
    assert (result.fault, result.line) == ("memory", line_of(source, "while len"))
    assert "512 MB" in result.message.en


def test_one_huge_list_is_refused_at_once(judge, solution):
    assert judge(solution(BODY, "    out = [0] * 10**8\n")).fault == "memory"


def test_importing_a_library_is_not_the_student_s_time(
    judge, solution, hurried, tmp_path, monkeypatch
):
    (tmp_path / "slow_library.py").write_text("import time; late(); time.sleep(0.1)")
    monkeypatch.syspath_prepend(tmp_path)
    source, limits = solution(BODY, f"    import slow_library\n{BODY}"), []
    assert judge(source, hurried(limits)).passed
    assert IMPORT_SECONDS in limits


def test_the_student_s_prints_come_with_the_failing_call(judge, solution):
    result = judge(solution(RETURN, "    print('total', total)\n    return prior"))
    assert (result.mistake, result.output) == ("prior-only", "total 9/20\n")


@pytest.mark.parametrize(
    "tests",
    ["", "def oops(:", "import pytest\n@pytest.mark.skip\ndef test_joint_a(kata): pass",
     "def test_joint_a(kata): pass", "def test_joint_a(kata, no_such_fixture): pass"],
)  # fmt: skip
def test_a_step_passes_only_on_a_positive_result(workspace, solution, tests):
    bayes = workspace.course.kata(2)
    bayes.file.write_bytes(solution())
    bayes.test_file.write_text(tests)
    assert set(run_kata(bayes).statuses.values()) == {"error"}


def test_no_reply_from_a_stranger_passes_or_breaks_the_run(bayes):
    rng = Random(0)
    junk = [None, 1, True, "passed", [], ["dict", 1], ["Rational", 1, 0], {"a": 1}, [[[]]], 0.5]

    class Stranger:
        def call(self, request):
            fields = ["value", "fault", "detail", "line", "output", "at_import", "status"]
            return {key: rng.choice(junk) for key in rng.sample(fields, rng.randint(0, 3))}

    runs = in_session([bayes], lambda judge: [list(judge.run(bayes, Stranger())) for _ in range(9)])
    assert not any(step.passed for run in runs for step in run)


def test_random_cases_follow_the_seed(bayes, solution):
    def inputs(seed):
        student, seen = LocalStudent(bayes.file, source=solution()), []

        class Spy:
            def call(self, request):
                seen.append(request["args"])
                return student.call(request)

        assert run_kata(bayes, Spy(), seed, ["joint"]).passed
        return seen

    assert inputs(1) == inputs(1) != inputs(2)


@pytest.mark.parametrize("shape", ["S", "(S,)", "{S}", "[S]", "{S: 1}", "{'flu': (S, [S])}"])
@pytest.mark.parametrize("step", ["evidence", "posterior", "screening"])
def test_a_returned_string_is_never_run(course, tmp_path, step, shape):
    kata, marker = course.kata("bayes_theorem"), tmp_path / "ran"
    text = f"__import__('pathlib').Path({str(marker)!r}).touch()"
    source = f"S = {text!r}\ndef {step}(*args):\n    return {shape}\n"
    student = LocalStudent(kata.file, source=source.encode())
    assert run_kata(kata, student, steps=[step]).steps[0].status == "wrong"
    assert not marker.exists()


def test_a_string_that_a_test_hands_back_is_never_run():
    [argument] = Call([encode(("1/2 + 1/2",))]).arguments()
    assert argument == ("1/2 + 1/2",)
    with pytest.raises(SympifyError):
        sympify(argument)
