"""The built-in course keeps every promise that `verify` checks, and a few more."""

import ast
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from bayeskata.authoring.mutants import equivalents, mutants, score
from bayeskata.authoring.verify import problems
from bayeskata.course import Course, built_in_course
from bayeskata.course.kata import functions
from bayeskata.language import LANGUAGES
from bayeskata.workspace.install import install

MANUAL = Path(__file__).parents[2] / "docs/manual"
each_kata = pytest.mark.parametrize("kata", built_in_course().katas, ids=lambda kata: kata.name)


@each_kata
@pytest.mark.parametrize("seeds", [[0], pytest.param([1, 2], marks=pytest.mark.slow)], ids=str)
def test_the_kata_is_sound(course, kata, monkeypatch, seeds):
    monkeypatch.setattr("bayeskata.authoring.verify.SEEDS", seeds)
    assert list(map(str, problems(course, kata, LANGUAGES))) == []
    assert 4 <= len(kata.steps) <= 8
    assert len(kata.mistakes) >= 5
    assert course.lesson(kata).exists()
    assert all(step.fr and step.difficulty and len(step.hints) == 3 for step in kata.steps)
    tests = functions(ast.parse(kata.test_file.read_bytes())).values()
    assert all(ast.get_docstring(test) for test in tests if test.name.startswith("test_"))


def test_a_sample_of_the_mutants_is_killed(course):
    for kata in course.katas:
        everyone, excused = mutants(course, kata), equivalents(course, kata)
        assert excused.keys() <= everyone.keys()
        if kata.name in ("bouki", "d_separation", "elimination"):
            sample = Random(0).sample(sorted(everyone.keys() - excused), 60)
            assert score(course, kata, {name: everyone[name] for name in sample}).survivors == {}


@pytest.mark.parametrize("page", sorted(MANUAL.glob("*.md")), ids=lambda page: page.name)
def test_the_manual_shows_no_solution(solution_lines, page):
    text = "".join(page.read_text("utf-8").split())
    assert [line for line in solution_lines if line in text] == []


@pytest.fixture(scope="module")
def solution_lines(course):
    """What the solutions return or assign, where that is long enough to tell something."""
    lines = set()
    for kata in course.katas:
        source = course.solution(kata).read_text("utf-8")
        solution = functions(ast.parse(source))
        for node in (node for step in kata.steps for node in ast.walk(solution[step.name])):
            if isinstance(node, ast.Return | ast.Assign | ast.AugAssign):
                lines.add("".join(ast.unparse(node.value).split()))
    return {line for line in lines if len(line) >= 22}


@each_kata
def test_the_solution_s_helpers_speak_french_too(course, kata):
    steps = {step.name for step in kata.steps}
    found = functions(ast.parse(course.solution(kata).read_bytes()))
    helpers = {name for name in found.keys() - steps if ast.get_docstring(found[name])}
    assert helpers == kata.manifest.given.keys()


def test_a_step_s_name_is_enough_to_find_its_kata(course):
    names = Counter(step.name for kata in course.katas for step in kata.steps)
    assert [name for name in names if names[name] > 1] == []


@pytest.mark.slow
def test_plain_pytest_fails_every_test_on_the_stubs_and_none_on_the_solutions(course, tmp_path):
    def outcome():
        done = subprocess.run([sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True)
        return re.findall(r"(\d+) (\w+)(?:,| in)", done.stdout.splitlines()[-1].decode())

    install(tmp_path, course, "en")
    ((count, word),) = outcome()
    assert word == "failed"
    for kata in Course(tmp_path).katas:
        shutil.copy(course.solution(kata), kata.file)
    assert outcome() == [(count, "passed")]
