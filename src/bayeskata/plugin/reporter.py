"""The same verdicts under plain `pytest`: a sentence per test, and the diagnosis at the end."""

from pathlib import Path

import pytest

from bayeskata.course import Course, Kata, Step
from bayeskata.language import Refusal, Text, located, set_language
from bayeskata.runner.attempt import Attempt, hopeless
from bayeskata.runner.budget import Budget
from bayeskata.runner.diagnosis import diagnose
from bayeskata.runner.gate import Trial
from bayeskata.runner.recorder import Recorder
from bayeskata.runner.results import KataResult, StepResult
from bayeskata.runner.session import Judge, in_session
from bayeskata.runner.student import LocalStudent, Student
from bayeskata.runner.suspects import locate
from bayeskata.views.results_terminal import Terminal, printing, worth_showing
from bayeskata.workspace import Workspace


class Reporter(Recorder):
    def __init__(self, seed: int) -> None:
        super().__init__()
        self.seed = seed
        self._attempts: dict[tuple[Kata, Step], Attempt] = {}
        self._verdicts: dict[tuple[Kata, Step], StepResult] = {}
        self._uncollected: list[Text] = []

    def enter(self, test_file: Path) -> None:
        kata = Kata(test_file.parent)
        if not kata.exists():
            return
        workspace = Workspace(Course(kata.folder.parents[1]))
        try:
            set_language(workspace.lang)
            workspace.lay_out_stubs()
            assert kata.steps
        except Refusal as refusal:
            pytest.exit(str(refusal), returncode=2)
        self.katas[test_file] = kata
        self.students[kata] = LocalStudent(kata.file)

    def student_for(self, kata: Kata, step: Step) -> Student:
        return self._attempt(kata, step).as_tested

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_call(self, item: pytest.Item) -> None:
        """An endless loop costs its time limit once: the step's other tests fail unrun."""
        if (place := self.place(item)) and hopeless(earlier := self.trials[place][:-1]):
            self.trials[place].pop()
            self.failed(*place, earlier[-1])

    def failed(self, kata: Kata, step: Step, trial: Trial) -> None:
        # One test is too little to name a mistake on.
        verdict = diagnose(Attempt(kata, step, self.students[kata], [trial]), mistakes=())
        pytest.fail(str(verdict.message), pytrace=False)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        """A workspace's pytest.ini may have turned off pytest's own account of these."""
        if report.failed:
            cause = report.longreprtext.strip().rpartition("\n")[2].removeprefix("E").strip()
            self._uncollected.append(located(report.nodeid, cause))

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        config = terminalreporter.config
        view = Terminal(config.get_terminal_writer().hasmarkup)
        self._verdicts.clear()  # a step's private tests come after the later steps' public ones
        katas = dict.fromkeys(kata for kata, _ in self.trials)
        results = {kata: self._result(kata, config) for kata in katas}
        failing = {kata: result for kata, result in results.items() if not result.passed}
        blocks = [
            *map(str, self._uncollected),
            *(view.summary(kata, result) for kata, result in failing.items()),
            *(view.verdict(kata, step) for kata in results for step in printing(results[kata])),
            *(view.verdict(k, self._located(k, v, config)) for k, v in worth_showing(failing)),
        ]
        if blocks:
            terminalreporter.section("bayeskata")
            terminalreporter.line("\n\n".join(blocks) + "\n")

    def _attempt(self, kata: Kata, step: Step) -> Attempt:
        if (kata, step) not in self._attempts:
            before = (s for s in kata.steps[: kata.steps.index(step)] if (kata, s) in self.trials)
            earlier = {s.name: self._verdict(kata, s) for s in before}
            trials = self.trials[kata, step]
            self._attempts[kata, step] = Attempt(kata, step, self.students[kata], trials, earlier)
        return self._attempts[kata, step]

    def _verdict(self, kata: Kata, step: Step) -> StepResult:
        if (kata, step) not in self._verdicts:
            self._verdicts[kata, step] = diagnose(self._attempt(kata, step), kata.mistakes)
        return self._verdicts[kata, step]

    def _result(self, kata: Kata, config: pytest.Config) -> KataResult:
        steps = [step for step in kata.steps if (kata, step) in self.trials]
        return KataResult(kata.name, tuple(self._verdict(kata, step) for step in steps))

    def _located(self, kata: Kata, verdict: StepResult, config: pytest.Config) -> StepResult:
        step, student = kata.step(verdict.name), self.students[kata]
        selective = ("maxfail", "keyword", "deselect", "lf", "stepwise")
        partial = any(config.getoption(option, None) for option in selective)
        if not (
            partial or hopeless(self.trials[kata, step]) or any("::" in a for a in config.args)
        ):
            return locate(self._attempt(kata, step), verdict, Budget())

        # A diagnosis needs all the step's tests, and this run left some out.
        def work(judge: Judge) -> StepResult:
            earlier = self._attempt(kata, step).earlier.values()
            [whole] = judge.run(kata, student, self.seed, [step.name], earlier)
            return judge.locate(kata, student, whole)

        return verdict if verdict.status == "todo" else in_session([kata], work, verdict.private)
