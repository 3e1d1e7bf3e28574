"""The student's end of the pipe: a request per line in, a reply per line out."""

import json
import os
import signal
import sys
from pathlib import Path

from bayeskata.grading.sandbox.limits import GRACE_SECONDS
from bayeskata.runner.alarm import RING_AGAIN_SECONDS, Alarm, ring, wall_alarm
from bayeskata.runner.student import LocalStudent


def answer_calls(file: Path, alarm: Alarm, requests: int, replies: int) -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in range(3):
        os.dup2(nowhere, standard)
    student = LocalStudent(file, alarm)
    with os.fdopen(requests, "rb") as incoming, os.fdopen(replies, "wb") as outgoing:
        for line in incoming:
            outgoing.write(json.dumps(student.call(json.loads(line))).encode() + b"\n")
            outgoing.flush()


def cpu_alarm(seconds: float) -> None:
    """Counts only the time that this process runs, so that a busy machine costs nothing."""
    if seconds:
        signal.signal(signal.SIGPROF, ring)
    signal.setitimer(signal.ITIMER_PROF, seconds, RING_AGAIN_SECONDS)
    # Python cannot interrupt a loop inside C code; this signal, left unhandled, ends the process.
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds and seconds + GRACE_SECONDS)


if __name__ == "__main__":  # with --no-sandbox
    answer_calls(Path(sys.argv[1]), wall_alarm(), os.dup(0), os.dup(1))
