"""Wrong code that is close to the solution, or to a known mistake, fails under no false name.

In near_misses/KATA.toml, each table has the `step`, the `code` that overrides the solution's, and
the `mistake` to name, if any.
"""

import tomllib
from pathlib import Path

import pytest

from bayeskata.runner.session import in_session
from bayeskata.runner.student import LocalStudent

FOLDER = Path(__file__).parent / "near_misses"


@pytest.mark.parametrize("name", sorted(file.stem for file in FOLDER.glob("*.toml")))
def test_a_near_miss_fails_under_no_false_name(course, seeds, name):
    kata, cases = course.kata(name), tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8"))
    solution = course.solution(kata).read_text("utf-8")

    def verdict(judge, seed, case):
        student = LocalStudent(kata.file, source=f"{solution}\n{case['code']}".encode())
        (result,) = judge.run(kata, student, seed, [case["step"]])
        return result.status, result.mistake

    def verdicts(judge):
        return {(seed, key): verdict(judge, seed, cases[key]) for seed in seeds for key in cases}

    found = in_session([kata], verdicts)
    assert found == {(seed, key): ("wrong", cases[key].get("mistake")) for seed, key in found}
