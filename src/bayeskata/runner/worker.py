"""A second process that stays warm between runs, and takes the fall when a student's code is fatal.

This side imports neither pytest nor sympy; `server` is the other side.
"""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Self

from bayeskata.course import Kata, Step
from bayeskata.language import Refusal, Text
from bayeskata.runner.faults import cut_short
from bayeskata.runner.process import Child
from bayeskata.runner.results import Fault, StepResult

GLANCE_SECONDS = 0.01
# A search looks at its budget only between two edits, and sympy may never finish with one.
LONGEST_SEARCH, LONGEST_CANCELLING = 20, 1

CANNOT_START = Text(
    "bayeskata could not start the tests, and your file is not the cause:\n{cause}",
    "bayeskata n’a pas pu lancer les tests, et votre fichier n’y est pour rien :\n{cause}",
)


class Worker:
    def __init__(self) -> None:
        self._child = Child("bayeskata.runner.server")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._child.stop()

    def run(self, kata: Kata) -> Iterator[StepResult]:
        """The verdict on each step, as soon as it is known."""
        verdicts: list[StepResult] = []
        try:
            while left := kata.steps[len(verdicts) :]:
                for verdict in self._until_it_dies(kata, left, list(verdicts)):
                    verdicts.append(verdict)
                    yield verdict
        finally:
            if len(verdicts) < len(kata.steps):  # the next run must not read this one's verdicts
                self._child.stop()

    def locate(
        self, kata: Kata, verdict: StepResult, cancelled: Callable[[], object]
    ) -> StepResult:
        """A verdict of the latest run, with its faulty lines if they are found."""
        if verdict.passed or not self._child.running:
            return verdict
        self._child.send({"kata": str(kata.folder), "locate": verdict.to_json()})
        answer, deadline = None, time.monotonic() + LONGEST_SEARCH
        while time.monotonic() < deadline:
            with suppress(TimeoutError):
                answer = self._child.receive(GLANCE_SECONDS)
                break
            if cancelled():
                self._child.send({})
                deadline = min(deadline, time.monotonic() + LONGEST_CANCELLING)
        if answer is None:  # an edit was fatal, or endless
            self._child.stop()
        return StepResult.from_json(answer) if answer else verdict

    def _until_it_dies(
        self, kata: Kata, steps: tuple[Step, ...], earlier: list[StepResult]
    ) -> Iterator[StepResult]:
        names, known = [step.name for step in steps], [verdict.to_json() for verdict in earlier]
        self._child.send({"kata": str(kata.folder), "steps": names, "earlier": known})
        if self._child.receive() is None:  # it says that it is ready before it runs any of the file
            raise Refusal(CANNOT_START.format(cause=self._child.stop().last_words[-2000:]))
        for n in range(len(steps)):
            answer = self._child.receive()
            if answer is None:
                yield from self._post_mortem(kata, steps[n:], earlier)
                return
            earlier.append(StepResult.from_json(answer))
            yield earlier[-1]

    def _post_mortem(
        self, kata: Kata, steps: tuple[Step, ...], earlier: list[StepResult]
    ) -> list[StepResult]:
        """The verdict on the step that was running; on all of them, if the file never loaded."""
        dump = self._child.stop().last_words
        frames = re.findall(rf'[/\\]{re.escape(kata.file.name)}", line (\d+) in (\S+)', dump)
        if dump.startswith("Traceback"):  # the student's own exceptions never get this far
            cause = dump.strip().rpartition("\n")[2]
            return [cut_short(steps[0], Fault.BROKEN_TESTS, detail=cause)]
        if "Timeout (" in dump and "in _interruptible" not in dump and not frames:
            return [cut_short(steps[0], Fault.UNJUDGED)]
        fault = Fault.TIMEOUT if "Timeout (" in dump else Fault.CRASH
        line = int(frames[0][0]) if frames else None
        if frames and "_load\n" in dump:
            return [replace(cut_short(step, fault, line), at_import=True) for step in steps]
        running = {function for _, function in frames}
        because = next((v.name for v in earlier if v.name in running and v.fault is fault), None)
        return [
            replace(cut_short(steps[0], fault, line), because=because, only_because=bool(because))
        ]
