"""Carrying an error forward: the solution answers a student's calls to steps that they failed.

It runs here, outside the sandbox, and only values go in.
"""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from bayeskata.runner.codec import Json
from bayeskata.runner.student import LocalStudent, Reply

# sympy runs a string that it is given as Python, and a solution may hand it one unawares.
HARMLESS = re.compile(r"(?!.*__)([\w \-+'’,/<>=%?!|]|(?<=\d)\.(?=\d))*")
LONGEST_REMEMBERED = 5000


class RightAnswers:
    def __init__(self, solution: Path) -> None:
        # The examiner's own limit of CPU time bounds it.
        self._solution = LocalStudent(solution, alarm=lambda _: None)
        self._recalled = lru_cache(4096)(self._computed)

    def answer(self, step: str, args: Json, test_args: Json) -> Reply:
        """Nothing, if the arguments hold a string that could be code and is not the test's."""
        if not isinstance(args, list):
            return {}
        doubtful = {text for text in _strings(args) if not HARMLESS.fullmatch(text)}
        if doubtful and not doubtful <= set(_strings(test_args)):
            return {}
        written = json.dumps(args)
        return (self._recalled if len(written) < LONGEST_REMEMBERED else self._computed)(
            step, written
        )

    def _computed(self, step: str, written: str) -> Reply:
        try:
            reply = self._solution.call(
                {"function": step, "args": json.loads(written), "seconds": 0}
            )
        except Exception:  # the arguments are no data
            return {}
        if "value" in reply:
            return {"value": reply["value"]}
        return {"refused": True} if reply["fault"] == "refused" else {}


def _strings(data: Json) -> Iterator[str]:
    unread = [data]
    while unread:
        if isinstance(part := unread.pop(), str):
            yield part
        elif isinstance(part, list):
            unread += part
