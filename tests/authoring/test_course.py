"""The built-in course keeps every promise that `verify` checks, and a few more."""

import ast
import re
import shutil
import subprocess
import sys
from collections import Counter

import pytest

from bayeskata.authoring.verify import problems
from bayeskata.course import Course, built_in_course
from bayeskata.course.kata import functions
from bayeskata.language import LANGUAGES
from bayeskata.workspace.install import install

each_kata = pytest.mark.parametrize("kata", built_in_course().katas, ids=lambda kata: kata.name)


@each_kata
def test_the_kata_is_sound(course, kata):
    assert list(map(str, problems(course, kata, LANGUAGES))) == []
    assert 4 <= len(kata.steps) <= 8
    assert len(kata.mistakes) >= 5


@each_kata
def test_the_solution_s_helpers_speak_french_too(course, kata):
    steps = {step.name for step in kata.steps}
    found = functions(ast.parse(course.solution(kata).read_bytes()))
    helpers = {name for name in found.keys() - steps if ast.get_docstring(found[name])}
    assert helpers == kata.manifest.given.keys()


def test_a_step_s_name_is_enough_to_find_its_kata(course):
    names = Counter(step.name for kata in course.katas for step in kata.steps)
    assert [name for name in names if names[name] > 1] == []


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
