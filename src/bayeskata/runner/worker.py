"""A second process that stays warm between runs, and takes the fall when a student's code is fatal.

It needs no fork. This side imports neither pytest nor sympy; `server` is the other side.
"""

import json
import os
import re
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from tempfile import TemporaryFile
from typing import Any, Self

from bayeskata.course import Kata, Step
from bayeskata.language import Refusal, Text
from bayeskata.runner.faults import cut_short
from bayeskata.runner.results import StepResult


class Worker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._last_words = TemporaryFile(buffering=0)  # noqa: SIM115 (closed on exit)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()
        self._last_words.close()

    def run(self, kata: Kata) -> Iterator[StepResult]:
        """The verdict on each step, as soon as it is known."""
        steps = list(kata.steps)
        try:
            while steps:
                self._send({"kata": str(kata.folder), "steps": [step.name for step in steps]})
                while steps and (answer := self._receive()):
                    steps.pop(0)
                    yield StepResult.from_json(answer)
                if steps:
                    yield from self._post_mortem(kata, steps)
        finally:
            if steps:  # the caller gave up, and the next run must not read this one's verdicts
                self._stop()

    def _send(self, request: dict[str, Any]) -> None:
        if self._process is None or self._process.poll() is not None:
            self._start()
        assert self._process and self._process.stdin
        self._process.stdin.write(json.dumps(request).encode() + b"\n")
        self._process.stdin.flush()
        if self._receive() is None:  # it says that it is ready before it runs the student's code
            raise RuntimeError(self._stop())

    def _receive(self) -> dict[str, Any] | None:
        assert self._process and self._process.stdout
        line = self._process.stdout.readline()
        answer = json.loads(line) if line.endswith(b"\n") else None
        if answer and "refusal" in answer:
            raise Refusal(Text(**answer["refusal"]))
        return answer

    def _post_mortem(self, kata: Kata, steps: list[Step]) -> Iterator[StepResult]:
        """Take the step that was running off `steps`; all of them, if the file never loaded."""
        dump = self._stop()
        frames = re.findall(rf'{re.escape(kata.file.name)}", line (\d+) in (\S+)', dump)
        fault = "timeout" if "Timeout (" in dump else "crash"
        line = int(frames[0][0]) if frames else None
        for _ in range(len(steps) if frames and "_load\n" in dump else 1):
            yield cut_short(steps.pop(0), fault, line)

    def _start(self) -> None:
        self._stop()
        self._process = subprocess.Popen(
            # -P: a student's random.py in the current folder must not stand in for Python's.
            [sys.executable, "-P", "-m", "bayeskata.runner.server"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._last_words,
            env=os.environ | {"PYTHONOPTIMIZE": ""},
            start_new_session=True,
        )

    def _stop(self) -> str:
        """End the process and any that it started, and return what it wrote as it died."""
        if process := self._process:
            self._process = None
            with process:
                kill_group(process.pid)
        self._last_words.seek(0)
        words = self._last_words.read().decode(errors="replace")
        self._last_words.seek(0)
        self._last_words.truncate()
        return words.replace("\r", "")


def kill_group(leader: int) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            os.kill(leader, signal.SIGTERM)
        else:
            os.killpg(leader, signal.SIGKILL)
