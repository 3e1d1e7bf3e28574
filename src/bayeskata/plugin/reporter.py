"""The same verdicts under plain `pytest`: a sentence per test, and the diagnosis at the end."""

from pathlib import Path

import pytest

from bayeskata.course import Course, Kata, Step
from bayeskata.language import Refusal, set_language
from bayeskata.runner.diagnosis import diagnose, hopeless
from bayeskata.runner.gate import Trial
from bayeskata.runner.recorder import Recorder
from bayeskata.runner.results import KataResult, StepResult
from bayeskata.runner.session import run_kata
from bayeskata.runner.student import LocalStudent
from bayeskata.views.results import Terminal
from bayeskata.workspace import Workspace


class Reporter(Recorder):
    def __init__(self, seed: int) -> None:
        super().__init__()
        self.seed = seed

    def enter(self, test_file: Path) -> None:
        kata = Kata(test_file.parent)
        workspace = Workspace(Course(kata.folder.parents[1]))
        try:
            set_language(workspace.lang)
            workspace.lay_out_stubs()
            assert kata.steps
        except Refusal as refusal:
            pytest.exit(str(refusal), returncode=2)
        self.katas[test_file] = kata
        self.students[kata] = LocalStudent(kata.file)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_call(self, item: pytest.Item) -> None:
        """An endless loop costs its time limit once: the step's other tests fail unrun."""
        if (place := self.place(item)) and hopeless(earlier := self.trials[place][:-1]):
            self.trials[place].pop()
            self.failed(*place, earlier[-1])

    def failed(self, kata: Kata, step: Step, trial: Trial) -> None:
        # One test is too little to name a mistake on.
        pytest.fail(str(diagnose(kata, step, [trial], mistakes=()).message), pytrace=False)

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        config = terminalreporter.config
        results = {kata: self._result(kata, config) for kata, _ in self.trials}
        failing = {kata: result for kata, result in results.items() if not result.passed}
        if failing:
            view = Terminal(config.get_terminal_writer().hasmarkup)
            blocks = [view.summary(kata, result) for kata, result in failing.items()]
            terminalreporter.section("bayeskata")
            terminalreporter.line("\n\n".join([*blocks, *view.first_failures(failing)]) + "\n")

    def _result(self, kata: Kata, config: pytest.Config) -> KataResult:
        steps = [step for step in kata.steps if (kata, step) in self.trials]
        return KataResult(kata.name, tuple(self._verdict(kata, step, config) for step in steps))

    def _verdict(self, kata: Kata, step: Step, config: pytest.Config) -> StepResult:
        verdict = diagnose(kata, step, self.trials[kata, step], kata.mistakes)
        selective = ("maxfail", "keyword", "deselect", "lf", "stepwise")
        partial = any(config.getoption(option, None) for option in selective)
        if verdict.status == "wrong" and (partial or any("::" in arg for arg in config.args)):
            # A diagnosis needs all the step's inputs, and this run left some out.
            return run_kata(kata, self.students[kata], self.seed, [step.name]).steps[0]
        return verdict
