"""The one way from a test to a student's function. It checks each call and keeps a record."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import pytest

from bayeskata.course import Step
from bayeskata.language import Text
from bayeskata.runner.codec import Inert, Json, TooHuge, decode, encode
from bayeskata.runner.inspection import MOST_FRAMES, MOST_VALUES
from bayeskata.runner.results import Fault, Frame, columns
from bayeskata.runner.student import LONGEST_OUTPUT, Reply, Student
from bayeskata.runner.values import inexact, written

LONGEST_DETAIL = 300

_REPORTED = {str(fault): fault for fault in Fault if fault is not Fault.BROKEN_TESTS}


@dataclass
class Call:
    args: list[Json]
    value: Any = None
    fault: Fault | None = None
    detail: str = ""
    line: int | None = None
    output: str = ""
    at_import: bool = False
    chain: list[Frame] = field(default_factory=list)

    def arguments(self) -> list[Any]:
        """A new copy. A test may have made them of what the student returned before."""
        return [decode(argument, Inert) for argument in self.args]


@dataclass(eq=False)
class Trial:
    """One run of one test."""

    test: str
    law: Text
    drawn: bool = False  # its inputs are random
    private: bool = False
    # Runs the test anew, given another `kata` and, if need be, another seed.
    again: Callable[..., object] = field(default=lambda *_: None)
    calls: list[Call] = field(default_factory=list)
    error: BaseException | None = None  # None: it passed

    @property
    def wanted_a_refusal(self) -> bool:
        return isinstance(self.error, pytest.fail.Exception)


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
        call = record(self._step, sent, reply)
        self._calls.append(call)
        if call.fault:
            raise Refused if call.fault is Fault.REFUSED and not call.at_import else Stopped
        return decode(reply["value"], Inert)  # the test's own copy: the record must not change


def record(step: Step, sent: list[Json], reply: Reply) -> Call:
    """A reply may come from a sandbox, so nothing in it is taken on trust."""
    call = Call(sent, line=line_number(reply.get("line")), at_import=bool(reply.get("at_import")))
    call.output = str(reply.get("output", ""))[: 2 * LONGEST_OUTPUT + 2]
    if "fault" in reply:
        call.fault = _REPORTED.get(str(reply["fault"]), Fault.CRASH)
        call.detail = str(reply.get("detail", ""))[:LONGEST_DETAIL]
        with suppress(TypeError, ValueError, LookupError, OverflowError):
            call.chain = [_frame(*link) for link in reply["chain"][:MOST_FRAMES]]
        return call
    try:
        call.value = decode(reply["value"], Inert)
    except TooHuge:
        call.fault = Fault.UNJUDGED
        return call
    except Exception:
        call.fault, call.detail = Fault.NOT_DATA, "object"
        return call
    if call.value is None:
        call.fault = Fault.NO_RETURN
    elif found := inexact(call.value, step.allow):
        call.fault, call.detail = Fault(found[0]), written(found[1])
    return call


def line_number(value: object) -> int | None:
    return value if type(value) is int and 0 < value < 10**7 else None


def _frame(function: Json, line: Json, source: Json, values: Json, span: Json) -> Frame:
    def short(text: Json) -> str:
        return str(text)[:LONGEST_DETAIL]

    rows = [(short(name), [short(value)]) for name, value in values[:MOST_VALUES]]
    return Frame(short(function), line_number(line) or 1, short(source), rows, columns(span))
