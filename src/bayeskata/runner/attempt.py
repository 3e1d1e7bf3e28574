"""A student's go at one step: its tests as they ran, and the code that they ran on."""

import ast
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

import pytest

from bayeskata.course import Kata, Step
from bayeskata.runner import patterns
from bayeskata.runner.codec import Json
from bayeskata.runner.gate import Call, Gate, Trial
from bayeskata.runner.listing import Listing
from bayeskata.runner.results import Fault, StepResult
from bayeskata.runner.student import Reply, Student
from bayeskata.shapes import fits

HASTE = 10  # what divides the time limit of a call that is likely to run past it
MORE_SEEDS = 5
MOST_LINES_TRACED, FEW_LINES = 100_000, 300

ENDLESS = (Fault.TIMEOUT, Fault.MEMORY, Fault.CRASH)
RAISED = (Fault.EXCEPTION, Fault.REFUSED)
# These would be the same on any input.
OF_THE_CODE = (Fault.TODO, Fault.MISSING, Fault.SIGNATURE, Fault.INPUT, Fault.EXIT)
# These start on one line, and show only once the function has ended.
SPREADING = (Fault.FLOAT, Fault.FLOAT_INSIDE, Fault.NAN, Fault.ZOO, Fault.MUTATED)


def hopeless(trials: Sequence[Trial]) -> bool:
    """Whether running the step's other tests would only repeat the last failure."""
    call = trials[-1].calls[-1] if trials and trials[-1].calls else None
    return bool(call and (call.at_import or call.fault in (*ENDLESS, *OF_THE_CODE)))


def lines_run(trace: Reply) -> set[int]:
    return set(trace["ran"]) if fits(trace.get("ran"), list[int]) else set()


@dataclass(frozen=True)
class Amended:
    """A student whose every request has these fields too."""

    student: Student
    fields: Mapping[str, Json]

    def call(self, request: dict[str, Json], /) -> Reply:
        return self.student.call({**request, **self.fields})


@dataclass
class Attempt:
    kata: Kata
    step: Step
    student: Student
    trials: Sequence[Trial]  # the first is the lesson's case
    earlier: Mapping[str, StepResult] = field(default_factory=dict)

    @cached_property
    def listing(self) -> Listing:
        return Listing.of(self.student, self.step)

    @cached_property
    def calls(self) -> list[str]:
        reached = self.listing.reached(self.step.name)[1:]
        return [step.name for step in self.kata.steps if step.name in reached]

    @cached_property
    def as_tested(self) -> Student:
        """A loop in an early step costs its time limit once, not for each step that calls it."""
        stuck = {name for name, verdict in self.earlier.items() if verdict.fault is Fault.TIMEOUT}
        if stuck and stuck & set(self.calls):
            return Amended(self.student, {"seconds": self.step.seconds / HASTE})
        return self.student

    @property
    def passed_steps(self) -> list[str]:
        return [name for name, verdict in self.earlier.items() if verdict.passed]

    @property
    def failing_step_called(self) -> str | None:
        failing = self.earlier.keys() - self.passed_steps
        return next((name for name in self.calls if name in failing), None) if failing else None

    @cached_property
    def own_definitions(self) -> list[str]:
        """Those that the step rests on, but for the given ones and those of a passing step."""
        listing, name = self.listing, self.step.name
        sound = {used for step in self.passed_steps for used in listing.reached(step)}
        sound |= {helper for helper in self.kata.manifest.given if self._is_as_given(helper)}
        return listing.reached(name, but=sound - {name})

    @cached_property
    def own_code(self) -> list[ast.stmt]:
        return [self.listing.definitions[name] for name in self.own_definitions]

    @cached_property
    def recognised(self) -> list[patterns.Found]:
        return list(patterns.recognised(self.listing.program, self.own_code))

    def _is_as_given(self, helper: str) -> bool:
        theirs = self.listing.code([helper])
        with suppress(OSError, ValueError):
            return theirs == Listing(self.kata.stub.read_text("utf-8-sig")).code([helper])
        return False

    @property
    def failed(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.error and trial.calls]

    def traced(self, call: Call) -> Reply:
        endless = call.fault in (*ENDLESS, Fault.RECURSION)
        request = {"function": self.step.name, "args": call.args, "seconds": self.step.seconds}
        return self.student.call(request | {"trace": FEW_LINES if endless else MOST_LINES_TRACED})

    def calls_on_other_seeds(self) -> list[Call]:
        calls: list[Call] = []
        for trial in (trial for trial in self.trials if trial.drawn):
            for seed in range(MORE_SEEDS):
                if not any(call.fault in ENDLESS for call in calls):
                    with suppress(Exception, pytest.fail.Exception):
                        trial.again(Gate(self.student, self.step, calls), f"more {seed}")
        return calls
