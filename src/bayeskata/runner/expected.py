"""The value that a failing test was waiting for. There may be no solution to ask, so ask the test.

The other side of the failing assertion gives some candidates. The test is run again with each in
the place of the student's result, and one that satisfies it is the expected value.
"""

import ast
import linecache
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from types import FrameType
from typing import Any

import pytest

from bayeskata.runner.codec import Json, decode, encode
from bayeskata.runner.gate import Call, Stopped, Trial
from bayeskata.runner.results import Fault
from bayeskata.runner.rules.parts import names_in
from bayeskata.runner.values import plain

MOST_CALLS = 6  # a test that makes more checks a law over them all


@dataclass(frozen=True)
class Expectation:
    call: Call
    value: Any
    key: Any = None  # if the test looks at one entry of the result, its key
    ordered: bool = True
    working: Json = None

    def sides(self) -> tuple[Any, Any]:
        """What was given and what was due, as far as the test looks at them."""
        given = plain(self.call.value)
        if self.key is None:
            return given, self.value
        return {key: item for key, item in given.items() if key == self.key}, {self.key: self.value}


class _GoesOn(BaseException):
    """The test got past its failing assertion, and made another call."""


class _Playback:
    """Stands for `kata`, and gives the results that it was handed."""

    def __init__(self, values: list[Any]) -> None:
        self._values = iter(values)

    def __getattr__(self, _name: str) -> Callable[..., Any]:
        return self._next

    def _next(self, *_args: object) -> Any:
        for value in self._values:
            if value is ValueError:
                raise ValueError
            return deepcopy(value)
        raise _GoesOn


def expectation(trial: Trial, plausible: Callable[[Any], object]) -> Expectation | None:
    """`plausible` says whether a value is of the kind that the step returns."""
    if isinstance(trial.error, Stopped) or trial.wanted_a_refusal:
        return None
    values = _results(trial)
    error = _failure(trial, values) if len(values) <= MOST_CALLS else None
    for key, value, working in _candidates(error) if error else ():
        for n, call in reversed(list(enumerate(trial.calls))):

            def satisfies(whole: Any, n: int = n) -> bool:
                return not _failure(trial, [*values[:n], whole, *values[n + 1 :]])

            if key is not None:
                entries = plain(call.value)
                if isinstance(entries, dict) and satisfies(
                    _like(call.value, entries | {key: value})
                ):
                    return Expectation(call, value, key, working=working)
            elif plausible(whole := _like(call.value, value)) and satisfies(whole):
                ordered = isinstance(value, list | tuple) and not satisfies(value[::-1])
                return Expectation(call, plain(whole), None, ordered, working)
    return None


def _like(result: Any, value: Any) -> Any:
    """A test compares a DataFrame as a dictionary: of rows, or by pairs of a row and a column."""
    if type(result).__name__ != "DataFrame" or not isinstance(value, dict):
        return value
    if all(isinstance(key, tuple) and len(key) == 2 for key in value):
        value = {row: {c: cell for (r, c), cell in value.items() if r == row} for row, _ in value}
    is_rows = all(isinstance(row, dict) for row in value.values())
    return type(result).from_dict(value, orient="index") if is_rows else value


def expects_a_refusal(trial: Trial) -> bool:
    """Whether the test was waiting for its last call to raise ValueError."""
    values = _results(trial)[:-1]
    return len(values) < MOST_CALLS and not _failure(trial, [*values, ValueError])


def _results(trial: Trial) -> list[Any]:
    return [ValueError if call.fault is Fault.REFUSED else call.value for call in trial.calls]


def _failure(trial: Trial, values: list[Any]) -> BaseException | None:
    try:
        with suppress(_GoesOn):
            trial.again(_Playback(values))
    except (Exception, pytest.fail.Exception) as error:
        return error
    return None


def _candidates(error: BaseException) -> Iterator[tuple[Any, Any, Json]]:
    for frame, line in traceback.walk_tb(error.__traceback__):
        if found := _assertion(_source(frame), line):
            yield from _Assertion(frame, *found).candidates()
            return


def _source(frame: FrameType) -> str:
    """Of a file of tests: an assertion of the engine's own is not about the student's result."""
    file = frame.f_code.co_filename
    linecache.checkcache(file)
    return "".join(linecache.getlines(file)) if Path(file).name.startswith("test_") else ""


@lru_cache(32)
def _assertion(source: str, line: int) -> tuple[ast.FunctionDef, ast.expr] | None:
    def holds(node: ast.stmt) -> bool:
        return node.lineno <= line <= (node.end_lineno or 0)

    for top in filter(holds, _parsed(source).body):
        for node in ast.walk(top):
            if isinstance(top, ast.FunctionDef) and isinstance(node, ast.Assert) and holds(node):
                return top, node.test
    return None


_parsed = lru_cache(4)(ast.parse)


class _Assertion:
    def __init__(self, frame: FrameType, function: ast.FunctionDef, claim: ast.expr) -> None:
        self._scope, self._claim = frame.f_globals | dict(frame.f_locals), claim
        self._bound: dict[str, ast.expr] = {}
        # The names whose values come from the student.
        self._theirs = {
            name
            for name, value in frame.f_locals.items()
            if isinstance(value, _Playback) or isinstance(getattr(value, "__self__", 0), _Playback)
        }
        for node in sorted(ast.walk(function), key=lambda node: getattr(node, "lineno", 0)):
            match node:
                case ast.Assign([target], value) | ast.For(target, value):
                    if self._is_theirs(value):
                        self._theirs |= names_in(target)
                    elif isinstance(target, ast.Name) and isinstance(node, ast.Assign):
                        self._bound[target.id] = value

    def candidates(self) -> Iterator[tuple[Any, Any, Json]]:
        """Each as the key that it is under, if any, its value and the engine's working."""
        match self._claim:
            case ast.Compare(left, [ast.Eq() | ast.Is()], [right]):
                sides = [left, right]
            case ast.Call(args=args):
                sides = list(args)
            case _:
                sides = []
        keys = [key for side in sides if self._is_theirs(side) for key in self._key(side)]
        ours = [side for side in sides if not self._is_theirs(side)]
        for node in ours:  # which grows: `cells(expected)` leads to `expected`
            ours += node.args[:1] if isinstance(node, ast.Call) else []
            with suppress(Exception):
                value = decode(encode(self._value(node)))
                yield next(iter(keys), None), value, self._working(node)
        yield from ((None, truth, None) for truth in (True, False))

    def _is_theirs(self, node: ast.expr) -> bool:
        return bool(names_in(node) & self._theirs)

    def _key(self, side: ast.expr) -> Iterator[Any]:
        match side:
            case ast.Subscript(slice=key) | ast.Call(ast.Attribute(attr="get"), [key]):
                with suppress(Exception):
                    yield self._value(key)

    def _working(self, node: ast.expr) -> Json:
        """The question, if the expected value is a network's answer to one."""
        match self._bound.get(getattr(node, "id", ""), node):
            case ast.Call(ast.Attribute(asked, "query"), args, keywords):
                with suppress(Exception):
                    network = self._value(asked)
                    question = map(self._value, [*args, *(named.value for named in keywords)])
                    tables = [network.states, network.parents, network.tables]
                    return encode([tables, list(question)])
        return None

    def _value(self, node: ast.expr) -> Any:
        return eval(compile(ast.Expression(node), "<assertion>", "eval"), self._scope)
