"""The student's end of the pipe: a request per line in, a reply per line out."""

import json
import os
import signal
import sys
from pathlib import Path

from bayeskata.grading.sandbox.limits import GRACE_SECONDS
from bayeskata.grading.sandbox.stand_ins import StandIns
from bayeskata.grading.sandbox.tolerant import TolerantStudent
from bayeskata.runner.alarm import RING_AGAIN_SECONDS, Alarm, ring, wall_alarm
from bayeskata.runner.codec import Json
from bayeskata.runner.student import Reply


def answer_calls(file: Path, alarm: Alarm, requests: int, replies: int) -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in range(3):
        os.dup2(nowhere, standard)
    with os.fdopen(requests, "rb") as incoming, os.fdopen(replies, "wb") as outgoing:

        def send(message: Reply) -> None:
            outgoing.write(json.dumps(message).encode() + b"\n")
            outgoing.flush()

        def ask(step: str, args: Json) -> Reply:
            send({"ask": step, "args": args})
            return dict(json.loads(incoming.readline()))

        helpers: dict[str, str] = {}
        students: dict[tuple[str, ...], TolerantStudent] = {}
        for request in map(json.loads, incoming):
            if "function" not in request:  # an answer to a call that ran out of time meanwhile
                continue
            helpers, helped = request.get("helpers", helpers), request.get("helped", {})
            if (steps := tuple(helped)) not in students:
                students[steps] = TolerantStudent(file, alarm, helpers, StandIns(helped, ask))
            reply = students[steps].call(request)
            send(reply if request["function"] else {"mends": students[steps].mends})


def cpu_alarm(seconds: float) -> None:
    """Counts only the time that this process runs, so that a busy machine costs nothing."""
    if seconds:
        signal.signal(signal.SIGPROF, ring)
    signal.setitimer(signal.ITIMER_PROF, seconds, RING_AGAIN_SECONDS)
    # Python cannot interrupt a loop inside C code; this signal, left unhandled, ends the process.
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds and seconds + GRACE_SECONDS)


if __name__ == "__main__":  # with --no-sandbox
    answer_calls(Path(sys.argv[1]), wall_alarm(), os.dup(0), os.dup(1))
