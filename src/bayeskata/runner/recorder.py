"""The pytest side of the gate: the `kata` and `rng` fixtures, and the record of each test."""

from collections.abc import Generator
from pathlib import Path
from random import Random
from typing import Any

import pytest

from bayeskata.course import Kata, Step
from bayeskata.language import Text
from bayeskata.runner.gate import Gate, Trial
from bayeskata.runner.student import Student

RANDOM_CASES = 5


class Recorder:
    """A pytest plugin. It follows the tests of the katas entered in `students`, and no others."""

    def __init__(self) -> None:
        self.seed = 0
        self.katas: dict[Path, Kata] = {}  # by test file
        self.students: dict[Kata, Student] = {}
        self.trials: dict[tuple[Kata, Step], list[Trial]] = {}
        self._trial = Trial("", Text(""))

    def place(self, item: pytest.Item) -> tuple[Kata, Step] | None:
        kata = self.katas.get(item.path)
        step = kata.step_of(item.name.partition("[")[0]) if kata else None
        return (kata, step) if kata and step else None

    @pytest.fixture
    def kata(self, request: pytest.FixtureRequest) -> Gate:
        """The student's file."""
        place = self.place(request.node)
        if place is None:
            pytest.fail("A kata's test is named test_<step>_<what>.", pytrace=False)
        return Gate(self.students[place[0]], place[1], self._trial.calls)

    @pytest.fixture
    def rng(self, request: pytest.FixtureRequest) -> Random:
        """Random numbers, which depend only on the seed and on the test's name."""
        return Random(f"{self.seed} {request.node.name}")

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if "rng" in metafunc.fixturenames and metafunc.definition.path in self.katas:
            metafunc.parametrize("rng", range(1, RANDOM_CASES + 1), indirect=True)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        if isinstance(item, pytest.Function) and (place := self.place(item)):
            docstring = " ".join((item.function.__doc__ or item.originalname).split())
            law = place[1].law(item.originalname, docstring)
            # It counts as failed until it has run to its end.
            not_run = RuntimeError(f"{item.name} did not run")
            self._trial = Trial(item.originalname, law, "rng" in item.fixturenames, error=not_run)
            self.trials.setdefault(place, []).append(self._trial)

    @pytest.hookimpl(wrapper=True)
    def pytest_pyfunc_call(self, pyfuncitem: pytest.Function) -> Generator[None, Any, Any]:
        place = self.place(pyfuncitem)
        if place is None:
            return (yield)
        try:
            yield
            self._trial.error = None
        except (Exception, pytest.fail.Exception) as error:
            self._trial.error = error.with_traceback(None)
        if self._trial.error:
            self.failed(*place, self._trial)
        return True

    def failed(self, kata: Kata, step: Step, trial: Trial) -> None:
        """Tell pytest of a failure. By default it is kept from pytest, whose reports are slow."""
