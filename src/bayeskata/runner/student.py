"""The student's side of the gate: run their function, and turn whatever happens into JSON.

request  {"function": name, "args": [encoded, ...], "seconds": limit}
reply    {"value": encoded} or {"fault": kind, "detail": text},
         with "line", "output" and, where one is in sight, "float_line"
"""

import ast
import builtins
import inspect
import io
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, Protocol

from bayeskata.runner.alarm import Alarm, TimeUp, limited, wall_alarm
from bayeskata.runner.codec import Json, NotData, decode, encode

Reply = dict[str, Json]

LONGEST_OUTPUT = 2000
IMPORT_SECONDS = 120


class Student(Protocol):
    def call(self, request: dict[str, Json], /) -> Reply: ...


class _Fault(BaseException):
    def __init__(self, kind: str, detail: str = "", line: int | None = None) -> None:
        self.kind, self.detail, self.line = kind, detail, line


class _Output(io.StringIO):
    """Keeps the start of what is printed, so that endless printing fills no memory."""

    def write(self, text: str) -> int:
        room = LONGEST_OUTPUT - self.tell()
        if room >= 0:
            super().write(text if len(text) <= room else text[:room] + "…")
        return len(text)

    def close(self) -> None:
        """It is read after the student's code is done with it."""


class FunctionStudent:
    """Functions that already exist in this process, as in a notebook."""

    def __init__(self, functions: dict[str, Any], alarm: Alarm | None = None) -> None:
        self._functions = functions
        self._alarm = alarm or wall_alarm()

    def call(self, request: dict[str, Json], /) -> Reply:
        function = self._functions[request["function"]]
        code = getattr(inspect.unwrap(function), "__code__", None)
        args = [decode(arg) for arg in request["args"]]
        action = partial(_apply, function, args, request["args"])
        reply = self._run(action, request["seconds"], code.co_filename if code else "")
        return reply | {"line": reply.get("line") or (code.co_firstlineno if code else None)}

    def _run(self, action: Callable[[], Json], seconds: float, filename: str) -> Reply:
        output = _Output()
        try:
            with _no_terminal(output):
                reply = {"value": limited(action, seconds, self._alarm)}
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            reply = _fault(error, filename)
        return reply | {"output": output.getvalue()}


class LocalStudent(FunctionStudent):
    """A student's file, run once, when the first call comes. `source` stands in for its bytes."""

    def __init__(self, path: Path, alarm: Alarm | None = None, source: bytes | None = None) -> None:
        self._module = ModuleType(f"student_{path.stem}")
        super().__init__(vars(self._module), alarm)
        self._path, self._source = path, source
        self._loaded: Reply | None = None
        self._float_lines: dict[str, int] = {}
        self._imported: set[str] = set()
        self._seconds = 0.0

    @property
    def loading(self) -> bool:
        return self._loaded is None

    def call(self, request: dict[str, Json], /) -> Reply:
        name, self._seconds = request["function"], request["seconds"]
        if self._loaded is None:
            self._loaded = self._run(self._load, self._seconds, str(self._path))
        if "fault" in self._loaded:
            return self._loaded | {"at_import": True}
        reply = super().call(request) if callable(self._functions.get(name)) else self._lacks(name)
        output = self._loaded["output"] + reply.get("output", "")
        return reply | {"output": output, "float_line": self._float_lines.get(name)}

    def _load(self) -> None:
        try:
            source = self._path.read_bytes() if self._source is None else self._source
            tree = ast.parse(source.decode("utf-8-sig"), str(self._path))
            code = compile(tree, str(self._path), "exec", dont_inherit=True)
        except OSError as error:
            raise _Fault("no-file", self._path.name) from error
        except UnicodeDecodeError as error:
            raise _Fault("encoding", line=source.count(b"\n", 0, error.start) + 1) from error
        except SyntaxError as error:
            raise _Fault("syntax", error.msg, error.lineno) from error
        self._float_lines = dict(_float_lines(tree))
        self._functions["__file__"] = str(self._path)
        self._functions["__builtins__"] = vars(builtins) | {"__import__": self._import}
        sys.modules[self._module.__name__] = self._module  # dataclasses look it up
        exec(code, self._functions)

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        load = partial(__import__, name, globals, locals, fromlist, level)
        # Grading would not find the engine: say so before the deadline.
        given = name == "bayeskata.given" or (name, fromlist) == ("bayeskata", ("given",))
        if name.partition(".")[0] == "bayeskata" and not given:
            raise _Fault("engine", name)
        if name in sys.modules or name in self._imported:
            return load()
        self._imported.add(name)
        self._alarm(IMPORT_SECONDS)  # loading pandas on an old laptop is not the student's time
        try:
            return load()
        finally:
            self._alarm(self._seconds)

    def _lacks(self, name: str) -> Reply:
        lines = {
            key: value.__code__.co_firstlineno
            for key, value in self._functions.items()
            if isinstance(value, FunctionType) and value.__globals__ is self._functions
        }
        near = next(iter(get_close_matches(name, lines, n=1)), "")
        return {"fault": "missing", "detail": near, "line": lines.get(near)}


def _apply(function: Callable[..., Any], args: list[Any], sent: list[Json]) -> Json:
    try:
        result = function(*args)
    except TypeError as error:
        if error.__traceback__ and not error.__traceback__.tb_next:  # the body never started
            raise _Fault("signature", str(len(args))) from error
        raise
    value = encode(result)
    for position, arg in enumerate(args):
        if encode(arg) != sent[position]:
            raise _Fault("mutated", str(position))
    return value


def _fault(error: BaseException, filename: str) -> Reply:
    if isinstance(error, TimeUp) and isinstance(error.__context__, TimeUp):
        error = error.__context__  # the first one was raised in the loop itself
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == filename]
    line = lines[-1] if lines else None
    if isinstance(error, _Fault):
        return {"fault": error.kind, "detail": error.detail, "line": error.line or line}
    if isinstance(error, NotData):
        return {"fault": "not-data", "detail": str(error)}
    kinds = {
        TimeUp: "timeout",
        NotImplementedError: "todo",
        SystemExit: "exit",
        RecursionError: "recursion",
        ValueError: "refused",
    }
    kind = next((kinds[cls] for cls in kinds if isinstance(error, cls)), "exception")
    detail = traceback.TracebackException(type(error), error, None).format_exception_only()
    return {"fault": kind, "detail": "".join(detail).strip()[:300], "line": line}


@contextmanager
def _no_terminal(output: _Output) -> Iterator[None]:
    """Nobody is there to type, and the process has other steps to run."""

    def stop(kind: str, *_: object, **__: object) -> None:
        raise _Fault(kind)

    swaps: list[tuple[ModuleType, str, object]] = [
        (sys, "stdout", output),
        (sys, "stderr", output),
        (sys, "stdin", io.StringIO()),
        (sys, "breakpointhook", partial(stop, "input")),
        (builtins, "input", partial(stop, "input")),
        (os, "_exit", partial(stop, "exit")),
    ]
    originals = [(module, name, getattr(module, name)) for module, name, _ in swaps]
    try:
        for swap in swaps:
            setattr(*swap)
        yield
    finally:
        for original in originals:
            setattr(*original)


def _float_lines(tree: ast.Module) -> Iterator[tuple[str, int]]:
    """For each function, the first line where a float is plainly made."""
    for function in tree.body:
        if isinstance(function, ast.FunctionDef):
            nodes = (node for statement in function.body for node in ast.walk(statement))
            lines = [node.lineno for node in nodes if _makes_float(node)]  # type: ignore[attr-defined]
            if lines:
                yield function.name, min(lines)


def _makes_float(node: ast.AST) -> bool:
    match node:
        case (
            ast.Constant(value=float())
            | ast.Call(func=ast.Name(id="float" | "round") | ast.Attribute(attr="evalf"))
            | ast.BinOp(
                ast.Constant() | ast.UnaryOp(operand=ast.Constant()),
                ast.Div(),
                ast.Constant() | ast.Call(ast.Name(id="len")),
            )
        ):
            return True
    return False
