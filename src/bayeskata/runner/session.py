"""A pytest session that collects a kata's tests once, then judges any number of attempts."""

import os
import sys
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from importlib import invalidate_caches
from pathlib import Path
from typing import Generic, TypeVar

import pytest

from bayeskata.course import Kata, Step
from bayeskata.language import Refusal, Text
from bayeskata.runner.attempt import Attempt, hopeless
from bayeskata.runner.budget import SEARCH_SECONDS, Budget
from bayeskata.runner.diagnosis import broken_tests, diagnose
from bayeskata.runner.gate import Trial
from bayeskata.runner.recorder import Recorder
from bayeskata.runner.results import KataResult, StepResult
from bayeskata.runner.student import LocalStudent, Student
from bayeskata.runner.suspects import locate

T = TypeVar("T")

# Nothing on the student's disk or in their environment takes part, and nothing slow.
_UNUSED = "cacheprovider capture faulthandler junitxml logging terminal threadexception "
_UNUSED += "unraisableexception warnings"
_OPTIONS = ["--noconftest", "--assert=plain", "-c", os.devnull, "--rootdir=."]
_OPTIONS += [f"-pno:{plugin}" for plugin in _UNUSED.split()]
_ENVIRONMENT = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": "", "PYTEST_PLUGINS": ""}

NO_ASSERT = Text(
    "Python runs with -O or PYTHONOPTIMIZE, which removes the tests' assertions.",
    "Python tourne avec -O ou PYTHONOPTIMIZE, ce qui supprime les assertions des tests.",
)


class Judge(Recorder):
    def __init__(self, katas: Sequence[Kata], private: bool) -> None:
        super().__init__()
        for kata in katas:
            files = [kata.test_file, *(kata.private_tests if private else ())]
            self.katas |= {file.absolute(): kata for file in files}
        self._tests: dict[tuple[Kata, Step] | None, list[pytest.Function]] = {}
        self._uncollected: dict[Kata, str] = {}
        self._attempts: dict[tuple[Kata, str], Attempt] = {}

    @property
    def is_broken(self) -> bool:
        return bool(self._uncollected)

    def run(
        self,
        kata: Kata,
        student: Student,
        seed: int = 0,
        steps: Collection[str] | None = None,
        earlier: Iterable[StepResult] = (),
    ) -> Iterator[StepResult]:
        """The verdict on each step, or on those named, as soon as it is known.

        `earlier` holds the verdicts that other steps of the same file have had already.
        """
        known = {verdict.name: verdict for verdict in earlier}
        for step in kata.steps:
            if steps is None or step.name in steps:
                known.pop(step.name, None)
                known[step.name] = self._verdict(
                    Attempt(kata, step, student, [], dict(known)), seed
                )
                yield known[step.name]

    def passes(self, kata: Kata, student: Student, step: Step, seed: int = 0) -> bool:
        """Whether a step passes, with no diagnosis: fixed cases first, up to the first failure."""
        tests = sorted(self._tests.get((kata, step), []), key=lambda t: "rng" in t.fixturenames)
        trials = self._try(Attempt(kata, step, student, []), tests, seed, until=_has_failed)
        return any(trial.calls for trial in trials) and not any(trial.error for trial in trials)

    def locate(
        self,
        kata: Kata,
        student: Student,
        verdict: StepResult,
        seconds: float = SEARCH_SECONDS,
        cancelled: Callable[[], bool] = lambda: False,
        clock: Callable[[], float] = time.process_time,
    ) -> StepResult:
        """A verdict of the latest run, with the faulty lines if they can be found in time."""
        attempt = self._attempts.get((kata, verdict.name))
        if attempt is None or verdict.passed:
            return verdict
        unrun = self._tests[kata, attempt.step][len(attempt.trials) :]
        trials = [*attempt.trials, *(self.new_trial(test, kata, attempt.step) for test in unrun)]
        return locate(
            replace(attempt, student=student, trials=trials),
            verdict,
            Budget(seconds, cancelled, clock),
        )

    def _verdict(self, attempt: Attempt, seed: int) -> StepResult:
        kata, step = attempt.kata, attempt.step
        self._attempts.pop((kata, step.name), None)
        if cause := self._uncollected.get(kata):
            return broken_tests(step, cause)
        attempt.trials = self._try(attempt, self._tests.get((kata, step), []), seed, until=hopeless)
        if attempt.failed:
            self._attempts[kata, step.name] = attempt
        return diagnose(attempt, kata.mistakes if attempt.failed else ())

    def _try(
        self,
        attempt: Attempt,
        tests: list[pytest.Function],
        seed: int,
        until: Callable[[list[Trial]], bool],
    ) -> list[Trial]:
        trials: list[Trial] = []
        self.students, self.seed = {attempt.kata: attempt.as_tested}, seed
        self.trials = {(attempt.kata, attempt.step): trials}
        for test in tests:
            test.ihook.pytest_runtest_protocol(item=test, nextitem=None)
            if until(trials):
                break
        return trials

    def pytest_collection(self, session: pytest.Session) -> bool:
        """pytest would read `[` and `::` in a path as a test's name, and would go through every
        folder above it, where a file that some other program removes is an error."""
        invalidate_caches()
        for path, kata in self.katas.items():
            try:
                module = pytest.Module.from_parent(session, path=path, nodeid=_name(path))
                module.obj = _fresh_module(kata, path)
                tests = list(_functions(module))
            except (Exception, pytest.fail.Exception, pytest.skip.Exception) as error:
                self._uncollected[kata] = f"{path.name}, {_cause(error.__cause__ or error)}"
                continue
            for test in tests:
                self._tests.setdefault(self.place(test), []).append(test)
        return True


def _has_failed(trials: list[Trial]) -> bool:
    return any(trial.error for trial in trials[-1:])


def _name(path: Path) -> str:
    return f"{path.parent.name}/{path.name}"


def _fresh_module(kata: Kata, path: Path) -> object:
    """Python is made to forget it, so that the next session sees any edit."""
    return sys.modules.pop(kata.load(path.stem).__name__)


def _functions(collector: pytest.Collector) -> Iterator[pytest.Function]:
    for node in collector.collect():
        if isinstance(node, pytest.Collector):
            yield from _functions(node)
        elif isinstance(node, pytest.Function):
            yield node


def _cause(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


class _Loop(Generic[T]):
    """Takes the place of pytest's own loop, and carries the outcome out of `pytest.main`."""

    def __init__(self, work: Callable[[], T]) -> None:
        self._work = work
        self.results: list[T] = []
        self.error: BaseException | None = None

    def pytest_runtestloop(self) -> bool:
        try:
            self.results.append(self._work())
        except BaseException as error:
            self.error = error
        return True


def in_session(katas: Sequence[Kata], work: Callable[[Judge], T], private: bool = False) -> T:
    """Collect the katas' tests, the private ones too if asked, and return `work(judge)`."""
    if not __debug__:
        raise Refusal(NO_ASSERT)
    judge = Judge(katas, private)
    loop = _Loop(lambda: work(judge))
    with pytest.MonkeyPatch.context() as patch:
        for name, value in _ENVIRONMENT.items():
            patch.setenv(name, value)
        status = pytest.main(list(_OPTIONS), plugins=[judge, loop])
    if not loop.results:
        interrupted = status == pytest.ExitCode.INTERRUPTED
        raise loop.error or (KeyboardInterrupt() if interrupted else RuntimeError(status))
    return loop.results[0]


def run_kata(
    kata: Kata,
    student: Student | None = None,
    seed: int = 0,
    steps: Collection[str] | None = None,
    search: bool = False,
) -> KataResult:
    """Judge one attempt, in this process: by default, the kata's own file."""
    attempt = student or LocalStudent(kata.file)

    def work(judge: Judge) -> tuple[StepResult, ...]:
        verdicts = tuple(judge.run(kata, attempt, seed, steps))
        return tuple(judge.locate(kata, attempt, v) for v in verdicts) if search else verdicts

    return KataResult(kata.name, in_session([kata], work))
