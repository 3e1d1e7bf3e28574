"""The pytest side of the gate: the `kata` and `rng` fixtures, and the record of each test."""

from collections.abc import Generator
from functools import partial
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
        self._fixtures: dict[pytest.Function, dict[str, Any]] = {}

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
        return Gate(self.student_for(*place), place[1], self._trial.calls)

    def student_for(self, kata: Kata, step: Step) -> Student:
        return self.students[kata]

    @pytest.fixture
    def rng(self, request: pytest.FixtureRequest) -> Random:
        """Random numbers, which depend only on the seed and on the test's name."""
        return _random(self.seed, request.node)

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if "rng" in metafunc.fixturenames and metafunc.definition.path in self.katas:
            metafunc.parametrize("rng", range(1, RANDOM_CASES + 1), indirect=True)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        if isinstance(item, pytest.Function) and (place := self.place(item)):
            self._trial = self.new_trial(item, *place)
            self.trials.setdefault(place, []).append(self._trial)

    def new_trial(self, item: pytest.Function, kata: Kata, step: Step) -> Trial:
        docstring = " ".join((item.function.__doc__ or item.originalname).split())
        return Trial(
            item.originalname,
            step.law(item.originalname, docstring),
            drawn="rng" in item.fixturenames,
            private=item.path.name != kata.test_file.name,
            again=partial(self._again, item),
            error=RuntimeError(f"{item.name} did not run"),  # until it has run to its end
        )

    def _again(self, item: pytest.Function, gate: object, seed: object = None) -> None:
        """Call a test as the plain function that it is: pytest would take ten times as long."""
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        known = {**parameters, **self._fixtures.get(item, {}), "kata": gate}
        if "rng" in item.fixturenames:
            known["rng"] = _random(self.seed if seed is None else seed, item)
        code = item.function.__code__
        item.obj(
            **{name: known[name] for name in code.co_varnames[: code.co_argcount] if name in known}
        )

    @pytest.hookimpl(wrapper=True)
    def pytest_pyfunc_call(self, pyfuncitem: pytest.Function) -> Generator[None, Any, Any]:
        place = self.place(pyfuncitem)
        if place is None:
            return (yield)
        self._fixtures[pyfuncitem] = dict(pyfuncitem.funcargs)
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


def _random(seed: object, item: pytest.Item) -> Random:
    return Random(f"{seed} {item.name}")
