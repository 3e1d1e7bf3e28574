"""The warm process behind `worker`.

request  {"kata": folder, "steps": [names], "earlier": [verdicts]}: "ready", then a verdict per step
         {"kata": folder, "locate": verdict}: that verdict with its faulty lines
         {}: no answer; like any other request, it ends a search
"""

import faulthandler
import gc
import sys
from functools import partial
from pathlib import Path

from bayeskata.course import Kata
from bayeskata.runner.alarm import wall_alarm
from bayeskata.runner.process import Message, Parent, serve
from bayeskata.runner.results import StepResult
from bayeskata.runner.session import Judge, in_session
from bayeskata.runner.student import LocalStudent

GRACE_SECONDS = 1
JUDGING_SECONDS = 30  # sympy may never finish with what a student returned


class Server:
    def __init__(self, parent: Parent) -> None:
        self._parent = parent
        self._alarm = wall_alarm(self._backstop)
        self._between_calls = 0  # the limit, in seconds; 0 is none
        self._request = self._next_request()

    def serve(self) -> None:
        while self._request:
            kata = Kata(Path(self._request["kata"]))
            in_session([kata], partial(self._serve_kata, kata, _edition(kata)))

    def _serve_kata(self, kata: Kata, edition: list[int], judge: Judge) -> None:
        gc.freeze()  # sympy's objects are here to stay: sweeping them would delay a verdict
        student = LocalStudent(kata.file, self._alarm)
        while (request := self._request) and request["kata"] == str(kata.folder):
            if "locate" in request:
                verdict = StepResult.from_json(request["locate"])
                found = judge.locate(kata, student, verdict, cancelled=self._has_a_request)
                self._parent.send(found.to_json())
            elif _edition(kata) != edition:
                return
            else:
                self._parent.send({"ready": True})
                student = LocalStudent(kata.file, self._alarm)
                earlier = map(StepResult.from_json, request["earlier"])
                self._between_calls = JUDGING_SECONDS
                for verdict in judge.run(kata, student, steps=request["steps"], earlier=earlier):
                    self._parent.send(verdict.to_json())
                self._between_calls = 0
                self._backstop(0)
            self._request = self._next_request()
            if "steps" in (self._request or {}) and judge.is_broken:  # it may work this time
                return

    def _has_a_request(self) -> bool:
        return self._parent.has_spoken

    def _next_request(self) -> Message | None:
        while (request := self._parent.receive()) == {}:
            pass
        return request

    def _backstop(self, seconds: float) -> None:
        """Python cannot interrupt a loop inside C code; faulthandler can, by ending the process."""
        if seconds := seconds or self._between_calls:
            faulthandler.dump_traceback_later(seconds + GRACE_SECONDS, exit=True, file=2)
        else:
            faulthandler.cancel_dump_traceback_later()


def _edition(kata: Kata) -> list[int]:
    files = (kata.test_file, kata.folder / "kata.toml")
    return [path.stat().st_mtime_ns for path in files if path.exists()]


if __name__ == "__main__":
    faulthandler.enable(sys.stderr)
    serve(lambda parent: Server(parent).serve())
