"""The one way from a test to a student's function. It checks each call and keeps a record."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from bayeskata.course import Step
from bayeskata.language import Text
from bayeskata.runner.codec import Json, decode, encode
from bayeskata.runner.student import LONGEST_OUTPUT, Reply, Student
from bayeskata.runner.values import inexact, written


@dataclass
class Call:
    args: list[Json]
    value: Any = None
    fault: str | None = None  # a key of faults.MESSAGES
    detail: str = ""
    line: int | None = None
    output: str = ""
    at_import: bool = False


@dataclass
class Trial:
    """One run of one test."""

    test: str
    law: Text
    drawn: bool = False  # its inputs are random
    calls: list[Call] = field(default_factory=list)
    error: BaseException | None = None  # None: it passed


class Stopped(Exception):
    """The call gave nothing that the test could look at; its record says why."""


class Refused(Stopped, ValueError):
    """The student raised ValueError, which a test may be waiting for."""


class Gate:
    """What the `kata` fixture gives: `kata.posterior(...)` calls the student's `posterior`."""

    def __init__(self, student: Student, step: Step, calls: list[Call]) -> None:
        self._student, self._step, self._calls = student, step, calls

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name != self._step.name:
            raise AttributeError(f"a test of {self._step.name} cannot call {name}")
        return partial(self._call, name)

    def _call(self, name: str, *args: Any) -> Any:
        sent = [encode(arg) for arg in args]
        reply = self._student.call({"function": name, "args": sent, "seconds": self._step.seconds})
        call = self._record(sent, reply)
        self._calls.append(call)
        if call.fault:
            raise Refused if call.fault == "refused" and not call.at_import else Stopped
        return decode(reply["value"])  # the test's own copy: the record must not change

    def _record(self, sent: list[Json], reply: Reply) -> Call:
        """A reply may come from a sandbox, so nothing in it is taken on trust."""
        call = Call(sent, line=_line(reply.get("line")), at_import=bool(reply.get("at_import")))
        call.output = str(reply.get("output", ""))[: 2 * LONGEST_OUTPUT + 2]
        if "fault" in reply:
            call.fault, call.detail = str(reply["fault"]), str(reply.get("detail", ""))[:300]
            return call
        try:
            call.value = decode(reply["value"])
        except Exception:
            call.fault, call.detail = "not-data", "object"
            return call
        if call.value is None:
            call.fault = "no-return"
        elif found := inexact(call.value, self._step.allow):
            call.fault, call.detail = found[0], written(found[1])
            if call.fault == "float":
                call.line = _line(reply.get("float_line")) or call.line
        return call


def _line(value: object) -> int | None:
    return value if type(value) is int and 0 < value < 10**7 else None
