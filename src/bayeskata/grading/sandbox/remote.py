"""A student for the gate to call, whose code runs in another process. No reply is trusted."""

import json
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from typing import Self

from bayeskata.grading.sandbox import limits
from bayeskata.grading.sandbox.processes import Launcher, Process
from bayeskata.grading.verdicts import Mend, read_mends
from bayeskata.runner.codec import Json
from bayeskata.runner.student import Reply

Answer = Callable[[Json, Json], Reply]  # from a step's name, and its arguments

TICK_SECONDS = 0.05
MOST_ANSWERS = 20_000  # for one step
UNDEFINED = ("NameError", "UnboundLocalError")
OUT_OF_REACH = ("ModuleNotFoundError", "ImportError", "PermissionError", "FileNotFoundError")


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

    def __init__(self, launcher: Launcher, name: str, source: str, helpers: dict[str, str]) -> None:
        self._launcher, self._name, self._helpers = launcher, name, helpers
        self._source = source.encode(errors="replace")
        self._running = ExitStack()
        self._process: Process | None = None
        self._budget = _Budget("", 0)
        self._calling = False
        self._stopped_for: str | None = None
        self._lost: Reply | None = None
        self.received = 0  # bytes
        self.mends: tuple[Mend, ...] = ()  # what loading passed over, in the process's own words
        self.denied = ""  # the last error for want of a module or a file
        self.mishap: Exception | None = None  # of the machine's making: no verdict can stand

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._running.close()

    @property
    def running(self) -> bool:
        return self._process is not None

    @property
    def seconds_used(self) -> float:
        """Since `begin`. Waiting for a processor does not count."""
        return self._budget.used

    def restart(self) -> None:
        """The next call gets a new process."""
        self._running.close()
        self._process = None

    def begin(self) -> None:
        """The calls that follow have a budget of their own, even if they are to the same step."""
        self._budget, self.denied = _Budget("", self._budget.seconds), ""

    def call(self, request: dict[str, Json], /, answer: Answer = lambda *_: {}) -> Reply:
        """`answer` replies to what the process asks in the course of the call."""
        try:
            return self._call(request, answer)
        except (OSError, ValueError) as error:  # a test would take it for the student's failure
            self.mishap = error
            raise

    def _call(self, request: dict[str, Json], answer: Answer) -> Reply:
        if request["function"] != self._budget.step:
            self._budget = _Budget(request["function"], request["seconds"])
            if self._lost and "at_import" not in self._lost:
                self._lost = None
        if not self._lost and not self._process:
            self._start()
            # A call to no function loads the file: if that is fatal, it would be at every step.
            load = {"function": "", "args": [], "seconds": request["seconds"]}
            loaded = self._exchange(load | {"helpers": self._helpers}, at_import=True)
            self.mends = read_mends(loaded.get("mends"))
        reply = self._lost or self._exchange(request)
        while "ask" in reply:
            reply = self._exchange(answer(reply["ask"], reply.get("args")))
        error, _, _ = (detail := str(reply.get("detail"))).partition(":")
        if error in OUT_OF_REACH:
            self.denied = detail[:300]
        elif error in UNDEFINED:  # perhaps the name that a failed import was to give
            self.denied = next((words for kind, _, words in self.mends if kind == "import"), "")
        return reply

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
        self.restart()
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


@dataclass
class HelpedStudent:
    """The same file loaded afresh, with its calls to some steps answered from outside."""

    student: RemoteStudent
    steps: dict[str, list[str]]  # and the names of their parameters
    right_answer: Callable[[str, Json, Json], Reply]
    asked: list[str] = field(default_factory=list)
    _answers: int = 0

    def call(self, request: dict[str, Json], /) -> Reply:
        def answer(step: Json, args: Json) -> Reply:
            self._answers += 1
            if step not in list(self.steps) or self._answers > MOST_ANSWERS:
                return {}
            if step not in self.asked:
                self.asked.append(step)
            return self.right_answer(step, args, request["args"])

        # Values take time to cross the pipe, which is not the student's doing.
        seconds = request["seconds"] * limits.HELPED_TIME
        return self.student.call(request | {"helped": self.steps, "seconds": seconds}, answer)
