"""Each sort of slip gets its line. In the code of a case, the faulty lines end with `# !`."""

import gc
import re
import tomllib
from pathlib import Path

import pytest

from bayeskata.runner.session import in_session
from bayeskata.runner.student import LocalStudent

PATIENCE = 3600
CASES = tomllib.loads(Path(__file__).with_name("repairs.toml").read_text("utf-8"))


@pytest.fixture(scope="module", autouse=True)
def _no_garbage_from_other_tests():
    """ziamath leaves its font open, and Python warns in whichever test collects it."""
    gc.collect()


@pytest.mark.parametrize("name", CASES)
def test_a_slip_gets_its_line(course, name, recwarn):
    case = CASES[name]
    kata = course.kata(case["kata"])
    [step] = re.findall(r"^def (\w+)", case["code"], re.MULTILINE)
    solution = course.solution(kata).read_text("utf-8")
    source = re.sub(rf"(?ms)^def {step}\(.*?(?=^def |\Z)", "", solution) + case["code"]
    student = LocalStudent(kata.file, source=source.encode())

    def located(judge):
        verdict = next(v for v in judge.run(kata, student) if v.name == step)
        assert not verdict.mistake
        return judge.locate(kata, student, verdict, PATIENCE).suspects

    suspects = in_session([kata], located)
    faulty = [n for n, line in enumerate(source.split("\n"), 1) if line.endswith("# !")]
    assert [suspect.line for suspect in suspects] == faulty
    assert suspects[0].slip == case.get("slip", suspects[0].slip)
    assert [str(warning) for warning in recwarn] == []
