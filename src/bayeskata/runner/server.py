"""The warm process behind `worker`: a request per line in, a verdict per line out."""

import faulthandler
import gc
import json
import os
import signal
import sys
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from bayeskata.course import Kata
from bayeskata.language import Refusal
from bayeskata.runner.alarm import wall_alarm
from bayeskata.runner.session import Judge, in_session
from bayeskata.runner.student import LocalStudent

GRACE_SECONDS = 1


class Server:
    def __init__(self) -> None:
        # The pipes move to other descriptors, out of the way of whatever a student reads or writes.
        self._requests = os.fdopen(os.dup(0), "rb")
        self._answers = os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        self._wall_alarm = wall_alarm()
        self._request = self._read()

    def serve(self) -> None:
        while self._request:
            kata = Kata(Path(self._request["kata"]))
            in_session([kata], partial(self._serve_kata, kata, _edition(kata)))

    def _serve_kata(self, kata: Kata, edition: list[int], judge: Judge) -> None:
        gc.freeze()  # sympy's objects are here to stay: sweeping them would delay a verdict
        while self._request.get("kata") == str(kata.folder) and _edition(kata) == edition:
            self.write({"ready": True})
            student = LocalStudent(kata.file, self._alarm)
            for verdict in judge.run(kata, student, steps=self._request["steps"]):
                self.write(verdict.to_json())
            self._request = self._read()

    def _alarm(self, seconds: float) -> None:
        """Python cannot interrupt a loop inside C code; faulthandler can, by ending the process."""
        self._wall_alarm(seconds)
        if seconds:
            faulthandler.dump_traceback_later(seconds + GRACE_SECONDS, exit=True, file=2)
        else:
            faulthandler.cancel_dump_traceback_later()

    def _read(self) -> dict[str, Any]:
        return json.loads(self._requests.readline() or "{}")

    def write(self, answer: dict[str, Any]) -> None:
        self._answers.write(json.dumps(answer).encode() + b"\n")
        self._answers.flush()


def _edition(kata: Kata) -> list[int]:
    files = (kata.test_file, kata.folder / "kata.toml")
    return [path.stat().st_mtime_ns for path in files if path.exists()]


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends this one
    faulthandler.enable(sys.stderr)
    server = Server()
    try:
        server.serve()
    except Refusal as refusal:
        server.write({"refusal": asdict(refusal.text)})
