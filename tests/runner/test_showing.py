from sympy import Rational

from bayeskata.language import Text
from bayeskata.runner.results import StepResult
from bayeskata.runner.values import rows, written
from bayeskata.views.results_terminal import Terminal


def test_values_read_as_python_would_write_them():
    assert written([set(), {}, ("a",), Rational(1, 3)]) == "[set(), {}, (a,), 1/3]"


def test_a_long_failure_fits_the_screen_and_keeps_the_result(course):
    days = [{"sky": f"cloud {n}", "wind": "strong"} for n in range(14)]
    pairs = [("malaria", Rational(n, 101)) for n in range(1, 9)]
    inputs = [*rows("days", days), *rows("pairs", pairs)]
    result = StepResult("joint", "wrong", Text("Why?"), inputs=inputs, returned=rows("", 7))
    whole = Terminal().verdict(course.kata(2), result, "f.py")
    fitted = Terminal().fitted(course.kata(2), result, 16)
    assert "cloud 9" in whole
    assert "(malaria, 8/101)]" in whole
    assert max(map(len, whole.splitlines())) <= 80
    assert len(fitted.splitlines()) == 16
    assert "you gave  7" in fitted


def test_what_a_student_prints_cannot_drive_the_terminal(course):
    result = StepResult("joint", "error", Text("\x1b[2J"), output="\x1b[2Jhello")
    assert "\x1b" not in Terminal().verdict(course.kata(2), result)
