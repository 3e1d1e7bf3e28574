"""A pytest session that collects a kata's tests once, then judges any number of attempts."""

import os
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Generic, TypeVar

import pytest

from bayeskata.course import Kata, Step
from bayeskata.language import Refusal, Text
from bayeskata.runner.diagnosis import broken_tests, diagnose, hopeless
from bayeskata.runner.recorder import Recorder
from bayeskata.runner.results import KataResult, StepResult
from bayeskata.runner.student import LocalStudent, Student

T = TypeVar("T")

# Nothing on the student's disk or in their environment takes part, and nothing slow.
_UNUSED = "cacheprovider capture faulthandler junitxml logging terminal threadexception "
_UNUSED += "unraisableexception warnings"
_OPTIONS = ["--noconftest", "--assert=plain", "--import-mode=importlib", "-c", os.devnull]
_OPTIONS += [f"-pno:{plugin}" for plugin in _UNUSED.split()]
_ENVIRONMENT = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": "", "PYTEST_PLUGINS": ""}

NO_ASSERT = Text(
    "Python runs with -O or PYTHONOPTIMIZE, which removes the tests' assertions.",
    "Python tourne avec -O ou PYTHONOPTIMIZE, ce qui supprime les assertions des tests.",
)


class Judge(Recorder):
    def __init__(self, katas: Sequence[Kata]) -> None:
        super().__init__()
        self.katas = {kata.test_file.absolute(): kata for kata in katas}
        self._tests: dict[tuple[Kata, Step] | None, list[pytest.Item]] = {}
        self._uncollected: dict[str, str] = {}

    def run(
        self, kata: Kata, student: Student, seed: int = 0, steps: Collection[str] | None = None
    ) -> Iterator[StepResult]:
        """The verdict on each step, or on those named, as soon as it is known."""
        for step in kata.steps:
            if steps is None or step.name in steps:
                self.students, self.seed, self.trials = {kata: student}, seed, {}
                yield self._verdict(kata, step)

    def _verdict(self, kata: Kata, step: Step) -> StepResult:
        if cause := self._uncollected.get(kata.test_file.name):
            return broken_tests(kata, step, cause)
        trials = self.trials[kata, step] = []
        for test in self._tests.get((kata, step), []):
            test.ihook.pytest_runtest_protocol(item=test, nextitem=None)
            if hopeless(trials):
                break
        return diagnose(kata, step, trials, kata.mistakes)

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        self._tests.setdefault(self.place(item), []).append(item)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            cause = report.longreprtext.splitlines()[-1].removeprefix("E").strip()
            self._uncollected[report.nodeid.rpartition("/")[2]] = cause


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


def in_session(katas: Sequence[Kata], work: Callable[[Judge], T]) -> T:
    """Collect the katas' tests, and return `work(judge)`."""
    if not __debug__:
        raise Refusal(NO_ASSERT)
    judge = Judge(katas)
    loop = _Loop(lambda: work(judge))
    files = [str(path) for path in judge.katas if path.exists()]
    if not files:
        return work(judge)
    root = os.path.commonpath([path.parent for path in judge.katas])
    with _isolated(katas):
        status = pytest.main([*_OPTIONS, f"--rootdir={root}", *files], plugins=[judge, loop])
    if not loop.results:
        interrupted = status == pytest.ExitCode.INTERRUPTED
        raise loop.error or (KeyboardInterrupt() if interrupted else RuntimeError(status))
    return loop.results[0]


def run_kata(
    kata: Kata, student: Student | None = None, seed: int = 0, steps: Collection[str] | None = None
) -> KataResult:
    """Judge one attempt, in this process: by default, the kata's own file."""
    attempt = student or LocalStudent(kata.file)
    verdicts = in_session([kata], lambda judge: tuple(judge.run(kata, attempt, seed, steps)))
    return KataResult(kata.name, verdicts)


@contextmanager
def _isolated(katas: Sequence[Kata]) -> Iterator[None]:
    # pytest would reuse a test module of the same name, from another course or an older edit.
    tests = {kata.test_file.stem for kata in katas}
    for name in [name for name in sys.modules if name.rpartition(".")[2] in tests]:
        del sys.modules[name]
    for kata in katas:
        kata.forget_bytecode()
    with pytest.MonkeyPatch.context() as patch:
        for name, value in _ENVIRONMENT.items():
            patch.setenv(name, value)
        yield
