"""The process that holds the tests: an attempt per line in, a verdict per line out.

A student's result is only data, but sympy can take forever over some data. This process lets
itself be killed for that, and `pool` starts another.
"""

import gc
import json
import sys
from contextlib import closing
from importlib import import_module
from pathlib import Path
from typing import Any

from bayeskata.course import Course, Kata
from bayeskata.grading.candidates import PROSE
from bayeskata.grading.carrying import StepByStep
from bayeskata.grading.passed_before import PassedBefore
from bayeskata.grading.right_answers import RightAnswers
from bayeskata.grading.sandbox.processes import Launcher, NoSandbox, Sandbox
from bayeskata.grading.sandbox.remote import RemoteStudent
from bayeskata.grading.verdicts import Verdict
from bayeskata.runner.process import Parent, serve
from bayeskata.runner.session import Judge, in_session


class Examiner:
    def __init__(self, parent: Parent, orders: dict[str, Any]) -> None:
        self._parent, self._orders = parent, orders
        self._katas = {folder: Kata(Path(folder)) for folder in orders["katas"]}

    def serve(self) -> None:
        katas = list(self._katas.values())
        pandas = any(step.pandas for kata in katas for step in kata.steps)
        with closing(self._launcher(pandas)) as launcher:
            in_session(katas, lambda judge: self._serve(judge, launcher), private=True)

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
        solutions = {k: Course(k.folder.parents[1]).solution(k) for k in self._katas.values()}
        answers = {kata: RightAnswers(path) for kata, path in solutions.items() if path.exists()}
        self._parent.send({"ready": True})
        while attempt := self._parent.receive():
            kata, source, helpers = (
                self._katas[attempt["kata"]],
                attempt["source"],
                attempt["helpers"],
            )
            with RemoteStudent(launcher, kata.file.name, source, helpers) as student:
                known = list(map(Verdict.from_json, attempt["known"]))
                code = PROSE.sub("", "\n".join([source, *helpers.values()]))
                withheld = str(kata.folder) not in self._orders["released"]
                steps = StepByStep(
                    kata, code, student, judge, passed_before, answers.get(kata), withheld, known
                )
                for verdict, final in steps.verdicts():
                    said = {"verdict": verdict.to_json(), "mends": student.mends, "final": final}
                    self._parent.send(said)
            self._parent.send({"done": True})


if __name__ == "__main__":
    serve(lambda parent: Examiner(parent, json.loads(sys.argv[1])).serve())
