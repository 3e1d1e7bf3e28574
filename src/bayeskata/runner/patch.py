"""Running a student's function with some definitions replaced, and not for ever."""

import ast
import inspect
import warnings
from collections.abc import Callable
from functools import lru_cache
from types import CodeType
from typing import Any

from bayeskata.runner.alarm import TimeUp
from bayeskata.runner.codec import Json
from bayeskata.runner.strict import Strict

_COUNTER = "_one_more_pass"
[_COUNTING] = ast.parse(f"{_COUNTER}()").body


class Patch:
    """Its code counts its own passes: a limit that no load can move, and cheaper than a trace."""

    def __init__(self, function: Any, definitions: list[str], most_passes: int) -> None:
        self._function, self._definitions = inspect.unwrap(function), definitions
        self._most_passes = most_passes
        self.count = 0

    def run(self, action: Callable[[Any], Json]) -> Json:
        """`action` gets the function of that name, while the definitions are in force."""
        scope = self._function.__globals__
        before = dict(scope)
        try:
            scope |= {_COUNTER: self._pass, "_strict": Strict()}
            for definition in self._definitions:
                exec(_compiled(definition, self._function.__code__.co_filename), scope)
            return action(scope[self._function.__name__])
        finally:
            scope.update(before)
            for name in scope.keys() - before:
                del scope[name]

    def _pass(self) -> None:
        self.count += 1
        if self.count > self._most_passes:
            raise TimeUp


@lru_cache(64)
def _compiled(definition: str, file: str) -> CodeType:
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(definition)
        statements: list[Any] = list(tree.body)
        for statement in statements:  # which grows
            for field in ("body", "orelse", "handlers", "finalbody", "cases"):
                statements += getattr(statement, field, ())
            if isinstance(statement, ast.FunctionDef | ast.For | ast.While):
                statement.body.insert(0, _COUNTING)
        return compile(tree, file, "exec", dont_inherit=True)
