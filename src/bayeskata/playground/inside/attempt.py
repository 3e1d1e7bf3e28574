"""The worker's side: the runner, with the alarm that a browser allows.

request  {"kata": name, "source": text, "verdicts": [those already known],
          "lost": null, or {"fault": kind, "loading": bool} if the last worker had to be ended}
news     {"verdicts": [...], "views": {language: {"report": html, "progress": {...}}}}
"""

import gc
import json
import signal
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from bayeskata.course import Course, Kata, Step
from bayeskata.language import LANGUAGES, speaking
from bayeskata.playground.inside.report import Verdicts, progress, report
from bayeskata.runner.alarm import ring
from bayeskata.runner.faults import cut_short
from bayeskata.runner.results import StepResult
from bayeskata.runner.session import Judge, in_session
from bayeskata.runner.student import LocalStudent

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


class Bench:
    """`wind(signal, seconds, loading)` has the worker raise a signal then; 0 s calls it off."""

    def __init__(self, root: str, wind: Callable[[int, float, bool], None]) -> None:
        factor = slowness()
        self._katas = {k.name: PatientKata(k.folder, factor) for k in Course(Path(root)).katas}
        self._wind = wind
        signal.signal(signal.SIGALRM, ring)
        gc.freeze()  # sympy's objects are here to stay: sweeping them would delay a verdict

    def run(self, message: str, tell: Callable[[str], None]) -> None:
        """Tell the news as each verdict comes."""
        request = json.loads(message)
        kata = self._katas[request["kata"]]
        verdicts = {data["name"]: StepResult.from_json(data) for data in request["verdicts"]}

        def left() -> list[Step]:
            return [step for step in kata.steps if not step.pandas and step.name not in verdicts]

        def alarm(seconds: float) -> None:
            self._wind(int(signal.SIGALRM), seconds, student.loading)

        def work(judge: Judge) -> None:
            for verdict in judge.run(kata, student, steps=[step.name for step in left()]):
                verdicts[verdict.name] = verdict
                tell(_news(kata, verdicts))

        if request["lost"]:
            verdicts |= _post_mortem(left(), **request["lost"])
            tell(_news(kata, verdicts))
        student = LocalStudent(kata.file, alarm, request["source"].encode(errors="replace"))
        in_session([kata], work)


def _post_mortem(steps: list[Step], fault: str, loading: bool) -> Iterator[tuple[str, StepResult]]:
    """The step that was running; all of them, if the file never loaded."""
    for step in steps if loading else steps[:1]:
        yield step.name, cut_short(step, fault)


def _news(kata: Kata, verdicts: Verdicts) -> str:
    views: dict[str, Any] = {}
    for lang in LANGUAGES:  # both, so that a verdict outlasts a change of language
        with speaking(lang):
            views[lang] = {"report": report(kata, verdicts), "progress": progress(kata, verdicts)}
    return json.dumps({"verdicts": [v.to_json() for v in verdicts.values()], "views": views})
