"""Trying edits of a student's own code against the tests that it fails."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import pytest

from bayeskata.runner.attempt import ENDLESS, HASTE, Amended, Attempt, lines_run
from bayeskata.runner.budget import Budget
from bayeskata.runner.codec import Json
from bayeskata.runner.edits import Edit, lines_of
from bayeskata.runner.gate import Gate, Trial
from bayeskata.runner.rules.parts import PRELUDE
from bayeskata.runner.student import Reply, Student
from bayeskata.shapes import fits

# On the probe, an edit may make this many times the student's passes, and these few more.
LEEWAY, SPARE = 4, 300
MOST_PASSES = 100_000
MOST_CALLS_TRACED = 4
LONGEST_ANSWER = 100_000  # characters
_BUILDS_DATA = ("Rational", "Fraction", "Integer", "set", "dict", "list", "tuple", "defaultdict")

Edits = tuple[Edit, ...]
Answers = tuple[str, ...]


@dataclass
class Outcome:
    """What a test asked of some edited code, and what it heard."""

    trial: Trial
    student: Student
    asked: list[list[Json]] = field(default_factory=list)
    replies: list[Reply] = field(default_factory=list)
    answers: Answers = ()
    passes: bool = False

    def ask(self, request: dict[str, Json]) -> Reply:
        reply = self.student.call(request)
        answer = str(reply.get("value", reply.get("fault")))
        self.asked.append(request["args"])
        self.replies.append(reply if len(answer) <= LONGEST_ANSWER else {"fault": "too-large"})
        self.answers += (answer[:LONGEST_ANSWER],)
        return self.replies[-1]


class _Resumed:
    """A student who is not asked again what an outcome holds already."""

    def __init__(self, outcome: Outcome) -> None:
        self._outcome = outcome
        self._known = zip(list(outcome.asked), outcome.replies, strict=False)

    def call(self, request: dict[str, Json], /) -> Reply:
        args, reply = next(self._known, (None, {}))
        return reply if args == request["args"] else self._outcome.ask(request)


class Search:
    def __init__(self, attempt: Attempt, budget: Budget) -> None:
        self.attempt, self._budget = attempt, budget
        self._program = attempt.listing.program
        # A sound function is patched in too: it may never end on what an edit hands it.
        used = {attempt.listing.definitions[n] for n in attempt.listing.reached(attempt.step.name)}
        again = (n for n in self._program.tree.body if n in used and _can_run_again(n))
        self._texts = {node: self._program.bare(node, ()) for node in again}
        self.definitions = [node for node in self._texts if node in attempt.own_code]
        self.failing = sorted(attempt.failed, key=self._cost)
        self.probe = self.failing[0]  # every edit meets it first
        self.others = [trial for trial in attempt.trials if not (trial.error and trial.calls)]
        # Among thousands of edits, some pass by luck: hence more random cases.
        self._tests: list[tuple[Trial, str | None]] = [
            *((trial, None) for trial in (*self.failing, *self.others)),
            *((trial, "another seed") for trial in attempt.trials if trial.drawn),
        ]
        # What each test does after each run of answers: its next call, or whether it passes.
        self._sequels: dict[tuple[Trial, str | None, Answers], list[Json] | bool] = {}

    def _cost(self, trial: Trial) -> tuple[bool, bool, int]:
        """An edge case is cheap, but too many edits pass it."""
        ordinary = trial.drawn or trial is self.attempt.trials[0]
        size = sum(len(str(call.args)) for call in trial.calls)
        return trial.wanted_a_refusal, not ordinary, size

    @cached_property
    def _traces(self) -> list[Reply]:
        return [self.attempt.traced(call) for call in self.probe.calls[-MOST_CALLS_TRACED:]]

    @cached_property
    def sorts(self) -> dict[str, dict[str, str]]:
        sorts = self._traces[-1].get("sorts")
        return dict(sorts) if sorts and fits(sorts, dict[str, dict[str, str]]) else {}

    @cached_property
    def _lines_run(self) -> set[int]:
        ran = {n for trace in self._traces for n in lines_run(trace)}
        data = [node for node in self.definitions if not isinstance(node, ast.FunctionDef)]
        return ran and ran | {n for node in data for n in lines_of(node)}

    @cached_property
    def unedited(self) -> Outcome:
        endless = self.probe.calls[-1].fault in ENDLESS
        return self._outcome(self._patched((), SPARE if endless else MOST_PASSES), self.probe)

    @cached_property
    def _most_passes(self) -> int:
        counts = (reply.get("count") for reply in self.unedited.replies if "fault" not in reply)
        return LEEWAY * max((n for n in counts if type(n) is int), default=SPARE) + SPARE

    def reaches(self, edit: Edit) -> bool:
        """An edit of a line that the probe never runs cannot mend it."""
        lines = range(edit.change.old[0].lineno - 1, edit.change.old[-1].end_lineno + 1)
        return not (self._lines_run and self._lines_run.isdisjoint(lines))

    def failure(self, edits: Edits, first: Trial, *extra: ast.stmt) -> Outcome | None:
        """The first test that fails after these edits, with these definitions run last."""
        if not (outcome := self.outcome(edits, first, extra=extra)).passes:
            return outcome
        for n, (trial, seed) in enumerate(self._tests):
            if (trial, seed) == (first, None):
                continue
            if not (outcome := self.outcome(edits, trial, seed, extra)).passes:
                if not seed:  # it may well stop the next edit too
                    self._tests.insert(0, self._tests.pop(n))
                return outcome
        return None

    def outcome(
        self, edits: Edits, trial: Trial, seed: str | None = None, extra: Sequence[ast.stmt] = ()
    ) -> Outcome:
        hasty = edits and trial is self.probe and not seed
        student = self._patched(edits, self._most_passes if hasty else MOST_PASSES, extra)
        return self._outcome(student, trial, seed)

    def _outcome(self, student: Student, trial: Trial, seed: str | None = None) -> Outcome:
        """Most edits give answers that the test has heard before, and then it need not run."""
        self._budget.check()
        outcome = Outcome(trial, student)
        while isinstance(sequel := self._sequels.get((trial, seed, outcome.answers)), list):
            outcome.ask({"function": self.attempt.step.name, "args": sequel})
        outcome.passes = self._run(outcome, seed) if sequel is None else sequel
        return outcome

    def _run(self, outcome: Outcome, seed: str | None) -> bool:
        try:
            outcome.trial.again(Gate(_Resumed(outcome), self.attempt.step, []), seed)
            passes = True
        except (Exception, pytest.fail.Exception):
            passes = False
        for n, args in enumerate(outcome.asked):
            self._sequels[outcome.trial, seed, outcome.answers[:n]] = args
        self._sequels[outcome.trial, seed, outcome.answers] = passes
        return passes

    def _patched(self, edits: Edits, most_passes: int, extra: Sequence[ast.stmt] = ()) -> Student:
        texts = self._texts | {e.definition: self._program.bare(e.definition, edits) for e in edits}
        patch = [PRELUDE, *texts.values(), *(self._program.bare(node, ()) for node in extra)]
        fields: dict[str, Any] = {"patch": patch, "passes": most_passes}
        return Amended(
            self.attempt.student, fields | {"seconds": self.attempt.step.seconds / HASTE}
        )


def _can_run_again(definition: ast.stmt) -> bool:
    """A function, or a variable that is only data: each try gets a fresh one."""
    calls = (node.func for node in ast.walk(definition) if isinstance(node, ast.Call))
    return isinstance(definition, ast.FunctionDef) or all(
        getattr(called, "id", "") in _BUILDS_DATA for called in calls
    )
