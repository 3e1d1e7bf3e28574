"""Where a student stands. Verdicts are kept, and worked out again once a file has changed."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zlib import crc32

from bayeskata.course import Kata, Step
from bayeskata.language import Refusal
from bayeskata.runner.faults import cut_short
from bayeskata.runner.results import Fault, KataResult, Status, StepResult
from bayeskata.runner.worker import Worker
from bayeskata.shapes import Key
from bayeskata.workspace import Workspace, find_workspace
from bayeskata.workspace.folder import FORMAT, HIDDEN, read_record, replace

Statuses = Mapping[str, Status]  # by step


_KEYS = {
    "digest": Key(list[int]),  # of the files that the rest is about
    "steps": Key(dict[str, Status]),
    "located": Key(dict[str, Any]),  # the verdicts whose faulty lines were looked for
    "failure_hints": Key(dict[str, int]),  # how many were given; these go when the file changes
    "hints": Key(dict[str, int]),
}


@dataclass(frozen=True)
class Progress:
    workspace: Workspace
    worker: Worker

    def run(self, kata: Kata) -> Iterator[StepResult]:
        """Run the tests, and remember the verdicts once they are all in."""
        digest, verdicts = _digest(kata), []
        for verdict in self.worker.run(kata):
            verdicts.append(verdict)
            yield verdict
        if any(verdict.fault is Fault.BROKEN_TESTS for verdict in verdicts):
            return  # which says nothing of the student's work
        if self._stored(kata).get("digest") != digest:
            self._store(kata, located={}, failure_hints={})
        self._store(kata, digest=digest, steps={v.name: v.status for v in verdicts})

    def check(self, kata: Kata) -> KataResult:
        return KataResult(kata.name, tuple(self.run(kata)))

    def locate(
        self, kata: Kata, verdict: StepResult, cancelled: Callable[[], object] = lambda: False
    ) -> StepResult:
        """A verdict of the run just made, with its faulty lines."""
        verdict = self.worker.locate(kata, verdict, cancelled)
        if not cancelled() and (stored := self._current(kata)):
            self._store(kata, located=stored.get("located", {}) | {verdict.name: verdict.to_json()})
        return verdict

    def diagnosis(self, kata: Kata, step: Step) -> StepResult:
        """The verdict on a step as the file stands, with its faulty lines."""
        with suppress(KeyError, Refusal):
            return StepResult.from_json(self._current(kata)["located"][step.name])
        if self._is_unbegun(kata):
            return cut_short(step, Fault.TODO)
        return self.locate(kata, self.check(kata).step(step.name))

    def statuses(self, kata: Kata) -> Statuses:
        stored = self._current(kata).get("steps", {})
        if stored.keys() == {step.name for step in kata.steps}:
            return dict(stored)
        if self._is_unbegun(kata):
            return {step.name: "todo" for step in kata.steps}
        return self.check(kata).statuses

    def current(self, name: str | None = None) -> Kata | None:
        """The kata named, or else the first that is unsolved."""
        if name:
            return self.workspace.course.kata(name)
        katas = self.workspace.course.katas
        return next((kata for kata in katas if not solved(kata, self.statuses(kata))), None)

    def next_hint(self, kata: Kata, step: Step, about_the_failure: int) -> list[int]:
        """Uncover one more hint, and return the ranks of those to show: the new one is last.

        The first few are about the failure at hand, and the rest are the step's own.
        """
        stored = self._stored(kata)
        first, own = (stored.get(key, {}).get(step.name, 0) for key in ("failure_hints", "hints"))
        fresh = first < about_the_failure
        first = max(0, min(first + 1, about_the_failure))
        own = max(0, min(own + (not fresh), len(step.hints)))
        self._store(
            kata,
            failure_hints=stored.get("failure_hints", {}) | {step.name: first},
            hints=stored.get("hints", {}) | {step.name: own},
        )
        return [*range(first), *range(about_the_failure, about_the_failure + own * (not fresh))]

    def _is_unbegun(self, kata: Kata) -> bool:
        return kata.file.exists() and self.workspace.is_unbegun(kata)

    def _current(self, kata: Kata) -> dict[str, Any]:
        """The record, unless a file has changed since."""
        stored = self._stored(kata)
        return stored if stored.get("digest") == _digest(kata) else {}

    def _file(self, kata: Kata) -> Path:
        return self.workspace.root / HIDDEN / "progress" / f"{kata.name}.json"

    def _stored(self, kata: Kata) -> dict[str, Any]:
        with suppress(Refusal):  # a damaged record is worked out again from the student's file
            return read_record(self._file(kata), _KEYS)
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


def step_at_hand(kata: Kata, statuses: Statuses) -> Step | None:
    """The first step that was tried and fails, or else the next one to write."""
    tried = {name: status for name, status in statuses.items() if status != "todo"}
    return next_step(kata, tried) or next_step(kata, statuses)


def _digest(kata: Kata) -> list[int]:
    files = (kata.file, kata.test_file, kata.folder / "kata.toml")
    return [crc32(_content(path)) for path in files]


def _content(path: Path) -> bytes:
    with suppress(OSError):
        return path.read_bytes()
    return b""
