"""The student's end of the pipe: a request per line in, a reply per line out."""

import json
import os
import signal
import sys
from pathlib import Path
from typing import IO

from bayeskata.grading.sandbox.limits import GRACE_SECONDS
from bayeskata.grading.sandbox.stand_ins import StandIn
from bayeskata.grading.sandbox.tolerant import TolerantStudent
from bayeskata.runner.alarm import RING_AGAIN_SECONDS, Alarm, ring, wall_alarm
from bayeskata.runner.codec import Json
from bayeskata.runner.student import Reply


def answer_calls(file: Path, alarm: Alarm, requests: int, replies: int) -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in range(3):
        os.dup2(nowhere, standard)
    with os.fdopen(requests, "rb") as incoming, os.fdopen(replies, "wb") as outgoing:
        _Conversation(file, alarm, incoming, outgoing).hold()


class _Conversation:
    def __init__(self, file: Path, alarm: Alarm, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._file, self._alarm, self._incoming, self._outgoing = file, alarm, incoming, outgoing
        self._helpers: dict[str, str] = {}
        self._students: dict[tuple[str, ...], TolerantStudent] = {}  # by the steps answered
        self._answers: dict[str, Reply] = {}
        self._step = ""

    def hold(self) -> None:
        for request in map(json.loads, self._incoming):
            if "function" not in request:  # an answer to a call that ran out of time meanwhile
                continue
            self._step, self._helpers = request["function"], request.get("helpers", self._helpers)
            student = self._student(request.get("helped", {}))
            reply = student.call(request)
            self._send(reply if self._step else {"mends": student.mends})

    def _student(self, helped: dict[str, list[str]]) -> TolerantStudent:
        if (steps := tuple(helped)) not in self._students:
            stand_ins = [StandIn(step, helped[step], self._ask) for step in steps]
            student = TolerantStudent(self._file, self._alarm, self._helpers, stand_ins)
            self._students[steps] = student
        return self._students[steps]

    def _ask(self, step: str, args: list[Json]) -> Reply:
        """Once for each step under test, so that the examiner knows what that one rests on."""
        if (key := json.dumps([self._step, step, args])) not in self._answers:
            self._send({"ask": step, "args": args})
            self._answers[key] = json.loads(self._incoming.readline())
        return self._answers[key]

    def _send(self, message: Reply) -> None:
        self._outgoing.write(json.dumps(message).encode() + b"\n")
        self._outgoing.flush()


def cpu_alarm(seconds: float) -> None:
    """Counts only the time that this process runs, so that a busy machine costs nothing."""
    if seconds:
        signal.signal(signal.SIGPROF, ring)
    signal.setitimer(signal.ITIMER_PROF, seconds, RING_AGAIN_SECONDS)
    # Python cannot interrupt a loop inside C code; this signal, left unhandled, ends the process.
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds and seconds + GRACE_SECONDS)


if __name__ == "__main__":  # with --no-sandbox
    answer_calls(Path(sys.argv[1]), wall_alarm(), os.dup(0), os.dup(1))
