"""Judging one file, step by step: with right values, if need be, for the steps that it failed."""

import re
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from sympy.core.cache import clear_cache

from bayeskata.course import Kata, Step
from bayeskata.grading.passed_before import PassedBefore
from bayeskata.grading.right_answers import RightAnswers
from bayeskata.grading.sandbox import limits
from bayeskata.grading.sandbox.remote import HelpedStudent, RemoteStudent
from bayeskata.grading.verdicts import Verdict
from bayeskata.language import Refusal, Text
from bayeskata.runner.attempt import HASTE, Amended
from bayeskata.runner.faults import cut_short
from bayeskata.runner.gate import Trial
from bayeskata.runner.results import Fault, StepResult, Suspect
from bayeskata.runner.session import Judge
from bayeskata.runner.student import Student

SEARCH_SECONDS = 0.3  # of CPU, for the faulty line of one step

MISHAP = Text(
    "Grading stopped, through no student’s fault ({error}). Run the same command to go on.",
    "La correction s’est arrêtée, sans qu’aucun étudiant soit en cause ({error}). Relancez la "
    "même commande pour la reprendre.",
)


@dataclass
class StepByStep:
    kata: Kata
    code: str  # with its helpers, and without prose
    student: RemoteStudent
    judge: Judge
    passed_before: PassedBefore
    answers: RightAnswers | None
    withheld: bool  # its solution is
    known: list[Verdict]
    answered: list[str] = field(default_factory=list)  # the steps that gave it right values

    def verdicts(self) -> Iterator[tuple[Verdict, bool]]:
        """Each as soon as it is known, and whether its step is over. Faults are located last."""
        failed: list[tuple[Step, Verdict, Student]] = []
        for step in self.kata.steps[len(self.known) :]:
            if not (helped := self._helped()):
                verdict = self._alone(step)
            elif self._passes_alone(step):
                verdict = Verdict(StepResult(step.name, "passed"))
            else:
                yield Verdict(cut_short(step, Fault.UNJUDGED)), False
                verdict = self._carried(step, helped)
            self.known.append(verdict)
            yield verdict, True
            if verdict.result.status not in ("passed", "todo"):
                failed.append((step, verdict, helped or self.student))
        for step, verdict, student in failed:
            if suspects := self._suspects(step, verdict.result, student):
                yield replace(verdict, result=replace(verdict.result, suspects=suspects)), True

    def _helped(self) -> HelpedStudent | None:
        """The student with right values for the steps failed so far, if their code uses any."""
        failed = [v.result.name for v in self.known if not (v.result.passed or v.result.at_import)]
        used = [name for name in failed if re.search(rf"(?<!def )\b{name}\b", self.code)]
        if not (used and self.answers):
            return None
        parameters = {name: self.kata.parameters(self.kata.step(name)) for name in used}
        return HelpedStudent(self.student, parameters, self.answers.answer)

    def _alone(self, step: Step) -> Verdict:
        result = self._tested(step, self.student, [verdict.result for verdict in self.known])
        return Verdict(result, denied=self._denial(result))

    def _passes_alone(self, step: Step) -> bool:
        """In haste, after a loop that never ends: at worst, the step is then tested again."""
        stuck = any(verdict.result.status == "timeout" for verdict in self.known)
        student = Amended(self.student, {"seconds": step.seconds / HASTE} if stuck else {})
        with self._limited(step):
            return self.passed_before.passes(self.kata, step, student)
        return False

    def _carried(self, step: Step, helped: HelpedStudent) -> Verdict:
        mended = [StepResult(verdict.result.name, "passed") for verdict in self.known]
        result = self._tested(step, helped, mended)
        self.answered += [name for name in helped.asked if name not in self.answered]
        if result.passed:  # a cache of the student's may have spared it the asking
            given = helped.asked or list(self.answered)
            return Verdict(result, given) if given else self._alone(step)
        denied = self._denial(result)
        if not (helped.asked and self.withheld):
            return Verdict(result, helped.asked, denied)
        # An error's words may quote right values, unless it also comes without them.
        if result.fault is Fault.EXCEPTION and _same_error(
            result, (own := self._alone(step)).result
        ):
            return replace(
                own, result=replace(own.result, because=None, edge_only=result.edge_only)
            )
        return Verdict(result, helped.asked, denied.partition(":")[0])

    def _suspects(self, step: Step, result: StepResult, student: Student) -> list[Suspect]:
        with self._limited(step):
            unnamed = replace(result, mistake=None)  # a known mistake has its line too
            found = self.judge.locate(self.kata, student, unnamed, SEARCH_SECONDS, clock=self._cpu)
            return found.suspects
        return []

    def _cpu(self) -> float:
        return time.process_time() + self.student.seconds_used

    def _tested(self, step: Step, student: Student, earlier: list[StepResult]) -> StepResult:
        """A process that has seen private inputs or right values could print them at a failure."""
        secrets = self.kata.private_tests or (self.withheld and self.answered)
        if secrets and self.student.running:
            with self._limited(step):
                if self.passed_before.repeats(self.kata, step, student, []):
                    return StepResult(step.name, "passed")
            self.student.restart()
        with self._limited(step):
            result = self.passed_before.verdict(self.kata, step, student, earlier)
            if result.edge_only and not _shows_a_method(self.judge.trials[self.kata, step]):
                return replace(result, edge_only=False)
            return result
        return cut_short(step, Fault.UNJUDGED)

    def _denial(self, result: StepResult) -> str:
        return "" if result.passed or result.private else self.student.denied

    @contextmanager
    def _limited(self, step: Step) -> Iterator[None]:
        """Bounds the tests' own work, and gives it up at an error."""
        self.student.begin()
        _end_after(limits.judge_seconds(step.seconds))
        try:
            yield
        except Refusal:
            raise
        except Exception:  # no diagnosis expects every value that a student can forge
            pass
        finally:
            _end_after(0)
        if self.student.mishap:
            raise Refusal(MISHAP.format(error=self.student.mishap))
        if self.student.received > limits.LONGEST_REPLY / 100:
            clear_cache()  # or sympy would keep this student's large values in the next one's way
            self.student.received = 0


def _same_error(helped: StepResult, alone: StepResult) -> bool:
    return all(
        getattr(helped, part) == getattr(alone, part) for part in ("fault", "line", "inputs")
    )


def _shows_a_method(trials: list[Trial]) -> bool:
    """With no random case, a constant passes the first test: that earns no share of the points."""
    failed = [trial for trial in trials if trial.error]
    few = 2 * len(failed) <= len(trials) and not any(trial.private for trial in failed)
    return few or any(trial.drawn for trial in trials)


def _end_after(cpu_seconds: float) -> None:
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
