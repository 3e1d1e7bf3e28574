"""Where a student stands. Verdicts are kept, and worked out again once a file has changed."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zlib import crc32

from bayeskata.course import Kata, Step
from bayeskata.language import Refusal
from bayeskata.runner.results import KataResult, Status, StepResult
from bayeskata.runner.worker import Worker
from bayeskata.workspace import Workspace, find_workspace
from bayeskata.workspace.folder import FORMAT, HIDDEN, read_record, replace

Statuses = Mapping[str, Status]  # by step


@dataclass(frozen=True)
class Progress:
    workspace: Workspace
    worker: Worker

    def run(self, kata: Kata) -> Iterator[StepResult]:
        """Run the tests, and remember the verdicts once they are all in."""
        digest, statuses = _digest(kata), {}
        for result in self.worker.run(kata):
            statuses[result.name] = result.status
            yield result
        self._store(kata, digest=digest, steps=statuses)

    def check(self, kata: Kata) -> KataResult:
        return KataResult(kata.name, tuple(self.run(kata)))

    def statuses(self, kata: Kata) -> Statuses:
        stored = self._stored(kata)
        if stored.get("digest") == _digest(kata):
            return stored["steps"]
        if kata.stub != kata.file and _content(kata.file) == self.workspace.fresh_stub(kata):
            return {step.name: "todo" for step in kata.steps}
        return self.check(kata).statuses

    def current(self, name: str | None = None) -> Kata | None:
        """The kata named, or else the first that is unsolved."""
        if name:
            return self.workspace.course.kata(name)
        katas = self.workspace.course.katas
        return next((kata for kata in katas if not solved(kata, self.statuses(kata))), None)

    def next_hint(self, kata: Kata, step: Step) -> int:
        """How many of the step's hints are now uncovered: one more than before."""
        hints = self._stored(kata).get("hints", {})
        hints[step.name] = min(hints.get(step.name, 0) + 1, len(step.hints))
        self._store(kata, hints=hints)
        return hints[step.name]

    def _file(self, kata: Kata) -> Path:
        return self.workspace.root / HIDDEN / "progress" / f"{kata.name}.json"

    def _stored(self, kata: Kata) -> dict[str, Any]:
        with suppress(Refusal):  # a damaged record is worked out again from the student's file
            return read_record(self._file(kata))
        return {}

    def _store(self, kata: Kata, **changes: Any) -> None:
        record = self._stored(kata) | changes | {"format": FORMAT}
        with suppress(OSError):  # a read-only folder can still be checked
            replace(self._file(kata), json.dumps(record).encode())


@contextmanager
def open_progress() -> Iterator[Progress]:
    """The progress of the workspace that holds the current folder."""
    with Worker() as worker:
        yield Progress(find_workspace(), worker)


def solved(kata: Kata, statuses: Statuses) -> bool:
    """Every step passes, except optional ones that were never started."""
    step = next_step(kata, statuses)
    return step is None or (step.optional and statuses[step.name] == "todo")


def next_step(kata: Kata, statuses: Statuses) -> Step | None:
    """The first step that does not pass. An optional one that was never started comes last."""
    unsolved = [step for step in kata.steps if statuses.get(step.name, "passed") != "passed"]
    return min(unsolved, key=lambda s: s.optional and statuses[s.name] == "todo", default=None)


def _digest(kata: Kata) -> list[int]:
    files = (kata.file, kata.test_file, kata.folder / "kata.toml")
    return [crc32(_content(path)) for path in files]


def _content(path: Path) -> bytes:
    with suppress(OSError):
        return path.read_bytes()
    return b""
