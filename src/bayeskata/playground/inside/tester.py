"""The runner, with the alarm that a browser allows.

news  {"verdicts": {step: verdict}, "whole": whether no step is left, "tests": their version,
       "views": {language: {"progress": {...}, "steps": {step: {...}}}}}
"""

import gc
import json
import signal
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from sympy import Rational, Symbol, solve

from bayeskata.course import Course, Kata, Step
from bayeskata.language import LANGUAGES, speaking
from bayeskata.playground.inside.jobs import Tell, Wind
from bayeskata.playground.inside.report import progress, step_view
from bayeskata.runner.alarm import ring
from bayeskata.runner.faults import cut_short
from bayeskata.runner.results import StepResult
from bayeskata.runner.session import Judge, in_session
from bayeskata.runner.student import LocalStudent

SEARCH_SECONDS = 2.5
LAPTOP_SECONDS = 0.01  # what the yardstick takes outside a browser, on an ordinary laptop
LEAST_SLOWNESS, MOST_SLOWNESS = 2, 10


def slowness() -> int:
    """How many times longer than a laptop this device may take."""
    timings = []
    for _ in range(3):
        start = time.perf_counter()
        sum(n * n % 7 for n in range(100_000))
        timings.append(time.perf_counter() - start)
    return min(max(round(min(timings) / LAPTOP_SECONDS), LEAST_SLOWNESS), MOST_SLOWNESS)


@dataclass(frozen=True)
class PatientKata(Kata):
    slowness: int

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return tuple(replace(s, seconds=s.seconds * self.slowness) for s in self.manifest.steps)


class Tester:
    def __init__(self, root: Path, wind: Wind) -> None:
        factor = slowness()
        self._katas = {k.name: PatientKata(k.folder, factor) for k in Course(root).katas}
        self._versions = json.loads((root / "tests.json").read_bytes())
        self._wind = wind
        self._warm: set[str] = set()
        signal.signal(signal.SIGALRM, ring)
        gc.freeze()  # sympy's objects are here to stay: sweeping them would delay a verdict

    def rehearse(self, kata: str) -> None:
        """Do now what only a first run would, on wrong answers: the student's code is not run."""
        if not self._warm:
            x = Symbol("x")
            solve(x / (x / 3 + (1 - x) / 7) - Rational(1, 2))  # it imports much of sympy
        if kata in self._katas and kata not in self._warm:
            wrong = "".join(f"def {step.name}(*_): return 0\n" for step in self._katas[kata].steps)
            self.test(lambda _: None, kata, wrong, {})

    def test(
        self,
        tell: Tell,
        kata: str,
        source: str,
        verdicts: dict[str, Any],
        lost: dict[str, Any] | None = None,
        search: str | None = None,
    ) -> None:
        """Judge the steps that have no verdict yet, then look for faulty lines from step `search`.

        `lost` says how the last worker ended, if it had to be: {"fault": kind, "loading": bool}.
        """
        if kata not in self._katas:
            return
        self._warm.add(kata)
        known = {name: StepResult.from_json(data) for name, data in verdicts.items()}
        run = Run(self._katas[kata], self._versions[kata], known, tell)

        def alarm(seconds: float) -> None:
            self._wind(int(signal.SIGALRM), seconds, student.loading)

        def work(judge: Judge) -> None:
            judged = list(run.judge(judge, student))
            if search:
                run.search(judge, student, sorted(judged, key=lambda v: v.name != search))

        if lost:
            run.record_loss(**lost)
        student = LocalStudent(run.kata.file, alarm, source.encode(errors="replace"))
        in_session([run.kata], work)


@dataclass
class Run:
    """One run of a kata's tests, which tells the page of each verdict."""

    kata: Kata
    tests: str
    verdicts: dict[str, StepResult]
    tell: Tell

    @property
    def left(self) -> list[Step]:
        return [s for s in self.kata.steps if not s.pandas and s.name not in self.verdicts]

    def record_loss(self, fault: str, loading: bool) -> None:
        """It costs the step that was running; all of them, if the file never loaded."""
        for step in self.left if loading else self.left[:1]:
            self._record(replace(cut_short(step, fault), at_import=loading))

    def judge(self, judge: Judge, student: LocalStudent) -> Iterator[StepResult]:
        steps, earlier = [step.name for step in self.left], list(self.verdicts.values())
        for verdict in judge.run(self.kata, student, steps=steps, earlier=earlier):
            self._record(verdict)
            yield verdict

    def search(self, judge: Judge, student: LocalStudent, verdicts: list[StepResult]) -> None:
        for verdict in verdicts:
            located = judge.locate(
                self.kata, student, verdict, SEARCH_SECONDS, clock=time.monotonic
            )
            if located != verdict:
                self._record(located)
            if not located.passed:
                self._record(located, leads=True)

    def _record(self, verdict: StepResult, leads: bool = False) -> None:
        self.verdicts[verdict.name] = verdict
        views = {}
        for lang in LANGUAGES:  # both, so that a verdict outlasts a change of language
            with speaking(lang):
                view = step_view(self.kata, self.kata.step(verdict.name), verdict, leads)
                views[lang] = {
                    "progress": progress(self.kata, self.verdicts),
                    "steps": {verdict.name: view},
                }
        news = {"verdicts": {verdict.name: verdict.to_json()}, "whole": not self.left}
        self.tell(news | {"tests": self.tests, "views": views})
