"""The process that holds the tests: an attempt per line in, a verdict per line out.

A student's result is only data, but sympy can take forever over some data. This process lets
itself be killed for that, and `pool` starts another.
"""

import gc
import json
import signal
import sys
from base64 import b64decode
from contextlib import closing
from importlib import import_module
from pathlib import Path
from typing import Any

from sympy.core.cache import clear_cache

from bayeskata.course import Kata, Step
from bayeskata.grading.passed_before import PassedBefore
from bayeskata.grading.sandbox import limits
from bayeskata.grading.sandbox.processes import Launcher, NoSandbox, Sandbox
from bayeskata.grading.sandbox.remote import RemoteStudent
from bayeskata.language import Refusal, Text
from bayeskata.runner.faults import cut_short
from bayeskata.runner.process import Parent, serve
from bayeskata.runner.results import StepResult
from bayeskata.runner.session import Judge, in_session

MISHAP = Text(
    "Grading stopped, through no student’s fault ({error}). Run the same command to go on.",
    "La correction s’est arrêtée, sans qu’aucun étudiant soit en cause ({error}). Relancez la "
    "même commande pour la reprendre.",
)


class Examiner:
    def __init__(self, parent: Parent, orders: dict[str, Any]) -> None:
        self._parent, self._orders = parent, orders
        self._katas = {folder: Kata(Path(folder)) for folder in orders["katas"]}

    def serve(self) -> None:
        katas = list(self._katas.values())
        pandas = any(step.pandas for kata in katas for step in kata.steps)
        with closing(self._launcher(pandas)) as launcher:
            in_session(katas, lambda judge: self._serve(judge, launcher))

    def _launcher(self, pandas: bool) -> Launcher:
        room, preloaded = Path(self._orders["room"]), ["pandas"] if pandas else []
        sandboxed, private = self._orders["sandbox"], self._orders["private"]
        launcher = Sandbox(room, private, preloaded) if sandboxed else NoSandbox(room)
        for name in preloaded:  # now, not on some student's time
            import_module(name)
        return launcher

    def _serve(self, judge: Judge, launcher: Launcher) -> None:
        gc.freeze()
        if sys.platform == "linux":
            from bayeskata.grading.sandbox.quota import limit_memory

            limit_memory()
        passed_before = PassedBefore(judge, self._orders["seed"])
        self._parent.send({"ready": True})
        while attempt := self._parent.receive():
            kata = self._katas[attempt["kata"]]
            with RemoteStudent(launcher, kata.file.name, b64decode(attempt["source"])) as student:
                for name in attempt["steps"]:
                    self._parent.send(
                        _verdict(passed_before, kata, kata.step(name), student).to_json()
                    )


def _verdict(
    passed_before: PassedBefore, kata: Kata, step: Step, student: RemoteStudent
) -> StepResult:
    _end_after(limits.judge_seconds(step.seconds))
    try:
        verdict = passed_before.verdict(kata, step, student)
    except Refusal:
        raise
    except Exception:  # no diagnosis expects every value that a student can forge
        verdict = cut_short(step, "unjudged")
    finally:
        _end_after(0)
    if student.mishap:
        raise Refusal(MISHAP.format(error=student.mishap))
    if student.received > limits.LONGEST_REPLY / 100:
        clear_cache()  # or sympy would keep this student's large values in the next one's way
    return verdict


def _end_after(cpu_seconds: float) -> None:
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)


if __name__ == "__main__":
    serve(lambda parent: Examiner(parent, json.loads(sys.argv[1])).serve())
