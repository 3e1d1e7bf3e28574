"""Trying edits of a student's own code against the tests that it fails."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pytest

from bayeskata.runner.additions import PRELUDE
from bayeskata.runner.attempt import HASTE, MOST_LINES_TRACED, Amended, Attempt
from bayeskata.runner.budget import Budget
from bayeskata.runner.codec import Json
from bayeskata.runner.edits import Edit, Rule, Site, lines_of
from bayeskata.runner.gate import Call, Gate, Trial
from bayeskata.runner.results import Fault
from bayeskata.runner.sorts import Senseless, sort_of
from bayeskata.runner.student import Reply, Student
from bayeskata.shapes import fits

# An edit may run this many times the lines that the student's code ran, and these few more.
LEEWAY, SPARE_LINES = 4, 600
MOST_CALLS_COMPARED = 4
LONGEST_ANSWER = 100_000  # characters
_BUILDS_DATA = ("Rational", "Fraction", "Integer", "set", "dict", "list", "tuple", "defaultdict")

Edits = tuple[Edit, ...]


@dataclass(frozen=True)
class Outcome:
    """What some edits do to one test."""

    edits: Edits
    answers: list[Json] | None  # to the calls that it made before; None if one gives a fault
    passes: bool


class Search:
    def __init__(self, attempt: Attempt, budget: Budget) -> None:
        self.attempt, self._budget = attempt, budget
        self._program = attempt.listing.program
        own = {attempt.listing.definitions[name] for name in attempt.own_definitions}
        self.definitions = [n for n in self._program.tree.body if n in own and _can_run_again(n)]
        self._texts = {node: self._text(node, ()) for node in self.definitions}
        self.failing = sorted(attempt.failed, key=self._cost)
        self.probe = self.failing[0]  # every edit meets it first
        self.others = [trial for trial in attempt.trials if not (trial.error and trial.calls)]
        self._order = [*self.failing[1:], *self.others]
        self._failures: set[tuple[int, str]] = set()
        self._tried: set[object] = set()
        self.outcomes: list[Outcome] = []  # of single edits, on the probe

    def is_ordinary(self, trial: Trial) -> bool:
        return trial.drawn or trial is self.attempt.trials[0]

    def _cost(self, trial: Trial) -> tuple[bool, bool, int]:
        """An edge case is cheap, but too many edits pass it."""
        size = sum(len(str(call.args)) for call in trial.calls)
        return trial.wanted_a_refusal, not self.is_ordinary(trial), size

    @cached_property
    def traces(self) -> list[Reply]:
        return [self.attempt.traced(call) for call in self.probe.calls[-MOST_CALLS_COMPARED:]]

    @cached_property
    def lines_run(self) -> set[int]:
        ran = {
            n for trace in self.traces if fits(trace.get("ran"), list[int]) for n in trace["ran"]
        }
        data = [node for node in self.definitions if not isinstance(node, ast.FunctionDef)]
        return ran and ran | {n for node in data for n in lines_of(node)}

    @cached_property
    def _sorts(self) -> dict[str, dict[str, str]]:
        sorts = self.traces[-1].get("sorts")
        return dict(sorts) if sorts and fits(sorts, dict[str, dict[str, str]]) else {}

    @cached_property
    def _most_lines(self) -> int:
        counts = (trace.get("count") for trace in self.traces if "fault" not in trace)
        return (
            LEEWAY * max((n for n in counts if type(n) is int), default=SPARE_LINES) + SPARE_LINES
        )

    def edits(self, rules: Sequence[Rule]) -> tuple[list[Edit], list[Edit]]:
        """Those worth a try: the ones that keep the sort of each value, and the others."""
        found: tuple[list[Edit], list[Edit]] = [], []
        step_first = sorted(
            self.definitions, key=lambda node: getattr(node, "name", "") != self.attempt.step.name
        )
        for edit in self._program.edits(rules, step_first, self._is_run):
            self._budget.check()
            with suppress(Senseless):
                found[self._recasts(edit)].append(edit)
        return found

    def repairs(self, candidates: Iterable[Edits]) -> Iterator[Edits]:
        """Those that pass every test: one for each set of lines and kinds."""
        found = set()
        for edits in candidates:
            place = frozenset((edit.line, edit.kind) for edit in edits)
            texts = frozenset(edit.splice for edit in edits)
            if place not in found and texts not in self._tried:
                self._tried.add(texts)
                outcome = self.outcome(edits, self.probe, self._most_lines)
                self.outcomes += [outcome] * (len(edits) == 1)
                if outcome.passes and self._passes_the_rest(edits):
                    found.add(place)
                    yield edits

    def passes_all(self, *extra: ast.stmt) -> bool:
        """With no edit, from a fresh start, and with these definitions run last."""
        student = self._patched((), MOST_LINES_TRACED, extra)
        return all(self._passes(trial, student, []) for trial in [self.probe, *self._order])

    def outcome(self, edits: Edits, trial: Trial, most_lines: int = MOST_LINES_TRACED) -> Outcome:
        """Most edits give a fault, or a result that has failed before: the test need not run."""
        self._budget.check()
        student, answers = self._patched(edits, most_lines), []
        for call in trial.calls if len(trial.calls) <= MOST_CALLS_COMPARED else ():
            reply = student.call({"function": self.attempt.step.name, "args": call.args})
            if "value" not in reply and reply.get("fault") != Fault.REFUSED:
                return Outcome(edits, None, False)
            answers.append(reply.get("value"))
        key = id(trial), str(answers)
        if key in self._failures or len(key[1]) > LONGEST_ANSWER:
            return Outcome(edits, answers, False)
        calls: list[Call] = []
        passes = self._passes(trial, student, calls)
        if not passes and 0 < len(calls) <= len(answers):
            self._failures.add(key)
        return Outcome(edits, answers, passes)

    def _passes(
        self, trial: Trial, student: Student, calls: list[Call], seed: str | None = None
    ) -> bool:
        self._budget.check()
        try:
            trial.again(Gate(student, self.attempt.step, calls), seed)
        except (Exception, pytest.fail.Exception):
            return False
        return True

    def _passes_the_rest(self, edits: Edits) -> bool:
        student = self._patched(edits, MOST_LINES_TRACED)
        for n, trial in enumerate(self._order):
            if not self._passes(trial, student, []):
                self._order.insert(0, self._order.pop(n))  # it may well stop the next edit too
                return False
        # Among thousands of edits, some pass by luck.
        drawn = [trial for trial in self.attempt.trials if trial.drawn]
        return all(self._passes(trial, student, [], "another seed") for trial in drawn)

    def _patched(self, edits: Edits, most_lines: int, extra: Sequence[ast.stmt] = ()) -> Student:
        texts = self._texts | {
            edit.definition: self._text(edit.definition, edits) for edit in edits
        }
        patch = [PRELUDE, *texts.values(), *(self._text(node, ()) for node in extra)]
        fields: dict[str, Any] = {"patch": patch, "trace": most_lines}
        return Amended(
            self.attempt.student, fields | {"seconds": self.attempt.step.seconds / HASTE}
        )

    def _text(self, definition: ast.stmt, edits: Edits) -> str:
        inside = [edit for edit in edits if edit.definition is definition]
        return self._program.edited(inside, *self._program.extent(definition))

    def _is_run(self, site: Site) -> bool:
        """An edit of a line that the failing call never reaches cannot mend it."""
        lines = range(site.node.lineno - 1, site.node.end_lineno + 1)
        return not (self.lines_run and self.lines_run.isdisjoint(lines))

    def _recasts(self, edit: Edit) -> bool:
        known = self._sorts.get("", {}) | self._sorts.get(edit.function, {})
        new = sort_of(edit.change.new, known)
        try:
            old = sort_of(edit.change.old[0], known)
        except Senseless:  # which may be the very fault
            return False
        return bool(old and new and old[0] != new[0])


def _can_run_again(definition: ast.stmt) -> bool:
    """A function, or a variable that is only data: each try gets a fresh one."""
    calls = (node.func for node in ast.walk(definition) if isinstance(node, ast.Call))
    return isinstance(definition, ast.FunctionDef) or all(
        getattr(called, "id", "") in _BUILDS_DATA for called in calls
    )
