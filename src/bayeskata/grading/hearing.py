"""Judging one file, step by step: alone, then with right values for the steps that it failed."""

import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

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
    answered: list[str] = field(default_factory=list)  # the steps that gave it right values

    @cached_property
    def has_secrets(self) -> bool:
        return bool(self.kata.private_tests)

    def verdicts(self) -> Iterator[tuple[Verdict, bool]]:
        """Each as soon as it is known, and whether its step is over. Faults are located last."""
        failed: list[tuple[Step, Verdict, Student]] = []
        for step in self.kata.steps[len(self.known) :]:
            result = self._tested(step, self.student, [verdict.result for verdict in self.known])
            verdict = Verdict(result, denied=self._denial(result))
            if helped := self._helped(verdict):
                yield verdict, False
                verdict = self._carried(step, verdict, helped)
            self.known.append(verdict)
            yield verdict, True
            if not verdict.result.passed:
                failed.append((step, verdict, helped or self.student))
        for step, verdict, student in failed:
            if (result := self._located(step, verdict.result, student)) != verdict.result:
                yield replace(verdict, result=result), True

    def _carried(self, step: Step, alone: Verdict, helped: HelpedStudent) -> Verdict:
        mended = [StepResult(verdict.result.name, "passed") for verdict in self.known]
        result = self._tested(step, helped, mended)
        self.answered += [name for name in helped.asked if name not in self.answered]
        if result.passed and self.answered:  # a cache of the student's may have spared the asking
            return Verdict(result, helped.asked or list(self.answered))
        if not helped.asked:
            return alone
        if _same_error(result, alone.result):  # then its own words, which quote no right value
            own = replace(alone.result, because=None, edge_only=result.edge_only)
            return replace(alone, result=own)
        return Verdict(result, helped.asked, self._denial(result).partition(":")[0])

    def _located(self, step: Step, result: StepResult, student: Student) -> StepResult:
        with self._limited(step), suppress(Exception):  # the verdict stands without its lines
            return self.judge.locate(self.kata, student, result, SEARCH_SECONDS)
        return result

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
        """A process that has seen private inputs or right values could print them at a failure."""
        used = (self.has_secrets or bool(self.answered)) and self.student.running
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
