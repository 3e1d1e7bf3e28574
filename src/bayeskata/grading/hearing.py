"""Judging one file, step by step: alone, then with right values for the steps that it failed."""

import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast

from sympy.core.cache import clear_cache

from bayeskata.course import Kata, Step
from bayeskata.grading.judgement import Verdict
from bayeskata.grading.passed_before import PassedBefore
from bayeskata.grading.right_answers import RightAnswers
from bayeskata.grading.sandbox import limits
from bayeskata.grading.sandbox.remote import HelpedStudent, RemoteStudent
from bayeskata.language import Refusal, Text
from bayeskata.runner.faults import cut_short
from bayeskata.runner.gate import Trial
from bayeskata.runner.results import Fault, StepResult
from bayeskata.runner.session import Judge
from bayeskata.runner.student import Student

SEARCH_SECONDS = 0.5  # for the faulty line of one step

MISHAP = Text(
    "Grading stopped, through no student’s fault ({error}). Run the same command to go on.",
    "La correction s’est arrêtée, sans qu’aucun étudiant soit en cause ({error}). Relancez la "
    "même commande pour la reprendre.",
)


@dataclass
class Hearing:
    kata: Kata
    code: str  # with its helpers, and without prose
    student: RemoteStudent
    judge: Judge
    passed_before: PassedBefore
    answers: RightAnswers | None
    known: list[Verdict]

    @cached_property
    def has_secrets(self) -> bool:
        return bool(self.kata.private_tests)

    def verdicts(self) -> Iterator[tuple[Verdict, bool]]:
        """Each as soon as it is known, and whether its step is over. Faults are located last."""
        to_locate = []
        for step in self.kata.steps[len(self.known) :]:
            verdict, caller = self._alone(step), cast(Student, self.student)
            if helped := self._helped(verdict):
                yield verdict, False
                mended = [StepResult(earlier.result.name, "passed") for earlier in self.known]
                result = self._tested(step, helped, mended)
                if helped.asked and _same_error(result, verdict.result):  # in its own words, then
                    own = replace(verdict.result, because=None, edge_only=result.edge_only)
                    verdict, caller = replace(verdict, result=own), helped
                elif helped.asked:
                    verdict, caller = Verdict(result, helped.asked, self._denial(result)), helped
            self.known.append(verdict)
            yield verdict, True
            to_locate += [(step, verdict, caller)] * (not verdict.result.passed)
        for step, verdict, caller in to_locate:
            with self._limited(step), suppress(Exception):
                result = self.judge.locate(self.kata, caller, verdict.result, SEARCH_SECONDS)
                if result.suspects:
                    yield replace(verdict, result=result), True

    def _alone(self, step: Step) -> Verdict:
        result = self._tested(step, self.student, [verdict.result for verdict in self.known])
        return Verdict(result, denied=self._denial(result))

    def _helped(self, verdict: Verdict) -> HelpedStudent | None:
        """The student with right values for the steps failed so far, if their code uses any."""
        failed = [v.result.name for v in self.known if not v.result.passed]
        used = [name for name in failed if re.search(rf"(?<!def )\b{name}\b", self.code)]
        if verdict.result.passed or verdict.result.at_import or not (used and self.answers):
            return None
        parameters = {name: self.kata.parameters(self.kata.step(name)) for name in used}
        return HelpedStudent(self.student, parameters, self.answers.answer)

    def _tested(self, step: Step, student: Student, earlier: list[StepResult]) -> StepResult:
        try:
            result = self._verdict(step, student, earlier)
        except Refusal:
            raise
        except Exception:  # no diagnosis expects every value that a student can forge
            result = cut_short(step, Fault.UNJUDGED)
        if self.student.mishap:
            raise Refusal(MISHAP.format(error=self.student.mishap))
        if self.student.received > limits.LONGEST_REPLY / 100:
            clear_cache()  # or sympy would keep this student's large values in the next one's way
        if result.edge_only and not _shows_a_method(self.judge.trials[self.kata, step]):
            return replace(result, edge_only=False)
        return result

    def _verdict(self, step: Step, student: Student, earlier: list[StepResult]) -> StepResult:
        """A process that has seen private inputs could print them: it may only ever pass a step."""
        used = self.has_secrets and self.student.running
        with self._limited(step):
            if used and self.passed_before.passes(self.kata, step, student, []):
                return StepResult(step.name, "passed")
        with self._limited(step, afresh=used):
            return self.passed_before.verdict(self.kata, step, student, earlier)

    def _denial(self, result: StepResult) -> str:
        return "" if result.passed or result.private else self.student.denied

    @contextmanager
    def _limited(self, step: Step, afresh: bool = False) -> Iterator[None]:
        self.student.begin(afresh)
        _end_after(limits.judge_seconds(step.seconds))
        try:
            yield
        finally:
            _end_after(0)


def _same_error(helped: StepResult, alone: StepResult) -> bool:
    raised = helped.fault is alone.fault is Fault.EXCEPTION
    return raised and (helped.line, helped.arguments) == (alone.line, alone.arguments)


def _shows_a_method(trials: list[Trial]) -> bool:
    """With no random case, a constant passes the first test: that earns no share of the points."""
    failed = [trial for trial in trials if trial.error]
    few = 2 * len(failed) <= len(trials) and not any(trial.private for trial in failed)
    return few or any(trial.drawn for trial in trials)


def _end_after(cpu_seconds: float) -> None:
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
