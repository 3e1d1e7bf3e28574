"""A student for the gate to call, whose code runs in another process. No reply is trusted."""

import json
import threading
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import Self

from bayeskata.grading.sandbox import limits
from bayeskata.grading.sandbox.processes import Launcher, Process
from bayeskata.runner.codec import Json
from bayeskata.runner.student import Reply

TICK_SECONDS = 0.05


@dataclass
class _Budget:
    """What one step has taken. Time goes by ticks, so that a suspended laptop takes none."""

    step: str
    seconds: float
    used: float = 0  # running or asleep
    wall: float = 0
    asleep: float = 0  # during the call under way

    @property
    def spent(self) -> bool:
        return (
            self.used > limits.step_seconds(self.seconds)
            or self.wall > limits.wall_seconds(self.seconds)
            or self.asleep > self.seconds + limits.GRACE_SECONDS
        )


class RemoteStudent:
    """A step that ends the process is lost; the next step gets a new one."""

    def __init__(self, launcher: Launcher, name: str, source: bytes) -> None:
        self._launcher, self._name, self._source = launcher, name, source
        self._running = ExitStack()
        self._process: Process | None = None
        self._budget = _Budget("", 0)
        self._calling = False
        self._stopped_for: str | None = None
        self._lost: Reply | None = None
        self.received = 0  # bytes
        self.mishap: Exception | None = None  # of the machine's making: no verdict can stand

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._running.close()

    def call(self, request: dict[str, Json], /) -> Reply:
        try:
            return self._call(request)
        except (OSError, ValueError) as error:  # a test would take it for the student's failure
            self.mishap = error
            raise

    def _call(self, request: dict[str, Json]) -> Reply:
        if request["function"] != self._budget.step:
            self._budget = _Budget(request["function"], request["seconds"])
            if self._lost and "at_import" not in self._lost:
                self._lost = None
        if not self._lost and not self._process:
            self._start()
            # A call to no function loads the file: if that is fatal, it would be at every step.
            self._exchange(request | {"function": "", "args": []}, at_import=True)
        return self._lost or self._exchange(request)

    def _start(self) -> None:
        self._process = self._running.enter_context(self._launcher.launch(self._name, self._source))
        self._stopped_for = None
        over = threading.Event()
        watchdog = threading.Thread(target=self._watch, args=(self._process, over), daemon=True)
        watchdog.start()
        self._running.callback(watchdog.join)
        self._running.callback(over.set)

    def _exchange(self, request: dict[str, Json], **circumstances: bool) -> Reply:
        process, line = self._process, b""
        assert process
        self._budget.asleep, self._calling = 0, True
        with suppress(OSError):  # the process is gone
            process.requests.write(json.dumps(request).encode() + b"\n")
            process.requests.flush()
            line = process.replies.readline(limits.LONGEST_REPLY + 1)
        self._calling = False
        self.received += len(line)
        if len(line) > limits.LONGEST_REPLY:
            self._stopped_for = "too-large"
        elif line.endswith(b"\n"):
            with suppress(ValueError, RecursionError):
                if isinstance(reply := json.loads(line), dict):
                    return reply
        self._running.close()
        self._process = None
        fault = self._stopped_for or ("timeout" if process.out_of_time else "crash")
        self._lost = {"fault": fault, **circumstances}
        return self._lost

    def _watch(self, process: Process, over: threading.Event) -> None:
        """Kill a process that takes too much, which also wakes whoever waits on its pipes."""
        try:
            while not (self._stopped_for or over.wait(TICK_SECONDS)):
                self._charge(process)
        except OSError as error:
            self.mishap = error
        process.kill()

    def _charge(self, process: Process) -> None:
        budget = self._budget
        budget.wall += TICK_SECONDS
        if process.confined:
            running, asleep = process.activity()
            idle = TICK_SECONDS if asleep and self._calling else 0
            budget.asleep += idle
            budget.used += running + idle
            if sum(1 for _ in process.scratch.iterdir()) > limits.SCRATCH_FILES:
                self._stopped_for = "too-many-files"
        else:
            budget.used += TICK_SECONDS
        if budget.spent:
            self._stopped_for = "timeout"
